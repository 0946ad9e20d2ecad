"""Making a text's cast: from the style in which names take turns, or from a user's examples."""

import re
from collections import Counter
from itertools import pairwise

from segexplore.text.files.readers.base import Paragraph
from segexplore.text.files.structure import shapes
from segexplore.text.files.structure.examples import Example
from segexplore.text.files.structure.speakers.cast import Cast
from segexplore.text.files.structure.speakers.cues import (
    LONGEST_CUE,
    STYLES,
    Cue,
    Style,
    cues_in,
    example_cue,
    style_like,
)
from segexplore.text.files.structure.speakers.labels import is_name
from segexplore.text.files.structure.speakers.names import DEBATE, FEWEST_MEMBERS
from segexplore.text.files.structure.speakers.turn_taking import (
    LONG_SPEECHES,
    SAMPLE,
    STRETCHES,
    likeliest_style,
    recurring_names,
    sample_of,
)

_ENTRANCE = re.compile(r"\W*(?:Re-enter|Enter) ")
_NAME_IN_CAPITALS = re.compile(r"\b[A-Z]{3,}(?: [A-Z]{2,})*\b")
_NEARLY_ALL = 0.85
_BULLETS = tuple("•◦▪●")
_FAR_IN = 10  # spaces


def cast_of(paragraphs: list[Paragraph], is_screenplay: bool = False) -> Cast | None:
    sample = sample_of(paragraphs)
    style = likeliest_style(sample, is_screenplay)
    if style is None:
        return None
    cues = cues_in(paragraphs, style)
    names = recurring_names(style, cues)
    spoken = [cue for cue in cues if cue.name.casefold() in names]
    is_long = len(paragraphs) > SAMPLE // STRETCHES
    if (is_long and not _runs_through(style, names, sample)) or _opens_lists(style, names, sample):
        return None
    # A talk has more turns than headings. Labels in a few of many letters make none.
    if 2 * len(spoken) < sum(paragraph.depth > 0 for paragraph in paragraphs):
        return None

    are_inline = sum(cue.stands_alone for cue in spoken) < len(spoken) / 4
    has_capitals = sum(cue.name.isupper() for cue in spoken) > 0.9 * len(spoken)
    least_indent, indents = _indents(style, names, sample)
    cast = Cast(
        styles=[style, *(other for other in STYLES if _also_marks(other, style, names, sample))],
        names=names,
        has_lone_cues=any(cue.stands_alone for cue in spoken),
        least_indent=least_indent,
        indents=indents,
        is_in_capitals=are_inline and has_capitals,
        has_capitals=has_capitals,
        has_long_speeches=len(spoken) < LONG_SPEECHES * len(paragraphs),
    )
    if are_inline:
        are_timed = all(":" in paragraph.place for paragraph in sample)
        return cast._replace(names_all=are_timed and len(spoken) > 0.9 * len(paragraphs))
    if members := _members_on_their_own_lines(style, cues, names, len(paragraphs)):
        cast = cast._replace(names=members, has_inline_cues=False)
    if has_capitals and not (is_screenplay and least_indent):
        over_speeches = set(_names_over_speeches(style, paragraphs, len(spoken)))
        # A shot is set like a cue, but only a character is also brought on in the action.
        if is_screenplay and over_speeches:
            over_speeches &= _introduced(paragraphs)
        cast.names.update(over_speeches)
    return cast._replace(announced=_announced(paragraphs), titles=_titles_of(spoken))


def _members_on_their_own_lines(
    style: Style, cues: list[Cue], names: set[str], n_paragraphs: int
) -> set[str]:
    """Where a parliament's cues stand alone, a label that never does is an orator's "I repeat:"."""
    lone = {cue.name.casefold() for cue in cues if cue.stands_alone}
    cues = [cue for cue in cues if cue.name.casefold() in names]
    is_debate = len(lone) >= FEWEST_MEMBERS and len(cues) < DEBATE * n_paragraphs
    n_alone = sum(cue.stands_alone for cue in cues)
    n_inline = sum(cue.name.casefold() in lone for cue in cues) - n_alone
    is_the_rule = n_alone > 0.6 * len(cues) and n_inline < len(cues) / 10
    return lone & names if is_debate and is_the_rule and not style.looks_like_text else set()


def _names_over_speeches(style: Style, paragraphs: list[Paragraph], n_cues: int) -> list[str]:
    """Where each cue in capitals has its speech right under it, a name that is set so speaks too."""
    firsts = (
        own.text.partition("\n")[0] for own in paragraphs if "\n" in own.text and not own.depth
    )
    cues = filter(None, (style.cue_of(line[:LONGEST_CUE]) for line in firsts))
    names = [cue.name for cue in cues if cue.stands_alone and cue.name.isupper()]
    if len(names) < _NEARLY_ALL * n_cues:
        return []
    return [name.casefold() for name in names if is_name(name) and not shapes.numbering_of(name)]


