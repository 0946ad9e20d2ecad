"""The query language: phrases, inflections, wildcards and alternatives."""

import unicodedata
from dataclasses import replace

import numpy as np
import regex

from segexplore.errors import SegexploreError
from segexplore.text.search.concordance import Hits
from segexplore.text.search.word_index import WORD, words_in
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
    found = [_as_written(_matches(text, _words_of(phrase)), phrase) for phrase in phrases]
    hits = _without_overlaps(found)
    if text.is_uncounted.any():
        hits = hits[~text.is_uncounted[hits.units]]
    for form in _REMOVED.findall(query):
        hits = hits[~_is_form(hits, form)]
    return hits


def _without_overlaps(found: list[Hits]) -> Hits:
    hits = found[0]
    if len(found) > 1:
        columns = [(own.firsts, own.lasts, own.marks) for own in found]
        hits = Hits(hits.text, hits.words, *map(np.concatenate, zip(*columns, strict=True)))
        hits = hits[np.lexsort((-hits.marks.sum(axis=1), -hits.lasts, hits.firsts))]
    if (hits.firsts[1:] > hits.lasts[:-1]).all():
        return hits
    is_kept = np.zeros(len(hits), dtype=bool)
    taken_to = -1
    for number, (first, last) in enumerate(zip(hits.firsts, hits.lasts, strict=True)):
        if first > taken_to:
            is_kept[number] = True
            taken_to = last
    return hits[is_kept]


def _marks_of(phrase: str) -> tuple[str, ...]:
    marks = _MARKS.fullmatch(phrase)
    assert marks
    return tuple(marks.groups())


def _is_form(hits: Hits, form: str) -> np.ndarray:
    words = words_in(form)
    has_marks = [bool(mark) for mark in _marks_of(form)]
    is_form = (hits.lasts - hits.firsts + 1 == len(words)) & ((hits.marks > 0) == has_marks).all(1)
    for step, word in enumerate(words):
        is_word = hits.text.word_index.spellings_like(word, is_exact=True)
        is_form &= is_word[hits.words.ids.take(hits.firsts + step, mode="clip")]
    return is_form


def _as_written(hits: Hits, phrase: str) -> Hits:
    """The matches that have the phrase's marks around them, and its capitals if it is an acronym."""
    bare = phrase.strip('" ')
    if bare in hits.text.analyzer.acronyms:
        is_acronym = np.array([own.startswith(bare) for own in hits.words.spellings], dtype=bool)
        hits = hits[is_acronym[hits.words.ids[hits.firsts]]]
    before, after = _marks_of(phrase)
    if not (before or after):
        return hits
    hits = replace(hits, marks=hits.marks + np.array([len(before), len(after)]))
    is_marked = [match.startswith(before) and match.endswith(after) for match in hits.matches()]
    return hits[np.array(is_marked, dtype=bool)]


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


def _matches(text: TokenizedText, words: list[tuple[str, bool]]) -> Hits:
    index = text.word_index
    ids = index.words.ids
    last = len(words) - 1
    wanted = [index.spellings_like(word, is_exact=is_quoted) for word, is_quoted in words]
    firsts = np.flatnonzero(wanted[0][ids[: max(0, len(ids) - last)]])
    for step, is_wanted in enumerate(wanted[1:], start=1):
        firsts = firsts[is_wanted[ids[firsts + step]]]
    hits = Hits.of_runs(text, index.words, firsts, firsts + last)
    if not last:
        return hits
    wholes = paragraphs_of(text)
    return hits[wholes[hits.units] == wholes[index.words.unit_of(hits.lasts)]]
