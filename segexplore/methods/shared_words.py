"""The cost of a large part, by the words that its pieces share. No word groups enter, and so no seed.

Costs are as in `paths`. docs/methods.md says how the constants were chosen.
"""

import numpy as np
from scipy import sparse

from segexplore.methods import paths

PIECES = 800  # A text is cut into at least this many, so that a long segment has pieces to compare.
# Two pieces count fully only if they are this share of the text apart. Nearer ones share their bursts.
_APART = 0.01
_RARE = 5  # A term must be in this many units.
_PADDING = 0.03  # A part counts as longer by this share of the text, so that an episode is no part.
_MANY = 30
_SHARE = 0.03  # A part must save this share of what the best `_MANY` parts save.
# By chance, a part's saving varies by 0.7 times the root of the number of terms.
_BEYOND_CHANCE = 2.5


class SharedWords:
    """``pieces`` counts the units of each piece that have each term, and ``edges`` are their tokens.

    A part may begin only at the pieces ``starts``.
    """

    def __init__(self, pieces: sparse.csr_array, edges: np.ndarray, starts: np.ndarray) -> None:
        totals = pieces.sum(axis=0)
        terms = np.flatnonzero(totals >= min(_RARE, totals.max()))
        self.n_terms = len(terms)
        rows = pieces[:, terms].astype(float)
        sizes = rows.sum(axis=1)
        rows.data /= np.sqrt(totals[terms][rows.indices])
        # These are the cross terms of chi-squared.
        likeness = sizes.sum() * (rows @ rows.T).toarray() - np.outer(sizes, sizes)
        # A weight that grows with distance does not depend on where the pieces happen to end.
        middles = (edges[:-1] + edges[1:]) / (2 * edges[-1])
        likeness *= np.minimum(1, np.abs(middles[:, None] - middles) / _APART)
        self.likeness = np.add.reduceat(np.add.reduceat(likeness, starts), starts, axis=1)
        self.sizes = np.add.reduceat(sizes, starts)

    def costs(self) -> np.ndarray:
        sums = np.pad(self.likeness.cumsum(axis=0).cumsum(axis=1), (1, 0))
        before = np.append(0, self.sizes.cumsum())
        costs = np.full(self.likeness.shape, np.inf)
        for stop in range(1, len(before)):
            starts = np.arange(stop)[::-1]
            within = sums[stop, stop] - 2 * sums[starts, stop] + sums[starts, starts]
            size = before[stop] - before[starts] + _PADDING * before[-1]
            costs[stop - 1, :stop] = -within / (2 * size)
        return costs

    def price(self, costs: np.ndarray, least: int) -> float:
        """A share of what many parts save, but more than chance does."""
        many = min(len(costs), least - 1 + _MANY)
        price = _SHARE * (_lowest(costs, least) - _lowest(costs, many))
        return max(price, _BEYOND_CHANCE * float(np.sqrt(self.n_terms)))


def _lowest(costs: np.ndarray, count: int) -> float:
    return paths.cost_of(costs, paths.cheapest_edges_of(costs, count))
