"""Whether a topic changes over time, with the document as the unit of evidence."""

from itertools import pairwise

import numpy as np
from scipy import sparse

from segexplore.methods.topics.boundaries import cuts_at
from segexplore.methods.topics.models import weighted
from segexplore.text.words.tokens import sum_rows

_BANDS = 16
_PER_BAND = 3  # of a document's MinHash signature
_SAME = 0.5  # Two documents are copies if the Jaccard index of their terms is at least this.
_BURST = 0.1  # A copy that comes later than this share of the time span is a new use.
_SLICES = (2, 5, 14)
_SAMPLE = 500  # The pairs of this many documents show how much likeness varies.
# So many standard deviations are asked for, because the tail is longer than a normal one.
SIGNIFICANT = 4.0


def originals(counts: sparse.csr_array, positions: np.ndarray) -> np.ndarray:
    """The documents that are no near-copy of a recent one. Each row needs a term."""
    random = np.random.default_rng(0)
    size = counts.shape[0]
    hashes = random.integers(2**32, size=(_BANDS * _PER_BAND, counts.shape[1]), dtype=np.uint32)
    signatures = np.array(
        [np.minimum.reduceat(hashed[counts.indices], counts.indptr[:-1]) for hashed in hashes]
    ).T
    earlier = []
    later = []
    for band in np.split(signatures, _BANDS, axis=1):
        order = np.lexsort(band.T)
        is_pair = (band[order[1:]] == band[order[:-1]]).all(axis=1)
        first = order[:-1][is_pair]
        second = order[1:][is_pair]
        is_copy = (signatures[first] == signatures[second]).mean(axis=1) >= _SAME
        earlier.append(first[is_copy])
        later.append(second[is_copy])
    pairs = np.concatenate(earlier), np.concatenate(later)
    links = sparse.coo_array((np.ones(len(pairs[0])), pairs), shape=(size, size))
    families = sparse.csgraph.connected_components(links, directed=False)[1]
    kept = []
    counted_at: dict[int, float] = {}
    for document, (family, position) in enumerate(
        zip(families.tolist(), positions.tolist(), strict=True)
    ):
        if position > counted_at.get(family, -np.inf) + _BURST:
            counted_at[family] = position
            kept.append(document)
    return np.array(kept)


class ChangeTest:
    """Compares the likeness of documents within slices of time with that under random dates."""

    def __init__(self, counts: sparse.csr_array, positions: np.ndarray) -> None:
        self.rows = weighted(counts).astype(float)
        self.positions = positions
        sample = self.rows[:: -(-len(positions) // _SAMPLE)]
        likeness = (sample @ sample.T).toarray()
        likeness += likeness.mean() - likeness.mean(axis=0) - likeness.mean(axis=1)[:, None]
        pairs = likeness[np.triu_indices(len(likeness), 1)]
        self.variance = float(pairs.var()) if len(pairs) else 0.0

    def score(self, start: int, stop: int) -> float:
        """In standard deviations, for a run of documents."""
        rows = self.rows[start:stop]
        positions = self.positions[start:stop]
        size = stop - start
        mean = rows.mean(axis=0)
        scores = [0.0]
        scatter = (rows.data**2).sum() - size * mean @ mean
        for count in _SLICES:
            moments = positions[(np.arange(1, count) * size - 1) // count]
            edges = np.array([0, *cuts_at(positions, moments), size])
            sizes = np.diff(edges)
            sums = sum_rows(rows, edges)
            within = (
                (sums**2).sum(axis=1) - 2 * sizes * (sums @ mean) + sizes**2 * (mean @ mean)
            ).sum()
            n_pairs = float(sizes @ (sizes - 1))
            share = n_pairs / max(1, size * (size - 1))
            variance = 2 * self.variance * n_pairs * (1 - share)
            if variance > 1e-12:
                scores.append((within - scatter * (1 - share)) / np.sqrt(variance))
        return max(scores)

    def borne_out(self, edges: np.ndarray) -> np.ndarray:
        """Drop each cut whose two periods, taken as one, show no change."""
        kept = edges.tolist()
        scores: dict[tuple[int, int], float] = {}
        while len(kept) > 2:
            around = [(left[0], right[1]) for left, right in pairwise(pairwise(kept))]
            scores |= {pair: self.score(*pair) for pair in around if pair not in scores}
            weakest = min(around, key=scores.__getitem__)
            if scores[weakest] >= SIGNIFICANT:
                break
            del kept[around.index(weakest) + 1]
        return np.array(kept)
