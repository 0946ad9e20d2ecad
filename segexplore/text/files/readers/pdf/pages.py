"""What stands on a page beside its text: line numbers, running heads, footnotes and an index."""

import re
from collections import Counter, defaultdict
from itertools import chain, groupby, pairwise

from segexplore.text.files.readers.base import Document
from segexplore.text.files.readers.pdf.lines import Line, usual_size
from segexplore.text.files.structure.shapes import (
    ends_sentence,
    may_be_numbered_heading,
    numbering_of,
    share_counting_up,
)

_MARGIN = 3  # Running heads are sought in this many lines at the top and at the foot of a page.
# After a hyphen, PDFium puts the next line with its number into the same one.
_LINE_NUMBER = re.compile(r"(?:^|(?<=[\x02\ufffe]))(\d{1,4})(?: +|$)")
_NUMBERED_LINES = 15
_SMALLER = 0.95  # A footnote's type is at most this share of the usual size.
_NOTE_MARK = re.compile(r"[\d*†‡¹²³⁴-⁹]")
_WATERMARK = 2.5  # Its type is at least this many times the usual size.
_TITLE = 1.3  # A title's type is at least this many times the size of its page's text.
_HEIGHT_STEP = 8  # points
_STEPS_BACK = 3  # Reading two columns goes up the page once. Reading a table goes up more often.


def running_text(pages: list[list[Line]], document: Document) -> list[Line]:
    """What is left out is said in the document."""
    unnumbered = [_without_column_of_numbers(_without_line_numbers(lines)) for lines in pages]
    n_numbered = sum(new != old for new, old in zip(unnumbered, pages, strict=True))
    document.leave_out(n_numbered, "line numbers, on pages")
    pages = _without_index(pages, unnumbered, document) if any(unnumbered) else pages
    bodies = _without_running_heads(pages)
    document.leave_out(_n_lines(pages) - _n_lines(bodies), "running page headers and page numbers")
    usual = usual_size(chain(*bodies))
    texts = [_without_footnotes(lines, usual) for lines in bodies]
    document.leave_out(_n_lines(bodies) - _n_lines(texts), "lines of footnotes")
    n_tables = sum(map(_has_cells, texts))
    if n_tables > len(texts) / 3:
        document.doubts.append(
            f"{n_tables} of {len(texts)} pages have text side by side, as in a table. It is read box by box."
        )
    return list(chain(*map(_with_title_first, texts)))


def _with_title_first(lines: list[Line]) -> list[Line]:
    """A designer may add a page's title last. It stands above all else, in large type."""
    least = _TITLE * usual_size(lines)
    top = max((line.height for line in lines if line.size < least), default=0)
    start = len(lines)
    while start and lines[start - 1].height > top:
        start -= 1
    return lines[start:] + lines[:start]


def _n_lines(pages: list[list[Line]]) -> int:
    return sum(map(len, pages))


def _without_line_numbers(lines: list[Line]) -> list[Line]:
    """A court's record or a manuscript numbers each line. The numbers may come in a column, or each with its line."""
    numbers = [int(number) for line in lines for number in _LINE_NUMBER.findall(line.text)]
    if (
        len(numbers) < _NUMBERED_LINES
        or share_counting_up(numbers) < 0.85
        or len(numbers) < 0.4 * len(lines)
    ):
        return lines
    texts = [_LINE_NUMBER.sub("", line.text) for line in lines]
    return [line._replace(text=text) for line, text in zip(lines, texts, strict=True) if text]


def _without_column_of_numbers(lines: list[Line]) -> list[Line]:
    """Numbers in the margin may count paragraphs, and run on from page to page."""
    kept = []
    for are_numbers, group in groupby(lines, lambda line: line.text.isdecimal()):
        run = list(group)
        is_column = are_numbers and len(run) > 3
        if not (is_column and share_counting_up([int(line.text[:9]) for line in run]) > 0.7):
            kept += run
    return kept


def _without_index(
    pages: list[list[Line]], unnumbered: list[list[Line]], document: Document
) -> list[list[Line]]:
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


