"""Writing files without ever leaving half of one."""

import codecs
import os
import shutil
import stat
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from segexplore.errors import SegexploreError
from segexplore.text.units.columns import as_text

_FORMULA_STARTS = ("=", "+", "-", "@")


class Kind(NamedTuple):
    """What is being written, and how a file that was written so before is known."""

    name: str
    recognises: Callable[[Path], bool]


ANY_FILE = Kind("file", lambda _: True)


def checked_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or not os.fspath(path) or "\0" in str(path):
        raise SegexploreError(f"path must name a file, not {path!r:.60}.")
    return Path(os.path.realpath(os.path.expanduser(os.fsdecode(path))))  # noqa: PTH111 (Path's raises on "~x")


def first_bytes(path: Path, count: int) -> bytes:
    with path.open("rb") as file:
        return file.read(count)


def write_atomically(path: str | os.PathLike[str], content: bytes, kind: Kind) -> Path:
    target = checked_path(path)
    draft = target.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        _check_may_replace(target, kind)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise SegexploreError(
            f"Cannot write {as_text(str(path))}: {error.strerror or error}. Any earlier file there is unchanged."
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()
    return target


def _check_may_replace(target: Path, kind: Kind) -> None:
    if not target.exists():
        return
    name = as_text(target.name)
    status = target.stat()
    if not status.st_mode & stat.S_IWUSR or not os.access(target, os.W_OK):
        raise SegexploreError(f"{name} is read-only, so it is not replaced. Choose another name.")
    if not target.is_file() or (status.st_size and not kind.recognises(target)):
        raise SegexploreError(
            f"{name} exists and is no {kind.name}, so it is not replaced. Choose another name."
        )


def csv_bytes(table: pd.DataFrame) -> bytes:
    """CSV that spreadsheets open with its accents intact and with no cell run as a formula."""

    def as_cell(value: object) -> object:
        if isinstance(value, list):
            value = ", ".join(map(str, value))
        is_formula = isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS)
        return f"'{value}" if is_formula else value

    table = table.reset_index(drop=table.index.name is None)
    safe = table.map(as_cell).rename(columns=as_cell)
    return safe.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")


def write_csv(table: pd.DataFrame, path: str | os.PathLike[str]) -> Path:
    """Write a table, such as ``grid.segments``, as CSV that is safe to open in a spreadsheet.

    Text that a spreadsheet would run as a formula gets a leading apostrophe.
    """
    if not isinstance(table, pd.DataFrame):
        raise SegexploreError("write_csv takes a DataFrame, such as grid.segments.")
    content = csv_bytes(table)
    header = content[: content.index(b"\r\n") + 2]

    def is_own(old: Path) -> bool:
        start = first_bytes(old, 1 << 16)
        is_like_ours = start.startswith(codecs.BOM_UTF8) and b"\r\n" in start
        return start.startswith(header) or (is_like_ours and old.suffix.lower() == ".csv")

    return write_atomically(path, content, Kind("table that write_csv wrote", is_own))
