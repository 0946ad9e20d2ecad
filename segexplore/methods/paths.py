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
    totals = np.full(len(costs) + 1, np.inf)
    totals[0] = 0.0
    starts = np.zeros(len(costs) + 1, dtype=np.int32)
    _extend(costs, price, totals, totals, starts, 0, len(costs))
    edges = [len(costs)]
    while edges[-1]:
        edges.append(int(starts[edges[-1]]))
    return np.array(edges[::-1])


def cheapest_edges_of(costs: np.ndarray, n_segments: int) -> np.ndarray:
    """The best segmentation into exactly ``n_segments``."""
    totals = np.full(len(costs) + 1, np.inf)
    totals[0] = 0.0
    starts = np.zeros((n_segments, len(costs) + 1), dtype=np.int32)
    for segment in range(n_segments):
        before, totals = totals, np.full(len(costs) + 1, np.inf)
        # It can end only where the segments so far reach, and the later ones can do the rest.
        n_later, span = n_segments - 1 - segment, costs.shape[1]
        first = max(segment, len(costs) - 1 - n_later * span)
        stop = min(len(costs) - n_later, (segment + 1) * span)
        _extend(costs, 0.0, before, totals, starts[segment], first, stop)
    edges = [len(costs)]
    for segment in reversed(range(n_segments)):
        edges.append(int(starts[segment, edges[-1]]))
    return np.array(edges[::-1])


@kernel
def _extend(
    costs: np.ndarray,
    price: float,
    before: np.ndarray,
    totals: np.ndarray,
    starts: np.ndarray,
    first: int,
    stop: int,
) -> None:
    """Add one segment to the paths ``before``; with ``totals`` itself, any number of them."""
    for last in range(first, stop):
        lowest, start = np.inf, 0
        for back in range(min(costs.shape[1], last + 1)):
            total = before[np.uint32(last - back)] + costs[last, np.uint32(back)] + price
            if total < lowest:
                lowest, start = total, last - back
        totals[last + 1], starts[last + 1] = lowest, start
