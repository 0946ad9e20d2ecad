"""Writing files without ever leaving half of one."""

import os
import shutil
import uuid
from pathlib import Path

import pandas as pd

from segexplore.errors import SegexploreError

_FORMULA_STARTS = ("=", "+", "-", "@")


def write_atomically(path: str | os.PathLike[str], content: bytes) -> Path:
    target = Path(path).expanduser().resolve()
    draft = target.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise SegexploreError(
            f"Cannot write {path}: {error.strerror or error}. Any earlier file there is unchanged."
        ) from error
    finally:
        if draft.exists():
            draft.unlink()
    return target


def csv_bytes(table: pd.DataFrame) -> bytes:
    """CSV that spreadsheets open with its accents intact and with no cell run as a formula."""

    def as_text(value: object) -> object:
        if isinstance(value, list):
            value = ", ".join(map(str, value))
        is_formula = isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS)
        return f"'{value}" if is_formula else value

    table = table.reset_index(drop=table.index.name is None)
    safe = table.map(as_text).rename(columns=as_text)
    return safe.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")


def write_csv(table: pd.DataFrame, path: str | os.PathLike[str]) -> Path:
    """Write a table, such as ``grid.segments``, as CSV that is safe to open in a spreadsheet.

    Text that a spreadsheet would run as a formula gets a leading apostrophe.
    """
    if not isinstance(table, pd.DataFrame):
        raise SegexploreError("write_csv takes a DataFrame, such as grid.segments.")
    return write_atomically(path, csv_bytes(table))
