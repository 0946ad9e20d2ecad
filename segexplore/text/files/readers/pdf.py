"""PDF with a text layer."""

import re
import threading
from bisect import bisect_left
from collections import Counter, defaultdict
from statistics import median
from typing import Any, NamedTuple

from segexplore.errors import SegexploreError
from segexplore.text.files.readers.base import Document, File, Paragraph, optional
from segexplore.text.files.readers.plain import stands_alone
from segexplore.text.files.structure.contents import leave_out_matter, with_contents
from segexplore.text.files.structure.shapes import (
    may_be_numbered_heading,
    numbering_of,
    share_counting_up,
)

_MARGIN = 2  # Running heads are sought in this many lines at the top and at the foot of a page.
_PDFIUM = threading.Lock()  # PDFium crashes if two threads use it at once.
_LINE_NUMBER = re.compile(r"(\d{1,2})(?: +|$)")
_NUMBERED_LINES = 15
_LARGER = 1.15  # A heading's type is at least this many times the usual size.
_SENTENCE_ENDS = tuple('.!?"”’。')
# PDFium writes a hyphen at a line's end as one of two control codes.
_BROKEN_WORD = re.compile(r"\b(\w+)(?:[\x02\ufffe]\s*|-\n(?=[a-zà-ÿ]))(\w+)")
_NUMBERED_HEADING = re.compile(r"(\d{1,2}(?:\.\d{1,2})*)\.? +[A-ZÀ-Þ][^.!?:,]{2,50}")


class _Line(NamedTuple):
    text: str
    page: int
    size: float


def _pages_and_outline(file: File) -> tuple[list[list[_Line]], list[tuple[int, int, str]]]:
    pdf = optional("pypdfium2").PdfDocument(file.data)
    try:
        pages = [_lines_of(page.get_textpage(), number) for number, page in enumerate(pdf, start=1)]
        outline = [
            (mark.get_dest().get_index() + 1, mark.level + 1, " ".join(mark.get_title().split()))
            for mark in pdf.get_toc()
            if mark.get_dest() and mark.get_dest().get_index() is not None
        ]
    finally:
        pdf.close()
    return pages, outline


def read(file: File) -> Document:
    with _PDFIUM:
        pages, outline = _pages_and_outline(file)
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
    unnumbered = list(map(_without_line_numbers, pages))
    document.leave_out(
        sum(new != old for new, old in zip(unnumbered, pages, strict=True)),
        "line numbers, on pages",
    )
    pages = _without_index(pages, unnumbered, document) if any(unnumbered) else pages
    lines = _running_text(pages, document)
    starts = [(_line_of(lines, page, title), depth, title) for page, depth, title in outline]
    document.paragraphs, firsts = _paragraphs(lines, {at: title for at, _, title in starts})
    entries = [(firsts[at], depth, title) for at, depth, title in starts if at in firsts]
    document.paragraphs = with_contents(document.paragraphs, entries)
    leave_out_matter(document)
    return document


