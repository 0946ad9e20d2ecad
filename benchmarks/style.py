"""Telling the two narrators of Bleak House apart by the commonest words, beside Burrows' Delta."""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

import segexplore as sx

# These chapters are Esther's (model-labelled).
ESTHER = [3, 4, 5, 6, 8, 9, 13, 14, 15, 17, 18, 23, 24, 30, 31, 35, 36, 37, 38, 43, 44, 45]
ESTHER += [50, 51, 52, 57, 59, 60, 61, 62, 64, 65, 67]
NEAR = 30  # units


def deltas(counts: np.ndarray) -> np.ndarray:
    """Each row's shares of the words, as z-scores. Delta is the mean distance between two such rows."""
    shares = counts / np.maximum(1, counts.sum(axis=1, keepdims=True))
    return (shares - shares.mean(axis=0)) / shares.std(axis=0)


def cuts_by_delta(counts: np.ndarray, count: int) -> list[int]:
    """Rolling Delta: the places where the units before and after differ most."""
    before = np.cumsum(counts, axis=0)
    windows = deltas(before[2 * NEAR :] - before[: -2 * NEAR])
    distances = np.abs(windows[2 * NEAR :] - windows[: -2 * NEAR]).mean(axis=1)
    cuts: list[int] = []
    for place in np.argsort(-distances) + 2 * NEAR + 1:
        if len(cuts) < count and all(abs(place - cut) > 2 * NEAR for cut in cuts):
            cuts.append(int(place))
    return sorted(cuts)


def main(data: Path) -> None:
    book = sx.read(data / "books" / "bleak-house.txt.gz")
    book = book[book.units.section.str.match("CHAPTER", na=False).to_numpy()]
    style = book.commonest()
    chapters, names = style.units.section.factorize()
    is_esther = np.isin(np.arange(1, len(names) + 1), ESTHER)
    terms = style.vocabulary.term
    uses = [Counter(style.tokens(unit)) for unit in range(len(style))]
    counts = np.array([[used[term] for term in terms] for used in uses])

    groups = sx.segment_by(style, "section", progress=False).coarsen(n_segments=2).groups
    by_chapter = np.array([counts[chapters == n].sum(axis=0) for n in range(len(names))])
    tree = linkage(deltas(by_chapter), "complete", metric="cityblock")
    ward = linkage(deltas(by_chapter), "ward")
    answers = {
        "grid": groups[names].to_numpy() == 0,
        "Delta, complete linkage": fcluster(tree, 2, "maxclust") == 1,
        "Delta's z-scores, Ward": fcluster(ward, 2, "maxclust") == 1,
    }
    for name, is_first in answers.items():
        right = max((is_first == is_esther).sum(), (is_first != is_esther).sum())
        print(f"{name}: {right} of {len(names)} chapters")

    changes = np.flatnonzero(np.diff(is_esther[chapters])) + 1
    found = {
        "grid, style": sx.segment(style, n_segments=len(changes) + 1, progress=False).boundaries,
        "grid, subjects": sx.segment(book, n_segments=len(changes) + 1, progress=False).boundaries,
        "rolling Delta": cuts_by_delta(counts, len(changes)),
    }
    for name, cuts in found.items():
        n_near = sum(np.abs(np.subtract(cuts, change)).min() <= NEAR for change in changes)
        print(f"{name}: {n_near} of {len(changes)} changes within {NEAR} units")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
