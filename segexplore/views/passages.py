"""The text itself, a page at a time: whole passages, their openings, or a word in its context."""

from collections.abc import Container, Sequence
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from segexplore.text.concordance import in_context
from segexplore.text.tokenized import TokenizedText
from segexplore.views.templating import render

PAGE = 20
_LONGEST_CLICKABLE = 60_000  # characters
_OPENING = 200
_BARS = 80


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
) -> Markup:
    """Each counted word can be clicked; the ``marked`` terms stand out."""
    entries = []
    for unit in map(int, units):
        whole, pieces, position = text.texts[unit], [], 0
        for start, stop, term in text.tokens.spans(unit, whole):
            if stop > _LONGEST_CLICKABLE:
                break
            pieces.append(Piece(whole[position:start], whole[start:stop], term, term in marked))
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


def snippets(text: TokenizedText, term: int, units: np.ndarray, page: Page) -> Markup:
    """``units`` has the unit of each occurrence, in order."""
    if not len(units):
        return Markup()
    # The page may begin in the middle of a unit's occurrences.
    skipped = page.first - int(np.searchsorted(units, units[page.first]))
    found = list(in_context(text, term, np.unique(units[page.entries]).tolist()))
    entries = [(unit, citation(text, unit), *rest) for unit, *rest in found[skipped:][:PAGE]]
    return render("snippets", entries=entries)


def spread(units: np.ndarray, start: int, stop: int) -> Markup:
    """Where occurrences fall between two units. A click on a bar turns to them."""
    n_bars = max(1, min(_BARS, stop - start))
    counts = np.bincount((units - start) * n_bars // max(1, stop - start), minlength=n_bars)
    firsts = np.cumsum(counts) - counts
    bars = [(x, counts[x], counts[x] / counts.max(), firsts[x]) for x in np.flatnonzero(counts)]
    return render("spread", bars=bars, n_bars=n_bars)
