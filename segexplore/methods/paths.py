"""The cheapest way to cut a run of pieces into segments, by dynamic programming.

``costs[last, n]`` is the cost of a segment made of the pieces from ``last - n`` to ``last``.
"""

import numpy as np

from segexplore.kernel import kernel

NO_WALLS = np.empty(0, dtype=np.int64)


def forbid_crossing(costs: np.ndarray, walls: np.ndarray) -> None:
    """Rule out every segment that has a wall inside. A wall is the first piece after it."""
    if len(walls):
        pieces = np.arange(len(costs))
        since_wall = pieces - np.append(0, walls)[np.searchsorted(walls, pieces, side="right")]
        costs[np.arange(costs.shape[1]) > since_wall[:, None]] = np.inf


def cost_of(costs: np.ndarray, edges: np.ndarray) -> float:
    return float(costs[edges[1:] - 1, np.diff(edges) - 1].sum())


def cheapest_edges(costs: np.ndarray, price: float) -> np.ndarray:
    """The best segmentation when each segment is charged ``price``."""
    starts = np.zeros(len(costs) + 1, dtype=np.int64)
    _fill_starts(costs, price, np.zeros(len(costs) + 1), starts)
    edges = [len(costs)]
    while edges[-1]:
        edges.append(int(starts[edges[-1]]))
    return np.array(edges[::-1])


def cheapest_edges_of(costs: np.ndarray, n_segments: int) -> np.ndarray:
    """The best segmentation into exactly ``n_segments``. If there is none, edges repeat."""
    totals = np.full((n_segments + 1, len(costs) + 1), np.inf)
    totals[0, 0] = 0.0
    _fill_totals(np.ascontiguousarray(costs.T), totals)
    edges = np.full(n_segments + 1, len(costs))
    for segment in reversed(range(n_segments)):
        stop = edges[segment + 1]
        edges[segment] = _best_start(costs, totals[segment], stop, 0.0)[0]
    return edges


@kernel
def _best_start(
    costs: np.ndarray, totals: np.ndarray, stop: int, price: float
) -> tuple[int, float]:
    """Where the cheapest segment up to ``stop`` starts, after paths that cost ``totals``."""
    best = 0
    lowest = np.inf
    for back in range(min(costs.shape[1], stop)):
        total = totals[np.uint32(stop - 1 - back)] + costs[stop - 1, np.uint32(back)] + price
        if total < lowest:
            best = stop - 1 - back
            lowest = total
    return best, lowest


@kernel
def _fill_starts(costs: np.ndarray, price: float, totals: np.ndarray, starts: np.ndarray) -> None:
    for stop in range(1, len(totals)):
        starts[stop], totals[stop] = _best_start(costs, totals, stop, price)


@kernel
def _fill_totals(by_length: np.ndarray, totals: np.ndarray) -> None:
    """``totals[k, stop]`` is the lowest cost of k segments. Going by length lets the loop vectorise."""
    span, n_pieces = by_length.shape
    for segment in range(len(totals) - 1):
        # It can end only where the segments so far reach, and the later ones can do the rest.
        n_later = len(totals) - 2 - segment
        stop = min(n_pieces - n_later, (segment + 1) * span)
        for back in range(min(span, stop - segment)):
            first = max(segment + back, n_pieces - 1 - n_later * span)
            before = totals[segment, first - back :]
            span_costs = by_length[back, first:]
            after = totals[segment + 1, first + 1 : stop + 1]
            for last in range(len(after)):
                after[last] = min(after[last], before[last] + span_costs[last])