def _without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    margins = list(map(_in_margins, pages))
    uses = Counter(shape for lines in margins for shape in set(map(_shape, lines)))
    running = {shape for shape, n in uses.items() if n >= _fewest_pages(shape[0], len(pages))}
    running -= _counting_otherwise(margins)
    heads = {line for line in chain(*margins) if _shape(line) in running}
    heads |= _numbered_heads(pages) | _watermarks(pages)
    return [[line for line in lines if line not in heads] for lines in pages]


def _watermarks(pages: list[list[Line]]) -> set[Line]:
    """A word such as "DRAFT" lies in very large type across page after page."""
    least = _WATERMARK * usual_size(chain(*pages))
    large = [line for line in chain(*pages) if line.size > least and len(line.text) > 2]
    uses = Counter(line.text for line in large)
    return {line for line in large if uses[line.text] > max(3, len(pages) / 3)}


def _fewest_pages(words: str, n_pages: int) -> float:
    """A sentence's last words may end several pages by chance, but a footer's end most of them."""
    if words[0].islower() and ends_sentence(words):
        return max(5, 0.8 * n_pages)
    return max(2, min(5, 0.4 * n_pages))


def _numbered_heads(pages: list[list[Line]]) -> set[Line]:
    """A head may change with each section, but it has the page's number at one end, and one height."""
    by_offset = defaultdict(set)
    for lines in filter(None, pages):
        top = max(lines, key=lambda line: line.height)
        words = top.text.split()
        for number in filter(str.isdecimal, {words[0], words[-1]}):
            by_offset[top.page - int(number[:9]), round(top.height / _HEIGHT_STEP)].add(top)
    # Slides or poems may each fill a page under a numbered title, but then no title comes again.
    return {
        line
        for lines in by_offset.values()
        if len(lines) > 4 and len(set(map(_shape, lines))) < len(lines)
        for line in lines
    }


def _counting_otherwise(margins: list[set[Line]]) -> set[tuple[str, int]]:
    """ "Interview 2" may open a page, but its number counts the interviews and not the pages."""
    numbered = defaultdict(list)
    for line in sorted(chain(*margins), key=lambda line: line.page):
        numbering = numbering_of(line.text)
        if numbering and numbering.label and numbering.number and not numbering.title:
            numbered[_shape(line)].append((numbering.number, line.page))
    return {
        shape
        for shape, places in numbered.items()
        if [number for number, _ in places] == list(range(1, len(places) + 1))
        and len({page - number for number, page in places}) > 1
    }


def _in_margins(lines: list[Line]) -> set[Line]:
    """A head may be drawn at any time, so it is sought by its place."""
    upwards = sorted(lines, key=lambda line: line.height)
    return {*upwards[:_MARGIN], *upwards[-_MARGIN:]}


def _shape(line: Line) -> tuple[str, int]:
    """Page numbers differ, and so are masked; but "Chapter 2" is not "Chapter 1" again."""
    words = line.text if may_be_numbered_heading(line.text) else re.sub(r"\d+", "#", line.text)
    # Words are a head only at one height, since a short answer may open several pages too.
    return words, round(line.height / _HEIGHT_STEP) if any(map(str.isalpha, words)) else 0


def _without_footnotes(lines: list[Line], usual: float) -> list[Line]:
    """They are in small type below all else, and open with a mark."""
    lowest = min((line.last_height for line in lines if line.size > _SMALLER * usual), default=0)
    marked = [line for line in lines if line.height < lowest and _NOTE_MARK.match(line.text)]
    if not marked:
        return lines
    top = max(line.height for line in marked) + usual / 2
    return [line for line in lines if line.height > top or line.size > _SMALLER * usual]


def _has_cells(lines: list[Line]) -> bool:
    wordy = [line for line in lines if len(line.text.split()) > 2]
    steps_back = (later.height > line.last_height + line.size for line, later in pairwise(wordy))
    return sum(steps_back) >= _STEPS_BACK
