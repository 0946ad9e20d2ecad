"""JSON and JSON Lines: records as a table, or a speech recogniser's segments as a transcript."""

import json
from collections import Counter
from typing import Any

import pandas as pd

from segexplore.errors import SegexploreError
from segexplore.text.files.readers.base import Document, File, OtherKindError, Paragraph
from segexplore.text.files.readers.subtitles import time_code
from segexplore.text.limits import ROWS
from segexplore.text.units.columns import cleaned

_DEEPEST = 100
_MOST_KEYS = 100
_SAMPLE = 500  # So many records show where the words are.
_FAR_MORE = 2
_MOST_WORDS = 0.7


def read_json(file: File) -> Document:
    text = file.text()
    try:
        content = _parsed(file, text)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            return _from_lines(file, text)
        raise SegexploreError(f"{file.name} is no JSON: {error}.") from error
    _check_depth(file, [content])
    records = _records_in(content)
    if not records:
        raise OtherKindError(f'{file.name} holds no list of records, such as [{{"text": "…"}}].')
    if cues := _cues_in(content):
        return Document(cues, unit="cue")
    document = _from_records(records)
    assert document.table is not None
    if len(records) == 1 and (n_words := _n_words(content)):
        share = _n_words(document.table.to_numpy().tolist()) / n_words
        if share < _MOST_WORDS:
            document.doubts.append(
                f"The file has lists of several kinds. The one that was read has {share:.0%} of its words."
            )
    return document


def _cues_in(content: Any) -> list[Paragraph]:
    """A speech recogniser's pieces of text, each with its start in seconds."""
    if not isinstance(content, dict):
        return []
    cues = []
    for record in (
        content.get("segments") or content.get("chunks") or content.get("transcription") or ()
    ):
        if not isinstance(record, dict) or "text" not in record:
            return []
        start = record.get("start", (record.get("timestamp") or [None])[0])
        start = record["offsets"]["from"] / 1000 if "offsets" in record else start
        if not isinstance(start, int | float):
            return []
        speaker = str(record.get("speaker") or "")
        cues.append(Paragraph(str(record["text"]).strip(), place=time_code(start), speaker=speaker))
    return [cue for cue in cues if cue.text]


def read_json_lines(file: File) -> Document:
    return _from_lines(file, file.text())


def _from_lines(file: File, text: str) -> Document:
    ROWS.check(text.count("}\n"))
    records = []
    for number, line in enumerate(text.split("\n"), start=1):
        try:
            if line.strip():
                records.append(dict(_parsed(file, line).items()))
        except (json.JSONDecodeError, AttributeError) as error:
            raise SegexploreError(
                f"Line {number} of {file.name} is no JSON object; JSON Lines has one on each line."
            ) from error
    _check_depth(file, records)
    return _from_records(records)


def _parsed(file: File, text: str) -> Any:
    try:
        return json.loads(text)
    except RecursionError as error:
        raise _too_deep(file) from error


def _too_deep(file: File) -> SegexploreError:
    return SegexploreError(f"{file.name} is nested more than {_DEEPEST} deep, which is the limit.")


def _records_in(content: Any) -> list[dict[str, Any]]:
    """A list of records or texts, an object that holds such lists, or a table as pandas writes it."""
    if isinstance(content, list):
        if all(isinstance(item, str) for item in content):
            return [{"text": item} for item in content]
        return content if all(isinstance(item, dict) for item in content) else []
    if not isinstance(content, dict) or not content:
        return []
    if {"columns", "data"} <= set(content):
        return [dict(zip(content["columns"], row, strict=True)) for row in content["data"]]
    values = list(content.values())
    if len(values) > 1 and all(map(_is_records, values)) and _have_one_form(values):
        return [{"group": key} | record for key, records in content.items() for record in records]
    if sum(isinstance(value, str) and _n_words(value) > 9 for value in values) > max(
        3, 0.8 * len(values)
    ):
        return [{"title": key, "text": text} for key, text in content.items()]
    if any(map(_is_records, values)):
        return [content]
    if all(isinstance(value, list) and len(value) == len(values[0]) for value in values):
        return [dict(zip(content, row, strict=True)) for row in zip(*values, strict=True)]
    if all(isinstance(value, dict) for value in values):
        if all(key.isdecimal() for key in values[0]):  # columns of numbered rows
            return [{name: value.get(row) for name, value in content.items()} for row in values[0]]
        return values
    return [content]


