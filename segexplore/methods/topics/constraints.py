"""Must-links and cannot-links, as a matrix Θ that is never written out.

Θ[a, b] is minus the weight of a must-link and plus that of a cannot-link. In time order, a
document's must-links are one range and its cannot-links everything outside another.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from segexplore.errors import SegexploreError, check_choice, check_number
from segexplore.kernel import kernel


@dataclass(frozen=True, kw_only=True)
class Links:
    """Your own constraints for `segment_topics`.

    Parameters
    ----------
    kind
        ``"must"`` (in one cluster) or ``"cannot"``.
    documents, words
        Pairs of unit numbers, and pairs of words.
    column
        Links all documents that have the same value in this column of ``corpus.units``.
    strength
        At 1, one link (or a whole column) pulls as hard as all of a document's time links.

    Examples
    --------
    >>> Links(kind="cannot", words=[("war", "peace")]).words
    (('war', 'peace'),)
    """

    kind: str = "must"
    documents: Sequence[tuple[int, int]] = ()
    words: Sequence[tuple[str, str]] = ()
    column: str | None = None
    strength: float = 1.0

    def __post_init__(self) -> None:
        check_choice("kind", self.kind, ("must", "cannot"))
        check_number("strength", self.strength, 0)
        for name, kind in (("documents", int), ("words", str)):
            pairs = list(getattr(self, name))
            if any(np.shape(pair) != (2,) for pair in pairs):
                raise SegexploreError(f"{name} must be a list of pairs, such as [(a, b), (c, d)].")
            object.__setattr__(self, name, tuple((kind(a), kind(b)) for a, b in pairs))


class Penalties(NamedTuple):
    """Θ for the documents, or for the words, of one topic."""

    # Rows: where each item's must-links start and stop, and where its non-cannot-links do.
    ranges: np.ndarray
    must_weight: float
    cannot_weight: float
    # Listed pairs, as the three arrays of a sparse matrix.
    pair_starts: np.ndarray
    partners: np.ndarray
    pair_weights: np.ndarray
    # Per column: each item's group, numbered across all columns, and that group's Θ.
    groups: np.ndarray
    group_weights: np.ndarray


def time_ranges(positions: np.ndarray, visual: np.ndarray, near: float, far: float) -> np.ndarray:
    """A visual boundary wins over nearness; ``near`` may not exceed ``far``."""
    part = np.searchsorted(visual, positions)
    first = np.searchsorted(part, part)
    stop = np.searchsorted(part, part, side="right")
    rows = []
    for reach in (near + 1e-12, far + 1e-12):
        rows.append(np.maximum(first, np.searchsorted(positions, positions - reach)))
        rows.append(np.minimum(stop, np.searchsorted(positions, positions + reach, side="right")))
    return np.array(rows)


def penalties(
    size: int,
    weight: float,
    ranges: np.ndarray | None = None,
    pairs: Sequence[tuple[int, int, float]] = (),
    columns: Sequence[tuple[np.ndarray, float]] = (),
) -> Penalties:
    """Weights are divided by the mean number of links, so their effect does not grow with n."""
    if ranges is None:
        ranges = np.array([np.arange(size), np.arange(size) + 1, [0] * size, [size] * size])
    n_must = (ranges[1] - ranges[0] - 1).mean()
    n_cannot = (size - ranges[3] + ranges[2]).mean()
    first, second, strengths = np.array([p for p in pairs if p[0] != p[1]]).reshape(-1, 3).T
    listed = sparse.csr_array(
        (weight * strengths, (first.astype(int), second.astype(int))), shape=(size, size)
    )
    listed = (listed + listed.T).tocsr()
    groups = np.zeros((len(columns), size), dtype=np.int64)
    group_weights: list[float] = []
    for row, (values, strength) in enumerate(columns):
        _, group, sizes = np.unique(values, return_inverse=True, return_counts=True)
        groups[row] = group + len(group_weights)
        group_weights += [weight * strength / max(1, sizes[group].mean() - 1)] * len(sizes)
    return Penalties(
        ranges.astype(np.int64),
        float(weight / max(1, n_must)),
        float(weight / max(1, n_cannot)),
        listed.indptr.astype(np.int64),
        listed.indices.astype(np.int64),
        listed.data.astype(float),
        groups,
        np.array(group_weights, dtype=float),
    )


def pull_and_push(theta: Penalties, members: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Θ⁻·G and Θ⁺·G for an items x clusters matrix G, by prefix sums."""
    sums = np.vstack([np.zeros(members.shape[1]), members.cumsum(axis=0)])
    must_start, must_stop, start, stop = theta.ranges
    pull = theta.must_weight * (sums[must_stop] - sums[must_start] - members).clip(min=0)
    push = theta.cannot_weight * (sums[-1] - sums[stop] + sums[start]).clip(min=0)
    if len(theta.partners):
        for total, sign in ((pull, -1), (push, 1)):
            arrays = (sign * theta.pair_weights).clip(min=0), theta.partners, theta.pair_starts
            total += sparse.csr_array(arrays, shape=(len(members),) * 2) @ members
    for group in theta.groups:
        totals = np.zeros((len(theta.group_weights), members.shape[1]))
        np.add.at(totals, group, members)
        weight = theta.group_weights[group[0]]
        (pull if weight < 0 else push)[:] += abs(weight) * (totals[group] - members).clip(min=0)
    return pull, push


def energy(theta: Penalties, labels: np.ndarray) -> float:
    """The summed weight of the links that these labels break."""
    members = np.eye(labels.max() + 1)[labels]
    pull, push = pull_and_push(theta, members)
    return float((pull * (1 - members) + push * members).sum() / 2)


@kernel
def relabel(theta: Penalties, costs: np.ndarray, labels: np.ndarray) -> int:
    """Give each item in turn its cheapest label, given all others (iterated conditional modes)."""
    size, n_labels = costs.shape
    # before[e] counts the labels before the item's e-th range end, which only moves forward.
    before = np.zeros((5, n_labels))
    ends = np.zeros(5, dtype=np.int64)
    in_group = np.zeros((len(theta.group_weights), n_labels))
    ends[4] = size
    for item in range(size):
        before[4, labels[item]] += 1
        for group in theta.groups[:, item]:
            in_group[group, labels[item]] += 1

    total = np.empty(n_labels)
    changed = 0
    for item in range(size):
        for end in range(4):
            while ends[end] < theta.ranges[end, item]:
                before[end, labels[ends[end]]] += 1
                ends[end] += 1
        old = labels[item]
        for label in range(n_labels):
            near = before[1, label] - before[0, label] - (label == old)
            far = before[4, label] - before[3, label] + before[2, label]
            total[label] = costs[item, label] - theta.must_weight * near + theta.cannot_weight * far
            for group in theta.groups[:, item]:
                total[label] += theta.group_weights[group] * (
                    in_group[group, label] - (label == old)
                )
        for link in range(theta.pair_starts[item], theta.pair_starts[item + 1]):
            total[labels[theta.partners[link]]] += theta.pair_weights[link]
        new = old
        for label in range(n_labels):
            if total[label] < total[new] - 1e-12:
                new = label
        if new != old:
            labels[item] = new
            changed = changed + 1
            for end in range(5):
                before[end, old] -= item < ends[end]
                before[end, new] += item < ends[end]
            for group in theta.groups[:, item]:
                in_group[group, old] -= 1
                in_group[group, new] += 1
    return changed
