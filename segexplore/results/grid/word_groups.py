"""Grouping the words for cuts that the grid criterion did not find."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from segexplore.methods.cohesion.cuts import Cohesion
from segexplore.methods.cohesion.evidence import repetition
from segexplore.methods.cohesion.model import presence_of
from segexplore.methods.grid.draft import Problem
from segexplore.methods.grid.search import search
from segexplore.methods.information import excess, expected_counts
from segexplore.progress import Report
from segexplore.results.grid.fitted import GridFit
from segexplore.results.grid.settings import Settings
from segexplore.text.tokenized import TokenizedText
from segexplore.text.words.tokens import sum_rows

_REPETITIVE = 4.5  # occurrences per term
_LONG = 20_000  # counted words
_MANY_BLOCKS = 2500
_TELLING = 1.2  # A term belongs to a segment from this excess on.
_ENOUGH_CLUSTERS = 12  # So many tell the segments apart, however many of those there are.


def suits_grid(text: TokenizedText) -> bool:
    """Whether words repeat enough for the grid criterion to find structure."""
    is_long = text.tokens.term_totals.sum() >= _LONG or len(text.block_edges) > _MANY_BLOCKS
    return bool(is_long or repetition(text) >= _REPETITIVE)


def fit_for_cuts(
    text: TokenizedText,
    edges: np.ndarray,
    settings: Settings,
    report: Report,
    *,
    merge_order: Sequence[int] | None = None,
    vectors: np.ndarray | None = None,
) -> GridFit:
    """Cluster the words by the criterion, if that tells the segments apart.

    The gaps between segments close in ``merge_order``, or else the most cohesive first.
    """
    if merge_order is None:
        merge_order = Cohesion(presence_of(text), None).merge_order(edges)
    n_segments = len(edges) - 1
    cluster_of = np.zeros(len(text.tokens.terms), dtype=np.uint32)
    if n_segments > 1 and suits_grid(text):
        found = search(
            Problem(sum_rows(text.tokens.counts, edges)),
            n_segments=n_segments,
            seed=settings.seed,
            effort=settings.effort / 2,
            report=report,
        )
        cluster_of = found.cluster_of
        settings = replace(settings, interrupted=found.interrupted)
    if n_segments > 1 and cluster_of.max() + 1 < min(n_segments, _ENOUGH_CLUSTERS):
        cluster_of = _cluster_per_segment(text, edges)
    return GridFit.build(text, edges, cluster_of, settings, merge_order, vectors)


def _cluster_per_segment(text: TokenizedText, edges: np.ndarray) -> np.ndarray:
    """Each segment gets the repeated terms that are most in excess in it; the rest stay together."""
    counts = sum_rows(text.tokens.counts, edges).toarray()
    surplus = excess(counts, expected_counts(counts))
    home = surplus.argmax(axis=0)
    strength = surplus.max(axis=0)
    telling = (strength >= _TELLING) & (counts[home, np.arange(len(home))] > 1)
    for segment in np.setdiff1d(home, home[telling]):
        terms = np.flatnonzero(home == segment)
        telling[terms[np.argsort(-strength[terms], kind="stable")[:3]]] = True
    return np.unique(np.where(telling, home, -1), return_inverse=True)[1]
