"""What counts as one independent observation. Every test and interval asks here."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.columns import as_text, find_column

_ENOUGH = 6  # With fewer, no way of dealing them to two sides is rare.
_NOUNS = {"source": "file", "section": "section"}


class Samples(NamedTuple):
    """``codes`` has each unit's sample. ``noun`` says what one is, as in "each section"."""

    codes: np.ndarray
    noun: str


def samples_of(text: TokenizedText, column: object = None) -> Samples:
    """The values of the user's column, or else the largest wholes of which there are enough."""
    return text.remembered(("samples", repr(column)), lambda: next(possible_samples(text, column)))


def possible_samples(text: TokenizedText, column: object = None) -> Iterator[Samples]:
    """From the largest to the smallest. A shared date alone makes no sample."""
    units = text.units
    if column is not None:
        name = find_column(units, column, "sample")
        yield Samples(_numbered([_codes(units[name])]), f"value of “{name}”")
        return
    dates = [pd.factorize(text.times)[0]] if text.has_time_span else []
    for name, noun in _NOUNS.items():
        if name in units and units[name].notna().any():
            values = _codes(units[name])
            # A run of units outside any section, such as a book's front matter, is one sample.
            is_outside = units[name].isna().to_numpy()
            values = np.where(is_outside, -1 - np.cumsum(~is_outside), values)
            codes = _numbered([values, *dates])
            spans_dates = codes.max() > _numbered([values]).max()
            if _ENOUGH <= codes.max() + 1 < len(text):
                is_by_date = bool(dates) and codes.max() == _numbered(dates).max()
                dated = "date's text" if is_by_date else f"dated part of a {noun}"
                yield Samples(codes, dated if spans_dates else noun)
    if "speaker" in units and not dates:
        changes = [
            np.diff(_codes(units[name]), prepend=-1) != 0
            for name in ("source", "speaker")
            if name in units
        ]
        yield Samples(np.cumsum(np.any(changes, axis=0)) - 1, "speech")
    yield Samples(np.arange(len(text)), text.source.unit)


def _codes(values: pd.Series) -> np.ndarray:
    """A missing value is like no other."""
    texts = values if pd.api.types.is_string_dtype(values) else values.map(as_text)
    codes = pd.factorize(texts.replace("", None))[0]
    return np.where(codes < 0, len(codes) + np.arange(len(codes)), codes)


def _numbered(keys: list[np.ndarray]) -> np.ndarray:
    return pd.MultiIndex.from_arrays(keys).factorize()[0]
