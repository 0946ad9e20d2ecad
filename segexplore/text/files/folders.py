"""A folder or a zip archive of files, and the table that describes them."""

import os
import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath

import pandas as pd

from segexplore.errors import SegexploreError
from segexplore.parallel import shared_if_large
from segexplore.text.files.formats import (
    ENDINGS,
    naming_damage,
    open_file,
    read_file,
    unzipped_name,
)
from segexplore.text.files.readers.base import Document, File, OtherKindError
from segexplore.text.files.structure.doubts.commonest import doubts_about_notices
from segexplore.text.files.structure.examples import Corrections, Example
from segexplore.text.limits import FILE_BYTES, check_bytes
from segexplore.text.units.columns import as_text
from segexplore.text.wording import listed, plural

_COUNT = re.compile(r" \(([\d,]+)\)$")

Files = Mapping[str, Callable[[], File]]  # A file is opened only when its turn comes.


@dataclass
class Folder:
    """``texts`` are by title. ``table`` has all rows of its tables, or else describes its texts."""

    texts: dict[str, Document] = field(default_factory=dict)
    table: pd.DataFrame | None = None
    left_out: list[str] = field(default_factory=list)
    encodings: set[str] = field(default_factory=set)
    doubts: list[str] = field(default_factory=list)


def files_in_folder(folder: Path, encoding: str | None) -> Files:
    return {name: partial(open_file, path, encoding) for name, path in _paths_in(folder).items()}


def _paths_in(folder: Path) -> dict[str, Path]:
    def refuse(error: OSError) -> None:
        raise SegexploreError(
            f"Cannot open {Path(error.filename).name}: {error.strerror}."
        ) from error

    paths = []
    for place, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths += [Path(place, name) for name in names if os.path.isfile(Path(place, name))]  # noqa: PTH113
    named = {as_text(path.relative_to(folder).as_posix()): path for path in paths}
    return {name: path for name, path in named.items() if not _is_hidden(name)}


def files_in_zip(file: File) -> Files:
    with naming_damage(file.name, "a zip archive"):
        archive = file.archive(FILE_BYTES)

    def opened(name: str) -> File:
        with naming_damage(file.name, "a zip archive"):
            return File(_as_named(name), archive.read(name), file.encoding)

    names = [name for name in archive.namelist() if not name.endswith("/") and not _is_hidden(name)]
    # Zipping a folder puts its name before every file's.
    top = posixpath.commonpath([posixpath.dirname(name.lstrip("/")) for name in names] or [""])
    return {_as_named(name.removeprefix(top).lstrip("/")): partial(opened, name) for name in names}


def read_folder(folder: Path, encoding: str | None, corrections: Corrections) -> Folder:
    readable = [path for path in _paths_in(folder).values() if _is_readable(path.name)]
    n_bytes = sum(path.stat().st_size for path in readable)
    check_bytes(folder.name, n_bytes)
    return _read_all(folder.name, files_in_folder(folder, encoding), n_bytes, corrections)


def read_zip(file: File, corrections: Corrections) -> Folder:
    return _read_all(file.name, files_in_zip(file), len(file.data), corrections)


def _as_named(name: str) -> str:
    """macOS writes names in UTF-8 without saying so, and then they are read in an old code page."""
    with suppress(UnicodeError):
        name = name.encode("cp437").decode()
    return as_text(name)


def _is_hidden(name: str) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) for part in PurePosixPath(name).parts)


def _is_readable(name: str) -> bool:
    return unzipped_name(name).suffix.lower() in ENDINGS


def title_of(name: str) -> str:
    return unzipped_name(name).with_suffix("").as_posix() if _is_readable(name) else name


