"""JSON and JSON Lines: records as a table, or a speech recogniser's segments as a transcript."""

import json
from collections import Counter
from typing import Any

import pandas as pd

from segexplore.errors import SegexploreError
from segexplore.text.files.readers.base import Document, File, Paragraph
from segexplore.text.files.readers.subtitles import from_cues, time_code
from segexplore.text.limits import check_rows

_DEEPEST = 100
_MOST_KEYS = 100


def read_json(file: File) -> Document:
    text = file.text()
    try:
        content = _parsed(file, text)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data":
            return _from_lines(file, text)
        raise SegexploreError(f"{file.name} is no JSON: {error}.") from error
    records = _records_in(content)
    if not records:
        raise SegexploreError(f'{file.name} holds no list of records, such as [{{"text": "…"}}].')
    if isinstance(content, dict) and content.get("segments") is records and "start" in records[0]:
        cues = [
            Paragraph(
                str(record["text"]).strip(),
                place=time_code(record["start"]),
                speaker=str(record.get("speaker") or ""),
            )
            for record in records
        ]
        return from_cues([cue for cue in cues if cue.text])
    return _from_records(file, records)


def read_json_lines(file: File) -> Document:
    return _from_lines(file, file.text())


def _from_lines(file: File, text: str) -> Document:
    check_rows(text.count("}\n"))
    records = []
    for number, line in enumerate(text.split("\n"), start=1):
        try:
            if line.strip():
                records.append(dict(_parsed(file, line).items()))
        except (json.JSONDecodeError, AttributeError) as error:
            raise SegexploreError(
                f"Line {number} of {file.name} is no JSON object; JSON Lines has one on each line."
            ) from error
    return _from_records(file, records)


def _parsed(file: File, text: str) -> Any:
    try:
        return json.loads(text)
    except RecursionError as error:
        raise _too_deep(file) from error


def _too_deep(file: File) -> SegexploreError:
    return SegexploreError(f"{file.name} is nested more than {_DEEPEST} deep, which is the limit.")


def _records_in(content: Any) -> list[dict[str, Any]]:
    """A list of records or texts, the longest such list in an object, or a table as pandas writes it."""
    if isinstance(content, list):
        if all(isinstance(item, str) for item in content):
            return [{"text": item} for item in content]
        return content if all(isinstance(item, dict) for item in content) else []
    if not isinstance(content, dict) or not content:
        return []
    if {"columns", "data"} <= set(content):
        return [dict(zip(content["columns"], row, strict=True)) for row in content["data"]]
    values = list(content.values())
    lists = [
        value
        for value in values
        if isinstance(value, list) and value and all(isinstance(i, dict) for i in value)
    ]
    if lists:
        return content["segments"] if content.get("segments") in lists else max(lists, key=len)
    if all(isinstance(value, list) and len(value) == len(values[0]) for value in values):
        return [dict(zip(content, row, strict=True)) for row in zip(*values, strict=True)]
    if all(isinstance(value, dict) for value in values):
        if all(key.isdecimal() for key in values[0]):  # columns of numbered rows
            return [{name: value.get(row) for name, value in content.items()} for row in values[0]]
        return values
    return [content]


def _from_records(file: File, records: list[dict[str, Any]]) -> Document:
    check_rows(len(records))
    nested: list[Any] = records
    for _ in range(_DEEPEST):
        inner = (value.values() if isinstance(value, dict) else value for value in nested)
        nested = [value for values in inner for value in values if isinstance(value, dict | list)]
    if nested:
        raise _too_deep(file)
    uses = Counter(key for record in records for key in record)
    keys = list(uses)
    if len(keys) > _MOST_KEYS:
        keys = [key for key in keys if uses[key] > len(records) / 20]
    columns = {
        key: pd.Series([record.get(key) for record in records], dtype=object) for key in keys
    }
    document = Document(table=pd.DataFrame(columns))
    document.leave_out(len(uses) - len(keys), "keys that few records have")
    return document
