"""Many dated articles in one file, as news databases export them."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from itertools import compress, pairwise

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
FIELD = regex.compile(r"(\p{Lu}[\p{L} /-]{1,24}):")
_COPYRIGHT = re.compile(r"^(?:©|\([cC]\) |Copyright\b)|Copyright \d{4}")
_LONGEST_LINE = 150  # characters
_HEAD = 6  # An article's head has at most this many lines before its date.
_FRAMED = 3  # At most so many lines of the frame stand between a title and its date.
_FIELDS = 12  # Its fields end at most this many lines after the date.
_ONE_EACH = 0.8  # A line belongs to the export's frame if this share of the articles have it.
_WORDS_IN_A_FIELD = 4
_MOST_COVER = 0.1  # At most this share of an export's prose stands before its first article.


def split_articles(document: Document) -> bool:
    """Whether the text is such an export: the same few lines recur around each of its dates."""
    lines, headings = _lines(document.paragraphs)
    dates = {place: date for place, line in enumerate(lines) if (date := date_of(line))}
    if len(dates) < 3 or len(set(dates.values())) < 2:
        return False
    # One heading is the export's banner. Only those that most articles have are their titles.
    headings = headings if len(headings) >= _ONE_EACH * len(dates) else set()
    frame = _frame_of(lines, list(dates))
    dates = {
        place: date for place, date in dates.items() if frame.intersection(_around(place, lines))
    }
    heads = [_head_of(lines, place, frame, headings) for place in dates]
    heads = _after_closing_lines(heads, lines, frame)
    if not heads or _size_of_prose(lines[: heads[0]]) > _MOST_COVER * _size_of_prose(lines):
        return False
    rows = []
    uses = Counter(lines)
    labels = _usual_labels(lines, len(dates))
    n_kept = 0
    for (place, date), (head, stop) in zip(
        dates.items(), pairwise([*heads, len(lines)]), strict=True
    ):
        body = _body_in(lines, range(place + 1, stop), frame)
        # A column's subheadings recur in each of its issues too, but far from the date.
        is_own = [n not in frame or (n >= place + _FIELDS and ":" not in lines[n]) for n in body]
        text = [lines[n] for n in compress(body, is_own)]
        n_kept += len(text)
        candidates = _titles_in(lines, range(head, body.start), place, frame, labels)
        # A source's name may be longer than the headline, but it heads most articles.
        longest = max(candidates, key=lambda line: (uses[line] <= len(dates) / 2, len(line)))
        title = lines[head] if head in headings else longest
        rows.append(("\n\n".join(text), title, date))
    document.table = pd.DataFrame(rows, columns=["text", "title", "date"], dtype=object)
    document.paragraphs = []
    document.unit = "article"
    document.leave_out(
        len(lines) - n_kept, "lines of the export around its articles, such as fields and titles"
    )
    return True


def _lines(paragraphs: list[Paragraph]) -> tuple[list[str], set[int]]:
    """Whole paragraphs of prose, and the single lines of a block of short ones; and which are headings."""
    lines: list[str] = []
    headings = set()
    for paragraph in paragraphs:
        if paragraph.depth:
            headings.add(len(lines))
        parts = paragraph.text.split("\n")
        is_block = len(parts) <= _HEAD and _is_block(parts)
        lines += [" ".join(part.split()) for part in (parts if is_block else [paragraph.text])]
    return lines, headings


def _is_block(lines: list[str]) -> bool:
    # A long title may stand over the source and the date.
    if len(lines) > 2 and _DATE_LINE.fullmatch(lines[-1].strip()):
        lines = lines[-2:-1]
    return all(len(line.strip()) < 50 for line in lines)


def _around(date: int, lines: list[str]) -> range:
    return range(max(0, date - _HEAD), min(len(lines), date + _FIELDS))


def _frame_of(lines: list[str], dates: list[int]) -> set[int]:
    """The places of the export's own lines. There are none if the text is no export."""
    outlines = list(map(_shape, lines))
    uses = Counter(outlines)
    usual = {shape for shape, n in uses.items() if shape and _ONE_EACH <= n / len(dates) <= 2}
    usual -= {outlines[date] for date in dates}
    nearby = Counter(
        shape for date in dates for shape in {outlines[n] for n in _around(date, lines)}
    )
    of_heads = {shape for shape in usual if nearby[shape] >= _ONE_EACH * len(dates)}
    # Letters and minutes have dates too, but no word counts, numbers or fields with each.
    if len(usual) < 3 or sum("#" in shape or shape.endswith(":") for shape in of_heads) < 2:
        return set()
    # A field comes once in an article, and a speaker's cue again and again.
    articles = defaultdict(set)
    for place, shape in enumerate(outlines):
        if shape.endswith(":"):
            articles[shape].add(bisect(dates, place))
    fields = {shape for shape, own in articles.items() if len(own) > max(1, uses[shape] / 2)}
    return {
        place
        for place, shape in enumerate(outlines)
        if shape in usual or (shape in fields and (shape.isupper() or not _is_prose(lines[place])))
    }


