"""What a page knows of its text: its places, words, splits and themes."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import regex

from segexplore.exploration.split import OTHERS, Split
from segexplore.exploration.state import Exploration
from segexplore.text.search.word_index import WORD
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.grouping import grouping_by
from segexplore.text.words.boundaries import UNSPACED
from segexplore.text.words.tokens import PHRASE_TAIL


def without_titles(text: TokenizedText, needed_columns: set[str]) -> TokenizedText:
    """Labels may be titles or subjects, so numbers take their place. A book's chapters stay."""
    titles = set(text.labels)
    numbers = pd.Series(np.arange(len(text)) + 1, index=text.units.index)
    is_book = not text.n_dated and 3 * len(text.sections) <= len(text) and not text.sorted_by
    units = text.units[["text", "label", "section", "time"]].assign(
        label=numbers.map(lambda number: f"{text.source.unit} {number}").astype(object),
        section=text.units["section"] if is_book else pd.Series(None, numbers.index, dtype=object),
    )
    for column in needed_columns & set(text.units) - {"time"}:
        grouping = grouping_by(text, column)
        if titles.isdisjoint(grouping.names):
            units[column] = text.units[column]
        else:
            units[column] = [f"{column} {code + 1}" for code in grouping.codes]
    return replace(
        text, units=units, source=replace(text.source, left_out=(), doubts=(), call=""), edits=()
    )


def text_data(now: Exploration[Any], include_text: bool) -> dict[str, Any]:
    text = now.text
    data = {
        "places": _places(text),
        "words": text.tokens.words.tolist(),
        "termTotals": text.tokens.term_totals,
        "split": now.split and _split(now.split),
        "themes": [theme._asdict() for theme in now.bookmark.themes],
    }
    if include_text:
        data["citations"] = [text.citation(unit) for unit in range(len(text))]
        data |= _marks(text) | _spellings(text)
    return data


def _places(text: TokenizedText) -> list[str]:
    """What a zoomed page calls each unit. Where units are sorted by a column, that is its value."""
    if not text.sorted_by:
        return list(text.places)
    return [name for name, start, stop in text.sections for _ in range(start, stop)]


def _split(split: Split) -> dict[str, Any]:
    grouping = split.grouping
    others = np.unique(grouping.codes[split.units_of(OTHERS)])
    return {
        "column": grouping.column,
        "names": grouping.names,
        "codes": grouping.codes,
        "others": {"name": OTHERS, "codes": others},
    }


def _marks(text: TokenizedText) -> dict[str, Any]:
    """Where each counted word is: its distance from the one before, and its length.

    Its term is looked up by its spelling, which takes far less room than a number for each word.
    """
    tokens = text.tokens
    starts, stops = text.token_spans
    counted = np.flatnonzero(tokens.term_ids >= 0)
    heads = np.flatnonzero(np.append(tokens.term_ids, 0) != PHRASE_TAIL)
    starts = starts[counted]
    stops = stops[heads[np.searchsorted(heads, counted) + 1] - 1]
    since = np.maximum(np.append(0, stops[:-1]), text.text_offsets[tokens.unit_of(counted)])
    row = "\n".join(text.texts)
    term_of: dict[str, int] = {}
    exceptions = {}
    words = zip(starts.tolist(), stops.tolist(), tokens.term_ids[counted].tolist(), strict=True)
    for number, (start, stop, term) in enumerate(words):
        if term_of.setdefault(row[start:stop], term) != term:
            exceptions[number] = term
    return {
        "termOf": list(term_of.items()),
        "termExceptions": exceptions,
        "gaps": starts - since,
        "lengths": stops - starts,
        "termsPerUnit": np.diff(tokens.counted_before),
    }


def _spellings(text: TokenizedText) -> dict[str, Any]:
    """Every spelling, in lists that `search` takes for inflections of one another."""
    analyzer = text.word_index.analyzer
    families: dict[str, list[str]] = {}
    for spelling in sorted(set(regex.findall(f"(?V1){WORD}", "\n".join(text.texts)))):
        root = analyzer.root(analyzer.fold(spelling).casefold())
        families.setdefault(root, []).append(spelling)
    return {
        "families": list(families.values()),
        "unspaced": regex.sub(r"\\p\{(\w+)\}", r"\\p{Script=\1}", UNSPACED),
    }
