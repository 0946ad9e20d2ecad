"""Fitting a corpus."""

import warnings
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from segexplore.errors import (
    OptionError,
    SegexploreError,
    SegexploreWarning,
    check_choice,
    check_integer,
    check_number,
    check_seed,
)
from segexplore.garbage import uncollected
from segexplore.kernel import announcing_compilation
from segexplore.methods.cohesion.cuts import MAX_SEGMENTS
from segexplore.progress import Progress, Report, reporting
from segexplore.results.grid.by_values import fit_values
from segexplore.results.grid.fitted import GridFit
from segexplore.results.grid.grid import Grid
from segexplore.results.grid.level import Level
from segexplore.results.grid.method_choice import AUTO, fit_text
from segexplore.results.grid.method_table import (
    COHESION,
    GIVEN,
    METHODS,
    Task,
    fit_by,
    methods_to_choose,
)
from segexplore.results.grid.settings import Settings
from segexplore.results.grid.tables import caveats
from segexplore.text.corpus import Corpus, text_of
from segexplore.text.embeddings import vectors_of
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.cuts import as_cuts, check_dates_stay_together, check_edges, section_cuts
from segexplore.text.units.grouping import (
    blocks_with,
    grouping_by,
    interleaving_notice,
    side_by_side,
    usable_advice,
    walls_of,
)
from segexplore.text.wording import plural

_MOST_VALUES = 20_000


def segment(
    corpus: Corpus,
    *,
    method: str = "auto",
    n_segments: int | None = None,
    embeddings: Any = None,
    within: str | None = None,
    seed: int = 0,
    effort: float = 1.0,
    progress: Progress = True,
) -> Grid:
    """Cut a text into segments, and group its words into clusters.

    Parameters
    ----------
    method
        ``"grid"`` co-clusters words and positions, and needs words that repeat. ``"cohesion"``
        suits short texts. ``"auto"`` chooses, and ``grid.reason`` says why.
    embeddings
        A vector per unit; a sentence model's name on the Hugging Face hub, or its folder; or an
        object whose ``encode`` makes vectors from a list of strings. Cohesion then weighs meaning as well as words.
    within
        A column, such as ``"source"``. No segment crosses a change of it, and the texts on both
        sides share the word clusters.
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
    text, within = _texts_of(corpus, within)
    walls = walls_of(text, within)
    if n_segments is not None:
        why = " A segment needs a counted word, and units of one date stay together."
        why += f" Each change of {within!r} is a cut." if within else ""
        most = len(blocks_with(text, walls)) - 1
        n_segments = check_integer("n_segments", n_segments, len(walls) + 1, most, why)
    settings = Settings(
        requested=check_choice("method", method, (AUTO, *methods_to_choose())),
        embedded=embeddings is not None,
        n_segments=n_segments,
        within=within,
        seed=check_seed(seed),
        effort=check_number("effort", effort, 0.01),
    )
    if method != AUTO and embeddings is not None and not METHODS[method].takes_embeddings:
        raise SegexploreError(f'The {method} method takes no embeddings. Use method="{COHESION}".')

    def make(report: Report) -> GridFit:
        vectors = (
            None if embeddings is None else vectors_of(embeddings, text.texts.tolist(), report)
        )
        return fit_text(Task(text, settings, vectors, report))

    return _fitted(make, progress)


def segment_by(
    corpus: Corpus, column: str, *, seed: int = 0, effort: float = 1.0, progress: Progress = True
) -> Grid:
    """Find which values of a column use alike words, and which words set them apart.

    The grid's segments are groups of values, as in ``grid.groups``, and its corpus has the units
    sorted by them. The options are those of `segment`.

    Examples
    --------
    >>> corpus = Corpus.from_texts(["whale ship sea", "bread wine oil"] * 30)
    >>> speakers = corpus.with_columns({"speaker": ["A", "B", "C", "B"] * 15})
    >>> groups = segment_by(speakers, "speaker", progress=False).groups
    >>> bool(groups["A"] == groups["C"] != groups["B"])
    True
    """
    text = text_of(corpus)
    check_has_terms(text)
    grouping = grouping_by(text, column)
    if not 1 < len(grouping) <= _MOST_VALUES:
        raise SegexploreError(
            f"{grouping.column!r} has {plural(len(grouping), 'value')}, and grouping takes 2 to "
            f"{_MOST_VALUES:,}. {usable_advice(text)}"
        )
    settings = Settings(
        seed=check_seed(seed), effort=check_number("effort", effort, 0.01), by=grouping.column
    )
    return _fitted(lambda report: fit_values(text, settings, report), progress)


def segment_at(
    corpus: Corpus,
    cuts: Iterable[int | str] | None = None,
    *,
    within: str | None = None,
    seed: int = 0,
    progress: Progress = True,
) -> Grid:
    """Make a grid of your own cuts, with the words clustered for them.

    ``cuts`` are the first units of the later segments, as numbers or labels. By default they are
    the starts of the corpus's sections. ``within`` is as in `segment`, and adds its cuts to yours.
    """
    text, within = _texts_of(corpus, within)
    walls = walls_of(text, within)
    units = section_cuts(text) if cuts is None else as_cuts(cuts, len(text), text)
    edges = np.union1d(units, [0, *walls, len(text)])
    check_integer("The number of segments", len(edges) - 1, 1, MAX_SEGMENTS)
    check_edges(text, edges)
    check_dates_stay_together(text, np.setdiff1d(units, walls))
    settings = Settings(
        seed=check_seed(seed), within=within, given_cuts=tuple(edges[1:-1].tolist())
    )

    def make(report: Report) -> GridFit:
        return fit_by(GIVEN, Task(text, settings, None, report), "The cuts are the user's own.")

    return _fitted(make, progress)


def _texts_of(corpus: Corpus, within: str | None) -> tuple[TokenizedText, str]:
    """The text to fit, and the column whose changes are walls."""
    text = text_of(corpus)
    check_has_terms(text)
    column = "" if within is None else grouping_by(text, within).column
    n_walls = len(walls_of(text, column))
    if n_walls >= MAX_SEGMENTS:
        raise SegexploreError(
            f"“{column}” changes {n_walls:,} times, and a grid has at most {MAX_SEGMENTS:,} "
            f"segments. Group by its values instead.",
            f"Use sx.segment_by. {usable_advice(text)}",
        )
    if notice := interleaving_notice(text, column):
        warnings.warn(notice, SegexploreWarning, stacklevel=3)
    return side_by_side(text, column), column


@uncollected()
def _fitted(make: Callable[[Report], GridFit], progress: Progress) -> Grid:
    with reporting(progress) as report, announcing_compilation(report):
        level = Level.finest(make(report))
        level.typicality  # noqa: B018 (its kernel compiles here, where that is announced)
    if level.fit.settings.interrupted:
        warnings.warn(caveats(level)[0], SegexploreWarning, stacklevel=3)
    return Grid(level)


def check_has_terms(text: TokenizedText) -> None:
    if not len(text):
        raise SegexploreError("The corpus is empty: give it at least one unit of text.")
    if not len(text.tokens.term_ids):
        raise OptionError(
            "Every unit is empty.", "text", "Check the file, or the column given as text=."
        )
    if not len(text.tokens.terms):
        raise OptionError(
            "The text has only stop words, numbers or ignored words, so nothing is left to count.",
            "language",
            "Use stopwords=[] to keep every word, or check language=.",
        )