def _introduced(paragraphs: list[Paragraph]) -> set[str]:
    lines = (line for own in paragraphs for line in own.text.split("\n") if not line.isupper())
    return {name.casefold() for line in lines for name in _NAME_IN_CAPITALS.findall(line)}


def _announced(paragraphs: list[Paragraph]) -> frozenset[str]:
    entrances = (own.text for own in paragraphs if _ENTRANCE.match(own.text))
    return frozenset(name for text in entrances for name in _NAME_IN_CAPITALS.findall(text))


def _titles_of(cues: list[Cue]) -> frozenset[str]:
    names = {cue.name for cue in cues if " " in cue.name and not cue.name.isupper()}
    uses = Counter(name.split()[0] for name in names)
    return frozenset(word for word, count in uses.items() if count > 2 and len(word) > 3)


def _runs_through(style: Style, names: set[str], sample: list[Paragraph]) -> bool:
    """A book may quote an interview in a chapter or two, and is no transcript for that."""
    size = -(-len(sample) // STRETCHES)
    stretches = (
        cues_in(sample[start : start + size], style) for start in range(0, len(sample), size)
    )
    n_spoken = sum(any(cue.name.casefold() in names for cue in cues) for cues in stretches)
    return n_spoken >= STRETCHES / 2


def _opens_lists(style: Style, names: set[str], sample: list[Paragraph]) -> bool:
    """A label that bullets follow, such as "Ingredients:", is a subheading."""
    lines = [line for own in sample for line in own.text.split("\n") if line.strip()]
    followers = [
        following.lstrip()
        for line, following in pairwise(lines)
        if (cue := style.cue_of(line[:LONGEST_CUE])) and cue.name.casefold() in names
    ]
    return sum(line.startswith(_BULLETS) for line in followers) > len(followers) / 2


def _indents(style: Style, names: set[str], sample: list[Paragraph]) -> tuple[int, range]:
    """A screenplay sets its cues far in. What stands at the margin in capitals is a place or a shot.

    Returns the least indent of any cue, and the indents of nearly all.
    """
    cues = ((own.indent, style.cue_of(own.text[:LONGEST_CUE].split("\n")[0])) for own in sample)
    indents = sorted(indent for indent, cue in cues if cue and cue.name.casefold() in names)
    margin = sorted(paragraph.indent for paragraph in sample)[len(sample) // 10]
    far_in = [indent for indent in indents if indent >= margin + _FAR_IN]
    if len(far_in) <= 0.6 * len(indents):
        return 0, range(0)
    outliers = len(far_in) // 20
    return margin + _FAR_IN // 2, range(far_in[outliers] - 1, far_in[-1 - outliers] + 2)


def _also_marks(other: Style, style: Style, names: set[str], sample: list[Paragraph]) -> bool:
    """A play may set the same names in a second way, as before a stage direction."""
    lines = [paragraph.text[:LONGEST_CUE].split("\n")[0] for paragraph in sample]
    missed = [line for line in lines if line[:2].isupper() and not style.cue_of(line)]
    cues = filter(None, map(other.cue_of, missed))
    return sum(cue.name.casefold() in names for cue in cues) > max(5, len(sample) / 20)


def cast_like(paragraphs: list[Paragraph], examples: list[Example]) -> tuple[Cast, list[Example]]:
    """The cast in the styles of these examples, and the examples whose style is in the text."""
    cast = Cast([], set())
    used = []
    for example in examples:
        style = style_like(example)
        cues = cues_in(paragraphs, style)
        if isinstance(example, str):
            model = example_cue(style, example)
            names = recurring_names(style, cues)
            names |= {
                cue.name.casefold()
                for cue in cues
                if model and cue.name.casefold() == model.name.casefold()
            }
        else:
            names = {cue.name.casefold() for cue in cues}
        if names:
            cast.styles.append(style)
            cast.names.update(names)
            used.append(example)
    return cast, used


def take_headings_as_cues(paragraphs: list[Paragraph]) -> None:
    """If nearly all headings are the same few names in turn, they are cues that were set as headings."""
    headings = [paragraph for paragraph in paragraphs if paragraph.depth]
    uses = Counter(heading.text for heading in headings)
    names = {text for text, n in uses.items() if n > 3 and is_name(text) and len(text.split()) < 5}
    cues = [own for own in headings if own.text in names and not shapes.numbering_of(own.text)]
    if len(names) > 1 and len(cues) > max(10, _NEARLY_ALL * len(headings)):
        for cue in cues:
            cue.depth = 0
            cue.text = f"{cue.text.removesuffix(':')}:"
