"""Tables of contents and indexes: leaving them out, and taking headings from a file's own."""

import re
from collections import defaultdict
from itertools import accumulate, groupby, pairwise
from statistics import mode
from string import digits

from segexplore.text.files.readers.base import Document, Paragraph
from segexplore.text.files.structure.shapes import bare, is_sentence, key_of, numbering_of

CONTENTS = "lines of a table of contents"
_TITLE = re.compile(
    r"(?i)(?:table of )?contents|inhalt(?:sverzeichnis)?|table des matières|[íi]ndice|inhoud"
)
_INDEX = re.compile(r"(?i)(?:general )?(?:index|register)\.?")
_PAGE = re.compile(r"[,;] +\(?\d+")
_LONGEST_ENTRY = 300  # characters
_LEADER = re.compile(r"\.(?: ?\.){4}\s*(?:\d{1,4}|[ivx]{1,5})\s*$")
_HAS_NUMERAL = re.compile(r" [\dIVXLC]+\b")
_FEWEST_ENTRIES = 4
_SHORT = 100  # A paragraph of more characters than this is running text.
_FAR_LONGER = 5  # A chapter is at least this many times as long as its entry in the contents.
_NEARLY_ALL = 0.8


def leave_out_contents(document: Document) -> None:
    """Headings with next to no text under them, which come again later with text, are the contents."""
    paragraphs = document.paragraphs
    listed = _listed_headings(paragraphs)
    for start, paragraph in enumerate(paragraphs):
        if _is_title_of_contents(paragraph):
            listed |= _entries_under(paragraphs, start, listed)
    document.drop(listed | _lists_of_titles(paragraphs), CONTENTS)


