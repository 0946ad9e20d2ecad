"""All that may have been misread in a running text."""

import re
from collections.abc import Iterator

from segexplore.text.files.readers.base import Paragraph
from segexplore.text.files.structure.articles import FIELD
from segexplore.text.files.structure.doubts.characters import doubts_about_characters
from segexplore.text.files.structure.doubts.sections import doubts_about_sections
from segexplore.text.files.structure.doubts.speakers import doubts_about_speakers
from segexplore.text.files.structure.examples import Corrections
from segexplore.text.files.structure.running_heads import recurring_lines

_SAMPLE = 2000  # paragraphs
_ROWS = 400  # So many lines show whether nearly all are rows.
_DIGIT = re.compile(r"\d")
_CELLS = re.compile(r'^"[^"]*"[ ,;]"|\S\t[^\t]+\t\S|^[^\s,;]+[,;][^\s,;]+[,;]\S')


def doubts_about(paragraphs: list[Paragraph], corrections: Corrections) -> Iterator[str]:
    """A person who has said that there are no headings, or no speakers, is not asked again."""
    body = [paragraph for paragraph in paragraphs if not paragraph.depth]
    if not body:
        return
    if corrections.speakers != []:
        yield from doubts_about_speakers(paragraphs)
    if corrections.headings != []:
        yield from doubts_about_sections(paragraphs, has_speakers=any(p.speaker for p in body))
    for places in recurring_lines(
        [_without_speaker(paragraph) for paragraph in paragraphs]
    ).values():
        line = " ".join(paragraphs[places[0]].text.split())
        yield f"“{line}” recurs {len(places)} times, as if on every page, and is counted as text."
        break
    tabular = [
        paragraph for paragraph in body if not paragraph.date and _is_mostly_numbers(paragraph.text)
    ]
    share = sum(len(p.text) for p in tabular) / sum(len(p.text) for p in body)
    if share > 0.05:
        yield f"{share:.0%} of the text is full of numbers, like an index or a table, and is counted."
    fields = [
        field[0] for own in body[:_SAMPLE] if not own.cue and (field := FIELD.match(own.text))
    ]
    if len(set(fields)) > max(10, len(body) / 4):
        yield f"{len(fields):,} lines are fields such as “{fields[-1]}”, and are counted as text."
    lines = [line for paragraph in body[:_SAMPLE] for line in paragraph.text.split("\n")]
    lines = lines[:: 1 + len(lines) // _ROWS]
    if sum(bool(_CELLS.search(line[:300])) for line in lines) > max(10, 0.8 * len(lines)):
        yield "Most lines look like the rows of a table. If it is one, save it as CSV."
    yield from doubts_about_characters([paragraph.text for paragraph in body[:_SAMPLE]])


def _is_mostly_numbers(text: str) -> bool:
    ending = text[-400:]
    return len(text) > 40 and len(_DIGIT.findall(ending)) > len(ending) / 5


def _without_speaker(paragraph: Paragraph) -> Paragraph:
    """A running head may fall inside a turn, but "Yes" as a whole turn is no running head."""
    return paragraph if paragraph.opens_turn else Paragraph(paragraph.text, paragraph.depth)
