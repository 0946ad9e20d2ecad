"""The cost of a segment under a model of lexical cohesion.

Each segment draws its words from its own distribution, which has a Dirichlet prior. A term counts
once per unit, and not at all if only one unit has it. docs/methods.md says how the constants were
chosen.
"""

from math import log

import numpy as np
from scipy import sparse

from segexplore.kernel import kernel
from segexplore.text.tokenized import TokenizedText

_STRETCH = 20  # After this many pieces, a term's return counts as wholly new.
_SPREAD_POWER = 0.65
RECENCY = 0.15
_FADING = 0.7  # A recent word keeps this share of its weight from one piece to the next.
_WARM_UP = 3.0  # With this many recent words, recency has half its share.
_PREFIX = 5
_FAMILY = 6  # Stems that share their first letters are one family, unless too many do.


def presence_of(text: TokenizedText) -> sparse.csr_array:
    """Which units have which terms. Stems that begin alike ("econom", "economi") count as one."""
    tokens = text.tokens
    if not text.analyzer.stem:
        return tokens.counts.minimum(1)
    prefixes = [term[:_PREFIX] if term.isalpha() else term for term in tokens.terms]
    _, first, family, sizes = np.unique(
        prefixes, return_index=True, return_inverse=True, return_counts=True
    )
    terms = np.arange(len(family))
    heads = np.where(sizes[family] <= _FAMILY, first[family], terms)
    merging = sparse.csr_array((np.ones_like(terms), (terms, heads)), shape=(len(terms),) * 2)
    return (tokens.counts @ merging).minimum(1)


def spread_weights(pieces: sparse.csr_array) -> np.ndarray:
    """Each term's share of the prior, 1 on average. It grows with the stretches that have the term.

    With equal shares, every segment would pay anew for the words that the whole text uses, and
    a novella or a conversation would be cheapest uncut.
    """
    places = pieces.tocsc()
    terms = np.repeat(np.arange(places.shape[1]), np.diff(places.indptr))
    returns = np.minimum(1.0, np.diff(places.indices) / _STRETCH) * (np.diff(terms) == 0)
    weights = (1 + np.bincount(terms[1:], returns, places.shape[1])) ** _SPREAD_POWER
    return weights / weights.mean() if len(weights) else weights


def word_costs(pieces: sparse.csr_array, prior: np.ndarray, recency: float) -> np.ndarray:
    """``costs[last, n]``, as in `paths`: minus the log likelihood of that segment's words.

    Up to the share ``recency`` of a word's chance comes from the segment's last few pieces. A
    subject drifts as it goes on, and without this the drift would pass for a new subject.
    """
    starts = np.concatenate([[0], np.cumsum(pieces.data)])[pieces.indptr].astype(np.int64)
    terms = np.repeat(pieces.indices, pieces.data).astype(np.uint32)
    # Processors are slow with tinier numbers, which would change nothing here.
    fading = np.maximum(_FADING ** np.arange(len(starts)), 1e-30)
    costs = np.full((pieces.shape[0],) * 2, np.inf)
    _fill_word_costs(starts, terms, prior, recency, fading, costs)
    return costs


@kernel
def _fill_word_costs(
    starts: np.ndarray,
    terms: np.ndarray,
    prior: np.ndarray,
    recency: float,
    fading: np.ndarray,
    costs: np.ndarray,
) -> None:
    """Predict each word from those before it in the segment, for every first piece."""
    seen = prior.copy()
    recent = np.zeros(len(prior))
    whole_prior = prior.sum()
    faded_at = np.zeros(len(prior), dtype=np.int64)
    for first in range(len(costs)):
        for term in terms[starts[first] :]:
            seen[term] = prior[term]
            recent[term] = 0.0
            faded_at[term] = 0
        all_seen = whole_prior
        all_recent = 0.0
        cost = 0.0
        for last in range(first, len(costs)):
            words = terms[starts[last] : starts[last + 1]]
            chance = 1.0
            per_recent = recency / (all_recent + _WARM_UP)
            rest = 1 - per_recent * all_recent
            for term in words:
                recent[term] *= fading[last - faded_at[term]]
                faded_at[term] = last
                chance *= rest * seen[term] / all_seen + per_recent * recent[term]
                seen[term] += 1
                all_seen += 1
                # Chances are multiplied until they near underflow, so one logarithm serves many words.
                if chance < 1e-200:
                    cost = cost - log(chance)
                    chance = 1.0
            for term in words:
                recent[term] += 1
            all_recent = (all_recent + len(words)) * fading[1]
            cost -= log(chance)
            costs[last, last - first] = cost


def vector_costs(vectors: np.ndarray, blocks: np.ndarray) -> np.ndarray:
    """The squared distances of a segment's vectors from their mean, less a part that no cut changes.

    Vectors count by direction, and are scaled so that their mean squared spread is 1.
    """
    directions = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    centred = directions.astype(float) - directions.mean(axis=0)
    centred /= max(np.sqrt((centred**2).sum(axis=1).mean()), 1e-4)
    sums = np.vstack([np.zeros(vectors.shape[1]), centred.cumsum(axis=0)])[blocks]
    gram = sums @ sums.T
    costs = np.zeros((len(blocks) - 1,) * 2)
    for stop in range(1, len(blocks)):
        squared = gram[stop, stop] - 2 * gram[stop, :stop] + gram.diagonal()[:stop]
        costs[stop - 1, :stop] = (-squared / (blocks[stop] - blocks[:stop]))[::-1]
    return costs
