"""Compiled moves that change the clusters."""

from math import exp
from typing import NamedTuple

import numpy as np

from segexplore.kernel import helper, kernel
from segexplore.methods.grid.points import Points

# A term that occurs this often or less in a segment is scored there by one vector add.
TABLED = 3
# Scores are integers, in this many steps per nat: their sums vectorise and never round.
STEPS = 512.0
_SMALL = 12
RARE = 2  # Terms with so few occurrences mostly belong in the background.
_LONGEST_REST = 12  # sweeps


class Clustering(NamedTuple):
    """What a sweep over the terms reads and keeps current."""

    segment_of: np.ndarray  # per block
    cluster_of: np.ndarray  # per term
    counts: np.ndarray  # segments x clusters
    totals: np.ndarray  # points per cluster
    sizes: np.ndarray  # terms per cluster
    listing: np.ndarray  # For each cluster, this is what the prior charges for one more term.
    rises: np.ndarray  # rises[n, segment, cluster] = ln (count + n + 1)! - ln count!
    logs: np.ndarray  # logs[segment, cluster] = ln count!
    # These are whole numbers of steps. They may wrap round, because only differences are used.
    log_factorial: np.ndarray


@helper
def refresh_rises(state: Clustering, segment: int, cluster: int) -> None:
    count = state.counts[segment, cluster]
    alone = state.log_factorial[count]
    state.logs[segment, cluster] = alone
    for extra in range(TABLED):
        state.rises[extra, segment, cluster] = state.log_factorial[count + extra + 1] - alone


@helper
def term_row(points: Points, state: Clustering, term: int, row: np.ndarray) -> int:
    """Fill ``row`` with the term's (segment, count) pairs, and return how many there are."""
    length = 0
    previous = -1
    run = 0
    for block in points.blocks[points.term_starts[term] : points.term_starts[term + 1]]:
        segment = state.segment_of[block]
        length += segment != previous
        run = run * (segment == previous) + 1
        row[length - 1, 0] = segment
        row[length - 1, 1] = run
        previous = segment
    return length


@helper
def joining_cost(state: Clustering, total: int, size: int, occurrences: int) -> int:
    """What a cluster pays to tell one more term from its others."""
    table = state.log_factorial
    return (
        table[total + size + occurrences] - table[total + size - 1] - table[size] + table[size - 1]
    )


@helper
def score_term(
    state: Clustering, row: np.ndarray, home: int, joining: np.ndarray, costs: np.ndarray
) -> None:
    """The change of cost, in steps, if the term of ``row`` moved from ``home`` to each cluster."""
    table = state.log_factorial
    counts = state.counts
    occurrences = 0
    staying = 0
    for entry in range(len(row)):
        count = row[entry, 1]
        here = counts[row[entry, 0], home]
        occurrences += count
        staying -= table[here] - table[here - count]
    staying += state.listing[home] + joining_cost(
        state, state.totals[home] - occurrences, state.sizes[home] - 1, occurrences
    )
    for cluster in range(len(costs)):
        costs[cluster] = joining[cluster] - staying
    for entry in range(len(row)):
        segment = row[entry, 0]
        count = row[entry, 1]
        if count <= TABLED:
            for cluster in range(len(costs)):
                costs[cluster] -= state.rises[count - 1, segment, cluster]
        else:
            with_term = table[count:]
            for cluster in range(len(costs)):
                costs[cluster] += state.logs[segment, cluster]
            for cluster in range(len(costs)):
                costs[cluster] -= with_term[counts[segment, cluster]]
    costs[home] = 0


@helper
def draw(costs: np.ndarray, temperature: float, chance: float) -> int:
    """Draw an index with weight exp(-cost / temperature); ``chance`` is uniform in [0, 1)."""
    lowest = costs[0]
    for index in range(len(costs)):
        lowest = min(lowest, costs[index])
    ceiling = lowest + np.int32(6 * temperature)
    chosen = 0
    weights = 0.0
    for index in range(len(costs)):
        if costs[index] <= ceiling:
            # One pass: each candidate takes over with its share of the weight so far.
            weight = exp((lowest - costs[index]) / (temperature + 1e-9))
            weights += weight
            share = weight / weights
            if chance < share or share == 1.0:
                chosen = index
                chance = chance / share
            else:
                chance = (chance - share) / (1 - share)
    return chosen


