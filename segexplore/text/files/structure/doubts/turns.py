"""Signs that a turn holds more than its speaker's words, whatever the layout that caused it."""

import re
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import groupby, pairwise, product
from statistics import mode

from segexplore.text.files.readers.base import Paragraph
from segexplore.text.files.structure.doubts.quoting import opening_of

_SAMPLE = 2000  # paragraphs
_MANY_TURNS = 15
_OFTEN = 5  # turns
_SHORT_NAME = 4  # A last word of so few letters may be a code, as in "Participant A".
_MOST_COMPARED = 60  # names
_LABEL = re.compile(r"\W{0,3}((?:\w{1,4}\. )?[A-Z][^.:()\[\]\n]{3,40}?)\s?[.:(\[]")
_NUMBERED_QUESTION = re.compile(r"\s*\d{1,2}[.)] [^?]*\?")
_WORD_IN_CAPITALS = re.compile(r"\b[A-Z]{3,}\b")


def doubts_about_turns(body: list[Paragraph], is_filmed: bool) -> Iterator[str]:
    uses = Counter(own.speaker for own in body if own.cue)
    yield from _about_misspelt_cues(body, uses)
    yield from _about_misspelt_names(uses)
    yield from _about_the_longest_turn(body)
    yield from _about_numbered_questions(body)
    if not is_filmed:
        yield from _about_turn_taking(body)
        yield from _about_names_in_capitals(body)


def _about_misspelt_cues(body: list[Paragraph], uses: Counter[str]) -> Iterator[str]:
    """A typist or a scanner gets a name wrong now and then, and such a name does not recur."""
    names = [name for name, _ in uses.most_common(_MOST_COMPARED)]
    labels = (_LABEL.match(own.text) for own in body[:_SAMPLE] if own.speaker and not own.cue)
    missed = [
        label[1]
        for label in labels
        if label and label[1] not in uses and get_close_matches(label[1], names, cutoff=0.8)
    ]
    if len(missed) > max(1, uses.total() / 100):
        yield f"“{missed[0]}” looks like a speaker's cue, but counts as the last speaker's words."


def _about_misspelt_names(uses: Counter[str]) -> Iterator[str]:
    """A name that comes once may be a frequent one with one wrong letter."""
    frequent = [name for name, count in uses.most_common(_MOST_COMPARED) if count >= _OFTEN]
    rare = [
        name
        for name, count in uses.items()
        if count == 1 and len(name.rpartition(" ")[2]) > _SHORT_NAME
    ]
    for name, usual in product(rare, frequent):
        wrong = [own for own, right in zip(name, usual, strict=False) if own != right]
        if len(name) == len(usual) and len(wrong) == 1 and wrong[0].isalpha():
            yield f"“{usual}” and “{name}” count as two speakers. If they are one, spell them alike."
            return


def _about_the_longest_turn(body: list[Paragraph]) -> Iterator[str]:
    turns = [list(turn) for speaker, turn in groupby(body, lambda own: own.speaker) if speaker]
    sizes = [sum(len(own.text) for own in turn) for turn in turns]
    if len(turns) > _MANY_TURNS and max(sizes) > sum(sizes) / 2:
        speaker = turns[sizes.index(max(sizes))][0].speaker
        yield (
            f"One turn of “{speaker}” holds {max(sizes) / sum(sizes):.0%} of all that is said. "
            "It may include a document, or another's words."
        )


def _about_numbered_questions(body: list[Paragraph]) -> Iterator[str]:
    """An interview guide's questions have numbers and no cues, and an answer follows each."""
    asked = [
        own.text
        for own, following in pairwise(body)
        if own.speaker and not own.cue and following.cue and _NUMBERED_QUESTION.match(own.text)
    ]
    if len(asked) >= _OFTEN:
        yield f"Numbered questions, such as “{opening_of(asked[0])}”, count as the last speaker's words."


def _about_names_in_capitals(body: list[Paragraph]) -> Iterator[str]:
    """A direction has the characters' names in capitals, as their cues do. Speech does not."""
    spoken = [own for own in body[:_SAMPLE] if own.speaker and not own.text.isupper()]
    names = {own.speaker for own in spoken}
    mentions = (names.intersection(_WORD_IN_CAPITALS.findall(own.text)) for own in spoken)
    named = [min(found) for found in mentions if found]
    if len(named) > max(5, len(spoken) / 20):
        yield (
            f"{len(named):,} speeches have a speaker's name in capitals, such as “{mode(named)}”. "
            "Action or another's cue may count as speech."
        )


def _about_turn_taking(body: list[Paragraph]) -> Iterator[str]:
    """People take turns. If a name is given anew after further text, that text may be another's."""
    turns = [place for place, paragraph in enumerate(body) if paragraph.cue]
    between = [
        body[later - 1]
        for earlier, later in pairwise(turns)
        if later > earlier + 1
        and body[earlier].speaker == body[later - 1].speaker == body[later].speaker
        and not (body[later].dropped_before or body[later - 1].is_continuation)
    ]
    if len(between) > max(5, len(turns) / 50):
        yield (
            f"{len(between):,} times a speaker is named twice in a row, with text such as "
            f"“{opening_of(between[len(between) // 2].text)}” between. It may be another's words, or a direction."
        )


def doubts_about_own_names(body: list[Paragraph]) -> Iterator[str]:
    """People seldom say their own name. A direction or a missed cue does."""
    spoken = [own for own in body[:_SAMPLE] if len(own.speaker) > 2 and " " not in own.speaker]
    named = [
        own
        for own in spoken
        if re.search(rf"(?m)(?:^\s*|[.!?] ){re.escape(own.speaker.title())} [a-z]+s\b", own.text)
    ]
    if len(named) > max(5, len(spoken) / 30):
        yield (
            f"{len(named):,} speeches tell of their own speaker, such as “{named[0].speaker}”. "
            "Action or directions may count as speech."
        )
