"""From the blocks of a running text to its units, sections and labels."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain

import pandas as pd
import regex
import sentencex

from segexplore.text.readers.base import Paragraph

UNITS = ("auto", "paragraph", "sentence", "line", "row")

_ENOUGH_PARAGRAPHS = 200
_LONG = 1500  # characters: a typical paragraph this long leaves too few places to cut
_LONGEST_SENTENCE = 600
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\u3000-\u303f\ufe50-\ufe6f\uff00-\uffef"
_BREAK_INSIDE_WORD = regex.compile(
    rf"(?<=[{_UNSPACED}])[ \t]*\n[ \t\u3000]*(?=[{_UNSPACED}])|\u00ad\n"
)
_GUTENBERG_START = re.compile(r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]*\*\*\*")
_GUTENBERG_END = re.compile(
    r"\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG|End of (?:the )?Project Gutenberg"
)
_CREDIT = re.compile(r"\s*(?:Produced by|E-?text prepared by)")


def unwrapped(text: str) -> str:
    return " ".join(_BREAK_INSIDE_WORD.sub("", text).split())


def sentences(text: str, language: str = "en") -> Iterator[str]:
    """The sentences of one unwrapped text. A run with no punctuation is cut between words."""
    rest = ""
    # The splitter's time grows faster than the text, so it gets a few pages at once.
    for start in range(0, len(text), 10_000):
        found = sentencex.segment(language, rest + text[start : start + 10_000])
        rest = found.pop() if found and start + 10_000 < len(text) else ""
        if len(rest) > 10_000:
            head, space, tail = rest.rpartition(" ")
            found, rest = [*found, head if space else rest], tail if space else ""
        for sentence in filter(None, map(str.strip, found)):
            if len(sentence) > 2 * _LONGEST_SENTENCE:
                yield from map(str.strip, re.findall(r".{1,200}(?:\s|$)|\S{1,200}", sentence))
            else:
                yield sentence


def without_licence(blocks: list[Paragraph]) -> tuple[list[Paragraph], bool]:
    """Project Gutenberg's header and licence go, also if they share a block with the text."""
    found = False
    for number, block in enumerate(blocks[:200]):
        if match := _GUTENBERG_START.search(block.text):
            block.text = block.text[match.end() :]
            blocks, found = [b for b in blocks[number:] if b.text.strip()], True
            if blocks and _CREDIT.match(blocks[0].text) and len(blocks[0].text) < 400:
                del blocks[0]
            break
    for number, block in enumerate(blocks):
        if match := _GUTENBERG_END.search(block.text):
            block.text = block.text[: match.start()]
            return [b for b in blocks[: number + 1] if b.text.strip()], True
    return blocks, found


def suitable_unit(blocks: list[Paragraph]) -> str:
    texts = [block.text for block in blocks if not block.depth]
    lengths = sorted(map(len, texts), reverse=True)
    in_long = sum(length for length in lengths if length > _LONG) > sum(lengths) / 2
    if len(texts) >= _ENOUGH_PARAGRAPHS and (
        not in_long or lengths[len(lengths) // 20] < 4 * _LONG
    ):
        return "paragraph"
    lines = [line.strip() for text in texts for line in text.splitlines() if line.strip()]
    is_verse = len(lines) > 3 * len(texts) and sum(line[0].isupper() for line in lines) > 0.9 * len(
        lines
    )
    return "line" if is_verse else "sentence"


def unit_rows(blocks: list[Paragraph], unit: str, language: str) -> pd.DataFrame:
    rows, paragraph, line_number = [], 0, 0
    names = _section_names(blocks)
    section = None
    for block, name in zip(blocks, names, strict=True):
        if block.depth:
            if name != section:
                section, paragraph, line_number = name, 0, 0
            continue
        paragraph += 1
        if unit == "line":
            parts = [line.strip() for line in block.text.splitlines() if line.strip()]
        elif unit == "sentence":
            parts = list(sentences(unwrapped(block.text), language))
        else:
            parts = [unwrapped(block.text)]
        for number, part in enumerate(parts, start=1):
            line_number += 1
            own = (
                f"line {line_number}"
                if unit == "line"
                else f"¶{paragraph}" + (f".{number}" if len(parts) > 1 else "")
            )
            rows.append(
                (
                    part,
                    " ".join(filter(None, [section, block.place or own])),
                    section,
                    block.speaker or None,
                )
            )
    table = pd.DataFrame(rows, columns=["text", "label", "section", "speaker"], dtype=object)
    return table if table["speaker"].notna().any() else table.drop(columns="speaker")


def _section_names(blocks: list[Paragraph]) -> list[str | None]:
    """The section that each block is in. Repeated headings get their parents' names, or a number."""
    paths: list[tuple[str, ...]] = []
    above: dict[int, str] = {}
    for block in blocks:
        if block.depth:
            above = {level: name for level, name in above.items() if level < block.depth}
            above[block.depth] = unwrapped(block.text)
        paths.append(tuple(above.values()))
    # A heading opens a section only if text follows it, which a table of text has not.
    opening = [n for n in range(len(blocks) - 1) if blocks[n].depth and not blocks[n + 1].depth]
    if len(opening) > 3 and _is_title_page(blocks, opening, paths):
        opening = opening[1:]
    uses = Counter(paths[number][-1] for number in opening)
    repeats = any(count > 1 for count in uses.values())
    names: list[str | None] = [None] * len(blocks)
    seen: Counter[str] = Counter()
    for start, stop in zip(opening, chain(opening[1:], [len(blocks)]), strict=False):
        name = ", ".join(paths[start][-2:]) if repeats else paths[start][-1]
        seen[name] += 1
        names[start:stop] = [name if seen[name] == 1 else f"{name} ({seen[name]})"] * (stop - start)
    return names


def _is_title_page(
    blocks: list[Paragraph], opening: list[int], paths: list[tuple[str, ...]]
) -> bool:
    """A title or a byline over a few short lines, before numbered chapters."""
    body = [block.text for block in blocks[opening[0] : opening[1]] if not block.depth]
    numbered = [bool(re.search(r"\d|\b[IVXL]+\b", paths[number][-1])) for number in opening[:3]]
    return numbered == [False, True, True] and max(map(len, body)) < 100
