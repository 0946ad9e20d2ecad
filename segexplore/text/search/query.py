"""The query language: phrases, inflections, wildcards and alternatives."""

import unicodedata

import numpy as np
import regex

from segexplore.errors import SegexploreError
from segexplore.text.search.concordance import Hits
from segexplore.text.search.word_index import WORD
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.wholes import paragraphs_of
from segexplore.text.words.boundaries import UNSPACED

_QUERY_WORD = regex.compile(
    rf"(?V1)[{UNSPACED}]\p{{M}}*|(?:\*|\?+(?=\p{{L}})|(?![{UNSPACED}])(?:{WORD}))+"
)
_QUOTES = regex.compile('["“”„«»]')
_IN_WORD = regex.compile(r'(?<=\p{Hebrew})"(?=\p{Hebrew})')
_REMOVED = regex.compile(r'\s-"([^"|]+)"')
_OR = regex.compile(r'\sOR\s(?=[^"]*(?:"[^"]*"[^"]*)*$)')
_OTHER_OPERATOR = regex.compile(r"\S\s+(AND|NOT|NEAR(?:/\d+)?|&&?)\s+\S")
# These marks make another word of it, as in #harbour and C++.
_MARKS = regex.compile(r'(?s)[\s"]*([#@$]?).*?([+#]*)[\s"]*')


def hint_for(query: str) -> str:
    """What to say to someone who may expect an operator that this language lacks."""
    operator = _OTHER_OPERATOR.search(query)
    if operator is None or query.isupper():
        return ""
    return f"“{operator[1]}” is no operator: the words are sought as a phrase. For either word, put OR between them."


def without_form(query: str, form: str) -> str:
    return f'{query} -"{form}"'


def search(text: TokenizedText, query: str) -> Hits:
    """Where two alternatives overlap, the earlier match is taken, and of those the longer."""
    if not isinstance(query, str):
        raise SegexploreError(f"A query is a string, not {query!r:.60}.")
    sought = _REMOVED.sub("", query)
    is_shouted = sought.isupper() and len(sought.split()) > 3
    alternatives = (sought if is_shouted else _OR.sub("|", sought)).split("|")
    phrases = [alternative for alternative in alternatives if _words_of(alternative)]
    if not phrases:
        raise SegexploreError(f"Give a word or a phrase to find; {query!r} has no letters.")
    found = [_as_written(text, phrase, *_matches(text, _words_of(phrase))) for phrase in phrases]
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
    hits = Hits(text, starts, stops)
    if text.is_uncounted.any():
        hits = hits[~text.is_uncounted[hits.units]]
    removed = [form.casefold() for form in _REMOVED.findall(query)]
    return hits[~np.isin(hits.forms, removed)] if removed else hits


def _as_written(
    text: TokenizedText, phrase: str, starts: np.ndarray, stops: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The matches that have the phrase's marks around them, and its capitals if it is an acronym."""
    marks = _MARKS.fullmatch(phrase)
    assert marks
    before, after = marks.groups()
    acronym = phrase.strip('" ') if phrase.strip('" ') in text.word_index.analyzer.acronyms else ""
    if not (before or after or acronym):
        return starts, stops
    hits = Hits(text, np.maximum(0, starts - len(before)), stops + len(after))
    is_alike = np.array(
        [match.startswith(before + acronym) and match.endswith(after) for match in hits.matches()],
        dtype=bool,
    )
    return hits.starts[is_alike], hits.stops[is_alike]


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
    if not last:
        return starts, stops
    wholes = np.append(-1, paragraphs_of(text))
    is_within = wholes[first_units] == wholes[last_units]
    return starts[is_within], stops[is_within]
