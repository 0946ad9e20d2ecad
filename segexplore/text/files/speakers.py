"""Who speaks, found in the paragraphs of any format by the cues that open their lines."""

import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import regex

from segexplore.text.files.readers.base import Document, Paragraph

_CLOCK = r"\d{1,2}:\d{1,2}(?::\d{1,2})?(?:[.,-]\d{1,3})?(?:\s?[AaPp]\.?\s?[Mm]\.?)?"
_TIME = rf"[\[(#]?(?P<time>{_CLOCK})(?:\s*(?:-->|[-–])\s*{_CLOCK})?[\])#]?"
_DATE = rf"\[?(?P<date>\d{{1,4}}[./-]\d\d?[./-]\d{{1,4}},?\s{_CLOCK})\]?"
_NAME = r"(?P<name>[\p{L}\p{N}][^:：\[\]\t!?;“”\"]{0,59}?)"
_BEFORE = rf"(?:>>\s*|-\s+)?(?:{_TIME}\s*[-–|]?\s*)?"
# In order of precedence. A text uses one of the first styles; bare times may join any.
_STYLES = {
    "chat": rf"{_DATE}\s(?:-\s)?(?:(?P<name>[^:]{{1,60}}):(?:\s+|$))?",
    "bracket": rf"{_BEFORE}\[{_NAME}\](?:\s*{_TIME})?:?\s*",
    "header": rf"(?:{_NAME}\s*[-–|]?\s+{_TIME}:?|{_TIME}\s*[-–|]?\s+{_NAME})\s*$",
    "colon": rf"{_BEFORE}{_NAME}(?:\s+{_TIME})?\s?(?::(?:\s+|$|(?=\p{{Lu}}))|：\s*)(?:(?=[\[(]){_TIME}\s*)?",
    "tab": rf"{_BEFORE}{_NAME}\t+(?=\S)",
    "play": r"(?P<name>\p{Lu}[\p{Lu}’' -]{1,30}\p{Lu}|(?:MRS?|DR|ST)\. \p{Lu}+)(?:\.\s*|$)(?!\p{Lu}{2})",
}
_PATTERNS = {style: regex.compile(rf"[\s\u200e]*{pattern}") for style, pattern in _STYLES.items()}
_BARE_TIME = regex.compile(rf"\s*(?=[\[(#]|\S+\s*(?:-->|$)|\d+:\d\d:\d\d){_TIME}(?:\s+|$)")
_TRAILING_TIME = re.compile(r"\s*#\d\d:\d\d:\d\d-\d#")
_NO_NAMES = re.compile(
    r"n\.?b\.?|p\.?s\.?|notes?|source|date|time|title|subject|re|from|to|cc|section|length|language|"
    r"byline|dateline|load-date|publication-type|type|keywords?|abstract|author|location|place|duration|"
    r"example|warning|caution|tip|summary|edit|update|e-?mail|tel|url|doi|isbn|present|topic|"
    r"(?:figure|fig\.|table|step|chapter|act|scene|part|book|page|day)(?: \S+)?|"
    r"applause|laughter|laughs|music|pause|silence|crosstalk|inaudible.*|illustration|exit.*|exeunt.*|enter .*|"
    r".* (?:said|says|asked|replied|wrote|writes)|anmerkung|hinweis|datum|nota|remarque",
    re.IGNORECASE,
)
_PARTICLES = {"van", "von", "de", "del", "di", "da", "du", "la", "le", "al", "el", "ten", "ter"}
_PLACEHOLDER = re.compile(
    r"\u200e?(?:<[^<>]{3,80}>|\w+ omitted|(?:This message was|You) deleted(?: this message)?\.?|null)"
)
_SENTENCE_ENDS = tuple('.!?…"”’)]。！？-–—#')


class _Cue(NamedTuple):
    name: str
    end: int
    time: str
    date: str


def find_speakers(document: Document) -> None:
    """Split the paragraphs into turns, and take names and time codes out of their text."""
    body = [paragraph for paragraph in document.paragraphs if not paragraph.depth]
    if any(paragraph.speaker for paragraph in body):  # The format itself says who speaks.
        return
    lines = [line for paragraph in body for line in paragraph.text.split("\n")]
    style, names = _style_of(body, lines)
    n_timed = sum(1 for line in lines if _BARE_TIME.match(line))
    if style or n_timed >= max(2, len(lines) / 4):
        _Turns(style, names).split(document)


def _cue(style: str, line: str) -> _Cue | None:
    match = _PATTERNS[style].match(line) if style else None
    if match is None:
        return None
    parts = match.groupdict()
    name = " ".join((parts["name"] or "").strip("\u200e\u202a\u202c~*_ ").split())
    if style != "chat" and (len(name.split()) > 7 or not any(map(str.isalpha, name))):
        return None
    return _Cue(name, match.end(), parts.get("time") or "", parts.get("date") or "")


