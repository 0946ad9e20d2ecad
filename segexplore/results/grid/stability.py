"""How far to trust a fit: refit it on samples of its words, and count the agreement."""

from dataclasses import replace

import numpy as np

from segexplore.methods.grid.agreement import Regrouping
from segexplore.methods.grid.tree import best_matches
from segexplore.methods.parts import SAME_PLACE
from segexplore.parallel import in_parallel
from segexplore.progress import Progress, silent
from segexplore.results.grid.fitted import GridFit
from segexplore.results.grid.level import Support
from segexplore.results.grid.main_parts import contents
from segexplore.results.grid.method_table import Task
from segexplore.text.words.tokens import IGNORED

_KEPT = 0.8  # Each sample keeps this share of the words.
_THOROUGH = 20_000  # A text with more words than this settles with less search.


def support_of(
    fit: GridFit,
    n_refits: int,
    tolerance: int | None,
    seed: int,
    n_jobs: int | None,
    progress: Progress,
) -> Support:
    jobs = [(fit, fit.kind.method_for_samples, seed, number) for number in range(n_refits)]
    refits = []
    likenesses = []
    regroupings = []
    starts = np.array([part.start for part in contents(fit)[1:]])
    parts_found = []
    for refit in in_parallel(_refit, jobs, n_jobs, progress, prefer="threads"):
        if len(starts):
            distances = np.abs(starts[:, None] - refit.kind.main_part_cuts().edges[1:-1])
            parts_found.append((distances <= max(1, round(SAME_PLACE * len(fit.text)))).any(axis=1))
        likeness, regrouping = _word_agreement(fit, refit)
        likenesses.append(likeness)
        regroupings.append(regrouping)
        # Ten samples of a long text would fill a small machine, and only their cuts are needed.
        refits.append(
            replace(refit, text=replace(refit.text, tokens=fit.text.tokens), vectors=None)
        )
    if tolerance is None:
        tolerance = fit.kind.usual_tolerance(refits)
    mean_likeness = np.mean(likenesses, axis=0).tolist()
    clusters = dict(zip(fit.hierarchy.clusters.nodes, mean_likeness, strict=True))
    parts = tuple(np.mean(parts_found, axis=0).tolist()) if parts_found else ()
    support = Support((), clusters, n_refits, tolerance, seed, regroupings, parts=parts)
    return fit.kind.with_segment_support(support, refits)


def _refit(fit: GridFit, method: str, seed: int, number: int) -> GridFit:
    """The number of segments is left free, because forced cuts would agree even in noise."""
    random = np.random.default_rng([seed, number])
    tokens = fit.text.tokens
    is_kept = random.random(len(tokens.term_ids)) < _KEPT
    is_kept[np.argmax(tokens.term_ids >= 0)] = True
    term_ids = np.where(is_kept, tokens.term_ids, IGNORED)
    sample = replace(fit.text, tokens=tokens.relabelled(tokens.terms, term_ids))
    vectors = fit.vectors
    if vectors is not None:
        vectors = vectors * (random.random(vectors.shape[1]) < _KEPT)
    settings = replace(
        fit.settings,
        requested=method,
        n_segments=None,
        seed=int(random.integers(2**31)),
        effort=fit.settings.effort * min(0.5, _THOROUGH / fit.criterion.n_points),
        revisions=(),
    )
    refit = fit.kind.fit_sample(Task(sample, settings, vectors, silent))
    if refit.settings.interrupted:
        raise KeyboardInterrupt
    return refit


def _word_agreement(fit: GridFit, refit: GridFit) -> tuple[np.ndarray, Regrouping]:
    """How like its best match each node of the word tree is, and where the refit put each term."""
    terms = [fit.text.tokens.term_numbers[term] for term in refit.text.tokens.terms]
    shared = np.zeros((fit.counts.shape[1], refit.counts.shape[1]))
    np.add.at(shared, (fit.cluster_of[terms], refit.cluster_of), refit.text.tokens.term_totals)
    _, likeness = best_matches(
        fit.hierarchy.clusters.nodes,
        refit.hierarchy.clusters.nodes,
        shared,
        shared.sum(axis=1),
        shared.sum(axis=0),
    )
    leaves = np.full(len(fit.cluster_of), -1, dtype=np.int32)
    # With no cut, terms are grouped by their frequency alone, which supports nothing.
    if len(refit.edges) > 2:
        leaves[terms] = refit.cluster_of
    return likeness, Regrouping(leaves, refit.hierarchy.clusters.steps)
