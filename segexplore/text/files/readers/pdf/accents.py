"""Accents that TeX draws as characters of their own, put back on their letters."""

import re
import unicodedata
from typing import Any

from segexplore.text.files.readers.base import optional

GONE = "\0"  # This keeps the place of a character, so that the others keep their numbers.
_COMBINING = dict(
    zip(
        "¨´`ˆ˜¸ˇ˚˘˙˝¯˛",
        "\u0308\u0301\u0300\u0302\u0303\u0327\u030c\u030a\u0306\u0307\u030b\u0304\u0328",
        strict=True,
    )
)
_LOOSE = re.compile(f"[{''.join(_COMBINING)}]")
_REACH = 200  # An accent may come this many characters after its letter, at the end of the line.


def with_accents(page: Any) -> str:
    """The page's text. An accent over no letter, such as an apostrophe, stays as it is."""
    text = page.get_text_range()
    letters = list(text)
    for accent in _LOOSE.finditer(text, 0, page.count_chars()):
        place = _letter_at(page, text, accent.start())
        if place is None:
            continue
        base = text[place].replace("ı", "i")
        composed = unicodedata.normalize("NFC", base + _COMBINING[accent[0]])
        if len(composed) == 1:
            letters[place] = composed
            letters[accent.start()] = GONE
    for place in [place for place, letter in enumerate(letters) if letter == GONE]:
        for beside in (place - 1, place + 1):
            if _is_false_space(page, letters, beside):
                letters[beside] = GONE
    return "".join(letters)


def _letter_at(page: Any, text: str, accent: int) -> int | None:
    left, bottom, right, top = page.get_charbox(accent)
    middle = (left + right) / 2
    nearby = range(max(0, accent - _REACH), min(len(text), page.count_chars(), accent + 3))
    for place in reversed(nearby):
        if text[place].isalpha() and text[place] not in _COMBINING:
            start, foot, end, head = page.get_charbox(place, loose=True)
            if start < middle < end and foot < top and bottom < head + (head - foot) / 4:
                return place
    return None


def _is_false_space(page: Any, letters: list[str], place: int) -> bool:
    """PDFium adds a space for the jump to an accent and back, though the letters beside it touch."""
    last = min(len(letters), page.count_chars())
    if not 0 < place < last or letters[place] != " ":
        return False
    before = next((n for n in range(place, -1, -1) if letters[n] not in (" ", GONE)), place)
    after = next((n for n in range(place, last) if letters[n] not in (" ", GONE)), place)
    _, foot, end, head = page.get_charbox(before, loose=True)
    gap = page.get_charbox(after, loose=True)[0] - end
    is_added = optional("pypdfium2.raw").FPDFText_IsGenerated(page, place)
    return bool(is_added) and abs(gap) < (head - foot) / 8
