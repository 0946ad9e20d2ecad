"""What may be wrong with the headings that were found."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import dropwhile, pairwise

from segexplore.text.files.readers.base import Paragraph
from segexplore.text.files.structure import shapes
from segexplore.text.files.structure.doubts.quoting import opening_of
from segexplore.text.files.structure.headings.ranks import intruders_in
from segexplore.text.files.structure.plays import is_play

_BOOK = 100_000  # A text of this many characters nearly always has sections.
_LONG_OPENING = 0.25  # This is a share of the text.
_LONGEST_TITLE = 150  # characters
_LABEL_AND_NUMBER = 20  # characters
_SHORT_LINE = 50  # characters
_SENTENCE_MARKS = re.compile(r"[.!…。]$|，|\b(?:I|[Yy]ou|[Ww]e)\b|\w['’](?:t|m|re|ll)\b")


def doubts_about_sections(paragraphs: list[Paragraph], has_speakers: bool) -> Iterator[str]:
    sizes = [0]
    headings = [paragraph for paragraph in paragraphs if paragraph.depth]
    for paragraph in paragraphs:
        if paragraph.depth:
            sizes.append(0)
        else:
            sizes[-1] += len(paragraph.text)
    total = sum(sizes)
    # A talk stands under one heading, such as “Transcript”, but not under the last of a series.
    is_one_talk = has_speakers and not _is_last_of_series(headings, sizes)
    if len(headings) < 2:
        if total > _BOOK and not has_speakers:
            yield "No headings were found in this long text, so it has no sections."
    elif max(sizes) > 0.9 * total and total > _BOOK / 5 and not is_one_talk:
        largest = sizes.index(max(sizes))
        where = (
            f"The section “{shapes.bare(headings[largest - 1].text)}”"
            if largest
            else "The text before the first heading"
        )
        yield f"{where} holds {max(sizes) / total:.0%} of the whole. Some headings may be missed."
    elif sizes[0] > _LONG_OPENING * total and total > _BOOK / 5:
        yield (
            f"{sizes[0] / total:.0%} of the text stands before the first heading, "
            f"“{opening_of(shapes.bare(headings[0].text))}”, in no section. Some headings may be missed."
        )
    yield from _about_numbers(headings)
    yield from _about_restarts(headings)
    yield from _about_lines_alike(paragraphs, headings)
    # A scene that was added later has a letter, and no number of its own.
    if not is_play(paragraphs):
        yield from _about_intruders(paragraphs, len(headings))
    # A line right under another heading is its subtitle, which may well be a sentence.
    first_lines = [own for own, size in zip(headings, [1, *sizes[1:]], strict=False) if size]
    yield from _about_wording([shapes.bare(heading.text) for heading in first_lines])


def _is_last_of_series(headings: list[Paragraph], sizes: list[int]) -> bool:
    numbering = shapes.numbering_of(shapes.bare(headings[-1].text)) if headings else None
    is_in_series = numbering and numbering.label and (numbering.number or 0) > 2
    return bool(is_in_series) and sizes[-1] == max(sizes)


def _about_lines_alike(paragraphs: list[Paragraph], headings: list[Paragraph]) -> Iterator[str]:
    """A short line in capitals that opens with the headings' own word may be one of them."""
    uses = Counter(word for own in headings for word in set(own.text.split()[:2]))
    labels = [word for word in uses if len(word) > 4 or word.lower() in shapes.KNOWN_LABELS]
    words = {word for word in labels if word.isalpha() and uses[word] > 2}
    lines = [
        own.text
        for own in dropwhile(lambda paragraph: not paragraph.depth, paragraphs)
        if len(own.text) < _SHORT_LINE and own.text.isupper() and not (own.depth or own.cue)
        if words.intersection(own.text.split()[:2]) and not shapes.marks_the_end(own.text)
    ]
    lines += _numbered_alike(paragraphs, headings)
    if lines:
        yield f"“{opening_of(lines[0])}” looks like the headings, but is counted as text."


