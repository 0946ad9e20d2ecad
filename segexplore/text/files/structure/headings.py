"""Finding headings. A book sets them alike, so they are the shapes of short lines that recur."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate, pairwise
from statistics import median
from typing import NamedTuple

from segexplore.text.files.readers.base import Paragraph
from segexplore.text.files.structure import shapes
from segexplore.text.files.structure.examples import Example
from segexplore.text.files.structure.shapes import Numbering

_LONGEST_TITLE = 90  # A line with no number is a heading only up to this many characters.
_COUNTING = 0.6  # Numbers count up if this share of them follow the one before.
_FEW_LINES = 3
_TINY = 40  # A section has more characters than this, or it is an item of a list.
_ROOMY = 600  # Without blank lines to set titles off, their sections need this many characters.
_COMMON = 0.2  # A shape that this share of all paragraphs have is the text's own, and no heading.
_NAMED = re.compile(
    r"(?i)(?:preface|introduction|prologue|epilogue|appendix|afterword|foreword|notes|conclusion)\.?"
)
_FOOTNOTE = re.compile(r"\s*\[\d+\] +\S")
_NO_TITLE = re.compile(
    r"""^["“‘«„(\[—–-]|[,;:；：]$|[，、].*[，、]|，$|[.!?,]["”’»]$|\s{3,}\d+$|(?i:^(?:the end|finis|fin)\W*$)"""
)


class _Line(NamedTuple):
    """A short paragraph. ``place`` is its number among all paragraphs."""

    place: int
    text: str
    gap: int
    numbering: Numbering | None


@dataclass(eq=False)
class _Group:
    """The lines of one shape. ``label`` is the word that they share, if any."""

    lines: list[_Line]
    label: str = ""
    is_numbered: bool = True

    @property
    def gap(self) -> float:
        return median(line.gap for line in self.lines)

    @property
    def numbers(self) -> list[int | None]:
        return [line.numbering and line.numbering.number for line in self.lines]


class _Book:
    """The paragraphs, with their short lines sorted by shape."""

    def __init__(self, paragraphs: list[Paragraph]) -> None:
        self.paragraphs = paragraphs
        self.sizes_before = [0, *accumulate(len(paragraph.text) for paragraph in paragraphs)]
        self.usual_gap = median(paragraph.gap for paragraph in paragraphs)
        self.lines = []
        for place, paragraph in enumerate(paragraphs):
            is_short = len(paragraph.text) < 2 * shapes.LONGEST_HEADING and not paragraph.cue
            is_footnote = _FOOTNOTE.match(paragraph.text)
            text = shapes.bare(paragraph.text) if is_short and not is_footnote else ""
            if 0 < len(text) < shapes.LONGEST_HEADING and paragraph.text.count("\n") < _FEW_LINES:
                self.lines.append(_Line(place, text, paragraph.gap, shapes.numbering_of(text)))

    def shape_of(self, line: _Line) -> tuple[str, ...]:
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

    def section_sizes(self, lines: list[_Line]) -> list[int]:
        places = [*(line.place for line in lines), len(self.paragraphs)]
        return [
            self.sizes_before[stop] - self.sizes_before[start + 1]
            for start, stop in pairwise(places)
        ]

    def without_lists(self, lines: list[_Line]) -> list[_Line]:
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


def mark_headings(paragraphs: list[Paragraph]) -> None:
    book = _Book(paragraphs)
    groups = _numbered_groups(book)
    _mark(book, groups + _title_groups(book, groups))


def mark_headings_like(paragraphs: list[Paragraph], examples: list[Example]) -> list[Example]:
    """Mark the lines that have the shape of an example. Returns the examples that found any."""
    book = _Book(paragraphs)
    found = {example: _group_like(book, example) for example in examples}
    groups: list[_Group] = []
    for group in found.values():
        if group.lines and not any(group.lines[0] in other.lines for other in groups):
            groups.append(group)
    if groups:
        for paragraph in paragraphs:
            paragraph.depth = 0
        _mark(book, groups)
    return [example for example, group in found.items() if group.lines]


def _group_like(book: _Book, example: Example) -> _Group:
    if not isinstance(example, str):
        return _Group([line for line in book.lines if example.match(line.text)], is_numbered=False)
    text = shapes.bare(example)
    model = next((line for line in reversed(book.lines) if line.text == text), None)
    if model and book.paragraphs[model.place].depth and model.numbering is None:
        depth = book.paragraphs[model.place].depth
        return _Group(
            [line for line in book.lines if book.paragraphs[line.place].depth == depth], "", False
        )
    numbering = shapes.numbering_of(text)
    shape = book.shape_of(_Line(0, text, 0, numbering))
    lines = [line for line in book.lines if book.shape_of(line) == shape]
    if numbering:
        return _Group(
            [line for line in lines if _has_title_of_heading(line, book)], numbering.label
        )
    in_words = _groups_in_words(book)
    for label in (candidate.label for candidate in shapes.numberings_in_words(text)):
        if len(label) > 3 and len(in_words.get(label, ())) > 1:
            return _Group(in_words[label], label)
    # A line with no number has little shape, so its blank lines and its ending count too.
    least_gap = min(model.gap, book.usual_gap + 2) if model else 0
    ends_sentence = shapes.ends_sentence(text)
    lines = [
        line
        for line in book.lines
        if line.text == text
        or (
            _may_be_title(line)
            and (
                line.text.isupper() == text.isupper()
                if book.is_set_off(least_gap)
                else line in lines
            )
            and line.gap >= least_gap
            and (ends_sentence or not line.text.endswith("."))
        )
    ]
    return _Group(lines, is_numbered=False)


def _numbered_groups(book: _Book) -> list[_Group]:
    by_shape = defaultdict(list)
    for line in book.lines:
        if line.numbering and _has_title_of_heading(line, book):
            by_shape[book.shape_of(line)].append(line)
    groups = [
        _Group(book.without_lists(lines), shape[1] if shape[0] == "label" else "")
        for shape, lines in by_shape.items()
    ]
    groups = [_without_strays(group, book) for group in groups if group.lines]
    groups = [group for group in groups if _are_headings(group, book)]
    groups = [group for group in groups if len(groups) == 1 or not _are_endnotes(group, book)]
    taken = {line.place for group in groups for line in group.lines}
    for label, lines in _groups_in_words(book).items():
        group = _Group(
            book.without_lists([line for line in lines if line.place not in taken]), label
        )
        # Titles may share a word by chance, so the word must lead most lines that are set off so.
        alike = [line for line in book.lines if group.lines and line.gap >= group.gap]
        is_own_style = len(group.lines) >= max(3, len(alike) / 2) and book.is_set_off(group.gap)
        if is_own_style and len(label) > 3 and len({line.text for line in lines}) > len(lines) / 2:
            groups.append(group)
            taken |= {line.place for line in group.lines}
    return groups


def _are_endnotes(group: _Group, book: _Book) -> bool:
    start = book.sizes_before[group.lines[0].place]
    return not group.label and start > 0.9 * book.sizes_before[-1]


def _groups_in_words(book: _Book) -> dict[str, list[_Line]]:
    by_label = defaultdict(list)
    for line in book.lines:
        for numbering in shapes.numberings_in_words(line.text) if _may_be_title(line) else ():
            by_label[numbering.label].append(line._replace(numbering=numbering))
    return by_label


def _has_title_of_heading(line: _Line, book: _Book) -> bool:
    """A sentence may begin like a heading: "I went home", "Part of it was wet", "Chapter 3 shows"."""
    assert line.numbering
    label, numerals, _, title = line.numbering
    if title[:1].islower() and not re.search(r"[.:—–-]\s*" + re.escape(title), line.text):
        return False
    if book.is_set_off(line.gap):
        return not line.text[0].islower() or not label
    if numerals == "words":
        return not shapes.is_sentence(line.text.removesuffix(title)) and not line.text.endswith(
            ("!", "?")
        )
    return bool(label) or (len(title) < _LONGEST_TITLE and not shapes.is_sentence(title))


def _without_strays(group: _Group, book: _Book) -> _Group:
    """Where a shape is nearly always set off, a line of it that is not only looks like a heading."""
    set_off = [line for line in group.lines if book.is_set_off(line.gap)]
    if len(set_off) < max(3, len(group.lines) / 2):
        return group
    counts_better = shapes.share_counting_up(_Group(set_off).numbers) > shapes.share_counting_up(
        group.numbers
    )
    return _Group(set_off, group.label) if counts_better else group


def _are_headings(group: _Group, book: _Book) -> bool:
    lines = group.lines
    counts_up = shapes.share_counting_up(group.numbers) >= _COUNTING
    is_one_line = len(lines) > 4 and len({line.text for line in lines}) == 1
    if is_one_line or group.label in ("page", "seite"):
        return False  # These are running heads.
    if group.label in shapes.KNOWN_LABELS:
        is_prose = all(
            line.numbering and shapes.is_sentence(line.numbering.title) for line in lines
        )
        return not is_prose or len(lines) >= 3 or book.is_set_off(group.gap)
    size = median(book.section_sizes(lines))
    if not counts_up or size < _TINY:
        return False
    has_titles = any(line.numbering and line.numbering.title for line in lines)
    if book.is_set_off(group.gap) or all(line.text.isupper() for line in lines) or not has_titles:
        return len(lines) >= (3 if group.label else 2)
    # Numbered lines in the flow of the text may be its questions, notes or captions.
    return len(lines) >= 3 and size >= _ROOMY and not group.label


def _may_be_title(line: _Line) -> bool:
    has_letters = sum(map(str.isalpha, line.text)) > max(2, len(line.text) / 2)
    is_quoted = re.fullmatch(r'["“‘«].*[^.!?,]["”’»]\.?', line.text)
    is_plain = bool(is_quoted or not _NO_TITLE.search(line.text)) and not line.text[0].islower()
    return has_letters and len(line.text) < _LONGEST_TITLE and is_plain


def _title_groups(book: _Book, numbered: list[_Group]) -> list[_Group]:
    """Headings with no number. More blank lines than usual show them, or else their capitals."""
    taken = {line.place for group in numbered for line in group.lines}
    lines = [
        line
        for line in book.lines
        if line.place not in taken and line.place - 1 not in taken and _may_be_title(line)
    ]
    main = max(numbered, key=lambda group: len(group.lines), default=None)
    named = [line for line in book.lines if _NAMED.fullmatch(line.text) and _may_be_title(line)]
    titles = _set_off_titles(book, lines, main)
    if not titles and (main is None or len(main.lines) < 3):
        titles = _plain_titles(book, lines)
    titles = sorted({*titles, *named})
    return [_Group(titles, is_numbered=False)] if titles else []


def _set_off_titles(book: _Book, lines: list[_Line], main: _Group | None) -> list[_Line]:
    if main and book.is_set_off(main.gap) and main.gap > book.usual_gap + 1:
        return [line for line in lines if line.gap >= main.gap]
    # The widest gap that several titles have is that of the headings. Narrower ones part scenes.
    for gap in (book.usual_gap + 2, book.usual_gap + 1):
        titles = [
            line for line in lines if line.gap >= gap and not _is_narrow_and_wordy(line, book)
        ]
        is_rare = len(titles) < _COMMON * len(book.paragraphs) or gap > book.usual_gap + 1
        if len(titles) >= 3 and is_rare and median(book.section_sizes(titles)) > _TINY:
            return titles if main is None or len(main.lines) < 3 or gap > main.gap else []
    return []


def _is_narrow_and_wordy(line: _Line, book: _Book) -> bool:
    is_narrow = line.gap == book.usual_gap + 1
    return is_narrow and shapes.ends_sentence(line.text) and not line.text.isupper()


def _plain_titles(book: _Book, lines: list[_Line]) -> list[_Line]:
    for case in ("CAPITALS", "Title"):
        titles = [
            line
            for line in lines
            if shapes.case_of(line.text) == case
            and (case == "CAPITALS" or not shapes.ends_sentence(line.text))
            and not line.text.endswith(("!", "?"))
            and "\n" not in book.paragraphs[line.place].text
        ]
        titles = book.without_lists(titles)
        are_distinct = len({shapes.masked(line.text) for line in titles}) > 0.8 * len(titles)
        if len(titles) >= 3 and are_distinct:
            sizes = book.section_sizes(titles)
            # Headings run through a text. A title page or a list of names has them all in one place.
            are_spread = (
                max(book.sizes_before[titles[0].place], *sizes) < 0.6 * book.sizes_before[-1]
            )
            if are_spread and median(sizes) >= (_ROOMY / 4 if case == "CAPITALS" else _ROOMY):
                return titles
    return []


def _mark(book: _Book, groups: list[_Group]) -> None:
    for group in groups:
        depth = 1 + sum(_is_above(other, group, book) for other in groups if other is not group)
        for line in group.lines:
            book.paragraphs[line.place].depth = depth
    for group in groups:
        if group.is_numbered:
            _mark_subtitles(book, group, len(groups) + 1)


def _is_above(upper: _Group, lower: _Group, book: _Book) -> bool:
    """Acts are above scenes: the scenes count from 1 again in each, or one comes right after it."""
    if (
        (upper.label in shapes.PART_LABELS) != (lower.label in shapes.PART_LABELS)
        and upper.label
        and lower.label
    ):
        return upper.label in shapes.PART_LABELS
    is_named = all(_NAMED.fullmatch(line.text) for line in lower.lines)
    if is_named or (not upper.is_numbered and lower.label):
        return False
    return _openings(upper, lower) > _openings(lower, upper)


def _openings(upper: _Group, lower: _Group) -> int:
    """How often the next heading after one of ``upper`` is the first of ``lower``."""
    both = sorted(
        [(line, False) for line in upper.lines] + [(line, True) for line in lower.lines],
        key=lambda pair: pair[0].place,
    )
    return sum(
        is_lower
        and not was_lower
        and (line.place == before.place + 1 or bool(line.numbering and line.numbering.number == 1))
        for (before, was_lower), (line, is_lower) in pairwise(both)
    )


def _mark_subtitles(book: _Book, group: _Group, depth: int) -> None:
    """If most bare numbers have a short line under them, those lines are their titles."""
    by_place = {line.place: line for line in book.lines}
    untitled = [line for line in group.lines if line.numbering and not line.numbering.title]
    below = [by_place[line.place + 1] for line in untitled if line.place + 1 in by_place]
    # A line that is all of its section is the text, however short it is.
    below = [
        line
        for line in below
        if any(not p.depth for p in book.paragraphs[line.place + 1 : line.place + 2])
    ]
    subtitles = [
        line
        for line in below
        if _may_be_title(line)
        and not shapes.is_sentence(line.text)
        and (line.text.isupper() or "\n" not in book.paragraphs[line.place].text)
        and not book.paragraphs[line.place].depth
    ]
    if len(subtitles) >= max(2, 0.7 * len(untitled)):
        for line in subtitles:
            book.paragraphs[line.place].depth = depth
