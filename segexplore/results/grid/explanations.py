"""From the grid back to the text: telling passages, and what changes at a cut."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from segexplore.errors import check_index
from segexplore.methods.information import excess
from segexplore.results.grid.level import Level
from segexplore.text.tokenized import TokenizedText
from segexplore.text.words.tokens import sum_rows


@dataclass(frozen=True, eq=False)
class Cut:
    """Why a cut is where it is.

    Attributes
    ----------
    unit, label
        The first unit after the cut.
    strength
        The rise in the grid's cost, in nats, if the cut were removed.
    words, clusters
        What changes most, with counts ``before`` and ``after`` in the two segments, and a
        ``change`` that is positive for what rises.
    """

    unit: int
    label: str
    strength: float
    words: pd.DataFrame
    clusters: pd.DataFrame


def explain_cut(level: Level, cut: int, n: int = 20) -> Cut:
    cut = check_index("cut", cut, level.n_segments - 1)
    tokens = level.text.tokens
    unit = int(level.edges[cut + 1])
    by_term = sum_rows(level.fit.term_counts, level.segment_edges[cut : cut + 3]).toarray()
    words = _changes(by_term, n)
    words.insert(0, "term", tokens.terms[words.index])
    words.insert(1, "word", tokens.words[words.index])
    clusters = _changes(level.counts[cut : cut + 2], n).rename_axis("cluster")
    clusters.insert(0, "label", [level.title("cluster", number) for number in clusters.index])
    strength = float(level.cut_strengths[cut])
    return Cut(unit, level.text.labels[unit], strength, words.reset_index(drop=True), clusters)


def words_around(
    text: TokenizedText, start: int, unit: int, stop: int, n: int
) -> tuple[list[int], list[int], list[int]]:
    """The terms that fade before a unit, those that rise from it on, and those that go on across."""
    counts = sum_rows(text.tokens.counts, np.array([start, unit, stop])).toarray()
    if not counts.any():
        return [], [], []
    changes = _changes(counts, counts.shape[1])["change"]
    # A word that the whole text uses links two passages less than a rare one does.
    links = counts.min(axis=0) / np.sqrt(text.tokens.term_totals)
    shared = np.argsort(-links, kind="stable")[: min(n, np.count_nonzero(links))].tolist()
    changes = changes[~changes.index.isin(shared)]
    return changes.index[changes < 0][:n].tolist(), changes.index[changes > 0][:n].tolist(), shared


def _changes(counts: np.ndarray, n: int) -> pd.DataFrame:
    expected = np.outer(counts.sum(axis=1) / counts.sum(), counts.sum(axis=0))
    before, after = excess(counts, expected)
    change = after - before
    order = np.argsort(-np.abs(change), kind="stable")[:n]
    order = order[np.abs(change[order]) > 1e-9]
    columns = {"before": counts[0, order], "after": counts[1, order], "change": change[order]}
    return pd.DataFrame(columns, index=order)


def telling_scores(level: Level, units: slice) -> sparse.csr_array:
    """Units x clusters. A unit tells more the more distinct and typical its words are, for its length."""
    counts = level.text.tokens.counts[units]
    terms = np.arange(counts.shape[1])
    weights = sparse.csr_array((np.sqrt(level.typicality + 1e-3), (terms, level.cluster_of)))
    lengths = np.sqrt(counts.sum(axis=1) + 10)
    return sparse.csr_array((counts.sqrt() @ weights) / lengths[:, None])


def telling_units(level: Level, cluster: int, start: int, stop: int) -> np.ndarray:
    """The units of a range that use the cluster's words, the most telling first."""
    scores = telling_scores(level, slice(start, stop))[:, [cluster]].toarray().ravel()
    return start + np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)]