def _read_all(own_name: str, files: Files, n_bytes: int, corrections: Corrections) -> Folder:
    from natsort import natsorted, ns  # It takes a while, and a single file does not need it.

    if {"channels.json", "users.json"} <= set(files):
        raise SegexploreError(
            f"{own_name} is an export from Slack. Open the folder of one channel in it."
        )
    names = natsorted(filter(_is_readable, files), alg=ns.PATH | ns.IGNORECASE)
    if not names:
        raise SegexploreError(f"{own_name} has no files that can be read ({', '.join(ENDINGS)}).")
    folder = Folder()
    tables = {}
    omissions = defaultdict(list)
    size = 0
    if skipped := sorted(set(files) - set(names)):
        folder.left_out.append(f"{len(skipped)} files of other kinds, such as {skipped[0]}")
    uses = Counter(map(title_of, names))
    jobs = ((files[name](), replace(corrections, used=set())) for name in names)
    for name, (document, used) in zip(names, shared_if_large(_read, jobs, n_bytes), strict=True):
        corrections.used |= used
        title = title_of(name) if uses[title_of(name)] == 1 else name
        for what in document.left_out:
            omissions[_COUNT.sub("", what)].append((name, what))
        folder.doubts += [f"{name}: {doubt}" for doubt in document.doubts]
        folder.encodings |= {document.encoding} - {""}
        if document.table is not None:
            tables[title] = document.table
            size += sum(
                len(cell) for cell in document.table.to_numpy().flat if isinstance(cell, str)
            )
        elif length := sum(
            len(paragraph.text) for paragraph in document.paragraphs if not paragraph.depth
        ):
            folder.texts[title] = document
            size += length
        elif not (document.doubts or document.left_out):
            folder.left_out.append(f"{name}: it is empty")
        check_bytes(own_name, size, verb="unpacks to")
    folder.left_out += [_in_one_line(kind, found) for kind, found in omissions.items()]
    if not (folder.texts or tables) and folder.doubts:
        raise SegexploreError(f"{own_name} has no text to read. {folder.doubts[0]}")
    silent = [
        title for title, text in folder.texts.items() if not any(p.speaker for p in text.paragraphs)
    ]
    if 0 < len(silent) < len(folder.texts) / 2:
        folder.doubts.insert(
            0, f"No speaker was found in {listed(silent, 3)}, though the other files have speakers."
        )
    folder.doubts += doubts_about_notices([text.paragraphs for text in folder.texts.values()])
    if folder.texts and tables:
        folder.table = _description(own_name, folder, tables)
    elif tables:
        frames = [
            table.assign(file=title, source=table.get("source", title))
            for title, table in tables.items()
        ]
        folder.table = pd.concat(frames, ignore_index=True)
    return folder


def _in_one_line(kind: str, omissions: list[tuple[str, str]]) -> str:
    """What many files leave out alike is said once, so that it hides nothing else in the summary."""
    if len(omissions) == 1:
        return ": ".join(omissions[0])
    counts = (_COUNT.search(what) for _, what in omissions)
    total = sum(int(count[1].replace(",", "")) for count in counts if count)
    return f"{listed([name for name, _ in omissions], 2)}: {kind}" + f" ({total:,})" * bool(total)


def _read(file: File, corrections: Corrections) -> tuple[Document, set[tuple[str, Example]]]:
    """A worker has its own copy of the corrections, so it returns those that it has used."""
    try:
        return read_file(file, corrections)[0], corrections.used
    except OtherKindError as error:
        return Document(doubts=[f"It is left out. {error}"]), corrections.used


def _description(own_name: str, folder: Folder, tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """The one table beside the texts, with a row for each text in their order."""
    table, *others = tables.values()
    keys = {name: matching_titles(table[name], list(folder.texts)) for name in table}
    best = max(keys, key=lambda name: keys[name].count(), default=None)
    if others or best is None or not keys[best].count():
        raise SegexploreError(
            f"{own_name} mixes tables or mailboxes with running texts. Keep one kind in it, "
            "or one table with a column of the texts' file names."
        )
    titles = keys[best].dropna()
    if titles.duplicated().any():
        title = titles[titles.duplicated()].iloc[0]
        raise SegexploreError(f"The table in {own_name} has several rows for {title}. Keep one.")
    described = set(titles)
    if missing := [title for title in folder.texts if title not in described]:
        folder.left_out.append(
            f"the table has no row for {plural(len(missing), 'file')}, such as {missing[0]}"
        )
    return (
        table.drop(columns=best)
        .loc[titles.index]
        .set_axis(list(titles))
        .reindex(list(folder.texts))
    )


def matching_titles(names: pd.Series, titles: list[str]) -> pd.Series:
    """The title that each file name stands for, with or without its ending and its folders."""
    by_key = {PurePosixPath(title).name.casefold(): title for title in titles}
    by_key |= {title.casefold(): title for title in titles}

    def title(name: object) -> str | None:
        written = as_text(name).strip().replace("\\", "/").casefold()
        spellings = (
            [written, title_of(written), PurePosixPath(title_of(written)).name] if written else []
        )
        return next((by_key[key] for key in spellings if key in by_key), None)

    return pd.Series([title(name) for name in names], index=names.index, dtype=object)
