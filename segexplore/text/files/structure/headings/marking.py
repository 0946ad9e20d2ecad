"""Marking the headings that were found, or that are like an example, each with its depth."""

from collections import Counter
from itertools import pairwise

from segexplore.text.files.readers.base import Paragraph
from segexplore.text.files.structure import shapes
from segexplore.text.files.structure.examples import Example
from segexplore.text.files.structure.headings.book import (
    NAMED,
    Book,
    Group,
    Line,
    may_be_title,
    opens_prose,
)
from segexplore.text.files.structure.headings.numbered import (
    groups_in_words,
    has_title_of_heading,
    numbered_groups,
)
from segexplore.text.files.structure.headings.titles import title_groups
from segexplore.text.units.months import names_a_month

_FEW = 10
_MUCH = 0.3


def mark_headings(paragraphs: list[Paragraph]) -> None:
    book = Book(paragraphs)
    groups = numbered_groups(book)
    _mark(book, groups + title_groups(book, groups))


def unmark_prose(paragraphs: list[Paragraph]) -> None:
    """A file may mark theses or whole pages as headings. Those are its text if they hold much of it."""
    prose = [own for own in paragraphs if own.depth and _is_prose(own.text)]
    size = sum(len(paragraph.text) for paragraph in prose)
    if len(prose) > _FEW and size > _MUCH * sum(len(paragraph.text) for paragraph in paragraphs):
        ranks = {paragraph.depth for paragraph in prose}
        for paragraph in paragraphs:
            is_alike = paragraph.text[:1].isdigit() or _is_prose(paragraph.text)
            if is_alike and paragraph.depth in ranks:
                paragraph.depth = 0


def _is_prose(heading: str) -> bool:
    is_statement = shapes.is_sentence(heading) and not heading.endswith("?")
    return is_statement or len(heading) > 2 * shapes.LONGEST_HEADING


def mark_bold_subheadings(paragraphs: list[Paragraph]) -> None:
    """Where a file marks its headings, its author may have made a few more by bold type alone."""
    book = Book(paragraphs)
    first = next(place for place, paragraph in enumerate(paragraphs) if paragraph.depth)
    lines = [
        line
        for line in book.lines
        if line.place > first
        and line.gap == 2
        and not (paragraphs[line.place].depth or paragraphs[line.place - 1].depth)
        and "  " not in paragraphs[line.place].text.strip()  # Spaces part the cells of a table.
        and may_be_title(line)
        and not shapes.ends_sentence(line.text)
        and opens_prose(line, book)
    ]
    # A label that recurs with other numbers is no heading, but a diary's dates are.
    keys = [own.text if _is_date(own.text) else shapes.masked(own.text) for own in lines]
    uses = Counter(keys)
    depth = max(paragraph.depth for paragraph in paragraphs) + 1
    for line, key in zip(lines, keys, strict=True):
        if uses[key] < 3:
            paragraphs[line.place].depth = depth


def _is_date(line: str) -> bool:
    return shapes.may_be_date(line) and names_a_month(line)


def mark_headings_like(paragraphs: list[Paragraph], examples: list[Example]) -> list[Example]:
    """Mark the lines that have the shape of an example. Returns the examples that found any."""
    book = Book(paragraphs)
    found = {example: _group_like(book, example) for example in examples}
    groups: list[Group] = []
    for group in found.values():
        if group.lines and not any(group.lines[0] in other.lines for other in groups):
            groups.append(group)
    if groups:
        for paragraph in paragraphs:
            paragraph.depth = 0
        _mark(book, groups)
    return [example for example, group in found.items() if group.lines]


def _group_like(book: Book, example: Example) -> Group:
    if not isinstance(example, str):
        return Group([line for line in book.lines if example.match(line.text)], is_numbered=False)
    text = shapes.bare(example)
    model = next((line for line in reversed(book.lines) if line.text == text), None)
    if model and book.paragraphs[model.place].depth and model.numbering is None:
        depth = book.paragraphs[model.place].depth
        return Group(
            [line for line in book.lines if book.paragraphs[line.place].depth == depth], "", False
        )
    numbering = shapes.numbering_of(text)
    shape = book.shape_of(Line(0, text, 0, numbering))
    lines = [line for line in book.lines if book.shape_of(line) == shape]
    if numbering:
        return Group([line for line in lines if has_title_of_heading(line, book)], numbering.label)
    in_words = groups_in_words(book)
    for label in (candidate.label for candidate in shapes.numberings_in_words(text)):
        if len(label) > 3 and len(in_words.get(label, ())) > 1:
            return Group(in_words[label], label)
    # A line with no number has little shape, so its blank lines and its ending count too.
    least_gap = min(model.gap, book.usual_gap + 2) if model else 0
    ends_sentence = shapes.ends_sentence(text)
    lines = [
        line
        for line in book.lines
        if line.text == text
        or (
            may_be_title(line)
            and (
                line.text.isupper() == text.isupper()
                if book.is_set_off(least_gap)
                else line in lines
            )
            and line.gap >= least_gap
            and (ends_sentence or not line.text.endswith("."))
        )
    ]
    return Group(lines, is_numbered=False)


def _mark(book: Book, groups: list[Group]) -> None:
    for group in groups:
        depth = 1 + sum(_is_above(other, group, book) for other in groups if other is not group)
        for line in group.lines:
            book.paragraphs[line.place].depth = depth
    for group in groups:
        if group.is_numbered:
            _mark_subtitles(book, group, len(groups) + 1)


def _is_above(upper: Group, lower: Group, book: Book) -> bool:
    """Acts are above scenes: the scenes count from 1 again in each, or one comes right after it."""
    if upper.is_lowest or lower.is_lowest:
        return lower.is_lowest
    # An essay's sections may each have a part 1 and a part 2.
    starts = [group.numbers.count(1) for group in (upper, lower)]
    if upper.label and lower.label and min(starts) == 1 and max(starts) > 2:
        return starts[0] == 1
    if (
        (upper.label in shapes.PART_LABELS) != (lower.label in shapes.PART_LABELS)
        and upper.label
        and lower.label
    ):
        return upper.label in shapes.PART_LABELS
    is_named = all(NAMED.fullmatch(line.text) for line in lower.lines)
    if is_named or (not upper.is_numbered and lower.label):
        return False
    return _openings(upper, lower) > _openings(lower, upper)


def _openings(upper: Group, lower: Group) -> int:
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


def _mark_subtitles(book: Book, group: Group, depth: int) -> None:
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
        if may_be_title(line)
        and not shapes.is_sentence(line.text)
        and (line.text.isupper() or "\n" not in book.paragraphs[line.place].text)
        and not book.paragraphs[line.place].depth
    ]
    n_in_capitals = sum(line.text.isupper() for line in below)
    are_distinct = len({line.text for line in subtitles}) > 1
    if are_distinct and max(len(subtitles), n_in_capitals) >= max(2, 0.7 * len(untitled)):
        # Then a sentence in that place is a title too, unless it is longer than they are.
        longest = max(len(line.text) for line in subtitles)
        are_capitals = all(line.text.isupper() for line in subtitles)
        for line in below:
            is_free = not book.paragraphs[line.place].depth
            is_alike = len(line.text) <= longest and may_be_title(line)
            if line in subtitles or (
                is_free and (is_alike or (are_capitals and line.text.isupper()))
            ):
                book.paragraphs[line.place].depth = depth
