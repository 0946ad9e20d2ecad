"""The word occurrences of a corpus, laid out for the search."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from segexplore.kernel import kernel


class Points(NamedTuple):
    """Each occurrence twice: by block (a run of units that no cut divides), and by term.

    Indices are unsigned, which spares the compiled loops a test for negative ones.
    """

    block_starts: np.ndarray
    terms: np.ndarray
    term_starts: np.ndarray
    blocks: np.ndarray
    log_factorial: np.ndarray


def lay_out(block_counts: sparse.csr_array, log_factorial: np.ndarray) -> Points:
    def occurrences(matrix: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
        starts = np.concatenate([[0], np.cumsum(matrix.data)])[matrix.indptr]
        return starts.astype(np.uint32), np.repeat(matrix.indices.astype(np.uint32), matrix.data)

    return Points(*occurrences(block_counts), *occurrences(block_counts.T.tocsr()), log_factorial)


@kernel
def count_cells(
    points: Points, edges: np.ndarray, cluster_of: np.ndarray, counts: np.ndarray
) -> None:
    """Add the points to ``counts``, segments x clusters."""
    for segment in range(len(edges) - 1):
        row = counts[segment]
        for term in points.terms[
            points.block_starts[edges[segment]] : points.block_starts[edges[segment + 1]]
        ]:
            row[cluster_of[term]] += 1


def reordered(points: Points, order: np.ndarray) -> Points:
    """The same points, with the blocks in another order."""
    moved = points._replace(
        block_starts=np.empty_like(points.block_starts),
        terms=np.empty_like(points.terms),
        blocks=np.empty_like(points.blocks),
    )
    _reorder(points, order, moved)
    return moved


@kernel
def _reorder(points: Points, order: np.ndarray, moved: Points) -> None:
    filled = points.term_starts.copy()
    place = 0
    for block in range(len(order)):
        moved.block_starts[block] = place
        old = order[block]
        for term in points.terms[points.block_starts[old] : points.block_starts[old + 1]]:
            moved.terms[place] = term
            moved.blocks[filled[term]] = block
            filled[term] += 1
            place += 1
    moved.block_starts[len(order)] = place
