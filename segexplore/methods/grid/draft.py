"""A grid while it is being searched, and the moves that the schedule can ask of it."""

import copy
from itertools import pairwise
from typing import Self

import numpy as np
from scipy import sparse

from segexplore.methods import paths
from segexplore.methods.grid import cut_moves, term_moves
from segexplore.methods.grid.criterion import Criterion, has_background, partition_prior
from segexplore.methods.grid.points import count_cells, lay_out

_LONGEST_SPAN = 9  # candidate pieces in one segment
_CONCENTRATED = 3  # A term is local to a segment if it is this many times as common there.
_CUT_COOLING = 0.3  # Cuts do best at a temperature well below that of the terms.


class Problem:
    """What stays the same throughout a search. ``walls`` are cuts that no move shifts."""

    def __init__(self, block_counts: sparse.csr_array, walls: np.ndarray = paths.NO_WALLS) -> None:
        self.block_counts = block_counts
        self.walls = walls
        self.term_totals = np.asarray(block_counts.sum(axis=0), dtype=np.int64)
        self.criterion = Criterion(self.term_totals)
        self.points = lay_out(block_counts, self.criterion.log_factorial)
        self.n_blocks, self.n_terms = block_counts.shape
        self.by_frequency = np.argsort(-self.term_totals, kind="stable").astype(np.uint32)
        steps = np.rint(self.criterion.log_factorial * term_moves.STEPS)
        self.log_factorial_steps = steps.astype(np.int64).astype(np.int32)

    def even_edges(self, n_segments: int) -> np.ndarray:
        """That many segments of about equal mass, and the walls besides."""
        mass = np.linspace(0, self.criterion.n_points, n_segments + 1)
        rank = np.arange(n_segments + 1)
        slack = np.searchsorted(self.points.block_starts, mass) - rank
        even = np.minimum(np.maximum.accumulate(slack), self.n_blocks - n_segments) + rank
        return np.union1d(even, self.walls)


