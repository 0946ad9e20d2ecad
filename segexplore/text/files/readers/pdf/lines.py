"""The lines of each page, with their type and their place, as PDFium gives them."""

import ctypes
import math
import re
import threading
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from segexplore.text.files.readers.base import File, optional
from segexplore.text.files.readers.pdf.accents import GONE, with_accents

_PDFIUM = threading.Lock()  # PDFium crashes if two threads use it at once.
# Fonts state their weights in no one way, but their names tell. The last two are TeX's.
_BOLD_FONT = re.compile(rb"(?i)bold|black|heavy|demi|-medi$|cmbx|sf[bs]x")
_LONGEST_FONT_NAME = 200


class Line(NamedTuple):
    """Lengths are in points, and heights count from the foot of the page.

    PDFium joins a line that ends in a hyphen to the next, so ``last_height`` may lie lower.
    """

    text: str
    page: int
    size: float
    is_bold: bool
    left: float
    height: float
    last_height: float


class Bookmark(NamedTuple):
    page: int
    depth: int
    title: str


def pages_and_outline(file: File) -> tuple[list[list[Line]], list[Bookmark]]:
    with _PDFIUM:
        pdf = optional("pypdfium2").PdfDocument(file.data)
        try:
            pages = [_lines_of(page.get_textpage(), n) for n, page in enumerate(pdf, start=1)]
            outline = [
                Bookmark(
                    mark.get_dest().get_index() + 1,
                    mark.level + 1,
                    " ".join(mark.get_title().split()),
                )
                for mark in pdf.get_toc()
                if mark.get_dest() and mark.get_dest().get_index() is not None
            ]
        finally:
            pdf.close()
    return pages, outline


def usual_size(lines: Iterable[Line]) -> float:
    """The size of the running text. Short lines, as in tables and charts, count for little."""
    lines = list(lines)
    sizes = np.repeat([line.size for line in lines], [len(line.text) for line in lines])
    return float(np.median(sizes)) if lines else 0.0


def _lines_of(page: Any, number: int) -> list[Line]:
    lines = []
    last_character = page.count_chars() - 1
    for match in re.finditer(r"\S[^\r\n]*", with_accents(page)):
        # A raised mark of a footnote must not decide the size, so letters are looked at.
        letters = [letter.start() for letter in re.finditer(r"[^\W\d]", match[0])] or [0]
        first, middle, last = (
            min(match.start() + letters[n], last_character) for n in (0, len(letters) // 2, -1)
        )
        size = sorted(_size_at(page, place) for place in (first, middle, last))[1]
        is_bold = all(_is_bold_at(page, place) for place in (first, middle, last))
        left = page.get_charbox(min(match.start(), last_character), loose=True)[0]
        heights = (page.get_charbox(place, loose=True)[1] for place in (first, last))
        # A page holds only what is printed, so a soft hyphen on it is a visible one.
        if text := match[0].replace(GONE, "").strip().replace("\u00ad", "-"):
            lines.append(Line(text, number, size, is_bold, left, *heights))
    return lines


def _size_at(page: Any, place: int) -> float:
    """Some programs set all text in size 1, and scale it."""
    raw = optional("pypdfium2.raw")
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(page, place, matrix)
    return float(abs(raw.FPDFText_GetFontSize(page, place)) * math.hypot(matrix.c, matrix.d))


def _is_bold_at(page: Any, place: int) -> bool:
    name = ctypes.create_string_buffer(_LONGEST_FONT_NAME)
    raw = optional("pypdfium2.raw")
    raw.FPDFText_GetFontInfo(page, place, name, len(name), None)
    # Where a font has no bold face, a word processor thickens the letters with an outline.
    mode = raw.FPDFTextObj_GetTextRenderMode(raw.FPDFText_GetTextObject(page, place))
    return mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE or bool(_BOLD_FONT.search(name.value))
