"""The cost of a grid in nats, and the exact change of cost of a merge."""

from functools import lru_cache
from math import lgamma, log

import numpy as np
from scipy.special import gammaln


@lru_cache(maxsize=2)
def _log_factorials(bits: int) -> np.ndarray:
    """One table serves every grid of a similar size."""
    table = np.arange(1.0, 2**bits + 1)
    return gammaln(table, out=table)


@lru_cache(maxsize=1 << 15)
def log_partitions(n_items: int, n_groups: int) -> float:
    """ln B(n, k): the ways to split n items into at most k groups.

    Summing the explicit formula of the Stirling numbers over k gives
    B(n, k) = sum_i i^n / i! * sum_{j <= k - i} (-1)^j / j!, in which no term is negative.
    """
    n_groups = min(n_groups, n_items)
    if n_groups <= 1:
        return 0.0
    groups = np.arange(1, n_groups + 1)
    alternating = np.cumsum(np.cumprod(np.concatenate([[1.0], -1.0 / groups[:-1]])))
    logs = n_items * np.log(groups) - gammaln(groups + 1)
    return float(logs.max() + log(np.exp(logs - logs.max()) @ alternating[::-1]))


def _background_prior(n_terms: int, n_clusters: int, largest: int) -> float:
    listed = n_terms - largest
    return (listed + 1) * log(n_terms) - lgamma(listed + 1) + log_partitions(listed, n_clusters - 1)


def has_background(n_terms: int, n_clusters: int, largest: int) -> bool:
    """Whether it is cheaper to list only the terms outside the largest cluster."""
    return n_clusters >= 3 and (
        _background_prior(n_terms, n_clusters, largest) < log_partitions(n_terms, n_clusters)
    )


@lru_cache(maxsize=1 << 15)
def partition_prior(n_terms: int, n_clusters: int, largest: int) -> float:
    if has_background(n_terms, n_clusters, largest):
        return _background_prior(n_terms, n_clusters, largest)
    return log_partitions(n_terms, n_clusters)


def cell_prior(n_points: int, n_cells: int) -> float:
    return lgamma(n_points + n_cells) - lgamma(n_cells)


def cluster_costs(totals: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The cost of telling apart the terms within each cluster."""
    return gammaln(totals + sizes) - gammaln(sizes)


class Criterion:
    """The criterion for one corpus, given how often each of its terms occurs."""

    def __init__(self, term_totals: np.ndarray) -> None:
        self.term_totals, self.n_terms = term_totals, len(term_totals)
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
        n_clusters, largest = len(sizes), int(sizes.max())
        joint_sizes = sizes[:, None] + sizes
        weights = totals + sizes
        apart = cluster_costs(totals, sizes)
        costs = self.log_factorial.take(weights[:, None] + weights - 1, mode="clip")
        costs -= self.log_factorial.take(joint_sizes - 1, mode="clip")
        costs -= overlaps + apart[:, None] + apart

        unchanged = partition_prior(self.n_terms, n_clusters - 1, largest)
        costs += unchanged - partition_prior(self.n_terms, n_clusters, largest)
        costs -= self.segment_price(n_clusters, n_segments)  # the same formula, turned round
        costs[np.tri(n_clusters, dtype=bool)] = np.inf
        np.fill_diagonal(joint_sizes, 0)
        grows = joint_sizes > largest
        new_largest, which = np.unique(joint_sizes[grows], return_inverse=True)
        priors = [partition_prior(self.n_terms, n_clusters - 1, n) for n in new_largest.tolist()]
        costs[grows] += np.array(priors)[which] - unchanged
        return costs
