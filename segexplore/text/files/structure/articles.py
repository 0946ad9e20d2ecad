"""Many dated articles in one file, as news databases export them."""

import re
from collections import Counter
from itertools import pairwise

import pandas as pd
import regex

from segexplore.errors import SegexploreError
from segexplore.text.files.readers.base import Document, Paragraph
from segexplore.text.files.structure import shapes
from segexplore.text.units.dates import parse_times

_DATE_LINE = regex.compile(
    r"(?:\p{L}+,? )?(?P<date>\d\d?\.? (?:de )?\p{L}{3,}\.?,? (?:de )?\d{4}|\p{L}{3,}\.? \d\d?, \d{4}|\d{4}-\d\d-\d\d)"
    r"(?:,? [\p{L}\d:,+ -]{0,40})?"
)
_FIELD = regex.compile(r"(\p{Lu}[\p{L} /-]{1,24}):")
_LONGEST_LINE = 150  # characters
_HEAD = 6  # An article's head has at most this many lines before its date.
_ONE_EACH = 0.8  # A line belongs to the export's frame if this share of the articles have it.


def split_articles(document: Document) -> bool:
    """Whether the text is such an export: the same few lines recur around each of its dates."""
    lines = _lines(document.paragraphs)
    dates = {place: date for place, line in enumerate(lines) if (date := _date_of(line))}
    if len(dates) < 3 or len(set(dates.values())) < 2:
        return False
    uses = Counter(map(_shape, lines))
    frame = {
        shape for shape, count in uses.items() if shape and _ONE_EACH <= count / len(dates) <= 2
    }
    frame -= {_shape(lines[place]) for place in dates}
    # Letters and diaries have dates too, but no word counts, numbers or fields with each.
    if len(frame) < 3 or sum("#" in shape or shape.endswith(":") for shape in frame) < 2:
        return False
    fields = {shape for shape, count in uses.items() if shape.endswith(":") and count > 1}

    def is_frame(line: str) -> bool:
        shape = _shape(line)
        return shape in frame or (
            shape in fields and (shape.isupper() or not shapes.is_sentence(line))
        )

    heads = [_head_of(lines, place) for place in dates]
    rows = []
    n_kept = 0
    for (place, date), (head, stop) in zip(
        dates.items(), pairwise([*heads, len(lines)]), strict=True
    ):
        body = [line for line in lines[place + 1 : stop] if not is_frame(line)]
        n_short = next((n for n, line in enumerate(body) if _is_prose(line)), 0)
        titles = [line for line in [*lines[head:place], *body[:n_short]] if not is_frame(line)]
        text = body[n_short:]
        n_kept += len(text)
        rows.append(("\n\n".join(text), max(titles, key=len, default=date), date))
    document.table = pd.DataFrame(rows, columns=["text", "title", "date"], dtype=object)
    document.paragraphs = []
    document.unit = "article"
    document.leave_out(
        len(lines) - n_kept, "lines of the export around its articles, such as fields and titles"
    )
    return True


def _lines(paragraphs: list[Paragraph]) -> list[str]:
    """Whole paragraphs of prose, and the single lines of a block of short ones."""
    lines = []
    for paragraph in paragraphs:
        parts = paragraph.text.split("\n")
        is_block = len(parts) <= _HEAD and max(map(len, map(str.strip, parts))) < 50
        lines += [" ".join(part.split()) for part in (parts if is_block else [paragraph.text])]
    return lines


def _date_of(line: str) -> str:
    match = _DATE_LINE.fullmatch(line) if len(line) < _LONGEST_LINE else None
    try:
        return str(parse_times([match["date"]])[0])[:10] if match else ""
    except SegexploreError:  # It only looked like a date.
        return ""


def _shape(line: str) -> str:
    if field := _FIELD.match(line):
        return field[0]
    if len(line) > _LONGEST_LINE or (
        shapes.is_sentence(line) and not re.search(r"©|\(c\)|Copyright", line)
    ):
        return ""
    # A line such as "Document COEC0001" has an identifier of its own each time.
    return shapes.masked(re.sub(r"\b(?=\w*\d)\w+", "0", line))


def _is_prose(line: str) -> bool:
    return len(line) > _LONGEST_LINE or shapes.is_sentence(line)


def _head_of(lines: list[str], date: int) -> int:
    start = date
    while start > max(0, date - _HEAD) and not _is_prose(lines[start - 1]):
        start -= 1
    return start
