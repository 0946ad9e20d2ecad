"""The exact best cuts under a model of lexical cohesion, for texts too short for the grid.

Each segment draws its words from its own distribution, which has a Dirichlet prior. A term counts
once per unit, and not at all if only one unit has it. docs/methods.md says how the constants were
chosen.
"""

from math import log

import numpy as np
from scipy import sparse

from segexplore.kernel import kernel
from segexplore.methods import paths
from segexplore.progress import Report
from segexplore.text.tokenized import TokenizedText
from segexplore.text.tokens import sum_rows

MAX_PIECES = 2500  # time and memory grow with the square of the places where a cut may fall

_CONCENTRATIONS = (0.06, 0.12, 0.25, 0.5, 1.0, 2.0)
_STRETCH = 20  # pieces, after which a term's return counts as wholly new
_SPREAD_POWER = 0.65
_RECENCY = 0.15
_FADING = 0.7  # of a recent word's weight, from one piece to the next
_WARM_UP = 3.0  # recent words at which recency has half its share
_PREFIX, _FAMILY = 5, 6  # letters, and the most stems that may share them
_BREVITY = 6.0  # nats, divided by a segment's pieces: one odd sentence is not a subject
_MEANING = 40.0  # nats per vector at a typical distance from the mean
_MEANING_PRICE = 1.5  # more than a cut gains from the vectors by chance, in the same measure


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


def cohesion_cuts(
    presence: sparse.csr_array,
    vectors: np.ndarray | None,
    blocks: np.ndarray,
    n_segments: int | None,
    report: Report,
) -> tuple[np.ndarray, list[int]]:
    """The edges, in units, and the order in which their gaps close, cheapest merge first."""
    n_pieces = min(len(blocks) - 1, max(MAX_PIECES, n_segments or 0))
    blocks = blocks[np.linspace(0, len(blocks) - 1, n_pieces + 1).round().astype(int)]
    repeated = np.flatnonzero(np.bincount(presence.indices) > 1)
    pieces, price = sum_rows(presence[:, repeated], blocks), log(n_pieces)

    def best_edges(costs: np.ndarray, charge: float) -> np.ndarray:
        return (
            paths.cheapest_edges_of(costs, n_segments)
            if n_segments
            else paths.cheapest_edges(costs, charge)
        )

    weights, costs, lowest = spread_weights(pieces), np.empty(0), np.inf
    for done, concentration in enumerate(_CONCENTRATIONS):
        report(done / len(_CONCENTRATIONS), "Measuring cohesion")
        trial = word_costs(pieces, concentration * weights, _RECENCY)
        edges = best_edges(trial, price)
        total = trial[edges[1:] - 1, np.diff(edges) - 1].sum() + price * len(edges)
        if total < lowest:
            costs, lowest = trial, total
    costs += _BREVITY / np.arange(1, n_pieces + 1)
    if vectors is not None:
        costs += _MEANING * vector_costs(vectors, blocks)
    edges = best_edges(costs, 0.0 if vectors is None else _MEANING * _MEANING_PRICE)
    return blocks[edges], _merge_order(costs, edges)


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
    fading = np.maximum(_FADING ** np.arange(len(starts)), 1e-30)  # tinier numbers are slow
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
    for first in range(len(costs)):
        seen, all_seen = prior.copy(), prior.sum()
        recent, all_recent = np.zeros(len(prior)), 0.0
        faded_at = np.zeros(len(prior), dtype=np.int64)
        cost = 0.0
        for last in range(first, len(costs)):
            words, chance = terms[starts[last] : starts[last + 1]], 1.0
            per_recent = recency / (all_recent + _WARM_UP)
            rest = 1 - per_recent * all_recent
            for term in words:
                recent[term] *= fading[last - faded_at[term]]
                faded_at[term] = last
                chance *= rest * seen[term] / all_seen + per_recent * recent[term]
                seen[term] += 1
                all_seen += 1
                if chance < 1e-200:  # one logarithm serves many words
                    cost, chance = cost - log(chance), 1.0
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
    gram, costs = sums @ sums.T, np.zeros((len(blocks) - 1,) * 2)
    for stop in range(1, len(blocks)):
        squared = gram[stop, stop] - 2 * gram[stop, :stop] + gram.diagonal()[:stop]
        costs[stop - 1, :stop] = (-squared / (blocks[stop] - blocks[:stop]))[::-1]
    return costs


def _merge_order(costs: np.ndarray, edges: np.ndarray) -> list[int]:
    def cost(start: np.ndarray, stop: np.ndarray) -> np.ndarray:
        return costs[stop - 1, stop - 1 - start]

    gaps, order = list(range(len(edges) - 2)), []
    while gaps:
        left, middle, right = edges[:-2], edges[1:-1], edges[2:]
        cheapest = int((cost(left, right) - cost(left, middle) - cost(middle, right)).argmin())
        order.append(gaps.pop(cheapest))
        edges = np.delete(edges, cheapest + 1)
    return order


def merge_order(presence: sparse.csr_array, edges: np.ndarray) -> list[int]:
    """The same order for cuts that were made elsewhere."""
    prior = spread_weights(presence) / 2
    costs = word_costs(sum_rows(presence, edges), prior, recency=0.0)
    return _merge_order(costs, np.arange(len(edges)))
