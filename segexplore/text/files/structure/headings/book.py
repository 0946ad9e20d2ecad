"""A text's short lines, which may be headings, and what stands between them."""

import re
from dataclasses import dataclass
from itertools import accumulate, pairwise
from statistics import median
from typing import NamedTuple

from segexplore.text.files.readers.base import Paragraph
from segexplore.text.files.structure import shapes
from segexplore.text.files.structure.shapes import Numbering

LONGEST_TITLE = 90  # A line with no number is a heading only up to this many characters.
_FEW_LINES = 3
TINY = 40  # A section has more characters than this, or it is an item of a list.
ROOMY = 600  # Without blank lines to set titles off, their sections need this many characters.
NAMED = re.compile(
    r"(?i)(?:pr[eé]face|introduction|prolog(?:ue)?|[eé]pilog(?:ue)?|appendix|afterword|foreword|prelude|finale|(?:foot)?notes|conclusion|"
    r"vorwort|nachwort|anhang|pr[oó]logo|ep[ií]logo|предисловие|эпилог|примечания|"
    r"序[言章]?|楔子|尾[声聲]|[后後][记記]|あとがき|"
    r"附[录錄][一二三四五六七八九十\dA-Z]{0,2}(?:[：: ][^。，]{0,20})?)\.?"
)
_FOOTNOTE = re.compile(r"\s*\[\d+\] +\S")
_NO_TITLE = re.compile(
    r"""^["“‘«„(\[♪—–-]|[,;:；：]$|[，、].*[，、]|，$|[.!?,]["”’»]$|\s{3,}\d+$|(?i:^(?:the end|finis|fin)\W*$)"""
)


class Line(NamedTuple):
    """A short paragraph. ``place`` is its number among all paragraphs."""

    place: int
    text: str
    gap: int
    numbering: Numbering | None


@dataclass(eq=False)
class Group:
    """The lines of one shape. ``label`` is the word that they share, if any."""

    lines: list[Line]
    label: str = ""
    is_numbered: bool = True
    is_lowest: bool = False

    @property
    def gap(self) -> float:
        return median(line.gap for line in self.lines)

    @property
    def numbers(self) -> list[int | None]:
        return [line.numbering and line.numbering.number for line in self.lines]


class Book:
    """The paragraphs, with their short lines sorted by shape."""

    def __init__(self, paragraphs: list[Paragraph]) -> None:
        self.paragraphs = paragraphs
        self.sizes_before = [0, *accumulate(len(paragraph.text) for paragraph in paragraphs)]
        self.usual_gap = median(paragraph.gap for paragraph in paragraphs)
        self.lines: list[Line] = []
        for place, paragraph in enumerate(paragraphs):
            is_short = len(paragraph.text) < 2 * shapes.LONGEST_HEADING and not paragraph.cue
            is_footnote = _FOOTNOTE.match(paragraph.text)
            # A court's record comes line by line, and any line of a speech may look like a title.
            is_wrapped = paragraph.is_continuation and not paragraph.text.isupper()
            is_apart = is_short and not is_footnote and not is_wrapped
            text = shapes.bare(paragraph.text) if is_apart else ""
            if 0 < len(text) < shapes.LONGEST_HEADING and paragraph.text.count("\n") < _FEW_LINES:
                line = Line(place, text, paragraph.gap, shapes.numbering_of(text))
                # A numbered title that is printed again at once is one heading, and no list.
                if line.numbering and self.lines and self.lines[-1][:2] == (place - 1, text):
                    line = line._replace(gap=self.lines.pop().gap)
                self.lines.append(line)

    def shape_of(self, line: Line) -> tuple[str, ...]:
        numbering = line.numbering
        if numbering is None:
            return ("title", shapes.case_of(line.text))
        if numbering.label:
            return ("label", numbering.label)
        has_capitals = numbering.title.isupper()
        return (
            "numeral",
            numbering.numerals,
            "CAPITALS" if has_capitals else "title" * bool(numbering.title),
        )

    def is_set_off(self, gap: float) -> bool:
        return gap > self.usual_gap

    def section_sizes(self, lines: list[Line]) -> list[int]:
        places = [*(line.place for line in lines), len(self.paragraphs)]
        return [
            self.sizes_before[stop] - self.sizes_before[start + 1]
            for start, stop in pairwise(places)
        ]

    def without_lists(self, lines: list[Line]) -> list[Line]:
        """Lines of one shape that follow one another directly are a list, if there are several."""
        places = {line.place for line in lines}

        def is_listed(place: int) -> bool:
            return any(
                {start, start + 1, start + 2} <= places for start in range(place - 2, place + 1)
            )

        # The first heading may come right after the list, with blank lines of its own.
        return [
            line
            for line in lines
            if not is_listed(line.place)
            or (line.place + 1 not in places and self.is_set_off(line.gap))
        ]


def may_be_title(line: Line) -> bool:
    n_letters = sum(map(str.isalpha, line.text))
    has_letters = n_letters > max(2, len(line.text) / 2) or shapes.may_be_date(line.text)
    # A title may be in quotation marks, or begin with a word that is.
    quoted = r'["“‘«].*[^.!?,]["”’»]' + (r"[^.!?,]*\.?" if line.text.isupper() else r"\.?")
    is_quoted = re.fullmatch(quoted, line.text)
    # A few words in bold, or with one more blank line above them, may end in a colon.
    is_label = line.gap == 2 and line.text.endswith(":") and len(line.text.split()) < 7
    wording = line.text[:-1] if is_label else line.text
    is_plain = bool(is_quoted or not _NO_TITLE.search(wording)) and not line.text[0].islower()
    is_short = len(line.text) < LONGEST_TITLE
    return has_letters and is_short and is_plain and not shapes.is_caption_or_item(line.text)


def opens_prose(line: Line, book: Book) -> bool:
    """Whether it has space above it, or is bold, and running text comes right after it."""
    following = book.paragraphs[line.place + 1 : line.place + 2]
    return book.is_set_off(line.gap) and any(
        len(own.text) > LONGEST_TITLE and not own.depth and not own.text.lstrip()[0].islower()
        for own in following
    )
