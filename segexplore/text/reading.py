"""From a file or a folder to a corpus."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from segexplore.errors import OptionError, SegexploreError, check_choice
from segexplore.text.analyzer import Tokenizer
from segexplore.text.corpus import Corpus, text_of
from segexplore.text.files import open_file, read_file, read_folder
from segexplore.text.language import language_code, resolve_language
from segexplore.text.readers.base import Document
from segexplore.text.splitting import UNITS, suitable_unit, unit_rows
from segexplore.text.table_roles import table_roles
from segexplore.text.tokenized import Source
from segexplore.text.tokens import MAX_CHARACTERS, check_size


def read(
    path: str | os.PathLike[str],
    *,
    unit: str = "auto",
    language: str = "auto",
    encoding: str | None = None,
    text: str | None = None,
    time: str | bool | None = None,
    dayfirst: bool | None = None,
    stopwords: Iterable[str] | None = None,
    stem: bool = True,
    lemmas: Mapping[str, str] | None = None,
    tokenizer: Tokenizer | None = None,
) -> Corpus:
    """Read a file, or a folder of files. Show the corpus to see what was read and left out.

    Parameters
    ----------
    path
        Plain text, Markdown, HTML, TEI, EPUB, DOCX, PDF, SRT, VTT, CSV, TSV, XLSX, JSON Lines or
        mbox, by its ending; possibly gzipped.
    unit
        ``"paragraph"``, ``"sentence"`` or ``"line"``; tables and mailboxes have ``"row"``.
    encoding
        Needed only for encodings other than UTF-8, UTF-16, Latin-1 and Windows-1252.
    text, time
        A table's columns, if they cannot be told. ``time=False`` reads no dates.
    language, dayfirst, stopwords, stem, lemmas, tokenizer
        As in `Corpus.from_texts`.
    """
    if not isinstance(path, str | os.PathLike) or not os.fspath(path):
        raise SegexploreError(f"path must name a file or a folder, not {path!r:.60}.")
    check_choice("unit", unit, UNITS)
    location, dates = Path(path).expanduser(), dict[str, str]()
    if os.path.isdir(location):  # noqa: PTH112 (unlike Path, it takes a name that is too long)
        (document, dates), kind = read_folder(location, encoding), "folder"
    else:
        document, kind = read_file(open_file(location, encoding))
    options: dict[str, Any] = {"stopwords": stopwords, "stem": stem, "lemmas": lemmas}
    options |= {"tokenizer": tokenizer, "dayfirst": dayfirst}

    if document.table is not None:
        if unit not in ("auto", "row"):
            raise OptionError(
                "The units of a table or a mailbox are its rows.",
                "unit",
                f"unit={unit!r} cannot apply.",
            )
        roles = table_roles(document.table, text, time)
        table = (
            document.table if roles["time"] else document.table.rename(columns={"time": "time_"})
        )
        corpus, unit = (
            Corpus.from_frame(table, language=language, **roles, **options),
            document.unit or "row",
        )
    else:
        if text or isinstance(time, str) or unit == "row":
            raise SegexploreError(
                f'{location.name} is no table, so text=, time= and unit="row" cannot apply.'
            )
        corpus, unit = _running_text(
            location.name, document, unit, language, {} if time is False else dates, options
        )
    left_out = tuple(document.left_out[:12]) + (f"and {len(document.left_out) - 12} more",) * (
        len(document.left_out) > 12
    )
    return Corpus(replace(text_of(corpus), source=Source(location.name, kind, unit, left_out)))


def table_columns(path: Path, encoding: str | None) -> tuple[str, ...]:
    """The columns to choose from, if this is a table."""
    if path.is_dir():
        document, _ = read_folder(path, encoding)
    else:
        document, _ = read_file(open_file(path, encoding))
    return () if document.table is None else tuple(map(str, document.table))


def _running_text(
    name: str,
    document: Document,
    unit: str,
    language: str,
    dates: dict[str, str],
    options: dict[str, Any],
) -> tuple[Corpus, str]:
    texts = [block.text for block in document.blocks if not block.depth]
    if not texts:
        raise SegexploreError(f"{name} is empty: it has no text to read.")
    check_size(sum(map(len, texts)), MAX_CHARACTERS, "characters")
    language = resolve_language(language, texts)
    if unit == "auto":
        unit = "paragraph" if dates else document.unit or suitable_unit(document.blocks)
    rows = unit_rows(document.blocks, unit, language_code(language))
    if dates:
        rows["time"] = rows["section"].map(dates)
    return Corpus.from_frame(rows, language=language, **options), unit
