"""Checking the lists and table columns that a corpus is made from."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from segexplore.errors import OutOfRangeError, SegexploreError
from segexplore.text.limits import UNITS, WORDS, check_words
from segexplore.text.units.dates import TIME_DTYPE, format_times, is_missing, parse_times

MISSING = "(missing)"
# XML forbids these, so they would break an SVG figure. Surrogates break JSON and CSV too.
# A terminal's colour code goes as a whole, or its digits would cling to a word.
_UNPRINTABLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def value_name(value: object) -> str:
    """A cell of a column, as it is shown and compared."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return MISSING if is_missing(value) else str(value).strip() or MISSING


def as_list(
    name: str, values: Any, length: int | None = None, most: int = UNITS.ceiling
) -> list[Any]:
    if isinstance(values, str | bytes):
        raise SegexploreError(
            f"{name} must be a list, not one string. Put it in a list, split it into parts, "
            "or open a file with sx.read(path)."
        )
    if isinstance(values, pd.DataFrame):
        raise SegexploreError(f"{name} must be a list. For a table, use Corpus.from_frame.")
    if not isinstance(values, Iterable) or isinstance(values, Mapping):
        raise SegexploreError(f"{name} must be a list, not {type(values).__name__}.")
    # An endless generator is stopped just past the limit, and then refused by the caller.
    listed = list(islice(values, most + 1))
    if length is not None and len(listed) != length:
        raise SegexploreError(f"{name} has {len(listed)} values for {length} units: give one each.")
    return listed


def as_mask(values: Any, length: int) -> np.ndarray:
    listed = as_list("A mask", values) if pd.api.types.is_list_like(values) else [None]
    if not all(isinstance(value, bool | np.bool_) for value in listed):
        raise OutOfRangeError(
            "Take a slice, corpus[a:b], or give True or False for each unit. "
            "For one unit, use corpus.units or corpus.tokens(i)."
        )
    return np.array(as_list("The mask", listed, length), dtype=bool)


def as_texts(values: Any) -> list[str]:
    listed = as_list("texts", values)
    UNITS.check(len(listed))
    strings = [value for value in listed if isinstance(value, str)]
    check_words(strings, sum(map(len, strings)))
    return [as_text(value) for value in listed]


def as_token_lists(values: Any) -> list[Sequence[str]]:
    listed = as_list("token_lists", values)
    UNITS.check(len(listed))
    lists: list[Sequence[str]] = []
    n_words = 0
    most = WORDS.most
    for tokens in listed:
        if type(tokens) not in (list, tuple):
            tokens = (
                [] if is_missing(tokens) else as_list("Each unit of token_lists", tokens, most=most)
            )
        lists.append(tokens)
        n_words += len(tokens)
        if n_words > most:
            WORDS.check(n_words)
    return lists


def as_text(value: Any) -> str:
    if is_missing(value):
        return ""
    if isinstance(value, bytes):
        raise SegexploreError("A text is bytes. Decode it, or open the file with sx.read(path).")
    if isinstance(value, list | tuple | np.ndarray):
        raise SegexploreError(
            "A text is a list, and not a string.", "For lists of tokens, use Corpus.from_tokens."
        )
    if isinstance(value, float) and value.is_integer():
        value = int(value)  # A column of chapter numbers with a gap comes as floats.
    return unicodedata.normalize("NFC", cleaned(str(value)))


def cleaned(value: Any) -> Any:
    """Any value, with no character in it that could be neither shown nor saved.

    Half an emoji becomes a question mark, and a control character a space. Lengths stay the same.
    """
    if isinstance(value, str):
        # The pattern is slow, and nearly every text passes this quicker test.
        if value.replace("\n", "").isprintable():
            return value
        return _UNPRINTABLE.sub(lambda match: " " if match[0] < " " else "?", value)
    if isinstance(value, list):
        return [cleaned(item) for item in value]
    if isinstance(value, dict):
        return {cleaned(key): cleaned(item) for key, item in value.items()}
    return value


def cleaned_column(column: pd.Series) -> pd.Series:
    if column.dtype.kind != "O":
        return column
    values = column.tolist()
    clean = [cleaned(value) for value in values]
    if all(old is new for old, new in zip(values, clean, strict=True)):
        return column
    return pd.Series(clean, index=column.index, dtype=object)


def unit_table(
    texts: list[str], times: Any, labels: Any, sections: Any, dayfirst: bool | None = None
) -> pd.DataFrame:
    """The table of units, in time order. Its index is each unit's place in the input."""
    size = len(texts)
    moments = np.full(size, "NaT", dtype=TIME_DTYPE)
    if times is not None:
        moments = parse_times(as_list("times", times, size), dayfirst)
    if labels is not None:
        labels = [as_text(label) for label in as_list("labels", labels, size)]
    elif not np.isnat(moments).all():
        labels = format_times(moments)
    else:
        labels = [f"unit {number}" for number in range(size)]
    table = pd.DataFrame(
        {
            "text": pd.Series(texts, dtype=object),
            "label": pd.Series(labels, dtype=object),
            "section": section_column(sections, size),
            "time": moments,
        }
    )
    return table.sort_values("time", kind="stable")


def section_column(sections: Any, size: int) -> pd.Series:
    if sections is None:
        return pd.Series([None] * size, dtype=object)
    names = as_list("sections", sections, size)
    return pd.Series([as_text(name) or None for name in names], dtype=object)


def column_key(name: Any) -> str:
    return "".join(str(name).replace("_", " ").casefold().split())


def find_column(frame: pd.DataFrame, name: Any, role: str) -> Any:
    """The column of that name, whatever its case and spaces."""
    matches = [column for column in frame.columns if column == name]
    # A table's "Speaker" is copied to "speaker", which then answers to every other spelling.
    matches = matches or [column for column in frame.columns if column == column_key(name)]
    matches = matches or [c for c in frame.columns if column_key(c) == column_key(name)]
    if len(matches) != 1:
        problem = "several columns are" if matches else "no column is"
        listed = ", ".join(map(repr, frame.columns))
        cause = f"{problem.capitalize()} named {name!r}. The columns are {listed}."
        raise SegexploreError(cause, f"Give {role}= one of them.")
    return matches[0]


def twin_of_speaker(units: pd.DataFrame) -> str | None:
    """The table's own column, such as "Speaker", of which "speaker" is a copy."""
    twins = (name for name in units if name != "speaker" and column_key(name) == "speaker")
    has_copy = "speaker" in units
    return next((name for name in twins if has_copy and units[name].equals(units["speaker"])), None)


def with_other_columns(units: pd.DataFrame, others: pd.DataFrame) -> pd.DataFrame:
    """Add the remaining columns of a table, renaming those whose name is taken."""
    added: dict[str, pd.Series] = {}
    for name, column in others.reset_index(drop=True).items():
        free_name = cleaned(str(name))
        while free_name in units or free_name in added:
            free_name += "_"
        added[free_name] = cleaned_column(column)
    return pd.concat([units, pd.DataFrame(added, index=units.index)], axis=1)