def _check_depth(file: File, values: list[Any]) -> None:
    nested = [value for value in values if isinstance(value, dict | list)]
    for _ in range(_DEEPEST):
        inner = (value.values() if isinstance(value, dict) else value for value in nested)
        nested = [item for items in inner for item in items if isinstance(item, dict | list)]
    if nested:
        raise _too_deep(file)


def _is_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)


def _have_one_form(lists: list[list[dict[str, Any]]]) -> bool:
    """Lists by year or by speaker hold records of one kind, unlike a list of posts beside one of users."""
    first = set(lists[0][0])
    return all(len(first & set(own[0])) > len(first | set(own[0])) / 2 for own in lists)


def _may_be_rows(value: Any) -> bool:
    """A list of whole texts counts as records too. A list of tags does not."""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return _n_words(value) > 4 * len(value)
    return _is_records(value)


def _records_of(key: str, value: Any) -> list[dict[str, Any]]:
    """Once a key is known to hold the rows, all that it holds is read, however short."""
    items = value if isinstance(value, list) else [value]
    return [item if isinstance(item, dict) else {key: item} for item in items if item is not None]


def _flat(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """An object inside a record gives columns such as "author.name". Text in styled pieces is joined."""
    flat: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat |= _flat(value, f"{prefix}{key}.")
        elif (
            key == "text"
            and isinstance(value, list)
            and any(isinstance(piece, dict) for piece in value)
        ):
            pieces = (
                piece.get("text", "") if isinstance(piece, dict) else piece for piece in value
            )
            flat[f"{prefix}{key}"] = "".join(map(str, pieces))
        else:
            flat[f"{prefix}{key}"] = value
    return flat


def _without_lists_of_one(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """R and web scrapers write each single value as a list."""
    cells = ((key, value) for row in rows for key, value in row.items() if isinstance(value, list))
    is_single: dict[str, bool] = {}
    for key, value in cells:
        is_plain = len(value) < 2 and not any(isinstance(item, dict | list) for item in value)
        is_single[key] = is_single.get(key, True) and is_plain
    for key in [key for key, is_so in is_single.items() if is_so]:
        for row in rows:
            if isinstance(row.get(key), list):
                row[key] = next(iter(row[key]), None)
    return rows


def _n_words(value: Any) -> int:
    if isinstance(value, str):
        return value.count(" ")
    if isinstance(value, dict | list):
        return sum(map(_n_words, value.values() if isinstance(value, dict) else value))
    return 0


def _rows(records: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The one rule for nesting: the rows are those records that hold most of the words.

    If a list inside the records holds far more than they do themselves, its records are the rows.
    Each gets the other values of the record that it is in.
    """
    rows = _without_lists_of_one(list(map(_flat, records)))
    words = Counter[str]()
    lists = set()
    for row in rows[:: max(1, len(rows) // _SAMPLE)]:
        words.update({key: _n_words(value) for key, value in row.items()})
        lists |= {key for key, value in row.items() if _may_be_rows(value)}
    inner = max(lists, key=lambda key: (words[key], key), default=None)
    own_words = sum(count for key, count in words.items() if key not in lists)
    if inner is None or (words[inner] <= _FAR_MORE * own_words and len(rows) > 1):
        return rows
    children = []
    for row in rows:
        # What a single outer object says is the same for every row, and so tells nothing.
        shared = {key: value for key, value in row.items() if key not in lists and len(rows) > 1}
        for child in _records_of(inner, row.get(inner)):
            children.append(
                {(f"outer.{key}" if key in child else key): value for key, value in shared.items()}
                | child
            )
    return _rows(children)


def _from_records(records: list[dict[str, Any]]) -> Document:
    ROWS.check(len(records))
    records = _rows(records)
    ROWS.check(len(records))
    uses = Counter(key for record in records for key in record)
    keys = list(uses)
    if len(keys) > _MOST_KEYS:
        keys = [key for key in keys if uses[key] > len(records) / 20]
    # An escape in JSON may be half an emoji, which pandas cannot hold as a string.
    columns = {
        cleaned(key): pd.Series([cleaned(record.get(key)) for record in records], dtype=object)
        for key in keys
    }
    document = Document(table=pd.DataFrame(columns))
    document.leave_out(len(uses) - len(keys), "keys that few records have")
    return document
