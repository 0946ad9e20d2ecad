"""The shapes of a speaker's cue: a name, perhaps with a time or a direction, and what ends it."""

import re
from typing import NamedTuple

import regex

from segexplore.text.files.readers.base import Paragraph
from segexplore.text.files.structure.examples import Example

LONGEST_CUE = 300  # characters
COURTESY_TITLES = ("Mr", "Mrs", "Ms", "Dr")
_WRAPPED_TITLES = tuple(f" {title}." for title in COURTESY_TITLES)
_ENDS_OF_TURNS = tuple('.!?…"”’)]。！？-–—#')
_CLOCK = (
    r"(?:\d{1,2}:\d{1,2}(?::\d{1,2}(?:[:;]\d\d)?)?(?:[.,-]\d{1,3})?(?:\s?[AaPp]\.?\s?[Mm]\.?)?"
    r"|(?:\d\d?h)?\d\d?m\d\d?s)"
)
_TIME = rf"[\[(#]?(?P<time>{_CLOCK})(?:\s*(?:-->|[-–])\s*{_CLOCK})?[\])#]?"
_DAY = r"(?P<day>\d{1,4}[./년年-] ?\d\d?[./월月-] ?\d{1,4})[.일日]?"
# Korean, Chinese and Japanese name the half of the day before the hour.
_HALVES = dict.fromkeys(("오전", "上午", "午前"), " AM") | dict.fromkeys(
    ("오후", "下午", "午後"), " PM"
)
_HOUR = (
    rf"(?:(?P<half>{'|'.join(_HALVES)}) ?)?"
    r"(?P<hour>\d\d?(?:[:.]\d\d){1,2}(?:\s?[AaPp]\.?\s?[Mm]\.?)?)"
)
_DATE = rf"\[?{_DAY},?\s{_HOUR}\]?"
_NAME = r"(?P<name>[\p{L}\p{N}][^:：\[\]\t!?;“”\"]{0,59}?)"
_TITLE = r"(?:(?:\p{Lu}\p{L}{0,2}|(?i:prof|capt|lieut|mlle|srta))\.\s?)"
_PLAIN_NAME = (
    rf"(?P<name>(?:\d(?:st|nd|rd|th) )?{_TITLE}*\p{{Lu}}[\p{{L}}\d'’-]*(?: (?:{_TITLE}|#?[\p{{L}}\d'’&-]+)){{0,5}}?"
    r"(?:, (?i:[js]r))?)"
)
_ANY_NAME = r"[\p{L}\p{N}][\p{L}\p{N} .'’]{0,40}?"
_NAME_AND_MARK = regex.compile(
    rf"([^\p{{L}}\p{{N}}]*){_ANY_NAME}\s*([^\p{{L}}\p{{N}}\s.'’]+|\s{{2,}})"
)
_BEFORE = rf"(?:>>\s*|-\s+)?(?:{_TIME}\s*[-–|]?\s*)?[_*]*"
_DIRECTION = r"[_*]*(?:[.,]?\s*[_*]*(?:\([^()]{0,200}\)|\[[^\[\]]{0,200}\])[_*]*){0,2}"
BARE_TIME = regex.compile(rf"\s*(?=[\[(#]|\S+\s*(?:-->|$)|\d+[:h]\d\d[:m]\d\d){_TIME}(?:\s+|$)")


class Cue(NamedTuple):
    """``end`` is where the speaker's words begin in the line."""

    name: str
    end: int
    time: str = ""
    date: str = ""
    stands_alone: bool = False  # The speaker's words begin on the next line.
    is_bare: bool = False  # The line holds nothing but the name, not even a full stop.
    is_quoted: bool = False  # A quotation mark opens the words.


class Style(NamedTuple):
    """``least_share`` of the paragraphs must open so. The more a style looks like prose, the more."""

    pattern: regex.Pattern[str] | re.Pattern[str]
    least_share: float = 0.0
    is_chat: bool = False
    # Such a cue is an ordinary short sentence or line, so only names that recur can be trusted.
    looks_like_text: bool = False
    is_in_small_capitals: bool = False  # The file has such names in lower case.

    def cue_of(self, line: str) -> Cue | None:
        match = self.pattern.match(line)
        if match is None:
            return None
        parts = match.groupdict()
        written = parts.get("name") if "name" in parts else match[min(1, self.pattern.groups)]
        name = " ".join((written or "").strip("\u200e\u202a\u202c~*_:>-–— \t").split())
        if self.is_chat:
            day = re.sub("[년年월月]", "-", parts["day"].replace(" ", ""))
            hour = re.sub(r"(?<=\d)\.(?=\d)", ":", parts["hour"]) + _HALVES.get(parts["half"], "")
            return Cue(name or (written or "").strip(), match.end(), date=f"{day} {hour}")
        if len(name.split()) > 7 or not (any(map(str.isalpha, name)) or name.startswith("{")):
            return None
        name = name.upper() if self.is_in_small_capitals else name
        words = line[match.end() :].strip()
        return Cue(
            name,
            match.end(),
            parts.get("time") or "",
            stands_alone=not words,
            is_bare=line.strip() == name,
            is_quoted=words.startswith(tuple('"“‘„«»')),
        )


def _style(pattern: str, least_share: float = 0.0, **traits: bool) -> Style:
    return Style(regex.compile(rf"[\s\u200e]*{pattern}"), least_share, **traits)


