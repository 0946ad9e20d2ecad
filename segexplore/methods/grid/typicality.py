"""How typical each term is of its cluster."""

import numpy as np
from scipy import sparse

from segexplore.kernel import kernel
from segexplore.methods.grid.criterion import Criterion, partition_prior


def typicalities(
    criterion: Criterion, term_counts: sparse.csr_array, counts: np.ndarray, cluster_of: np.ndarray
) -> np.ndarray:
    """Each term's mean cost of moving out, over the largest in its cluster; at least 0.

    ``term_counts`` is segments x terms. With a single cluster, terms rank by their counts.
    """
    if counts.shape[1] == 1:
        rises = np.asarray(term_counts.sum(axis=0), dtype=float)
    else:
        rises = mean_move_costs(criterion, term_counts, counts, cluster_of)
    largest = np.full(counts.shape[1], -np.inf)
    np.maximum.at(largest, cluster_of, rises)
    top = largest[cluster_of]
    return np.where(rises == top, 1.0, np.clip(rises / np.where(top > 0, top, np.inf), 0.0, None))


def mean_move_costs(
    criterion: Criterion, term_counts: sparse.csr_array, counts: np.ndarray, cluster_of: np.ndarray
) -> np.ndarray:
    """The exact rise in cost if a term moved, averaged over the other clusters.

    The sums over clusters depend on a term only through its counts, and few counts are distinct.
    """

    def ln_factorial(values: np.ndarray) -> np.ndarray:
        # Only a term's own cluster can run off the table, and that is taken out again.
        return criterion.log_factorial.take(values, mode="clip")

    n_segments, n_clusters = counts.shape
    others = n_clusters - 1
    rises = np.zeros(len(cluster_of))
    starts, terms, amounts = (
        values.astype(np.int32, copy=False)
        for values in (term_counts.indptr, term_counts.indices, term_counts.data)
    )
    _add_cell_rises(starts, terms, amounts, counts, cluster_of, criterion.log_factorial, rises)

    sizes = np.bincount(cluster_of)
    weights = counts.sum(axis=0) + sizes
    occurrences = criterion.term_totals
    amounts, amount_of = np.unique(occurrences, return_inverse=True)
    growth = ln_factorial(weights + amounts[:, None]) - ln_factorial(weights - 1) - np.log(sizes)
    rises += (growth.sum(axis=1)[amount_of] - growth[amount_of, cluster_of]) / others
    weight = weights[cluster_of]
    size = sizes[cluster_of]
    rises += ln_factorial(weight - occurrences - 2) - ln_factorial(weight - 1)
    rises += np.log(np.maximum(size - 1, 1))
    return rises + _mean_prior_changes(criterion, n_segments, sizes)[cluster_of]


@kernel
def _add_cell_rises(
    starts: np.ndarray,
    terms: np.ndarray,
    amounts: np.ndarray,
    counts: np.ndarray,
    cluster_of: np.ndarray,
    log_factorial: np.ndarray,
    rises: np.ndarray,
) -> None:
    """The cells' part of the mean rise, from the sparse rows of a segments x terms matrix."""
    last = len(log_factorial) - 1
    # This is what all clusters together gain from so many more occurrences.
    gain_of = np.empty(256)
    for segment in range(len(counts)):
        row = counts[segment]
        for amount in range(len(gain_of)):
            gain_of[amount] = -1.0
        for entry in range(starts[segment], starts[segment + 1]):
            amount = amounts[entry]
            home = row[cluster_of[terms[entry]]]
            gain = gain_of[amount] if amount < len(gain_of) else -1.0
            if gain < 0:
                gain = 0.0
                for count in row:
                    gain += log_factorial[min(count + amount, last)] - log_factorial[count]
                if amount < len(gain_of):
                    gain_of[amount] = gain
            gain -= log_factorial[min(home + amount, last)] - log_factorial[home]
            leaving = log_factorial[home] - log_factorial[home - amount]
            rises[terms[entry]] += leaving - gain / (len(row) - 1)


def _mean_prior_changes(criterion: Criterion, n_segments: int, sizes: np.ndarray) -> np.ndarray:
    """Per cluster, the mean change of the prior when one of its terms leaves."""
    n_terms = criterion.n_terms
    n_clusters = len(sizes)
    runner_up, largest = np.sort(sizes)[-2:]
    largest_left = np.where(sizes == largest, max(runner_up, largest - 1), largest)
    new_largest = np.maximum(largest_left[:, None], sizes + 1)
    emptied = sizes == 1
    changes = np.zeros((n_clusters, n_clusters))
    np.fill_diagonal(new_largest, 0)
    for value in (largest - 1, largest, largest + 1):
        for lost in {0, int(emptied.any())}:
            where = (new_largest == value) & (emptied == lost)[:, None]
            if value and where.any():
                changes[where] = partition_prior(n_terms, n_clusters - lost, int(value))
    mean = changes.sum(axis=1) / (n_clusters - 1) - partition_prior(
        n_terms, n_clusters, int(largest)
    )
    return mean - emptied * criterion.segment_price(n_clusters, n_segments)
