"""Cutting a text into its speakers' turns, once their cues are known."""

import re
from dataclasses import replace
from itertools import islice

from segexplore.text.files.readers.base import Document, Paragraph
from segexplore.text.files.structure import shapes
from segexplore.text.files.structure.plays import is_scene
from segexplore.text.files.structure.speakers import names
from segexplore.text.files.structure.speakers.cast import Cast
from segexplore.text.files.structure.speakers.chats import as_messages
from segexplore.text.files.structure.speakers.cues import (
    BARE_TIME,
    COLON,
    LONGEST_CUE,
    may_end_turn,
)
from segexplore.text.files.structure.speakers.labels import is_name

_OPENING = 8  # paragraphs
_LINES_IN_A_CUE = 4
_LONGEST_ROLE = 100  # characters
_RULE = re.compile(r"\s*(?:\*\s*){5,}")
_DIRECTION = re.compile(r"\s*\([^()]*\)\.?\s*")
_WRAPPED_BRACKETS = re.compile(
    r"\(\w[^()\n]*(?:\n[^()\n]*){1,3}\)|\[\w[^][\n]*(?:\n[^][\n]*){1,3}\]"
)
_CUE_INSIDE = re.compile(r"(?<=[^A-Z\s]{2}[.?!…-]|[A-Z.]{2}[])]) +([A-Z][A-Z'’ -]{2,30}):(?= )")
_TRAILING_TIME = re.compile(r"\s*#\d\d:\d\d:\d\d-\d#")


def split_turns(document: Document, cast: Cast) -> None:
    """Open a paragraph at each cue, and take names and time codes out of the text."""
    turns = _Turns(cast)
    opening = _opening_of(document.paragraphs, cast)
    turns.paragraphs = document.paragraphs[:opening]
    for paragraph in document.paragraphs[opening:]:
        turns.add(paragraph)
    document.paragraphs = turns.paragraphs
    names.spell_alike(document.paragraphs)
    if not cast.looks_like_text:
        if document.unit is None and not cast.is_chat:
            names.forget_untitled_labels(document)
            names.forget_labels_around_the_talk(document.paragraphs)
        names.keep_lasting_brackets(document.paragraphs)
        names.join_introductions(document.paragraphs)
    if cast.is_chat:
        as_messages(document)


def _opening_of(paragraphs: list[Paragraph], cast: Cast) -> int:
    """Someone who speaks once may open the talk. Labels long before it belong to its front matter."""
    places = (
        place
        for place, paragraph in enumerate(paragraphs)
        for number, line in enumerate(paragraph.text.split("\n"))
        if cast.cue_of(line, may_be_new=False) or (not number and _is_known_cue(line, cast))
    )
    early = list(islice(places, _OPENING))
    first = early[0] if early else 0
    # A play's title may be a name that looks like a cue, but no talk follows it.
    if cast.looks_like_text:
        spans = zip(early, early[3:], strict=False)
        first = next((place for place, later in spans if later - place <= 3 * _OPENING), first)
    return max(0, first - _OPENING)


def _is_known_cue(line: str, cast: Cast) -> bool:
    cue = cast.cue_of(line, may_be_new=True)
    return cue is not None and cue.name.casefold() in cast.names


def extend_turns(paragraphs: list[Paragraph], is_filmed: bool) -> None:
    """A speaker goes on until the next cue, heading or row of stars. Headings are found after cues."""
    speaking = Paragraph("")
    for paragraph in paragraphs:
        if paragraph.depth or paragraph.opens_turn:
            speaking = paragraph
        elif _RULE.fullmatch(paragraph.text) or _is_action(paragraph, speaking, is_filmed):
            speaking = Paragraph("")
        else:
            paragraph.speaker = speaking.speaker
            paragraph.date = paragraph.date or speaking.date
            # A direction has an indent of its own, so the words after it show that of the speech.
            if not is_filmed and _DIRECTION.fullmatch(speaking.text):
                speaking = paragraph


def _is_action(paragraph: Paragraph, speech: Paragraph, is_filmed: bool) -> bool:
    """It stands further left than the speech. In a screenplay with no indents, a blank line shows it."""
    if paragraph.is_continuation or (not is_filmed and _DIRECTION.fullmatch(speech.text)):
        return False
    is_unindented = is_filmed and not speech.indent and not paragraph.indent
    is_new_sentence = may_end_turn(speech.text) and paragraph.text[0].isupper()
    return speech.indent - paragraph.indent >= 4 or (is_unindented and is_new_sentence)


def _lines_in_brackets(lines: list[str]) -> set[int]:
    """These begin inside a play's direction, where a name is no cue."""
    text = "\n".join(lines)
    numbers: set[int] = set()
    number = 0
    position = 0
    for match in _WRAPPED_BRACKETS.finditer(text):
        number += text.count("\n", position, match.start())
        position = match.start()
        numbers.update(range(number + 1, number + 1 + match[0].count("\n")))
    return numbers


