"""Naming the sections after their headings."""

import re
from collections import Counter, defaultdict
from itertools import compress, pairwise

from segexplore.text.files.readers.base import Paragraph
from segexplore.text.files.structure.shapes import (
    PART_LABELS,
    PLAY_LABELS,
    bare,
    key_of,
    may_be_numbered_heading,
    numbering_of,
)

_OPENING = 6  # sections


def section_names(paragraphs: list[Paragraph]) -> list[str | None]:
    """The section that each paragraph is in. Headings that repeat get their parents' names."""
    paths = []
    above: list[int] = []
    for number, paragraph in enumerate(paragraphs):
        if paragraph.depth:
            above = [*(n for n in above if paragraphs[n].depth < paragraph.depth), number]
        paths.append(tuple(above))
    # A heading opens a section only if text follows it.
    opened = list(
        dict.fromkeys(
            p for p, paragraph in zip(paths, paragraphs, strict=True) if p and not paragraph.depth
        )
    )
    while len(opened) > 3 and _is_title_page(paragraphs, opened):
        opened = opened[1:]
    titles = _titles(paragraphs, opened)
    names = dict(zip(opened, _distinct(titles, _least_lengths(titles)), strict=True))
    return [names.get(path) for path in paths]


def _titles(paragraphs: list[Paragraph], opened: list[tuple[int, ...]]) -> list[list[str]]:
    """Each section's headings from the top down, without the book's title and without subtitles."""
    under = Counter(number for path in opened for number in path)
    titles = []
    for path in opened:
        headings: list[str] = []
        for parent, number in pairwise((-1, *path)):
            text = bare(paragraphs[number].text)
            is_over_all = (
                len(opened) > 1
                and under[number] >= 0.9 * len(opened)
                and not may_be_numbered_heading(text)
            )
            is_alone_under = headings and parent == number - 1 and under[parent] == 1
            is_subtitle = is_alone_under and not (
                text[:1].isdigit() or may_be_numbered_heading(text)
            )
            if is_subtitle and (len(opened) > 1 or may_be_numbered_heading(headings[-1])):
                if (
                    _is_numbered(headings[-1]) and len(headings[-1].split()) < 3
                ):  # a bare "Chapter 3"
                    headings[-1] += f" {text}"
            elif number == path[-1] or not is_over_all:
                headings.append(text)
        titles.append(headings)
    return titles


def _least_lengths(titles: list[list[str]]) -> list[int]:
    """An essay that opens with a subheading is named in its first section, or it would be in none."""
    lengths = []
    for before, headings in pairwise([[], *titles]):
        opens_parent = len(headings) > 1 and headings[:-1] != before[: len(headings) - 1]
        numbering = numbering_of(headings[-1]) if len(headings) > 1 else None
        # Only one act may have scenes. They are cited with it all the same.
        is_scene = numbering is not None and numbering.label in PLAY_LABELS - PART_LABELS
        lengths.append(2 if is_scene or (opens_parent and not _is_numbered(headings[-1])) else 1)
    return lengths


def _distinct(titles: list[list[str]], lengths: list[int]) -> list[str]:
    for _ in range(max(map(len, titles), default=1) - 1):
        names = [
            tuple(headings[-length:]) for headings, length in zip(titles, lengths, strict=True)
        ]
        uses = Counter(map(_citation, names))
        # Where "Scene 1" repeats, "Scene 7" needs its act too.
        repeated = {_family(name) for name in names if uses[_citation(name)] > 1}
        repeated |= _numbered_under_several(titles, names)
        lacks_parent = [_family(name) in repeated for name in names]
        # A number in words shows no family, so where many names of one rank repeat, all get a parent.
        of_rank = Counter(map(len, titles))
        lacking = Counter(map(len, compress(titles, lacks_parent)))
        lengths = [
            length + (lacks or lacking[len(headings)] > of_rank[len(headings)] / 3)
            for length, lacks, headings in zip(lengths, lacks_parent, titles, strict=True)
        ]
    seen = Counter[str]()
    distinct = []
    for headings, length in zip(titles, lengths, strict=True):
        name = ", ".join(headings[-length:])
        seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return distinct


def _numbered_under_several(titles: list[list[str]], names: list[tuple[str, ...]]) -> set[object]:
    """ "4, The Flood" is unique by its subheading, but each book has a chapter 4."""
    parents = defaultdict(set)
    for headings, name in zip(titles, names, strict=True):
        parents[_citation(name[:1])].add(tuple(headings[: -len(name)]))
    numbered = (name for name in names if _is_numbered(name[0]))
    return {_family(name) for name in numbered if len(parents[_citation(name[:1])]) > 1}


def _citation(name: tuple[str, ...]) -> tuple[object, ...]:
    """ "Scene 1" repeats even if each has a title of its own."""
    numbering = numbering_of(name[0])
    if numbering and numbering.numerals == "words":
        return (key_of(name[0].removesuffix(numbering.title)), *name[1:])
    is_cited_by_number = (
        numbering and numbering.number is not None and "." not in numbering.numerals
    )
    return (numbering[:3], *name[1:]) if numbering and is_cited_by_number else name


def _family(name: tuple[str, ...]) -> object:
    if not _is_numbered(name[0]):
        return name
    words = name[0].casefold().split()
    numbering = numbering_of(name[0])
    has_label = len(words) > 1 and (numbering is None or numbering.label)
    return len(name), words[0] if has_label else ""


def _is_numbered(text: str) -> bool:
    return bool(re.search(r"\d|\b[IVXL]+\b(?! [A-Za-z]|['’])", text)) or (
        " " in text and may_be_numbered_heading(text)
    )


def _is_title_page(paragraphs: list[Paragraph], opened: list[tuple[int, ...]]) -> bool:
    """A title or a byline over a few short lines, before numbered chapters."""
    body = [
        paragraph.text
        for paragraph in paragraphs[opened[0][-1] : opened[1][-1]]
        if not paragraph.depth
    ]
    numbered = [_is_numbered(paragraphs[path[-1]].text) for path in opened[:_OPENING]]
    is_byline = paragraphs[opened[0][-1]].text.lower().startswith("by ")
    return (
        (is_byline or (not numbered[0] and sum(numbered) > 1))
        and max(map(len, body)) < 100
        and len(body) < 20
    )
