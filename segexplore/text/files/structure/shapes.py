"""The shape of a line: how it is numbered and capitalised, and how it ends."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import regex

LONGEST_HEADING = 200  # characters
# These words are only hints. Any word that recurs before or after numbers serves as well.
_PART_WORDS = (
    "book part volume act season livre partie acte buch teil akt libro parte liber acto atto actus actvs часть книга "
    "действие aufzug bedrijf jornada"
)
_CHAPTER_WORDS = (
    "chapter chap scene canto letter stave section episode chapitre scène kapitel szene auftritt capítulo "
    "capitulo capitolo hoofdstuk глава явление сцена"
    " rozdział kapitola luku fejezet bölüm escena scena 回 章 節 节 卷 §"
)
_PLAY_WORDS = (
    "act acte akt acto atto actus actvs aufzug bedrijf jornada действие "
    "scene scène szene auftritt escena scena явление сцена"
)
PLAY_LABELS = frozenset(_PLAY_WORDS.split())
PART_LABELS = frozenset(_PART_WORDS.split())
KNOWN_LABELS = PART_LABELS | frozenset(_CHAPTER_WORDS.split())
_ENGLISH_WORDS = "book part volume act season chapter chap scene letter stave section episode"
_LABELS_AFTER_NUMBERS = KNOWN_LABELS - frozenset(_ENGLISH_WORDS.split())
_ROMAN = r"(?=[MDCLXVI])M*(?:C[MD]|D?C{0,4})(?:X[CL]|L?X{0,4})(?:I[XV]|V?I{0,4})"
_NUMERAL = rf"(?P<numeral>\d{{1,3}}(?:\.\d{{1,2}})*|{_ROMAN}|(?=[xvi])x{{0,3}}(?:i[xv]|v?i{{0,3}}))(?![\p{{L}}\d'’])"
_MIXED_NUMERAL = re.compile(r"\b[IVXLХІ]+\b")
_BREAK = r"\s*[.:)\]—–-]+\s*"
_NUMBERED = regex.compile(
    rf"(?:(?P<label>\p{{L}}{{2,}}+|§)\.?\s+(?:[Nn]o\. |#|[A-HJ-Z](?=\d))?)?"
    rf"[\[(]?{_NUMERAL}(?:(?:{_BREAK}|\s+)(?P<title>.*))?"
)
# The book's title may stand before each "Chapter 2". The label is then all of those words.
_AFTER_TITLE = re.compile(r"(?P<label>\D{3,50} (?P<word>[^\W\d]+)) ?(?P<numeral>\d{1,3})")
_HAN_NUMBERED = regex.compile(
    r"第[〇○零一二三四五六七八九十百千\d]+(?P<label>\p{Han})(?:\s+(?P<title>.*))?"
)
_HAN_DIGITS = "〇一二三四五六七八九"
_HAN_NUMERAL = re.compile(
    rf"(?=[{_HAN_DIGITS}十])(?:([{_HAN_DIGITS}])?(十))?([{_HAN_DIGITS}])?(?:[\s、]+([^。！？]+))?"
)
# In "Chapter the First" and "Zweiter Teil", the number is a word, which may be of any language.
_IN_WORDS = regex.compile(rf"(?P<head>\p{{L}}++(?:[ -]\p{{L}}++){{1,3}})(?:{_BREAK}(?P<title>.*))?")
_WORD = regex.compile(r"\p{L}[\p{L}'’]*")
_ORNAMENTS = " =#~+"
_NOTE_MARK = re.compile(r"(?<=\w)\[\d{1,3}\]|\(\)")
_SENTENCE_END = regex.compile(r"[.!?…。！？؟।][\p{Pf}\p{Pe}\p{Pi}\"'_*]*$")
_DAY_AND_WORD = regex.compile(
    r"\b[0-3]?\d(?:\.|\p{Ll}{1,2})? (?:de |of )?\p{L}{3}|\p{L}{3}\.? [0-3]?\d(?:st|nd|rd|th|d)?\b"
)
_CAPTION_OR_ITEM = re.compile(
    r"(?i:(?:fig(?:ur[ea]?)?|tab(?:le|leau|elle|la|ela|ella|el)?|abb(?:ildung)?|chart|graph(?:ique)?|"
    r"gr[aá]fico|cuadro|box|map|рис(?:унок)?|таблица)\.? ?\d|source ?:)"
    r"|[•◦▪●■\uf0b7] |\[.*\]$|.*\D(?: [\d.,%]+){3}$"
)
_LONGEST_DATE = 50  # characters
_ROMAN_VALUES = dict(zip("IVXLCDM", (1, 5, 10, 50, 100, 500, 1000), strict=True))
_CALENDAR = regex.compile(
    r"(?i)\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|may|june|july|"
    r"august|september|october|november|december)\b|\d+"
)


class Numbering(NamedTuple):
    """``label`` is the word beside the number, such as "chapter". A number in words is None."""

    label: str
    numerals: str
    number: int | None
    title: str


def bare(text: str) -> str:
    """On one line, and without the marks that stand for italics, bold or a footnote."""
    line = " ".join(text.replace("_", "").replace("*", "").split())
    line = line.lstrip(f"{_ORNAMENTS}-").rstrip(_ORNAMENTS)
    return " ".join(_NOTE_MARK.sub("", line).split()) if "[" in line or "()" in line else line


def numbering_of(line: str) -> Numbering | None:
    """Of a line that is numbered by numerals, or that has a known label."""
    if match := _HAN_NUMBERED.fullmatch(line):
        return Numbering(match["label"], "words", None, match["title"] or "")
    if match := _HAN_NUMERAL.fullmatch(line):
        tens, ten, ones, title = (part or "" for part in match.groups())
        number = _HAN_DIGITS.find(ones or "〇") + 10 * bool(ten) * _HAN_DIGITS.find(tens or "一")
        return Numbering("", "一", number, title)
    if match := _NUMBERED.fullmatch(line if line.isascii() else _with_latin_numerals(line)):
        numeral = match["numeral"]
        label = (match["label"] or "").casefold()
        title = match["title"] or ""
        # German and other languages put the number first, as in "3. Akt".
        if not label and title.casefold().rstrip(".") in _LABELS_AFTER_NUMBERS:
            label = title.casefold().rstrip(".")
            title = ""
        if numeral[0].isdigit():
            return Numbering(
                label, "1" + ".1" * numeral.count("."), int(numeral.split(".")[-1]), title
            )
        return Numbering(label, "I" if numeral.isupper() else "i", _roman(numeral.upper()), title)
    match = _AFTER_TITLE.fullmatch(line) if line[-1:].isdigit() else None
    if match and match["word"].casefold() in KNOWN_LABELS:
        return Numbering(match["label"].casefold(), "1", int(match["numeral"]), "")
    return next((n for n in numberings_in_words(line) if n.label in KNOWN_LABELS), None)


def _with_latin_numerals(line: str) -> str:
    """Russian typists write Roman numerals with the Cyrillic letters that look the same."""
    return _MIXED_NUMERAL.sub(lambda match: match[0].replace("Х", "X").replace("І", "I"), line)


def numberings_in_words(line: str) -> list[Numbering]:
    """The ways in which a line could be a label and a number in words. Only recurrence can tell."""
    match = _IN_WORDS.fullmatch(line)
    if match is None or line[0].islower():
        return []
    words = match["head"].casefold().split()
    labels = [words[0], words[-1]] if len(words) in (2, 3) else words[: len(words) > 1]
    return [Numbering(label, "words", None, match["title"] or "") for label in labels]


def may_be_numbered_heading(line: str) -> bool:
    """For readers that must decide where a paragraph ends, before the whole text is known."""
    line = bare(line) if len(line) < LONGEST_HEADING else ""
    numbering = numbering_of(line)
    if numbering is None:
        return False
    is_alone = not numbering.label and not numbering.title
    is_bare_numeral = is_alone and (numbering.numerals == "I" or line.endswith("."))
    reads_on = numbering.title[:1].islower() or (
        numbering.numerals == "words" and is_sentence(line)
    )
    return is_bare_numeral or (numbering.label in KNOWN_LABELS and not reads_on)


def is_caption_or_item(line: str) -> bool:
    """These stand apart as a heading does: a figure's caption, a bullet, a note or a table's row."""
    return bool(_CAPTION_OR_ITEM.match(line))


def marks_the_end(line: str) -> bool:
    return bool(re.match(r"(?i)(?:the )?(?:ende?|fin|finis)\b", bare(line)))


def may_be_date(line: str) -> bool:
    """A day's number beside a word. Looking up the months of all languages takes longer."""
    return len(line) < _LONGEST_DATE and bool(_DAY_AND_WORD.search(line))


