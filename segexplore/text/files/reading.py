"""From a file or a folder to a corpus."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from segexplore.errors import OptionError, SegexploreError, check_choice
from segexplore.garbage import uncollected
from segexplore.text.corpus import Corpus, text_of
from segexplore.text.files.dating import about_files
from segexplore.text.files.folders import Folder, read_folder, read_zip
from segexplore.text.files.formats import open_file, read_file
from segexplore.text.files.splitting import UNITS, suitable_unit, unit_rows
from segexplore.text.files.structure.doubts.cells import (
    doubts_about_blank_speakers,
    doubts_about_column,
    doubts_about_dates,
    doubts_about_spellings,
)
from segexplore.text.files.structure.doubts.commonest import (
    doubts_about_language,
    doubts_about_repeats,
    doubts_about_shared_words,
)
from segexplore.text.files.structure.examples import Corrections, Examples
from segexplore.text.files.structure.skipping import skip_in_cells
from segexplore.text.limits import check_words
from segexplore.text.tokenized import Source
from segexplore.text.units.columns import as_text, with_other_columns
from segexplore.text.units.combining import stacked
from segexplore.text.units.dates import UnreadableDateError
from segexplore.text.units.table_roles import unread_years, with_roles, wordier_column
from segexplore.text.wording import written_call
from segexplore.text.words.analysis import Lemmas
from segexplore.text.words.analyzer import Tokenizer
from segexplore.text.words.language import resolve_language

_COLLECTIONS = ("folder", "zip archive")
_MOST_LISTED = 12
_COMMONEST = 40  # words


def read(
    path: str | os.PathLike[str],
    *,
    unit: str = "auto",
    language: str = "auto",
    encoding: str | None = None,
    text: str | None = None,
    time: str | bool | None = None,
    dayfirst: bool | None = None,
    headings: Examples = None,
    speakers: Examples = None,
    skip: Examples = None,
    stopwords: Iterable[str] | None = None,
    stem: bool = True,
    lemmas: Lemmas = None,
    tokenizer: Tokenizer | None = None,
) -> Corpus:
    """Read a file, or a folder of files. Show the corpus to see what was read and left out.

    Parameters
    ----------
    path
        Plain text, Markdown, HTML, TEI, EPUB, DOCX, ODT, RTF, PDF, SRT, VTT, CSV, TSV, XLSX, JSON,
        JSON Lines, Parquet or mbox, by its ending, possibly gzipped; or a folder or zip archive of them.
    unit
        ``"paragraph"``, ``"sentence"``, ``"line"`` or ``"speech"``; tables and mailboxes have
        ``"row"``.
    encoding
        Needed only if the summary names a wrong one.
    text, time
        A table's columns, if they cannot be told. ``time=False`` reads no dates.
    headings, speakers, skip
        A line of the file that is a heading, a speaker's cue such as ``"P1 >>"``, or a line to leave
        out. All lines of its shape follow. Each may also be a compiled pattern or a list, and
        ``False`` finds none. ``corpus.doubts`` says when one of them may be needed.
    language, dayfirst, stopwords, stem, lemmas, tokenizer
        As in `Corpus.from_texts`.
    """
    if not isinstance(path, str | os.PathLike) or not os.fspath(path):
        raise SegexploreError(f"path must name a file or a folder, not {path!r:.60}.")
    check_choice("unit", unit, UNITS)
    location = Path(path).expanduser()
    corrections = Corrections.of(headings, speakers, skip)
    source = opened(location, encoding, corrections)
    return corpus_of(
        source,
        unit,
        language,
        text,
        time,
        dayfirst=dayfirst,
        stopwords=stopwords,
        stem=stem,
        lemmas=lemmas,
        tokenizer=tokenizer,
    )


class Opened(NamedTuple):
    """A file as a folder of one; its format; and what its rows are, if the format says so."""

    name: str
    folder: Folder
    kind: str
    unit: str | None
    corrections: Corrections


@uncollected()
def opened(path: Path, encoding: str | None, corrections: Corrections) -> Opened:
    name = as_text(path.name)
    unit = None
    if os.path.isdir(path):  # noqa: PTH112 (unlike Path, it takes a name that is too long)
        folder = read_folder(path, encoding, corrections)
        kind = "folder"
    elif path.suffix.lower() == ".zip":
        folder = read_zip(open_file(path, encoding), corrections)
        kind = "zip archive"
    else:
        document, kind = read_file(open_file(path, encoding), corrections)
        has_text = any(not paragraph.depth for paragraph in document.paragraphs)
        texts = {name: document} if has_text else {}
        folder = Folder(
            texts, document.table, document.left_out, {document.encoding} - {""}, document.doubts
        )
        unit = document.unit
    if folder.texts:
        corrections.check_all_were_used(name)
    return Opened(name, folder, kind, unit, corrections)


@uncollected()
def corpus_of(
    source: Opened,
    unit: str = "auto",
    language: str = "auto",
    text: str | None = None,
    time: str | bool | None = None,
    **tokenising: Any,
) -> Corpus:
    name, folder, kind, own_unit, corrections = source
    facts = [f"encoding: {', '.join(sorted(folder.encodings))}"] if folder.encodings else []
    doubts = [*folder.doubts]
    left_out = [*folder.left_out]
    if folder.texts:
        if text or unit == "row" or (isinstance(time, str) and folder.table is None):
            raise SegexploreError(
                f"{name} is no table, so it has no columns or rows to choose.",
                'Leave out text=, time= and unit="row".',
            )
        about = None
        if kind in _COLLECTIONS:
            about, unsure = about_files(folder, time, tokenising.get("dayfirst"))
            doubts += unsure
        rows, unit, language = _running_rows(folder, unit, language, time, about)
        roles: dict[str, Any] = {}
    elif folder.table is not None:
        if unit not in ("auto", "row"):
            problem = "The units of a table or a mailbox are its rows."
            raise OptionError(problem, "unit", f"unit={unit!r} cannot apply.")
        rows, roles = with_roles(folder.table, text, time)
        if not text and (wordier := wordier_column(folder.table, roles["text"])):
            doubts.append(
                f"The column “{wordier}” has far more words than “{roles['text']}”, and may be meant."
            )
        if time is None and not roles["time"] and (years := unread_years(folder.table)):
            doubts.append(f"No dates are read, because not all of “{years}” are plain years.")
        if corrections.skip:
            cells = list(map(as_text, rows[roles["text"]]))
            cells, skipped = skip_in_cells(cells, corrections)
            rows = rows.assign(**{roles["text"]: cells})
            left_out += skipped
        corrections.check_all_were_used(name)
        unit = own_unit or "row"
        if kind != "mbox":
            facts.append(
                f"columns: text from {roles['text']!r}, "
                + (f"dates from {roles['time']!r}" if roles["time"] else "no dates")
            )
    elif left_out:
        raise SegexploreError(f"{name} has no text but what is left out: {'; '.join(left_out)}.")
    else:
        raise SegexploreError(f"{name} is empty: it has no text to read.")
    try:
        corpus = Corpus.from_frame(rows, language=language, **tokenising, **roles)
    except UnreadableDateError as error:
        problem = f"The dates are in {roles.get('time', 'time')!r}. {error}"
        raise OptionError(problem, "time", "To read no dates, give time=False.") from error
    given: dict[str, Any] = {
        option: examples or False for option, examples in corrections.given.items()
    }
    if given:
        given |= {"unit": unit} if folder.texts and unit in UNITS else {}
    call = "sx" + written_call("read", name, **given) if given else ""
    if folder.texts:
        texts = _body_of(folder)
    else:
        texts = text_of(corpus).texts.tolist()
        doubts += doubts_about_column(texts, roles["text"])
        doubts += doubts_about_shared_words(texts)
        units = text_of(corpus).units
        if time is None and roles["time"]:
            doubts += doubts_about_dates(texts, units["time"], roles["time"])
        if "speaker" in units:
            doubts += doubts_about_blank_speakers(texts, units["speaker"].notna().tolist())
            doubts += doubts_about_spellings(list(map(str, units["speaker"].dropna())))
    top = corpus.vocabulary.head(_COMMONEST)
    commonest = dict(zip(map(str.casefold, top["word"]), top["count"], strict=True))
    doubts += doubts_about_repeats(texts, commonest)
    if tokenising.get("stopwords") is None:
        doubts += doubts_about_language(list(commonest), corpus.language)
    origin = Source(name, kind, unit, _first_few(left_out), tuple(facts), _first_few(doubts), call)
    return Corpus(replace(text_of(corpus), source=origin))


def _body_of(folder: Folder) -> list[str]:
    return [own.text for text in folder.texts.values() for own in text.paragraphs if not own.depth]


def _first_few(sentences: list[str]) -> tuple[str, ...]:
    more = [f"and {len(sentences) - _MOST_LISTED} more"] if len(sentences) > _MOST_LISTED else []
    return (*sentences[:_MOST_LISTED], *more)


def _running_rows(
    folder: Folder, unit: str, language: str, time: str | bool | None, about: pd.DataFrame | None
) -> tuple[pd.DataFrame, str, str]:
    """The table of units, with the unit and the language that were settled on.

    ``about`` has a row for each file of a collection.
    """
    paragraphs = [
        paragraph for document in folder.texts.values() for paragraph in document.paragraphs
    ]
    texts = _body_of(folder)
    check_words(texts, sum(map(len, texts)))
    language = resolve_language(language, texts)
    is_dated = about is not None and "time" in about
    if unit == "auto":
        own_units = {document.unit for document in folder.texts.values()}
        own_unit = own_units.pop() if len(own_units) == 1 else None
        unit = "paragraph" if is_dated else own_unit or suitable_unit(paragraphs)
    frames = {
        title: unit_rows(document.paragraphs, unit, language)
        for title, document in folder.texts.items()
    }
    rows = next(iter(frames.values())) if about is None else stacked(frames)
    if about is not None:
        rows = with_other_columns(
            rows.drop(columns=["time"] if is_dated else [], errors="ignore"),
            about.loc[rows["source"]],
        )
    return rows.drop(columns=["time"] if time is False else [], errors="ignore"), unit, language
