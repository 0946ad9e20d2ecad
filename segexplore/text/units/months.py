"""Dates in other languages, put into English by the names that Unicode's CLDR lists."""

import re
from functools import cache

from segexplore.errors import SegexploreError

_LANGUAGES = "ar bg ca cs da de de_AT el es fi fr he hi hr hu id it nb nl pl pt ro ru sk sv tr uk"
_ENGLISH = "january february march april may june july august september october november december"
_FILLERS = {
    "de",
    "del",
    "di",
    "le",
    "den",
    "der",
    "am",
    "um",
    "uhr",
    "à",
    "às",
    "a",
    "las",
    "er",
    "kl",
    "om",
    "г",
    "года",
    "року",
    "р",
    "r",
    "roku",
    "h",
}
_WORD = re.compile(r"((?:[^\W\d_]|[\u0900-\u097f])+(?:-feira)?)\.?")


@cache
def _meanings() -> dict[str, set[str]]:
    """The English months that a word may mean. A day of the week means none."""
    from babel import Locale

    meanings: dict[str, set[str]] = {word: set() for word in _FILLERS}
    for locale in map(Locale.parse, _LANGUAGES.split()):
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                for name in locale.days[context][width].values():
                    meanings.setdefault(name.casefold().rstrip("."), set())
                for number, name in locale.months[context][width].items():
                    word = name.casefold().rstrip(".").split()[-1].removeprefix("d’")
                    meanings.setdefault(word, set()).add(_ENGLISH.split()[number - 1])
    return meanings


def in_english(date: str) -> str:
    def translated(match: re.Match[str]) -> str:
        months = _meanings().get(match[1].casefold())
        if months is None:
            return match[0]
        if len(months) > 1:
            raise SegexploreError(f"“{match[1]}” is another month in each of two languages")
        return f" {''.join(months)} "

    return re.sub(r"(?<=\d)[.º°](?= )", "", _WORD.sub(translated, date))


def names_a_month(text: str) -> bool:
    english = _ENGLISH.split()
    words = _WORD.findall(text.casefold())
    return any(word in english or _meanings().get(word) for word in words)
