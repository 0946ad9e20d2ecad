"""How cohesive some segments are, beside the same segments in the wrong places."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from segexplore.methods.likeness import Likeness

_DIMENSIONS = 512  # Terms share this many columns, so that a long text fits in memory.
_MOST_SHIFTS = 49


class CohesionTest:
    def __init__(self, counts: sparse.csr_array) -> None:
        """``counts`` are units x terms."""
        terms = np.arange(counts.shape[1])
        # A word of a single unit links it to no other.
        is_shared = np.bincount(counts.indices, minlength=len(terms)) > 1
        signs = np.random.default_rng(0).choice([-1.0, 1.0], len(terms)) * is_shared
        columns = np.cumsum(is_shared) % _DIMENSIONS
        folding = sparse.csr_array((signs, (terms, columns)), shape=(len(terms), _DIMENSIONS))
        rows = (Likeness(counts).rows @ folding).toarray()
        rows -= rows.mean(axis=0)
        self.n_units = len(rows)
        self.sums = np.vstack([np.zeros(_DIMENSIONS), rows.cumsum(axis=0)]).astype(np.float32)

    def share_beaten(self, cuts: Sequence[int]) -> float:
        """Shift all cuts round the text: which share of the shifts gives less cohesive segments?"""
        if not len(cuts):
            return np.nan
        shifts = np.unique(np.linspace(1, self.n_units - 1, _MOST_SHIFTS).round().astype(int))
        edges = np.array([0, *cuts, self.n_units])
        found = self._scatter_explained(edges)
        others = np.array([self._scatter_explained(edges + shift) for shift in shifts])
        is_tie = np.isclose(others, found, rtol=1e-4)
        return float(np.mean(np.where(is_tie, 0.5, others < found)))

    def _scatter_explained(self, edges: np.ndarray) -> float:
        # The rows add up to nothing, so a segment that wraps round the end needs no care.
        totals = np.diff(self.sums[edges % self.n_units], axis=0)
        return float(((totals**2).sum(axis=1) / np.diff(edges)).sum())
