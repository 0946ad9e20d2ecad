"""Which columns of a table hold the text, the date and the label."""

import re
from typing import Any

import pandas as pd

from segexplore.errors import OptionError, SegexploreError
from segexplore.text.columns import column_key, find_column

_TEXT_NAMES = {"text", "body", "content", "fulltext", "message", "speech", "transcript", "texte"}
_TIME_NAMES = {"date", "time", "year", "datetime", "timestamp", "published", "createdat", "datum"}
_LABEL_NAMES = ("label", "title", "subject", "headline", "id")
_LOOKS_DATED = re.compile(
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|.{0,20}[A-Za-z]{3}.{0,9}[ -]\d{4}\b"
)
_CLOCK = re.compile(r"\d\d?:\d\d[\d:.,]*( ?[APap][Mm])?")


def table_roles(table: pd.DataFrame, text: str | None, time: str | bool | None) -> dict[str, Any]:
    """The ``text``, ``time`` and ``label`` arguments of `Corpus.from_frame`."""
    if table.empty:
        raise SegexploreError("The table has no rows.")
    samples = {name: table[name].dropna().head(300).map(str) for name in table}
    samples = {name: sample for name, sample in samples.items() if len(sample)}
    text = find_column(table, text, "text") if text else _text_column(samples)
    samples.pop(text, None)
    dated = find_column(table, time, "time") if isinstance(time, str) else None
    if time is None:
        dated = _time_column(samples)
    label = next((n for key in _LABEL_NAMES for n in samples if column_key(n) == key), None)
    return {"text": text, "time": dated, "label": label}


def _text_column(samples: dict[str, pd.Series]) -> str:
    lengths = {name: sample.str.len().mean() for name, sample in samples.items()}
    candidates = [name for name in samples if column_key(name) in _TEXT_NAMES]
    if len(candidates) != 1:
        wordy = {
            n: lengths[n]
            for n in candidates or samples
            if samples[n].str.contains(r"[^\W\d]").any()
        }
        candidates = [name for name, length in wordy.items() if length > max(wordy.values()) / 3]
    if len(candidates) != 1:
        listed = ", ".join(map(repr, candidates or samples))
        raise OptionError("Which column holds the text?", "text", f"Give text= one of: {listed}.")
    return candidates[0]


def _time_column(samples: dict[str, pd.Series]) -> str | None:
    def is_dated(name: str, sample: pd.Series) -> bool:
        if sample.str.fullmatch(_CLOCK).all() or sample.str.len().mean() > 40:
            return False
        if column_key(name) in _TIME_NAMES or re.search(r"(?i)(\b|_)(date|year)(\b|_)", name):
            return bool(sample.str.contains(r"\d").any())
        return column_key(name) not in _LABEL_NAMES and sample.str.match(_LOOKS_DATED).mean() > 0.9

    candidates = [name for name, sample in samples.items() if is_dated(name, sample)]
    if len(candidates) > 1:
        listed = ", ".join(map(repr, candidates))
        raise OptionError(
            "Which column holds the date?", "time", f"Give time= one of: {listed}; or time=False."
        )
    return candidates[0] if candidates else None
