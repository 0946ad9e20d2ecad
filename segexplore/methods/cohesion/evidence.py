"""What a text shows before any fit: whether its order matters, and how much its words repeat."""

import numpy as np
from scipy import sparse

from segexplore.text.tokenized import TokenizedText
from segexplore.text.words.tokens import sum_rows

FEWEST_BLOCKS = 8  # With fewer blocks, even a perfect order could be chance.
# Below this many blocks, shuffled orders are counted, as their spread is far from normal.
_FEW = 16
_FEW_SHUFFLES = 400
_FEW_LEVEL = 0.05
_LONG = 2000  # blocks
_SHUFFLES = 30
_SIGNIFICANT = 3.0  # standard deviations
_REACHES = (2, 8, 32)  # blocks in a stretch
# A product has about this many entries. Many small ones are slow, and a huge one needs memory.
_BATCH = 500_000


def order_matters(text: TokenizedText, vectors: np.ndarray | None) -> bool:
    """Whether neighbouring blocks are more alike than they are in shuffled orders."""
    blocks = text.block_edges
    n_blocks = len(blocks) - 1
    if n_blocks < FEWEST_BLOCKS:
        return True
    rows = _directions(sum_rows(text.tokens.counts, blocks))
    views = (
        [rows]
        if vectors is None
        else [rows, np.add.reduceat(vectors - vectors.mean(axis=0), blocks[:-1])]
    )
    random = np.random.default_rng(0)
    if n_blocks < _FEW:
        orders = [
            np.arange(n_blocks),
            *(random.permutation(n_blocks) for _ in range(_FEW_SHUFFLES)),
        ]
        likenesses = [_likeness(view, orders)[:, 0] for view in views]
        return min(
            np.mean(likeness >= likeness[0] - 1e-9) for likeness in likenesses
        ) <= _FEW_LEVEL / len(views)
    # On a long text, structure shows after a few shuffles; only a doubtful case needs them all.
    quick_test = (5, 10 * _SIGNIFICANT)
    full_test = (_SHUFFLES, _SIGNIFICANT)
    tests = [quick_test, full_test] if n_blocks >= _LONG else [full_test]
    for shuffles, needed in tests:
        orders = [np.arange(n_blocks), *(random.permutation(n_blocks) for _ in range(shuffles))]
        for view in views:
            likeness = _likeness(view, orders)
            chance = likeness[1:]
            scores = (likeness - chance.mean(axis=0)) / (chance.std(axis=0, ddof=1) + 1e-6)
            combined = scores.sum(axis=1)
            if combined[0] > needed * max(combined[1:].std(ddof=1), 1e-3):
                return True
    return False


def values_matter(counts: sparse.csr_array, codes: np.ndarray) -> bool:
    """Whether units of one value are more alike than they are with the values dealt out at random."""
    has_terms = np.diff(counts.indptr) > 0
    rows = _directions(counts[has_terms])
    codes = codes[has_terms]
    if len(np.unique(codes)) == len(codes):
        return True  # There is nothing to shuffle.
    random = np.random.default_rng(0)
    units = np.arange(len(codes))
    # Sums along the direction that all units share would show only how large each value is.
    common = rows.sum(axis=0) / np.linalg.norm(rows.sum(axis=0))

    def likeness(dealt: np.ndarray) -> float:
        sums = sparse.csr_array((np.ones(len(units)), (dealt, units))) @ rows
        apart = (sums**2).sum(axis=1) - (sums @ common) ** 2
        return float((apart / np.maximum(1, np.bincount(dealt))).sum())

    found = likeness(codes)
    chance = [likeness(random.permutation(codes)) for _ in range(5)]
    if found > np.mean(chance) + 10 * _SIGNIFICANT * np.std(chance, ddof=1):
        return True
    # A few small values make the tail long, hence the wide margin.
    chance += [likeness(random.permutation(codes)) for _ in range(_SHUFFLES - 5)]
    return bool(found > np.mean(chance) + 1.5 * _SIGNIFICANT * np.std(chance, ddof=1) + 1e-9)


def _directions(counts: sparse.csr_array) -> sparse.csr_array:
    present = counts.sqrt()
    rarity = np.log1p(counts.shape[0] / np.bincount(present.indices))
    rows = present @ sparse.diags_array(rarity)
    return (sparse.diags_array(1 / np.sqrt((rows**2).sum(axis=1))) @ rows).tocsr()


def _likeness(rows: sparse.csr_array | np.ndarray, orders: list[np.ndarray]) -> np.ndarray:
    """Per order and reach, the summed similarity of the pairs that share a stretch."""
    n_batches = min(len(orders), 1 + len(orders) * rows.size // _BATCH)
    batches = np.array_split(np.array(orders), n_batches)
    reaches = [reach for reach in _REACHES if 4 * reach <= rows.shape[0]]
    return np.block([[_likeness_at(rows, batch, reach) for reach in reaches] for batch in batches])


def _likeness_at(rows: sparse.csr_array | np.ndarray, orders: np.ndarray, reach: int) -> np.ndarray:
    n_orders, size = orders.shape
    # Two sets of stretches, half a stretch apart, so that every neighbour counts.
    lengths = np.concatenate(
        [np.diff(np.unique([0, *range(start, size, reach), size])) for start in (0, reach // 2)]
    )
    members = np.tile(orders, 2).ravel()
    starts = np.cumsum(np.r_[0, np.tile(lengths, n_orders)])
    summed = sparse.csr_array((np.ones(len(members)), members, starts)) @ rows
    entries = summed.data if sparse.issparse(summed) else summed
    entries **= 2
    return summed.sum(axis=1).reshape(n_orders, -1).sum(axis=1, keepdims=True)


def repetition(text: TokenizedText) -> float:
    """The mean number of occurrences of a term."""
    return float(text.tokens.term_totals.mean())