def _lines_of(page: Any, number: int) -> list[_Line]:
    lines = []
    n_characters = page.count_chars()
    for match in re.finditer(r"\S[^\r\n]*", page.get_text_range()):
        middle = re.compile(r"\w|$").search(match.string, (match.start() + match.end()) // 2)
        place = min(middle.start() if middle else 0, match.end() - 1, n_characters - 1)
        _, bottom, _, top = page.get_charbox(place, loose=True)
        lines.append(_Line(match[0].strip(), number, top - bottom))
    return lines


def _without_line_numbers(lines: list[_Line]) -> list[_Line]:
    """A court's record numbers each line. The numbers may come in a column, or each with its line."""
    matches = [_LINE_NUMBER.match(line.text) for line in lines]
    numbers = [int(match[1]) for match in matches if match]
    if (
        len(numbers) < _NUMBERED_LINES
        or share_counting_up(numbers) < 0.85
        or len(numbers) < 0.4 * len(lines)
    ):
        return lines
    texts = [
        line.text[match.end() :] if match else line.text
        for line, match in zip(lines, matches, strict=True)
    ]
    return [line._replace(text=text) for line, text in zip(lines, texts, strict=True) if text]


def _without_index(
    pages: list[list[_Line]], unnumbered: list[list[_Line]], document: Document
) -> list[list[_Line]]:
    """A record ends with its last numbered page. An index of its words may follow."""
    numbered = [place for place, lines in enumerate(pages) if lines != unnumbered[place]]
    if len(numbered) < len(pages) / 2:
        return unnumbered
    stop = numbered[-1] + 1
    rest = "".join(line.text for lines in pages[stop:] for line in lines)
    if sum(map(str.isdigit, rest)) <= len(rest) / 5:
        return unnumbered
    document.leave_out(len(pages) - stop, "pages of the index")
    return unnumbered[:stop]


def _running_text(pages: list[list[_Line]], document: Document) -> list[_Line]:
    """All lines but running heads, page numbers and footnotes."""
    shapes = Counter(
        shape
        for lines in pages
        for shape in {_shape(line) for line in lines[:_MARGIN] + lines[-_MARGIN:]}
    )
    running = {shape for shape, n in shapes.items() if n >= max(2, min(5, 0.4 * len(pages)))}
    usual = median(line.size for lines in pages for line in lines)
    kept = []
    n_heads = 0
    n_notes = 0
    for lines in pages:
        body = [
            line
            for place, line in enumerate(lines)
            if _MARGIN <= place < len(lines) - _MARGIN or _shape(line) not in running
        ]
        n_heads += len(lines) - len(body)
        foot = len(body)
        for place in reversed(range(1, len(body))):
            if body[place].size > 0.92 * usual:
                break
            if re.match(r"[\d*†‡¹²³⁴-⁹]", body[place].text):
                foot = place
        n_notes += len(body) - foot
        kept += body[:foot]
    document.leave_out(n_heads, "running page headers and page numbers")
    document.leave_out(n_notes, "lines of footnotes")
    return kept


def _shape(line: _Line) -> str:
    """Page numbers differ, and so are masked; but "Chapter 2" is not "Chapter 1" again."""
    return line.text if may_be_numbered_heading(line.text) else re.sub(r"\d+", "#", line.text)


def _line_of(lines: list[_Line], page: int, title: str) -> int:
    """Where an entry of the outline begins: at its title, or else at the top of its page."""
    first = bisect_left(lines, page, key=lambda line: line.page)
    stop = bisect_left(lines, page + 1, key=lambda line: line.page)
    return next((n for n in range(first, stop) if _is_title(lines[n].text, title)), first)


def _is_title(line: str, title: str) -> bool:
    written, wanted = (re.sub(r"[\W\d]", "", text.casefold()) for text in (line, title))
    return written == wanted or (len(written) > 6 and wanted.startswith(written))


def _is_label_and_number(line: str) -> bool:
    numbering = numbering_of(line)
    return bool(numbering and numbering.label and not numbering.title and line[0].isupper())


def _depths_by_size(lines: list[_Line]) -> dict[int, int]:
    """Lines in a larger type are headings, if that size recurs on several pages and is still rare."""
    usual = median([line.size for line in lines] or [0])
    by_size = defaultdict(list)
    for number, line in enumerate(lines):
        if line.size > _LARGER * usual and sum(map(str.isalpha, line.text)) > 2:
            by_size[round(line.size)].append(number)
    sizes = [
        size
        for size, numbers in sorted(by_size.items(), reverse=True)
        if len({lines[number].page for number in numbers}) > 1 and len(numbers) < len(lines) / 6
    ]
    return {number: depth for depth, size in enumerate(sizes, 1) for number in by_size[size]}


def _paragraphs(
    lines: list[_Line], titles: dict[int, str]
) -> tuple[list[Paragraph], dict[int, int]]:
    """Also the paragraph that each opening line is in. One ends with a sentence on a short line."""
    full = sorted(len(line.text) for line in lines)[len(lines) * 3 // 4] if lines else 0
    runs: list[list[_Line]] = []
    firsts = {}
    headings = {}
    large = {} if titles else _depths_by_size(lines)
    has_ended = True
    for number, line in enumerate(lines):
        following = lines[number + 1].text if number + 1 < len(lines) else ""
        is_new_page = not number or line.page != lines[number - 1].page
        may_open = has_ended or is_new_page or lines[number - 1].text.endswith(_SENTENCE_ENDS)
        is_heading = may_open and stands_alone(line.text, following, full)
        numbered = (
            _NUMBERED_HEADING.fullmatch(line.text) if may_open and following[:1].isupper() else None
        )
        is_heading |= is_new_page and len(line.text) < full and _is_label_and_number(line.text)
        if number in large:
            if number - 1 not in large or abs(line.size - lines[number - 1].size) > 0.5:
                headings[len(runs)] = large[number]
                firsts[number] = len(runs)
                runs.append([])
            runs[-1].append(line)
            has_ended = True
            continue
        is_heading |= bool(numbered) or (number in titles and _is_title(line.text, titles[number]))
        if has_ended or is_heading or number in titles or (is_new_page and line.text[0].isupper()):
            firsts[number] = len(runs)
            runs.append([])
        if numbered:
            headings[len(runs) - 1] = 2 + numbered[1].count(".")
        runs[-1].append(line)
        has_ended = is_heading or (
            len(line.text) < 0.85 * full and line.text.endswith(_SENTENCE_ENDS)
        )
    hyphenated = set(re.findall(r"\w+-\w+", "\n".join(line.text for line in lines).casefold()))

    def mended(match: re.Match[str]) -> str:
        with_hyphen = f"{match[1]}-{match[2]}"
        return with_hyphen if with_hyphen.casefold() in hyphenated else match[1] + match[2]

    paragraphs = [
        Paragraph(
            re.sub(
                "[\x02\ufffe]", "-", _BROKEN_WORD.sub(mended, "\n".join(line.text for line in run))
            ),
            headings.get(number, 0),
            f"p. {run[0].page}",
        )
        for number, run in enumerate(runs)
    ]
    return paragraphs, firsts
