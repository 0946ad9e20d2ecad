"""From a label per document to cuts in time. A cut is the index of the first document after it."""

from itertools import pairwise

import numpy as np

from segexplore.methods.topics.coclustering import indicator


def cuts_at(positions: np.ndarray, moments: np.ndarray) -> np.ndarray:
    """Documents of one instant stay together, and no segment is empty."""
    cuts = np.unique(np.searchsorted(positions, moments, side="right"))
    return cuts[(cuts > 0) & (cuts < len(positions))]


def radius_moments(positions: np.ndarray, labels: np.ndarray, share: float) -> np.ndarray:
    """Equation 3: between two centres, in proportion to the radii that hold ``share`` of each."""
    clusters = [positions[labels == label] for label in np.unique(labels)]
    clusters = [
        cluster for cluster in clusters if len(cluster) >= 0.1 * len(labels) / len(clusters)
    ]
    extents = sorted(
        (
            np.median(cluster),
            np.quantile(np.abs(cluster - np.median(cluster)), share, method="inverted_cdf"),
        )
        for cluster in clusters
    )
    return np.array(
        [
            first + (second - first) * (radius / (radius + other) if radius + other else 0.5)
            for (first, radius), (second, other) in pairwise(extents)
        ]
    )


def smoothed_cuts(
    positions: np.ndarray, labels: np.ndarray, window: int, at_most: int
) -> np.ndarray:
    """Give each instant the commonest label in a window of documents, and cut where that changes.

    A run shorter than half the window joins a neighbour, as do the shortest beyond ``at_most``.
    """
    size = len(labels)
    sums = np.vstack(
        [np.zeros(labels.max() + 1), indicator(labels, labels.max() + 1).cumsum(axis=0)]
    )
    starts = np.flatnonzero(np.diff(positions, prepend=-1))
    stops = np.append(starts[1:], size)
    reach = np.maximum(0, window - (stops - starts)) // 2
    smoothed = (sums[np.minimum(size, stops + reach)] - sums[np.maximum(0, starts - reach)]).argmax(
        axis=1
    )
    changes = np.flatnonzero(np.diff(smoothed, prepend=-1))
    edges = [*starts[changes].tolist(), size]
    runs = smoothed[changes].tolist()
    while len(runs) > 1:
        lengths = np.diff(edges)
        run = int(lengths.argmin())
        if lengths[run] >= window / 2 and len(runs) <= at_most:
            break
        inside = sums[edges[run + 1]] - sums[edges[run]]
        neighbours = [other for other in (run - 1, run + 1) if 0 <= other < len(runs)]
        runs[run] = runs[max(neighbours, key=lambda other: inside[runs[other]])]
        for later in (run + 1, run):
            if 0 < later < len(runs) and runs[later] == runs[later - 1]:
                del runs[later], edges[later]
    return np.array(edges[1:-1], dtype=np.int64)


def baseline_moments(positions: np.ndarray, visual: np.ndarray, n_segments: int) -> np.ndarray:
    """The visual boundaries, and fixed intervals within the longest stretches between them."""
    edges = np.array([positions[0], *visual, positions[-1]])
    parts = np.ones(len(edges) - 1, dtype=int)
    while parts.sum() < n_segments:
        parts[(np.diff(edges) / parts).argmax()] += 1
    stretches = zip(pairwise(edges), parts, strict=True)
    return np.concatenate([np.linspace(a, b, n, endpoint=False) for (a, b), n in stretches])[1:]
