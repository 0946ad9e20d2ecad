"""From lines to paragraphs and headings, by the space between them and by their type."""

import re
from collections import defaultdict
from itertools import groupby, pairwise
from statistics import median

from segexplore.text.files.readers.base import Paragraph
from segexplore.text.files.readers.pdf.lines import Line, usual_size
from segexplore.text.files.readers.plain import stands_alone
from segexplore.text.files.structure import shapes
from segexplore.text.files.structure.speakers.cues import COLON

_LARGER = 1.08  # A heading that is not bold has at least this many times the usual size.
_SPACED = 1.3  # A paragraph may open after this many times the usual step between lines.
_LINES_IN_A_HEADING = 3
_LONG_HEADING = 50  # characters
_PAGE_AT_THE_END = re.compile(r"[ .](\d{1,4}|[ivx]{1,5})$")
_SENTENCE_ENDS = tuple('.!?"”’。')
_NUMBERED_HEADING = re.compile(r"(\d{1,2}(?:\.\d{1,2})*)\.? +[A-ZÀ-Þ][^.!?:,]{2,50}")


def paragraphs_of(
    lines: list[Line], titles: dict[int, str]
) -> tuple[list[Paragraph], dict[int, int]]:
    """Also the paragraph that each opening line is in. ``titles`` are the outline's, by line."""
    full = sorted(len(line.text) for line in lines)[len(lines) * 3 // 4] if lines else 0
    is_spaced = _spaced_lines(lines)
    by_type = {} if titles else _headings_by_type(lines)
    paragraphs: list[Paragraph] = []
    firsts = {}

    def open_paragraph(number: int, depth: int = 0) -> None:
        firsts[number] = len(paragraphs)
        paragraphs.append(Paragraph(lines[number].text, depth, f"p. {lines[number].page}"))

    has_ended = True
    for number, line in enumerate(lines):
        if number in by_type:
            first, depth = by_type[number]
            if first == number:
                open_paragraph(number, depth)
            else:
                paragraphs[-1].text += f"\n{line.text}"
            has_ended = True
            continue
        before = lines[number - 1]
        following = lines[number + 1].text if number + 1 < len(lines) else ""
        is_new_page = line.page != before.page
        follows_sentence = before.text.endswith(_SENTENCE_ENDS)
        is_indented = follows_sentence and line.size < line.left - before.left < 6 * line.size
        has_ended |= (is_spaced[number] or is_indented) and not line.text[0].islower()
        may_open = has_ended or is_new_page or follows_sentence
        may_be_numbered = may_open and following[:1].isupper() and not by_type
        numbered = _NUMBERED_HEADING.fullmatch(line.text) if may_be_numbered else None
        is_heading = (
            bool(numbered)
            or (may_open and stands_alone(line.text, following, full))
            or (is_new_page and len(line.text) < full and _is_label_and_number(line.text))
            or (number in titles and is_title(line.text, titles[number]))
        )
        if has_ended or is_heading or number in titles or (is_new_page and line.text[0].isupper()):
            open_paragraph(number, 2 + numbered[1].count(".") if numbered else 0)
        else:
            paragraphs[-1].text += f"\n{line.text}"
        is_short = len(line.text) < 0.85 * full
        has_ended = is_heading or (is_short and line.text.endswith(_SENTENCE_ENDS))
    return paragraphs, firsts


def letters_of(title: str) -> str:
    return re.sub(r"[\W\d]", "", title.casefold())


def is_title(line: str, title: str) -> bool:
    written = letters_of(line)
    wanted = letters_of(title)
    return written == wanted or (len(written) > 6 and wanted.startswith(written))


def _is_label_and_number(line: str) -> bool:
    numbering = shapes.numbering_of(line)
    return bool(numbering and numbering.label and not numbering.title and line[0].isupper())


def _spaced_lines(lines: list[Line]) -> list[bool]:
    """Whether each line has more space above it than the lines of a paragraph have."""
    steps = [
        (before.last_height - line.height) / max(line.size, 1) if before.page == line.page else 0
        for before, line in pairwise(lines)
    ]
    usual = median([step for step in steps if step > 0.5] or [0])
    return [False, *(step > _SPACED * usual for step in steps)]


def _headings_by_type(lines: list[Line]) -> dict[int, tuple[int, int]]:
    """For each line of a heading, that heading's first line and its depth."""
    usual = usual_size(lines)
    runs: dict[tuple[int, bool], list[list[int]]] = defaultdict(list)
    contents = _lines_of_contents(lines)
    for number, line in enumerate(lines):
        # The contents may set their chapters in bold, as the chapters do themselves.
        if number in contents:
            continue
        stands_out = line.size > _LARGER * usual or (line.is_bold and line.size > 0.95 * usual)
        if stands_out and sum(map(str.isalpha, line.text)) > 2:
            alike = runs[round(line.size), line.is_bold]
            if alike and alike[-1][-1] == number - 1 and _runs_on(lines[number - 1], line):
                alike[-1].append(number)
            else:
                alike.append([number])
    headings: dict[int, tuple[int, int]] = {}
    depth = 0
    for style in sorted(runs, reverse=True):
        titles = _titles_among(runs[style], lines)
        depth += bool(titles)
        headings |= {number: (title[0], depth) for title in titles for number in title}
    return headings


def _lines_of_contents(lines: list[Line]) -> set[int]:
    """On their pages, many lines end in a number, and the numbers hardly ever fall."""
    contents: set[int] = set()
    for _, group in groupby(range(len(lines)), lambda number: lines[number].page):
        endings = {number: _PAGE_AT_THE_END.search(lines[number].text) for number in group}
        entries = [number for number, ending in endings.items() if ending]
        pages = [int(own[1]) for own in endings.values() if own and own[1].isdecimal()]
        n_falls = sum(later < earlier for earlier, later in pairwise(pages))
        if len(pages) > max(3, len(endings) / 3) and n_falls < 2 + len(pages) // 10:
            contents.update(range(entries[0], entries[-1] + 1))
    return contents


def _runs_on(before: Line, line: Line) -> bool:
    # A long heading may be double-spaced, as the text is.
    widest = 2.5 if len(before.text) > _LONG_HEADING else 1.7
    is_close = 0 < before.last_height - line.height < widest * line.size
    is_numbered = bool(_NUMBERED_HEADING.match(line.text))
    return before.page == line.page and is_close and not is_numbered


def _titles_among(runs: list[list[int]], lines: list[Line]) -> list[list[int]]:
    """One type is of headings if most of its runs read as titles, and they recur on several pages."""
    texts = [" ".join(lines[number].text for number in run) for run in runs]
    titles = {}
    for run, text in zip(runs, texts, strict=True):
        is_inside_text = any(line.text[0].islower() for line in lines[run[-1] + 1 : run[-1] + 2])
        is_sentence = text.endswith(".") and (shapes.is_sentence(text) or "): " in text)
        leads_in = text.endswith(":") and len(text.split()) > 8
        is_prose = text[0].islower() or (
            (is_sentence or leads_in) and not shapes.numbering_of(text)
        )
        # In very large type, a few words fill many lines. A quotation set so is no title.
        has_few_words = len(text) < 2 * _LONG_HEADING and text[0].isalnum()
        is_short = len(run) <= _LINES_IN_A_HEADING or has_few_words
        if is_short and not (is_inside_text or is_prose or shapes.is_caption_or_item(text)):
            titles[run[0]] = text
    labels = [
        cue.name if (cue := COLON.cue_of(text)) else shapes.masked(text) for text in titles.values()
    ]
    # The names of speakers may be bold too, but they come again and again.
    are_distinct = len(set(labels)) > len(labels) / 3 or all(
        map(shapes.numbering_of, titles.values())
    )
    is_rare = sum(map(len, runs)) < len(lines) / 5
    recurs = len({lines[number].page for number in titles}) > 1
    if not (recurs and is_rare and are_distinct and len(titles) > len(runs) / 3):
        return []
    return [run for run in runs if run[0] in titles]
