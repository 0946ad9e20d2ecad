"""A text as a record of JSON values and numeric arrays, and back. The keys are the file format."""

import datetime as dt
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd

from segexplore.text.tokenized import Source, TokenizedText
from segexplore.text.units.columns import cleaned
from segexplore.text.units.dates import is_missing
from segexplore.text.words.analyzer import Analyzer
from segexplore.text.words.tokens import TokenTable

Record = dict[str, Any]

_TIMES: dict[str, Any] = {"datetime": dt.datetime, "date": dt.date, "time": dt.time}


def text_record(text: TokenizedText) -> Record:
    tokens = text.tokens
    analyzer = text.analyzer
    return {
        "columns": [
            [name, str(column.dtype), _column_values(column)] for name, column in text.units.items()
        ],
        "spellings": tokens.spellings.tolist(),
        "spelling_ids": tokens.spelling_ids,
        "terms": tokens.terms.tolist(),
        "term_ids": tokens.term_ids,
        "offsets": tokens.offsets,
        "language": analyzer.language,
        "stem": analyzer.stem,
        "stopwords": None if analyzer.stopwords is None else sorted(analyzer.stopwords),
        "lemmas": list(analyzer.lemmas.items()),
        "uses_dictionary": analyzer.uses_dictionary,
        "is_spaced": analyzer.is_spaced,
        "has_old_rules": analyzer.has_old_rules,
        "acronyms": sorted(analyzer.acronyms),
        "has_own_stopwords": analyzer.has_own_stopwords,
        "source": asdict(text.source),
        "edits": text.edits,
        "sorted_by": text.sorted_by,
        "dates_are_of_texts": text.dates_are_of_texts,
    }


def text_from(record: Record) -> TokenizedText:
    spellings, terms = (np.array(record[key], dtype=object) for key in ("spellings", "terms"))
    stopwords = None if record["stopwords"] is None else frozenset(record["stopwords"])
    return TokenizedText(
        pd.DataFrame(
            {name: _column_from(dtype, values) for name, dtype, values in record["columns"]}
        ),
        TokenTable(spellings, record["spelling_ids"], terms, record["term_ids"], record["offsets"]),
        Analyzer(
            record["language"],
            record["stem"],
            stopwords,
            dict(record["lemmas"]),
            record["uses_dictionary"],
            record["is_spaced"],
            record["has_old_rules"],
            frozenset(record["acronyms"]),
            record["has_own_stopwords"],
        ),
        _source_from(record["source"]),
        tuple(record["edits"]),
        record["sorted_by"],
        bool(record["dates_are_of_texts"]),
    )


def _source_from(record: Record) -> Source:
    lists = (tuple(record[key]) for key in ("left_out", "facts", "doubts"))
    left_out, facts, doubts = lists
    return Source(
        record["name"], record["format"], record["unit"], left_out, facts, doubts, record["call"]
    )


def _column_values(column: pd.Series) -> Any:
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biufMm":
        return column.to_numpy()
    return [_cell(value) for value in column.astype(object)]


def _column_from(dtype: str, values: Any) -> pd.Series:
    if isinstance(values, np.ndarray):
        return pd.Series(values)
    return pd.Series([_cell_from(value) for value in values], dtype=object).astype(dtype)


def _cell(value: Any) -> Any:
    """A JSON scalar as it is, anything else as [kind, content]; unknown kinds become text."""
    if isinstance(value, str | int | float | None):
        return value
    if is_missing(value):
        return None
    if isinstance(value, np.bool_ | np.integer | np.floating):
        return value.item()
    if isinstance(value, list | tuple):
        return ["list", [_cell(item) for item in value]]
    if isinstance(value, dict):
        return ["dict", [[str(key), _cell(item)] for key, item in value.items()]]
    return next(
        ([name, value.isoformat()] for name, kind in _TIMES.items() if isinstance(value, kind)),
        str(value),
    )


def _cell_from(value: Any) -> Any:
    if not isinstance(value, list):
        return cleaned(value)
    kind, content = value
    if kind == "list":
        return [_cell_from(item) for item in content]
    if kind == "dict":
        return {key: _cell_from(item) for key, item in content}
    return _TIMES[kind].fromisoformat(content)
