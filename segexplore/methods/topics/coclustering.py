"""What the two constrained co-clusterings are given, how they start, and what they return."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from segexplore.methods.topics.constraints import Penalties


class Task(NamedTuple):
    counts: sparse.csr_array  # documents x words, with no empty column
    document_links: Penalties
    word_links: Penalties
    document_labels: np.ndarray
    word_labels: np.ndarray


class Coclusters(NamedTuple):
    labels: np.ndarray  # per document
    word_ranks: np.ndarray  # document clusters x words
    objectives: list[float]  # after each round


def indicator(labels: np.ndarray, n_labels: int) -> np.ndarray:
    return np.eye(n_labels)[labels]


def starting_labels(
    counts: sparse.csr_array, n_clusters: int, n_word_clusters: int, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Documents start in slices of time, and words by the slice they favour, and how much."""
    size = counts.shape[0]
    cuts = (
        (np.arange(1, n_clusters) + random.uniform(-0.2, 0.2, n_clusters - 1)) * size / n_clusters
    )
    labels = np.searchsorted(cuts, np.arange(size) + 0.5)
    by_slice = counts.T @ indicator(labels, n_clusters)
    expected = np.outer(by_slice.sum(axis=1), by_slice.sum(axis=0) / by_slice.sum())
    lift = (by_slice + random.random(by_slice.shape)) / (expected + 1)
    strength = np.argsort(np.argsort(lift.max(axis=1))) / len(lift)
    word_labels = ((lift.argmax(axis=1) + strength) * n_word_clusters / n_clusters).astype(np.int64)
    return labels, np.unique(word_labels, return_inverse=True)[1]