def _is_name(label: str) -> bool:
    """Particles may be in lower case, as in "Head of Research", but not the last word."""
    words = re.sub(r"\s*\(.*", "", label).split() or [label]
    if _NO_NAMES.fullmatch(label) or re.search(r"[a-z]{4}\. ", label):
        return False
    starts_well = not words[0][0].islower() or words[0] in _PARTICLES
    return len(words) == 1 or (starts_well and not words[-1][0].islower())


def _style_of(body: list[Paragraph], lines: list[str]) -> tuple[str, set[str]]:
    """The style in which a few names take turns, if any; and the names that recur in it."""
    best: tuple[int, str, set[str]] = (0, "", set())
    for style in _STYLES:
        cues = [cue.name for line in lines if (cue := _cue(style, line))]
        uses = Counter(name for name in cues if style == "chat" or not _NO_NAMES.fullmatch(name))
        recurring = {
            name
            for name, count in uses.items()
            if count > 2 or (count > 1 and _is_name(name)) or style == "chat"
            if len(name.split()) < 4 or _is_name(name) or style == "chat"
        }
        n_turns = sum(count for name, count in uses.items() if name in recurring or _is_name(name))
        takes_turns = len(uses) > 1 and sum(uses[name] for name in recurring) > n_turns / 2
        least = max(3, len(body) / (40 if style in ("colon", "header") and n_turns > 20 else 10))
        is_chat = style == "chat" and n_turns >= max(2, len(body) / 2) and any(uses)
        if (is_chat or (takes_turns and n_turns >= least)) and n_turns > best[0]:
            best = n_turns, style, recurring
    return best[1:]


class _Turns:
    def __init__(self, style: str, recurring: set[str]) -> None:
        self.style = style
        self.recurring = recurring
        self.spellings: dict[str, str] = {}
        self.paragraphs: list[Paragraph] = []
        # What the next words get: the speaker lasts until another cue.
        self.next = Paragraph("")

    def split(self, document: Document) -> None:
        for paragraph in document.paragraphs:
            if paragraph.depth:
                self.paragraphs.append(paragraph)
                self.next = Paragraph("")
            else:
                self._add(paragraph)
        document.paragraphs = self.paragraphs
        if self.style == "chat":
            said = [
                paragraph
                for paragraph in self.paragraphs
                if paragraph.speaker and not _PLACEHOLDER.fullmatch(paragraph.text.strip())
            ]
            document.leave_out(
                len(self.paragraphs) - len(said), "the chat's notices and attachments"
            )
            document.paragraphs = said
            document.unit = "message"

    def _add(self, paragraph: Paragraph) -> None:
        lines: list[str] = []
        for number, line in enumerate(paragraph.text.split("\n")):
            last = lines[-1] if lines else self.paragraphs[-1].text if self.paragraphs else "."
            follows_sentence = last.rstrip().endswith(_SENTENCE_ENDS)
            cue = _cue(self.style, line)
            time = _BARE_TIME.match(line)
            if cue and self._is_speaker(cue.name, follows_sentence or not number):
                self._close(lines, paragraph)
                name = self.spellings.setdefault(cue.name.casefold(), cue.name)
                place = cue.time or self.next.place
                self.next = Paragraph("", place=place, speaker=name, date=cue.date, opens_turn=True)
                line = line[cue.end :]
            elif time:
                self._close(lines, paragraph)
                self.next.place = time["time"]
                line = line[time.end() :]
            elif follows_sentence and self._may_be_a_turn(cue, line, is_first=not number):
                self._close(lines, paragraph)
                self.next = Paragraph("", opens_turn=True)
            if line.strip():
                lines.append(_TRAILING_TIME.sub("", line))
        self._close(lines, paragraph)

    def _is_speaker(self, name: str, may_be_new: bool) -> bool:
        is_known = name in self.recurring or name.casefold() in self.spellings
        return is_known or (may_be_new and _is_name(name) and not name.islower())

    def _may_be_a_turn(self, cue: _Cue | None, line: str, is_first: bool) -> bool:
        """A label that is no name still ends the last turn: nobody is better than the wrong person."""
        if self.style in ("play", "chat", ""):
            return False
        label = cue or _cue("colon", line)
        is_aside = self.style == "bracket" and cue is not None
        return bool(label and not is_aside and len(label.name.split()) <= (5 if is_first else 2))

    def _close(self, lines: list[str], source: Paragraph) -> None:
        if lines:
            place = source.place or self.next.place
            self.paragraphs.append(replace(self.next, text="\n".join(lines), place=place))
            self.next = replace(self.next, place="", opens_turn=False)
            lines.clear()
