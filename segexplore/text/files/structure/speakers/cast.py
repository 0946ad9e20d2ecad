"""A text's speakers, and whether a line opens with the cue of one of them or of someone new."""

import re
from typing import NamedTuple

import regex

from segexplore.text.files.readers.base import Paragraph
from segexplore.text.files.structure import shapes
from segexplore.text.files.structure.speakers.cues import (
    COLON,
    COURTESY_TITLES,
    LONGEST_CUE,
    Cue,
    Style,
)
from segexplore.text.files.structure.speakers.labels import SELDOM_NAMES, is_name, is_numbered_title

_LONGEST_NAME = 40  # characters
_MISTYPED = re.compile(r"\s*(\w[\w ]{1,30}?)(?:;|\.?\t|\.(?=\s{2}))\s*(?=\S)")
_MISTYPED_IN_CAPITALS = re.compile(
    r"([A-Z][A-Z. ]{1,30}?[A-Z])(?:\.?(?:--|—)\s*(?=\S)|,? (?=[A-Z][a-z']|[IOA] [a-z]))"
)
# A French play has its directions after a comma.
_DIRECTED = regex.compile(
    r"\s*(\p{Lu}[\p{Lu}'’ .-]{2,40}), \p{Ll}[^.!?]{0,80}(?:\.?\s*$|\. ?[-–—]+ )"
)
# A record has no name for those who ask or who cannot be told, and then often no colon either.
_UNNAMED = re.compile(r"\s*(?:(Q)\.?(?:\s{2,}|\t)|\(([A-Z][A-Z ]{2,30})\): )")
_TITLED = re.compile(rf"(?i)(?:{'|'.join(COURTESY_TITLES)})\. \S+")
_FULL_STOP = re.compile(r"\. +")
# A broadcast names a speaker in full and with a role at first, and by the name alone from then on.
_INTRODUCTION = re.compile(r" ?((?:[A-Z][A-Z.'’-]* ){1,3}([A-Z'’-]+)), [^:a-z]{3,150}:\s+")
# A minister is called by the office, with the name after it in brackets.
_OFFICE = re.compile(
    r"\s*[A-Z][^():.!?]{10,200}\(((?:Mrs?|Ms|Dr|Sir|[A-Z][a-z]{1,3}\.)\.?\s[^():]{2,50})\)\s?:\s*"
)
_ARTICLES = {"A", "An", "Another", "Several", "Ein", "Eine", "Un", "Une", "Una"}


