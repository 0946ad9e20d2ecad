"""Cutting a topic by the grid criterion, which has no parameter to set."""

import numpy as np
from scipy import sparse

from segexplore.methods.grid.cut_moves import span_costs
from segexplore.methods.grid.draft import Problem
from segexplore.methods.grid.search import search
from segexplore.methods.information import cell_counts
from segexplore.methods.paths import cheapest_edges_of
from segexplore.methods.topics.boundaries import cuts_at
from segexplore.methods.topics.evidence import SIGNIFICANT, ChangeTest, originals
from segexplore.text.words.tokens import sum_rows

_BINS = 100
_EFFORT = 0.2  # Only the strongest cuts are used, so a short search is enough.
_ROOM = 0.55  # The narrowest segment has this share of the width of an even one.


def grid_cuts(
    presence: sparse.csr_array, positions: np.ndarray, at_most: int, seed: int
) -> np.ndarray:
    """``presence`` has each term once per document: repeats within one would look like an event."""
    worded = np.flatnonzero(np.diff(presence.indptr))
    counted = worded[originals(presence[worded], positions[worded])]
    test = ChangeTest(presence[counted], positions[counted])
    if at_most == 1 or test.score(0, len(counted)) < SIGNIFICANT:
        return np.empty(0, dtype=np.int64)
    terms = np.unique(presence[counted].indices)
    edges = test.borne_out(
        _fitted_edges(presence[counted][:, terms], positions[counted], at_most, seed)
    )
    return np.searchsorted(positions, positions[counted[edges[1:-1]]])


def _fitted_edges(
    presence: sparse.csr_array, positions: np.ndarray, at_most: int, seed: int
) -> np.ndarray:
    by_time = np.linspace(positions[0], positions[-1], _BINS + 1)
    by_count = positions[:: max(1, len(positions) // (_BINS // 2))]
    blocks = np.array([0, *cuts_at(positions, np.concatenate([by_time, by_count])), len(positions)])
    problem = Problem(sum_rows(presence, blocks))
    found = search(problem, seed=seed, effort=_EFFORT)
    if found.interrupted:
        raise KeyboardInterrupt
    edges = blocks[found.edges]
    if len(edges) - 1 > at_most:
        counts = cell_counts(sum_rows(problem.block_counts, found.edges), found.cluster_of)
        costs = np.full((len(counts),) * 2, np.inf)
        span_costs(counts.astype(np.uint32), problem.criterion.log_factorial, costs)
        edges = edges[_roomy_edges(costs, positions, edges, at_most)]
    return edges


def _roomy_edges(
    costs: np.ndarray, positions: np.ndarray, edges: np.ndarray, count: int
) -> np.ndarray:
    """The best ``count`` segments among the fitted cuts, as far as possible each with room for a word."""
    places = np.concatenate([[0], (positions[edges[1:-1] - 1] + positions[edges[1:-1]]) / 2, [1]])
    last, back = np.indices(costs.shape)
    narrow = places[last + 1] - places[np.maximum(0, last - back)] < _ROOM / count
    return cheapest_edges_of(costs + 1e9 * narrow, count)
