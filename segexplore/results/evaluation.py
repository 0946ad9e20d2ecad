"""How well one segmentation agrees with another."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from segexplore.errors import SegexploreError, check_integer
from segexplore.methods.boundary_scores import TextsInARow
from segexplore.results.grid.grid import Grid, level_of
from segexplore.text.units.cuts import as_cuts, section_cuts


@dataclass(frozen=True)
class Scores:
    """The agreement of a segmentation with a reference.

    Attributes
    ----------
    pk, window_diff
        Error rates from 0 to 1 over all pairs of units ``window`` apart: lower is better.
    precision, recall, f1
        Of the cuts, each matched at most once within ``tolerance`` units. NaN if there are none.
    hits, near_misses
        The cuts that match exactly, and those that match within the tolerance.
    """

    pk: float
    window_diff: float
    precision: float
    recall: float
    f1: float
    hits: tuple[int, ...]
    near_misses: tuple[int, ...]
    window: int
    tolerance: int


def evaluate(
    segmentation: Grid | Iterable[int | str],
    reference: Grid | Iterable[int | str] | None = None,
    *,
    n_units: int | None = None,
    tolerance: int = 0,
    window: int | None = None,
) -> Scores:
    """Score a grid, or a list of cuts, against another or against the text's own sections.

    Parameters
    ----------
    n_units
        The length of the text; needed only if neither is a grid.
    window
        By default half the reference's mean segment length, rounded, and at least 1.

    Examples
    --------
    >>> evaluate([4], [5], n_units=10, tolerance=1).near_misses
    (4,)
    """
    texts = [level_of(side).text for side in (segmentation, reference) if isinstance(side, Grid)]
    lengths = {len(text) for text in texts} | ({n_units} - {None})
    if len(lengths) != 1:
        raise SegexploreError(
            "The two sides differ in length."
            if lengths
            else "Give n_units, the length of the text."
        )
    size = check_integer(
        "The number of units", lengths.pop(), 2, why=" One unit has no place for a cut."
    )

    def cuts_of(side: Grid | Iterable[int | str] | None) -> np.ndarray:
        if side is None and not texts:
            raise SegexploreError("Give reference cuts: only a grid has sections to compare with.")
        if side is None:
            return section_cuts(texts[0])
        return (
            side.boundaries
            if isinstance(side, Grid)
            else as_cuts(side, size, texts[0] if texts else None)
        )

    cuts = cuts_of(segmentation)
    gold = cuts_of(reference)
    row = TextsInARow([size])
    found = row.flags([cuts.tolist()])
    wanted = row.flags([gold.tolist()])
    usual_window = row.usual_windows(wanted)[0]
    window = check_integer("window", usual_window if window is None else window, 1, size - 1)
    pk, window_diff = row.window_errors(found, wanted, np.array([window]))
    hits, near = _matches(cuts, gold, check_integer("tolerance", tolerance, 0))
    matched = len(hits) + len(near)
    totals = len(cuts), len(gold), (len(cuts) + len(gold)) / 2
    precision, recall, f1 = (matched / total if total else float("nan") for total in totals)
    return Scores(
        float(pk[0]),
        float(window_diff[0]),
        precision,
        recall,
        f1,
        hits,
        near,
        window,
        tolerance,
    )


def _matches(
    cuts: np.ndarray, gold: np.ndarray, tolerance: int
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Exact matches first; then, from the left, as many others as can be made."""
    waiting = np.setdiff1d(gold, cuts).tolist()[::-1]
    near = []
    for cut in np.setdiff1d(cuts, gold).tolist():
        while waiting and waiting[-1] < cut - tolerance:
            waiting.pop()
        if waiting and waiting[-1] <= cut + tolerance:
            waiting.pop()
            near.append(cut)
    return tuple(np.intersect1d(cuts, gold).tolist()), tuple(near)
