"""Fitting a corpus."""

import warnings
from dataclasses import replace

from segexplore.errors import (
    SegexploreError,
    SegexploreWarning,
    check_choice,
    check_integer,
    check_number,
)
from segexplore.grid.draft import Problem
from segexplore.grid.fit import Fit, Settings
from segexplore.grid.level import Level
from segexplore.grid.result import Grid
from segexplore.grid.search import search
from segexplore.kernel import announcing_compilation
from segexplore.progress import Progress, Report, reporting
from segexplore.text.contents import Contents
from segexplore.text.corpus import Corpus, contents_of
from segexplore.text.tokens import sum_rows


def segment(
    corpus: Corpus,
    *,
    method: str = "auto",
    n_segments: int | None = None,
    seed: int = 0,
    effort: float = 1.0,
    progress: Progress = True,
) -> Grid:
    """Cut a text into segments, and group its words into clusters.

    Parameters
    ----------
    n_segments
        Hold the number of segments fixed. By default the text decides.
    seed
        The same seed gives the same grid.
    effort
        Trades time for a slightly better grid. 1.0 is right for nearly everyone.
    progress
        Whether to show a bar; or a function, called with the share done and the stage.

    Returns
    -------
    Grid
        After an interrupt, the best grid so far, with a warning.
    """
    contents = contents_of(corpus)
    check_has_terms(contents)
    if n_segments is not None:
        why = " A segment needs a counted word, and units of one date stay together."
        n_segments = check_integer("n_segments", n_segments, 1, len(contents.block_edges) - 1, why)
    settings = Settings(
        requested=check_choice("method", method, ("auto", "grid")),
        n_segments=n_segments,
        seed=check_integer("seed", seed, 0),
        effort=check_number("effort", effort, 0.01),
    )
    with reporting(progress) as report, announcing_compilation(report):
        fit = fit_grid(contents, settings, report)
    if fit.settings.interrupted:
        message = "The search was interrupted: this is the best grid found so far."
        warnings.warn(message, SegexploreWarning, stacklevel=2)
    return Grid(Level.finest(fit))


def check_has_terms(contents: Contents) -> None:
    if not len(contents):
        raise SegexploreError("The corpus is empty: give it at least one unit of text.")
    if not len(contents.tokens.term_ids):
        raise SegexploreError("Every unit is empty. Check the file, or the column given as text=.")
    if not len(contents.tokens.terms):
        raise SegexploreError(
            "The text has only stop words, numbers or ignored words, so nothing is left to count. "
            "Use stopwords=[] to keep every word, or check language=."
        )


def fit_grid(contents: Contents, settings: Settings, report: Report) -> Fit:
    blocks = contents.block_edges
    found = search(
        Problem(sum_rows(contents.tokens.counts, blocks)),
        n_segments=settings.n_segments,
        seed=settings.seed,
        effort=settings.effort,
        report=report,
    )
    settings = replace(settings, method="grid", interrupted=found.interrupted)
    return Fit.build(contents, blocks[found.edges], found.cluster_of, settings)
