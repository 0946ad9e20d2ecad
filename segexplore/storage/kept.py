"""Work that is kept as it is done, in the user's own data folder. See docs/files.md.

Each exploration has a folder. Its text is written once, so a click rewrites only a small file.
"""

import hashlib
import json
import os
import shutil
import uuid
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from weakref import WeakKeyDictionary

import msgspec
import platformdirs

from segexplore.errors import SegexploreError
from segexplore.results.comparison.study import Entries
from segexplore.storage.files import ANY_FILE, write_atomically
from segexplore.storage.segx import (
    AnyResult,
    archive_bytes,
    record_of,
    result_from,
    texts_record,
    unpacked,
)
from segexplore.storage.text_records import Record
from segexplore.text.tokenized import TokenizedText

_PRIVATE = 0o700
_OFF = "off"
_ABOUT = "about.json"
_WORK = "work.zip"
_MOST_UNTOUCHED = 3  # Explorations with no work in them are kept only so that a reload finds them.


class Kept(msgspec.Struct, frozen=True):
    """What is known of kept work without opening it. All that continue one study share a ``lineage``."""

    key: str
    lineage: str
    text_id: str
    kind: str
    title: str
    summary: str
    holds_work: bool
    time: float


def kept_folder() -> Path:
    return Path(
        os.environ.get("SEGEXPLORE_KEPT") or platformdirs.user_data_path("segexplore") / "kept"
    )


def is_keeping_on() -> bool:
    return not (kept_folder() / _OFF).exists()


def turn_keeping(is_on: bool) -> None:
    marker = _private_folder(kept_folder()) / _OFF
    if is_on:
        marker.unlink(missing_ok=True)
    else:
        marker.touch()


def new_key() -> str:
    return uuid.uuid4().hex


def id_of(passages: Iterable[str]) -> str:
    """The same for the same passages, however their words are counted."""
    digest = hashlib.blake2b(digest_size=16)
    for passage in passages:
        digest.update(passage.encode() + b"\0")
    return digest.hexdigest()


def all_kept() -> list[Kept]:
    """The newest comes first."""
    found = []
    for about in kept_folder().glob(f"*/{_ABOUT}"):
        # Another explorer may be deleting it just now.
        with suppress(OSError, msgspec.DecodeError):
            kept = msgspec.json.decode(about.read_bytes(), type=Kept)
            found.append(msgspec.structs.replace(kept, key=about.parent.name))
    return sorted(found, key=lambda kept: -kept.time)


def worth_listing() -> list[Kept]:
    """A text that was only opened is listed once, and not at all if there is work on it."""
    everything = all_kept()
    firsts = {(kept.text_id, kept.kind): kept for kept in reversed(everything)}
    firsts |= {(kept.text_id, kept.kind): kept for kept in everything if kept.holds_work}
    return [
        kept for kept in everything if kept.holds_work or firsts[kept.text_id, kept.kind] is kept
    ]


def delete(kept: Kept) -> None:
    """If it has been worked on since this was read, another explorer has it, and it stays."""
    if kept in all_kept():
        shutil.rmtree(kept_folder() / kept.key, ignore_errors=True)


def read(kept: Kept) -> tuple[AnyResult, Record]:
    """The result, and how it was being looked at."""
    folder = kept_folder() / kept.key

    def opened(name: str) -> tuple[Record, Record]:
        with zipfile.ZipFile(folder / Path(name).name) as archive:
            return unpacked(archive, kept.title)

    try:
        header, record = opened(_WORK)
        for holder in (record, *(grid for _, _, grid in record.get("grids", ()))):
            holder["corpus"] = opened(holder["corpus"]["file"])[1]
        return result_from(header, record), record["view"]
    except (SegexploreError, MemoryError):
        raise
    except Exception as error:  # Damage can show as any error of the zip, JSON or array readers.
        raise SegexploreError(
            f"The kept work on “{kept.title}” cannot be opened: {error}"
        ) from error


class Writer:
    """It remembers which texts it has written, and writes each only once."""

    def __init__(self) -> None:
        self._file_of = WeakKeyDictionary[TokenizedText | Entries, str]()

    def write(self, kept: Kept, result: AnyResult, view: Record) -> None:
        folder = _private_folder(_private_folder(kept_folder()) / kept.key)
        needed = {_ABOUT, _WORK}

        def stored(text: TokenizedText | Entries) -> Record:
            name = self._file_of.setdefault(text, f"text-{new_key()}.zip")
            if not (folder / name).exists():
                write_atomically(folder / name, archive_bytes("text", texts_record(text)), ANY_FILE)
            needed.add(name)
            return {"file": name}

        kind, record = record_of(result, stored)
        write_atomically(folder / _WORK, archive_bytes(kind, record | {"view": view}), ANY_FILE)
        write_atomically(folder / _ABOUT, json.dumps(msgspec.to_builtins(kept)).encode(), ANY_FILE)
        for path in folder.iterdir():
            if path.name not in needed:
                path.unlink()
        untouched = [other for other in all_kept() if not other.holds_work]
        for other in untouched[_MOST_UNTOUCHED:]:
            delete(other)


def _private_folder(folder: Path) -> Path:
    folder.mkdir(_PRIVATE, parents=True, exist_ok=True)
    return folder
