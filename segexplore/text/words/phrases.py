"""A text's own fixed phrases: two terms that keep coming together, perhaps around "of"."""

import numpy as np

from segexplore.text.tokenized import TokenizedText
from segexplore.text.words.boundaries import HAS_UNSPACED, fold
from segexplore.text.words.tokens import STOP_WORD, TokenTable
from segexplore.text.words.vocabulary import with_phrases

_LINKS = {"of", "de", "di", "du", "del", "da", "von", "van"}
_LEAST_USES = 4
_LEAST_EVIDENCE = 30  # the log-likelihood ratio
_LEAST_SHARE = 0.4  # of the rarer term's uses that are in the phrase
_LEAST_DICE = 0.1


def with_fixed_phrases(text: TokenizedText) -> TokenTable:
    from nltk.metrics import BigramAssocMeasures

    tokens, totals = text.tokens, text.tokens.term_totals
    starts, stops = _neighbouring_terms(text)
    firsts, lasts = tokens.term_ids[starts], tokens.term_ids[stops - 1]
    keys = (firsts * np.int64(len(totals)) + lasts) * 4 + (stops - starts)
    order = np.argsort(keys, kind="stable")
    _, places, uses = np.unique(keys[order], return_index=True, return_counts=True)
    found = []
    for place, count in zip(
        places[uses >= _LEAST_USES], uses[uses >= _LEAST_USES].tolist(), strict=True
    ):
        own = order[place : place + count]
        first, last = firsts[own[0]], lasts[own[0]]
        marginals = count, (int(totals[first]), int(totals[last])), len(tokens.term_ids)
        is_bound = count >= _LEAST_SHARE * min(marginals[1]) and first != last
        if is_bound and BigramAssocMeasures.dice(*marginals) >= _LEAST_DICE:
            found.append((BigramAssocMeasures.likelihood_ratio(*marginals), own))
    runs = {}
    for evidence, own in sorted(found, key=lambda phrase: -phrase[0]):
        parts = tokens.spellings[tokens.spelling_ids[starts[own[0]] : stops[own[0]]]]
        if evidence >= _LEAST_EVIDENCE:
            name = ("" if HAS_UNSPACED.match(parts[0]) else " ").join(
                map(text.analyzer.root, parts)
            )
            runs[name] = starts[own], stops[own]
    return with_phrases(tokens, runs)


def _neighbouring_terms(text: TokenizedText) -> tuple[np.ndarray, np.ndarray]:
    """The runs of two counted tokens, with no punctuation and at most a linking word between."""
    tokens = text.tokens
    gaps = np.array(text.gaps_before(np.arange(len(tokens.term_ids))), dtype=object)
    is_close, is_counted = (gaps == " ") | (gaps == "") | (gaps == "-"), tokens.term_ids >= 0
    is_link = np.array([fold(own) in _LINKS for own in tokens.spellings], dtype=bool)[
        tokens.spelling_ids
    ]
    is_link &= is_close & (tokens.term_ids == STOP_WORD)
    follows = is_counted & is_close
    pairs = np.flatnonzero(is_counted[:-1] & follows[1:])
    linked = np.flatnonzero(is_counted[:-2] & is_link[1:-1] & follows[2:])
    return np.concatenate([pairs, linked]), np.concatenate([pairs + 2, linked + 3])
