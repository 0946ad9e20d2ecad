"""The query language: phrases, inflections, wildcards and alternatives."""

import unicodedata

import numpy as np
import regex

from segexplore.errors import SegexploreError
from segexplore.text.search.concordance import Hits
from segexplore.text.search.word_index import WORD
from segexplore.text.tokenized import TokenizedText
from segexplore.text.words.boundaries import UNSPACED

_QUERY_WORD = regex.compile(rf"(?V1)[{UNSPACED}]\p{{M}}*|(?:\*|(?![{UNSPACED}])(?:{WORD}))+")
_QUOTES = regex.compile('["“”„«»]')
_IN_WORD = regex.compile(r'(?<=\p{Hebrew})"(?=\p{Hebrew})')


def search(text: TokenizedText, query: str) -> Hits:
    """Where two alternatives overlap, the earlier match is taken, and of those the longer."""
    if not isinstance(query, str):
        raise SegexploreError(f"A query is a string, not {query!r:.60}.")
    phrases = [words for alternative in query.split("|") if (words := _words_of(alternative))]
    if not phrases:
        raise SegexploreError(f"Give a word or a phrase to find; {query!r} has no letters.")
    found = [_matches(text, words) for words in phrases]
    starts, stops = (np.concatenate(side) for side in zip(*found, strict=True))
    order = np.lexsort((-stops, starts))
    starts = starts[order]
    stops = stops[order]
    if (starts[1:] < stops[:-1]).any():
        kept = []
        free_from = 0
        for number, (start, stop) in enumerate(zip(starts.tolist(), stops.tolist(), strict=True)):
            if start >= free_from:
                kept.append(number)
                free_from = stop
        starts = starts[kept]
        stops = stops[kept]
    return Hits(text, starts, stops)


def _words_of(alternative: str) -> list[tuple[str, bool]]:
    """Each word, and whether it is quoted."""
    pieces = _QUOTES.split(_IN_WORD.sub(" ", unicodedata.normalize("NFC", alternative)))
    # Beside Chinese characters a star adds nothing: any run of them is found as it is.
    pieces = [
        regex.sub(rf"(?<=[{UNSPACED}])\*+$|^\*+(?=[{UNSPACED}])", "", p.strip()) for p in pieces
    ]
    return [
        (word, place % 2 == 1)
        for place, piece in enumerate(pieces)
        for word in _QUERY_WORD.findall(piece)
    ]


def _matches(text: TokenizedText, words: list[tuple[str, bool]]) -> tuple[np.ndarray, np.ndarray]:
    index = text.word_index
    last = len(words) - 1
    wanted = [index.forms_like(word, is_exact=is_quoted) for word, is_quoted in words]
    firsts = np.flatnonzero(wanted[0][index.ids[: max(0, len(index.ids) - last)]])
    for step, forms in enumerate(wanted[1:], start=1):
        firsts = firsts[forms[index.ids[firsts + step]]]
    starts = index.starts[firsts]
    stops = index.stops[firsts + last]
    first_units, last_units = np.searchsorted(text.text_offsets, [starts, stops], side="right")
    return starts[first_units == last_units], stops[first_units == last_units]
