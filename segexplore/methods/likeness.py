"""How alike stretches of text are in their rarer words."""

from functools import cached_property

import numpy as np
from scipy import sparse

_MOST_COMPARED = 1500  # rows a side


class Likeness:
    """Cosines between rows of (1 + ln count) x ln(rows / rows with the term)."""

    def __init__(self, counts: sparse.csr_array) -> None:
        weights = counts.astype(float)
        # Among very few rows, a shared word would otherwise weigh nothing.
        n_rows = max(counts.shape[0], 10)
        weights.data = (1 + np.log(weights.data)) * np.log(n_rows / np.bincount(counts.indices))[
            counts.indices
        ]
        lengths = np.sqrt((weights**2).sum(axis=1))
        self.rows = (sparse.diags_array(1 / np.maximum(lengths, 1e-12)) @ weights).tocsr()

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
    lengths = np.sqrt(np.diff(rows.indptr))  # two short rows are alike by chance
    scores = (rows[: len(mine)] @ rows[len(mine) :].T).toarray() * np.minimum.outer(
        lengths[: len(mine)], lengths[len(mine) :]
    )
    first, second = np.unravel_index(scores.argmax(), scores.shape)
    return int(mine[first]), int(theirs[second])
