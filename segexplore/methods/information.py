"""Mutual information of a table of counts."""

import numpy as np
from scipy import sparse
from scipy.special import xlogy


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
    return xlogy(counts / counts.sum(), ratio)


def merge_loss(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """N times the mutual information lost by adding two rows (or stacks of rows) of counts."""

    def spread(rows: np.ndarray) -> np.ndarray:
        totals = rows.sum(axis=-1)
        return xlogy(totals, totals) - xlogy(rows, rows).sum(axis=-1)

    return spread(first + second) - spread(first) - spread(second)


def excess(counts: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """How surprising each count is (half its Poisson deviance); negative for a deficit."""
    deviance = xlogy(counts, counts / np.maximum(expected, 1e-300)) - counts + expected
    return np.sign(counts - expected) * deviance
