"""Headings with no number, which show by the space above them, their capitals or their dates."""

import re
from collections import Counter
from statistics import median

from segexplore.text.files.structure import shapes
from segexplore.text.files.structure.headings.book import (
    NAMED,
    ROOMY,
    TINY,
    Book,
    Group,
    Line,
    may_be_title,
    opens_prose,
)
from segexplore.text.units.months import names_a_month

_COMMON = 0.2  # A shape that this share of all paragraphs have is the text's own, and no heading.
_FEWEST_DATES = 5
_FEW_WORDS = 8


def title_groups(book: Book, numbered: list[Group]) -> list[Group]:
    """Headings with no number. More blank lines than usual show them, or else their capitals."""
    taken = {line.place for group in numbered for line in group.lines}
    lines = [
        line
        for line in book.lines
        if line.place not in taken and line.place - 1 not in taken and may_be_title(line)
    ]
    main = max(numbered, key=lambda group: len(group.lines), default=None)
    # A label that comes again and again, such as "Response:", names no section.
    uses = Counter(line.text for line in lines)
    lines = [line for line in lines if uses[line.text] < 3 or not line.text.endswith(":")]
    named = [line for line in book.lines if NAMED.fullmatch(line.text) and not line.text.islower()]
    titles = _set_off_titles(book, lines, main)
    letters: list[Line] = []
    free = [line for line in book.lines if line.place not in taken]
    if main is None or len(main.lines) < 3:
        titles = titles or _plain_titles(book, lines)
        dated = _dated_titles(book, free, [])
        is_diary = len(dated) > 2 * len(set(titles) - set(dated))
        titles += dated if is_diary else []
    else:
        # Among numbered chapters, a sentence is text that happens to have space above it.
        titles = [line for line in titles if not _ends_in_a_sentence(line.text)]
        # One of a novel's few parts may be all letters.
        letters = _dated_titles(book, free, main.lines) if len(main.lines) < _FEWEST_DATES else []
    groups = [
        Group(sorted({*titles, *named} - set(letters)), is_numbered=False),
        Group(letters, is_numbered=False, is_lowest=True),
    ]
    return [group for group in groups if group.lines]


def _set_off_titles(book: Book, lines: list[Line], main: Group | None) -> list[Line]:
    like_main = []
    if main and main.gap > book.usual_gap + 1:
        like_main = [line for line in lines if line.gap >= main.gap]
        if len(main.lines) >= 3:
            return like_main
    # The widest gap that several titles have is that of the headings. Narrower ones part scenes.
    for gap in (book.usual_gap + 2, book.usual_gap + 1):
        titles = [
            line for line in lines if line.gap >= gap and not _is_narrow_and_wordy(line, book)
        ]
        is_rare = len(titles) < _COMMON * len(book.paragraphs) or gap > book.usual_gap + 1
        if len(titles) >= 3 and is_rare and median(book.section_sizes(titles)) > TINY:
            titles = _without_chance_titles(titles, gap, book)
            # A typist may have left fewer blank lines above some titles than above others.
            if main is None:
                titles += _titles_set_closer(book, lines, titles)
            return titles if main is None or len(main.lines) < 3 or gap > main.gap else []
    return like_main


def _titles_set_closer(book: Book, lines: list[Line], titles: list[Line]) -> list[Line]:
    """They open prose as the titles do, and are written as most of those are."""
    if not titles:
        return []
    are_capitals = sum(line.text.isupper() for line in titles) > 0.8 * len(titles)
    # A line right under a title is its subtitle, and would hide it.
    places = {line.place for line in titles}
    closer = [line for line in lines if opens_prose(line, book) and line.place - 1 not in places]
    if are_capitals:
        return [line for line in closer if line.text.isupper()]
    short = [line for line in closer if len(line.text.split()) < _FEW_WORDS]
    if _is_chance(book.usual_gap + 1, len(titles) / 4, book):
        return [line for line in short if _looks_like_a_title(line, book)]
    return [line for line in short if not line.text.endswith((":", "!", "?"))]


