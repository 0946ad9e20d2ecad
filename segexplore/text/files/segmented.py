"""Texts that come with their segmentations: JSON Lines, and files in Choi's format."""

import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from natsort import natsorted

from segexplore.errors import SegexploreError
from segexplore.text.files.folders import Files, files_in_folder, files_in_zip
from segexplore.text.files.formats import naming_damage, open_file
from segexplore.text.files.readers.base import File
from segexplore.text.units.columns import as_text

_TEXT_KEYS = ("units", "sentences", "paragraphs", "utterances", "text")
_NAME_KEYS = ("name", "id", "doc_id", "title")
_REFERENCES = ("reference", "ref", "gold", "truth")
_JSON_LINES = (".jsonl", ".ndjson")
_SEPARATOR = re.compile(r"\s*={8,}(?:,.*)?\s*")  # Wiki-727k puts a heading after it.
_OPENS_WITH_SEPARATOR = re.compile(r"\s*={8,}(?:,.*)?[ \t]*\n(?![\s=]*$)")
_GLANCE = 20  # So many records or files show what kind they are.


@dataclass(frozen=True)
class Segmented:
    """``systems`` are as `compare` takes them. ``unread`` has places, and what was wrong there."""

    name: str
    texts: Mapping[Any, Any]
    systems: Mapping[str, Any]
    unread: tuple[tuple[str, str], ...] = ()

    @property
    def reference(self) -> str | None:
        """The system whose name says that it is the reference."""
        return next((name for name in self.systems if name.casefold() in _REFERENCES), None)


def read_segmented(path: str | os.PathLike[str], encoding: str | None = None) -> Segmented:
    location = Path(path).expanduser()
    name = as_text(location.resolve().name)
    files = _files_at(location, encoding)
    records = [own for own in files if own.lower().endswith(_JSON_LINES)]
    return _from_json_lines(name, files, records) if records else _from_choi(name, files)


def holds_segmentations(path: Path, encoding: str | None) -> bool:
    """Whether the files look like these, and not like an ordinary text or table."""
    files = _files_at(path, encoding)
    for name in natsorted(files)[:_GLANCE]:
        file = files[name]()
        if name.lower().endswith(_JSON_LINES):
            records = map(_record, file.text().split("\n")[:_GLANCE])
            return any(_segmentations(record) for record in records if _text_key(record))
        if b"========" in file.data[:100] and _is_choi(file.text()):
            return True
    return False


def _files_at(path: Path, encoding: str | None) -> Files:
    if path.is_dir():
        return files_in_folder(path, encoding)
    file = open_file(path, encoding)
    return files_in_zip(file) if path.suffix.lower() == ".zip" else {file.name: lambda: file}


def _from_json_lines(name: str, files: Files, names: list[str]) -> Segmented:
    texts: dict[str, Any] = {}
    records = {}
    unread = []
    for file_name in natsorted(names):
        for number, line in enumerate(_text_of(files[file_name]()).split("\n"), start=1):
            place = f"line {number}" if len(names) == 1 else f"{file_name}, line {number}"
            record = _record(line)
            text_key = _text_key(record)
            if text_key is None:
                if line.strip():
                    unread.append((place, _fault_in(line)))
                continue
            title = next(
                (str(record[key]) for key in _NAME_KEYS if record.get(key) not in (None, "")), place
            )
            title = f"{title} ({place})" if title in texts else title
            texts[title] = record[text_key]
            records[title] = record
    found = dict.fromkeys(key for record in records.values() for key in _segmentations(record))
    if not found:
        raise SegexploreError(
            f"{name} has no segmentations. Each line needs its text under one of the keys "
            f"{', '.join(_TEXT_KEYS)}, and a list under each system's name."
        )
    systems = {key: {title: record.get(key) for title, record in records.items()} for key in found}
    return Segmented(name, texts, systems, tuple(unread))


def _fault_in(line: str) -> str:
    try:
        json.loads(line)
    except (ValueError, RecursionError) as error:
        return f"It is no valid JSON ({getattr(error, 'msg', 'too deep')}, at character {getattr(error, 'colno', 1)})."
    return f"It is no JSON object with one of the keys {', '.join(_TEXT_KEYS)}."