class _Turns:
    def __init__(self, cast: Cast) -> None:
        self.cast = cast
        self.paragraphs: list[Paragraph] = []
        # The next words get this cue and time code, even if they are in another paragraph.
        self._waiting = Paragraph("")
        self._has_begun = False
        self._dropped: tuple[str, ...] = ()

    def add(self, source: Paragraph) -> None:
        if source.depth:
            # A title card looks like a cue, but the next scene is not its speech.
            if self._waiting.cue and is_scene(source.text):
                self.paragraphs.append(Paragraph(self._waiting.cue, opens_turn=True))
                self._waiting = Paragraph("")
            self.paragraphs.append(source)
            return
        self._dropped += source.dropped_before
        lines: list[str] = []
        own_lines = self._lines_of(source)
        bracketed = _lines_in_brackets(own_lines) if self.cast.looks_like_text else set()
        for number, line in enumerate(own_lines):
            last = lines[-1] if lines else self.paragraphs[-1].text if self.paragraphs else "."
            follows_sentence = may_end_turn(last)
            may_be_new = follows_sentence or not number
            cue = None if number in bracketed else self.cast.cue_of(line, may_be_new)
            if not (number or self._waiting.cue):
                cue = self.cast.longer_cue(line) or cue
            # Before the first turn, a label with no sentence after it belongs to a heading block.
            if cue and not self._has_begun and cue.name.casefold() not in self.cast.names:
                rest = line[cue.end :]
                is_speech = cue.stands_alone or (
                    len(rest) > 15 and shapes.ends_sentence(source.text)
                )
                cue = cue if cue.date or is_speech else None
            if self._is_role(line, lines):
                self._waiting.cue += f" {line.strip()}"
                continue
            if cue:
                self._close(lines, source)
                place = cue.time or self._waiting.place
                written = line[: cue.end].strip()
                self._waiting = Paragraph(
                    "", 0, place, cue.name, cue.date, opens_turn=True, cue=written
                )
                self._has_begun = True
                line = line[cue.end :]
            elif not self.cast.is_chat and (time := BARE_TIME.match(line)):
                self._close(lines, source)
                self._waiting.place = time["time"]
                line = line[time.end() :]
            elif self._has_begun and follows_sentence and self._may_be_a_turn(line, not number):
                self._close(lines, source)
                self._waiting = Paragraph("", opens_turn=True)
            if line.strip():
                lines.append(_TRAILING_TIME.sub("", line))
        self._close(lines, source)

    def _lines_of(self, source: Paragraph) -> list[str]:
        """A cue with a long stage direction may run over several lines, which then count as one."""
        lines = _CUE_INSIDE.sub(self._on_a_new_line, source.text).split("\n")
        has_bracket = "(" in "".join(lines[:2])
        if has_bracket and not self.cast.cue_of(lines[0], may_be_new=False):
            for count in range(2, min(len(lines), _LINES_IN_A_CUE) + 1):
                joined = " ".join(line.rstrip() for line in lines[:count])
                is_known = _is_known_cue(joined, self.cast)
                if (is_known and "(" in lines[0]) or self.cast.holder_of_office(joined):
                    return [joined, *lines[count:]]
        return lines

    def _on_a_new_line(self, label: re.Match[str]) -> str:
        """A speaker's name in capitals is a cue even in the middle of a line."""
        is_cue = COLON in self.cast.styles and label[1].casefold() in self.cast.names
        return f"\n{label[1]}:" if is_cue else label[0]

    def _is_role(self, line: str, spoken: list[str]) -> bool:
        """Under a name that stands alone may come a dash, and under that the person's office."""
        if spoken or not self._waiting.cue or self.cast.is_chat:
            return False
        if self._waiting.cue.endswith(" --"):
            return len(line) < _LONGEST_ROLE and line.rstrip()[-1:].isalpha()
        return line.strip() == "--"

    def _may_be_a_turn(self, line: str, is_first: bool) -> bool:
        """A label that is no name still ends the last turn: nobody is better than the wrong person."""
        if self._waiting.opens_turn or self.cast.is_chat or self.cast.looks_like_text:
            return False
        # In a debate, far more such labels are an orator's "I repeat:".
        if self.cast.has_long_speeches or not self.cast.has_inline_cues:
            return False
        label = COLON.cue_of(line[:LONGEST_CUE])
        if label is None or (label.is_quoted and not is_name(label.name)):
            return False
        if self.cast.has_capitals and not label.name.isupper():
            return (self.cast.is_in_capitals or is_first) and len(label.name.split()) <= 2
        return len(label.name.split()) <= (5 if is_first else 2)

    def _close(self, lines: list[str], source: Paragraph) -> None:
        if not lines:
            return
        waiting = self._waiting
        turn = replace(
            waiting,
            text="\n".join(lines),
            place=source.place or waiting.place,
            gap=source.gap,
            is_continuation=source.is_continuation and not waiting.opens_turn,
            dropped_before=self._dropped,
        )
        self._dropped = ()
        self.paragraphs.append(turn)
        self._waiting = Paragraph("")
        lines.clear()
