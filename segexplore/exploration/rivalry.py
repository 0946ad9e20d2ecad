"""The segmentations that are being compared with the one on screen, and their scores."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from segexplore.results.evaluation import Scores, evaluate
from segexplore.results.grid.level import Level
from segexplore.text.units.cuts import section_cuts

THIS_GRID = "this grid"
SECTIONS = "sections"


@dataclass(frozen=True, eq=False)
class Rivalry:
    level: Level
    wanted_reference: str
    tolerance: int

    @cached_property
    def segmentations(self) -> dict[str, np.ndarray]:
        """The cuts of each, by name."""
        text = self.level.text
        found = {THIS_GRID: self.level.edges[1:-1]}
        if len(text.sections) > 1:
            found[SECTIONS] = section_cuts(text)
        for rival in self.level.bookmark.rivals:
            if rival.covers(len(text)):
                cuts = [edge for edge in rival.edges if 0 < edge < len(text)]
                found[rival.name] = np.array(cuts, dtype=int)
        return found

    @property
    def reference(self) -> str:
        return self.wanted_reference if self.wanted_reference in self.segmentations else THIS_GRID

    @cached_property
    def scores(self) -> dict[str, Scores]:
        reference = self.segmentations[self.reference]
        n_units = len(self.level.text)
        return {
            name: evaluate(cuts, reference, n_units=n_units, tolerance=self.tolerance)
            for name, cuts in self.segmentations.items()
            if name != self.reference and n_units > 1
        }
