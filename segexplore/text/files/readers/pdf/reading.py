"""A PDF as a document, under its own outline if it has one."""

import re
from bisect import bisect_left
from collections import defaultdict
from itertools import pairwise

from segexplore.errors import SegexploreError
from segexplore.text.files.readers.base import Document, File, Paragraph
from segexplore.text.files.readers.pdf.lines import Bookmark, Line, pages_and_outline, usual_size
from segexplore.text.files.readers.pdf.pages import running_text
from segexplore.text.files.readers.pdf.paragraphs import is_title, letters_of, paragraphs_of
from segexplore.text.files.structure.broken_words import join_broken_words
from segexplore.text.files.structure.contents import with_contents
from segexplore.text.files.structure.matter import REFERENCES, leave_out_matter
from segexplore.text.files.structure.plays import has_scenes
from segexplore.text.files.structure.shapes import key_of

_CODE = re.compile(r"[A-Za-z_]+[_-]?\d+|_\w+", re.ASCII)
_LETTER = 0.6  # A typewriter's letter is this share of its size wide.


def read(file: File) -> Document:
    pages, outline = pages_and_outline(file)
    if not any(pages):
        raise SegexploreError(
            f"{file.name} has no text layer: it looks like a scan. Run it through OCR (such as ocrmypdf) first."
        )
    document = Document()
    n_empty = sum(not lines for lines in pages)
    document.leave_out(n_empty, "pages with no text layer")
    if n_empty > len(pages) / 5:
        document.doubts.append(
            f"{n_empty} of {len(pages)} pages have no text layer. Scans need OCR first."
        )
    lines = running_text(pages, document)
    if not _is_table_of_contents(outline):
        document.left_out.append("the PDF's bookmarks, which are no table of contents")
        outline = []
    large = _large_lines(lines) if outline else {}
    starts = [(_line_of(lines, page, title, large), depth, title) for page, depth, title in outline]
    if starts:
        starts += _unlisted_references(lines, [title for _, _, title in starts])
    document.paragraphs, firsts = paragraphs_of(lines, {at: title for at, _, title in starts})
    if has_scenes(document.paragraphs):
        _indent(document.paragraphs, lines, firsts)
    join_broken_words(document.paragraphs)
    entries = [(firsts[at], depth, title) for at, depth, title in starts if at in firsts]
    document.paragraphs = with_contents(document.paragraphs, entries)
    leave_out_matter(document)
    return document


def _is_table_of_contents(outline: list[Bookmark]) -> bool:
    """Bookmarks may point to the wrong pages, or be a program's own marks, such as "Turn002"."""
    n_backwards = sum(later.page < earlier.page for earlier, later in pairwise(outline))
    n_codes = sum(bool(_CODE.fullmatch(mark.title)) for mark in outline)
    return n_backwards <= max(2, len(outline) / 10) and n_codes <= len(outline) / 2


def _indent(paragraphs: list[Paragraph], lines: list[Line], firsts: dict[int, int]) -> None:
    """Only the indents tell a screenplay's speech from its action, so they are written as spaces."""
    margin = sorted(line.left for line in lines)[len(lines) // 10]
    for first, number in firsts.items():
        paragraph = paragraphs[number]
        texts = paragraph.text.split("\n")
        widths = [
            (line.left - margin) / (_LETTER * max(1, line.size))
            for line in lines[first : first + len(texts)]
        ]
        paragraph.text = "\n".join(
            " " * round(width) + text for width, text in zip(widths, texts, strict=False)
        )


def _unlisted_references(lines: list[Line], titles: list[str]) -> list[tuple[int, int, str]]:
    """An outline often lacks them, as they have no number."""
    if any(map(REFERENCES.fullmatch, titles)):
        return []
    usual = usual_size(lines)
    return [
        (number, 1, line.text)
        for number, line in enumerate(lines)
        if REFERENCES.fullmatch(line.text) and (line.is_bold or line.size > usual)
    ]


def _line_of(lines: list[Line], page: int, title: str, large: dict[str, list[int]]) -> int:
    """Where an entry of the outline begins: at its title, or else at the top of its page.

    A bookmark may point to the wrong page. Then its title stands once elsewhere, in large type.
    """
    first = bisect_left(lines, page, key=lambda line: line.page)
    stop = bisect_left(lines, page + 1, key=lambda line: line.page)
    on_page = [n for n in range(first, stop) if is_title(lines[n].text, title)]
    # Two titles on a page may differ only in their numbers.
    on_page.sort(key=lambda n: not key_of(lines[n].text).endswith(key_of(title)))
    elsewhere = large.get(letters_of(title), [])
    return next(iter(on_page), elsewhere[0] if len(elsewhere) == 1 else first)


def _large_lines(lines: list[Line]) -> dict[str, list[int]]:
    """Their numbers, by their letters."""
    usual = usual_size(lines)
    large = defaultdict(list)
    for number, line in enumerate(lines):
        if line.size > 1.1 * usual:
            large[letters_of(line.text)].append(number)
    return large
