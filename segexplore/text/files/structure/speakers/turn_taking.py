"""The evidence for a style of cue: a few names take turns in it through much of the text."""

from collections import Counter
from itertools import pairwise

from segexplore.text.files.readers.base import Paragraph
from segexplore.text.files.structure.speakers.cues import BARE_TIME, STYLES, Cue, Style, cues_in
from segexplore.text.files.structure.speakers.labels import (
    SELDOM_NAMES,
    is_name,
    is_numbered_title,
)

SAMPLE = 1200  # So many paragraphs, in a few stretches, are enough to show the style.
STRETCHES = 8
LONG_SPEECHES = 0.08  # In a parliament, about this share of the paragraphs are cues.
_GOOD_SHARE = 0.25
_FEWER_IN_FILMS = 0.25


def sample_of(paragraphs: list[Paragraph]) -> list[Paragraph]:
    stretch = SAMPLE // STRETCHES
    step = max(stretch, len(paragraphs) // STRETCHES)
    starts = range(0, len(paragraphs), step)
    return [paragraph for start in starts for paragraph in paragraphs[start : start + stretch]]


def likeliest_style(sample: list[Paragraph], is_screenplay: bool) -> Style | None:
    """The style with the most turns."""
    # Most texts have no cues, which a glimpse shows. Its step is odd, as cues and speeches may alternate.
    glimpse = sample[:: 7 if len(sample) > SAMPLE / 2 else 1]
    # A screenplay surely has cues, though most of it may be action.
    leeway = _FEWER_IN_FILMS if is_screenplay else 1
    styles = [style._replace(least_share=leeway * style.least_share) for style in STYLES]
    scores = [_n_turns(style, sample) if _is_seen(style, glimpse) else 0 for style in styles]
    return STYLES[scores.index(max(scores))] if max(scores) else None


def recurring_names(style: Style, cues: list[Cue]) -> set[str]:
    """The names that come again, in lower case. Labels such as "Date" do not count."""
    uses = Counter(cue.name.casefold() for cue in cues)
    spellings = {cue.name.casefold(): cue.name for cue in cues}
    alone = Counter(cue.name.casefold() for cue in cues if cue.stands_alone)
    bare = Counter(cue.name.casefold() for cue in cues if cue.is_bare)
    # A name must be written as most cues are.
    are_inline = alone.total() < len(cues) / (20 if style.looks_like_text else 4)
    are_bare = bare.total() > len(cues) / 2
    are_capitals = sum(cue.name.isupper() for cue in cues) > len(cues) / 2
    have_initials = sum(cue.name.islower() for cue in cues) < len(cues) / 20

    def is_speaker(name: str, count: int) -> bool:
        written = spellings[name]
        if style.is_chat:
            return True
        # A label that words never follow on its line is a title.
        if are_inline and alone[name] == count:
            return False
        # A word with no capital is the start of a wrapped line.
        if have_initials and written.islower():
            return False
        if SELDOM_NAMES.fullmatch(written):
            return count >= max(3, _GOOD_SHARE * len(cues)) and not style.looks_like_text
        # A numeral that opens a good share of the turns is an initial, such as I or C.
        if is_numbered_title(written, style) and count < max(8, _GOOD_SHARE * len(cues)):
            return False
        if count < 2:
            return False
        if not style.looks_like_text:
            return is_name(written) or (count > 2 and len(name.split()) < 4)
        if are_capitals:
            return written.isupper() or (are_bare and bare[name] == count and is_name(written))
        return is_name(written) and count >= len(cues) / 500

    return {name for name, count in uses.items() if is_speaker(name, count)}


def _is_seen(style: Style, paragraphs: list[Paragraph]) -> bool:
    names = [cue.name for cue in cues_in(paragraphs, style)]
    if style.looks_like_text:
        names = [name for name in names if not SELDOM_NAMES.fullmatch(name)]
    return len(names) > style.least_share * len(paragraphs) / 4


def _n_turns(style: Style, paragraphs: list[Paragraph]) -> int:
    """0 unless a few names take turns through much of the text."""
    cues = cues_in(paragraphs, style)
    recurring = recurring_names(style, cues)
    turns = [cue for cue in cues if cue.name.casefold() in recurring]
    if style.is_chat:
        return len(turns) * 2 if len(turns) >= max(2, style.least_share * len(paragraphs)) else 0
    named = [cue for cue in cues if cue.name.casefold() in recurring or is_name(cue.name)]
    if (
        not _are_a_talk(style, turns, named, len(paragraphs))
        or _go_unanswered(style, turns, len(paragraphs))
        or _are_short_captions(cues, len(turns), paragraphs)
        or _are_reported_speech(cues, len(turns), len(paragraphs))
    ):
        return 0
    n_counted = len(turns) if style.looks_like_text else len(named)
    least_share = _least_share(style, cues, turns, len(named))
    return n_counted if n_counted >= max(3, least_share * len(paragraphs)) else 0


def _are_a_talk(style: Style, turns: list[Cue], named: list[Cue], n_paragraphs: int) -> bool:
    """Several people speak, and most cues are of those who speak again."""
    # A meeting's captions name the speaker in each line, even if nobody else speaks.
    if not style.looks_like_text and len(turns) > max(20, 0.8 * n_paragraphs):
        return True
    names = {cue.name.casefold() for cue in (turns if style.looks_like_text else named)}
    return len(names) > 1 and len(turns) > len(named) / 2


def _go_unanswered(style: Style, turns: list[Cue], n_paragraphs: int) -> bool:
    """A report's label, such as "Recommendation:", comes now and then, and nobody answers it."""
    names = [cue.name.casefold() for cue in turns]
    n_changes = sum(earlier != later for earlier, later in pairwise(names))
    if style.looks_like_text:
        return n_changes < len(turns) / 3
    return n_changes < len(turns) / 6 and len(turns) < n_paragraphs / 3


def _are_short_captions(cues: list[Cue], n_turns: int, paragraphs: list[Paragraph]) -> bool:
    """Where every line has a time code, the short ones are speech and no names."""
    if not any(cue.time and cue.stands_alone for cue in cues):
        return False
    lines = [line for paragraph in paragraphs for line in paragraph.text.split("\n")]
    n_timed = sum(bool(BARE_TIME.match(line)) for line in lines)
    return n_timed > 0.9 * len(lines) and n_turns < n_timed / 4


def _are_reported_speech(cues: list[Cue], n_turns: int, n_paragraphs: int) -> bool:
    """A novel has speech in quotation marks, and tells its story in between."""
    return sum(cue.is_quoted for cue in cues) > len(cues) / 2 and n_turns < n_paragraphs / 2


def _least_share(style: Style, cues: list[Cue], turns: list[Cue], n_named: int) -> float:
    """So many of the paragraphs must open a turn."""
    # Sentences of one word open paragraphs in any talk, but not most of them.
    if style.looks_like_text and not any(cue.stands_alone or cue.name.isupper() for cue in cues):
        return 0.5
    # A few turns are enough only in a short text.
    share = style.least_share if n_named > 20 else max(0.1, style.least_share)
    # A full name on a line of its own is unlike prose, so the speeches between may be long.
    n_full = sum(cue.stands_alone and " " in cue.name and not cue.name.isupper() for cue in turns)
    return min(share, LONG_SPEECHES) if n_full > max(20, 0.8 * len(turns)) else share
