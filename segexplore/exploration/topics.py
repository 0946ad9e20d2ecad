"""What exploring a timeline and exploring topics across cases have in common."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self, TypeVar

import numpy as np

from segexplore.exploration.grid import GridExploration
from segexplore.exploration.state import Anchor, Exploration
from segexplore.methods.grid.tree import Node
from segexplore.results.remarks import Remark
from segexplore.results.topics.across_cases import study_cases, telling_first
from segexplore.results.topics.topic_set import TopicSet

Fit = TypeVar("Fit", bound=TopicSet)
EVERYTHING = (0.0, 1.0)
_NARROWEST = 1e-6  # A zoom keeps at least this share of the axis.


@dataclass(frozen=True)
class TopicFocus:
    """What is selected, by number, and what is in view. ``open_topic`` has the full height."""

    window: tuple[float, float] = EVERYTHING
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
class TopicsExploration(Exploration[Fit]):
    """``grids`` are those of its topics, in the order in which they were first opened."""

    window: tuple[float, float] = EVERYTHING
    open_topic: int | None = None
    grids: tuple[InnerGrid, ...] = ()
    shown_grid: int | None = None

    home: ClassVar[str]  # The grid of a topic has a button that leads back to this.

    @classmethod
    def of(cls, fit: Fit) -> Self:
        grids = [
            InnerGrid(title, units, GridExploration.of(level, topic_title=title, home=cls.home))
            for title, units, level in fit.grids
        ]
        now = cls(result=fit, grids=tuple(grids))
        if fit.bookmark.zoom is None:
            return now
        return now.with_bookmark(zoom=None).zoomed(*fit.bookmark.zoom)

    @property
    def focus(self) -> TopicFocus:
        raise NotImplementedError

    def selecting(self, topic: int | None = None) -> Self:
        raise NotImplementedError

    @property
    def zoom(self) -> tuple[float, float] | None:
        return self.window if self.is_zoomed else None

    @property
    def fit(self) -> Fit:
        return self.result

    def telling_first(self, units: np.ndarray) -> np.ndarray:
        """Some units of the selected topic, in the order in which to suggest them."""
        assert self.anchor.group is not None
        return telling_first(self.fit, self.anchor.group, units, study_cases(self.fit).codes)

    def to_suggest(self) -> tuple[str, np.ndarray]:
        if self.hits is not None or self.anchor.group is None:
            return super().to_suggest()
        return self.fit.title(self.anchor.group), self.telling_first(
            self.narrowed(self.units_in_view())
        )

    @property
    def holds_work(self) -> bool:
        return super().holds_work or bool(self.fit.grids)

    @property
    def is_zoomed(self) -> bool:
        return self.window != EVERYTHING

    @property
    def topics_in_view(self) -> list[int]:
        if self.open_topic is not None:
            return [self.open_topic]
        return [number for number, topic in enumerate(self.fit.topics) if not topic.is_hidden]

    def restored(self, earlier: Self) -> Self:
        restored = replace(self, result=earlier.result) if earlier.stamp == self.stamp else earlier
        # Each topic's grid has a history of its own.
        restored = restored.with_result(grids=self.fit.grids)
        return replace(restored, grids=self.grids, shown_grid=self.shown_grid)

    def selected_node(self, kind: str) -> Node | None:
        topic = self.anchor.group
        return None if topic is None else Node(topic, topic + 1)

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