def leave_out_index(document: Document) -> None:
    """It stands under its title at the end of a book, and most of its entries lead to a number."""
    paragraphs = document.paragraphs
    places = range(len(paragraphs) - 1, len(paragraphs) // 3, -1)
    short = (place for place in places if len(paragraphs[place].text) < 20)
    start = next((n for n in short if _INDEX.fullmatch(bare(paragraphs[n].text))), len(paragraphs))
    entries = [n for n in range(start, len(paragraphs)) if _PAGE.search(paragraphs[n].text)]
    if entries and len(entries) > max(20, 0.6 * (entries[-1] - start)):
        document.drop(range(start, entries[-1] + 1), "paragraphs of the index")


def _lists_of_titles(paragraphs: list[Paragraph]) -> set[int]:
    """Lines that repeat the headings, or lead to a page number, are contents wherever they stand."""
    headings = [paragraph.text for paragraph in paragraphs if paragraph.depth]
    titles = {*map(_title_in, headings), *map(_label_in, headings)} - {""}
    runs: list[dict[int, set[str]]] = [{}]
    for place, paragraph in enumerate(paragraphs):
        entries = _entries_in(paragraph, titles)
        if runs[-1]:
            is_far = place - next(reversed(runs[-1])) > _FEWEST_ENTRIES
            is_text = not entries and len(paragraph.text) > _SHORT
            if is_far or is_text or _opens_text(paragraphs, place):
                runs.append({})
        if entries:
            runs[-1][place] = entries
    lists = [run for run in runs if len(set().union(*run.values())) >= _FEWEST_ENTRIES]
    return {place for run in lists for place in range(min(run), _end_of_list(run))}


def _end_of_list(run: dict[int, set[str]]) -> int:
    """Where entries lead to their pages, a title with no page after the last of them opens the text."""
    paged = [place for place, entries in run.items() if any(map(_LEADER.search, entries))]
    return 1 + max(paged if len(paged) > _NEARLY_ALL * len(run) else run)


def _entries_in(paragraph: Paragraph, titles: set[str]) -> set[str]:
    """Its lines that belong to the contents, if at least half do."""
    if paragraph.cue:
        return set()
    lines = paragraph.text.split("\n")
    # The lines of running text mostly go on in lower case, and need no closer look.
    if (
        sum(line.lstrip()[:1].islower() for line in lines) >= len(lines) / 2
        and "..." not in paragraph.text
    ):
        return set()
    entries = [
        line
        for line in lines
        if _LEADER.search(line)
        or (not paragraph.depth and (_title_in(line) in titles or _label_in(line) in titles))
    ]
    return set(entries) if len(entries) >= len(lines) / 2 else set()


def _opens_text(paragraphs: list[Paragraph], place: int) -> bool:
    following = paragraphs[place + 1 : place + _FEWEST_ENTRIES]
    long = (own for own in following if len(own.text) > _SHORT)
    has_text = any(not (_is_list(own) or _LEADER.search(own.text)) for own in long)
    return has_text and paragraphs[place].depth > 0


def _title_in(line: str) -> str:
    """Its letters, without its own number and its page's. It is empty if too few are left to tell."""
    if len(line) > _SHORT:
        return ""
    line = bare(line).rstrip("0123456789. ")
    numbering = numbering_of(line)
    key = key_of(numbering.title if numbering and numbering.title else line)
    return key if len(key) > 3 else ""


def _label_in(line: str) -> str:
    """Its "chapter 3". The contents may give a title after that, which the heading lacks."""
    may_be_entry = len(line) <= _SHORT and _HAS_NUMERAL.search(line)
    numbering = numbering_of(bare(line)) if may_be_entry else None
    if numbering is None or numbering.number is None or numbering.title[:1].islower():
        return ""
    return _key_of_heading(line) if numbering.label else ""


def _is_list(paragraph: Paragraph) -> bool:
    lines = paragraph.text.split("\n")
    return len(lines) > 2 and sum(line.lstrip()[:1].islower() for line in lines) < len(lines) / 4


def _listed_headings(paragraphs: list[Paragraph]) -> set[int]:
    sizes_before = [0, *accumulate(len(paragraph.text) for paragraph in paragraphs)]
    starts = [place for place, paragraph in enumerate(paragraphs) if paragraph.depth]
    # A part, or a chapter with a subtitle, has its text under the deeper headings that follow it.
    sizes = {}
    open_headings: list[int] = []
    for place in [*starts, len(paragraphs)]:
        depth = paragraphs[place].depth if place < len(paragraphs) else 0
        while open_headings and paragraphs[open_headings[-1]].depth >= depth:
            start = open_headings.pop()
            sizes[start] = sizes_before[place] - sizes_before[start + 1]
        open_headings.append(place)
    stops = dict(pairwise([*starts, len(paragraphs)]))
    largest_later: dict[str, int] = {}
    is_entry = {}
    comes_again = {}
    for start in reversed(starts):
        key = _key_of_heading(paragraphs[start].text)
        own_size = sizes_before[stops[start]] - sizes_before[start + 1]
        comes_again[start] = key in largest_later
        is_entry[start] = (
            own_size < _LONGEST_ENTRY and largest_later.get(key, 0) > _FAR_LONGER * sizes[start]
        )
        largest_later[key] = max(largest_later.get(key, 0), sizes[start])
    listed: set[int] = set()
    for are_entries, group in groupby(starts, is_entry.__getitem__):
        run = list(group)
        if are_entries and len(run) >= 2 and not _has_own_prose(paragraphs, run[0], stops[run[-1]]):
            listed.update(range(run[0], stops[run[-1]]))
            listed.update(_last_entry(paragraphs, run, stops[run[-1]], comes_again))
    return listed


def _has_own_prose(paragraphs: list[Paragraph], start: int, stop: int) -> bool:
    """Numbered maxims are short too. Unlike the summaries in a list of chapters, they never come again."""
    lines = [bare(own.text) for own in paragraphs[start:stop] if not own.depth]
    sentences = {key_of(line) for line in lines if is_sentence(line)}
    if len(sentences) <= (stop - start) / 4:
        return False
    later = {key_of(own.text) for own in paragraphs[stop:] if len(own.text) < 2 * _LONGEST_ENTRY}
    is_announced = any(map(_is_title_of_contents, paragraphs[max(0, start - 3) : start]))
    return not is_announced and len(sentences & later) < len(sentences) / 2


def _is_title_of_contents(paragraph: Paragraph) -> bool:
    return len(paragraph.text) < 40 and bool(_TITLE.fullmatch(bare(paragraph.text).rstrip(".:")))


def _last_entry(
    paragraphs: list[Paragraph], run: list[int], place: int, comes_again: dict[int, bool]
) -> range:
    """Whatever follows the contents seems to stand under their last entry, so that is not short."""
    if not comes_again.get(place):
        return range(0)
    if _key_of_heading(paragraphs[place].text) in {
        _key_of_heading(paragraphs[n].text) for n in run
    }:
        return range(0)  # This is the first real heading.
    stop = place + 1
    n_lines = (place - run[0]) // len(run)
    while stop < min(place + n_lines, len(paragraphs)) and not paragraphs[stop].depth:
        stop += 1
    return range(place, stop)


def _entries_under(paragraphs: list[Paragraph], title: int, listed: set[int]) -> set[int]:
    """The short lines under "Contents", up to a heading, a wider gap or running text."""
    stop = title + 1
    while stop < len(paragraphs):
        paragraph = paragraphs[stop]
        is_over = (paragraph.depth and not _is_last_entry(paragraphs, stop)) or (
            stop > title + 1 and paragraph.gap > paragraphs[title + 1].gap + 1
        )
        if stop not in listed and (
            is_over
            or not (_is_list(paragraph) or len(paragraph.text) < _SHORT or paragraph.text.isupper())
        ):
            break
        stop += 1
    is_most_of_the_text = stop - title > len(paragraphs) / 2 and stop == len(paragraphs)
    return set() if is_most_of_the_text else set(range(title, stop))


def _is_last_entry(paragraphs: list[Paragraph], place: int) -> bool:
    """An entry such as "Epilogue" looks like a heading. It is set like the list, and comes again."""
    entry = paragraphs[place]
    if entry.gap > paragraphs[place - 1].gap or numbering_of(bare(entry.text)):
        return False
    return any(
        own.depth and key_of(own.text) == key_of(entry.text) for own in paragraphs[place + 1 :]
    )


def _key_of_heading(text: str) -> str:
    """The contents may give a title that the heading itself has on a line of its own."""
    numbering = numbering_of(bare(text))
    if numbering and numbering.number is not None:
        return f"{numbering.label} {numbering.number}"
    return key_of(text)


def with_contents(
    paragraphs: list[Paragraph], entries: list[tuple[int, int, str]]
) -> list[Paragraph]:
    """Use a file's own table of contents, unless its headings say far more.

    An entry has the number of the paragraph that it points to, its depth and its title.
    """
    if not entries or len(entries) < sum(paragraph.depth > 0 for paragraph in paragraphs) / 4:
        return paragraphs
    at: dict[int, list[Paragraph]] = {}
    for number, depth, title in entries:
        at.setdefault(number, []).append(Paragraph(title, depth))
    unlisted = _unlisted_headings(paragraphs, at)
    result = []
    titles = ""
    for number, paragraph in enumerate(paragraphs):
        result += at.get(number, [])
        titles += "".join(key_of(paragraph.text) for paragraph in at.get(number, []))
        # The outline may lack the number that the heading has.
        own = key_of(paragraph.text)
        if not titles or (own.strip(digits) or own) not in titles:
            titles = titles if paragraph.depth else ""
            paragraph.depth = unlisted.get(number, 0)
            result.append(paragraph)
    return result


def _unlisted_headings(
    paragraphs: list[Paragraph], listed: dict[int, list[Paragraph]]
) -> dict[int, int]:
    """If the contents list nearly all headings of one rank, the others were forgotten. These are their depths."""
    by_rank = defaultdict(list)
    for number, paragraph in enumerate(paragraphs):
        if paragraph.depth:
            by_rank[paragraph.depth].append(number)
    forgotten = {}
    for numbers in by_rank.values():
        depths = [listed[number][-1].depth for number in numbers if number in listed]
        if len(depths) < _NEARLY_ALL * len(numbers):
            continue
        first = min(listed.keys() & numbers)
        # A heading right under another is its subtitle, and one before the first is the title page.
        for number in numbers:
            if number not in listed and number > first and not paragraphs[number - 1].depth:
                forgotten[number] = mode(depths)
    return forgotten
