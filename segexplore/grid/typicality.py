"""How typical each term is of its cluster."""

import numpy as np
from scipy import sparse

from segexplore.grid.criterion import Criterion, partition_prior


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
    terms, here = term_counts.indices, term_counts.data.astype(np.int64)
    segments = np.repeat(np.arange(n_segments), np.diff(term_counts.indptr))
    amounts, amount_of = _distinct(here)
    pairs, pair_of = _distinct(amount_of * n_segments + segments)
    rows = pairs % n_segments
    gains = ln_factorial(counts[rows] + amounts[pairs // n_segments, None]).sum(axis=1)
    gains -= ln_factorial(counts).sum(axis=1)[rows]
    home = counts[segments, cluster_of[terms]]
    at_home = ln_factorial(home)
    joining = (gains[pair_of] - ln_factorial(home + here) + at_home) / others
    rises = np.bincount(terms, at_home - ln_factorial(home - here) - joining, len(cluster_of))

    sizes = np.bincount(cluster_of)
    weights = counts.sum(axis=0) + sizes
    occurrences = np.bincount(terms, here, len(cluster_of)).astype(np.int64)
    amounts, amount_of = _distinct(occurrences)
    growth = ln_factorial(weights + amounts[:, None]) - ln_factorial(weights - 1) - np.log(sizes)
    rises += (growth.sum(axis=1)[amount_of] - growth[amount_of, cluster_of]) / others
    weight, size = weights[cluster_of], sizes[cluster_of]
    rises += ln_factorial(weight - occurrences - 2) - ln_factorial(weight - 1)
    rises += np.log(np.maximum(size - 1, 1))
    return rises + _mean_prior_changes(criterion, n_segments, sizes)[cluster_of]


def _distinct(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """np.unique with its inverse, for small whole numbers: counting beats sorting."""
    present = np.bincount(values) > 0
    return np.flatnonzero(present), (np.cumsum(present) - 1)[values]


def _mean_prior_changes(criterion: Criterion, n_segments: int, sizes: np.ndarray) -> np.ndarray:
    """Per cluster, the mean change of the prior when one of its terms leaves."""
    n_terms, n_clusters = criterion.n_terms, len(sizes)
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
