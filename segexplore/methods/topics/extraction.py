"""Topics, and the documents of each: from a model, or from the user's own matrix."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from segexplore.errors import SegexploreError
from segexplore.methods.topics.models import MODELS, Model, Request, natural_count
from segexplore.methods.topics.telling import telling_terms
from segexplore.progress import Report, silent
from segexplore.text.tokenized import TokenizedText
from segexplore.text.words.vagueness import is_vague

TOP_WORDS = 50
GIVEN = "given"
_RESAMPLED = 0.9  # Each test of stability keeps this share of the documents.


@dataclass(frozen=True, eq=False)
class Topic:
    """``n_merged`` of the model's topics make this one. ``support`` is how well refits match it."""

    documents: np.ndarray  # units, in time order
    top_terms: np.ndarray
    n_merged: int = 1
    is_hidden: bool = False
    support: float | None = None
    colour: int | None = None  # It is set once a merge has given the topic another number.


@dataclass(frozen=True)
class Recipe:
    """How topics are found: by one of `MODELS`, or `GIVEN`. No ``n_topics`` leaves it to the data."""

    model: str = "auto"
    n_topics: int | None = None
    threshold: float = 0.3
    seed: int = 0


def usable_documents(text: TokenizedText) -> np.ndarray:
    """The units with a date and a counted word."""
    return np.flatnonzero(np.diff(text.tokens.counts.indptr)[: text.n_dated])


def modelled_topics(
    text: TokenizedText, recipe: Recipe, vectors: np.ndarray | None, report: Report
) -> tuple[list[Topic], np.ndarray]:
    """The topics, and the shares of all units in them."""
    documents = usable_documents(text)
    count = recipe.n_topics or natural_count(text.tokens.counts[documents], recipe.seed)
    found, weights = _model_of(text, documents, recipe, count, vectors, report)
    # A model's order means nothing; in time order, the layers run along a diagonal.
    members = _members(documents, _summing_to_one(found), recipe.threshold)
    order = sorted(
        (k for k, member_units in enumerate(members) if len(member_units)),
        key=lambda k: members[k].mean(),
    )
    shares = np.zeros((len(text), len(order)), dtype=np.float32)
    shares[documents] = _summing_to_one(found[:, order])
    topics = [
        Topic(
            members[k],
            telling_terms(text, members[k])[:TOP_WORDS] if weights is None else _top(weights[k]),
        )
        for k in order
    ]
    return topics, shares


def given_topics(
    text: TokenizedText, matrix: Any, threshold: float
) -> tuple[list[Topic], np.ndarray]:
    documents = usable_documents(text)
    shares = _as_shares(matrix, len(text))
    weighted = (text.tokens.counts[documents].T @ shares[documents]).T
    members = _members(documents, shares[documents], threshold)
    if not any(map(len, members)):
        raise SegexploreError("topics= gives no dated document a topic.")
    return list(map(Topic, members, map(_top, weighted))), shares.astype(np.float32)


def overlaps_with_a_refit(
    text: TokenizedText,
    topics: list[Topic],
    recipe: Recipe,
    vectors: np.ndarray | None,
    random: np.random.Generator,
) -> np.ndarray:
    """Per topic, the Jaccard index of its documents and its best match in a sample's own topics."""
    documents = usable_documents(text)
    sample = np.sort(random.permutation(documents)[: int(np.ceil(_RESAMPLED * len(documents)))])
    count = sum(topic.n_merged for topic in topics)
    shares = _summing_to_one(_model_of(text, sample, recipe, count, vectors, silent).shares)
    others = _members(sample, shares, recipe.threshold)
    overlaps = []
    for topic in topics:
        sampled = np.intersect1d(topic.documents, sample)
        shared = np.array([np.isin(other, sampled).sum() for other in others])
        alike = shared / np.maximum(1, len(sampled) + np.array(list(map(len, others))) - shared)
        match = np.unique(np.concatenate([others[k] for k in np.argsort(-alike)[: topic.n_merged]]))
        overlaps.append(np.isin(match, sampled).sum() / max(1, len(np.union1d(match, sampled))))
    return np.array(overlaps)


def _model_of(
    text: TokenizedText,
    documents: np.ndarray,
    recipe: Recipe,
    count: int,
    vectors: np.ndarray | None,
    report: Report,
) -> Model:
    counts = text.tokens.counts[documents]
    if count == 1:
        return Model(np.ones((len(documents), 1)), counts.sum(axis=0)[None])
    is_concrete = ~is_vague(text)
    if recipe.model != "lda" and is_concrete[counts.indices].any():
        counts = counts[:, np.flatnonzero(is_concrete)]
    document_vectors = None if vectors is None else vectors[documents]
    return MODELS[recipe.model](Request(counts, document_vectors, count, recipe.seed, report))


def _top(weights: np.ndarray) -> np.ndarray:
    return np.argsort(-weights, kind="stable")[: min(TOP_WORDS, np.count_nonzero(weights))]


def _summing_to_one(shares: np.ndarray) -> np.ndarray:
    return shares / np.maximum(shares.sum(axis=1, keepdims=True), 1e-30)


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
    return _summing_to_one(shares)
