"""Who speaks: the style of cue in which a few names take turns."""

import re
from collections import Counter
from itertools import pairwise

from segexplore.text.files.readers.base import Paragraph
from segexplore.text.files.structure import shapes
from segexplore.text.files.structure.cast import (
    LONGEST_CUE,
    SELDOM_NAMES,
    Cast,
    is_name,
    is_numbered_title,
)
from segexplore.text.files.structure.cues import (
    BARE_TIME,
    STYLES,
    Cue,
    Style,
    example_cue,
    style_like,
)
from segexplore.text.files.structure.examples import Example
from segexplore.text.files.structure.names import DEBATE, FEWEST_MEMBERS

_SAMPLE = 1200  # So many paragraphs, in a few stretches, are enough to show the style.
_STRETCHES = 8
_ENTRANCE = re.compile(r"\W*(?:Re-enter|Enter) ")
_NAME_IN_CAPITALS = re.compile(r"\b[A-Z]{3,}(?: [A-Z]{2,})*\b")
_NEARLY_ALL = 0.85
_GOOD_SHARE = 0.25
_LONG_SPEECHES = 0.08  # In a parliament, about this share of the paragraphs are cues.
_FEWER_IN_FILMS = 0.25
_BULLETS = tuple("•◦▪●")
_FAR_IN = 10  # spaces
ENDS_OF_TURNS = tuple('.!?…"”’)]。！？-–—#')


