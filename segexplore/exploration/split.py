"""A column as an explorer shows it: its largest few values, and who uses what."""

from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np

from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.grouping import Grouping

OTHERS = "(others)"
_SHOWN = 5


class Use(NamedTuple):
    name: str
    uses: int
    expected: float


@dataclass(frozen=True, eq=False)
class Split:
    text: TokenizedText
    grouping: Grouping
    start: int
    stop: int

    @cached_property
    def ranked(self) -> list[str]:
        """The values in view, those with the most words first."""
        words = np.diff(self.text.tokens.offsets)[self.start : self.stop]
        sizes = np.bincount(self.grouping.codes[self.start : self.stop], words + 1e-9)
        order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
        return [self.grouping.names[code] for code in order]

    def largest(self, most: int, chosen: str | None = None) -> list[str]:
        """Those in view that are largest in the whole text, so that a zoom keeps them and their order.

        The ``chosen`` value is among them, however small it is.
        """
        in_view = set(self.ranked)
        names = [name for name in self._whole.ranked if name in in_view][:most]
        if chosen in in_view and chosen not in names:
            names[-1] = chosen
        return names

    @cached_property
    def _whole(self) -> "Split":
        return Split(self.text, self.grouping, 0, len(self.text))

    def shown(self, most: int = _SHOWN) -> list[str]:
        return self.ranked if len(self.ranked) <= most + 1 else [*self.ranked[:most], OTHERS]

    def hues(self, names: list[str]) -> list[int]:
        """A value that is shown for the whole text keeps its colour in a zoom."""
        usual = self._whole.shown()
        free = (hue for hue in count() if hue >= len(usual) or usual[hue] not in names)
        return [usual.index(name) if name in usual else next(free) for name in names]

    def units_of(self, name: str) -> np.ndarray:
        """True for each unit with this value."""
        if name == OTHERS and name not in self.grouping.names:
            return ~np.isin(
                self.grouping.codes, list(map(self.grouping.code_of, self.ranked[:_SHOWN]))
            )
        return self.grouping.codes == self.grouping.code_of(name)

    def uses(self, per_unit: np.ndarray, units: np.ndarray, sizes: np.ndarray) -> list[Use]:
        """Who has these counts within these units, against each value's share of ``sizes`` there."""
        codes = self.grouping.codes[units]
        counts = np.bincount(codes, per_unit[units])
        shares = np.bincount(codes, sizes[units])
        expected = counts.sum() * shares / max(1, shares.sum())
        order = np.lexsort((-expected, -counts))
        return [
            Use(self.grouping.names[c], int(counts[c]), float(expected[c]))
            for c in order
            if shares[c]
        ]
