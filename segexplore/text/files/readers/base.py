"""What every reader is given and returns, and the plumbing that they share."""

import io
import re
import zipfile
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from importlib import import_module
from types import ModuleType

import chardet
import pandas as pd
import w3lib.encoding

from segexplore.errors import OptionError, SegexploreError
from segexplore.text.limits import MARKUP_BYTES, Limit, check_bytes

_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")  # A terminal's log has these, even before a cue.


class OtherKindError(SegexploreError):
    """The file is sound, but holds something else than texts, such as a schema. A folder skips it."""


@dataclass
class File:
    """``encoding`` is the user's; ``read_as`` is the one that `text` has used."""

    name: str
    data: bytes
    encoding: str | None = None
    read_as: str = ""
    n_bad_bytes: int = 0

    def text(self, *, is_markup: bool = False) -> str:
        """The file's characters, with plain line ends. HTML and XML may declare their encoding."""
        if is_markup:
            check_bytes(self.name, len(self.data), MARKUP_BYTES)
        try:
            if is_markup and not self.encoding:
                encoding, text = w3lib.encoding.html_to_unicode(None, self.data)
            else:
                encoding = self.encoding or _likely_encoding(self.data)
                text = self.data.decode(encoding, "replace") if encoding else "\0"
        except LookupError as error:
            problem = f"There is no encoding {self.encoding!r}."
            raise OptionError(problem, "encoding", "Name the right one with encoding=.") from error
        # Old programs pad a file's end with NUL bytes.
        text = text.rstrip("\0") or text
        if "\0" in text:
            raise OptionError(
                f"{self.name} is a binary file, or text in an unusual encoding, or text with stray NUL bytes.",
                "encoding",
                'If it is text, name its encoding, as in encoding="shift_jis".',
            )
        self._count_bad_bytes(text, encoding)
        self.read_as = "ASCII" if text.isascii() and len(text) == len(self.data) else encoding
        text = _COLOUR_CODE.sub("", text)
        return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    def _count_bad_bytes(self, text: str, encoding: str) -> None:
        """A few are damage. If most letters beyond ASCII are bad, the encoding is wrong."""
        self.n_bad_bytes = text.count("\ufffd") - self.data.count("\ufffd".encode())
        if self.n_bad_bytes > 1 and 4 * self.n_bad_bytes > len(text) - len(
            text.encode("ascii", "ignore")
        ):
            problem = f"{self.name} is not in the encoding {encoding}: {self.n_bad_bytes:,} bytes do not fit."
            raise OptionError(problem, "encoding", "Name the right one with encoding=.")

    def archive(self, limit: Limit = MARKUP_BYTES) -> zipfile.ZipFile:
        archive = zipfile.ZipFile(io.BytesIO(self.data))
        # Reading stops at the size that an entry declares, so the declared sizes can be trusted.
        size = sum(entry.file_size for entry in archive.infolist())
        check_bytes(self.name, size, limit, "unpacks to")
        return archive


def _likely_encoding(data: bytes) -> str:
    return chardet.detect(data, max_bytes=max(1, len(data)), prefer_superset=True)["encoding"] or ""


@dataclass
class Paragraph:
    """A paragraph, a line of verse or a heading. Line breaks in ``text`` are as in the file."""

    text: str
    depth: int = 0  # A heading has a depth, of which 1 is the highest.
    place: str = ""  # This is how the file lets one cite it: a page, a time code or a line number.
    speaker: str = ""
    date: str = ""
    opens_turn: bool = False
    is_continuation: bool = False  # This marks a line that goes on with the paragraph before it.
    gap: int = 1  # So many blank lines stand before it.
    cue: str = ""  # This is how the file named the speaker here.
    dropped_before: tuple[str, ...] = ()  # The form shows what was left out, in its place.

    @property
    def indent(self) -> int:
        first = self.text[:200].expandtabs()
        return len(first) - len(first.lstrip(" "))


@dataclass
class Document:
    """A running text has paragraphs; a collection has a table with a row per document."""

    paragraphs: list[Paragraph] = field(default_factory=list)
    table: pd.DataFrame | None = None
    left_out: list[str] = field(default_factory=list)
    unit: str | None = None  # This is what its paragraphs are, if the format says so.
    encoding: str = ""
    is_marked_up: bool = False  # The format says what each part is, so nothing is inferred.
    has_kinds_as_headings: bool = False  # Most parts have no title, only a kind such as "Letter".
    doubts: list[str] = field(default_factory=list)
    dropped_at_end: tuple[str, ...] = ()

    def drop(self, places: Collection[int], what: str) -> None:
        """Leave out these paragraphs. The next that stays gets the widest of their gaps."""
        kept = []
        dropped: list[str] = []
        gap = 0
        for place, paragraph in enumerate(self.paragraphs if places else ()):
            dropped += paragraph.dropped_before
            gap = max(gap, paragraph.gap)
            if place in places:
                dropped.append(paragraph.text)
            else:
                kept.append(
                    replace(paragraph, gap=gap, dropped_before=tuple(dropped))
                    if dropped
                    else paragraph
                )
                dropped = []
                gap = 0
        if places:
            self.paragraphs = kept
            self.dropped_at_end = (*dropped, *self.dropped_at_end)
            self.leave_out(len(places), what)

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
