"""Headings that no blank line sets off, as in text that was copied from a PDF."""

from collections.abc import Callable
from dataclasses import replace
from itertools import compress

from segexplore.text.files.readers.base import Paragraph
from segexplore.text.files.structure import shapes
from segexplore.text.files.structure.examples import Example

_FEWEST = 6
_NARROWEST_PROSE = 60  # characters


def with_glued_headings(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """A few such lines may be chance, so there must be many, all through the text."""
    titles = [
        line
        for lines in (paragraph.text.split("\n") for paragraph in paragraphs)
        for line in compress(lines, _titles_among(lines))
    ]
    distinct = set(titles)
    if len(distinct) < max(_FEWEST, 0.8 * len(titles)):
        return paragraphs
    apart = _with_lines_apart(paragraphs, _titles_among)
    sizes = [0]
    for paragraph in apart:
        if paragraph.text in distinct:
            paragraph.depth = 1 if paragraph.text.isupper() else 2
            sizes.append(0)
        sizes[-1] += len(paragraph.text)
    return apart if max(sizes) < sum(sizes) / 4 else paragraphs


def with_lines_like_apart(paragraphs: list[Paragraph], example: Example) -> list[Paragraph]:
    """If no blank line sets the example off, lines like it become paragraphs of their own."""
    if isinstance(example, str) and any(
        shapes.bare(p.text[:400]) == shapes.bare(example) for p in paragraphs
    ):
        return paragraphs
    return _with_lines_apart(paragraphs, lambda lines: [_is_like(own, example) for own in lines])


def _titles_among(lines: list[str]) -> list[bool]:
    """A title stops far short of the margin, though no sentence ends there and a full line follows."""
    width = max(map(len, lines))
    are_titles = [False] * len(lines)
    for number in reversed(range(len(lines) - 1 if width > _NARROWEST_PROSE else 0)):
        line = lines[number].strip()
        following = lines[number + 1].strip()
        opens_text = len(following) > 0.75 * width and not following[0].islower()
        are_titles[number] = (
            (opens_text or are_titles[number + 1])
            and len(line) < 0.6 * width
            and line[:1].isalnum()
            and line[-1:].isalpha()
            and shapes.case_of(line) in ("CAPITALS", "Title")
        )
    return are_titles


def _is_like(line: str, example: Example) -> bool:
    line = shapes.bare(line) if len(line) < shapes.LONGEST_HEADING else ""
    if not isinstance(example, str):
        return bool(example.match(line))
    model = shapes.bare(example)
    numbering = shapes.numbering_of(line)
    if wanted := shapes.numbering_of(model):
        return numbering is not None and numbering[:2] == wanted[:2]
    return line == model or (model.isupper() and line.isupper())


def _with_lines_apart(
    paragraphs: list[Paragraph], choose: Callable[[list[str]], list[bool]]
) -> list[Paragraph]:
    apart = []
    for paragraph in paragraphs:
        lines = paragraph.text.split("\n")
        runs: list[list[str]] = [[]]
        for line, is_chosen in zip(lines, choose(lines), strict=True):
            if is_chosen:
                runs += [[line], []]
            else:
                runs[-1].append(line)
        first, *others = ("\n".join(run) for run in runs if run)
        later = (
            replace(paragraph, gap=0, dropped_before=(), opens_turn=False) if others else paragraph
        )
        apart += [replace(paragraph, text=first), *(replace(later, text=text) for text in others)]
    return apart
