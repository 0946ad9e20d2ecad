"""Page numbers and running heads in a text that has lost its pages."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from difflib import get_close_matches
from itertools import accumulate, chain, pairwise
from statistics import median

from segexplore.text.files.readers.base import Document, Paragraph
from segexplore.text.files.structure import shapes

_PAGE_NUMBER = re.compile(
    r"(?i)\W*(?:page|seite|p[aá]gina|p\.) ?(\d{1,4})(?: \S{1,3} \d+(?: ©.{1,80})?)?\W*"
)
_HEAD_WITH_NUMBER = re.compile(r"(\d{1,4}) +[^\W\d][^\d\n]+|[^\W\d][^\d\n]+ (\d{1,4})")
_DIGIT = re.compile(r"\d")
LONGEST_HEAD = 80  # characters
_FEWEST_PAGES = 5
_LONGEST_PAGE = 6000  # characters


def recurring_lines(paragraphs: list[Paragraph]) -> dict[str, list[int]]:
    """The short paragraphs that come again at the steady distance of a page, and where they are."""
    sizes_before = [0, *accumulate(len(paragraph.text) for paragraph in paragraphs)]
    places = defaultdict(list)
    for place, paragraph in enumerate(paragraphs):
        is_short = (
            len(paragraph.text) < 3 * LONGEST_HEAD and not paragraph.depth and not paragraph.speaker
        )
        line = " ".join(paragraph.text.split()) if is_short else ""
        if (
            0 < len(line) < LONGEST_HEAD
            and any(map(str.isalnum, line))
            and not shapes.is_sentence(line)
        ):
            places[shapes.masked(line)].append(place)
    steady = {}
    for shape, found in places.items():
        distances = [
            sizes_before[later] - sizes_before[earlier] for earlier, later in pairwise(found)
        ]
        if len(found) < _FEWEST_PAGES or not 300 < (page := median(distances)) < _LONGEST_PAGE:
            continue
        if sum(0.7 < distance / page < 1.3 for distance in distances) >= 0.7 * len(distances):
            steady[shape] = found
    return steady


def leave_out_page_numbers(document: Document) -> None:
    numbers = {
        place: int(match[1])
        for place, paragraph in enumerate(document.paragraphs)
        if not paragraph.depth and (match := _PAGE_NUMBER.fullmatch(paragraph.text))
    }
    if len(numbers) > 2 and shapes.share_counting_up(list(numbers.values())) > 0.7:
        document.drop(numbers, "page numbers")


def leave_out_heads_of_facing_pages(document: Document) -> None:
    """Left and right pages have a head each, so its number goes up by two. No heading's does."""
    numbers: dict[str, dict[int, int]] = defaultdict(dict)
    for place, paragraph in enumerate(document.paragraphs):
        is_short = len(paragraph.text) < LONGEST_HEAD and not paragraph.depth
        if is_short and (head := _HEAD_WITH_NUMBER.fullmatch(paragraph.text.strip())):
            numbers[shapes.masked(head[0])][place] = int(head[1] or head[2])
    heads: set[int] = set()
    for found in numbers.values():
        steps = [later - earlier for earlier, later in pairwise(found.values())]
        if len(found) > 3 and steps.count(2) > 0.7 * len(steps):
            heads.update(found)
    _drop_heads(document, heads)


def set_clinging_heads_apart(document: Document) -> None:
    """A page's head or number may stand at either end of a paragraph, with no blank line between."""

    def shape_of(line: str) -> str:
        is_like_a_head = 10 < len(line) < LONGEST_HEAD and _DIGIT.search(line)
        return shapes.masked(line) if is_like_a_head or line.strip().isdecimal() else ""

    texts = [paragraph.text for paragraph in document.paragraphs]
    alone = set(map(shape_of, texts))
    ends = Counter(shape_of(text.rpartition("\n")[2]) for text in texts)
    ends.update(shape_of(text.partition("\n")[0]) for text in texts if "\n" in text)
    heads = {shape for shape, count in ends.items() if shape and shape in alone and count > 9}
    if not heads:
        return
    paragraphs = []
    for paragraph in document.paragraphs:
        lines = paragraph.text.split("\n")
        last = [lines.pop()] if len(lines) > 1 and shape_of(lines[-1]) in heads else []
        first = [lines.pop(0)] if len(lines) > 1 and shape_of(lines[0]) in heads else []
        opening, *rest = chain(first, ["\n".join(lines)], last)
        paragraphs += [replace(paragraph, text=opening), *map(Paragraph, rest)]
    document.paragraphs = paragraphs


def leave_out_running_heads(document: Document) -> None:
    """A page ends wherever it is full, so unlike a heading, its head often interrupts a sentence."""
    paragraphs = document.paragraphs
    recurring = recurring_lines(paragraphs)
    furniture = {place for places in recurring.values() for place in places}

    def interrupts(place: int) -> bool:
        following = next((n for n in range(place, len(paragraphs)) if n not in furniture), place)
        first = paragraphs[following].text.lstrip()[:1]
        if first.isalpha() and first.lower() == first.upper():  # This script has no capitals.
            before = next((n for n in range(place, -1, -1) if n not in furniture), place)
            return paragraphs[before].text.rstrip()[-1:].isalpha()
        return first.islower()

    heads = {
        place
        for places in recurring.values()
        if sum(map(interrupts, places)) >= len(places) / 4
        for place in places
    }
    _drop_heads(document, heads | _misspelt_heads(paragraphs, heads))


def _misspelt_heads(paragraphs: list[Paragraph], heads: set[int]) -> set[int]:
    """A scan's reader gets a few letters of a running head wrong now and then."""
    uses = Counter(_letters_in(paragraphs[place].text) for place in heads)
    usual = [letters for letters, count in uses.items() if count > 20 and len(letters) > 7]
    return {
        place
        for place, paragraph in enumerate(paragraphs if usual else ())
        if len(paragraph.text) < LONGEST_HEAD
        and not paragraph.depth
        and get_close_matches(_letters_in(paragraph.text), usual, cutoff=0.75)
    }


def _letters_in(line: str) -> str:
    return "".join(filter(str.isalpha, line))


def _drop_heads(document: Document, heads: set[int]) -> None:
    paragraphs = document.paragraphs
    for place in heads:
        if place + 1 < len(paragraphs) and paragraphs[place + 1].text.lstrip()[:1].islower():
            paragraphs[place + 1].is_continuation = True
    document.drop(heads, "running heads and page numbers")
