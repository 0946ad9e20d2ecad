"""Constrained co-clustering by matrix tri-factorisation (the paper's equations 2 and 5)."""

import numpy as np
from scipy import sparse

from segexplore.methods.topics.coclustering import Coclusters, Task, indicator
from segexplore.methods.topics.constraints import Penalties, pull_and_push

_ROUNDS = 40
# Rows have unit length and a cluster explains little of one, so links weigh less than in CITCC.
_LINK_SCALE = 0.05


def trinmf(task: Task) -> Coclusters:
    """Minimise |R - G1 S G2'|² + tr(G1' Θ1 G1) + tr(G2' Θ2 G2) by multiplicative updates."""
    matrix = task.counts.sqrt()
    matrix = (
        sparse.diags_array(1 / np.sqrt(np.maximum(task.counts.sum(axis=1), 1))) @ matrix
    ).tocsr()
    transposed = matrix.T.tocsr()
    squared = float((matrix.data**2).sum())
    documents, words = (
        indicator(labels, labels.max() + 1) + 0.05
        for labels in (task.document_labels, task.word_labels)
    )
    document_side = _Side(task.document_links)
    word_side = _Side(task.word_links)
    objectives = []
    for _ in range(_ROUNDS):
        by_document = matrix @ words
        word_gram = words.T @ words
        centres = (
            _inverse(documents.T @ documents) @ documents.T @ by_document @ _inverse(word_gram)
        )
        documents = document_side.updated(
            documents, by_document @ centres.T, centres @ word_gram @ centres.T
        )
        target = transposed @ documents @ centres
        gram = centres.T @ (documents.T @ documents) @ centres
        words = word_side.updated(words, target, gram)
        error = squared - 2 * (target * words).sum() + (words @ gram * words).sum()
        objectives.append(
            float(error + document_side.penalty(documents) + word_side.penalty(words))
        )
    ranks = centres @ words.T
    return Coclusters((documents * np.linalg.norm(ranks, axis=1)).argmax(axis=1), ranks, objectives)


class _Side:
    """One factor's links. Θ gets each item's must-link total on its diagonal: without that, the
    objective falls for ever as G grows and S shrinks."""

    def __init__(self, links: Penalties) -> None:
        self.links = links
        self.degrees = pull_and_push(links, np.ones((links.ranges.shape[1], 1)))[0]
        self.unlinked = (
            not self.degrees.any() and not pull_and_push(links, self.degrees + 1)[1].any()
        )

    def parts(self, factor: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        if self.unlinked:
            return np.zeros(1), np.zeros(1)
        pull, push = pull_and_push(self.links, factor)
        return _LINK_SCALE * pull, _LINK_SCALE * (push + self.degrees * factor)

    def penalty(self, factor: np.ndarray) -> float:
        negative, positive = self.parts(factor)
        return float((factor * (positive - negative)).sum())

    def updated(self, factor: np.ndarray, target: np.ndarray, gram: np.ndarray) -> np.ndarray:
        negative, positive = self.parts(factor)
        rising = target.clip(min=0) + factor @ (-gram).clip(min=0) + negative
        falling = (-target).clip(min=0) + factor @ gram.clip(min=0) + positive
        return factor * np.sqrt((rising + 1e-30) / (falling + 1e-30))


def _inverse(gram: np.ndarray) -> np.ndarray:
    return np.linalg.pinv(gram, hermitian=True)
