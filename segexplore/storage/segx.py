"""The ``.segx`` file: a zip archive of JSON documents and plain arrays. See docs/files.md."""

import io
import json
import os
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from segexplore.errors import SegexploreError
from segexplore.results.comparison.comparison import Comparison, study_of
from segexplore.results.comparison.study import Entries
from segexplore.results.grid.grid import Grid, level_of
from segexplore.results.timeline.timeline import Timeline, fit_of
from segexplore.results.topics.topics import Topics, case_fit_of
from segexplore.storage import records
from segexplore.storage.checks import check_grid, check_study, check_timeline, check_topics
from segexplore.storage.comparison_records import entries_record, study_from, study_record
from segexplore.storage.files import Kind, checked_path, first_bytes, write_atomically
from segexplore.storage.migrations import FORMAT_VERSION, migrated
from segexplore.storage.text_records import Record, text_record
from segexplore.text.limits import SAVED_BYTES, check_bytes
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.columns import as_text

AnyResult = Grid | Timeline | Topics | Comparison


def save(result: AnyResult, path: str | os.PathLike[str]) -> Path:
    return write_atomically(path, segx_bytes(result), Kind(".segx file", _is_segx))


def _is_segx(path: Path) -> bool:
    """By its first member, so that a damaged one can be saved anew."""
    start = first_bytes(path, 41)
    return start.startswith(b"PK") and start.endswith(b"format.json")


def segx_bytes(result: AnyResult) -> bytes:
    return archive_bytes(*record_of(result))


def texts_record(texts: TokenizedText | Entries) -> Record:
    return entries_record(texts) if isinstance(texts, Entries) else text_record(texts)


def record_of(
    result: AnyResult, of_text: records.TextRecorder = texts_record
) -> tuple[str, Record]:
    """The result's kind, and its record."""
    if isinstance(result, Grid):
        return "grid", records.grid_record(level_of(result), of_text)
    if isinstance(result, Comparison):
        return "comparison", study_record(study_of(result), of_text)
    if isinstance(result, Topics):
        return "topics", records.topics_record(case_fit_of(result), of_text)
    return "timeline", records.timeline_record(fit_of(result), of_text)


def archive_bytes(kind: str, record: Record) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:

        def store(value: Any) -> Any:
            if isinstance(value, np.generic):
                return value.item()
            name = f"arrays/{len(archive.namelist())}.npy"
            with archive.open(name, "w") as member:
                np.save(member, value, allow_pickle=False)
            return {"array": name}

        archive.writestr(
            "format.json", json.dumps({"format": "segx", "version": FORMAT_VERSION, "kind": kind})
        )
        archive.writestr("result.json", json.dumps(record, default=store))
    return buffer.getvalue()


def load(path: str | os.PathLike[str]) -> AnyResult:
    """Open any result that ``save`` wrote. Nothing in the file is run as code."""
    location = checked_path(path)
    name = as_text(location.name)
    try:
        with zipfile.ZipFile(location) as archive:
            return result_from(*unpacked(archive, name))
    except (SegexploreError, MemoryError):
        raise
    except FileNotFoundError as error:
        raise SegexploreError(
            f"There is no file {str(path)!r} (looking from {Path.cwd()})."
        ) from error
    except PermissionError as error:
        raise SegexploreError(f"Cannot open {name}: {error.strerror}.") from error
    except Exception as error:  # Damage can show as any error of the zip, JSON or array readers.
        raise SegexploreError(
            f"{name} is damaged, or is no .segx file ({error}).", "Texts open with sx.read."
        ) from error


def unpacked(archive: zipfile.ZipFile, name: str) -> tuple[Record, Record]:
    """The header and the record."""
    check_bytes(
        name,
        sum(entry.file_size for entry in archive.infolist()),
        SAVED_BYTES,
        "unpacks to",
    )
    header = json.loads(archive.read("format.json"))
    if header["version"] > FORMAT_VERSION:
        raise SegexploreError(
            f"{name} was saved by a newer segexplore (format {header['version']}; this one reads up to "
            f"{FORMAT_VERSION}). Update segexplore to open it."
        )

    def fetch(entry: dict[str, Any]) -> Any:
        if set(entry) != {"array"}:
            return entry
        return _array(archive.read(entry["array"]))

    return header, json.loads(archive.read("result.json"), object_hook=fetch)


def result_from(header: Record, record: Record) -> AnyResult:
    record = migrated(record, header["kind"], header["version"])
    if header["kind"] == "grid":
        return Grid(check_grid(records.grid_from(record)))
    if header["kind"] == "comparison":
        return Comparison(check_study(study_from(record)))
    if header["kind"] == "topics":
        return Topics(check_topics(records.topics_from(record)))
    return Timeline(check_timeline(records.timeline_from(record)))


def _array(content: bytes) -> np.ndarray:
    try:
        return np.load(io.BytesIO(content), allow_pickle=False)
    except MemoryError as error:  # Its header claims more than these few bytes can hold.
        raise ValueError("an array is larger than its file") from error
