"""Constrained information-theoretic co-clustering (the paper's equations 1 and 4)."""

import numpy as np
import scipy

from segexplore.methods.information import contributions
from segexplore.methods.topics.coclustering import Coclusters, Task, indicator
from segexplore.methods.topics.constraints import energy, relabel

_ROUNDS = 20
_RELEVANT = 0.5  # of a document cluster's mean share per word cluster


def citcc(task: Task) -> Coclusters:
    """The divergence is multiplied by the number of documents, so each counts about once."""
    labels = task.document_labels.copy()
    word_labels = task.word_labels.copy()
    n_documents = len(labels)
    n_clusters = labels.max() + 1
    n_word_clusters = word_labels.max() + 1
    mass = task.counts * (n_documents / task.counts.sum())
    rows = mass.sum(axis=1)
    columns = mass.sum(axis=0)
    information = scipy.special.xlogy(mass.data, mass.data * n_documents).sum()
    information -= (
        scipy.special.xlogy(rows, rows).sum() + scipy.special.xlogy(columns, columns).sum()
    )

    objectives = []
    by_word = mass.T @ indicator(labels, n_clusters)
    joint = by_word.T @ indicator(word_labels, n_word_clusters)
    for _ in range(_ROUNDS):
        by_document = mass @ indicator(word_labels, n_word_clusters)
        changed = relabel(task.document_links, by_document @ _surprisal(joint).T, labels)
        by_word = mass.T @ indicator(labels, n_clusters)
        joint = by_word.T @ indicator(word_labels, n_word_clusters)
        changed += relabel(task.word_links, by_word @ _surprisal(joint.T).T, word_labels)
        joint = by_word.T @ indicator(word_labels, n_word_clusters)
        broken = energy(task.document_links, labels) + energy(task.word_links, word_labels)
        objectives.append(float(information - n_documents * contributions(joint).sum() + broken))
        if not changed:
            break
    return Coclusters(labels, word_ranks(joint / n_documents, columns, word_labels), objectives)


def word_ranks(joint: np.ndarray, word_totals: np.ndarray, word_labels: np.ndarray) -> np.ndarray:
    """Equation 4: q(document cluster, word cluster) q(word | word cluster), where relevant."""
    relevant = joint * (joint > _RELEVANT * joint.mean(axis=1, keepdims=True))
    within = word_totals / np.bincount(word_labels, word_totals)[word_labels]
    return relevant[:, word_labels] * within


def _surprisal(joint: np.ndarray) -> np.ndarray:
    shares = joint / np.maximum(joint.sum(axis=1, keepdims=True), 1e-300)
    return -np.log(np.maximum(shares, 1e-100))
