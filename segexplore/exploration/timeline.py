"""Where a person is looking in a timeline: the selection, the zoom, and the grids of its topics."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from segexplore.errors import SegexploreError
from segexplore.exploration.state import Anchor
from segexplore.exploration.topics import TopicFocus, TopicsExploration
from segexplore.results.timeline.fitted import TopicFit
from segexplore.text.tokenized import Span
from segexplore.text.units.dates import last_moment, parse_times


@dataclass(frozen=True, eq=False, kw_only=True)
class TimelineExploration(TopicsExploration[TopicFit]):
    """Its window is in shares of the time span."""

    shows_baseline: bool = False
    shows_lines: bool = False

    home = "the timeline"

    @classmethod
    def of(cls, fit: TopicFit) -> Self:
        now = super().of(fit)
        if not fit.bookmark.shows_lines:
            return now
        now = now.with_bookmark(shows_lines=False, chosen_line=None)
        return replace(now, shows_lines=True, narrowed_to=fit.bookmark.chosen_line)

    def for_saving(self) -> Self:
        chosen = self.narrowed_to if self.shows_lines else None
        return super().for_saving().with_bookmark(shows_lines=self.shows_lines, chosen_line=chosen)

    @property
    def sample(self) -> str | None:
        return self.fit.segmentations[0].settings.sample

    @cached_property
    def in_view(self) -> Span:
        return self.fit.span_of(self.window)

    @cached_property
    def focus(self) -> TopicFocus:
        topic = self.anchor.group
        segment = None
        if topic is not None and self.anchor.unit is not None:
            segment = self.fit.segment_at(topic, self.anchor.unit)
        return TopicFocus(self.window, self.open_topic, topic, segment, self.anchor.term)

    def units_in_view(self) -> np.ndarray:
        """Those of the selected segment or topic, or else all, within the zoom."""
        if self.focus.topic is None:
            return self.within_zoom(np.arange(len(self.text)))
        return self.within_zoom(self.fit.documents(self.focus.topic, self.focus.segment))

    def within_zoom(self, units: np.ndarray) -> np.ndarray:
        return super().within_zoom(units) if self.is_zoomed else units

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
