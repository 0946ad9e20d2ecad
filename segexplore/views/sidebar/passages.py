"""The text itself, a page at a time: whole passages, or their openings."""

from collections.abc import Container, Sequence
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from segexplore.text.search.concordance import Hits
from segexplore.text.tokenized import TokenizedText
from segexplore.views.templating import render

PAGE = 20
_LONGEST_CLICKABLE = 60_000  # characters
_OPENING = 200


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
    """A counted word, and the characters before it."""

    before: str
    word: str
    term: int
    is_marked: bool


def citation(text: TokenizedText, unit: int) -> str:
    """The label, with the date and the speaker where there are any."""
    parts = [text.labels[unit], text.places[unit]]
    if "speaker" in text.units:
        parts.append(text.units["speaker"].iat[unit])
    return " · ".join(dict.fromkeys(part for part in parts if part and isinstance(part, str)))


def passages(
    text: TokenizedText,
    units: Sequence[int] | np.ndarray,
    marked: Container[int],
    chosen: int | None = None,
    hits: Hits | None = None,
) -> Markup:
    """Each counted word can be clicked; the ``marked`` terms and the ``hits`` stand out."""
    entries = []
    for unit in map(int, units):
        whole = text.texts[unit]
        pieces = []
        position = 0
        spans = [
            (start, stop, term, term in marked)
            for start, stop, term in text.tokens.spans(unit, whole)
        ]
        if hits is not None:
            here = hits[hits.units == unit]
            base = text.text_offsets[unit]
            term_at = {span[:2]: span[2] for span in spans}
            found = list(
                zip((here.starts - base).tolist(), (here.stops - base).tolist(), strict=True)
            )
            spans = [
                span for span in spans if not any(a < span[1] and span[0] < b for a, b in found)
            ]
            spans = sorted(spans + [(*span, term_at.get(span, -1), True) for span in found])
        for start, stop, term, is_marked in spans:
            if stop > _LONGEST_CLICKABLE:
                break
            pieces.append(Piece(whole[position:start], whole[start:stop], term, is_marked))
            position = stop
        entries.append((unit, citation(text, unit), pieces, whole[position:]))
    return render("passages", entries=entries, chosen=chosen)


def openings(text: TokenizedText, units: Sequence[int] | np.ndarray) -> Markup:
    entries = []
    for unit in map(int, units):
        whole = text.texts[unit]
        opening = whole if len(whole) <= _OPENING else f"{whole[:_OPENING]}…"
        entries.append((unit, citation(text, unit), opening, "", ""))
    return render("snippets", entries=entries)