def cast_of(paragraphs: list[Paragraph], is_screenplay: bool = False) -> Cast | None:
    stretch = _SAMPLE // _STRETCHES
    step = max(stretch, len(paragraphs) // _STRETCHES)
    sample = [
        p for start in range(0, len(paragraphs), step) for p in paragraphs[start : start + stretch]
    ]
    # Most texts have no cues, which a glimpse shows. Its step is odd, as cues and speeches may alternate.
    glimpse = sample[:: 7 if len(sample) > _SAMPLE / 2 else 1]
    # A screenplay surely has cues, though most of it may be action.
    leeway = _FEWER_IN_FILMS if is_screenplay else 1
    styles = [style._replace(least_share=leeway * style.least_share) for style in STYLES]
    scores = [_n_turns(style, sample) if _is_seen(style, glimpse) else 0 for style in styles]
    if not max(scores):
        return None
    style = STYLES[scores.index(max(scores))]
    cues = _cues(style, paragraphs)
    names = set(_recurring(style, cues))
    if len(paragraphs) > stretch and not _runs_through(style, names, sample):
        return None
    if _opens_lists(style, names, sample):
        return None
    has_lone_cues = any(cue.stands_alone and cue.name.casefold() in names for cue in cues)
    others = [other for other in STYLES if _also_marks(other, style, names, sample)]
    spoken = [cue for cue in cues if cue.name.casefold() in names]
    # A talk has more turns than headings. Labels in a few of many letters make none.
    if 2 * len(spoken) < sum(paragraph.depth > 0 for paragraph in paragraphs):
        return None
    are_inline = sum(cue.stands_alone for cue in spoken) < len(spoken) / 4
    has_capitals = sum(cue.name.isupper() for cue in spoken) > 0.9 * len(spoken)
    least_indent, indents = _indents(style, names, sample)
    cast = Cast([style, *others], names, has_lone_cues, least_indent, indents)
    cast = cast._replace(
        is_in_capitals=are_inline and has_capitals,
        has_capitals=has_capitals,
        has_long_speeches=len(spoken) < _LONG_SPEECHES * len(paragraphs),
    )
    if are_inline:
        are_timed = all(":" in paragraph.place for paragraph in sample)
        return cast._replace(names_all=are_timed and len(spoken) > 0.9 * len(paragraphs))
    if members := _members_on_their_own_lines(style, cues, names, len(paragraphs)):
        cast = cast._replace(names=members, has_inline_cues=False)
    if has_capitals and not is_screenplay:
        cast.names.update(_names_over_speeches(style, paragraphs, len(spoken)))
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


def _announced(paragraphs: list[Paragraph]) -> frozenset[str]:
    entrances = (own.text for own in paragraphs if _ENTRANCE.match(own.text))
    return frozenset(name for text in entrances for name in _NAME_IN_CAPITALS.findall(text))


def _titles_of(cues: list[Cue]) -> frozenset[str]:
    names = {cue.name for cue in cues if " " in cue.name and not cue.name.isupper()}
    uses = Counter(name.split()[0] for name in names)
    return frozenset(word for word, count in uses.items() if count > 2 and len(word) > 3)


def _is_seen(style: Style, paragraphs: list[Paragraph]) -> bool:
    names = [cue.name for cue in _cues(style, paragraphs)]
    if style.looks_like_text:
        names = [name for name in names if not SELDOM_NAMES.fullmatch(name)]
    return len(names) > style.least_share * len(paragraphs) / 4


def _runs_through(style: Style, names: set[str], sample: list[Paragraph]) -> bool:
    """A book may quote an interview in a chapter or two, and is no transcript for that."""
    size = -(-len(sample) // _STRETCHES)
    stretches = (
        _cues(style, sample[start : start + size]) for start in range(0, len(sample), size)
    )
    n_spoken = sum(any(cue.name.casefold() in names for cue in cues) for cues in stretches)
    return n_spoken >= _STRETCHES / 2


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
        cues = _cues(style, paragraphs)
        if isinstance(example, str):
            model = example_cue(style, example)
            names = set(_recurring(style, cues))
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


def has_time_codes(paragraphs: list[Paragraph]) -> bool:
    lines = [line for paragraph in paragraphs for line in paragraph.text.split("\n")]
    # Most lines begin with a letter, which is quicker to see than that they hold no time.
    return sum(1 for line in lines if not line[:1].isalpha() and BARE_TIME.match(line)) >= max(
        2, len(lines) / 4
    )


def _cues(style: Style, paragraphs: list[Paragraph]) -> list[Cue]:
    cues = []
    for paragraph in paragraphs:
        may_open = True
        for line in () if paragraph.depth else paragraph.text.split("\n"):
            # Inside a paragraph, a wrapped sentence may begin like a cue.
            is_unlike_prose = (
                line[:3].isupper() if style.looks_like_text else not line[:1].islower()
            )
            cue = style.cue_of(line[:LONGEST_CUE]) if may_open or is_unlike_prose else None
            cues += [cue] if cue and cue.name else []
            is_time_code = len(line) < 40 and bool(BARE_TIME.fullmatch(line))
            is_whole = is_time_code or line.rstrip().endswith(ENDS_OF_TURNS)
            may_open = is_whole or (cue is not None and not style.looks_like_text)
    return cues


def _recurring(style: Style, cues: list[Cue]) -> Counter[str]:
    """The turns of each name that comes again. Labels such as "Date" do not count."""
    uses = Counter(cue.name.casefold() for cue in cues)
    spellings = {cue.name.casefold(): cue.name for cue in cues}
    # Where cues look like text, a name must be written as most cues are.
    are_capitals = sum(cue.name.isupper() for cue in cues) > len(cues) / 2
    n_in_lower_case = sum(cue.name.islower() for cue in cues)
    alone = Counter(cue.name.casefold() for cue in cues if cue.stands_alone)
    bare = Counter(cue.name.casefold() for cue in cues if cue.is_bare)

    def is_speaker(name: str, count: int) -> bool:
        if style.is_chat:
            return True
        # Where words follow most cues on their line, a label that they never follow is a title.
        if alone[name] == count and alone.total() < len(cues) / (
            20 if style.looks_like_text else 4
        ):
            return False
        # Where names have capitals, a word with none is the start of a wrapped line.
        if spellings[name].islower() and n_in_lower_case < len(cues) / 20:
            return False
        if SELDOM_NAMES.fullmatch(spellings[name]):
            return count >= max(3, _GOOD_SHARE * len(cues)) and not style.looks_like_text
        # A numeral that opens a good share of the turns is an initial, such as I or C.
        if is_numbered_title(spellings[name], style) and count < max(8, _GOOD_SHARE * len(cues)):
            return False
        if not style.looks_like_text:
            return (count > 1 and is_name(spellings[name])) or (count > 2 and len(name.split()) < 4)
        if are_capitals:
            is_set_alike = bare[name] == count and bare.total() > len(cues) / 2
            return count > 1 and (
                spellings[name].isupper() or (is_set_alike and is_name(spellings[name]))
            )
        return count > 1 and is_name(spellings[name]) and count >= len(cues) / 500

    return Counter({name: count for name, count in uses.items() if is_speaker(name, count)})


def _n_turns(style: Style, paragraphs: list[Paragraph]) -> int:
    """0 unless a few names take turns through much of the text."""
    cues = _cues(style, paragraphs)
    recurring = _recurring(style, cues)
    turns = [cue.name.casefold() for cue in cues if cue.name.casefold() in recurring]
    if style.is_chat:
        return len(turns) * 2 if len(turns) >= max(2, style.least_share * len(paragraphs)) else 0
    # Where every line has a time code, the short ones are speech and no names.
    if any(cue.time and cue.stands_alone for cue in cues):
        lines = [line for paragraph in paragraphs for line in paragraph.text.split("\n")]
        n_timed = sum(bool(BARE_TIME.match(line)) for line in lines)
        if n_timed > 0.9 * len(lines) and len(turns) < n_timed / 4:
            return 0
    names = [
        cue.name.casefold() for cue in cues if cue.name.casefold() in recurring or is_name(cue.name)
    ]
    takes_turns = (
        len(set(turns if style.looks_like_text else names)) > 1 and len(turns) > len(names) / 2
    )
    # A meeting's captions name the speaker in each line, even if nobody else speaks.
    takes_turns |= not style.looks_like_text and len(turns) > max(20, 0.8 * len(paragraphs))
    n_changes = sum(earlier != later for earlier, later in pairwise(turns))
    if style.looks_like_text and n_changes < len(turns) / 3:
        return 0
    # A novel reports speech in quotation marks, and tells its story in between.
    if sum(cue.is_quoted for cue in cues) > len(cues) / 2 and len(turns) < len(paragraphs) / 2:
        return 0
    # A report's label, such as "Recommendation:", comes now and then, and nobody answers it.
    if n_changes < len(turns) / 6 and len(turns) < len(paragraphs) / 3:
        return 0
    # A few turns are enough only in a short text.
    least_share = style.least_share if len(names) > 20 else max(0.1, style.least_share)
    # A full name on a line of its own is unlike prose, so the speeches between may be long.
    if _are_full_names([cue for cue in cues if cue.name.casefold() in recurring]):
        least_share = min(least_share, _LONG_SPEECHES)
    # Sentences of one word open paragraphs in any talk, but not most of them.
    if style.looks_like_text and not any(cue.stands_alone or cue.name.isupper() for cue in cues):
        least_share = 0.5
    n_counted = len(turns) if style.looks_like_text else len(names)
    return n_counted if takes_turns and n_counted >= max(3, least_share * len(paragraphs)) else 0


def _are_full_names(cues: list[Cue]) -> bool:
    full = [cue for cue in cues if cue.stands_alone and " " in cue.name and not cue.name.isupper()]
    return len(full) > max(20, 0.8 * len(cues))
