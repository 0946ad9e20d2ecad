"""Cutting a topic by the grid criterion, which has no parameter to set."""

import numpy as np
from scipy import sparse

from segexplore.grid.draft import Problem
from segexplore.grid.fit import cell_counts
from segexplore.grid.hierarchy import build_hierarchy
from segexplore.grid.search import search
from segexplore.text.tokens import sum_rows
from segexplore.topics.boundaries import cuts_at

_BINS = 100
_EFFORT = 0.2  # only the top of the hierarchy is used


def grid_cuts(
    presence: sparse.csr_array, positions: np.ndarray, at_most: int, seed: int
) -> np.ndarray:
    """``presence`` has each term once per document: repeats within one would look like an event."""
    by_time = np.linspace(positions[0], positions[-1], _BINS + 1)
    by_count = positions[:: max(1, len(positions) // (_BINS // 2))]
    blocks = np.array([0, *cuts_at(positions, np.concatenate([by_time, by_count])), len(positions)])
    blocks = blocks[np.unique(presence.indptr[blocks], return_index=True)[1]]  # none without terms
    problem = Problem(sum_rows(presence, blocks))
    found = search(problem, seed=seed, effort=_EFFORT)
    if found.interrupted:
        raise KeyboardInterrupt
    counts = cell_counts(sum_rows(problem.block_counts, found.edges), found.cluster_of)
    tree = build_hierarchy(problem.criterion, counts, np.bincount(found.cluster_of))[0].segments
    kept = tree.edges_after(tree.merges_to_reach(min(at_most, tree.n_leaves)))
    return blocks[found.edges[kept]][1:-1]
