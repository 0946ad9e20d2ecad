"""Checking a list of cuts from anywhere."""

from numbers import Real
from typing import Any

import numpy as np

from segexplore.errors import OptionError, SegexploreError
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.columns import as_list


def as_cuts(cuts: Any, n_units: int, text: TokenizedText | None = None) -> np.ndarray:
    """Sorted first units of the later segments. The two ends, which some tools list, are dropped."""
    listed = as_list("cuts", cuts)
    check_are_no_flags(listed)
    units = []
    for cut in listed:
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


def check_are_no_flags(values: list[Any]) -> None:
    """Read as cuts, any flags would be the one cut before unit 1."""
    if len(values) > 2 and all(
        isinstance(value, Real | np.bool_) and value in (0, 1) for value in values
    ):
        raise OptionError(
            "These look like flags, one for each unit, and not like the numbers of units.",
            "form",
            'Give them to sx.compare with form="starts" or form="ends", or take '
            "np.flatnonzero(flags) if a 1 marks the first unit of a segment.",
        )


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
