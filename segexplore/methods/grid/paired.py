"""Searching a grid of values by terms, in which both sides are free partitions.

Moving a value is moving a term of the transposed table. So the draft is two drafts, each of which
sees the other's groups as its segments, and the schedule is that of a text.
"""

import copy
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Self

import numpy as np
from scipy import sparse

from segexplore.methods.grid.draft import Draft, Problem
from segexplore.methods.grid.points import reordered
from segexplore.methods.grid.search import Schedule
from segexplore.progress import Report, silent

_EFFORT = 0.5  # A sweep moves both values and terms, so half as many are needed.
_TINY = 30  # values and terms
_MERGED_AT_ONCE = 0.1  # of the groups


class _Side(Draft):
    """Its terms are one side's items, and its blocks the other's, in the order of their groups."""

    def __init__(
        self, problem: Problem, cluster_of: np.ndarray, random: np.random.Generator
    ) -> None:
        self._unordered = problem
        super().__init__(problem, np.array([0, problem.n_blocks]), cluster_of, random)

    def follow(self, other: Draft) -> None:
        self.problem = copy.copy(self._unordered)
        order = np.argsort(other.cluster_of.astype(np.uint16), kind="stable")
        self.problem.points = reordered(self._unordered.points, order)
        self.edges = np.concatenate([[0], np.cumsum(other.sizes)])
        self.counts = np.ascontiguousarray(other.counts.T)


class PairedDraft(_Side):
    """A draft of the terms whose segments are the groups of ``values``."""

    def __init__(
        self,
        problem: Problem,
        transposed: Problem,
        group_of: np.ndarray,
        cluster_of: np.ndarray,
        random: np.random.Generator,
    ) -> None:
        super().__init__(problem, cluster_of, random)
        self.values = _Side(transposed, group_of, random)
        self.follow(self.values)
        self.counts = self._count(self.edges)

    def cost(self) -> float:
        values = self.values
        return self.problem.criterion.paired_cost(
            values.problem.criterion, self.counts, self.sizes, values.sizes
        )

    def copy(self) -> Self:
        twin = super().copy()
        twin.values = self.values.copy()
        return twin

    def draw_from(self, random: np.random.Generator) -> None:
        super().draw_from(random)
        self.values.draw_from(random)

    def sweep_cuts(self, temperature: float) -> float:
        with self._moving_values() as values:
            values.sweep_terms(temperature, every_term=True)
        return 0.0

    def resegment(self, *, n_segments: int | None = None, markup: float = 1.0) -> None:
        """Take some merges of groups that pay; or come to ``n_segments`` by force."""
        if n_segments == self.n_segments:
            return
        with self._moving_values() as values:
            if n_segments is None:
                values.merge_clusters(
                    max(1, round(_MERGED_AT_ONCE * markup * values.n_clusters)), forced=False
                )
            elif n_segments < values.n_clusters:
                values.merge_clusters(values.n_clusters - n_segments, forced=True)
            else:
                group_of = values.cluster_of.copy()
                in_company = self.random.permutation(np.flatnonzero(values.sizes[group_of] > 1))
                leaving = in_company[: n_segments - values.n_clusters]
                group_of[leaving] = values.n_clusters + np.arange(len(leaving))
                values._relabel(group_of)

    def merge_segments(self) -> bool:
        with self._moving_values() as values:
            return values.merge_clusters(1, forced=False)

    @contextmanager
    def _moving_values(self) -> Iterator[Draft]:
        self.values.follow(self)
        before = self.values.cluster_of.copy()
        yield self.values
        if not np.array_equal(before, self.values.cluster_of):
            self.follow(self.values)


class _PairedSchedule(Schedule):
    def __init__(self, counts: sparse.csr_array, seed: int, effort: float, report: Report) -> None:
        super().__init__(
            Problem(counts), None, np.random.default_rng(seed), effort * _EFFORT, report
        )
        self.transposed = Problem(counts.T.tocsr())

    def new_draft(self, n_segments: int, cluster_of: np.ndarray) -> Draft:
        group_of = np.argsort(self.transposed.by_frequency) % n_segments
        return PairedDraft(self.problem, self.transposed, group_of, cluster_of, self.random)

    def try_one_segment(self, best: Draft) -> None:
        """Kicks keep two parts a side, so the grids with one are tried apart."""
        one = np.zeros_like(best.cluster_of)
        if max(self.problem.n_blocks, self.problem.n_terms) <= _TINY:
            # There the finest grid may be the best, and no start is as fine.
            self.settle(
                self.take_merges(self.new_draft(self.problem.n_blocks, np.arange(len(one))))
            )
        for n_groups, cluster_of in (
            (1, best.cluster_of),
            (1, one),
            (min(4, self.problem.n_blocks), one),
        ):
            self.settle(self.take_merges(self.new_draft(n_groups, cluster_of)))


def search_pairs(
    counts: sparse.csr_array, *, seed: int = 0, effort: float = 1.0, report: Report = silent
) -> tuple[np.ndarray, np.ndarray, bool]:
    """For values x terms: each value's group, each term's cluster, and whether it was interrupted."""
    schedule = _PairedSchedule(counts, seed, effort, report)
    is_interrupted = True
    with suppress(KeyboardInterrupt):
        schedule.run()
        is_interrupted = False
    best = schedule.best or schedule.new_draft(1, np.zeros(counts.shape[1], dtype=int))
    assert isinstance(best, PairedDraft)
    return best.values.cluster_of, best.cluster_of, is_interrupted
