"""Exploring a grid: refits, one's own cuts, and other segmentations beside it."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Any, Self

import numpy as np

from segexplore.errors import SegexploreError
from segexplore.exploration.base import Anchor
from segexplore.exploration.grid_browsing import GridBrowsing
from segexplore.progress import Report, silent
from segexplore.results.bookmark import Rival
from segexplore.results.evaluation import Scores, evaluate
from segexplore.results.grid.grid import Grid, level_of
from segexplore.results.grid.level import Level
from segexplore.results.grid.segment import segment, segment_at, segment_by
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.cuts import as_cuts, section_cuts

THIS_GRID, SECTIONS = "this grid", "sections"
_CLUSTERS_AFTER_A_CUT = 24


@dataclass(frozen=True, eq=False, kw_only=True)
class GridExploration(GridBrowsing):
    """``opened`` is the grid that the script starts from."""

    opened: Level
    reference: str = SECTIONS
    tolerance: int = 2
    # Whether a timeline lies behind this grid.
    is_inner: bool = False

    @classmethod
    def of(cls, level: Level, **options: Any) -> Self:
        return cls(result=replace(level.opening(), is_chosen=True), opened=level, **options)

    def showing(self, level: Level) -> Self:
        """Another level of this fit, or another grid. Its names take the place of these."""
        level = replace(level, is_chosen=True)
        if level.fit is self.fit:
            return self.at_level(replace(level, bookmark=self.bookmark))
        if level.text is self.text:
            later = self._succeeded_by(level, "showing another grid")
            return later._with_result(remarks=level.remarks).saying()
        return self.of(level, measure=self.measure, is_inner=self.is_inner)

    def refitted(self, *, part: bool = False, report: Report = silent) -> Self:
        if part and self.window is None:
            raise SegexploreError("Zoom into a part first, then refit it.")
        settings, corpus, vectors = self.fit.settings, self.edited_corpus, self.fit.vectors
        start = self.in_view.start if part else 0
        if part:
            units = slice(start, self.in_view.stop)
            corpus, vectors = corpus[units], None if vectors is None else vectors[units]
        if settings.by:
            grid = segment_by(
                corpus, settings.by, seed=settings.seed, effort=settings.effort, progress=report
            )
        elif settings.method == "given" and not part:
            grid = segment_at(corpus, self.fit.edges, seed=settings.seed, progress=report)
        else:
            grid = segment(
                corpus,
                method=settings.requested,
                n_segments=None if part else settings.n_segments,
                embeddings=vectors,
                within=settings.within or None,
                seed=settings.seed,
                effort=settings.effort,
                progress=report,
            )
        level = level_of(grid)
        if part:
            return self._refitted_as(level.readable(), "refit", start).zoomed()
        if not self.level.is_finest:  # the same detail, so that before and after compare
            level = level.with_count("segment", min(level.n_segments, self.level.n_segments))
            level = level.with_count("cluster", min(level.n_clusters, self.level.n_clusters))
        return self._refitted_as(level, "refit")

    def _with_text(self, text: TokenizedText, what: str, report: Report) -> Self:
        changed = self.at_level(replace(self.level, fit=replace(self.fit, text=text)))
        if self.bookmark.split in (self.fit.settings.by, self.fit.settings.within):
            return self._refitted_as(changed.refitted(report=report).level, what)
        return self._succeeded_by(changed.level, what)

    def with_cut(self, unit: int, report: Report = silent) -> Self:
        recut = self._recut(np.union1d(self.level.edges, [unit]), report)
        return recut.anchored(Anchor(unit, at_cut=True))

    def without_cut(self, unit: int, report: Report = silent) -> Self:
        if unit not in self.level.edges[1:-1]:
            raise SegexploreError(f"There is no cut before {self.text.labels[unit]}.")
        recut = self._recut(np.setdiff1d(self.level.edges, [unit]), report)
        return recut.anchored(Anchor(unit, passage=unit))

    def _recut(self, edges: np.ndarray, report: Report) -> Self:
        """Make the cuts on screen, as edited, the user's own; the fit stays to compare with."""
        if self.fit.settings.by:
            raise SegexploreError("This grid groups values, so it has no cuts to add or remove.")
        seed = self.fit.settings.seed
        level = level_of(segment_at(self.edited_corpus, edges, seed=seed, progress=report))
        level = level.with_count("cluster", min(level.n_clusters, _CLUSTERS_AFTER_A_CUT))
        recut = self._refitted_as(level, "cut")
        if self.fit.settings.method == "given":
            return recut
        return recut.comparing("the fit", self.level.edges)

    def _refitted_as(self, level: Level, what: str, start: int = 0) -> Self:
        later = self._succeeded_by(replace(level, is_chosen=True), what, start)
        if self.fit.settings.by:  # its units are in another order
            later = replace(later, window=None)
        if not level.fit.texts and self.picture == "panels":
            later = replace(later, picture="heatmap")
        return later._with_bookmark(edits=())

    @cached_property
    def segmentations(self) -> dict[str, np.ndarray]:
        """The cuts of all that is being compared."""
        found = {THIS_GRID: self.level.edges[1:-1]}
        if len(self.text.sections) > 1:
            found[SECTIONS] = section_cuts(self.text)
        for name, cuts in self.bookmark.rivals:
            found[name] = np.array([cut for cut in cuts if 0 < cut < len(self.text)], dtype=int)
        return found

    @property
    def reference_name(self) -> str:
        return self.reference if self.reference in self.segmentations else THIS_GRID

    @cached_property
    def scores(self) -> dict[str, Scores]:
        gold, size = self.segmentations[self.reference_name], len(self.text)
        return {
            name: evaluate(cuts, gold, n_units=size, tolerance=self.tolerance)
            for name, cuts in self.segmentations.items()
            if name != self.reference_name and size > 1
        }

    def comparing(self, name: str, cuts: Any) -> Self:
        if isinstance(cuts, Grid):
            if len(cuts.corpus) != len(self.text):
                raise SegexploreError("That grid is of a text of another length.")
            cuts = cuts.boundaries
        name = f"{name} (yours)" if name in (THIS_GRID, SECTIONS) else str(name)
        rival = Rival(name, tuple(as_cuts(cuts, len(self.text), self.text).tolist()))
        return self._with_bookmark(rivals=(*self.without_rival(name).bookmark.rivals, rival))

    def comparing_typed(self, places: str) -> Self:
        """Labels or unit numbers, with commas between them."""
        typed = [place.strip() for place in places.split(",") if place.strip()]
        if not typed:
            raise SegexploreError("Type where your cuts fall first, with commas between them.")
        return self.comparing("your cuts", [int(p) if p.isdecimal() else p for p in typed])

    def without_rival(self, name: str) -> Self:
        return self._with_bookmark(rivals=tuple(r for r in self.bookmark.rivals if r.name != name))

    @property
    def fitted_method(self) -> str:
        """The method of the last fit that sought its own cuts."""
        fits = [self.fit, *(step.before.fit for step in reversed(self.history))]
        return next((fit.settings.method for fit in fits if fit.settings.method != "given"), "grid")

    def comparing_another_seed(self, report: Report = silent) -> Self:
        if self.fitted_method == "cohesion":
            raise SegexploreError(
                "Cohesion is exact: every seed gives the same cuts. Test stability instead."
            )
        seeds = count(self.fit.settings.seed + 1)
        seed = next(seed for seed in seeds if f"seed {seed}" not in self.segmentations)
        other = segment(
            Grid(self.level).corpus,
            method="grid",
            within=self.fit.settings.within or None,
            seed=seed,
            progress=report,
        )
        other = other.coarsen(n_segments=min(self.level.n_segments, other.n_segments))
        return self.comparing(f"seed {seed}", other)

    def comparing_other_method(self, report: Report = silent) -> Self:
        method = "cohesion" if self.fitted_method == "grid" else "grid"
        corpus, wanted = Grid(self.level).corpus, self.level.n_segments
        return self.comparing(
            method, segment(corpus, method=method, n_segments=wanted, progress=report)
        )

    def with_stability(self, report: Report = silent) -> Self:
        # One process: on Binder, more would share one core and too little memory.
        tested = Grid(self.level).with_stability(n_jobs=1, progress=report)
        return self.at_level(level_of(tested)).opening_panel("compare")  # which says what holds
