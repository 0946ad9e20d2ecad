"""What every reader is given and returns, and the plumbing that they share."""

import io
import zipfile
from dataclasses import dataclass, field
from importlib import import_module
from types import ModuleType

import charset_normalizer
import pandas as pd

from segexplore.errors import SegexploreError
from segexplore.text.tokens import MAX_CHARACTERS, check_size

MAX_FILE_BYTES = 200 * 2**20
MAX_UNPACKED_BYTES = 200 * 2**20


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    encoding: str | None = None

    def text(self) -> str:
        """The file's characters, with plain line ends."""
        if self.encoding:
            try:
                text = self.data.decode(self.encoding)
            except (LookupError, UnicodeError) as error:
                raise SegexploreError(
                    f"{self.name} is not in encoding={self.encoding!r}: {error}."
                ) from error
        else:
            match = charset_normalizer.from_bytes(
                self.data,
                cp_isolation=["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"],
                threshold=1.0,
                preemptive_behaviour=False,
            ).best()
            text = "\0" if match is None else str(match)
        if "\0" in text:
            raise SegexploreError(
                f"{self.name} is a binary file, or text in an unusual encoding. If it is text, "
                'name its encoding, as in encoding="shift_jis".'
            )
        check_size(len(text), MAX_CHARACTERS, "characters")
        return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    def archive(self) -> zipfile.ZipFile:
        archive = zipfile.ZipFile(io.BytesIO(self.data))
        # Reading stops at the size that an entry declares, so the declared sizes can be trusted.
        check_bytes(
            self.name,
            sum(e.file_size for e in archive.infolist()),
            MAX_UNPACKED_BYTES,
            "unpacks to",
        )
        return archive


@dataclass
class Paragraph:
    """A paragraph, a speaker's turn or a heading. Line breaks in ``text`` are as in the file."""

    text: str
    depth: int = 0  # of a heading: 1 is the highest
    place: str = ""  # how the file itself lets one cite it: a page, a time code, a line number
    speaker: str = ""


@dataclass
class Document:
    """A running text has blocks; a collection has a table with a row per document."""

    blocks: list[Paragraph] = field(default_factory=list)
    table: pd.DataFrame | None = None
    left_out: list[str] = field(default_factory=list)
    unit: str | None = None  # what its blocks are, if the format says so


def check_bytes(name: str, size: int, limit: int, verb: str = "is") -> None:
    if size > limit:
        raise SegexploreError(
            f"{name} {verb} more than {limit // 2**20} MB, which is the limit. Split it into smaller files."
        )


def optional(module: str) -> ModuleType:
    """Import a library of the ``formats`` extra."""
    try:
        return import_module(module)
    except ImportError as error:
        raise SegexploreError(
            f"This file needs the package {module.split('.')[0]}, of the formats extra. In segexplore's "
            'folder, run: pip install ".[formats]"'
        ) from error
