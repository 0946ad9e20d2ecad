"""A grid of a column's values, such as speakers. Its segments are groups of those values."""

from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from segexplore.errors import SegexploreError
from segexplore.methods.grid.agreement import Regrouping, member_support
from segexplore.methods.grid.criterion import Criterion
from segexplore.results.grid import main_parts
from segexplore.results.grid.by_values import fit_values
from segexplore.results.grid.fitted import GridFit
from segexplore.results.grid.kinds.one_text import READABLE_SEGMENTS, Call, OneText
from segexplore.results.grid.level import FIRM, Level, Support
from segexplore.results.grid.method_table import CRITERION, Task
from segexplore.results.grid.segment import segment_by
from segexplore.results.remarks import Footprint
from segexplore.text.wording import listed


class Values(OneText):
    has_cuts = False

    @property
    def segment_noun(self) -> str:
        return f"{self.column} group"

    @property
    def whole_label(self) -> str:
        return f"by {self.column}"

    @property
    def introduction(self) -> str:
        return f"Each column is a {self.segment_noun} whose members use alike words"

    def full_label(self, level: Level, segment: int) -> str:
        return ", ".join(self._names[self._groups(level)[segment]])

    def segment_columns(self, level: Level) -> dict[str, Any]:
        groups = self._groups(level)
        columns: dict[str, Any] = {}
        support = self._member_support(level)
        if support is not None:
            columns["support"] = [support[group].mean() for group in groups]
            columns["core"] = [
                self._names[group][support[group] >= FIRM].tolist() for group in groups
            ]
        elif level.support:
            columns["support"] = np.nan
        return columns

    def methods_sentences(self) -> list[str]:
        return [
            f"The values of “{self.column}” and the words were grouped together, by {CRITERION}, "
            f"with the random seed {self.settings.seed}."
        ]

    def caveats(self, level: Level) -> list[str]:
        if not self.fit.found_nothing:
            return []
        return [
            f"No structure was found: every {self.column} falls in one group. "
            "Their words differ no more than chance would make them."
        ]

    @property
    def column(self) -> str:
        return self.settings.by

    @property
    def pictures(self) -> tuple[str, ...]:
        return ("heatmap",)

    def check_has_cuts(self) -> None:
        raise SegexploreError(
            f"This grid groups the values of “{self.column}”, so it has no cuts, ranges or parts."
        )

    def cost_of(self, counts: np.ndarray, sizes: np.ndarray, edges: np.ndarray) -> float:
        value_sizes = np.diff(np.searchsorted(self._value_edges, edges))
        return self.fit.criterion.paired_cost(self._value_criterion, counts, sizes, value_sizes)

    def cut_strengths(self, level: Level) -> np.ndarray:
        without = (np.delete(level.segment_edges, cut) for cut in range(1, level.n_segments))
        return np.array([level.with_edges("segment", edges).cost - level.cost for edges in without])

    def footprint_of(self, units: range) -> Footprint:
        return frozenset(span.name for span in self.text.sections if span.start in units)

    def overlaps(self, footprint: Footprint) -> tuple[np.ndarray, float]:
        is_inside = np.array([name in footprint for name in self._names])
        shared = np.bincount(self._leaves(self.fit), np.diff(self._value_edges) * is_inside)
        return shared, shared.sum()

    def are_apart(self, level: Level, firsts: np.ndarray) -> np.ndarray:
        return firsts[:, None] != np.arange(level.n_segments)

    def readable(self, level: Level) -> Level:
        readable = super().readable(level)
        if len(self.fit.counts) > READABLE_SEGMENTS:
            return readable
        return readable.with_count("segment", len(self.fit.counts))

    def main_part_cuts(self) -> main_parts.PartCuts:
        return main_parts.no_cuts(self.fit)

    def first_call(self) -> Call:
        options = {"seed": self.settings.seed, "effort": self.settings.effort}
        return Call(segment_by, (self.column,), options)

    @cached_property
    def method_for_samples(self) -> str:
        return self.settings.method

    def fit_sample(self, task: Task) -> GridFit:
        return fit_values(task.text, task.settings, task.report)

    def usual_tolerance(self, refits: list[GridFit]) -> int:
        return 0

    def with_segment_support(self, support: Support, refits: list[GridFit]) -> Support:
        members = [
            Regrouping(self._leaves(refit), refit.hierarchy.segments.steps) for refit in refits
        ]
        return replace(support, members=members)

    def tolerance_words(self, support: Support) -> str:
        return ""

    def segment_claim(self, level: Level) -> str:
        support = self._member_support(level)
        if support is None or level.n_segments == 1:
            return ""
        cores = [self._names[group][support[group] >= FIRM] for group in self._groups(level)]
        findings = {
            "In most refits these stay together": "; ".join(listed(c) for c in cores if len(c) > 1),
            "These stay alone": listed([core[0] for core in cores if len(core) == 1]),
            "These move between groups": listed(self._names[support < FIRM]),
        }
        return " ".join(f"{finding}: {names}." for finding, names in findings.items() if names)

    @cached_property
    def _names(self) -> np.ndarray:
        return np.array([span.name for span in self.text.sections], dtype=object)

    @cached_property
    def _value_edges(self) -> np.ndarray:
        return np.array([0, *(span.stop for span in self.text.sections)])

    @cached_property
    def _value_criterion(self) -> Criterion:
        return Criterion(np.diff(self.text.tokens.counted_before[self._value_edges]))

    def _groups(self, level: Level) -> list[slice]:
        """The values of each segment."""
        return [slice(*ends) for ends in pairwise(np.searchsorted(self._value_edges, level.edges))]

    def _leaves(self, fit: GridFit) -> np.ndarray:
        """The fitted segment that each of this grid's values has in a fit; -1 if it has none."""
        starts = {span.name: span.start for span in fit.text.sections}
        places = [starts.get(name, -1) for name in self._names]
        return np.searchsorted(fit.edges, places, side="right") - 1

    def _member_support(self, level: Level) -> np.ndarray | None:
        if level.support is None or not level.support.members:
            return None
        return member_support(self._groups(level), level.support.members)
