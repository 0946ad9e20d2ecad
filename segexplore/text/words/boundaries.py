"""Where words begin and end: by Unicode's classes, and by ICU's dictionaries where no spaces show it."""

import unicodedata
from collections.abc import Sequence

import regex
from icu4py.breakers import WordBreaker

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
HAS_UNSPACED = regex.compile(rf"[{UNSPACED}]")

_LETTERS = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}\u00ad\u200c\u200d]*"
_INSIDE = r"(?<=\p{Hebrew})[\"״׳'](?=\p{Hebrew})|(?<=[lL])·(?=[lL])|(?<=[Aa]ujourd)['’](?=hui)"
_WORD = rf"{_LETTERS}(?:(?:{_INSIDE}){_LETTERS})*"
# Elsewhere an apostrophe ends an elided article.
_WORD_WITH_APOSTROPHES = rf"{_LETTERS}(?:['’ʼ]\p{{L}}+)*"
_KEEP_APOSTROPHES = ("english", "turkish", "ukrainian")
_SOUNDS = (
    "applause|laugh(?:s|ter|ing)|cheer(?:s|ing)|boo(?:s|ing)|inaudible|unintelligible|indistinct|crosstalk|"
    "music|pause|silence|sighs?|coughs?|chuckles?|deleted|removed|beifall|lachen|lacht|heiterkeit|rires|"
    "applaudissements|risas|aplausos"
)
# Each is one token, which is never counted.
NO_WORD = regex.compile(
    r"(?:https?://|www\.)[^\s<>\"]*[^\s<>\".,;:!?)\]]|(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+|&#?\w{2,8};"
    rf"|[(\[](?:\w+ )?(?:{_SOUNDS})(?:(?: and|,) \w+| [\d:]+)?[.!]?[)\]]",
    regex.IGNORECASE,
)
_MAY_HOLD_NO_WORD = regex.compile(r"[@&(\[]|://|www\.")
_PATTERNS = {
    (has_apostrophes, has_others): regex.compile(
        f"(?i:{NO_WORD.pattern})|{word}" if has_others else word
    )
    for has_apostrophes, word in ((False, _WORD), (True, _WORD_WITH_APOSTROPHES))
    for has_others in (False, True)
}
_SAME_LETTER = str.maketrans({"’": "'", "ʼ": "'", "\u00ad": None})
_HAN_GAP = regex.compile(r"(?<=\p{Han})( ?)(?=\p{Han})")
_SPACE_IN_HAN = regex.compile(
    r"(?<=[\p{Han}\u3000-\u303f\uff00-\uffef]) (?=[\p{Han}\u3000-\u303f\uff00-\uffef])"
)


def fold(word: str) -> str:
    """The form in which two spellings of one word are equal."""
    return (
        unicodedata.normalize("NFKC", word).translate(_SAME_LETTER).lower().replace("i\u0307", "i")
    )


def split_words(text: str, language: str, *, is_spaced: bool = False) -> list[str]:
    pattern = _PATTERNS[language in _KEEP_APOSTROPHES, bool(_MAY_HOLD_NO_WORD.search(text))]
    words = pattern.findall(text)
    if is_spaced or text.isascii() or not HAS_UNSPACED.search(text):
        return words
    return [
        part
        for word in words
        for part in (WordBreaker(word, "und") if HAS_UNSPACED.search(word) else [word])
    ]


def han_spacing(texts: Sequence[str]) -> float:
    """The share of gaps between Chinese characters that have a space: 1 if every letter is spaced."""
    gaps = _HAN_GAP.findall("\n".join(text[:2000] for text in texts[:: max(1, len(texts) // 100)]))
    return gaps.count(" ") / len(gaps) if len(gaps) > 5 else 0.0


def without_letter_spacing(text: str) -> str:
    return _SPACE_IN_HAN.sub("", text)
