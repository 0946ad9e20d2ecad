"""Texts put together, and columns and sections put to them."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from segexplore.errors import SegexploreError
from segexplore.text.files.folders import matching_titles
from segexplore.text.limits import UNITS, WORDS
from segexplore.text.tokenized import Source, TokenizedText
from segexplore.text.units.columns import (
    as_list,
    as_text,
    cleaned,
    cleaned_column,
    column_key,
    find_column,
    section_column,
    twin_of_speaker,
)
from segexplore.text.units.dates import parse_times
from segexplore.text.units.table_roles import with_time_column
from segexplore.text.words.tokens import TokenTable

_COUNTED_PLACE = re.compile(r"¶(\d+)(\.\d+)?")
_OWN_PLACE = re.compile(r"¶[\d.]+|(?:line|p\.|§) \S+|\d+:\d\d:\d\d")


def stacked(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Tables of units as one. Each name goes in ``source``, and before its sections and labels."""
    frames = []
    for name, table in tables.items():
        opening = re.compile(rf"{re.escape(name)}(?!\w)")
        sections = [
            section
            if section and opening.match(section)
            else ", ".join(filter(None, [name, section]))
            for section in table["section"]
        ]
        labels = [
            label
            if opening.match(label)
            else f"{name}, {label}"
            if section and label.startswith(section)
            else f"{name} {label}"
            for label, section in zip(table["label"], table["section"], strict=True)
        ]
        renamed = table.rename(columns={"source": "source_"}).reset_index(drop=True)
        texts = {"section": sections, "label": labels, "source": [name] * len(table)}
        frames.append(
            renamed.assign(
                **{key: pd.Series(column, dtype=object) for key, column in texts.items()}
            )
        )
    return pd.concat(frames, ignore_index=True)


def concatenated(texts: Mapping[str, TokenizedText]) -> TokenizedText:
    """Each text keeps its own terms, as they were counted."""
    parts = list(texts.values())
    UNITS.check(sum(map(len, parts)))
    WORDS.check(sum(len(part.tokens.term_ids) for part in parts))
    units = {part.source.unit for part in parts}
    left_out = [f"{name}: {what}" for name, part in texts.items() for what in part.source.left_out]
    facts = [f"{name}: corpus{''.join(part.edits)}" for name, part in texts.items() if part.edits]
    facts += [
        f"{name} was tokenised otherwise: {part.analyzer.describe()}"
        for name, part in texts.items()
        if part.analyzer != parts[0].analyzer
    ]
    source = Source(
        ", ".join(texts),
        "",
        units.pop() if len(units) == 1 else "unit",
        tuple(left_out),
        tuple(facts),
        tuple(f"{name}: {doubt}" for name, part in texts.items() for doubt in part.source.doubts),
    )
    table = stacked({name: part.units for name, part in texts.items()})
    tokens = TokenTable.concatenated([part.tokens for part in parts])
    return _in_time_order(TokenizedText(table, tokens, parts[0].analyzer, source))


def with_columns(text: TokenizedText, columns: Any, on: str | None) -> TokenizedText:
    if not isinstance(columns, Mapping | pd.DataFrame):
        raise SegexploreError('columns must be a DataFrame or a dict, such as {"party": values}.')
    if on is None:
        added = {
            str(name): as_list(str(name), values, len(text)) for name, values in columns.items()
        }
        table = pd.DataFrame({name: pd.Series(values) for name, values in added.items()})
    else:
        table = _joined(text, columns, on)
    if "text" in table:
        raise SegexploreError(
            "The column 'text' cannot be replaced. Make a new corpus with Corpus.from_frame."
        )
    dated = next((name for name in table if column_key(name) in ("time", "date")), None)
    if dated is None and on is not None and not text.n_dated:
        table, dated = with_time_column(table, None)
    units = text.units.assign(**{cleaned(name): cleaned_column(table[name]) for name in table})
    if (twin := twin_of_speaker(text.units)) and (twin in table) != ("speaker" in table):
        names = units[twin if twin in table else "speaker"]
        units = units.assign(**{twin: names, "speaker": names})
    units["label"] = pd.Series([as_text(label) for label in units["label"]], dtype=object)
    units["section"] = section_column(units["section"], len(text))
    if dated is not None:
        units["time"] = parse_times(table[dated].tolist())
    return _in_time_order(replace(text, units=units))


def _joined(text: TokenizedText, columns: Any, on: str) -> pd.DataFrame:
    """A row for each unit. Where no row matches, a column that exists keeps its value."""
    key_column = text.units[find_column(text.units, on, "on")]
    keys = key_column.map(as_text)
    if isinstance(columns, Mapping) and all(isinstance(v, Mapping) for v in columns.values()):
        table = pd.DataFrame(columns)
    else:
        table = pd.DataFrame(columns)
        has_key = column_key(on) in map(column_key, table) or table.index.name is None
        table = table.set_index(find_column(table, on, "on")) if has_key else table
    table.index = table.index.map(as_text)
    if key_column.name == "source":
        table.index = matching_titles(table.index.to_series(), keys.unique().tolist()).to_numpy()
        table = table[table.index.notna()]
    if table.index.has_duplicates:
        key = table.index[table.index.duplicated()][0]
        raise SegexploreError(f"The table has several rows for {on}={key!r}. Keep one.")
    is_matched = keys.isin(table.index)
    if not is_matched.any():
        examples = ", ".join(map(repr, keys.unique()[:5]))
        raise SegexploreError(f"No row of the table matches a unit's {on}, such as {examples}.")
    table = table.reindex(keys).reset_index(drop=True).rename(columns=str)
    for name in table.columns.intersection(text.units.columns):
        table[name] = table[name].astype(object).where(is_matched, text.units[name].astype(object))
    return table


def _in_time_order(text: TokenizedText) -> TokenizedText:
    order = np.argsort(text.times, kind="stable")
    if (np.diff(order) > 0).all():
        return text
    return replace(text.take(order, ""), edits=text.edits)


def with_sections(text: TokenizedText, names: Any) -> pd.DataFrame:
    """Labels that were made of a section and a place follow. Paragraphs count anew in each section."""
    sections = section_column(names, len(text))
    labels = []
    count = 0
    last_section = None
    last_paragraph = None
    for label, old, new in zip(text.labels, text.units["section"], sections, strict=True):
        place = label.removeprefix(f"{old} ") if old else label
        if new != last_section:
            count = 0
            last_section = new
            last_paragraph = None
        if counted := _COUNTED_PLACE.fullmatch(place):
            count += (old, counted[1]) != last_paragraph
            last_paragraph = old, counted[1]
            place = place if new == old else f"¶{count}{counted[2] or ''}"
        labels.append(
            " ".join(filter(None, [new, place])) if _OWN_PLACE.fullmatch(place) else label
        )
    return text.units.assign(section=sections, label=pd.Series(labels, dtype=object))
