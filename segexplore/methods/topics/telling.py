"""The words that set some documents apart: a topic's name, and a period's keywords."""

from itertools import pairwise

import numpy as np

from segexplore.methods.information import excess, expected_counts
from segexplore.text.tokenized import TokenizedText
from segexplore.text.words.boundaries import HAS_UNSPACED
from segexplore.text.words.tokens import PHRASE_TAIL
from segexplore.text.words.vagueness import is_vague

_IN_PHRASE = 0.3  # A phrase stands for a word if it has this share of the word's uses in the topic.
_ENOUGH_WORDS = 1_000_000  # So many words of a topic show its phrases.
_VAGUE = 0.02  # A vague word keeps this share of its score.


def telling_terms(text: TokenizedText, documents: np.ndarray) -> np.ndarray:
    """The terms whose numbers of documents are most in excess here, over the whole collection."""
    here = _spread(text, documents)
    everywhere = text.remembered("spread", lambda: _spread(text, slice(None)))
    scores = excess(here, everywhere * here.sum() / everywhere.sum()).round(6) + 1e-6 * here
    order = np.argsort(-scores * _concreteness(text), kind="stable")
    return order[here[order] > 0]


def period_scores(text: TokenizedText, documents: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """Periods x terms: in excess over the topic's other periods, and over the time's other topics.

    The first alone would favour the style of an age, such as "likewise".
    """
    periods = [documents[start:stop] for start, stop in pairwise(edges)]
    present = np.array([_spread(text, period) for period in periods])
    meanwhile = np.array([_spread(text, slice(period[0], period[-1] + 1)) for period in periods])
    shares = present.sum(axis=1, keepdims=True) / meanwhile.sum(axis=1, keepdims=True)
    of_the_time = excess(present, expected_counts(present)).clip(min=0)
    of_the_topic = excess(present, meanwhile * shares).clip(min=0)
    return ((of_the_time + 0.1) * np.sqrt(of_the_topic + 0.1) + 1e-6 * present) * _concreteness(
        text
    )


def name_of(text: TokenizedText, documents: np.ndarray, terms: np.ndarray, count: int) -> list[str]:
    """The first terms as they are written. One that mostly has the same neighbour becomes a phrase."""
    tokens = text.tokens
    named: list[str] = []
    used: set[int] = set()
    documents = documents[:: 1 + np.diff(tokens.offsets)[documents].sum() // _ENOUGH_WORDS]
    here, offsets = tokens.tokens_of(documents)
    ids = np.concatenate([tokens.term_ids[here], [-1, -1]])
    is_first = np.zeros(len(ids), dtype=bool)
    is_first[offsets] = True
    pairs = np.flatnonzero(
        (ids[:-2] >= 0) & (ids[1:-1] >= 0) & ~is_first[1:-1] & (ids[2:] != PHRASE_TAIL)
    )
    firsts = ids[pairs]
    seconds = ids[pairs + 1]
    for term in terms.tolist():
        if len(named) == count:
            break
        if term in used:
            continue
        with_term = pairs[((firsts == term) | (seconds == term)) & (firsts != seconds)]
        keys = ids[with_term] * np.int64(len(tokens.terms)) + ids[with_term + 1]
        _, kinds, uses = np.unique(keys, return_inverse=True, return_counts=True)
        phrase = None
        if uses.max(initial=0) >= max(3, _IN_PHRASE * np.count_nonzero(ids == term)):
            places = with_term[kinds == uses.argmax()]
            parts = set(ids[places[0] : places[0] + 2].tolist())
            phrase = None if parts & used else _as_written(text, here[places])
            used |= parts if phrase else set()
        named.append(phrase or tokens.words[term])
        used.add(term)
    return named


def _as_written(text: TokenizedText, places: np.ndarray) -> str | None:
    """The usual spelling of two tokens in a row, unless punctuation tends to part them."""
    tokens = text.tokens
    written = []
    for place in places[:: max(1, len(places) // 30)].tolist():
        first, second = tokens.spellings[tokens.spelling_ids[place : place + 2]]
        whole = text.texts[tokens.unit_of(np.array(place))]
        joints = ("",) if HAS_UNSPACED.match(first) else (" ", "-")
        written.append(
            next((first + j + second for j in joints if first + j + second in whole), "")
        )
    return max(written, key=written.count) or None


def _spread(text: TokenizedText, documents: np.ndarray | slice) -> np.ndarray:
    counts = text.tokens.counts
    if isinstance(documents, slice):  # A run of rows needs no copy.
        start, stop, _ = documents.indices(counts.shape[0])
        terms = counts.indices[counts.indptr[start] : counts.indptr[stop]]
    else:
        terms = counts[documents].indices
    return np.bincount(terms, minlength=counts.shape[1])


def _concreteness(text: TokenizedText) -> np.ndarray:
    return np.where(is_vague(text), _VAGUE, 1.0)
