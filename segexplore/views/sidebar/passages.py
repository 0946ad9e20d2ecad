"""The text itself, a page at a time: whole passages, or their openings."""

from bisect import bisect_right
from collections.abc import Container, Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup, escape

from segexplore.exploration.state import Exploration
from segexplore.results.bookmark import Quotation
from segexplore.text.search.concordance import Hits
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.questions import question_before
from segexplore.views.templating import render

PAGE = 20
_LONGEST_CLICKABLE = 60_000  # characters
_OPENING = 200
_NO_WORD = (0, 0, -1, False)


class Page(NamedTuple):
    first: int
    total: int

    @classmethod
    def of(cls, total: int, turned_to: int | None, opens_at: int = 0) -> "Page":
        return cls(max(0, min(opens_at if turned_to is None else turned_to, total - 1)), total)

    @property
    def stop(self) -> int:
        return min(self.first + PAGE, self.total)

    @property
    def previous(self) -> int:
        return max(0, self.first - PAGE)

    @property
    def entries(self) -> slice:
        return slice(self.first, self.stop)


class Piece(NamedTuple):
    """A run of characters that are all shown alike. ``term`` is -1 outside a counted word."""

    text: Markup
    term: int
    is_marked: bool
    is_quoted: bool


class _Entry(NamedTuple):
    unit: int
    pieces: list[Piece]
    question: int | None
    quotations: list[Quotation]


def passages(
    now: Exploration[Any],
    units: Sequence[int] | np.ndarray,
    marked: Container[int],
    chosen: int | None = None,
    hits: Hits | None = None,
    *,
    asks: bool = True,
) -> Markup:
    """Each counted word can be clicked; the ``marked`` terms, the ``hits`` and quotations stand out.

    With ``asks``, a passage shows the question that led to it, unless that is on the page already.
    """
    entries = []
    seen: set[int | None] = set()
    for unit in map(int, units):
        question = question_before(now.text, unit) if asks else None
        quotations = [quotation for own, quotation in now.quoted if own == unit]
        pieces = _pieces(now.text.texts[unit], _words(now.text, unit, marked, hits), quotations)
        entries.append(_Entry(unit, pieces, None if question in seen else question, quotations))
        seen |= {unit, question}
    return render("passages", now=now, entries=entries, chosen=chosen)


def _words(
    text: TokenizedText, unit: int, marked: Container[int], hits: Hits | None
) -> list[tuple[int, int, int, bool]]:
    """The start, the stop and the term of each counted word or hit, and whether it stands out."""
    spans = [
        (start, stop, term, term in marked)
        for start, stop, term in text.tokens.spans(unit, text.texts[unit])
        if stop <= _LONGEST_CLICKABLE
    ]
    if hits is None:
        return spans
    here = hits[hits.units == unit]
    base = text.text_offsets[unit]
    term_at = {span[:2]: span[2] for span in spans}
    found = list(zip((here.starts - base).tolist(), (here.stops - base).tolist(), strict=True))
    spans = [span for span in spans if not any(a < span[1] and span[0] < b for a, b in found)]
    return sorted(spans + [(*span, term_at.get(span, -1), True) for span in found])


def _pieces(
    whole: str, words: list[tuple[int, int, int, bool]], quotations: list[Quotation]
) -> list[Piece]:
    quoted = [(quotation.start, quotation.stop) for quotation in quotations]
    ends = {0, len(whole), *chain(*quoted, *(word[:2] for word in words))}
    word_starts = [word[0] for word in words]
    pieces = []
    for start, stop in pairwise(sorted(end for end in ends if end <= len(whole))):
        place = bisect_right(word_starts, start) - 1
        _, _, term, is_marked = words[place] if place >= 0 and start < words[place][1] else _NO_WORD
        # A browser would make a line feed of a carriage return, and count the characters wrongly.
        written = escape(whole[start:stop]).replace("\r", Markup("&#13;"))
        is_quoted = any(first <= start < last for first, last in quoted)
        pieces.append(Piece(written, term, is_marked, is_quoted))
    return pieces


def openings(text: TokenizedText, units: Sequence[int] | np.ndarray) -> Markup:
    entries = []
    for unit in map(int, units):
        whole = text.texts[unit]
        opening = whole if len(whole) <= _OPENING else f"{whole[:_OPENING]}…"
        entries.append((unit, text.citation(unit), opening, "", ""))
    return render("snippets", entries=entries)
