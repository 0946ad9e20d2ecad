"""How far to trust a fit: refit it on samples of its words, and count the agreement."""

from dataclasses import replace

import numpy as np

from segexplore.methods.cohesion.evidence import order_matters
from segexplore.methods.grid.agreement import Regrouping
from segexplore.methods.grid.tree import best_matches
from segexplore.progress import Progress, silent
from segexplore.results.grid.fitted import GridFit
from segexplore.results.grid.level import Support
from segexplore.results.grid.method_choice import fit_text
from segexplore.results.grid.parallel import in_parallel
from segexplore.text.words.tokens import IGNORED

_KEPT = 0.8  # of the words, in each sample
_THOROUGH = 20_000  # words; a longer text settles with less search


def support_of(
    fit: GridFit,
    n_refits: int,
    tolerance: int | None,
    seed: int,
    n_jobs: int | None,
    progress: Progress,
) -> Support:
    # Unlike passages in a random order can be cut apart again and again, which shows nothing.
    is_ordered = bool(fit.settings.by) or order_matters(fit.text, fit.vectors)
    jobs = [(fit, seed, refit, is_ordered) for refit in range(n_refits)]
    edges, likeness, regroupings = zip(
        *in_parallel(_refit, jobs, n_jobs, progress, prefer="threads"), strict=True
    )
    if fit.settings.by:
        tolerance = 0
    elif tolerance is None:
        # A tenth of a usual segment, so that few cuts agree by chance.
        tolerance = int(
            np.clip(
                np.median(np.concatenate([np.diff(e) for e in (fit.edges, *edges)])) // 10, 1, 10
            )
        )
    found = [(np.abs(fit.edges[1:-1, None] - own[1:-1]) <= tolerance).any(axis=1) for own in edges]
    clusters = dict(
        zip(fit.hierarchy.clusters.nodes, np.mean(likeness, axis=0).tolist(), strict=True)
    )
    return Support(
        tuple(np.mean(found, axis=0).tolist()),
        clusters,
        n_refits,
        tolerance,
        seed,
        list(regroupings),
    )


def _refit(
    fit: GridFit, seed: int, number: int, is_ordered: bool
) -> tuple[np.ndarray, np.ndarray, Regrouping]:
    """The number of segments is left free: forced cuts would agree with one another in noise."""
    random, tokens = np.random.default_rng([seed, number]), fit.text.tokens
    kept = random.random(len(tokens.term_ids)) < _KEPT
    kept[np.argmax(tokens.term_ids >= 0)] = True
    sample = replace(
        fit.text,
        tokens=tokens.relabelled(tokens.terms, np.where(kept, tokens.term_ids, IGNORED)),
    )
    vectors = fit.vectors
    if vectors is not None:
        vectors = vectors * (random.random(vectors.shape[1]) < _KEPT)
    method = fit.settings.method if is_ordered and fit.settings.method != "given" else "auto"
    settings = replace(
        fit.settings,
        requested=method,
        n_segments=None,
        seed=int(random.integers(2**31)),
        effort=fit.settings.effort * min(0.5, _THOROUGH / fit.criterion.n_points),
        is_main_parts=False,
    )
    other = fit_text(sample, settings, vectors, silent)
    if other.settings.interrupted:
        raise KeyboardInterrupt
    trees = fit.hierarchy.clusters.nodes, other.hierarchy.clusters.nodes
    edges = _parted_groups(fit, other) if fit.settings.by else other.edges
    old = [tokens.term_numbers[term] for term in other.text.tokens.terms]
    shared = np.zeros((fit.counts.shape[1], other.counts.shape[1]))
    np.add.at(shared, (fit.cluster_of[old], other.cluster_of), other.text.tokens.term_totals)
    leaves = np.full(len(fit.cluster_of), -1, dtype=np.int32)
    if len(other.edges) > 2:  # with no cut, terms are grouped by frequency alone
        leaves[old] = other.cluster_of
    likeness = best_matches(*trees, shared, shared.sum(axis=1), shared.sum(axis=0))[1]
    return edges, likeness, Regrouping(leaves, other.hierarchy.clusters.steps)


def _parted_groups(fit: GridFit, other: GridFit) -> np.ndarray:
    """The edges between the groups whose largest values a refit keeps apart too."""
    leaders = [span.name for span in fit.text.sections if span.start in fit.edges]
    starts = {span.name: span.start for span in other.text.sections}
    groups = np.searchsorted(other.edges, [starts.get(name, -1) for name in leaders], side="right")
    return fit.edges[np.flatnonzero(np.diff(groups, prepend=-1, append=-1))]
