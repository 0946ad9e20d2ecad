"""What a text shows before any fit: whether its order matters, and how much its words repeat."""

import numpy as np
from scipy import sparse

from segexplore.text.contents import Contents
from segexplore.text.tokens import sum_rows

_FEWEST_BLOCKS = 16  # with fewer, even a perfect order could be chance
_SHUFFLES = 30
_SIGNIFICANT = 3.0  # standard deviations
_REACHES = (2, 8, 32)  # blocks in a stretch


def order_matters(contents: Contents, vectors: np.ndarray | None) -> bool:
    """Whether neighbouring blocks are more alike than they are in shuffled orders."""
    blocks = contents.block_edges
    n_blocks = len(blocks) - 1
    if n_blocks < _FEWEST_BLOCKS:
        return True
    present = sum_rows(contents.tokens.counts, blocks).sqrt()
    rarity = np.log1p(n_blocks / np.bincount(present.indices))
    rows = present @ sparse.diags_array(rarity)
    rows = (sparse.diags_array(1 / np.sqrt((rows**2).sum(axis=1))) @ rows).tocsr()
    views = (
        [rows]
        if vectors is None
        else [rows, np.add.reduceat(vectors - vectors.mean(axis=0), blocks[:-1])]
    )
    random = np.random.default_rng(0)
    # On a long text, structure shows after a few shuffles; only a doubtful case needs them all.
    for shuffles, needed in ((5, 10 * _SIGNIFICANT), (_SHUFFLES, _SIGNIFICANT))[n_blocks < 2000 :]:
        orders = [np.arange(n_blocks), *(random.permutation(n_blocks) for _ in range(shuffles))]
        for view in views:
            likeness = np.array([_likeness(view[order]) for order in orders])
            chance = likeness[1:]
            scores = (likeness - chance.mean(axis=0)) / (chance.std(axis=0, ddof=1) + 1e-6)
            combined = scores.sum(axis=1)
            if combined[0] > needed * max(combined[1:].std(ddof=1), 1e-3):
                return True
    return False


def _likeness(rows: sparse.csr_array | np.ndarray) -> list[float]:
    """Per reach, the summed similarity of the pairs that share a stretch."""
    size, totals = rows.shape[0], []
    for reach in [reach for reach in _REACHES if 4 * reach <= size]:
        # Two sets of stretches, half a stretch apart, so that every neighbour counts.
        edges = [np.unique([0, *range(start, size, reach), size]) for start in (0, reach // 2)]
        starts = np.concatenate([edges[0], size + edges[1][1:]])
        stretches = sparse.csr_array((np.ones(2 * size), np.tile(np.arange(size), 2), starts))
        summed = stretches @ rows
        totals.append(float(((summed.data if sparse.issparse(summed) else summed) ** 2).sum()))
    return totals


def repetition(contents: Contents) -> float:
    """The mean number of occurrences of a term."""
    return float(contents.tokens.term_totals.mean())
