"""Compiled moves that change the cuts."""

import numpy as np

from segexplore.kernel import helper, kernel
from segexplore.methods.grid.points import Points

# A cut stops looking further from home once the cost has risen by this many nats.
_HOPELESS = 25.0


@helper
def move_block(
    points: Points, cluster_of: np.ndarray, block: int, source: np.ndarray, target: np.ndarray
) -> float:
    """Move a block's points between two rows of counts; return the change of -sum ln N_ij!."""
    change = 0.0
    table = points.log_factorial
    for point in range(points.block_starts[block], points.block_starts[block + 1]):
        cluster = cluster_of[points.terms[point]]
        had = source[cluster]
        has = target[cluster]
        source[cluster] -= 1
        target[cluster] += 1
        change += (table[had] - table[source[cluster]]) - (table[target[cluster]] - table[has])
    return change


@helper
def split_cost(points: Points, start: int, cut: int, stop: int) -> float:
    """sum ln N_i! for the two segments on either side of a cut."""
    starts = points.block_starts
    table = points.log_factorial
    return table[starts[cut] - starts[start]] + table[starts[stop] - starts[cut]]


@kernel
def sweep_cuts(
    points: Points,
    edges: np.ndarray,
    cluster_of: np.ndarray,
    counts: np.ndarray,
    temperature: float,
    noise: np.ndarray,
) -> float:
    """Redraw each cut between its neighbours, and return the change of cost.

    ``noise`` is Gumbel noise, one per block: the noisy minimum is a draw at that temperature.
    """
    trial = np.empty((2, counts.shape[1]), dtype=np.uint32)
    change = 0.0
    for right in range(1, len(edges) - 1):
        start = edges[right - 1]
        home = edges[right]
        stop = edges[right + 1]
        best = home
        best_change = 0.0
        best_score = -temperature * noise[home]
        for step, source in ((1, right), (-1, right - 1)):
            for cluster in range(counts.shape[1]):
                trial[0, cluster] = counts[source, cluster]
                trial[1, cluster] = counts[source - step, cluster]
            cells = -split_cost(points, start, home, stop)
            for cut in range(home + step, stop if step > 0 else start, step):
                cells += move_block(points, cluster_of, cut - (step > 0), trial[0], trial[1])
                cost = cells + split_cost(points, start, cut, stop)
                if cost - temperature * noise[cut] < best_score:
                    best = cut
                    best_change = cost
                    best_score = cost - temperature * noise[cut]
                elif cost > best_score + _HOPELESS:
                    break
        for block in range(home, best):
            move_block(points, cluster_of, block, counts[right], counts[right - 1])
        for block in range(best, home):
            move_block(points, cluster_of, block, counts[right - 1], counts[right])
        edges[right] = best
        change += best_change
    return change


@kernel
def best_splits(
    points: Points,
    edges: np.ndarray,
    cluster_of: np.ndarray,
    counts: np.ndarray,
    splits: np.ndarray,
) -> None:
    """The cheapest place for one more cut in each segment; its start if it has no room."""
    trial = np.empty((2, counts.shape[1]), dtype=np.uint32)
    for segment in range(len(edges) - 1):
        start = edges[segment]
        stop = edges[segment + 1]
        for cluster in range(counts.shape[1]):
            trial[0, cluster] = counts[segment, cluster]
            trial[1, cluster] = 0
        splits[segment] = start
        cells = 0.0
        lowest = np.inf
        for cut in range(start + 1, stop):
            cells += move_block(points, cluster_of, cut - 1, trial[0], trial[1])
            cost = cells + split_cost(points, start, cut, stop)
            if cost < lowest:
                splits[segment] = cut
                lowest = cost


@helper
def _row_cost(row: np.ndarray, log_factorial: np.ndarray) -> float:
    total = np.uint64(0)
    for cluster in range(len(row)):
        total += row[cluster]
    # Two sums, so that an addition need not wait for the one before.
    even = log_factorial[row[-1]] * (len(row) % 2)
    odd = 0.0
    for pair in range(len(row) // 2):
        even += log_factorial[row[2 * pair]]
        odd += log_factorial[row[2 * pair + 1]]
    return log_factorial[total] - even - odd


@kernel
def span_costs(pieces: np.ndarray, log_factorial: np.ndarray, costs: np.ndarray) -> None:
    """``costs[last, n]``: the cost of one segment made of the pieces from last - n to last."""
    row = np.empty(pieces.shape[1], dtype=np.uint32)
    for last in range(len(pieces)):
        for cluster in range(len(row)):
            row[cluster] = 0
        for back in range(min(costs.shape[1], last + 1)):
            piece = pieces[last - back]
            for cluster in range(len(row)):
                row[cluster] += piece[cluster]
            costs[last, back] = _row_cost(row, log_factorial)
