"""Topics, and the documents of each: from a model, or from the user's own matrix."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from segexplore.errors import SegexploreError
from segexplore.methods.topics.material import Material
from segexplore.methods.topics.models import MODELS, Model, Request, natural_count
from segexplore.methods.topics.telling import telling_terms
from segexplore.progress import Report, silent
from segexplore.text.words.vagueness import is_vague

TOP_WORDS = 50
GIVEN = "given"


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


def modelled_topics(
    material: Material, recipe: Recipe, vectors: np.ndarray | None, report: Report
) -> tuple[list[Topic], np.ndarray]:
    """The topics, and the shares of all units in them."""
    documents = material.documents
    count = recipe.n_topics or natural_count(material.counts, recipe.seed)
    found, weights = _model_of(material, recipe, count, vectors, report)
    # A model's order means nothing; in time order, the layers run along a diagonal.
    members = _members(documents, _summing_to_one(found), recipe.threshold)
    order = sorted(
        (k for k, member_units in enumerate(members) if len(member_units)),
        key=lambda k: members[k].mean(),
    )
    shares = np.zeros((len(material.text), len(order)), dtype=np.float32)
    shares[documents] = _summing_to_one(found[:, order])
    topics = [
        Topic(members[k], top_terms(material, members[k]) if weights is None else _top(weights[k]))
        for k in order
    ]
    return topics, shares


def top_terms(material: Material, documents: np.ndarray) -> np.ndarray:
    terms = telling_terms(material.text, documents)
    return terms[material.is_subject[terms]][:TOP_WORDS]


def given_topics(
    material: Material, matrix: Any, threshold: float
) -> tuple[list[Topic], np.ndarray]:
    documents = material.documents
    shares = _as_shares(matrix, len(material.text))
    weighted = (material.text.tokens.counts[documents].T @ shares[documents]).T
    members = _members(documents, shares[documents], threshold)
    if not any(map(len, members)):
        raise SegexploreError("topics= gives no document that can be used a topic.")
    return list(map(Topic, members, map(_top, weighted))), shares.astype(np.float32)


def overlaps_with_a_refit(
    material: Material,
    passages: np.ndarray,
    topics: list[Topic],
    recipe: Recipe,
    vectors: np.ndarray | None,
) -> np.ndarray:
    """Per topic, the Jaccard index of its documents and its best match in a sample's own topics."""
    sample = material.of_passages(passages)
    count = sum(topic.n_merged for topic in topics)
    shares = _summing_to_one(_model_of(sample, recipe, count, vectors, silent).shares)
    others = _members(sample.documents, shares, recipe.threshold)
    overlaps = []
    for topic in topics:
        sampled = topic.documents[np.isin(topic.documents, sample.documents)]
        shared = np.array([np.isin(other, sampled).sum() for other in others])
        alike = shared / np.maximum(1, len(sampled) + np.array(list(map(len, others))) - shared)
        match = np.unique(np.concatenate([others[k] for k in np.argsort(-alike)[: topic.n_merged]]))
        overlaps.append(np.isin(match, sampled).sum() / max(1, len(np.union1d(match, sampled))))
    return np.array(overlaps)


def _model_of(
    material: Material, recipe: Recipe, count: int, vectors: np.ndarray | None, report: Report
) -> Model:
    """Its shares are those of the documents: each has its passage's."""
    counts = material.counts
    if count == 1:
        return Model(np.ones((len(material.documents), 1)), counts.sum(axis=0)[None])
    is_concrete = ~is_vague(material.text)
    if recipe.model != "lda" and is_concrete[counts.indices].any():
        counts = counts[:, np.flatnonzero(is_concrete)]
    passage_vectors = None if vectors is None else material.pooled(vectors)
    model = MODELS[recipe.model](Request(counts, passage_vectors, count, recipe.seed, report))
    return model._replace(shares=model.shares[material.passage_of])


def found_topics(
    material: Material, recipe: Recipe, vectors: np.ndarray | None, given: Any, report: Report
) -> tuple[list[Topic], np.ndarray]:
    if recipe.model == GIVEN:
        return given_topics(material, given, recipe.threshold)
    return modelled_topics(material, recipe, vectors, report)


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
