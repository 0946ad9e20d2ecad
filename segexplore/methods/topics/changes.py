"""Where a topic changes, if its documents come in larger samples such as speeches."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

MOST_SAMPLES = 400  # The shuffles take time as the square of this.
_SHUFFLES = 199
_BATCHES = 8  # A split that is mere chance is mostly found out by the first batch of shuffles.
_LUCKY = 1  # At most so many shuffles may split as well as the true order, which makes p 0.01.
_ROUNDING = 1e-4  # Sums in single precision that differ by no more are equal.
_SHORTEST = 2  # samples in a period
_RESAMPLES = 1000
_SAME_PLACE = 0.02  # Two starts within this share of the samples, or within one, are the same.


class Pooled(NamedTuple):
    """Samples in the order of their middle dates. ``of_document`` has each document's."""

    counts: sparse.csr_array
    positions: np.ndarray
    of_document: np.ndarray

    @classmethod
    def of(cls, counts: sparse.csr_array, positions: np.ndarray, samples: np.ndarray) -> "Pooled":
        """The documents are in time order."""
        _, numbers, sizes = np.unique(samples, return_inverse=True, return_counts=True)
        middles = np.argsort(numbers, kind="stable")[np.cumsum(sizes) - 1 - sizes // 2]
        ranks = np.argsort(np.argsort(middles))[numbers]
        members = sparse.csr_array((np.ones(len(ranks)), (ranks, np.arange(len(ranks)))))
        return cls(members @ counts.minimum(1), positions[np.sort(middles)], ranks)

    def documents_before(self, cuts: np.ndarray, positions: np.ndarray) -> np.ndarray:
        """Cuts between samples as cuts between documents, which never part those of one date."""
        firsts = np.cumsum(np.bincount(self.of_document))[cuts - 1]
        return np.setdiff1d(np.searchsorted(positions, positions[firsts]), [0])


def shuffled_cuts(samples: Pooled, at_most: int, seed: int) -> np.ndarray:
    """Take the best split if shuffles of the samples seldom give one as good, and go on in its halves."""
    rows = _directions(samples.counts)
    likeness = (rows @ rows.T).toarray()
    random = np.random.default_rng(seed)

    def splits_of(start: int, stop: int) -> list[tuple[float, int, int, int]]:
        sizes = np.flatnonzero(np.diff(samples.positions[start:stop]) > 0) + 1
        sizes = sizes[(sizes >= _SHORTEST) & (sizes <= stop - start - _SHORTEST)]
        if not len(sizes):
            return []
        block = likeness[start:stop, start:stop]
        block = block + block.mean() - block.mean(axis=0) - block.mean(axis=1)[:, None]
        in_order = np.arange(len(block))
        gains = _gains(block, in_order[None], sizes)[0]
        n_lucky = 0
        for batch in np.array_split(np.tile(in_order, (_SHUFFLES, 1)), _BATCHES):
            shuffled = _gains(block, random.permuted(batch, axis=1), sizes)
            n_lucky += int(np.sum(shuffled.max(axis=1) >= gains.max() - _ROUNDING))
            if n_lucky > _LUCKY:
                return []
        return [(gains.max(), start, start + sizes[gains.argmax()], stop)]

    cuts: list[int] = []
    waiting = splits_of(0, len(likeness))
    while waiting and len(cuts) + 1 < at_most:
        waiting.sort()
        _, start, cut, stop = waiting.pop()
        cuts.append(cut)
        if len(cuts) + 1 < at_most:
            waiting += splits_of(start, cut) + splits_of(cut, stop)
    return np.array(sorted(cuts), dtype=np.int64)


def _directions(counts: sparse.csr_array) -> sparse.csr_array:
    """Tf-idf rows of unit length. A word that many samples have stays, for it may be the one that changes."""
    spread = np.bincount(counts.indices, minlength=counts.shape[1])
    rarity = np.log1p(counts.shape[0] / np.maximum(spread, 1)) * (spread > 1)
    rows = counts.astype(float)
    rows.data = np.log1p(rows.data) * rarity[rows.indices]
    lengths = np.maximum(np.sqrt((rows**2).sum(axis=1)), 1e-12)
    rows.data /= np.repeat(lengths, np.diff(rows.indptr))
    return rows


def _gains(centred: np.ndarray, orders: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """For each order, the scatter that is explained by a cut after each of these numbers of samples."""
    ranks = np.argsort(orders, axis=1).astype(np.int16)
    by_sample = np.ascontiguousarray(ranks.T)
    is_earlier = (by_sample[:, :, None] > ranks).astype(np.float32)
    with_earlier = (is_earlier @ centred[:, :, None].astype(np.float32))[:, :, 0].T
    added = np.take_along_axis(2 * with_earlier + centred.diagonal(), orders, axis=1)
    return np.cumsum(added, axis=1)[:, sizes - 1] * len(centred) / (sizes * (len(centred) - sizes))


def leanings(counts: sparse.csr_array, cut: int) -> np.ndarray:
    """How much more each row is like the rows from ``cut`` on than like those before, itself left out."""
    rows = _directions(counts)
    to_itself = (rows**2).sum(axis=1)
    is_later = np.arange(rows.shape[0]) >= cut
    earlier, later = (
        (rows @ rows[side].sum(axis=0) - side * to_itself) / np.maximum(1, side.sum() - side)
        for side in (~is_later, is_later)
    )
    return later - earlier


def range_of_cut(samples: Pooled, cut: int) -> tuple[int, int, float]:
    """The first and last sample that may open the later period, and how often this one does.

    The samples' leanings are drawn again within each period, and the best split is found anew.
    """
    values = leanings(samples.counts, cut)
    n = len(values)
    random = np.random.default_rng(0)
    sizes = np.flatnonzero(np.diff(samples.positions) > 0) + 1
    found = np.empty(_RESAMPLES, dtype=np.int64)
    for number in range(_RESAMPLES):
        drawn = np.append(random.choice(values[:cut], cut), random.choice(values[cut:], n - cut))
        lag = -np.cumsum(drawn - drawn.mean())[sizes - 1]
        found[number] = sizes[(lag / np.sqrt(sizes * (n - sizes))).argmax()]
    # The true start may be as far from this one as this one is from those that were drawn.
    reach = int(np.quantile(np.abs(found - cut), 0.95, method="higher"))
    support = np.mean(np.abs(found - cut) <= max(1, _SAME_PLACE * n))
    return max(1, cut - reach), min(n - 1, cut + reach), float(support)
