"""What exploring a grid and exploring a timeline have in common."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Any, Generic, NamedTuple, Self, TypeVar

import numpy as np

from segexplore.exploration.split import Split
from segexplore.methods.grid.tree import Node
from segexplore.results.bookmark import Bookmark, Quotation
from segexplore.results.grid.level import Level
from segexplore.results.quotations import placed_quotations
from segexplore.results.remarks import Parts, Remark, Remarks
from segexplore.results.topics.topic_set import TopicSet
from segexplore.text.corpus import Corpus
from segexplore.text.search.concordance import Hits
from segexplore.text.search.query import search
from segexplore.text.tokenized import Span, TokenizedText
from segexplore.text.units.grouping import grouping_by

Result = TypeVar("Result", bound=Level | TopicSet)

_TRAIL = 30  # The reader's Back goes this many selections back.
new_stamp = count(1).__next__


@dataclass(frozen=True)
class Anchor:
    """What is selected, in terms that mean the same at every level.

    ``unit`` selects the segment that holds it, or with ``at_cut`` the cut before it. ``group`` is a
    leaf of the word tree, or a topic. ``passage`` is the unit being read. ``page`` is the first
    entry on the reader's page, once it has been turned. A ``query`` is being looked up.
    ``parallel`` is a unit of the segment that is read beside the selected one. ``place`` is a unit
    before which other segmentations are being compared.
    """

    unit: int | None = None
    group: int | None = None
    term: int | None = None
    passage: int | None = None
    at_cut: bool = False
    page: int | None = None
    query: str = ""
    parallel: int | None = None
    place: int | None = None


class Stretch(NamedTuple):
    """The characters of a unit from ``start`` up to ``stop``."""

    unit: int
    start: int
    stop: int


class Suggestions(NamedTuple):
    """Passages that may suit a theme. The one at ``place`` waits to be kept or skipped."""

    theme: str
    units: tuple[int, ...]
    place: int = 0


class Message(NamedTuple):
    text: str = ""
    is_error: bool = False


class Change(NamedTuple):
    """Something that can be undone, with the explorations on both sides of it."""

    what: str
    before: Any
    after: Any


@dataclass(frozen=True, eq=False, kw_only=True)
class Exploration(Generic[Result]):
    """All that a person has done and is looking at. It never changes.

    Its methods select and zoom. Whatever changes the work is a function in `actions`.
    """

    result: Result
    anchor: Anchor = field(default_factory=Anchor)
    trail: tuple[Anchor, ...] = ()
    panel: str = "read"
    narrowed_to: str | None = None  # Only the passages of this value of the split are read.
    contrast: tuple[str, str] = ("", "")  # These values' words are set against each other.
    order: str = "text"  # A concordance is sorted by "text", "left" or "right".
    picked: tuple[Stretch, ...] = ()  # These words are selected, and wait for a theme.
    suggestions: Suggestions | None = None
    # A look at something else leaves a run of suggestions here, under its fit and its selection.
    paused: Mapping[tuple[int, Anchor], Suggestions] = field(default_factory=dict)
    message: Message = field(default_factory=Message)
    history: tuple[Change, ...] = ()
    future: tuple[Change, ...] = ()
    # This tells fits apart, so that a click on one is not applied to the next.
    stamp: int = field(default_factory=new_stamp)
    # This stays the same through refits, and changes when an unrelated text is shown.
    subject: int = field(default_factory=new_stamp)
    # After a part is refitted, its text starts at this unit of the one that was opened.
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

    def zoomed(self) -> Self:
        """With no argument, zoom out."""
        raise NotImplementedError

    def going_to(self, remark: Remark) -> Self:
        """Show the part that a placed remark is on."""
        raise NotImplementedError

    def restored(self, earlier: Self) -> Self:
        """An earlier exploration of this text. If the fit is the same, the view stays as it is."""
        raise NotImplementedError

    def group_of(self, term: int | None) -> int | None:
        return None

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
    def title(self) -> str:
        return self.text.source.name or "Your text"

    @property
    def identity(self) -> Iterable[str]:
        """Earlier work is offered if it has the same."""
        return self.text.texts

    @property
    def holds_work(self) -> bool:
        return bool(self.remarks or self.history or self.future or self.bookmark != Bookmark())

    @cached_property
    def edited_corpus(self) -> Corpus:
        """The corpus with the edits that wait for a refit."""
        corpus = Corpus(self.text)
        for edit in self.bookmark.edits:
            corpus = edit.applied_to(corpus)
        return corpus

    @cached_property
    def hits(self) -> Hits | None:
        """The matches of the query, or the uses of the selected term, in the whole text."""
        if self.anchor.query:
            return search(self.text, self.anchor.query)
        return None if self.anchor.term is None else Hits.of_term(self.text, self.anchor.term)

    @property
    def sample(self) -> str | None:
        """The column that the user has named for the samples of tests and intervals."""
        return None

    @property
    def sought(self) -> str:
        """What `hits` are of, as a query."""
        term = self.anchor.term
        return self.anchor.query or ("" if term is None else self.text.tokens.words[term])

    @cached_property
    def split(self) -> Split | None:
        column = self.bookmark.split
        if column not in self.text.units:
            return None
        return Split(
            self.text, grouping_by(self.text, column), self.in_view.start, self.in_view.stop
        )

    @property
    def searched_span(self) -> Span:
        return self.in_view

    def units_in_view(self) -> np.ndarray:
        """Where a search looks, before any narrowing to one value."""
        return np.arange(self.searched_span.start, self.searched_span.stop)

    def within_zoom(self, units: np.ndarray) -> np.ndarray:
        return units[(units >= self.in_view.start) & (units < self.in_view.stop)]

    def narrowed(self, units: np.ndarray) -> np.ndarray:
        if self.split is None or self.narrowed_to is None:
            return units
        return units[self.split.units_of(self.narrowed_to)[units]]

    def to_suggest(self) -> tuple[str, np.ndarray]:
        """A name for a theme, and the passages that the selection suggests for it, the best first."""
        if self.hits is None:
            return "", np.empty(0, dtype=int)
        return self.sought, np.intersect1d(self.hits.units, self.narrowed(self.units_in_view()))

    @cached_property
    def quoted(self) -> list[tuple[int, Quotation]]:
        return placed_quotations(self.text, self.bookmark)

    @property
    def zoom(self) -> tuple[float, float] | None:
        raise NotImplementedError

    def for_saving(self) -> Self:
        """With what is in view in its bookmark, so that the file opens on the same picture."""
        return self.with_bookmark(zoom=self.zoom)

    def saying(self, text: str = "", *, is_error: bool = False) -> Self:
        return replace(self, message=Message(text, is_error))

    def without_selection(self) -> Self:
        return replace(
            self,
            anchor=Anchor(),
            picked=(),
            suggestions=None,
            narrowed_to=None,
            contrast=("", ""),
            panel="read",
        )

    def anchored(self, anchor: Anchor) -> Self:
        trail = self.trail if anchor == self.anchor else (*self.trail[-_TRAIL:], self.anchor)
        paused = {(self.stamp, self.anchor): self.suggestions} if self.suggestions else self.paused
        return replace(self, anchor=anchor, trail=trail, picked=(), suggestions=None, paused=paused)

    def with_paused_suggestions(self) -> Self:
        """Those of this selection go on where they were left, if there are any."""
        run = self.paused.get((self.stamp, self.anchor))
        return self if run is None else replace(self, suggestions=run, paused={}, panel="read")

    def in_reader(self, anchor: Anchor) -> Self:
        """Select, and bring the reader forward."""
        return replace(self.anchored(anchor), panel="read")

    def with_result(self, **changes: Any) -> Self:
        return replace(self, result=replace(self.result, **changes))

    def with_bookmark(self, **changes: Any) -> Self:
        return self.with_result(bookmark=replace(self.bookmark, **changes))


Now = TypeVar("Now", bound=Exploration[Any])
