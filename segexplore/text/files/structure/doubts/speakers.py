"""What may be wrong with the speakers that were found."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from segexplore.text.files.readers.base import Paragraph
from segexplore.text.files.structure import shapes
from segexplore.text.files.structure.doubts.quoting import opening_of
from segexplore.text.files.structure.doubts.turns import doubts_about_own_names, doubts_about_turns
from segexplore.text.files.structure.plays import is_play, is_screenplay
from segexplore.text.files.structure.speakers.cues import STYLES, Style
from segexplore.text.files.structure.speakers.inner_cues import inner_labels
from segexplore.text.files.structure.speakers.labels import SELDOM_NAMES

_BOOK = 100_000  # A text of this many characters nearly always has sections.
_SAMPLE = 2000  # paragraphs
_LEAST_ACTION = 0.2  # At least this share of a screenplay is not spoken.
_MUCH = 0.15
_SMALL_CAST = 8
_OPENS_DIALOGUE = "\"'“‘„«»‹「-–—"
_TIMED_CUE = re.compile(r"Speaker(?: \d+)? +\d+:\d\d")


def _is_in_capitals(text: str) -> bool:
    return text.isupper() and sum(map(str.isupper, text)) > len(text.strip()) / 2


def doubts_about_speakers(paragraphs: list[Paragraph]) -> Iterator[str]:
    body = [paragraph for paragraph in paragraphs if not paragraph.depth]
    is_filmed = is_screenplay(paragraphs)
    is_acted = is_play(paragraphs)
    names = Counter(paragraph.speaker for paragraph in body if paragraph.speaker)
    unnamed = sum(len(paragraph.text) for paragraph in body if not paragraph.speaker)
    share = unnamed / sum(len(paragraph.text) for paragraph in body)
    # Much of a screenplay is action, which nobody speaks.
    if names and share > (0.8 if is_filmed else 0.5):
        first = names.most_common(1)[0][0]
        yield f"{share:.0%} of the text has no speaker. Some cues may be missed, or “{first}” is no speaker."
    elif names and not is_acted and (lapsed := _unspoken_share(body)) > _MUCH:
        yield f"{lapsed:.0%} of the text between the turns has no speaker. A heading may have ended a turn."
    elif names and not is_filmed and (after := _after_the_talk(paragraphs)) > _MUCH:
        yield f"{after:.0%} of the text follows the last turn, under no heading. It may be an afterword."
    if is_filmed and not names:
        yield "This looks like a screenplay, but no speakers were found."
    if names and is_filmed and share < _LEAST_ACTION:
        yield "Nothing sets the action apart from the speeches, so some of it counts as speech."
    elif names:
        yield from doubts_about_own_names(body)
    if names:
        yield from doubts_about_turns(body, is_filmed)
    shouted = [
        own.text for own in body if own.speaker and not own.cue and _is_in_capitals(own.text)
    ]
    if not is_filmed and max(9, len(body) / 25) < len(shouted) < len(body) / 3:
        yield (
            f"{len(shouted):,} lines in capitals, such as “{opening_of(shapes.bare(shouted[0]))}”, count as "
            "the last speaker's words. They may be headings, or another's words."
        )
    for name, count in inner_labels(body[:_SAMPLE]).most_common(1):
        yield f"“{name}:” stands inside a line {count:,} times. If it is a cue, give an example of a speaker."
    if not names and len(timed := _TIMED_CUE.findall(body[0].text[:_BOOK])) > 10:
        yield f"Cues such as “{timed[0]}” stand inside the text. Put each on a line of its own."
    n_questions = sum(paragraph.text.rstrip().endswith("?") for paragraph in body)
    n_quoted = sum(paragraph.text.lstrip().startswith(tuple(_OPENS_DIALOGUE)) for paragraph in body)
    is_timed = any(paragraph.place for paragraph in body)
    if (
        not names
        and not is_timed
        and n_quoted < n_questions / 4
        and n_questions > max(8, len(body) / 6)
    ):
        yield f"{n_questions:,} paragraphs are questions, as in an interview, but no speakers were found."
    n_turns = sum(paragraph.opens_turn for paragraph in body)
    if (
        all(":" in own.place for own in body)
        and len(names) > _SMALL_CAST
        and n_turns < len(body) / 6
    ):
        yield (
            f"Only {n_turns:,} of {len(body):,} passages name their speaker. Each name is taken to "
            "hold until the next, which is wrong if only voices off the screen are named."
        )
    lines = [
        line[:200]
        for paragraph in body[:_SAMPLE]
        if not paragraph.cue
        for line in paragraph.text.split("\n")[:1]
    ]
    for style in STYLES:
        least_share = 0.1 if style.looks_like_text else 0.02
        # Most texts have far too few lines in a style, which some of their lines show soon enough.
        glimpse = lines[::9]
        n_seen = _names_in(glimpse, style).total()
        if len(lines) > _SAMPLE / 4 and n_seen < least_share * len(glimpse) / 3:
            continue
        cues = _names_in(lines, style)
        recurring = [name for name, count in cues.most_common() if count >= 3]
        n_lines = sum(cues[name] for name in recurring)
        if n_lines >= max(
            15 if style.looks_like_text else 5, least_share * min(len(body), _SAMPLE)
        ):
            example = f"such as “{recurring[0]}”"
            yield f"{n_lines:,} paragraphs begin like a speaker's cue, {example}, but are counted as text."
            return


def _after_the_talk(paragraphs: list[Paragraph]) -> float:
    """The share of the text that follows the last turn, under the same heading."""
    last = max(place for place, paragraph in enumerate(paragraphs) if paragraph.speaker)
    after = takewhile(lambda paragraph: not paragraph.depth, paragraphs[last + 1 :])
    return sum(len(own.text) for own in after) / sum(len(own.text) for own in paragraphs)


def _unspoken_share(body: list[Paragraph]) -> float:
    """Of the text between the first turn and the last, the share that has no speaker."""
    spoken = [place for place, paragraph in enumerate(body) if paragraph.speaker]
    talk = body[spoken[0] : spoken[-1] + 1]
    return sum(len(own.text) for own in talk if not own.speaker) / sum(
        len(own.text) for own in talk
    )


def _names_in(lines: list[str], style: Style) -> Counter[str]:
    cues = filter(None, map(style.cue_of, lines))
    names = (cue.name for cue in cues if cue.name and not cue.is_quoted)
    return Counter(name for name in names if not SELDOM_NAMES.fullmatch(name))
