"""The best cuts by lexical cohesion: exactly on a short text, and window by window on a long one.

docs/methods.md says how the constants were chosen.
"""

import heapq
from collections.abc import Sequence
from itertools import pairwise
from math import log

import numpy as np
import scipy
from scipy import sparse

from segexplore.methods import paths
from segexplore.methods.cohesion.model import RECENCY, spread_weights, vector_costs, word_costs
from segexplore.progress import Report, silent
from segexplore.text.words.tokens import sum_rows

MAX_SEGMENTS = 2500  # A user may ask for this many.

# Time and memory grow with the square of the places, so only this many are cut exactly.
_EXACT = 800
_WINDOW = 300
_CANDIDATES = 200  # In a long text, a given number of cuts is chosen among this many.
_MOST_FOUND = 500
_CONCENTRATIONS = (0.06, 0.12, 0.25, 0.5, 1.0, 2.0)
# A segment costs this many nats over its length, because one odd sentence is no subject.
_BREVITY = 6.0
_MEANING = 40.0  # A vector at a typical distance from the mean costs this many nats.
# In the same measure, this is more than a cut gains from the vectors by chance.
_MEANING_PRICE = 1.5


class Cohesion:
    """Edges and ``walls`` are units. No segment crosses a wall."""

    def __init__(
        self,
        presence: sparse.csr_array,
        vectors: np.ndarray | None,
        walls: np.ndarray = paths.NO_WALLS,
    ) -> None:
        self.presence = presence[:, np.flatnonzero(np.bincount(presence.indices) > 1)]
        self.vectors = vectors
        self.walls = walls
        self.price = 0.0 if vectors is None else _MEANING * _MEANING_PRICE

    def cuts(
        self, blocks: np.ndarray, n_segments: int | None, report: Report = silent
    ) -> tuple[np.ndarray, list[int]]:
        """The edges, and the order in which their gaps close, cheapest merge first."""
        if len(blocks) - 1 > _EXACT:
            if n_segments is None:
                edges = self.thinned(self.by_windows(blocks, report), _MOST_FOUND)
                return edges, self.merge_order(edges)
            blocks = self.candidates(blocks, n_segments, report)
        costs = self.costs(blocks, n_segments)[0]
        edges = self.best_edges(costs, blocks, n_segments, self.price)
        return blocks[edges], _merge_order(costs, edges)

    def costs(
        self,
        blocks: np.ndarray,
        n_segments: int | None,
        concentrations: Sequence[float] = _CONCENTRATIONS,
        price: float | None = None,
    ) -> tuple[np.ndarray, float]:
        """As in `paths`, at the concentration under which the text is likeliest; and that one."""
        pieces = sum_rows(self.presence[blocks[0] : blocks[-1]], blocks - blocks[0])
        if pieces.nnz and blocks[-1] - blocks[0] < self.presence.shape[0]:
            pieces = pieces[:, np.unique(pieces.indices)]
        weights = spread_weights(pieces)
        price = log(len(blocks) - 1) if price is None else price
        best = np.inf, np.empty(0), 0.0
        for concentration in concentrations:
            costs = word_costs(pieces, concentration * weights, RECENCY)
            edges = self.best_edges(costs, blocks, n_segments, price)
            total = paths.cost_of(costs, edges) + price * len(edges)
            best = (total, costs, concentration) if total < best[0] else best
        _, costs, concentration = best
        costs += _BREVITY / np.arange(1, len(blocks))
        if self.vectors is not None:
            costs += _MEANING * vector_costs(
                self.vectors[blocks[0] : blocks[-1]], blocks - blocks[0]
            )
        return costs, concentration

    def best_edges(
        self, costs: np.ndarray, blocks: np.ndarray, n_segments: int | None, price: float
    ) -> np.ndarray:
        walls = np.flatnonzero(np.isin(blocks[1:-1], self.walls)) + 1
        if len(walls):
            costs = costs.copy()
            paths.forbid_crossing(costs, walls)
        return (
            paths.cheapest_edges_of(costs, n_segments)
            if n_segments
            else paths.cheapest_edges(costs, price)
        )

    def by_windows(self, blocks: np.ndarray, report: Report) -> np.ndarray:
        """Each window starts at a cut of the one before, so that none is made by a window's end."""
        n_blocks = len(blocks) - 1
        samples = np.linspace(0, n_blocks - _WINDOW, 3).astype(int)
        concentration = float(
            np.median([self.costs(blocks[s : s + _WINDOW + 1], None)[1] for s in samples])
        )
        found = [0]
        start = 0
        while start < n_blocks:
            report(start / n_blocks, "Measuring cohesion")
            window = blocks[start : start + _WINDOW + 1]
            costs = self.costs(window, None, [concentration])[0]
            cuts = (start + self.best_edges(costs, window, None, self.price)[1:-1]).tolist()
            if start + _WINDOW >= n_blocks:
                return np.union1d(blocks[[*found, *cuts, n_blocks]], self.walls)
            found += [cut for cut in cuts if cut < start + 0.85 * _WINDOW]
            start = max(found[-1], start + _WINDOW // 2)
        return blocks[[0, -1]]

    def candidates(self, blocks: np.ndarray, at_least: int, report: Report = silent) -> np.ndarray:
        """Few enough places for the exact programme: all of a short text's, a long one's best cuts."""
        if len(blocks) - 1 <= _EXACT:
            return blocks
        found = self.thinned(self.by_windows(blocks, report), max(_CANDIDATES, at_least))
        if len(found) > at_least:
            return found
        return np.union1d(
            found, blocks[np.linspace(0, len(blocks) - 1, at_least + 1).round().astype(int)]
        )

    def candidates_from(self, blocks: np.ndarray, found: np.ndarray) -> np.ndarray:
        """As `candidates`, for a text whose cuts have been ``found`` already."""
        return blocks if len(blocks) - 1 <= _EXACT else self.thinned(found, _CANDIDATES)

    def thinned(self, edges: np.ndarray, most: int) -> np.ndarray:
        if len(edges) - 1 <= most:
            return edges
        closed = np.array(self.merge_order(edges)[: len(edges) - 1 - most]) + 1
        return np.union1d(np.delete(edges, closed), self.walls)

    def merge_order(self, edges: np.ndarray) -> list[int]:
        """The order for many cuts, or for cuts that were made elsewhere: by words alone."""
        rows = sum_rows(self.presence, edges)
        prior = spread_weights(self.presence) / 2
        whole = max(prior.sum(), 1e-9)
        parts = {
            n: (rows.indices[a:b], rows.data[a:b]) for n, (a, b) in enumerate(pairwise(rows.indptr))
        }
        before = list(range(-1, len(parts)))
        after = list(range(1, len(parts) + 2))

        def rise(left: int, right: int) -> float:
            (terms, counts) = parts[left]
            (other_terms, other_counts) = parts[right]
            shared, mine, theirs = np.intersect1d(
                terms, other_terms, assume_unique=True, return_indices=True
            )
            return _overlap(whole, counts.sum(), other_counts.sum()) - _overlap(
                prior[shared], counts[mine], other_counts[theirs]
            )

        rises = {right: rise(right - 1, right) for right in range(1, len(parts))}
        waiting = [(cost, right) for right, cost in rises.items()]
        order = []
        heapq.heapify(waiting)
        while rises:
            cost, right = heapq.heappop(waiting)
            if rises.get(right) != cost:
                continue
            left = before[right]
            following = after[right]
            terms, counts = map(np.concatenate, zip(parts[left], parts.pop(right), strict=True))
            terms, places = np.unique(terms, return_inverse=True)
            parts[left] = (terms, np.bincount(places, counts))
            after[left] = following
            before[following] = left
            del rises[right]
            order.append(right - 1)
            for neighbour in {left, following} & rises.keys():
                rises[neighbour] = rise(before[neighbour], neighbour)
                heapq.heappush(waiting, (rises[neighbour], neighbour))
        return order


def _overlap(prior: np.ndarray | float, first: np.ndarray, second: np.ndarray) -> float:
    return float(
        np.sum(
            scipy.special.gammaln(prior + first + second)
            - scipy.special.gammaln(prior + first)
            - scipy.special.gammaln(prior + second)
            + scipy.special.gammaln(prior)
        )
    )


def _merge_order(costs: np.ndarray, edges: np.ndarray) -> list[int]:
    def cost(start: np.ndarray, stop: np.ndarray) -> np.ndarray:
        return costs[stop - 1, stop - 1 - start]

    gaps = list(range(len(edges) - 2))
    order = []
    while gaps:
        left = edges[:-2]
        middle = edges[1:-1]
        right = edges[2:]
        cheapest = int((cost(left, right) - cost(left, middle) - cost(middle, right)).argmin())
        order.append(gaps.pop(cheapest))
        edges = np.delete(edges, cheapest + 1)
    return order
