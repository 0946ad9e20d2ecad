"""What a page knows of its text: its places, words, splits and themes."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import regex

from segexplore.exploration.base import Exploration
from segexplore.text.search.query import search
from segexplore.text.search.word_index import WORD
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.grouping import grouping_by, usable_columns
from segexplore.text.words.boundaries import UNSPACED
from segexplore.text.words.tokens import PHRASE_TAIL
from segexplore.views.pictures import look
from segexplore.views.sidebar.passages import citation

_MOST_VALUES = 500  # of a column that a page can be split by


def without_titles(text: TokenizedText, kept_columns: set[str]) -> TokenizedText:
    """Labels may be titles or subjects, so numbers take their place. A book's chapters stay."""
    is_book = not text.n_dated and 3 * len(text.sections) <= len(text) and not text.sorted_by
    sections = (
        text.units["section"] if is_book else pd.Series(None, index=text.units.index, dtype=object)
    )
    numbers = pd.Series(np.arange(len(text)) + 1).map(f"{text.source.unit} {{}}".format)
    titles = set(text.labels)
    kept = [
        own
        for own in text.units
        if own in kept_columns and titles.isdisjoint(grouping_by(text, own).names)
    ]
    columns = list(
        dict.fromkeys(["text", "label", "section", "time", *kept, *filter(None, [text.sorted_by])])
    )
    units = text.units[columns].assign(label=numbers.astype(object))
    if text.sorted_by != "section":
        units = units.assign(section=sections)
    return replace(text, units=units, source=replace(text.source, left_out=()), edits=())


def text_data(now: Exploration[Any], include_text: bool) -> dict[str, Any]:
    text, tokens = now.text, now.text.tokens
    groupings = [grouping_by(text, column) for column in usable_columns(text)]
    data = {
        "places": text.places.tolist(),
        "sections": [
            (look.shortened_place(name, 76), start, stop) for name, start, stop in text.sections
        ],
        "isDated": bool(text.n_dated),
        "words": tokens.words.tolist(),
        "termTotals": tokens.term_totals,
        "wordsPerUnit": np.diff(tokens.offsets),
        "splits": [
            {"column": own.column, "names": own.names, "codes": own.codes}
            for own in groupings
            if len(own) <= _MOST_VALUES or own.column == now.bookmark.split
        ],
        "split": now.bookmark.split,
        "themes": [
            {"name": name, "query": query, "units": search(text, query).units}
            for name, query in now.bookmark.themes
        ],
        "hues": [look.rgba(look.hue(number)) for number in range(6)],
    }
    if include_text:
        data |= {
            "citations": [citation(text, unit) for unit in range(len(text))],
            **_marks(text),
            **_spellings(text),
        }
    return data


def _marks(text: TokenizedText) -> dict[str, Any]:
    """Each counted word's term, its distance from the one before, and its length."""
    tokens, (starts, stops) = text.tokens, text.token_spans
    counted = np.flatnonzero(tokens.term_ids >= 0)
    heads = np.flatnonzero(np.append(tokens.term_ids, 0) != PHRASE_TAIL)
    starts, stops = starts[counted], stops[heads[np.searchsorted(heads, counted) + 1] - 1]
    since = np.maximum(np.append(0, stops[:-1]), text.text_offsets[tokens.unit_of(counted)])
    return {
        "terms": tokens.term_ids[counted],
        "gaps": starts - since,
        "lengths": stops - starts,
        "termsPerUnit": np.diff(tokens.counted_before),
    }


def _spellings(text: TokenizedText) -> dict[str, Any]:
    """Every spelling, in lists that `search` takes for inflections of one another."""
    analyzer, families = text.word_index.analyzer, dict[str, list[str]]()
    for spelling in sorted(set(regex.findall(f"(?V1){WORD}", "\n".join(text.texts)))):
        root = analyzer.root(analyzer.fold(spelling).casefold())
        families.setdefault(root, []).append(spelling)
    return {
        "families": list(families.values()),
        "unspaced": regex.sub(r"\\p\{(\w+)\}", r"\\p{Script=\1}", UNSPACED),
    }
