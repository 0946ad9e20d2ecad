"""The cases of a study: the people, files or parts that are set side by side."""

import re

import numpy as np

from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.grouping import Grouping, grouping_by, usable_columns

SLICES = "slice"
_MOST_SLICES = 20
_CASE_NAMES = re.compile(r"(?i)case|participant|respondent|interview|informant|person|author")


def case_columns(text: TokenizedText) -> list[str]:
    """The columns whose values could be the cases, the likeliest first."""
    return sorted(
        usable_columns(text), key=lambda name: (name != "source", not _CASE_NAMES.search(name))
    )


def cases_of(text: TokenizedText, column: str = "") -> Grouping:
    """The values of a column; else the files, the sections or equal slices."""
    if column:
        return grouping_by(text, column)
    for name in ("source", "section"):
        if name in text.units and len(grouping_by(text, name)) > 1:
            return grouping_by(text, name)
    count = min(_MOST_SLICES, len(text))
    codes = np.arange(len(text)) * count // len(text)
    names = [f"slice {number}" for number in range(count)]
    return Grouping(SLICES, np.array(names, dtype=object), names, codes)