COLON = _style(
    rf"{_BEFORE}{_NAME}(?:\s+{_TIME}|{_DIRECTION})\s?(?::[_*]*(?::?\s+|:?$|(?=\p{{Lu}}))|：\s*)(?:(?=[\[(]){_TIME}\s*)?",
    0.025,
)
# Of two styles that find as many turns, the earlier is taken.
STYLES = (
    _style(rf"{_DATE}(?:,?\s(?:-\s)?|$)(?:(?P<name>[^:]{{1,60}}):(?:\s+|$))?", 0.5, is_chat=True),
    _style(rf"{_BEFORE}[\[<]{_NAME}[\]>](?:\s*{_TIME})?:?\s*", 0.1),
    _style(rf"[-–—] {_PLAIN_NAME}{_DIRECTION} [-–—]\s*$", 0.1),
    _style(rf"\({_PLAIN_NAME}\)\s*[-–—:]\s*(?=\S)", 0.1),
    _style(r"[（【](?P<name>[^（）【】]{1,20})[）】]：?\s*", 0.1),
    _style(rf"(?:{_NAME}\s*[-–|]?\s+{_TIME}:?|{_TIME}\s*[-–|]?\s+{_NAME})\s*$", 0.025),
    COLON,
    _style(r"(?P<name>\{[\p{L}\p{N} ]{1,30}\}):\s*", 0.1),
    _style(rf"{_BEFORE}{_NAME}\t\s*(?=\S)", 0.1),
    _style(rf"{_BEFORE}{_PLAIN_NAME}\s*(?:>+|\||%(?= \D))\s*", 0.1),
    _style(r"(?P<name>(?:\p{Lu}\.){2,4}):?\s+(?=\S)", 0.2, looks_like_text=True),
    _style(
        rf"{_BEFORE}{_PLAIN_NAME}{_DIRECTION}(?:\s+-|\.?\s*(?:--|[–—]))\s*(?=\S)",
        0.2,
        looks_like_text=True,
    ),
    # A conference call has each name on a line of its own, with the firm after a dash.
    _style(
        r"(?P<name>\p{Lu}[\p{L}.'’-]*(?: \p{Lu}[\p{L}.'’-]*){0,3}(?<!\.))"
        r"(?:(?<= \S+) (?:--?|–) (?:\p{Lu}[^\s!?]* |\S{1,3} ){0,12}\p{Lu}[^\s!?]*|"
        rf"{_DIRECTION})\s*$",
        0.2,
        looks_like_text=True,
    ),
    _style(
        rf"[_*]*{_PLAIN_NAME}(?:{_DIRECTION}\.[_*]*(?:\s+|$)|{_DIRECTION}\s*$|"
        rf"(?<=\p{{Lu}}{{2}})(?:,?\s+(?=[\[(])|  (?=\S)))",
        0.2,
        looks_like_text=True,
    ),
    # Only its capitals set the name apart, and perhaps a direction after a comma.
    _style(
        r"(?P<name>\p{Lu}[\p{Lu}'’ -]{1,30}?\p{Lu})(?:, \p{Ll}[^\p{Lu}]{0,120})? (?=\p{Lu}[\p{Ll}'’ ])",
        0.5,
        looks_like_text=True,
    ),
    _style(
        rf"(?P<name>(?:\p{{Ll}}{{1,3}}\. )?\p{{Ll}}+(?: \p{{Ll}}+){{0,3}}){_DIRECTION}\.(?:\s+|$)",
        0.35,
        looks_like_text=True,
        is_in_small_capitals=True,
    ),
)


def style_like(example: Example) -> Style:
    """The style of a cue such as "P1 >>", or of a whole line that begins with one."""
    if not isinstance(example, str):
        return Style(example)
    line = example.strip()
    known = [style for style in STYLES if example_cue(style, line)]
    # Any other mark serves too, if a name comes before it.
    mark = _NAME_AND_MARK.match(line)
    opening, closing = mark.groups() if mark else ("", " ")
    if known and (not mark or closing[0] in ",(-[:"):
        return known[0]
    ending = r"\s{2,}" if closing.isspace() else rf"\s*{regex.escape(closing)}\s*"
    own = _style(rf"{regex.escape(opening)}(?P<name>{_ANY_NAME}){ending}")
    # A line's later words may happen to look like a cue, so the style that ends first is meant.
    return min(
        [*known, own], key=lambda style: (example_cue(style, line) or Cue("", len(line) + 9)).end
    )


def example_cue(style: Style, example: str) -> Cue | None:
    """An example may be a cue with no words after it."""
    cue = style.cue_of(f"{example.strip()} Words") or style.cue_of(example.strip())
    return cue if cue and cue.name else None


def may_end_turn(text: str) -> bool:
    """A line that is wrapped after "Mrs." does not, so the name that follows is no cue."""
    text = text.rstrip()
    return text.endswith(_ENDS_OF_TURNS) and not text.endswith(_WRAPPED_TITLES)


def cues_in(paragraphs: list[Paragraph], style: Style) -> list[Cue]:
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
            is_whole = is_time_code or may_end_turn(line)
            may_open = is_whole or (cue is not None and not style.looks_like_text)
    return cues


def has_time_codes(paragraphs: list[Paragraph]) -> bool:
    lines = [line for paragraph in paragraphs for line in paragraph.text.split("\n")]
    # Most lines begin with a letter, which is quicker to see than that they hold no time.
    return sum(1 for line in lines if not line[:1].isalpha() and BARE_TIME.match(line)) >= max(
        2, len(lines) / 4
    )
