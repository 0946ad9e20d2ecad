"""The ways to make a fit: by the grid criterion, by cohesion, or for cuts that are given."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from segexplore.methods.cohesion.cuts import Cohesion
from segexplore.methods.cohesion.evidence import order_matters, repetition
from segexplore.methods.cohesion.model import presence_of
from segexplore.methods.grid.draft import Problem
from segexplore.methods.grid.search import search
from segexplore.methods.information import excess, expected_counts
from segexplore.progress import Report
from segexplore.results.grid.by_values import fit_values
from segexplore.results.grid.fitted import GridFit, Settings
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.grouping import blocks_with, walls_of
from segexplore.text.words.tokens import sum_rows

_REPETITIVE = 4.5  # occurrences per term
_LONG = 20_000  # counted words
_MANY_BLOCKS = 2500
_TELLING = 1.2  # the excess from which a term belongs to a segment


def fit_text(
    text: TokenizedText, settings: Settings, vectors: np.ndarray | None, report: Report
) -> GridFit:
    if settings.by:
        return fit_values(text, settings, report)
    walls = walls_of(text, settings.within)
    if settings.requested == "grid":
        return _by_grid(text, replace(settings, reason="It was asked for."), report)
    if settings.n_segments is None and not order_matters(text, vectors):
        reason = "Neighbouring units are no more alike than they would be in a shuffled text."
        whole = np.array([0, *walls, len(text)])
        return _clustered(
            text,
            whole,
            range(len(walls)),
            replace(settings, method="cohesion", reason=reason),
            vectors,
            report,
        )

    repeats = f"A word occurs {repetition(text):.1f} times on average"
    if vectors is not None:
        reason = "Embeddings were given."
    elif settings.requested == "cohesion":
        reason = "It was asked for."
    elif not _suits_grid(text):
        reason = f"{repeats}, too seldom for the grid criterion."
    else:
        fit = _by_grid(
            text, replace(settings, reason=f"{repeats}, enough for the grid criterion."), report
        )
        if min(fit.counts.shape) > 1 or fit.settings.interrupted or settings.n_segments == 1:
            return fit
        reason = "The grid criterion found no structure."
    cohesion = Cohesion(presence_of(text), vectors, walls)
    edges, order = cohesion.cuts(blocks_with(text, walls), settings.n_segments, report)
    return _clustered(
        text, edges, order, replace(settings, method="cohesion", reason=reason), vectors, report
    )


def fit_cuts(text: TokenizedText, edges: np.ndarray, settings: Settings, report: Report) -> GridFit:
    settings = replace(settings, method="given", reason="The cuts are the user's own.")
    return _clustered(
        text,
        edges,
        Cohesion(presence_of(text), None).merge_order(edges),
        settings,
        None,
        report,
    )


def _suits_grid(text: TokenizedText) -> bool:
    is_long = text.tokens.term_totals.sum() >= _LONG or len(text.block_edges) > _MANY_BLOCKS
    return bool(is_long or repetition(text) >= _REPETITIVE)


def _by_grid(text: TokenizedText, settings: Settings, report: Report) -> GridFit:
    walls = walls_of(text, settings.within)
    blocks = blocks_with(text, walls)
    problem = Problem(sum_rows(text.tokens.counts, blocks), np.searchsorted(blocks, walls))
    found = search(
        problem,
        n_segments=settings.n_segments,
        seed=settings.seed,
        effort=settings.effort,
        report=report,
    )
    settings = replace(settings, method="grid", interrupted=found.interrupted)
    return GridFit.build(text, blocks[found.edges], found.cluster_of, settings)


def _clustered(
    text: TokenizedText,
    edges: np.ndarray,
    order: Sequence[int],
    settings: Settings,
    vectors: np.ndarray | None,
    report: Report,
) -> GridFit:
    """Cluster the words for fixed cuts: by the criterion if that tells the segments apart."""
    n_segments, cluster_of = len(edges) - 1, np.zeros(len(text.tokens.terms), dtype=np.uint32)
    if n_segments > 1 and _suits_grid(text):
        problem = Problem(sum_rows(text.tokens.counts, edges))
        found = search(
            problem,
            n_segments=n_segments,
            seed=settings.seed,
            effort=settings.effort / 2,
            report=report,
        )
        cluster_of, settings = found.cluster_of, replace(settings, interrupted=found.interrupted)
    if n_segments > 1 and cluster_of.max() + 1 < min(n_segments, 12):
        cluster_of = _cluster_per_segment(text, edges)
    return GridFit.build(text, edges, cluster_of, settings, order, vectors)


def _cluster_per_segment(text: TokenizedText, edges: np.ndarray) -> np.ndarray:
    """Each segment gets the repeated terms that are most in excess in it; the rest stay together."""
    counts = sum_rows(text.tokens.counts, edges).toarray()
    surplus = excess(counts, expected_counts(counts))
    home, strength = surplus.argmax(axis=0), surplus.max(axis=0)
    telling = (strength >= _TELLING) & (counts[home, np.arange(len(home))] > 1)
    for segment in np.setdiff1d(home, home[telling]):
        own = np.flatnonzero(home == segment)
        telling[own[np.argsort(-strength[own], kind="stable")[:3]]] = True
    return np.unique(np.where(telling, home, -1), return_inverse=True)[1]
