"""Where a person is looking among topics and cases."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor
from typing import Self

import numpy as np

from segexplore.exploration.state import Anchor
from segexplore.exploration.topics import TopicFocus, TopicsExploration
from segexplore.results.topics.across_cases import CaseFit
from segexplore.text.tokenized import Span

_ROUNDING = 1e-9


@dataclass(frozen=True, eq=False, kw_only=True)
class CasesExploration(TopicsExploration[CaseFit]):
    """The picture has a column for each case. Its window is in shares of them.

    The anchor's unit selects its case, and the focus has that case's column as its ``segment``.
    """

    home = "the topics"

    @property
    def in_view(self) -> Span:
        """A zoom keeps some cases, which may lie anywhere in the text."""
        return Span("all cases", 0, len(self.text))

    @property
    def columns(self) -> range:
        """Those that are in view."""
        count = len(self.fit.table.codes)
        start = floor(self.window[0] * count + _ROUNDING)
        return range(start, max(start + 1, ceil(self.window[1] * count - _ROUNDING)))

    @cached_property
    def column_of(self) -> np.ndarray:
        """For each unit; -1 if its case has no word in any topic."""
        columns = np.full(len(self.fit.cases), -1)
        columns[self.fit.table.codes] = np.arange(len(self.fit.table.codes))
        return columns[self.fit.cases.codes]

    def case_name(self, column: int) -> str:
        return self.fit.cases.names[self.fit.table.codes[column]]

    @property
    def focus(self) -> TopicFocus:
        column = (
            -1
            if self.anchor.unit is None or self.anchor.query
            else self.column_of[self.anchor.unit]
        )
        segment = None if column < 0 else int(column)
        return TopicFocus(self.window, None, self.anchor.group, segment, self.anchor.term)

    def units_in_view(self) -> np.ndarray:
        """Those of the selected topic and case, or else all, within the zoom."""
        focus = self.focus
        units = (
            np.arange(len(self.text)) if focus.topic is None else self.fit.documents(focus.topic)
        )
        if focus.segment is None:
            return self.within_zoom(units)
        return units[self.column_of[units] == focus.segment]

    def within_zoom(self, units: np.ndarray) -> np.ndarray:
        return units[np.isin(self.column_of[units], self.columns)] if self.is_zoomed else units

    def selecting(self, topic: int | None = None, column: int | None = None) -> Self:
        unit = None if column is None else int(np.argmax(self.column_of == column))
        return self.in_reader(Anchor(unit, topic))