def _head_of(lines: list[str], date: int, frame: set[int], headings: set[int]) -> int:
    """It begins at its heading, or else after the prose or the last field of the article before."""
    above = range(date - 1, _around(date, lines).start - 1, -1)
    if (heading := next((n for n in above if n in headings), None)) is not None:
        return heading
    start = date
    for place in above:
        has_title = any(n not in frame for n in range(start, date))
        if _is_prose(lines[place]) or (place in frame if has_title else date - place > _FRAMED):
            break
        start = place
    return start


def _after_closing_lines(heads: list[int], lines: list[str], frame: set[int]) -> list[int]:
    """Where one line closes most articles, what follows it is a title, however much like prose."""
    uses = Counter(_shape(lines[head - 1]) for head in heads if head - 1 in frame)
    closing = {shape for shape, n in uses.items() if n > len(heads) / 2}
    return [head - 1 if head > 1 and _shape(lines[head - 2]) in closing else head for head in heads]


def _body_in(lines: list[str], places: range, frame: set[int]) -> range:
    """From the last field before the prose to the first field after it."""
    prose = [n for n in places if n not in frame and _is_prose(lines[n])]
    if not prose:
        return places
    start = max((n + 1 for n in range(places.start, prose[0]) if n in frame), default=prose[0])
    return range(start, next((n for n in range(prose[-1], places.stop) if n in frame), places.stop))


def _usual_labels(lines: list[str], n_articles: int) -> set[str]:
    uses = Counter(field[1] for line in lines if (field := FIELD.match(line)))
    return {label for label, count in uses.items() if count > n_articles / 2 or label.isupper()}


def _titles_in(
    lines: list[str], head: range, date: int, frame: set[int], labels: set[str]
) -> list[str]:
    """The lines of the head that may be its title. A column's title recurs, as the frame does."""
    above = range(head.start, date)
    places = [n for n in head if n not in frame and n != date]
    # A headline such as "Tennis: Fish is out in the first round" begins as a field does.
    label, _, rest = lines[date + 1].partition(":") if date + 1 in head else ("", "", "")
    if label not in labels and len(rest.split()) > _WORDS_IN_A_FIELD:
        places.append(date + 1)
    if frame.issuperset(above):
        places += [n for n in above if not lines[n][:1].isdigit()]
    return [lines[n] for n in places if not _COPYRIGHT.search(lines[n])] or [lines[date]]


def _size_of_prose(lines: list[str]) -> int:
    return sum(len(line) for line in lines if _is_prose(line))


def date_of(line: str) -> str:
    match = _DATE_LINE.fullmatch(" ".join(line.split())) if len(line) < _LONGEST_LINE else None
    try:
        return str(parse_times([match["date"]])[0])[:10] if match else ""
    except SegexploreError:  # It only looked like a date.
        return ""


def _shape(line: str) -> str:
    if field := FIELD.match(line):
        return field[0]
    if _COPYRIGHT.match(line):
        return "© #"
    if _is_prose(line):
        return ""
    # A line such as "Document COEC0001" has an identifier of its own each time.
    return shapes.masked(re.sub(r"\b(?=\w*\d)\w+", "0", line))


def _is_prose(line: str) -> bool:
    return len(line) > _LONGEST_LINE or shapes.is_sentence(line)
