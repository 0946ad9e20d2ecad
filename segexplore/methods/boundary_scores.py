"""How well two segmentations agree, for many texts at once.

The texts lie in a row, and a segmentation is a flag for each unit that follows a cut.
"""

from collections.abc import Sequence
from itertools import chain, combinations
from typing import NamedTuple

import numpy as np

_NEAR_MISS = 0.5  # A cut that is off by one unit earns this much (Fournier 2013).


class Edits(NamedTuple):
    """For each text: the cuts that match, the pairs that are one unit apart, and the other cuts."""

    matches: np.ndarray
    near_misses: np.ndarray
    misses: np.ndarray

    @property
    def earned(self) -> np.ndarray:
        return self.matches + _NEAR_MISS * self.near_misses

    @property
    def possible(self) -> np.ndarray:
        return self.matches + self.near_misses + self.misses

    @property
    def similarity(self) -> np.ndarray:
        """Boundary similarity. Two segmentations with no cut agree fully."""
        return np.where(self.possible > 0, self.earned / np.maximum(self.possible, 1), 1.0)


class TextsInARow:
    def __init__(self, lengths: Sequence[int]) -> None:
        self.lengths = np.array(lengths, dtype=np.int64)
        self.stops = np.cumsum(self.lengths)
        self.starts = self.stops - self.lengths
        self.text_of = np.repeat(np.arange(len(lengths)), self.lengths)

    def flags(self, cuts: Sequence[Sequence[int]]) -> np.ndarray:
        """``cuts`` are those of each text."""
        places = np.fromiter(chain.from_iterable(cuts), dtype=np.int64)
        flags = np.zeros(len(self.text_of), dtype=bool)
        flags[places + np.repeat(self.starts, [len(own) for own in cuts])] = True
        return flags

    def counts(self, flags: np.ndarray) -> np.ndarray:
        return np.add.reduceat(flags, self.starts, dtype=np.int64)

    def usual_windows(self, reference: np.ndarray) -> np.ndarray:
        """Half the reference's mean segment length, rounded, and at least 1."""
        halves = np.round(self.lengths / (self.counts(reference) + 1) / 2).astype(np.int64)
        return np.maximum(1, np.minimum(halves, self.lengths - 1))

    def window_errors(
        self, cuts: np.ndarray, reference: np.ndarray, windows: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Pk and WindowDiff, over all pairs of units that are a window apart."""
        units = np.arange(len(cuts))
        partners = units + windows[self.text_of]
        has_partner = partners < self.stops[self.text_of]
        partners = np.where(has_partner, partners, units)

        def cuts_between(flags: np.ndarray) -> np.ndarray:
            so_far = np.cumsum(flags)
            return so_far[partners] - so_far

        found = cuts_between(cuts)
        wanted = cuts_between(reference)
        n_pairs = self.counts(has_partner)
        pk = share_of(self.counts((found > 0) != (wanted > 0)), n_pairs)
        return pk, share_of(self.counts(found != wanted), n_pairs)

    def edits(self, first: np.ndarray, second: np.ndarray) -> Edits:
        difference = first.astype(np.int8) - second
        may_pair = np.append(difference[:-1] * difference[1:] < 0, False)
        # In a run of cuts that take turns, the pairs are made from the left and never overlap.
        units = np.arange(len(first))
        run_starts = np.maximum.accumulate(np.where(may_pair, 0, units + 1))
        near_misses = self.counts(may_pair & ((units - run_starts) % 2 == 0))
        misses = self.counts(first != second) - 2 * near_misses
        return Edits(self.counts(first & second), near_misses, misses)

    def fleiss_pi(self, coders: Sequence[np.ndarray]) -> float:
        """Agreement on boundary similarity, less what chance gives. Each text needs two units."""
        pairs = [self.edits(first, second) for first, second in combinations(coders, 2)]
        possible = sum(edits.possible.sum() for edits in pairs)
        if not possible:
            return np.nan
        observed = sum(edits.earned.sum() for edits in pairs) / possible
        by_chance = np.mean([self.counts(flags) / (self.lengths - 1) for flags in coders]) ** 2
        return float((observed - by_chance) / (1 - by_chance)) if by_chance < 1 else np.nan


def share_of(parts: np.ndarray, wholes: np.ndarray) -> np.ndarray:
    """A share of nothing is NaN."""
    return np.where(wholes > 0, parts / np.maximum(wholes, 1), np.nan)
