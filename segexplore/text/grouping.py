"""The units of a text grouped by a column: who speaks, which party, which file."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from segexplore.errors import SegexploreError
from segexplore.text.columns import column_key
from segexplore.text.dates import format_times, is_missing
from segexplore.text.tokenized import TokenizedText

MISSING = "(missing)"


@dataclass(frozen=True, eq=False)
class Grouping:
    """``codes`` number the ``values`` by first appearance. ``names`` are the values as text."""

    column: str
    values: np.ndarray
    names: list[str]
    codes: np.ndarray

    def __len__(self) -> int:
        return len(self.values)

    def sums(self, per_unit: np.ndarray) -> np.ndarray:
        return np.bincount(self.codes, per_unit, len(self))

    @cached_property
    def membership(self) -> sparse.csr_array:
        """Values x units."""
        ones = np.ones(len(self.codes), dtype=np.int32)
        places = self.codes.astype(np.int32), np.arange(len(self.codes), dtype=np.int32)
        return sparse.csr_array((ones, places), shape=(len(self), len(self.codes)))

    def code_of(self, value: object) -> int:
        name = _name(value)
        for names in (self.names, [own.casefold() for own in self.names]):
            if name in names:
                return names.index(name)
            name = name.casefold()
        examples = ", ".join(map(repr, self.names[:8]))
        raise SegexploreError(f"No unit has {self.column}={value!r}. Values include {examples}.")


def grouping_by(text: TokenizedText, column: object) -> Grouping:
    matches = [name for name in text.units if name == column]
    matches = matches or [name for name in text.units if column_key(name) == column_key(column)]
    if not matches or matches[0] == "text":
        raise SegexploreError(f"There is no column {column!r} to split by. {usable_advice(text)}")
    if matches[0] not in text.groupings:
        text.groupings[matches[0]] = _grouping(text, matches[0])
    grouping: Grouping = text.groupings[matches[0]]
    return grouping


def usable_columns(text: TokenizedText) -> list[str]:
    """The columns with several values, of which some repeat."""
    names = [name for name in text.units if name not in ("text", "label", "time")]
    names.sort(key=lambda name: name == "section")
    return [name for name in names if 1 < len(grouping_by(text, name)) < len(text)]


def usable_advice(text: TokenizedText) -> str:
    if usable := usable_columns(text):
        return f"The usable columns are {', '.join(map(repr, usable))}."
    return "This text has no column with repeated values. Add one with corpus.with_columns."


def _grouping(text: TokenizedText, column: str) -> Grouping:
    cells = text.units[column].to_numpy(dtype=object)
    written = format_times(text.times) if column == "time" else list(map(_name, cells))
    codes, names = pd.factorize(np.array(written, dtype=object))
    values = cells[np.unique(codes, return_index=True)[1]]
    values[names == MISSING] = None
    return Grouping(column, values, names.tolist(), codes)


def _name(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return MISSING if is_missing(value) else str(value).strip() or MISSING
