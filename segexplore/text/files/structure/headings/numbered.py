"""Headings with numbers: the lines of one shape whose numbers count up."""

import re
from collections import defaultdict
from statistics import median

from segexplore.text.files.structure import shapes
from segexplore.text.files.structure.headings.book import (
    LONGEST_TITLE,
    ROOMY,
    TINY,
    Book,
    Group,
    Line,
    may_be_title,
)

_COUNTING = 0.6  # Numbers count up if this share of them follow the one before.


def numbered_groups(book: Book) -> list[Group]:
    by_shape = defaultdict(list)
    for line in book.lines:
        if line.numbering and has_title_of_heading(line, book):
            by_shape[book.shape_of(line)].append(line)
    groups = [
        Group(book.without_lists(lines), shape[1] if shape[0] == "label" else "")
        for shape, lines in by_shape.items()
    ]
    groups = [_without_strays(group, book) for group in groups if group.lines]
    groups = [group for group in groups if _are_headings(group, book)]
    groups = [group for group in groups if len(groups) == 1 or not _are_endnotes(group, book)]
    taken = {line.place for group in groups for line in group.lines}
    for label, lines in groups_in_words(book).items():
        group = Group(
            book.without_lists([line for line in lines if line.place not in taken]), label
        )
        if len(group.lines) < 3 or not book.is_set_off(gap := group.gap):
            continue
        # Titles may share a word by chance, so the word must lead most lines that are set off so.
        is_own_style = len(group.lines) >= sum(line.gap >= gap for line in book.lines) / 2
        if is_own_style and len(label) > 3 and len({line.text for line in lines}) > len(lines) / 2:
            groups.append(group)
            taken |= {line.place for line in group.lines}
    return groups


def _are_endnotes(group: Group, book: Book) -> bool:
    start = book.sizes_before[group.lines[0].place]
    return not group.label and start > 0.9 * book.sizes_before[-1]


def groups_in_words(book: Book) -> dict[str, list[Line]]:
    by_label = defaultdict(list)
    for line in book.lines:
        for numbering in shapes.numberings_in_words(line.text):
            if may_be_title(line):
                by_label[numbering.label].append(line._replace(numbering=numbering))
    return by_label


def has_title_of_heading(line: Line, book: Book) -> bool:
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
    return bool(label) or (len(title) < LONGEST_TITLE and not shapes.is_sentence(title))


def _without_strays(group: Group, book: Book) -> Group:
    """Where a shape is nearly always set off, a line of it that is not only looks like a heading."""
    set_off = [line for line in group.lines if book.is_set_off(line.gap)]
    if len(set_off) < max(3, len(group.lines) / 2):
        return group
    counts_better = shapes.share_counting_up(Group(set_off).numbers) > shapes.share_counting_up(
        group.numbers
    )
    return Group(set_off, group.label) if counts_better else group


def _are_headings(group: Group, book: Book) -> bool:
    lines = group.lines
    counts_up = shapes.share_counting_up(group.numbers) >= _COUNTING
    is_one_line = len(lines) > 4 and len({line.text for line in lines}) == 1
    # In "The Scene: a hall" and "The Scene: a wood", the other word is no number, as it stays the same.
    heads = {line.text.removesuffix(line.numbering.title) for line in lines if line.numbering}
    if len(lines) > 2 and len(heads) == 1 and group.numbers[0] is None:
        return False
    if is_one_line or group.label in ("page", "seite"):
        return False  # These are running heads.
    # In "Opens the letter" the other words are no number, which only a second such line would show.
    if group.numbers == [None] and not book.is_set_off(group.gap - 1):
        return False
    if group.label in shapes.KNOWN_LABELS:
        is_prose = all(
            line.numbering and shapes.is_sentence(line.numbering.title) for line in lines
        )
        return not is_prose or len(lines) >= 3 or book.is_set_off(group.gap)
    size = median(book.section_sizes(lines))
    if not counts_up or size < TINY:
        return False
    has_titles = any(line.numbering and line.numbering.title for line in lines)
    if book.is_set_off(group.gap) or all(line.text.isupper() for line in lines) or not has_titles:
        return len(lines) >= (3 if group.label else 2)
    # Numbered lines in the flow of the text may be its questions, notes or captions.
    return len(lines) >= 3 and size >= ROOMY and not group.label
