"""What the headings' numbers tell: which are missing, and which stand above others."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from segexplore.text.files.readers.base import Paragraph
from segexplore.text.files.structure import shapes

_OPENING_LINES = 4  # A part's title stands at most this many paragraphs before its first chapter.


def with_missing_headings(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """If a number is skipped, its heading may be a line that no blank line sets off."""
    found: list[Paragraph] = []
    last: dict[tuple[str, str], tuple[int, int]] = defaultdict(lambda: (0, 0))
    for paragraph in paragraphs:
        numbering = shapes.numbering_of(shapes.bare(paragraph.text)) if paragraph.depth else None
        if numbering and numbering.number:
            number, start = last[numbering[:2]]
            if numbering.number == number + 2:
                found[start:] = _with_heading(found[start:], numbering, paragraph.depth)
            last[numbering[:2]] = (numbering.number, len(found) + 1)
        found.append(paragraph)
    return found


def _with_heading(
    paragraphs: list[Paragraph], following: shapes.Numbering, depth: int
) -> list[Paragraph]:
    for place, paragraph in reversed(list(enumerate(paragraphs))):
        lines = [] if paragraph.depth else paragraph.text.split("\n")
        for number, line in enumerate(lines):
            if _comes_before(line, following):
                parts = [
                    replace(paragraph, text="\n".join(lines[:number])),
                    Paragraph(line, depth),
                    Paragraph("\n".join(lines[number + 1 :]), place=paragraph.place),
                ]
                kept = [part for part in parts if part.text.strip()]
                return [*paragraphs[:place], *kept, *paragraphs[place + 1 :]]
    return paragraphs


def _comes_before(line: str, following: shapes.Numbering) -> bool:
    numbering = (
        shapes.numbering_of(shapes.bare(line)) if len(line) < shapes.LONGEST_HEADING else None
    )
    if numbering is None or numbering[:2] != following[:2] or numbering.number is None:
        return False
    is_set_alike = shapes.case_of(numbering.title) == shapes.case_of(following.title)
    has_title_alike = bool(numbering.title) == bool(following.title) and is_set_alike
    return numbering.number + 1 == following.number and has_title_alike


def mark_parts_before_restarts(paragraphs: list[Paragraph]) -> None:
    """Where the numbers start from 1 again and again, the title before each 1 names a part."""
    headings = [place for place, paragraph in enumerate(paragraphs) if paragraph.depth]
    numberings = (shapes.numbering_of(shapes.bare(paragraphs[place].text)) for place in headings)
    firsts = [n for n, own in zip(headings, numberings, strict=True) if own and own.number == 1]
    openers = [own for first in firsts if (own := _opener_before(paragraphs, first))]
    unmarked = [opener for opener in openers if not opener.depth]
    if len(openers) <= len(firsts) / 2 or len(unmarked) < 2:
        return
    rank = min(paragraphs[first].depth for first in firsts)
    depth = max((opener.depth for opener in openers if 0 < opener.depth < rank), default=rank)
    if depth == rank:
        for place in headings:
            if paragraphs[place].depth >= rank:
                paragraphs[place].depth += 1
    for opener in openers:
        opener.depth = depth


def _opener_before(paragraphs: list[Paragraph], first: int) -> Paragraph | None:
    """It has the most space above it, as a subtitle or a motto may follow it."""
    before = paragraphs[max(0, first - _OPENING_LINES) : first]
    if before and before[-1].depth:
        return before[-1]
    lines = [
        own
        for own in before
        if len(own.text) < shapes.LONGEST_HEADING
        and not (own.cue or shapes.marks_the_end(own.text))
        if own.text.isupper() or (own is before[-1] and _is_plain_title(own.text))
    ]
    return max(lines, key=lambda own: own.gap, default=None)


def _is_plain_title(line: str) -> bool:
    return shapes.case_of(line) == "Title" and line[-1].isalpha() and "\n" not in line


def put_parts_above(paragraphs: list[Paragraph]) -> None:
    """A file may mark acts and scenes alike, though the scenes count from 1 again in each act."""
    headings = [paragraph for paragraph in paragraphs if paragraph.depth]
    numberings = [shapes.numbering_of(shapes.bare(heading.text)) for heading in headings]
    labels = [numbering.label if numbering else "" for numbering in numberings]
    parts = [h for h, label in zip(headings, labels, strict=True) if label in shapes.PART_LABELS]
    depths = {part.depth for part in parts}
    # A single title that only ends in such a word, as "Reading the Book" does, is no part.
    if len(parts) == 1 and parts[0].text.casefold().split()[0] not in shapes.PART_LABELS:
        return
    are_chapters = [
        heading.depth in depths and numbering is not None and _is_chapter(numbering)
        for heading, numbering in zip(headings, numberings, strict=True)
    ]
    _lower(headings, are_chapters)


def _is_chapter(numbering: shapes.Numbering) -> bool:
    is_bare = not (numbering.label or numbering.title)
    return is_bare or numbering.label in shapes.KNOWN_LABELS - shapes.PART_LABELS


def _lower(headings: list[Paragraph], are_chosen: list[bool]) -> None:
    """The chosen headings go down one rank, and their subheadings with them."""
    lowered = None
    for heading, is_chosen in zip(headings, are_chosen, strict=True):
        if lowered is None or heading.depth <= lowered:
            lowered = heading.depth if is_chosen else None
        heading.depth += lowered is not None


def put_intruders_beside(paragraphs: list[Paragraph]) -> None:
    """A line in the middle of a chapter is no part, since the next chapter counts on."""
    for before, intruder in intruders_in(paragraphs):
        intruder.depth = max(intruder.depth, before.depth)


def intruders_in(paragraphs: list[Paragraph]) -> Iterator[tuple[Paragraph, Paragraph]]:
    """Each heading with no number that has text on both sides, between two numbers that follow
    one another; with the heading of the earlier number."""
    last = None
    between = []
    for place, paragraph in enumerate(paragraphs):
        if not paragraph.depth:
            continue
        numbering = shapes.numbering_of(shapes.bare(paragraph.text))
        if numbering is None:
            neighbours = paragraphs[max(0, place - 1) : place + 2]
            between += [paragraph] if sum(own.depth > 0 for own in neighbours) == 1 else []
            continue
        if last and last[1].number and numbering[:3] == (*last[1][:2], last[1].number + 1):
            yield from ((last[0], intruder) for intruder in between)
        last = (paragraph, numbering)
        between = []


def put_numbers_below(paragraphs: list[Paragraph]) -> None:
    """A file may mark a tale's title and its chapters alike. The first chapter would hide the title."""
    headings = [paragraph for paragraph in paragraphs if paragraph.depth]
    numberings = [shapes.numbering_of(shapes.bare(heading.text)) for heading in headings]
    follows_title: dict[int, bool] = {}
    opened = Counter[tuple[object, ...]]()
    for heading, numbering in zip(headings, numberings, strict=True):
        is_first = numbering and numbering.number == 1 and (numbering.label or not numbering.title)
        if numbering and is_first and follows_title.get(heading.depth):
            opened[heading.depth, *numbering[:2]] += 1
        follows_title = {
            depth: own for depth, own in follows_title.items() if depth < heading.depth
        }
        follows_title[heading.depth] = numbering is None
    are_chapters = [
        numbering is not None and opened[heading.depth, *numbering[:2]] > 1
        for heading, numbering in zip(headings, numberings, strict=True)
    ]
    _lower(headings, are_chapters)


def put_titles_below(paragraphs: list[Paragraph]) -> None:
    """A file may mark a chapter's number and its title alike. The title would then hide the number."""
    for first, second in pairwise(paragraphs):
        if first.depth and second.depth == first.depth:
            number, title = (shapes.numbering_of(shapes.bare(own.text)) for own in (first, second))
            second.depth += bool(number and not title)
