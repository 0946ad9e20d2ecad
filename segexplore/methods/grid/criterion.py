"""The cost of a grid in nats, and the exact change of cost of a merge."""

from functools import lru_cache
from math import lgamma, log

import numpy as np
from scipy.special import gammaln

from segexplore.kernel import kernel


@lru_cache(maxsize=2)
def _log_factorials(bits: int) -> np.ndarray:
    """One table serves every grid of a similar size."""
    table = np.arange(1.0, 2**bits + 1)
    return gammaln(table, out=table)


def log_partitions(n_items: np.ndarray | int, n_groups: int) -> np.ndarray:
    """ln B(n, k) for each n: the ways to split n items into at most k groups.

    Summing the explicit formula of the Stirling numbers over k gives
    B(n, k) = sum_i i^n / i! * sum_{j <= k - i} (-1)^j / j!, in which no term is negative.
    """
    log_groups, log_factorials, alternating = _stirling_terms(max(1, n_groups))
    logs = np.multiply.outer(n_items, log_groups) - log_factorials
    highest = logs.max(axis=-1)
    # Processors are slow with tinier numbers, which would change nothing here.
    shares = np.exp(np.maximum(logs - highest[..., None], -100))
    return highest + np.log((shares * alternating).sum(axis=-1))


@lru_cache(maxsize=1024)
def _stirling_terms(n_groups: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    groups = np.arange(1, n_groups + 1)
    alternating = np.cumsum(np.cumprod(np.concatenate([[1.0], -1.0 / groups[:-1]])))
    return np.log(groups), gammaln(groups + 1), alternating[::-1].copy()


def partition_priors(n_terms: int, n_clusters: int, largest: np.ndarray) -> np.ndarray:
    """For each size of the largest cluster. If that is cheaper, only the other terms are listed."""
    plain = _plain_prior(n_terms, n_clusters)
    listed = n_terms - largest
    if n_clusters < 3:
        return np.full(len(largest), plain)
    listing = (listed + 1) * log(n_terms) - gammaln(listed + 1)
    return np.minimum(plain, listing + log_partitions(listed, n_clusters - 1))


@lru_cache(maxsize=1 << 15)
def _plain_prior(n_terms: int, n_clusters: int) -> float:
    return float(log_partitions(n_terms, n_clusters))


@lru_cache(maxsize=1 << 15)
def partition_prior(n_terms: int, n_clusters: int, largest: int) -> float:
    return float(partition_priors(n_terms, n_clusters, np.array([largest]))[0])


def has_background(n_terms: int, n_clusters: int, largest: int) -> bool:
    """Whether it is cheaper to list only the terms outside the largest cluster."""
    return partition_prior(n_terms, n_clusters, largest) < _plain_prior(n_terms, n_clusters)


def cell_prior(n_points: int, n_cells: int) -> float:
    return lgamma(n_points + n_cells) - lgamma(n_cells)


def cluster_costs(totals: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The cost of telling apart the terms within each cluster."""
    return gammaln(totals + sizes) - gammaln(sizes)


class Criterion:
    """The criterion for one corpus, given how often each of its terms occurs."""

    def __init__(self, term_totals: np.ndarray) -> None:
        self.term_totals = term_totals
        self.n_terms = len(term_totals)
        self.n_points = int(term_totals.sum())
        self.log_factorial = _log_factorials((self.n_points + self.n_terms + 8).bit_length())
        self._constant = (
            log(self.n_points) + log(self.n_terms) - float(self.log_factorial[term_totals].sum())
        )
        self.null_cost = self.cost(np.array([[self.n_points]]), np.array([self.n_terms]))

    def cost(self, counts: np.ndarray, sizes: np.ndarray) -> float:
        """``counts`` is segments x clusters, and ``sizes`` the number of terms in each cluster."""
        return float(
            self._constant
            + partition_prior(self.n_terms, len(sizes), int(sizes.max()))
            + cell_prior(self.n_points, counts.size)
            - self.log_factorial.take(counts).sum()
            + self.log_factorial.take(counts.sum(axis=1, dtype=np.int64)).sum()
            + cluster_costs(counts.sum(axis=0), sizes).sum()
        )

    def side_cost(self, totals: np.ndarray, sizes: np.ndarray) -> float:
        """The part of `cost` that describes the partition of the terms."""
        prior = partition_prior(self.n_terms, len(sizes), int(sizes.max()))
        return float(
            self._constant - log(self.n_points) + prior + cluster_costs(totals, sizes).sum()
        )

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
        largest = int(sizes.max())
        # The partition's prior depends on the largest cluster, which a merge may outgrow.
        large = np.flatnonzero(2 * sizes > largest)
        joint = (sizes[large, None] + sizes)[large[:, None] != np.arange(n_clusters)]
        grown = np.flatnonzero(np.bincount(np.maximum(joint, largest)))
        by_size = np.full(2 * largest + 1, partition_prior(self.n_terms, n_clusters - 1, largest))
        by_size[grown] = partition_priors(self.n_terms, n_clusters - 1, grown)
        by_size -= partition_prior(self.n_terms, n_clusters, largest)
        # The price of a cluster is that of a segment, with the two counts swapped.
        by_size -= self.segment_price(n_clusters, n_segments)
        costs = np.full((n_clusters, n_clusters), np.inf)
        apart = cluster_costs(totals, sizes)
        _fill_merge_costs(self.log_factorial, totals + sizes, sizes, apart, by_size, costs)
        return np.subtract(costs, overlaps, out=costs)


@kernel
def _fill_merge_costs(
    table: np.ndarray,
    weights: np.ndarray,
    sizes: np.ndarray,
    apart: np.ndarray,
    by_size: np.ndarray,
    costs: np.ndarray,
) -> None:
    for first in range(len(sizes)):
        for second in range(first + 1, len(sizes)):
            size = sizes[first] + sizes[second]
            joint = table[weights[first] + weights[second] - 1] - table[size - 1]
            costs[first, second] = joint - apart[first] - apart[second] + by_size[size]
