"""Mutual information of a table of counts."""

from math import log1p

import numpy as np
from scipy import sparse

from segexplore.kernel import helper, kernel


def _x_log_y(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """It is 0 where x is. Importing scipy's would delay the first picture by a tenth of a second."""
    return x * np.log(np.maximum(y, 1e-300))


def cell_counts(term_counts: sparse.csr_array, cluster_of: np.ndarray) -> np.ndarray:
    """Add up the columns of each cluster."""
    shape = (term_counts.shape[0], int(cluster_of.max()) + 1)
    columns = cluster_of[term_counts.indices].astype(np.int32)
    matrix = sparse.csr_array((term_counts.data, columns, term_counts.indptr), shape=shape)
    return matrix.toarray().astype(np.int64)


def expected_counts(counts: np.ndarray) -> np.ndarray:
    return np.outer(counts.sum(axis=1) / max(1, counts.sum()), counts.sum(axis=0))


def contributions(counts: np.ndarray) -> np.ndarray:
    """Each cell's contribution to the mutual information (CMI), in nats."""
    ratio = counts / np.maximum(expected_counts(counts), 1e-300)
    return _x_log_y(counts / counts.sum(), ratio)


@kernel
def merge_loss(pair: np.ndarray) -> float:
    """N times the mutual information that is lost by adding the two rows of counts."""
    loss = 0.0
    first_total = 0.0
    second_total = 0.0
    for column in range(pair.shape[1]):
        first_total += pair[0, column]
        second_total += pair[1, column]
        loss -= _mixing(float(pair[0, column]), float(pair[1, column]))
    return loss + _mixing(first_total, second_total)


@helper
def _mixing(first: float, second: float) -> float:
    if first == 0 or second == 0:
        return 0.0
    return first * log1p(second / first) + second * log1p(first / second)


def excess(counts: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """How surprising each count is (half its Poisson deviance); negative for a deficit."""
    deviance = _x_log_y(counts, counts / np.maximum(expected, 1e-300)) - counts + expected
    return np.sign(counts - expected) * deviance
