"""From a path to documents: formats, gzip and folders."""

import gzip
import io
import re
from collections.abc import Callable
from pathlib import Path, PurePath

import pandas as pd
from natsort import natsorted, ns

from segexplore.errors import SegexploreError
from segexplore.text.readers import (
    docx,
    epub,
    html,
    markdown,
    mbox,
    pdf,
    plain,
    subtitles,
    tables,
    tei,
)
from segexplore.text.readers.base import (
    MAX_FILE_BYTES,
    MAX_UNPACKED_BYTES,
    Document,
    File,
    Paragraph,
    check_bytes,
)
from segexplore.text.splitting import without_licence

_FORMATS: dict[str, tuple[Callable[[File], Document], str]] = {
    "plain text": (plain.read, "txt text"),
    "Markdown": (markdown.read, "md markdown"),
    "HTML": (html.read, "html htm xhtml"),
    "TEI XML": (tei.read, "xml tei"),
    "EPUB": (epub.read, "epub"),
    "DOCX": (docx.read, "docx"),
    "PDF": (pdf.read, "pdf"),
    "subtitles": (subtitles.read, "srt vtt"),
    "CSV": (tables.read_csv, "csv tsv"),
    "XLSX": (tables.read_xlsx, "xlsx"),
    "JSON Lines": (tables.read_json_lines, "jsonl ndjson"),
    "mbox": (mbox.read, "mbox"),
}
ENDINGS = {f".{end}": name for name, (_, endings) in _FORMATS.items() for end in endings.split()}
_SAVE_AS = {".doc": ".docx", ".rtf": ".docx", ".odt": ".docx", ".xls": ".xlsx", ".ods": ".xlsx"}
_SAVE_AS |= {".json": "JSON Lines (.jsonl)", ".zip": "a folder of files"}
_DATE_IN_NAME = re.compile(
    r"(?<!\d)(1\d{3}|20\d\d)(?:([-_.]?)(0[1-9]|1[0-2])\2(0[1-9]|[12]\d|3[01])|[-_.](0[1-9]|1[0-2]))?(?!\d)"
)


def unzipped_name(name: str) -> PurePath:
    return PurePath(re.sub(r"(?i)\.gz$", "", name))


def read_file(file: File) -> tuple[Document, str]:
    """The document, and the name of its format."""
    ending = unzipped_name(file.name).suffix.lower()
    if ending in _SAVE_AS:
        raise SegexploreError(
            f"{ending} files cannot be read. Save {file.name} as {_SAVE_AS[ending]}."
        )
    kind = ENDINGS.get(ending, "plain text")
    check_bytes(file.name, len(file.data), MAX_FILE_BYTES)
    try:
        if file.name.lower().endswith(".gz"):
            data = gzip.GzipFile(fileobj=io.BytesIO(file.data)).read(MAX_UNPACKED_BYTES + 1)
            check_bytes(file.name, len(data), MAX_UNPACKED_BYTES, "unpacks to")
            file = File(file.name, data, file.encoding)
        if not file.data or file.data.isspace():
            return Document(), kind
        document = _FORMATS[kind][0](file)
    except (SegexploreError, MemoryError):
        raise
    except Exception as error:  # each library has its own errors for a broken file
        raise SegexploreError(f"{file.name} is damaged, locked, or not {kind}: {error}") from error
    document.blocks, had_licence = without_licence(document.blocks)
    document.left_out += ["Project Gutenberg's header and licence"] * had_licence
    return document, kind


def open_file(path: Path, encoding: str | None) -> File:
    try:
        check_bytes(path.name, path.stat().st_size, MAX_FILE_BYTES)
        return File(path.name, path.read_bytes(), encoding)
    except FileNotFoundError as error:
        raise SegexploreError(
            f"There is no file or folder {str(path)[:200]!r} (looking from {Path.cwd()})."
        ) from error
    except (OSError, ValueError) as error:
        if isinstance(error, SegexploreError):
            raise
        raise SegexploreError(
            f"Cannot open {str(path)[:60]!r}: {getattr(error, 'strerror', error)}. "
            "For a text that is no file, use Corpus.from_texts."
        ) from error


def read_folder(folder: Path, encoding: str | None) -> tuple[Document, dict[str, str]]:
    """One document of all files in natural order; and each file's date, if all names have one."""
    found = {
        path.relative_to(folder).as_posix(): path
        for path in folder.rglob("*")
        if path.is_file()
        and not any(
            part.startswith((".", "~$", "__MACOSX")) for part in path.relative_to(folder).parts
        )
    }
    names = natsorted(
        (name for name in found if unzipped_name(name).suffix.lower() in ENDINGS),
        alg=ns.PATH | ns.IGNORECASE,
    )
    if not names:
        raise SegexploreError(
            f"{folder.name} has no files that can be read ({', '.join(ENDINGS)})."
        )
    check_bytes(folder.name, sum(found[name].stat().st_size for name in names), MAX_FILE_BYTES)
    whole, frames, dates, size = Document(), [], {}, 0
    if skipped := sorted(set(found) - set(names)):
        whole.left_out.append(f"{len(skipped)} files of other kinds, such as {skipped[0]}")
    for name in names:
        document, _ = read_file(open_file(found[name], encoding))
        title = unzipped_name(name).with_suffix("").as_posix()
        whole.left_out += [f"{name}: {what}" for what in document.left_out]
        if document.table is not None:
            frames.append(document.table.assign(file=title))
            size += int(document.table.memory_usage(deep=True).sum())
        elif body := [block for block in document.blocks if not block.depth]:
            whole.blocks += [Paragraph(title, depth=1), *body]
            size += sum(len(block.text) for block in body)
            match = _DATE_IN_NAME.search(title)
            dates[title] = (
                f"{match[1]}-{match[3] or match[5] or '01'}-{match[4] or '01'}" if match else ""
            )
        else:
            whole.left_out.append(f"{name}: it is empty")
        check_bytes(folder.name, size, MAX_UNPACKED_BYTES, "unpacks to")
    if frames and whole.blocks:
        raise SegexploreError(
            f"{folder.name} mixes tables or mailboxes with running texts. Keep one kind in it."
        )
    whole.table = pd.concat(frames, ignore_index=True) if frames else None
    return whole, dates if all(dates.values()) else {}