def _record(line: str) -> dict[str, Any]:
    """The systems may stand beside the text, or together in an object of their own."""
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    if not isinstance(record, dict):
        return {}
    groups = [value for value in record.values() if isinstance(value, dict)]
    nested = {
        key: value for group in groups for key, value in group.items() if isinstance(value, list)
    }
    return nested | record


def _text_key(record: dict[str, Any]) -> str | None:
    return next((key for key in _TEXT_KEYS if isinstance(record.get(key), str | list)), None)


def _segmentations(record: dict[str, Any]) -> list[str]:
    """The keys of lists of whole numbers, and of lists long enough to be the text's chunks."""
    length = len(str(record[_text_key(record) or ""]))

    def is_one(values: list[Any]) -> bool:
        items = [
            item for value in values for item in (value if isinstance(value, list) else [value])
        ]
        if all(isinstance(item, str) for item in items):
            return sum(map(len, items)) > length / 2
        return all(isinstance(item, int | float) and not item % 1 for item in items)

    others = {key: value for key, value in record.items() if key not in _TEXT_KEYS}
    return [key for key, value in others.items() if isinstance(value, list) and is_one(value)]


def _is_choi(text: str) -> bool:
    """A title between two rules starts alike, but such a file does not end in one."""
    last_line = text.rstrip().rpartition("\n")[2]
    has_headings = bool(re.match(r"\s*={8,},", text))
    return bool(
        _OPENS_WITH_SEPARATOR.match(text) and (has_headings or _SEPARATOR.fullmatch(last_line))
    )


def _from_choi(name: str, files: Files) -> Segmented:
    segmentations = {}
    unread = []
    for file_name in natsorted(files):
        try:
            segmentations[PurePosixPath(file_name)] = _segments(_text_of(files[file_name]()))
        except SegexploreError as error:
            unread.append((file_name, error._cause))
    if not segmentations:
        raise SegexploreError(
            f"{name} has no JSON Lines, and no files with lines of ========== between segments."
        )
    systems: dict[str, dict[str, Any]] = defaultdict(dict)
    for path, (system, title) in _systems_and_titles(segmentations).items():
        systems[system][title] = segmentations[path]
    found = Segmented(name, {}, systems)
    texts: dict[str, list[str]] = {}
    for system in [found.reference or next(iter(systems)), *systems]:
        for title, segments in systems[system].items():
            texts.setdefault(title, [unit for segment in segments for unit in segment])
    return Segmented(name, texts, dict(systems), tuple(unread))


def _segments(text: str) -> list[list[str]]:
    segments: list[list[str]] = [[]]
    for line in text.split("\n"):
        if _SEPARATOR.fullmatch(line):
            segments.append([])
        elif line.strip():
            segments[-1].append(line.strip())
    if len(segments) == 1:
        raise SegexploreError("It has no line of ========== between segments.")
    return [segment for segment in segments if segment]


def _systems_and_titles(
    segmentations: Mapping[PurePosixPath, list[list[str]]],
) -> dict[PurePosixPath, tuple[str, str]]:
    """Several files of one text differ in their top folder, or else in their ending."""
    by_folder = {
        path: (path.parts[0], str(PurePosixPath(*path.parts[1:]).with_suffix("")))
        for path in segmentations
        if len(path.parts) > 1
    }
    # Choi's own folders repeat their files' names, for different texts.
    copies = Counter(
        (title, str(segmentations[path][:1])[:40]) for path, (_, title) in by_folder.items()
    )
    has_copies = sum(n for n in copies.values() if n > 1) > len(segmentations) / 2
    if has_copies and len(set(by_folder.values())) == len(segmentations):
        return by_folder
    if len({path.suffix for path in segmentations}) > 1:
        return {
            path: (path.suffix[1:] or "no ending", str(path.with_suffix("")))
            for path in segmentations
        }
    return {path: (_REFERENCES[0], str(path.with_suffix(""))) for path in segmentations}


def _text_of(file: File) -> str:
    with naming_damage(file.name, "text"):
        return file.text()