@kernel
def tally(
    edges: np.ndarray, counts: np.ndarray, segment_of: np.ndarray, totals: np.ndarray
) -> None:
    """Fill in each block's segment, and add up each cluster's points."""
    for segment in range(len(counts)):
        for block in range(edges[segment], edges[segment + 1]):
            segment_of[block] = segment
        for cluster in range(len(totals)):
            totals[cluster] += counts[segment, cluster]


@kernel
def sweep_terms(
    points: Points,
    state: Clustering,
    terms: np.ndarray,
    temperature: float,
    chances: np.ndarray,
    rests: np.ndarray,
) -> int:
    """Redraw the cluster of each term, and return how many moved.

    ``terms`` should be sorted by frequency. ``rests`` has the sweeps that each is still to skip:
    the firmer a term sits, the more. No cluster is emptied: that is a merge.
    """
    n_segments, n_clusters = state.counts.shape
    for segment in range(n_segments):
        for cluster in range(n_clusters):
            refresh_rises(state, segment, cluster)
    rows = np.empty((n_segments, 2), dtype=np.uint32)
    joining = np.empty(n_clusters, dtype=np.int32)
    costs = np.empty(n_clusters, dtype=np.int32)
    joining_for = 0
    moved = 0

    for visit in range(len(terms)):
        term = terms[visit]
        home = state.cluster_of[term]
        rests[term] -= 1
        if rests[term] > 0 or state.sizes[home] == 1:
            continue
        occurrences = len(points.blocks[points.term_starts[term] : points.term_starts[term + 1]])
        if occurrences != joining_for:
            joining_for = occurrences
            for cluster in range(n_clusters):
                joining[cluster] = state.listing[cluster] + joining_cost(
                    state, state.totals[cluster], state.sizes[cluster], occurrences
                )
        row = rows[: term_row(points, state, term, rows)]
        score_term(state, row, home, joining, costs)

        costs[home] = 1 << 30
        margin = costs[0]
        for cluster in range(n_clusters):
            margin = min(margin, costs[cluster])
        costs[home] = 0
        rest = min(margin / STEPS / 2, _LONGEST_REST) + 2 * (occurrences <= RARE)
        rests[term] = rest * (0.5 + chances[visit])
        if margin >= 6 * temperature * STEPS:
            continue
        target = draw(costs, temperature * STEPS, chances[visit])
        if target == home:
            continue

        moved += 1
        state.cluster_of[term] = target
        for sign in (-1, 1):
            cluster = target if sign > 0 else home
            state.totals[cluster] += sign * occurrences
            state.sizes[cluster] += sign
            joining[cluster] = state.listing[cluster] + joining_cost(
                state, state.totals[cluster], state.sizes[cluster], occurrences
            )
            for entry in range(len(row)):
                state.counts[row[entry, 0], cluster] += sign * row[entry, 1]
                refresh_rises(state, row[entry, 0], cluster)
    return moved


@kernel
def add_overlaps(
    counts: np.ndarray, log_factorial: np.ndarray, sign: float, overlaps: np.ndarray
) -> None:
    """Above the diagonal, add what each pair of clusters would save in these segments by merging."""
    present, amounts = np.empty((2, counts.shape[1]), dtype=np.uint32)
    # Most counts are small, and for each of those the savings with the whole row are tabled once.
    savings = np.empty((_SMALL, counts.shape[1]))
    tabled_in = np.full(_SMALL, -1)
    for segment in range(len(counts)):
        row = counts[segment]
        length = 0
        for cluster in range(len(row)):
            present[length] = cluster
            amounts[length] = row[cluster]
            length += row[cluster] > 0
        for place in range(length):
            first = present[place]
            count = amounts[place]
            slot = count if count < _SMALL else 0
            alone = log_factorial[count]
            saved = savings[slot][first + 1 :]
            target = overlaps[first][first + 1 :]
            if not slot or tabled_in[slot] != segment:
                tabled_in[slot] = segment
                others = row[first + 1 :]
                for second in range(len(saved)):
                    other = others[second]
                    saved[second] = sign * (
                        log_factorial[count + other] - alone - log_factorial[other]
                    )
            for second in range(len(saved)):
                target[second] += saved[second]
