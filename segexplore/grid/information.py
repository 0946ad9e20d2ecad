"""Mutual information of a table of counts."""

import numpy as np
from scipy.special import xlogy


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