def case_of(line: str) -> str:
    """ "CAPITALS", "Title" if most longer words have a capital, "Sentence", or "other"."""
    if line.isupper():
        return "CAPITALS"
    words = _WORD.findall(line)
    if not words or not words[0][0].isupper():
        return "other"
    longer = [word for word in words[1:] if len(word) > 3]
    return "Title" if sum(word[0].isupper() for word in longer) >= 0.7 * len(longer) else "Sentence"


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text.rstrip()[-6:]))


def is_sentence(line: str) -> bool:
    return (
        ends_sentence(line) and len(line.split()) > 3 and case_of(line) not in ("CAPITALS", "Title")
    )


@lru_cache(maxsize=4096)
def masked(line: str) -> str:
    """What stays the same when a line recurs with other numbers and dates."""
    return _CALENDAR.sub("#", " ".join(line.split()))


def share_counting_up(numbers: Sequence[int | None]) -> float:
    """A number may follow the one before it, or start again after a run of at least two."""
    pairs = list(pairwise(number for number in numbers if number is not None))
    follows = sum(later == earlier + 1 or (later == 1 and earlier > 1) for earlier, later in pairs)
    return follows / len(pairs) if pairs else 0.0


def key_of(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _roman(numeral: str) -> int:
    values = [_ROMAN_VALUES[letter] for letter in numeral]
    return sum(
        -value if value < following else value for value, following in pairwise([*values, 0])
    )
