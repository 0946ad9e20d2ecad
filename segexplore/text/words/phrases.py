"""A text's own fixed phrases: two terms that keep coming together, perhaps around "of"."""

import numpy as np

from segexplore.text.tokenized import TokenizedText
from segexplore.text.words.boundaries import HAS_UNSPACED, fold
from segexplore.text.words.tokens import STOP_WORD, TokenTable
from segexplore.text.words.vocabulary import with_phrases

_LINKS = {"of", "de", "di", "du", "del", "da", "von", "van"}
_LEAST_USES = 4
_LEAST_EVIDENCE = 30  # the log-likelihood ratio
_LEAST_SHARE = 0.4  # A phrase needs this share of its rarer term's uses.
_LEAST_DICE = 0.1


def with_fixed_phrases(text: TokenizedText) -> TokenTable:
    from nltk.metrics import BigramAssocMeasures

    tokens = text.tokens
    totals = text.tokens.term_totals
    starts, stops = _neighbouring_terms(text)
    firsts = tokens.term_ids[starts]
    lasts = tokens.term_ids[stops - 1]
    keys = (firsts * np.int64(len(totals)) + lasts) * 4 + (stops - starts)
    order = np.argsort(keys, kind="stable")
    _, places, counts = np.unique(keys[order], return_index=True, return_counts=True)
    found = []
    for place, count in zip(
        places[counts >= _LEAST_USES], counts[counts >= _LEAST_USES].tolist(), strict=True
    ):
        uses = order[place : place + count]
        first = firsts[uses[0]]
        last = lasts[uses[0]]
        marginals = count, (int(totals[first]), int(totals[last])), len(tokens.term_ids)
        is_bound = count >= _LEAST_SHARE * min(marginals[1]) and first != last
        if is_bound and BigramAssocMeasures.dice(*marginals) >= _LEAST_DICE:
            found.append((BigramAssocMeasures.likelihood_ratio(*marginals), uses))
    runs = {}
    for evidence, uses in sorted(found, key=lambda phrase: -phrase[0]):
        parts = tokens.spellings[tokens.spelling_ids[starts[uses[0]] : stops[uses[0]]]]
        if evidence >= _LEAST_EVIDENCE:
            name = ("" if HAS_UNSPACED.match(parts[0]) else " ").join(
                map(text.analyzer.root, parts)
            )
            runs[name] = starts[uses], stops[uses]
    return with_phrases(tokens, runs)


def _neighbouring_terms(text: TokenizedText) -> tuple[np.ndarray, np.ndarray]:
    """The runs of two counted tokens, with no punctuation and at most a linking word between."""
    tokens = text.tokens
    gaps = np.array(text.gaps_before(np.arange(len(tokens.term_ids))), dtype=object)
    is_close = (gaps == " ") | (gaps == "") | (gaps == "-")
    is_counted = tokens.term_ids >= 0
    is_link = np.array([fold(spelling) in _LINKS for spelling in tokens.spellings], dtype=bool)[
        tokens.spelling_ids
    ]
    is_link &= is_close & (tokens.term_ids == STOP_WORD)
    follows = is_counted & is_close
    pairs = np.flatnonzero(is_counted[:-1] & follows[1:])
    linked = np.flatnonzero(is_counted[:-2] & is_link[1:-1] & follows[2:])
    return np.concatenate([pairs, linked]), np.concatenate([pairs + 2, linked + 3])
