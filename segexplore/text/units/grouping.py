"""The units of a text grouped by a column: who speaks, which party, which file."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from segexplore.errors import SegexploreError
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.columns import MISSING, column_key, value_name
from segexplore.text.units.dates import format_times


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

    def table(self, codes: np.ndarray, columns: dict[str, Any]) -> pd.DataFrame:
        """The columns, after one of these values."""
        name = f"{self.column}_" if self.column in columns else self.column
        return pd.DataFrame(
            {name: pd.Series(self.values[codes], dtype=object).infer_objects(), **columns}
        )

    def code_of(self, value: object) -> int:
        name = value_name(value)
        for names in (self.names, [known.casefold() for known in self.names]):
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
    return text.remembered(("grouping", matches[0]), lambda: _grouping(text, matches[0]))


def walls_of(text: TokenizedText, column: str) -> np.ndarray:
    """The units at which a column changes. A run with no counted word joins the one before it."""
    if not column:
        return np.empty(0, dtype=np.int64)
    changes = np.flatnonzero(np.diff(grouping_by(text, column).codes)) + 1
    before = text.tokens.counted_before[[*changes, len(text)]]
    return changes[(before[:-1] > 0) & (np.diff(before) > 0)]


def side_by_side(text: TokenizedText, column: str) -> TokenizedText:
    """The text as a grid ``within`` this column sees it: undated, if each text has one date."""
    dates = np.unique(text.times[~np.isnat(text.times)])
    if len(dates) < 2 or not column:
        return text.with_dates_of_texts(len(dates) == 1)
    is_new_text = np.diff(grouping_by(text, column).codes) != 0
    is_new_date = np.diff(text.times.view(np.int64)) != 0
    return text.with_dates_of_texts(not (is_new_date & ~is_new_text).any())


def interleaving_notice(text: TokenizedText, column: str) -> str:
    """What to say if a column's values take turns, so that one value makes several texts."""
    walls = walls_of(text, column)
    if not len(walls):
        return ""
    n_values = len(grouping_by(text, column))
    if len(walls) < n_values:
        return ""
    return (
        f"The {n_values:,} values of “{column}” take turns, so they make {len(walls) + 1:,} texts: "
        f"one for each run. To see who talks alike, group by {column} instead."
    )


def blocks_with(text: TokenizedText, walls: np.ndarray) -> np.ndarray:
    """The text's block edges, with the walls in place of those that cut alike."""
    before = text.tokens.counted_before
    edges = text.block_edges
    return np.union1d(edges[~np.isin(before[edges], before[walls])], walls)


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
    written = format_times(text.times) if column == "time" else list(map(value_name, cells))
    codes, names = pd.factorize(np.array(written, dtype=object))
    values = cells[np.unique(codes, return_index=True)[1]]
    values[names == MISSING] = None
    return Grouping(column, values, names.tolist(), codes)
