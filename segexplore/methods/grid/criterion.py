"""The cost of a grid in nats, and the exact change of cost of a merge."""

from functools import lru_cache
from math import exp, lgamma, log

import numpy as np

from segexplore.kernel import kernel

# These are the partial sums of (-1)^j / j!. The last is 1 / e, as nearly as a float can be.
_ALTERNATING = np.cumsum(np.cumprod(np.concatenate([[1.0], -1.0 / np.arange(1, 20)])))
_NEGLIGIBLE = 45  # A term that is this many nats below the largest changes no sum.


@lru_cache(maxsize=2)
def _log_factorials(bits: int) -> np.ndarray:
    """One table serves every grid of a similar size."""
    table = np.empty(2**bits)
    _fill_log_factorials(table)
    return table


@kernel
def _fill_log_factorials(table: np.ndarray) -> None:
    for number in range(len(table)):
        table[number] = lgamma(number + 1.0)


@kernel
def log_partitions(n_items: int, n_groups: int) -> float:
    """ln B(n, k): the ways to split n items into at most k groups.

    Summing the explicit formula of the Stirling numbers over k gives
    B(n, k) = sum_i i^n / i! * sum_{j <= k - i} (-1)^j / j!, in which no term is negative.
    """
    n_groups = max(1, n_groups)
    highest = -np.inf
    total = 0.0
    for groups in range(n_groups, 0, -1):
        term = n_items * log(groups) - lgamma(groups + 1.0)
        # The terms rise to one peak and then fall.
        if term < highest - _NEGLIGIBLE:
            break
        if term > highest:
            total *= exp(highest - term)
            highest = term
        total += exp(term - highest) * _ALTERNATING[min(n_groups - groups, len(_ALTERNATING) - 1)]
    return highest + log(total)


@kernel
def partition_prior(n_terms: int, n_clusters: int, largest: int) -> float:
    """If that is cheaper, only the terms outside the largest cluster are listed."""
    plain = log_partitions(n_terms, n_clusters)
    if n_clusters < 3:
        return plain
    listed = n_terms - largest
    listing = (listed + 1) * log(n_terms) - lgamma(listed + 1.0)
    return min(plain, listing + log_partitions(listed, n_clusters - 1))


def has_background(n_terms: int, n_clusters: int, largest: int) -> bool:
    """Whether it is cheaper to list only the terms outside the largest cluster."""
    return partition_prior(n_terms, n_clusters, largest) < log_partitions(n_terms, n_clusters)


def cell_prior(n_points: int, n_cells: int) -> float:
    return lgamma(n_points + n_cells) - lgamma(n_cells)


class Criterion:
    """The criterion for one corpus, given how often each of its terms occurs."""

    def __init__(self, term_totals: np.ndarray) -> None:
        self.term_totals = term_totals
        self.n_terms = len(term_totals)
        self.n_points = int(term_totals.sum())
        self.log_factorial = _log_factorials((self.n_points + self.n_terms + 8).bit_length())
        self._constant = log(self.n_terms) - float(self.log_factorial[term_totals].sum())
        self.null_cost = self.cost(np.array([[self.n_points]]), np.array([self.n_terms]))

    def cost(self, counts: np.ndarray, sizes: np.ndarray) -> float:
        """``counts`` is segments x clusters, and ``sizes`` the number of terms in each cluster."""
        clusters = self.side_cost(counts.sum(axis=0, dtype=np.int64), sizes)
        segments = log(self.n_points) + float(self._row_costs(counts).sum())
        return clusters + segments + cell_prior(self.n_points, counts.size)

    def side_cost(self, totals: np.ndarray, sizes: np.ndarray) -> float:
        """The part of `cost` that describes the partition of the terms."""
        prior = partition_prior(self.n_terms, len(sizes), int(sizes.max()))
        return self._constant + prior + float(self.cluster_costs(totals, sizes).sum())

    def cluster_costs(self, totals: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """The cost of telling apart the terms within each cluster."""
        return self.log_factorial[totals + sizes - 1] - self.log_factorial[sizes - 1]

    def paired_cost(
        self, values: "Criterion", counts: np.ndarray, sizes: np.ndarray, value_sizes: np.ndarray
    ) -> float:
        """The cost if the rows are groups of values, and no runs of units: both sides are partitions."""
        cells = cell_prior(self.n_points, counts.size) - float(
            self.log_factorial.take(counts).sum()
        )
        totals = [counts.sum(axis=axis, dtype=np.int64) for axis in (0, 1)]
        return cells + self.side_cost(totals[0], sizes) + values.side_cost(totals[1], value_sizes)

    def segment_price(self, n_segments: int, n_clusters: int) -> float:
        """What the prior charges for the last of ``n_segments`` segments."""
        return cell_prior(self.n_points, n_segments * n_clusters) - cell_prior(
            self.n_points, (n_segments - 1) * n_clusters
        )

    def segment_merge_costs(self, counts: np.ndarray) -> np.ndarray:
        """The change of cost if each segment merged with the next."""
        if len(counts) < 2:
            return np.empty(0)
        return self.gap_costs(counts) - self.segment_price(*counts.shape)

    def gap_costs(self, counts: np.ndarray) -> np.ndarray:
        """The same before the prior's price."""
        apart = self._row_costs(counts)
        return self._row_costs(counts[:-1] + counts[1:]) - apart[:-1] - apart[1:]

    def _row_costs(self, counts: np.ndarray) -> np.ndarray:
        table = self.log_factorial
        return table.take(counts.sum(axis=-1, dtype=np.int64)) - table.take(counts).sum(axis=-1)

    def cluster_merge_costs(
        self, n_segments: int, totals: np.ndarray, sizes: np.ndarray, overlaps: np.ndarray
    ) -> np.ndarray:
        """The change of cost if each pair of clusters merged; infinite on and below the diagonal.

        ``overlaps[a, b]`` is the sum over segments of ln (N_a + N_b)! - ln N_a! - ln N_b!.
        """
        n_clusters = len(sizes)
        # The price of a cluster is that of a segment, with the two counts swapped.
        saved = self.segment_price(n_clusters, n_segments)
        saved += partition_prior(self.n_terms, n_clusters, int(sizes.max()))
        costs = np.full((n_clusters, n_clusters), np.inf)
        apart = self.cluster_costs(totals, sizes) + saved / 2
        priors = np.full(2 * int(sizes.max()) + 1, np.nan)
        _fill_merge_costs(
            self.log_factorial, self.n_terms, totals + sizes, sizes, apart, priors, costs
        )
        return np.subtract(costs, overlaps, out=costs)


@kernel
def _fill_merge_costs(
    table: np.ndarray,
    n_terms: int,
    weights: np.ndarray,
    sizes: np.ndarray,
    apart: np.ndarray,
    priors: np.ndarray,
    costs: np.ndarray,
) -> None:
    """The partition's prior depends on the largest cluster. ``priors`` gets it for each such size."""
    largest = len(priors) // 2
    for first in range(len(sizes)):
        for second in range(first + 1, len(sizes)):
            size = sizes[first] + sizes[second]
            grown = max(size, largest)
            if np.isnan(priors[grown]):
                priors[grown] = partition_prior(n_terms, len(sizes) - 1, grown)
            joint = table[weights[first] + weights[second] - 1] - table[size - 1]
            costs[first, second] = joint - apart[first] - apart[second] + priors[grown]
