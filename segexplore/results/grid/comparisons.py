"""A grid split by a column, and the segments that are most alike."""

import numpy as np
import pandas as pd
from scipy import sparse

from segexplore.methods.information import cell_counts
from segexplore.results.grid.level import Level
from segexplore.text.units.grouping import Grouping

_SHARED_WORDS = 8


def split_table(level: Level, grouping: Grouping) -> pd.DataFrame:
    segment_of = np.repeat(np.arange(level.n_segments), np.diff(level.edges))
    pairs, pair_of = np.unique(grouping.codes * level.n_segments + segment_of, return_inverse=True)
    members = sparse.csr_array(
        (np.ones(len(pair_of), dtype=np.int32), (pair_of, np.arange(len(pair_of))))
    )
    counts = cell_counts(members @ level.text.tokens.counts, level.cluster_of)
    rows, clusters = np.nonzero(counts)
    codes, segments = np.divmod(pairs[rows], level.n_segments)
    shares = counts.sum(axis=1)[rows] / level.counts.sum(axis=1)[segments]
    columns = {
        "segment": segments,
        "cluster": clusters,
        "count": counts[rows, clusters],
        "expected": shares * level.counts[segments, clusters],
    }
    return grouping.table(codes, columns)


def parallels_table(level: Level, segment: int | None, count: int) -> pd.DataFrame:
    numbers = np.arange(level.n_segments)
    firsts = numbers if segment is None else np.array([segment])
    cosines = level.likeness.cosines if segment is None else level.likeness.to_row(segment)[None]
    is_pair = level.fit.kind.are_apart(level, firsts) & (cosines > 0)
    rows, others = np.nonzero(is_pair & (firsts[:, None] < numbers) if segment is None else is_pair)
    best = np.argsort(-cosines[rows, others], kind="stable")[:count]
    rows = rows[best]
    others = others[best]
    words = level.text.tokens.words
    shared = [
        level.likeness.shared_terms(a, b)[:_SHARED_WORDS]
        for a, b in zip(firsts[rows].tolist(), others.tolist(), strict=True)
    ]
    return pd.DataFrame(
        {
            "segment": firsts[rows],
            "other": others,
            "similarity": cosines[rows, others],
            "words": pd.Series([words[terms].tolist() for terms in shared], dtype=object),
        }
    )
