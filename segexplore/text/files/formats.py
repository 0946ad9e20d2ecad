"""From a file's bytes to a document, by the format that its ending names."""

import gzip
import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath

from segexplore.errors import SegexploreError
from segexplore.text.files.readers import (
    docx,
    epub,
    markdown,
    mbox,
    odt,
    parquet,
    pdf,
    plain,
    records,
    subtitles,
    tables,
    tei,
    web_page,
)
from segexplore.text.files.readers.base import Document, File
from segexplore.text.files.structure.examples import Corrections
from segexplore.text.files.structure.finding import find_structure
from segexplore.text.files.structure.matter import leave_out_licence
from segexplore.text.limits import FILE_BYTES, check_bytes
from segexplore.text.units.columns import as_text

_FORMATS: dict[str, tuple[Callable[[File], Document], str]] = {
    "plain text": (plain.read, "txt text"),
    "Markdown": (markdown.read, "md markdown"),
    "HTML": (web_page.read, "html htm xhtml"),
    "TEI XML": (tei.read, "xml tei"),
    "EPUB": (epub.read, "epub"),
    "DOCX": (docx.read, "docx"),
    "ODT": (odt.read, "odt"),
    "RTF": (plain.read_rtf, "rtf"),
    "PDF": (pdf.read, "pdf"),
    "subtitles": (subtitles.read, "srt vtt sbv"),
    "CSV": (tables.read_csv, "csv tsv tab"),
    "XLSX": (tables.read_xlsx, "xlsx xlsm"),
    "Parquet": (parquet.read, "parquet"),
    "JSON": (records.read_json, "json"),
    "JSON Lines": (records.read_json_lines, "jsonl ndjson"),
    "mbox": (mbox.read, "mbox"),
}
ENDINGS = {f".{end}": name for name, (_, endings) in _FORMATS.items() for end in endings.split()}
# Their markup would be counted as words.
_EXPORT_AS = {
    ".docx": "doc pages wpd",
    ".xlsx": "xls ods numbers",
    "CSV": "ris bib nbib enw sav dta rds rdata sqlite db yaml yml",
    "plain text": "conll conllu conllx vrt cha eaf textgrid trs exb tex ipynb pptx mobi azw3 fb2",
    ".srt": "ass ssa sub ttml",
    ".mbox": "eml msg pst",
    ".zip": "tar tgz 7z rar bz2 xz",
}
_CURES = {f".{end}": cure for cure, endings in _EXPORT_AS.items() for end in endings.split()}
_STARRED_VARIABLES = re.compile(r"\s*(?:\*{4}|\d{4}) \*[\w-]+(?: \*|\s*$)", re.MULTILINE)
_FACTIVA_NUMBER = re.compile(r"\s*AN[\s|]+Document \w{20,}\|?")
_OPENING = 12  # paragraphs


def unzipped_name(name: str) -> PurePath:
    return PurePath(re.sub(r"(?i)\.gz$", "", name))


def read_file(file: File, corrections: Corrections) -> tuple[Document, str]:
    """The document, and the name of its format."""
    ending = unzipped_name(file.name).suffix.lower()
    if ending in _CURES:
        raise SegexploreError(
            f"{ending} files cannot be read. Save {file.name} as {_CURES[ending]}."
        )
    kind = ENDINGS.get(ending, "plain text")
    check_bytes(file.name, len(file.data))
    with naming_damage(file.name, kind):
        if file.name.lower().endswith(".gz"):
            data = gzip.GzipFile(fileobj=io.BytesIO(file.data)).read(FILE_BYTES.most + 1)
            check_bytes(file.name, len(data), verb="unpacks to")
            file = File(file.name, data, file.encoding)
        if not file.data or file.data.isspace():
            return Document(), kind
        if kind == "plain text":
            kind = _kind_saved_as_text(file)
        document = _FORMATS[kind][0](file)
    document.encoding = document.encoding or file.read_as
    if any(_FACTIVA_NUMBER.fullmatch(paragraph.text) for paragraph in document.paragraphs):
        raise SegexploreError(
            f"{file.name} is an export from Factiva with its field codes. Export it without indexing."
        )
    if any(_STARRED_VARIABLES.match(own.text) for own in document.paragraphs[:_OPENING]):
        raise SegexploreError(
            f"{file.name} is in the format of IRaMuTeQ. Save it as a table, with a column for each variable."
        )
    leave_out_licence(document)
    document.leave_out(max(0, file.n_bad_bytes), f"bytes that are no letters in {file.read_as}")
    if document.paragraphs:
        find_structure(document, corrections)
    if document.unit == "cue":
        subtitles.join_cues(document)
    return document, kind


def _kind_saved_as_text(file: File) -> str:
    if mbox.is_mailbox(file):
        return "mbox"
    return "subtitles" if subtitles.is_all_cues(file) else "plain text"


@contextmanager
def naming_damage(name: str, kind: str) -> Iterator[None]:
    try:
        yield
    except (SegexploreError, MemoryError):
        raise
    except Exception as error:  # Each library has its own errors for a broken file.
        raise SegexploreError(f"{name} is damaged, locked, or not {kind}: {error}") from error


def open_file(path: Path, encoding: str | None) -> File:
    try:
        check_bytes(path.name, path.stat().st_size)
        return File(as_text(path.name), path.read_bytes(), encoding)
    except FileNotFoundError as error:
        raise SegexploreError(
            f"There is no file or folder {str(path)[:200]!r} (looking from {Path.cwd()})."
        ) from error
    except SegexploreError:
        raise
    except (OSError, ValueError) as error:
        raise SegexploreError(
            f"Cannot open {str(path)[:60]!r}: {getattr(error, 'strerror', error)}.",
            "For a text that is no file, use Corpus.from_texts.",
        ) from error