class Cast(NamedTuple):
    """The styles of a text's cues, and the names that recur in them, in lower case."""

    styles: list[Style]
    names: set[str]
    has_lone_cues: bool = True  # Some cues stand on a line of their own.
    least_indent: int = 0
    indents: range = range(0)  # A screenplay's cues stand so far in.
    is_in_capitals: bool = False  # Its cues are in capitals, and have their words on their line.
    has_capitals: bool = False  # Its cues are in capitals, wherever their words stand.
    has_long_speeches: bool = False
    announced: frozenset[str] = frozenset()  # A stage direction brings these on.
    titles: frozenset[str] = frozenset()  # Several names begin with each, as with "Lord".
    has_inline_cues: bool = True  # Some have their words after them on the line.
    names_all: bool = False  # Nearly every paragraph has a cue, as in a meeting's captions.

    @property
    def is_chat(self) -> bool:
        return any(style.is_chat for style in self.styles)

    @property
    def looks_like_text(self) -> bool:
        return any(style.looks_like_text for style in self.styles)

    def holder_of_office(self, line: str) -> Cue | None:
        office = _OFFICE.match(line) if COLON in self.styles else None
        return Cue(" ".join(office[1].split()), office.end()) if office else None

    def cue_of(self, line: str, may_be_new: bool) -> Cue | None:
        if self.least_indent and Paragraph(line).indent < self.least_indent:
            return None
        if introduction := _INTRODUCTION.match(line):
            for name in introduction.groups():
                if name.casefold() in self.names:
                    return Cue(name, introduction.end())
        if may_be_new and (holder := self.holder_of_office(line)):
            return holder
        new = None
        for style in self.styles:
            cue = style.cue_of(line[:LONGEST_CUE])
            if cue is None:
                continue
            # A wrapped sentence may go on with a name and a full stop.
            if style.looks_like_text and not may_be_new and not cue.name.isupper():
                continue
            if style.is_chat or cue.name.casefold() in self.names:
                return cue
            is_set_alike = self.has_lone_cues if cue.stands_alone else self.has_inline_cues
            if may_be_new and is_set_alike and self._may_be_new_name(cue, style, line):
                new = new or cue
        if not may_be_new:
            return None
        if self.looks_like_text:
            return self._known_name_in(line) or new or self._mistyped_cue(line)
        if introduction and self.is_in_capitals:
            return Cue(introduction[1], introduction.end())
        return new or self._mistyped_cue(line) or self._unnamed_cue(line)

    def _are_several(self, label: str) -> bool:
        together = re.split(r",? (?:and|&|und|et|y) |, ", label.casefold())
        return len(together) > 1 and set(together) <= self.names

    def longer_cue(self, line: str) -> Cue | None:
        """A paragraph may open with several names in capitals, or with one and a direction."""
        if not (self.looks_like_text and self.has_capitals) or self.least_indent:
            return None
        label = line[:LONGEST_CUE].strip(" _*.")
        if label[:2].isupper() and self._are_several(label):
            return Cue(label, len(line), stands_alone=True)
        name = _DIRECTED.match(line)
        return Cue(name[1], name.end()) if name and name[1].casefold() in self.names else None

    def _unnamed_cue(self, line: str) -> Cue | None:
        label = _UNNAMED.match(line) if COLON in self.styles else None
        if label is None:
            return None
        name = label[1] or label[2]
        return Cue(name, label.end()) if is_name(name) else None

    def _mistyped_cue(self, line: str) -> Cue | None:
        """A name that takes turns is a cue even if another mark was typed after it."""
        if self.is_chat:
            return None
        label = (_MISTYPED_IN_CAPITALS if self.looks_like_text else _MISTYPED).match(line)
        return Cue(label[1], label.end()) if label and label[1].casefold() in self.names else None

    def _known_name_in(self, line: str) -> Cue | None:
        """In "REV. S. Brains" and "Ant. Hie thee", the speech's first words look like more of the name."""
        for stop in reversed(list(_FULL_STOP.finditer(line, 0, _LONGEST_NAME))):
            name = line[: stop.start()].strip()
            if name.casefold() in self.names and name[0].isupper():
                return Cue(name, stop.end())
        return None

    def _is_lone_name(self, name: str, indent: int) -> bool:
        """Whether a line that nothing else marks is the cue of someone who speaks only once."""
        if not is_name(name) or shapes.numbering_of(name):
            return False
        is_set_as_cue = indent in self.indents and name.isupper()
        return is_set_as_cue or name in self.announced or name.split()[0] in self.titles

    def _is_titled_alike(self, name: str) -> bool:
        n_titled = sum(bool(_TITLED.fullmatch(other)) for other in self.names)
        return bool(_TITLED.fullmatch(name)) and n_titled > len(self.names) / 3

    def _is_another_abbreviation(self, name: str) -> bool:
        """An old edition that shortens its names may write "Grat.", "Grati." and "Gratiano."."""
        short = [other for other in self.names if 2 < len(other) < 5]
        if len(name) < 3 or " " in name or len(short) < len(self.names) / 2:
            return False
        return any(name.startswith(other) or other.startswith(name) for other in short)

    def _may_be_new_name(self, cue: Cue, style: Style, line: str) -> bool:
        name = cue.name
        if is_numbered_title(name, style) and " " in name:
            return False
        if cue.stands_alone and self._is_lone_name(name, Paragraph(line).indent):
            return True
        # Where all cues are in capitals, so is that of someone who speaks only once.
        is_set_so = (
            self.is_in_capitals and name.isupper() and len(name) > 3 and not cue.stands_alone
        )
        if is_set_so and is_name(name) and not shapes.numbering_of(name):
            return True
        if self._are_several(name):
            return True
        # A line of verse may end in a colon, as the cues do, but it is not in their capitals.
        if self.has_capitals and cue.stands_alone and len(name.split()) > 4 and not name.isupper():
            return False
        if style.looks_like_text and " " in name and is_name(name):
            # In a crowd, "A Stout Sailor" speaks once. No speech goes on with such words.
            if not cue.stands_alone and name.istitle() and name.split()[0] in _ARTICLES:
                return True
            # In a hearing, "Ms. Lee" speaks once, and has a title as the others do.
            if not cue.stands_alone and self._is_titled_alike(name):
                return True
            # "Third Witch" speaks only once, but is made of the words of other names.
            return all(
                any(word in other.split() for other in self.names)
                for word in name.casefold().split()
            )
        if style.looks_like_text:
            return not cue.stands_alone and self._is_another_abbreviation(name.casefold())
        opens_sentence = line[cue.end : cue.end + 1].isupper()
        if (
            self.names_all
            and opens_sentence
            and len(name.split()) < 5
            and not SELDOM_NAMES.fullmatch(name)
        ):
            return True
        return is_name(name) and not name.islower()
