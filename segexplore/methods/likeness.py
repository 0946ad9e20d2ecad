"""How alike stretches of text are in their rarer words."""

from functools import cached_property

import numpy as np
from scipy import sparse

_MOST_COMPARED = 1500  # rows a side


class Likeness:
    """Cosines between rows of (1 + ln count) x ln(rows / rows with the term)."""

    def __init__(self, counts: sparse.csr_array) -> None:
        # Among very few rows, a shared word would otherwise weigh nothing.
        rarity = np.log(max(counts.shape[0], 10) / np.maximum(1, np.bincount(counts.indices)))
        weights = (1 + np.log(counts.data)) * rarity[counts.indices]
        row_of = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
        weights /= np.sqrt(np.maximum(np.bincount(row_of, weights**2), 1e-24))[row_of]
        self.rows = sparse.csr_array((weights, counts.indices.copy(), counts.indptr), counts.shape)

    @cached_property
    def cosines(self) -> np.ndarray:
        return np.minimum(1.0, (self.rows @ self.rows.T).toarray())

    def to_row(self, row: int) -> np.ndarray:
        return np.minimum(1.0, self.rows @ self.rows[[row]].toarray().ravel())

    def shared_terms(self, first: int, second: int) -> np.ndarray:
        """Those that add most to the two rows' cosine come first."""
        products = np.prod(self.rows[[first, second]].toarray(), axis=0)
        return np.argsort(-products, kind="stable")[: np.count_nonzero(products)]


def closest_rows(
    counts: sparse.csr_array, mine: np.ndarray, theirs: np.ndarray, wanted: int | None
) -> tuple[int, int]:
    """One row of each that share the most rare terms; the first is ``wanted``, if that is given."""
    if wanted is not None and wanted in mine:
        mine = np.array([wanted])
    mine, theirs = (rows[:: 1 + len(rows) // _MOST_COMPARED] for rows in (mine, theirs))
    rows = Likeness(counts[np.concatenate([mine, theirs])]).rows
    # Two short rows can be alike by chance, so longer ones weigh more.
    lengths = np.sqrt(np.diff(rows.indptr))
    scores = (rows[: len(mine)] @ rows[len(mine) :].T).toarray() * np.minimum.outer(
        lengths[: len(mine)], lengths[len(mine) :]
    )
    first, second = np.unravel_index(scores.argmax(), scores.shape)
    return int(mine[first]), int(theirs[second])
