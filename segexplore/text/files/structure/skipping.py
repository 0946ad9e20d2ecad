"""Leaving out the lines that are like a user's example."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from segexplore.text.files.readers.base import Document, Paragraph
from segexplore.text.files.structure import shapes
from segexplore.text.files.structure.examples import Corrections, Example

_LABEL = re.compile(r"\W*\w[\w -]{0,30}:|[\[(]\w+|[^\w\s\"'“‘«(\[]+")
_OPENING_OF_NOTE = re.compile(r"([^\W\d]{5,})(?:[ ,].{0,150}\w)?")


def skip_in_document(document: Document, corrections: Corrections) -> None:
    for example in corrections.skip or ():
        is_alike = _test_for(example, (paragraph.text for paragraph in document.paragraphs))
        if leave_out_lines(document, is_alike, _described(example)):
            corrections.used.add(("skip", example))


def skip_in_cells(texts: list[str], corrections: Corrections) -> tuple[list[str], list[str]]:
    """A table's texts without those lines, and what was left out. No row goes."""
    left_out = []
    cells = [text.split("\n") for text in texts]
    for example in corrections.skip or ():
        is_alike = _test_for(example, texts)
        kept = [[line for line in lines if not is_alike(line)] for lines in cells]
        if count := sum(map(len, cells)) - sum(map(len, kept)):
            corrections.used.add(("skip", example))
            left_out.append(f"{_described(example)} ({count:,})")
        cells = kept
    return list(map("\n".join, cells)), left_out


def _described(example: Example) -> str:
    is_line = isinstance(example, str)
    return f"lines like “{str(example).strip()[:40]}”" if is_line else "lines of your choice"


def _test_for(example: Example, texts: Iterable[str]) -> Callable[[str], bool]:
    """Lines are alike by their label or mark, or else but for their numbers."""
    if not isinstance(example, str):
        return lambda line: bool(example.match(line.strip()))
    if label := _LABEL.match(example.strip()):
        return lambda line: line.lstrip().startswith(label[0])
    wanted = shapes.masked(example)
    alike = set()
    # A note such as "Enter ROSS" stands alone and is no sentence. Others open with the same word.
    if opening := _OPENING_OF_NOTE.fullmatch(example.strip()):
        notes = (_OPENING_OF_NOTE.fullmatch(text.strip()) for text in texts)
        alike = {note[0] for note in notes if note and note[1] == opening[1]}

    def is_alike(line: str) -> bool:
        is_short = len(line) < 2 * len(example) + 200
        return is_short and (line.strip() in alike or shapes.masked(line) == wanted)

    return is_alike


def leave_out_lines(document: Document, is_unwanted: Callable[[str], bool], what: str) -> bool:
    paragraphs: list[Paragraph] = []
    dropped = set()
    for paragraph in document.paragraphs:
        whole = " ".join(paragraph.text.split())
        lines = (
            [whole]
            if "\n" in paragraph.text and whole[:1] in "[(" and is_unwanted(whole)
            else paragraph.text.split("\n")
        )
        kept = [line for line in lines if not is_unwanted(line)]
        for line in lines if len(kept) < len(lines) else ():
            if line not in kept:
                dropped.add(len(paragraphs))
                paragraphs.append(replace(paragraph, text=line))
        if kept:
            paragraphs.append(replace(paragraph, text="\n".join(kept)))
    document.paragraphs = paragraphs
    document.drop(dropped, what)
    return bool(dropped)
