"""Exploring a timeline: the selection, the zoom, its settings, and the grids of its topics."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from segexplore.errors import SegexploreError
from segexplore.exploration.base import Anchor, Exploration
from segexplore.exploration.grid import GridExploration
from segexplore.methods.grid.tree import Node
from segexplore.methods.topics.extraction import GIVEN
from segexplore.progress import Report, silent
from segexplore.results.grid.grid import level_of
from segexplore.results.grid.level import FIRM
from segexplore.results.grid.segment import segment
from segexplore.results.remarks import Remark
from segexplore.results.timeline.fitted import KeptGrid, TopicFit
from segexplore.results.timeline.segment_topics import check_has_dates
from segexplore.results.timeline.timeline import Timeline
from segexplore.text.corpus import text_of
from segexplore.text.tokenized import Span, TokenizedText
from segexplore.text.units.dates import parse_times
from segexplore.text.wording import plural

ALL_TIME = (0.0, 1.0)
_REFITS = 5


@dataclass(frozen=True)
class TopicFocus:
    """What is selected, by number, and what is in view. ``opened`` has the full height."""

    window: tuple[float, float] = ALL_TIME
    opened: int | None = None
    topic: int | None = None
    segment: int | None = None
    term: int | None = None
    only: tuple[str, str] | None = None  # a column, and the value whose documents are drawn
    selects_segments: bool = True
    rows: tuple[int, ...] = ()  # the only topics to draw, if any
    is_numbered: bool = False  # whether each layer bears its number, for want of colours

    def topics(self, fit: TopicFit) -> list[int]:
        if self.opened is not None:
            return [self.opened]
        if self.rows:
            return list(self.rows)
        return [number for number, topic in enumerate(fit.topics) if not topic.is_hidden]


@dataclass(frozen=True, eq=False)
class InnerGrid:
    title: str
    units: np.ndarray
    exploration: GridExploration


@dataclass(frozen=True, eq=False, kw_only=True)
class TimelineExploration(Exploration[TopicFit]):
    """``grids`` are those of its topics, in the order in which they were first opened."""

    window: tuple[float, float] = ALL_TIME
    opened: int | None = None
    baseline: TopicFit | None = None
    grids: tuple[InnerGrid, ...] = field(default=())
    shown_grid: int | None = None

    @classmethod
    def of(cls, fit: TopicFit) -> Self:
        grids = [
            InnerGrid(title, units, GridExploration.of(level, is_inner=True))
            for title, units, level in fit.grids
        ]
        return cls(result=fit, grids=tuple(grids))

    @property
    def fit(self) -> TopicFit:
        return self.result

    @cached_property
    def in_view(self) -> Span:
        positions = self.fit.clock.positions
        start = int(np.searchsorted(positions, self.window[0]))
        stop = int(np.searchsorted(positions, self.window[1], side="right"))
        return Span(self.text.range_label(start, stop) if start < stop else "no dates", start, stop)

    @cached_property
    def focus(self) -> TopicFocus:
        topic, unit, number = self.anchor.group, self.anchor.unit, None
        if topic is not None and unit is not None:
            number = self.fit.segment_at(topic, unit)
        return TopicFocus(self.window, self.opened, topic, number, self.anchor.term)

    @property
    def topics_in_view(self) -> list[int]:
        return self.focus.topics(self.fit)

    def selected_node(self, kind: str) -> Node | None:
        topic = self.anchor.group
        return None if topic is None else Node(topic, topic + 1)

    def selecting(
        self,
        topic: int | None = None,
        segment: int | None = None,
        term: int | None = None,
        document: int | None = None,
    ) -> Self:
        unit = None
        if topic is not None and segment is not None:
            documents = self.fit.documents(topic, segment)
            unit = int(documents[len(documents) // 2])
        return self.anchored(Anchor(unit, topic, term, document))

    def selecting_part(self, unit: int | None, topic: int | None, term: int | None = None) -> Self:
        return self.reading(Anchor(unit, topic, term))

    def selecting_term(self, term: int) -> Self:
        return self.selecting_part(self.anchor.unit, self.anchor.group, term)

    def reading_at(self, unit: int) -> Self:
        return self.reading(replace(self.anchor, passage=unit, page=None))

    def going_to(self, remark: Remark) -> Self:
        assert remark.place
        return self.opening(None).selecting_part(None, remark.place.first)

    def units_in_view(self) -> np.ndarray:
        """Those of the selected segment or topic, or else all, within the zoom."""
        topic, (_, start, stop) = self.focus.topic, self.in_view
        units = (
            np.arange(len(self.text))
            if topic is None
            else self.fit.documents(topic, self.focus.segment)
        )
        return units if self.window == ALL_TIME else units[(units >= start) & (units < stop)]

    def _with_text(self, text: TokenizedText, what: str, report: Report) -> Self:
        return self._succeeded_by(replace(self.fit, text=text), what)

    def _with_work_of(self, other: Self) -> Self:
        carried = super()._with_work_of(other)._with_result(grids=other.fit.grids)
        return replace(carried, grids=other.grids)

    def moved(self, across: int, down: int) -> Self:
        topics, focus = self.topics_in_view, self.focus
        if focus.topic not in topics or focus.segment is None:
            topic, number = focus.topic if focus.topic in topics else topics[0], 0
        else:
            topic = topics[(topics.index(focus.topic) + down) % len(topics)]
            number = focus.segment + across
        assert topic is not None
        n_segments = len(self.fit.segmentations[topic].keywords)
        return self.selecting(topic, max(0, min(number, n_segments - 1)) if n_segments else None)

    def opening(self, topic: int | None) -> Self:
        opened = replace(self, opened=topic)
        return opened if topic in (None, self.anchor.group) else opened.selecting(topic)

    def zoomed(self, first: float = 0.0, last: float = 1.0) -> Self:
        first, last = sorted(np.clip([first, last], 0, 1).tolist())
        return replace(self, window=(first, max(last, first + 1e-6)))

    def zoomed_to_dates(self, start: Any, end: Any) -> Self:
        first, last = self.fit.clock.position(parse_times([start, end])).clip(0, 1)
        first, last = float(np.nan_to_num(first)), float(np.nan_to_num(last, nan=1.0))
        if first >= last:
            raise SegexploreError(f"The collection has no time from {start!r} to {end!r}.")
        return self.zoomed(first, last)

    def showing(self, fit: TopicFit) -> Self:
        """Other cuts or names for these topics, or another timeline altogether."""
        if fit.text is not self.text:
            return self.of(fit)
        if fit.topics is not self.fit.topics:
            return (
                self._with_topics(fit, "showing another timeline")
                ._with_result(remarks=fit.remarks)
                .saying()
            )
        shown = replace(self, result=replace(fit, bookmark=self.bookmark, grids=self.fit.grids))
        if fit.segmentations is self.fit.segmentations:
            return shown
        return shown.with_baseline(self.baseline is not None)

    def resegmented(self, changes: Mapping[str, Any], report: Report = silent) -> Self:
        """The open topic, or else all of them."""
        topics = range(len(self.fit.topics)) if self.opened is None else [self.opened]
        return self.showing(self.fit.resegmented(topics, dict(changes), report))

    def merging(self, topic: int, other: int) -> Self:
        merged = self.fit.merged([topic, other])
        later = self._with_topics(merged, "the merge")._with_result(remarks=merged.remarks)
        return later._announcing_losses(self).selecting(min(topic, other))

    def hiding(self, topic: int, is_hidden: bool) -> Self:
        topics = list(self.fit.topics)
        topics[topic] = replace(topics[topic], is_hidden=is_hidden)
        if all(own.is_hidden for own in topics):
            raise SegexploreError("This is the last topic in the picture, so it stays.")
        what = f"{'hiding' if is_hidden else 'showing'} topic {topic}"
        later = self._with_topics(replace(self.fit, topics=topics), what)
        return later._with_result(remarks=self.remarks).saying()

    def refitted(self, report: Report = silent) -> Self:
        """Find the topics anew with the waiting edits. The user's own matrix gets new words."""
        fit, text = self.fit, text_of(self.edited_corpus)
        check_has_dates(text)
        settings = Counter(own.settings for own in fit.segmentations).most_common(1)[0][0]
        found = TopicFit.build(
            text, fit.recipe, settings, report, vectors=fit.vectors, given=fit.shares
        )
        later = self._with_topics(found, "refit")._with_bookmark(edits=())
        # The user's own matrix is not fitted again, so its merges stay.
        lost_merges = fit.recipe.model != GIVEN and any(own.n_merged > 1 for own in fit.topics)
        said = [
            *(["The topics were found anew, so none is merged."] if lost_merges else []),
            *(["Hidden topics show again."] if any(own.is_hidden for own in fit.topics) else []),
            later.message.text,
        ]
        return later.saying(" ".join(said).strip())

    def with_stability(self, report: Report = silent) -> Self:
        tested = self.fit.with_support(_REFITS, 0, report)
        n_firm = sum((own.support or 0) >= FIRM for own in tested.topics)
        return replace(self, result=tested).saying(
            f"{n_firm} of {plural(len(tested.topics), 'topic')} come back in samples of the "
            "documents. Any other has a question mark."
        )

    def _with_topics(self, fit: TopicFit, what: str) -> Self:
        later = replace(self._succeeded_by(fit, what), opened=None)
        return later.with_baseline(self.baseline is not None)

    def with_baseline(self, shown: bool) -> Self:
        if not shown:
            return replace(self, baseline=None)
        topics = range(len(self.fit.topics))
        return replace(self, baseline=self.fit.resegmented(topics, {"method": "baseline"}))

    def opening_grid(self, topic: int | None, report: Report = silent) -> Self:
        """Show a topic, or the whole collection, as a grid: as it was left, if it has been open."""
        timeline = Timeline(self.fit)
        units = np.arange(len(self.text)) if topic is None else self.fit.documents(topic)
        for number, grid in enumerate(self.grids):
            if np.array_equal(grid.units, units):
                return self.showing_grid(number)
        corpus = timeline.corpus if topic is None else timeline.topic_corpus(topic)
        inner = GridExploration.of(level_of(segment(corpus, progress=report)), is_inner=True)
        title = "the whole collection" if topic is None else self.fit.title(topic)
        grids = (*self.grids, InnerGrid(title, units, inner))
        return replace(self, grids=grids, shown_grid=len(self.grids))

    def showing_grid(self, number: int | None) -> Self:
        return replace(self, shown_grid=number)

    def with_grid(self, number: int, inner: GridExploration) -> Self:
        grids = list(self.grids)
        grids[number] = replace(grids[number], exploration=inner)
        return self._with_grids(tuple(grids))

    def _with_grids(self, grids: tuple[InnerGrid, ...]) -> Self:
        kept = [
            KeptGrid(grid.title, grid.units, grid.exploration.level)
            for grid in grids
            if grid.exploration.holds_work or any(grid.units is old.units for old in self.fit.grids)
        ]
        return replace(self._with_result(grids=tuple(kept)), grids=grids)

    @property
    def holds_work(self) -> bool:
        return super().holds_work or bool(self.fit.grids)
