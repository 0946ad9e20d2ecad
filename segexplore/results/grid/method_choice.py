"""Choosing the method that suits a text, unless one was asked for."""

from dataclasses import replace

from segexplore.methods.cohesion.evidence import order_matters, repetition
from segexplore.results.grid.fitted import GridFit
from segexplore.results.grid.method_table import COHESION, GRID, METHODS, Task, fit_by
from segexplore.results.grid.word_groups import suits_grid

AUTO = "auto"
_ASKED_FOR = "It was asked for."


def fit_text(task: Task) -> GridFit:
    text = task.text
    settings = task.settings
    # The criterion finds no cuts in noise by itself. Every other method needs the test below.
    if settings.requested != AUTO and METHODS[settings.requested].follows_criterion:
        return fit_by(settings.requested, task, _ASKED_FOR)
    if settings.n_segments is None and not order_matters(text, task.vectors):
        return _uncut(task)
    if settings.requested != AUTO:
        return fit_by(settings.requested, task, _ASKED_FOR)
    if task.vectors is not None:
        return fit_by(COHESION, task, "Embeddings were given.")

    repeats = f"A word occurs {repetition(text):.1f} times on average"
    if not suits_grid(text):
        return fit_by(COHESION, task, f"{repeats}, too seldom for the grid criterion.")
    fit = fit_by(GRID, task, f"{repeats}, enough for the grid criterion.")
    if min(fit.counts.shape) > 1 or fit.settings.interrupted or settings.n_segments == 1:
        return fit
    return fit_by(COHESION, task, "The grid criterion found no structure.")


def _uncut(task: Task) -> GridFit:
    method = COHESION if task.settings.requested == AUTO else task.settings.requested
    reason = "Neighbouring units are no more alike than they would be in a shuffled text."
    settings = replace(task.settings, method=method, reason=reason)
    return replace(task, settings=settings).fit_at(task.walls, list(range(len(task.walls))))
