"""One topic's segments and keywords, by any of the methods."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from segexplore.errors import check_index
from segexplore.methods.topics import boundaries, constraints
from segexplore.methods.topics.changes import MOST_SAMPLES, Pooled, shuffled_cuts
from segexplore.methods.topics.citcc import citcc
from segexplore.methods.topics.clock import Clock
from segexplore.methods.topics.coclustering import Coclusters, Task, starting_labels
from segexplore.methods.topics.constraints import Links
from segexplore.methods.topics.grid_cuts import grid_cuts
from segexplore.methods.topics.settings import DAY, TopicSettings, UsedSettings
from segexplore.methods.topics.telling import period_scores
from segexplore.methods.topics.trinmf import trinmf
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.columns import as_text, find_column
from segexplore.text.units.samples import samples_of
from segexplore.text.words.tokens import sum_rows
from segexplore.text.words.vocabulary import find_term

_KEYWORDS = 40


@dataclass(frozen=True, eq=False)
class Segmentation:
    settings: TopicSettings
    used: UsedSettings
    edges: np.ndarray  # indices into the topic's documents
    keywords: list[np.ndarray]


@dataclass(frozen=True, eq=False)
class _Topic:
    """What a method is given. ``counts`` is the topic's ``documents`` x its ``terms``."""

    text: TokenizedText
    clock: Clock
    documents: np.ndarray
    terms: np.ndarray
    counts: sparse.csr_array
    links: tuple[Links, ...]
    used: UsedSettings
    samples: np.ndarray  # Each document has the number of one.

    @property
    def positions(self) -> np.ndarray:
        return self.clock.positions[self.documents]

    def edges_of(self, cuts: np.ndarray) -> np.ndarray:
        return np.array([0, *cuts, len(self.documents)])


class _Segments(NamedTuple):
    edges: np.ndarray
    term_ranks: np.ndarray  # segments x terms


def segment_topic(
    text: TokenizedText, clock: Clock, documents: np.ndarray, settings: TopicSettings
) -> Segmentation:
    samples = samples_of(text, settings.sample)
    used = replace(settings.resolved(clock, documents), sample=samples.noun)
    if not len(documents):
        return Segmentation(settings, used, np.array([0]), [])
    counts = text.tokens.counts[documents]
    # A word of a single document links it to no other.
    spread = np.bincount(counts.indices)
    terms = np.flatnonzero(spread >= (2 if np.count_nonzero(spread > 1) >= _KEYWORDS else 1))
    topic = _Topic(
        text,
        clock,
        documents,
        terms,
        counts[:, terms],
        settings.links,
        used,
        samples.codes[documents],
    )
    edges, ranks = _METHODS[used.method](topic)

    keywords = []
    for rank, occurs in zip(ranks, sum_rows(topic.counts, edges).toarray(), strict=True):
        order = np.lexsort((-occurs, -rank))
        keywords.append(terms[order[occurs[order] > 0][:_KEYWORDS]])
    return Segmentation(settings, used, edges, keywords)


def _by_baseline(topic: _Topic) -> _Segments:
    visual = topic.clock.visual_boundaries(topic.documents)
    moments = boundaries.baseline_moments(topic.positions, visual, topic.used.n_segments)
    edges = topic.edges_of(boundaries.cuts_at(topic.positions, moments))
    in_documents = np.bincount(topic.text.tokens.counts.indices)[topic.terms]
    rarity = np.log(len(topic.text) / in_documents)
    return _Segments(edges, sum_rows(topic.counts, edges).toarray() * rarity)


def _by_grid(topic: _Topic) -> _Segments:
    at_most = topic.used.n_segments
    seed = topic.used.seed
    pooled = Pooled.of(topic.counts, topic.positions, topic.samples)
    n_samples = len(pooled.positions)
    if n_samples <= MOST_SAMPLES and n_samples < len(topic.documents):
        cuts = shuffled_cuts(pooled, at_most, seed)
    else:
        cuts = grid_cuts(pooled.counts.minimum(1).astype(np.int32), pooled.positions, at_most, seed)
    edges = topic.edges_of(pooled.documents_before(cuts, topic.positions))
    return _Segments(edges, period_scores(topic.text, topic.documents, edges)[:, topic.terms])


def _by_coclustering(cocluster: Callable[[Task], Coclusters], topic: _Topic) -> _Segments:
    labels, by_cluster, _ = cocluster(_task(topic))
    used = topic.used
    positions = topic.positions
    if used.boundary_rule == "radius":
        moments = boundaries.radius_moments(positions, labels, used.radius_share)
        cuts = boundaries.cuts_at(positions, moments)
    else:
        cuts = boundaries.smoothed_cuts(positions, labels, used.window, used.n_segments)
    edges = topic.edges_of(cuts)
    main_clusters = [np.bincount(labels[start:stop]).argmax() for start, stop in pairwise(edges)]
    return _Segments(edges, by_cluster[main_clusters])


_METHODS: dict[str, Callable[[_Topic], _Segments]] = {
    "baseline": _by_baseline,
    "grid": _by_grid,
    "citcc": partial(_by_coclustering, citcc),
    "trinmf": partial(_by_coclustering, trinmf),
}


def _task(topic: _Topic) -> Task:
    text = topic.text
    clock = topic.clock
    used = topic.used
    documents = topic.documents
    terms = topic.terms
    counts = topic.counts

    def within(
        items: np.ndarray, pairs: list[tuple[int, int]], strength: float
    ) -> list[tuple[int, int, float]]:
        place = {item: number for number, item in enumerate(items.tolist())} if pairs else {}
        return [(place[a], place[b], strength) for a, b in pairs if a in place and b in place]

    def term(word: str) -> int:
        return find_term(text.tokens, text.analyzer, word)

    def unit(number: int) -> int:
        return check_index("document", number, len(text))

    document_pairs = []
    word_pairs = []
    columns = []
    for link in topic.links:
        strength = -link.strength if link.kind == "must" else link.strength
        document_pairs += within(
            documents, [(unit(a), unit(b)) for a, b in link.documents], strength
        )
        word_pairs += within(terms, [(term(a), term(b)) for a, b in link.words], strength)
        if link.column is not None:
            values = text.units[find_column(text.units, link.column, "column")].iloc[documents]
            groups = pd.factorize(values.map(as_text).replace("", None))[0]
            # A missing value is like no other.
            columns.append((np.where(groups < 0, -1 - np.arange(len(groups)), groups), strength))

    days = float(clock.span / DAY)
    ranges = constraints.time_ranges(
        clock.positions[documents],
        clock.visual_boundaries(documents),
        used.near / days,
        used.far / days,
    )
    random = np.random.default_rng(used.seed)
    labels, word_labels = starting_labels(counts, used.n_segments, used.n_word_clusters, random)
    return Task(
        counts.astype(float),
        constraints.penalties(len(documents), used.weight, ranges, document_pairs, columns),
        constraints.penalties(len(terms), used.weight, pairs=word_pairs),
        labels,
        word_labels,
    )
