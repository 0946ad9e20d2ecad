"""Where a person is looking in a timeline: the selection, the zoom, and the grids of its topics."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from segexplore.errors import SegexploreError
from segexplore.exploration.grid import GridExploration
from segexplore.exploration.state import Anchor, Exploration
from segexplore.methods.grid.tree import Node
from segexplore.results.remarks import Remark
from segexplore.results.timeline.fitted import TopicFit
from segexplore.text.tokenized import Span
from segexplore.text.units.dates import last_moment, parse_times

ALL_TIME = (0.0, 1.0)
_NARROWEST = 1e-6  # A zoom keeps at least this share of the time span.


@dataclass(frozen=True)
class TopicFocus:
    """What is selected, by number, and what is in view. ``open_topic`` has the full height."""

    window: tuple[float, float] = ALL_TIME
    open_topic: int | None = None
    topic: int | None = None
    segment: int | None = None
    term: int | None = None


@dataclass(frozen=True, eq=False)
class InnerGrid:
    title: str
    units: np.ndarray
    exploration: GridExploration


@dataclass(frozen=True, eq=False, kw_only=True)
class TimelineExploration(Exploration[TopicFit]):
    """``grids`` are those of its topics, in the order in which they were first opened."""

    window: tuple[float, float] = ALL_TIME
    open_topic: int | None = None
    shows_baseline: bool = False
    shows_lines: bool = False
    grids: tuple[InnerGrid, ...] = ()
    shown_grid: int | None = None

    @classmethod
    def of(cls, fit: TopicFit) -> Self:
        grids = [
            InnerGrid(title, units, GridExploration.of(level, topic_title=title))
            for title, units, level in fit.grids
        ]
        now = cls(result=fit, grids=tuple(grids))
        if fit.bookmark.zoom is None:
            return now
        return now.with_bookmark(zoom=None).zoomed(*fit.bookmark.zoom)

    @property
    def zoom(self) -> tuple[float, float] | None:
        return self.window if self.is_zoomed else None

    @property
    def fit(self) -> TopicFit:
        return self.result

    @property
    def sample(self) -> str | None:
        return self.fit.segmentations[0].settings.sample

    @property
    def holds_work(self) -> bool:
        return super().holds_work or bool(self.fit.grids)

    @property
    def is_zoomed(self) -> bool:
        return self.window != ALL_TIME

    @cached_property
    def in_view(self) -> Span:
        positions = self.fit.clock.positions
        start = int(np.searchsorted(positions, self.window[0]))
        stop = int(np.searchsorted(positions, self.window[1], side="right"))
        return Span(self.text.range_label(start, stop) if start < stop else "no dates", start, stop)

    @cached_property
    def focus(self) -> TopicFocus:
        topic = self.anchor.group
        segment = None
        if topic is not None and self.anchor.unit is not None:
            segment = self.fit.segment_at(topic, self.anchor.unit)
        return TopicFocus(self.window, self.open_topic, topic, segment, self.anchor.term)

    @property
    def topics_in_view(self) -> list[int]:
        if self.open_topic is not None:
            return [self.open_topic]
        return [number for number, topic in enumerate(self.fit.topics) if not topic.is_hidden]

    def units_in_view(self) -> np.ndarray:
        """Those of the selected segment or topic, or else all, within the zoom."""
        if self.focus.topic is None:
            return self.within_zoom(np.arange(len(self.text)))
        return self.within_zoom(self.fit.documents(self.focus.topic, self.focus.segment))

    def within_zoom(self, units: np.ndarray) -> np.ndarray:
        if not self.is_zoomed:
            return units
        return units[(units >= self.in_view.start) & (units < self.in_view.stop)]

    def restored(self, earlier: Self) -> Self:
        restored = replace(self, result=earlier.fit) if earlier.stamp == self.stamp else earlier
        # Each topic's grid has a history of its own.
        restored = restored.with_result(grids=self.fit.grids)
        return replace(restored, grids=self.grids, shown_grid=self.shown_grid)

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
        return self.in_reader(Anchor(unit, topic, term))

    def selecting_term(self, term: int) -> Self:
        return self.selecting_part(self.anchor.unit, self.anchor.group, term)

    def reading_at(self, unit: int) -> Self:
        return self.in_reader(replace(self.anchor, passage=unit, page=None))

    def going_to(self, remark: Remark) -> Self:
        assert remark.place
        return self.opening(None).selecting_part(None, remark.place.first)

    def opening(self, topic: int | None) -> Self:
        opened = replace(self, open_topic=topic)
        return opened if topic in (None, self.anchor.group) else opened.selecting(topic)

    def zoomed(self, first: float = 0.0, last: float = 1.0) -> Self:
        first, last = sorted(np.clip([first, last], 0, 1).tolist())
        first = min(first, 1 - _NARROWEST)
        return replace(self, window=(first, max(last, first + _NARROWEST)))

    def zoomed_to_dates(self, start: Any, end: Any) -> Self:
        """Both ends are included: until 1865 means until the last day of 1865."""
        first, last = self.fit.clock.position(np.array([parse_times([start])[0], last_moment(end)]))
        first = float(np.nan_to_num(first, nan=0.0))
        last = float(np.nan_to_num(last, nan=1.0))
        if first > min(last, 1) or last < 0:
            raise SegexploreError(
                f"The collection has no time from {start or 'its start'} to {end or 'its end'}. "
                f"It covers {self.zoomed().in_view.name}."
            )
        return self.zoomed(first, last)
