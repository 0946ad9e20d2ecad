"""Checking a list of cuts from anywhere."""

from numbers import Real
from typing import Any

import numpy as np

from segexplore.errors import SegexploreError
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.columns import as_list


def as_cuts(cuts: Any, n_units: int, text: TokenizedText | None = None) -> np.ndarray:
    """Sorted first units of the later segments. The two ends, which some tools list, are dropped."""
    units = []
    for cut in as_list("cuts", cuts):
        if isinstance(cut, str) and text is not None:
            cut = text.span(cut).start
        if (
            isinstance(cut, bool)
            or not isinstance(cut, Real)
            or not 0 <= float(cut) <= n_units
            or float(cut) % 1
        ):
            raise SegexploreError(
                f"A cut is a unit number from 1 to {n_units - 1}, or a label, not {cut!r}."
            )
        units.append(int(float(cut)))
    return np.setdiff1d(np.array(units, dtype=np.int64), [0, n_units])


def check_edges(text: TokenizedText, edges: np.ndarray) -> None:
    """Each segment needs a counted word."""
    empty_starts = edges[:-1][np.diff(text.tokens.counted_before[edges]) == 0]
    if len(empty_starts):
        label = text.labels[empty_starts[0]]
        raise SegexploreError(f"The segment from {label} has no counted word. Move or drop a cut.")


def check_dates_stay_together(text: TokenizedText, cuts: np.ndarray) -> None:
    inside_a_date = cuts[text.times[cuts] == text.times[cuts - 1]]
    if text.n_dated and len(inside_a_date):
        label = text.labels[inside_a_date[0]]
        raise SegexploreError(f"The cut before {label} would part units of one date.")


def section_cuts(text: TokenizedText) -> np.ndarray:
    if not text.sections:
        raise SegexploreError("This text has no sections. Give a list of cuts instead.")
    # What comes before the first section, such as a title page, is no segment of its own.
    return np.array([section.start for section in text.sections[1:]], dtype=np.int64)
