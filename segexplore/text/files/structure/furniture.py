"""What stands on the page but is not the text, such as line numbers and notes in brackets."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

from segexplore.text.files.readers.base import Document, Paragraph
from segexplore.text.files.structure import shapes
from segexplore.text.files.structure.running_heads import (
    LONGEST_HEAD,
    leave_out_heads_of_facing_pages,
    leave_out_page_numbers,
    leave_out_running_heads,
    set_clinging_heads_apart,
)
from segexplore.text.words.boundaries import NO_WORD

_LINE_NUMBER = re.compile(r"\s*(\d{1,2})(?:\s|$)")
_PAGE_LINES = range(15, 41)  # A page of a court's record has about 25 numbered lines.
_IN_BRACKETS = re.compile(r"\s*[_*]*\[(?:[^\[\]]|\[[^\[\]]*\])*\][_*.]*\s*")
_MANY = 20  # paragraphs
_MUCH = 0.25
_LONGEST_NOTE = 3  # paragraphs
# A wire service puts such a star before a transcript's first cue too.
_STARRED_NOTE = re.compile(r"\s*[\[({][*†]+[\])}] +(?![A-Z. ]{3,40}:)\S")
_ASIDE = re.compile(r"\s*(?:\([^()]{3,60}\)|（[^（）]{1,30}）)\s*")
_LONG_ASIDE = re.compile(r"\s*(\(\w{5,})\s[^()]{0,600}\)\s*")
_SHORT_NOTE = re.compile(r"\[[^\[\]\d]{3,30}\]")


def leave_out_furniture(document: Document) -> None:
    _leave_out_line_numbers(document)
    set_clinging_heads_apart(document)
    leave_out_page_numbers(document)
    leave_out_heads_of_facing_pages(document)
    leave_out_running_heads(document)
    if document.unit == "cue":
        _leave_out_asides(document)  # Otherwise a sound might be taken for a speaker.
    footnotes = {n for n, own in enumerate(document.paragraphs) if _STARRED_NOTE.match(own.text)}
    if len(footnotes) < len(document.paragraphs) / 4:
        document.drop(footnotes, "footnotes that are marked by a star")
    notes = {
        place
        for place, paragraph in enumerate(document.paragraphs)
        if not paragraph.depth and _IN_BRACKETS.fullmatch(paragraph.text)
    }
    # Where brackets are common, they hold time codes or speakers' names, unless they have a label.
    are_common = len(notes) >= len(document.paragraphs) / 2
    wording = r"[^\W\d]{3}: [^\W\d]" if are_common else r"[^\W\d]{3}"
    notes = {place for place in notes if re.search(wording, document.paragraphs[place].text)}
    if _are_titles([document.paragraphs[place].text for place in sorted(notes)]) and 0 in notes:
        for place in notes:
            document.paragraphs[place].text = document.paragraphs[place].text.strip().strip("[]")
            document.paragraphs[place].depth = 1
        return
    notes |= _long_notes(document.paragraphs)
    if len(notes) > _MANY and (share := _share_of(notes, document.paragraphs)) > _MUCH:
        document.doubts.append(f"{share:.0%} of the text is in square brackets, and is left out.")
    document.drop(notes, "paragraphs in square brackets, such as captions and stage directions")


def _share_of(places: set[int], paragraphs: list[Paragraph]) -> float:
    sizes = [len(paragraph.text) for paragraph in paragraphs]
    return sum(sizes[place] for place in places) / sum(sizes)


def _long_notes(paragraphs: list[Paragraph]) -> set[int]:
    """A note's bracket may close only a paragraph or two later."""
    places: set[int] = set()
    for start, paragraph in enumerate(paragraphs):
        if paragraph.text.lstrip().startswith("[") and "]" not in paragraph.text:
            run = paragraphs[start : start + _LONGEST_NOTE]
            stop = next((n for n, own in enumerate(run, start=1) if "]" in own.text), 0)
            whole = " ".join(own.text for own in run[:stop])
            if _IN_BRACKETS.fullmatch(whole) and not any(own.depth for own in run[:stop]):
                places.update(range(start, start + stop))
    return places


