"""What exploring a grid and exploring a timeline have in common."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Any, Generic, NamedTuple, Self, TypeVar

import numpy as np

from segexplore.errors import SegexploreError
from segexplore.exploration.split import Split
from segexplore.methods.grid.tree import Node
from segexplore.progress import Report, silent
from segexplore.results.bookmark import Bookmark, Edit, Theme
from segexplore.results.grid.level import Level
from segexplore.results.remarks import Parts, Remark, Remarks
from segexplore.results.timeline.fitted import TopicFit
from segexplore.text.corpus import Corpus, text_of
from segexplore.text.search.concordance import Hits
from segexplore.text.search.query import search
from segexplore.text.tokenized import Span, TokenizedText
from segexplore.text.units.columns import as_text
from segexplore.text.units.grouping import grouping_by
from segexplore.text.words.vocabulary import find_term

Result = TypeVar("Result", Level, TopicFit)

_TRAIL = 30
_new_stamp = count(1).__next__


@dataclass(frozen=True)
class Anchor:
    """What is selected, in terms that mean the same at every level.

    ``unit`` selects the segment that holds it, or with ``at_cut`` the cut before it. ``group`` is a
    leaf of the word tree, or a topic. ``passage`` is the unit being read. ``page`` is the first
    entry on the reader's page, once it has been turned. A ``query`` is being looked up.
    ``parallel`` is a unit of the segment that is read beside the selected one.
    """

    unit: int | None = None
    group: int | None = None
    term: int | None = None
    passage: int | None = None
    at_cut: bool = False
    page: int | None = None
    query: str = ""
    parallel: int | None = None


class Message(NamedTuple):
    text: str = ""
    is_error: bool = False


class Step(NamedTuple):
    """Something that can be undone."""

    what: str
    before: Any


@dataclass(frozen=True, eq=False, kw_only=True)
class Exploration(Generic[Result]):
    """It never changes: each method returns the next exploration.

    Names, notes and the bookmark belong to the person and not to a fit. So they pass through every
    refit and every undo, and are never restored from the history.
    """

    result: Result
    anchor: Anchor = field(default_factory=Anchor)
    trail: tuple[Anchor, ...] = ()
    panel: str = "read"
    narrowed_to: str | None = None  # a value of the split
    contrast: tuple[str, str] = ("", "")  # the values whose words are set against each other
    order: str = "text"  # of a concordance: "text", "left" or "right"
    message: Message = field(default_factory=Message)
    history: tuple[Step, ...] = ()
    # Tells fits apart, so that a click on one is not applied to the next.
    stamp: int = field(default_factory=_new_stamp)
    # Where this text starts in the one that was opened.
    offset: int = 0

    @property
    def fit(self) -> Parts:
        raise NotImplementedError

    @property
    def in_view(self) -> Span:
        """The units that are zoomed to, or all of them."""
        raise NotImplementedError

    def selected_node(self, kind: str) -> Node | None:
        raise NotImplementedError

    def reading_at(self, unit: int) -> Self:
        raise NotImplementedError

    def going_to(self, remark: Remark) -> Self:
        """Show the part that a placed remark is on."""
        raise NotImplementedError

    @property
    def text(self) -> TokenizedText:
        return self.result.text

    @property
    def remarks(self) -> Remarks:
        return self.result.remarks

    @property
    def bookmark(self) -> Bookmark:
        return self.result.bookmark

    @property
    def holds_work(self) -> bool:
        return bool(self.remarks or self.history or self.bookmark != Bookmark())

    @cached_property
    def edited_corpus(self) -> Corpus:
        """The corpus with the edits that wait for a refit."""
        corpus = Corpus(self.text)
        for edit in self.bookmark.edits:
            corpus = edit.applied_to(corpus)
        return corpus

    def saying(self, text: str = "", *, is_error: bool = False) -> Self:
        return replace(self, message=Message(text, is_error))

    def opening_panel(self, panel: str) -> Self:
        return replace(self, panel=panel)

    def term_of(self, word: str) -> int:
        return find_term(self.text.tokens, self.text.analyzer, word)

    def anchored(self, anchor: Anchor) -> Self:
        if anchor == self.anchor:
            return self
        return replace(self, anchor=anchor, trail=(*self.trail[-_TRAIL:], self.anchor))

    def reading(self, anchor: Anchor) -> Self:
        """Select, and bring the reader forward."""
        return self.anchored(anchor).opening_panel("read")

    @cached_property
    def hits(self) -> Hits | None:
        """The matches of the query, or the uses of the selected term, in the whole text."""
        if self.anchor.query:
            return search(self.text, self.anchor.query)
        return None if self.anchor.term is None else Hits.of_term(self.text, self.anchor.term)

    @property
    def sought(self) -> str:
        """What `hits` are of, as a query."""
        term = self.anchor.term
        return self.anchor.query or ("" if term is None else self.text.tokens.words[term])

    def units_in_view(self) -> np.ndarray:
        """Where a search looks, before any narrowing to one value."""
        return np.arange(*self.in_view[1:])

    def hits_in_view(self) -> Hits:
        assert self.hits is not None
        return self.hits[np.isin(self.hits.units, self.narrowed(self.units_in_view()))]

    @cached_property
    def split(self) -> Split | None:
        column = self.bookmark.split
        if column not in self.text.units:
            return None
        return Split(self.text, grouping_by(self.text, column), *self.in_view[1:])

    def splitting_by(self, column: str) -> Self:
        own = grouping_by(self.text, column).column if column else ""
        return replace(self._with_bookmark(split=own), narrowed_to=None, contrast=("", ""))

    def narrowing_to(self, value: str | None) -> Self:
        """Read only the passages of one value of the split."""
        return replace(
            self, narrowed_to=value, anchor=replace(self.anchor, page=None), panel="read"
        )

    def narrowed(self, units: np.ndarray) -> np.ndarray:
        if self.split is None or self.narrowed_to is None:
            return units
        return units[self.split.units_of(self.narrowed_to)[units]]

    def merging_values(self, value: str, into: str, report: Report = silent) -> Self:
        """Count two spellings of one value of the split as one."""
        if self.split is None or value == into:
            raise SegexploreError("Choose two different values to count as one.")
        grouping = self.split.grouping
        old, new = (grouping.values[grouping.code_of(name)] for name in (value, into))
        corpus = Corpus(self.text).with_columns(
            {grouping.column: {as_text(old): new}}, on=grouping.column
        )
        merged = self._with_text(text_of(corpus), f"counting {value} as {into}", report)
        return replace(merged, contrast=("", "")).saying(f"“{value}” now counts as “{into}”.")

    def _with_text(self, text: TokenizedText, what: str, report: Report) -> Self:
        """The same fit, for a text that differs only in a column."""
        raise NotImplementedError

    def finding(self, query: str) -> Self:
        """Look up words, or else go to a name or a place. "Job" is both: the word wins."""
        query = query.strip()
        remark, place = self.remark_named(query), self.text.locate(query)
        has_number = any(map(str.isdigit, query))
        if has_number and not place:
            place = self.text.locate_loosely(query)
        is_surely_a_place = (remark or place) and (has_number or not any(map(str.isalpha, query)))
        if not is_surely_a_place and len(search(self.text, query)):
            return self.looking_up(query)
        if remark:
            return self.going_to(remark) if remark.place else self.opening_panel("names")
        if place:
            moved = self.reading_at(place.start)
            return replace(moved, anchor=replace(moved.anchor, query="", term=None))
        raise SegexploreError(f"“{query}” does not occur in this text, and names no place in it.")

    def remark_named(self, name: str) -> Remark | None:
        wanted = name.casefold()
        return next((own for own in self.remarks if wanted and own.name.casefold() == wanted), None)

    def looking_up(self, query: str, unit: int | None = None) -> Self:
        """Show the concordance, from ``unit`` on."""
        try:
            term = self.term_of(query)
        except SegexploreError:  # a phrase or a stop word has no term
            term = None
        return self.reading(Anchor(unit, self.group_of(term), term, query=query))

    def group_of(self, term: int | None) -> int | None:
        return None

    def sorted_by(self, order: str) -> Self:
        return replace(self, order=order, anchor=replace(self.anchor, page=None))

    def pinning(self, name: str, query: str | None) -> Self:
        """With no query, the theme is removed."""
        if not isinstance(name, str) or not name.strip():
            raise SegexploreError("Give the theme a name.")
        themes = {theme.name: theme for theme in self.bookmark.themes}
        if query is None:
            themes.pop(name, None)
        else:
            search(self.text, query)  # refuses what is no query
            themes[name] = Theme(name, query)
        return self._with_bookmark(themes=tuple(themes.values()))

    def turned_to(self, page: int) -> Self:
        return replace(self, anchor=replace(self.anchor, page=max(0, page)))

    def back(self) -> Self:
        return replace(self, anchor=self.trail[-1], trail=self.trail[:-1]) if self.trail else self

    def writing(self, kind: str, node: Node, **texts: str) -> Self:
        return replace(self, result=self.result.writing(kind, node, **texts))

    def writing_on(self, stamp: int, kind: str, node: Node, **texts: str) -> Self:
        """Write on a part of this fit, or of one that was replaced while the person typed."""
        if stamp == self.stamp:
            return self.writing(kind, node, **texts)
        for _, earlier in self.history:
            if earlier.stamp == stamp:
                return self._with_work_of(earlier._with_work_of(self).writing(kind, node, **texts))
        raise SegexploreError(f"The picture changed first, so this was not kept: {texts}")

    def without_remark(self, remark: Remark) -> Self:
        return self._with_result(remarks=self.remarks.without(remark))

    def placing(self, remark: Remark) -> Self:
        """Put a remark that has no place on the selected part."""
        node = self.selected_node(remark.kind)
        if node is None:
            what = "Zoom into a range" if remark.kind == "range" else "Click a part of the picture"
            raise SegexploreError(f"{what} first, to say where “{remark.title}” belongs.")
        if holder := self.remarks.on(remark.kind, node).title:
            raise SegexploreError(f"This part already has “{holder}”. Remove that first.")
        footprint = (
            range(*node) if remark.kind == "range" else self.fit.footprint(remark.kind, node)
        )
        placed = replace(remark, place=node, footprint=footprint)
        return self._with_result(remarks=self.remarks.storing(placed))

    def editing(self, edit: Edit) -> Self:
        """Change the vocabulary, from the next refit."""
        corpus = edit.applied_to(self.edited_corpus)
        step = Step(text_of(corpus).edits[-1][1:], self)
        edited = self._with_bookmark(edits=(*self.bookmark.edits, edit))
        return replace(edited, history=(*self.history, step))

    def keeping_name(self, word: str) -> Self:
        """Take a word out of the names that wait to be ignored, or put it back."""
        edits = [
            Edit(method, tuple(sorted(set(words) ^ {word})) if method == "ignore_names" else words)
            for method, words in self.bookmark.edits
        ]
        return self._with_bookmark(edits=tuple(edits))

    def without_waiting_edits(self) -> Self:
        step = Step("dropping the edits", self)
        return replace(self._with_bookmark(edits=()), history=(*self.history, step))

    def undone(self) -> Self:
        if not self.history:
            raise SegexploreError("There is nothing to undo.")
        before: Self = self.history[-1].before
        if before.stamp == self.stamp:
            undone = replace(self, history=before.history)
        else:
            undone = replace(before._with_work_of(self), panel=self.panel)
        return undone._with_bookmark(edits=before.bookmark.edits)._announcing_losses(self)

    def _succeeded_by(self, result: Result, what: str, start: int = 0) -> Self:
        """Go on with another fit, whose text begins at this one's unit ``start``."""
        later = replace(
            self,
            result=result,
            anchor=Anchor(),
            trail=(),
            narrowed_to=None,
            history=(*self.history, Step(what, self)),
            stamp=_new_stamp(),
            offset=self.offset + start,
        )
        return later._with_work_of(self)._announcing_losses(self)

    def _with_work_of(self, other: Self) -> Self:
        shift = self.offset - other.offset
        return self._with_result(
            remarks=other.remarks.placed_on(self.fit, shift), bookmark=other.bookmark.shifted(shift)
        )

    def _announcing_losses(self, earlier: Self) -> Self:
        known = {remark.id for remark in earlier.remarks.unplaced}
        lost = [f"“{remark.title}”" for remark in self.remarks.unplaced if remark.id not in known]
        if not lost:
            return self.saying()
        return self.saying(f"Nothing here matches {', '.join(lost)}. See Names, where all is kept.")

    def _with_result(self, **changes: Any) -> Self:
        return replace(self, result=replace(self.result, **changes))

    def _with_bookmark(self, **changes: Any) -> Self:
        return self._with_result(bookmark=replace(self.bookmark, **changes))
