"""The segmentations that are being compared with the one on screen, and their scores."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from segexplore.results.comparison.study import disputed_cuts
from segexplore.results.evaluation import Scores, evaluate
from segexplore.results.grid.level import Level
from segexplore.text.units.cuts import section_cuts

THIS_GRID = "this grid"
SECTIONS = "sections"


@dataclass(frozen=True, eq=False)
class Rivalry:
    level: Level
    tolerance: int
    between: tuple[str, ...] = ()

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
        wanted = self.level.bookmark.reference
        return wanted if wanted in self.segmentations else THIS_GRID

    @property
    def reference_cuts(self) -> set[int] | None:
        """None unless there is a reference other than the grid itself."""
        if self.reference == THIS_GRID:
            return None
        return set(self.segmentations[self.reference].tolist())

    @cached_property
    def contenders(self) -> list[str]:
        """Those that a person has brought, the reference among them. One alone is set against the grid."""
        rivals = {rival.name for rival in self.level.bookmark.rivals}
        names = [name for name in self.segmentations if name in rivals]
        if self.reference not in (*names, THIS_GRID):
            names.insert(0, self.reference)
        return names if len(names) != 1 else [*names, THIS_GRID]

    @cached_property
    def disagreements(self) -> list[int]:
        is_pair = self.between and set(self.between) <= set(self.segmentations)
        names = self.between if is_pair else self.contenders
        return disputed_cuts([self.segmentations[name].tolist() for name in names])

    def cutting_before(self, unit: int) -> list[str]:
        return [name for name in self.contenders if unit in self.segmentations[name]]

    @cached_property
    def scores(self) -> dict[str, Scores]:
        reference = self.segmentations[self.reference]
        n_units = len(self.level.text)
        return {
            name: evaluate(cuts, reference, n_units=n_units, tolerance=self.tolerance)
            for name, cuts in self.segmentations.items()
            if name != self.reference and n_units > 1
        }