def _are_titles(notes: list[str]) -> bool:
    """Several interviews in one file may each stand under a line such as "[Pupil Mara]"."""
    are_alike = len({note.split()[0] for note in notes}) == 1
    are_short = all(len(note) < LONGEST_HEAD and ":" not in note for note in notes)
    return len(set(notes)) > 2 and are_alike and are_short


def _leave_out_asides(document: Document) -> None:
    asides = {
        place
        for place, paragraph in enumerate(document.paragraphs)
        if not paragraph.depth and not paragraph.cue and _ASIDE.fullmatch(paragraph.text)
    }
    # A longer one is known by its first word, such as "Applause", which many short ones have.
    openings = Counter(document.paragraphs[place].text.split()[0].rstrip(")") for place in asides)
    for place, paragraph in enumerate(document.paragraphs):
        if aside := _LONG_ASIDE.fullmatch(paragraph.text):
            asides |= {place} if openings[aside[1]] > 4 and not paragraph.cue else set()
    document.drop(asides, "paragraphs in round brackets, such as applause")


def leave_out_recurring_notes(document: Document) -> None:
    """In a transcript or a play, what recurs in square brackets is the transcriber's and not speech."""
    _leave_out_asides(document)
    uses = Counter(
        note for paragraph in document.paragraphs for note in _SHORT_NOTE.findall(paragraph.text)
    )
    notes = [
        note for note, count in uses.most_common() if count >= 3 and not NO_WORD.fullmatch(note)
    ]
    # An editor's "[the]" stands for a word that was meant.
    notes = [note for note in notes if not note.strip("[]_")[:1].islower() or note.endswith(".]")]
    if not notes:
        return
    pattern = re.compile(r" ?(?:" + "|".join(map(re.escape, notes)) + ")")
    for paragraph in document.paragraphs:
        paragraph.text = pattern.sub("", paragraph.text)
    document.paragraphs = [paragraph for paragraph in document.paragraphs if paragraph.text.strip()]
    document.leave_out(sum(uses[note] for note in notes), f"notes such as {notes[0]}")


def _leave_out_line_numbers(document: Document) -> None:
    """Where lines are numbered anew on each page, whatever has no number is that page's furniture."""
    lines = [
        (paragraph, line)
        for paragraph in document.paragraphs
        for line in paragraph.text.split("\n")
    ]
    numbers = [int(match[1]) for _, line in lines if (match := _LINE_NUMBER.match(line))]
    if len(numbers) < 0.6 * len(lines) or shapes.share_counting_up(numbers) < 0.85:
        return
    pages = Counter(earlier for earlier, later in pairwise(numbers) if later < earlier)
    if not pages or pages.most_common(1)[0][0] not in _PAGE_LINES:
        return
    paragraphs: list[Paragraph] = []
    furniture = set()
    # An index may follow the last page, and its lines too begin with numbers.
    n_numbered = _end_of_counting(numbers)
    for paragraph, line in lines:
        match = _LINE_NUMBER.match(line) if n_numbered else None
        n_numbered -= bool(match)
        text = line[match.end() :] if match else line
        if not match:
            furniture.add(len(paragraphs))
        if text.strip():
            paragraphs.append(replace(paragraph, text=text, gap=1, is_continuation=bool(match)))
    document.paragraphs = paragraphs
    document.drop(
        furniture & set(range(len(paragraphs))), "lines around the numbered lines of each page"
    )
    document.leave_out(len(numbers), "line numbers")


def _end_of_counting(numbers: list[int]) -> int:
    """How many there are up to the end of the last four that follow one another."""
    ends = range(len(numbers), 3, -1)
    return next((end for end in ends if shapes.share_counting_up(numbers[end - 4 : end]) == 1), 0)
