"""What every reader is given and returns, and the plumbing that they share."""

import io
import zipfile
from dataclasses import dataclass, field
from importlib import import_module
from types import ModuleType

import chardet
import pandas as pd

from segexplore.errors import OptionError, SegexploreError
from segexplore.text.limits import MAX_CHARACTERS, MAX_UNPACKED_BYTES, check_bytes, check_size


@dataclass
class File:
    """``encoding`` is the user's; ``read_as`` is the one that `text` has used."""

    name: str
    data: bytes
    encoding: str | None = None
    read_as: str = ""

    def text(self) -> str:
        """The file's characters, with plain line ends."""
        encoding = self.encoding or _declared_or_likely(self.data)
        try:
            text = "\0" if encoding is None else self.data.decode(encoding)
        except (LookupError, UnicodeError) as error:
            problem = f"{self.name} is not in the encoding {encoding}: {error}."
            raise OptionError(problem, "encoding", "Name the right one with encoding=.") from error
        if "\0" in text:
            raise OptionError(
                f"{self.name} is a binary file, or text in an unusual encoding.",
                "encoding",
                'If it is text, name its encoding, as in encoding="shift_jis".',
            )
        check_size(len(text), MAX_CHARACTERS, "characters")
        self.read_as = "ASCII" if text.isascii() and len(text) == len(self.data) else str(encoding)
        return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    def archive(self) -> zipfile.ZipFile:
        archive = zipfile.ZipFile(io.BytesIO(self.data))
        # Reading stops at the size that an entry declares, so the declared sizes can be trusted.
        size = sum(entry.file_size for entry in archive.infolist())
        check_bytes(self.name, size, MAX_UNPACKED_BYTES, "unpacks to")
        return archive


def _declared_or_likely(data: bytes) -> str | None:
    return chardet.detect(data, max_bytes=max(1, len(data)), prefer_superset=True)["encoding"]


@dataclass
class Paragraph:
    """A paragraph, a line of verse or a heading. Line breaks in ``text`` are as in the file."""

    text: str
    depth: int = 0  # A heading has a depth, of which 1 is the highest.
    place: str = ""  # This is how the file lets one cite it: a page, a time code or a line number.
    speaker: str = ""
    date: str = ""
    opens_turn: bool = False
    is_continuation: bool = False  # This marks a numbered line inside a paragraph of prose.


@dataclass
class Document:
    """A running text has paragraphs; a collection has a table with a row per document."""

    paragraphs: list[Paragraph] = field(default_factory=list)
    table: pd.DataFrame | None = None
    left_out: list[str] = field(default_factory=list)
    unit: str | None = None  # This is what its paragraphs are, if the format says so.
    encoding: str = ""

    def leave_out(self, count: int, what: str) -> None:
        """``what`` names the kind, in the plural."""
        if count:
            self.left_out.append(f"{what} ({count:,})")


def optional(module: str) -> ModuleType:
    """Import a library of the ``formats`` extra."""
    try:
        return import_module(module)
    except ImportError as error:
        raise SegexploreError(
            f"This file needs the package {module.split('.')[0]}, of the formats extra. In segexplore's "
            'folder, run: pip install ".[formats]"'
        ) from error
