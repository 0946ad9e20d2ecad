"""The axis that runs along the text: its sections, dates or labels."""

import re
from itertools import groupby, takewhile

import numpy as np

from segexplore.text.tokenized import Span, TokenizedText
from segexplore.views.pictures import look
from segexplore.views.pictures.look import Figure

HEIGHT = 66  # The slanted labels need this many pixels.
_ROOM = 76  # A label may be this many pixels long.
_NUMBER = r"(?:\d+|[IVXLCDM]+\b)"
_TWO_NUMBERS = re.compile(rf"[^\W\d]+ ({_NUMBER})\.?, [^\W\d]+ ({_NUMBER})(?:[.:].*)?")
_WORD_BEFORE_A_NUMBER = re.compile(rf"^[^\W\d]+\.? (?={_NUMBER})")


def text_ticks(text: TokenizedText, window: Span, pixels: float) -> Figure:
    """A tick where each section starts, as far as there is room; else evenly spread places."""
    length = window.stop - window.start
    marks = [
        (max(start, window.start), name, min(stop, window.stop) - max(start, window.start))
        for name, start, stop in text.sections
        if start < window.stop and stop > window.start
    ]
    if len(marks) < 3 or text.n_dated:
        spread = np.linspace(window.start, window.stop, max(2, int(pixels // 45)), endpoint=False)
        marks = [(unit, text.places[unit], 0) for unit in np.unique(spread.astype(int)).tolist()]
        marks = [next(run) for _, run in groupby(marks, key=lambda mark: mark[1])]
    units, names, sizes = zip(*marks, strict=True)
    shown = look.thinned(np.array(units) * pixels / length, np.array(sizes), gap=17)
    labels = tick_labels([names[mark] for mark in shown])
    style = {"tickangle": -45, "ticks": "outside", "ticklen": 4, "tickcolor": look.GREY}
    return look.ticks([units[mark] for mark in shown], labels) | style


def tick_labels(names: list[str]) -> list[str]:
    """Labels that fit, each keeping the part that tells it from the one before it."""
    word_lists = [name.split() for name in names]
    if all(look.text_width(name) <= _ROOM for name in names):
        return [" ".join(words) for words in word_lists]
    has_two_numbers = any(map(_TWO_NUMBERS.fullmatch, names))
    n_common = _n_shared(word_lists) if len(names) > 1 and not has_two_numbers else 0
    word_lists = [words[n_common:] for words in word_lists]
    return [
        _fitting(words, _n_shared([before, words]))
        for before, words in zip([[], *word_lists], word_lists, strict=False)
    ]


def _n_shared(word_lists: list[list[str]]) -> int:
    """How many words they all begin with. The last word of each always stays."""
    columns = zip(*(words[:-1] for words in word_lists), strict=False)
    return len(list(takewhile(lambda column: len(set(column)) == 1, columns)))


def _fitting(words: list[str], n_repeated: int) -> str:
    """Drop what the label before has said already, then a word such as "Chapter", then letters."""
    # "Act II, Scene III" becomes "II.III", since "Scene III" alone would not say which act it is in.
    numbered = _TWO_NUMBERS.fullmatch(" ".join(words))
    if numbered:
        return ".".join(numbered.groups())
    starts = [0, *(n for n in range(1, n_repeated + 1) if words[n - 1].endswith(",")), n_repeated]
    for start in starts:
        label = " ".join(words[start:])
        for shorter in (label, _abbreviated(label), _WORD_BEFORE_A_NUMBER.sub("", label)):
            if look.text_width(shorter) <= _ROOM:
                return shorter
    # A new text begins here, and its name matters more than the place in it.
    source, comma, _ = label.partition(", ")
    if comma and not re.search(_NUMBER, source):
        return look.shortened(source, _ROOM)
    return look.shortened(_WORD_BEFORE_A_NUMBER.sub("", label), _ROOM)


def _abbreviated(label: str) -> str:
    """A label such as "ACT 1, Scene 2" is known by its numbers, so its words are cut short."""
    if not re.search(r"\d$", label):
        return label
    for letters in range(12, 1, -1):
        cut = re.sub(rf"\b(?![IVXLCDM]+\b)([^\W\d]{{{letters}}})[^\W\d]{{2,}}", r"\1.", label)
        if look.text_width(cut) <= _ROOM:
            return cut
    return label