class Draft:
    """Cuts between blocks, a cluster per term, and the counts that follow from them."""

    cluster_of: np.ndarray
    sizes: np.ndarray
    counts: np.ndarray

    def __init__(
        self,
        problem: Problem,
        edges: np.ndarray,
        cluster_of: np.ndarray,
        random: np.random.Generator,
    ) -> None:
        self.problem = problem
        self.random = random
        self.edges = edges.astype(np.int64)
        self._relabel(cluster_of)
        self._rest = np.zeros(problem.n_terms)
        self._chances = random.random(2 * problem.n_terms)
        self._noise = random.gumbel(size=2 * problem.n_blocks + 1)

    @property
    def n_segments(self) -> int:
        return len(self.counts)

    @property
    def n_clusters(self) -> int:
        return len(self.sizes)

    def cost(self) -> float:
        return self.problem.criterion.cost(self.counts, self.sizes)

    def copy(self) -> Self:
        twin = copy.copy(self)
        for name in ("edges", "cluster_of", "sizes", "counts", "_rest"):
            setattr(twin, name, getattr(self, name).copy())
        return twin

    def draw_from(self, random: np.random.Generator) -> None:
        """With its own seed, it can run beside its twin."""
        self.random = random

    def sweep(self, temperature: float, *, every_term: bool = False) -> None:
        self.sweep_terms(temperature, every_term=every_term)
        self.sweep_cuts(temperature * _CUT_COOLING)

    def sweep_terms(self, temperature: float, *, every_term: bool = False) -> None:
        """Redraw the terms' clusters. The firmer a term sits, the more sweeps it then skips."""
        if self.n_clusters == 1:
            return
        problem = self.problem
        if every_term:
            self._rest[:] = 0
        chances = self._chances[int(self.random.random() * problem.n_terms) :]
        term_moves.sweep_terms(
            problem.points,
            self.clustering(),
            problem.by_frequency,
            temperature,
            chances,
            self._rest,
        )

    def sweep_cuts(self, temperature: float) -> float:
        noise = self._noise[int(self.random.random() * self.problem.n_blocks) :]
        points = self.problem.points
        edges = self.edges
        if not len(self.problem.walls):
            return cut_moves.sweep_cuts(
                points, edges, self.cluster_of, self.counts, temperature, noise
            )
        ends = [0, *np.searchsorted(edges, self.problem.walls).tolist(), self.n_segments]
        return sum(
            cut_moves.sweep_cuts(
                points, edges[a : b + 1], self.cluster_of, self.counts[a:b], temperature, noise
            )
            for a, b in pairwise(ends)
        )

    def resegment(self, *, n_segments: int | None = None, markup: float = 1.0) -> None:
        """Choose anew among the cuts, each segment's best split and some places at random.

        Either come as near to ``n_segments`` as these places allow, or charge each segment
        ``markup`` times the prior's price.
        """
        problem = self.problem
        if n_segments == self.n_segments == problem.n_blocks:
            return
        splits = np.empty(self.n_segments, dtype=np.int64)
        cut_moves.best_splits(problem.points, self.edges, self.cluster_of, self.counts, splits)
        at_random = self.random.integers(problem.n_blocks, size=2 * self.n_segments + 8)
        places = np.flatnonzero(np.bincount(np.concatenate([self.edges, splits, at_random])))
        pieces = self._count(places)
        span = max(_LONGEST_SPAN, 2 * len(pieces) // (n_segments or self.n_segments))
        walls = np.searchsorted(places, problem.walls)
        if n_segments and len(walls):
            n_segments = max(n_segments, len(walls) + 1)
            while np.ceil(np.diff([0, *walls, len(pieces)]) / span).sum() > n_segments:
                span *= 2
        costs = np.empty((len(pieces), min(len(pieces), span)))
        cut_moves.span_costs(pieces, problem.points.log_factorial, costs)
        paths.forbid_crossing(costs, walls)
        if n_segments is None:
            price = problem.criterion.segment_price(max(2, self.n_segments), self.n_clusters)
            chosen = paths.cheapest_edges(costs, markup * price)
        else:
            chosen = paths.cheapest_edges_of(costs, min(n_segments, len(pieces)))
        self.edges = places[chosen]
        self.counts = self._count(self.edges)

    def merge_segments(self) -> bool:
        """Make the cheapest merge of two segments, if it lowers the cost."""
        costs = self.problem.criterion.segment_merge_costs(self.counts)
        costs[np.searchsorted(self.edges, self.problem.walls) - 1] = np.inf
        if not len(costs) or costs.min() > -1e-6:
            return False
        self.edges = np.delete(self.edges, costs.argmin() + 1)
        self.counts = self._count(self.edges)
        return True

    def cluster_merge_costs(self) -> np.ndarray:
        overlaps = np.zeros((self.n_clusters, self.n_clusters))
        term_moves.add_overlaps(self.counts, self.problem.points.log_factorial, 1.0, overlaps)
        totals = self.counts.sum(axis=0, dtype=np.int64)
        return self.problem.criterion.cluster_merge_costs(
            self.n_segments, totals, self.sizes, overlaps
        )

    def merge_clusters(self, at_most: int, *, forced: bool) -> bool:
        """Merge the cheapest disjoint pairs: if not forced, only those that lower the cost."""
        if self.n_clusters == 1 or at_most < 1:
            return False
        costs = self.cluster_merge_costs()
        partners = costs.argmin(axis=1)
        cheapest = costs.min(axis=1)
        target = np.arange(self.n_clusters)
        merged = np.zeros(self.n_clusters, dtype=bool)
        for first in np.argsort(cheapest[:-1], kind="stable").tolist():
            if at_most == 0 or (cheapest[first] > -1e-6 and not forced):
                break
            second = partners[first]
            if not merged[first] and not merged[second]:
                merged[first] = merged[second] = True
                target[second] = first
                at_most -= 1
        if not merged.any():
            return False
        # A merge hardly changes the background, so its terms may go on resting.
        merged[self.sizes.argmax()] = False
        self._rest[merged[self.cluster_of]] = 0
        self._relabel(target[self.cluster_of])
        return True

    def seed_clusters(self, count: int, *, wakes_all: bool = True) -> None:
        """Start new clusters, each from two terms that are concentrated in a random segment.

        That segment's terms are then scored again: all of them, or only those that are local to it.
        """
        points = self.problem.points
        cluster_of = self.cluster_of.copy()
        starts = points.block_starts[self.edges]
        for new, segment in enumerate(self.random.integers(self.n_segments, size=count)):
            uses = np.bincount(points.terms[starts[segment] : starts[segment + 1]])
            terms = uses.nonzero()[0]
            here = uses[terms]
            appeal = here * here / self.problem.term_totals[terms] * self.random.random(len(terms))
            cluster_of[terms[np.argsort(-appeal, kind="stable")[:2]]] = self.n_clusters + new
            is_local = here * self.n_segments > _CONCENTRATED * self.problem.term_totals[terms]
            self._rest[terms[is_local | wakes_all]] = 0
        self._relabel(cluster_of)

    def clustering(self) -> term_moves.Clustering:
        n_terms = self.problem.n_terms
        background = self.sizes.argmax()
        largest = int(self.sizes[background])
        # For one sweep, the prior of the partition is taken as linear in the background's size.
        listing = np.zeros(self.n_clusters, dtype=np.int32)
        if has_background(n_terms, self.n_clusters, largest):
            saved = partition_prior(n_terms, self.n_clusters, largest - 1)
            saved -= partition_prior(n_terms, self.n_clusters, largest)
            listing[background] = -round(saved * term_moves.STEPS)
        segment_of = np.empty(self.problem.n_blocks, dtype=np.uint32)
        totals = np.zeros(self.n_clusters, dtype=np.int64)
        term_moves.tally(self.edges, self.counts, segment_of, totals)
        return term_moves.Clustering(
            segment_of,
            self.cluster_of,
            self.counts,
            totals,
            self.sizes,
            listing,
            np.empty((term_moves.TABLED, *self.counts.shape), dtype=np.uint16),
            np.empty(self.counts.shape, dtype=np.int32),
            self.problem.log_factorial_steps,
        )

    def _relabel(self, cluster_of: np.ndarray) -> None:
        sizes = np.bincount(cluster_of)
        self.cluster_of = (np.cumsum(sizes > 0) - 1).astype(np.uint32)[cluster_of]
        self.sizes = sizes[sizes > 0]
        self.counts = self._count(self.edges)

    def _count(self, edges: np.ndarray) -> np.ndarray:
        counts = np.zeros((len(edges) - 1, self.n_clusters), dtype=np.uint32)
        count_cells(self.problem.points, edges, self.cluster_of, counts)
        return counts
