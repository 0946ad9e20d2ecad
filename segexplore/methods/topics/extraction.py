"""Topics, and the documents of each: by LDA, or from the user's own matrix."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from segexplore.errors import SegexploreError
from segexplore.progress import Report
from segexplore.text.tokenized import TokenizedText

TOP_WORDS = 50
_SWEEPS = 150


@dataclass(frozen=True, eq=False)
class Topic:
    documents: np.ndarray  # units, in time order
    top_terms: np.ndarray


def usable_documents(text: TokenizedText) -> np.ndarray:
    """The units with a date and a counted word."""
    return np.flatnonzero(np.diff(text.tokens.counts.indptr)[: text.n_dated])


def lda_topics(
    text: TokenizedText, n_topics: int, threshold: float, seed: int, report: Report
) -> list[Topic]:
    documents = usable_documents(text)
    if n_topics == 1:
        return given_topics(text, np.ones((len(text), 1)), threshold)

    import tomotopy

    tokens = text.tokens
    names = np.arange(len(tokens.terms)).astype(str).astype(object)
    model = tomotopy.LDAModel(k=n_topics, seed=seed + 1)
    for document in documents.tolist():
        model.add_doc(names[tokens.of_unit(document)].tolist())
    for sweep in range(0, _SWEEPS, 10):
        report(0.8 * sweep / _SWEEPS, "Finding topics")
        model.train(10, workers=1)  # more workers would not be repeatable
    shares = np.array([document.get_topic_dist() for document in model.docs])
    top_terms = [
        [int(name) for name, _ in model.get_topic_words(k, TOP_WORDS)] for k in range(n_topics)
    ]
    members = _members(documents, shares, threshold)
    topics = [
        Topic(own, np.array(terms))
        for own, terms in zip(members, top_terms, strict=True)
        if len(own)
    ]
    # LDA's order means nothing; in time order, the layers run along a diagonal.
    return sorted(topics, key=lambda topic: topic.documents.mean())


def given_topics(text: TokenizedText, matrix: Any, threshold: float) -> list[Topic]:
    documents = usable_documents(text)
    shares = _as_shares(matrix, len(text))[documents]
    weighted = (text.tokens.counts[documents].T @ shares).T
    members = _members(documents, shares, threshold)
    if not any(map(len, members)):
        raise SegexploreError("topics= gives no dated document a topic.")
    return [
        Topic(own, np.argsort(-weights, kind="stable")[: min(TOP_WORDS, np.count_nonzero(weights))])
        for own, weights in zip(members, weighted, strict=True)
    ]


def _members(documents: np.ndarray, shares: np.ndarray, threshold: float) -> list[np.ndarray]:
    belongs = shares > threshold
    belongs[np.arange(len(shares)), shares.argmax(axis=1)] = shares.any(axis=1)
    return [documents[column] for column in belongs.T]


def _as_shares(matrix: Any, n_units: int) -> np.ndarray:
    """From a matrix, gensim's lists of (topic, share), or a topic number per unit (-1: none)."""
    wanted = f"topics= needs a row of topic shares for each of the {n_units} units, in the order of corpus.units"
    try:
        rows = matrix.toarray() if sparse.issparse(matrix) else matrix
        rows = rows if hasattr(rows, "shape") else list(rows)
        if isinstance(rows, list) and any(np.ndim(row) == 2 for row in rows[:50]):
            entries = np.array([(unit, *pair) for unit, row in enumerate(rows) for pair in row])
            shares = np.zeros((len(rows), int(entries[:, 1].max()) + 1))
            shares[tuple(entries[:, :2].astype(int).T)] = entries[:, 2]
        else:
            shares = np.asarray(rows, dtype=float)
        if shares.ndim == 1:
            shares = (shares[:, None] == np.arange(min(shares.max() + 1, n_units))).astype(float)
    except (TypeError, ValueError) as error:
        raise SegexploreError(f"{wanted}.") from error
    if shares.ndim != 2 or len(shares) != n_units or not shares.size:
        raise SegexploreError(f"{wanted}, not the shape {shares.shape}.")
    if not np.isfinite(shares).all() or (shares < 0).any():
        raise SegexploreError("topics= has negative or missing shares.")
    return shares / np.maximum(shares.sum(axis=1, keepdims=True), 1e-300)