def _numbered_alike(paragraphs: list[Paragraph], headings: list[Paragraph]) -> Iterator[str]:
    """Inside any paragraph, the lines that hold only the headings' label and a number that none has."""
    numberings = filter(None, (shapes.numbering_of(shapes.bare(own.text)) for own in headings))
    taken = {(own.label, own.number) for own in numberings if own.label in shapes.KNOWN_LABELS}
    labels = {label for label, _ in taken}
    texts = (own.text for own in dropwhile(lambda own: not own.depth, paragraphs) if not own.depth)
    lines = (line.strip() for text in texts for line in text.split("\n")) if labels else ()
    for line in lines:
        may_be = len(line) < _LABEL_AND_NUMBER and line[-1:].isalnum() and not line[0].islower()
        own = shapes.numbering_of(line) if may_be else None
        if own is None or own.title or own.number is None:
            continue
        if own.label in labels and (own.label, own.number) not in taken:
            yield line


def _about_wording(headings: list[str]) -> Iterator[str]:
    titles = [line for line in headings if shapes.numbering_of(line) is None]
    sentences = [line for line in titles if _SENTENCE_MARKS.search(line) and not line.isupper()]
    sentences = [line for line in sentences if shapes.case_of(line) != "Title"]
    if len(sentences) > max(1, len(headings) / 4):
        yield f"Some headings read like sentences, such as “{opening_of(sentences[0])}”, and may be none."
    long = [line for line in headings if len(line) > _LONGEST_TITLE and shapes.ends_sentence(line)]
    if 0 < len(long) <= len(headings) / 8:
        yield f"“{opening_of(long[0])}” is far longer than the other headings, and may be none."
    for title, count in Counter(titles).most_common(1):
        if count > max(4, len(headings) / 3):
            yield f"“{opening_of(title)}” is taken as a heading {count} times. It may be a running head."


def _about_intruders(paragraphs: list[Paragraph], n_headings: int) -> Iterator[str]:
    """A signature or an inscription may be set as a heading, in the middle of a numbered chapter."""
    found = [(before, own) for before, own in intruders_in(paragraphs) if own.depth <= before.depth]
    if 0 < len(found) <= max(1, n_headings / 8):
        chapter, line = (opening_of(shapes.bare(own.text)) for own in found[0])
        yield f"“{line}” stands in the middle of “{chapter}”, and may be no heading."


def _about_numbers(headings: list[Paragraph]) -> Iterator[str]:
    runs: dict[tuple[int, str, str], list[tuple[int, str]]] = {}
    for heading in headings:
        line = shapes.bare(heading.text)
        numbering = shapes.numbering_of(line)
        if numbering and numbering.number is not None and "." not in numbering.numerals:
            runs.setdefault((heading.depth, numbering.label, numbering.numerals), []).append(
                (numbering.number, line)
            )
    run = max(runs.values(), key=len, default=[])
    numbers = [number for number, _ in run]
    only_rise = (
        numbers[:1] == [1] and numbers == sorted(set(numbers)) and numbers[-1] < 3 * len(numbers)
    )
    if shapes.share_counting_up(numbers) < 0.5 and not only_rise:
        return
    for (number, line), (following, next_line) in pairwise(run):
        # A new part may call its first chapter by a word, so its numbers start at 2.
        starts_anew = following == 1 or (following == 2 and number > 2)
        if following != number + 1 and not starts_anew:
            yield f"“{opening_of(next_line)}” follows “{opening_of(line)}”. A heading may be missed, or be none."
            return


def _about_restarts(headings: list[Paragraph]) -> Iterator[str]:
    """Numbers start again under a new heading, such as that of a part."""
    lines = [shapes.bare(heading.text) for heading in headings]
    for line, next_line in pairwise(lines):
        before = shapes.numbering_of(line)
        after = shapes.numbering_of(next_line)
        if not before or not after or "." in after.numerals:
            continue
        starts_anew = before[:2] == after[:2] and after.number == 1 and (before.number or 0) > 2
        if starts_anew and not (shapes.may_be_date(line) and after.title):
            yield f"“{opening_of(next_line)}” follows “{opening_of(line)}”. The heading of a part may be missed."
            return
