"""Splitting by a column, and reading or mending its values."""

from dataclasses import replace
from typing import Any

from segexplore.errors import SegexploreError
from segexplore.exploration.actions.history import recorded
from segexplore.exploration.state import Exploration, Now
from segexplore.text.corpus import Corpus, text_of
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.columns import as_text
from segexplore.text.units.grouping import grouping_by


def splitting_by(now: Now, column: str) -> Now:
    column = grouping_by(now.text, column).column if column else ""
    return replace(now.with_bookmark(split=column), narrowed_to=None, contrast=("", ""))


def narrowing_to(now: Now, value: str | None) -> Now:
    """Read only the passages of one value of the split."""
    return replace(now, narrowed_to=value, anchor=replace(now.anchor, page=None), panel="read")


def text_with_values_merged(now: Exploration[Any], value: str, into: str) -> TokenizedText:
    """The text in which two spellings of one value of the split count as one."""
    if now.split is None or value == into:
        raise SegexploreError("Choose two different values to count as one.")
    grouping = now.split.grouping
    old = grouping.values[grouping.code_of(value)]
    new = grouping.values[grouping.code_of(into)]
    column = grouping.column
    return text_of(Corpus(now.text).with_columns({column: {as_text(old): new}}, on=column))


def recording_merge(now: Now, merged: Now, value: str, into: str) -> Now:
    merged = replace(merged, contrast=("", "")).saying(f"“{value}” now counts as “{into}”.")
    return recorded(now, merged, f"counting {value} as {into}")
