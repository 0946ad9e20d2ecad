"""One topic's segments and keywords, by any of the methods."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from segexplore.errors import check_index
from segexplore.grid.information import excess, expected_counts
from segexplore.text.columns import as_text, find_column
from segexplore.text.contents import Contents
from segexplore.text.tokens import sum_rows
from segexplore.text.vocabulary import find_term
from segexplore.topics import boundaries, constraints
from segexplore.topics.citcc import citcc
from segexplore.topics.coclustering import Task, starting_labels
from segexplore.topics.grid_cuts import grid_cuts
from segexplore.topics.layers import Clock
from segexplore.topics.settings import DAY, TopicSettings
from segexplore.topics.trinmf import trinmf

_KEYWORDS = 40


@dataclass(frozen=True, eq=False)
class Segmentation:
    settings: TopicSettings
    used: dict[str, Any]
    edges: np.ndarray  # indices into the topic's documents
    keywords: list[np.ndarray]


def segment_topic(
    contents: Contents, clock: Clock, documents: np.ndarray, settings: TopicSettings
) -> Segmentation:
    used = settings.resolved(clock, documents)
    if not len(documents):
        return Segmentation(settings, used, np.array([0]), [])
    positions, visual = clock.positions[documents], clock.visual_boundaries(documents)
    counts = contents.tokens.counts[documents]
    # A word of a single document links it to no other.
    spread = np.bincount(counts.indices)
    terms = np.flatnonzero(spread >= (2 if np.count_nonzero(spread > 1) >= _KEYWORDS else 1))
    counts = counts[:, terms]

    def edges_of(cuts: np.ndarray) -> np.ndarray:
        return np.array([0, *cuts, len(documents)])

    if used["method"] == "baseline":
        moments = boundaries.baseline_moments(positions, visual, used["n_segments"])
        edges = edges_of(boundaries.cuts_at(positions, moments))
        in_documents = np.bincount(contents.tokens.counts.indices)[terms]
        ranks = sum_rows(counts, edges).toarray() * np.log(len(contents) / in_documents)
    elif used["method"] == "grid":
        presence = counts.minimum(1)
        edges = edges_of(grid_cuts(presence, positions, used["n_segments"], settings.seed))
        present = sum_rows(presence, edges).toarray()
        ranks = excess(present, expected_counts(present)) + 1e-6 * present
    else:
        task = _task(contents, clock, documents, terms, counts, settings, used)
        labels, by_cluster, _ = (citcc if used["method"] == "citcc" else trinmf)(task)
        if settings.boundary_rule == "radius":
            moments = boundaries.radius_moments(positions, labels, used["radius_share"])
            edges = edges_of(boundaries.cuts_at(positions, moments))
        else:
            edges = edges_of(
                boundaries.smoothed_cuts(positions, labels, used["window"], used["n_segments"])
            )
        ranks = by_cluster[[np.bincount(labels[a:b]).argmax() for a, b in pairwise(edges)]]

    keywords = []
    for rank, occurs in zip(ranks, sum_rows(counts, edges).toarray(), strict=True):
        order = np.lexsort((-occurs, -rank))
        keywords.append(terms[order[occurs[order] > 0][:_KEYWORDS]])
    return Segmentation(settings, used, edges, keywords)


def _task(
    contents: Contents,
    clock: Clock,
    documents: np.ndarray,
    terms: np.ndarray,
    counts: sparse.csr_array,
    settings: TopicSettings,
    used: dict[str, Any],
) -> Task:
    def within(
        items: np.ndarray, pairs: list[tuple[int, int]], strength: float
    ) -> list[tuple[int, int, float]]:
        place = {item: number for number, item in enumerate(items.tolist())} if pairs else {}
        return [(place[a], place[b], strength) for a, b in pairs if a in place and b in place]

    def term(word: str) -> int:
        return find_term(contents.tokens, contents.analyzer, word)

    def unit(number: int) -> int:
        return check_index("document", number, len(contents))

    document_pairs, word_pairs, columns = [], [], []
    for link in settings.links:
        strength = -link.strength if link.kind == "must" else link.strength
        document_pairs += within(
            documents, [(unit(a), unit(b)) for a, b in link.documents], strength
        )
        word_pairs += within(terms, [(term(a), term(b)) for a, b in link.words], strength)
        if link.column is not None:
            values = contents.units[find_column(contents.units, link.column, "column")].iloc[
                documents
            ]
            groups = pd.factorize(values.map(as_text).replace("", None))[0]
            # A missing value is like no other.
            columns.append((np.where(groups < 0, -1 - np.arange(len(groups)), groups), strength))

    days = float(clock.span / DAY)
    ranges = constraints.time_ranges(
        clock.positions[documents],
        clock.visual_boundaries(documents),
        used["near"] / days,
        used["far"] / days,
    )
    random = np.random.default_rng(settings.seed)
    labels, word_labels = starting_labels(
        counts, used["n_segments"], used["n_word_clusters"], random
    )
    return Task(
        counts.astype(float),
        constraints.penalties(len(documents), used["weight"], ranges, document_pairs, columns),
        constraints.penalties(len(terms), used["weight"], pairs=word_pairs),
        labels,
        word_labels,
    )