def _is_chance(gap: float, fewest: float, book: Book) -> bool:
    """Whether running text too has such space above it, that often."""
    long = (own for own in book.paragraphs if len(own.text) > shapes.LONGEST_HEADING)
    return sum(paragraph.gap >= gap for paragraph in long) >= fewest


def _without_chance_titles(titles: list[Line], gap: float, book: Book) -> list[Line]:
    """Where running text has such space above it just as often, a sentence there is no title."""
    if not _is_chance(gap, len(titles), book):
        return titles
    return [line for line in titles if _looks_like_a_title(line, book)]


def _looks_like_a_title(line: Line, book: Book) -> bool:
    if re.match(r"[A-ZÀ-Þ]{4}", line.text) or line.text.isupper():
        return True
    is_wrapped = "\n" in book.paragraphs[line.place].text
    return not (shapes.ends_sentence(line.text) or is_wrapped or _is_inside_a_sentence(line, book))


def _ends_in_a_sentence(line: str) -> bool:
    last = line.rpartition(". ")[2]
    return last[:1].isalpha() and shapes.is_sentence(last)


def _is_narrow_and_wordy(line: Line, book: Book) -> bool:
    is_narrow = line.gap == book.usual_gap + 1
    return (
        is_narrow
        and shapes.ends_sentence(line.text)
        and not (line.text.isupper() or line.text[-2:].isupper())
    )


def _plain_titles(book: Book, lines: list[Line]) -> list[Line]:
    for case in ("CAPITALS", "Title"):
        titles = [
            line
            for line in lines
            if shapes.case_of(line.text) == case
            and (case == "CAPITALS" or not shapes.ends_sentence(line.text))
            and not line.text.endswith(("!", "?"))
            and "\n" not in book.paragraphs[line.place].text
            and (case == "CAPITALS" or not _is_inside_a_sentence(line, book))
        ]
        titles = book.without_lists(titles)
        are_distinct = len({shapes.masked(line.text) for line in titles}) > 0.8 * len(titles)
        if len(titles) >= 3 and are_distinct:
            sizes = book.section_sizes(titles)
            # Headings run through a text. A title page or a list of names has them all in one place.
            are_spread = (
                max(book.sizes_before[titles[0].place], *sizes) < 0.6 * book.sizes_before[-1]
            )
            if are_spread and median(sizes) >= (ROOMY / 4 if case == "CAPITALS" else ROOMY):
                return titles
    return []


def _is_inside_a_sentence(line: Line, book: Book) -> bool:
    """Text from a PDF may have a blank line after any line, and German has a capital on each noun."""
    before = book.paragraphs[line.place - 1].text.rstrip() if line.place else ""
    following = book.paragraphs[line.place + 1 : line.place + 2]
    breaks_off = len(before) > TINY and (before[-1].islower() or before[-1] == ",")
    goes_on = any(own.text.lstrip()[:1].islower() for own in following)
    return breaks_off or goes_on


def _dated_titles(book: Book, lines: list[Line], parts: list[Line]) -> list[Line]:
    """Letters and the entries of a diary stand under their dates."""
    lines = [line for line in lines if may_be_title(line) and shapes.may_be_date(line.text)]
    dated = book.without_lists([line for line in lines if names_a_month(line.text)])
    if len(dated) < _FEWEST_DATES or len({line.text for line in dated}) < len(dated) / 2:
        return []
    # A month may have an old name, so a line that is set like several dates is one too.
    uses = Counter(_without_last_word(line) for line in dated)
    alike = [line for line in lines if uses[_without_last_word(line)] >= _FEWEST_DATES]
    months = {line.text.split()[-1] for line in alike}
    alike = [line for line in lines if line.text.split()[-1] in months]
    dated = sorted({*dated, *book.without_lists(alike)})
    headings = sorted({*dated, *parts})
    sizes = dict(zip(headings, book.section_sizes(headings), strict=True))
    return dated if max(map(sizes.__getitem__, dated)) < book.sizes_before[-1] / 2 else []


def _without_last_word(line: Line) -> str:
    return shapes.masked(line.text.rpartition(" ")[0])
