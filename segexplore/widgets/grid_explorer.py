"""The grid explorer, as Python sees it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import ipywidgets

from segexplore.errors import check_choice, check_index
from segexplore.exploration.actions import grid_fits, rivals
from segexplore.exploration.actions.searching import term_of
from segexplore.exploration.grid import MEASURES, GridExploration
from segexplore.exploration.script import script_of
from segexplore.results.grid.grid import Grid, level_of
from segexplore.views.screens.grid import grid_frame, level_sketch, part_frame
from segexplore.widgets.explorer import Explorer
from segexplore.widgets.slider import DetailSlider


@dataclass(frozen=True)
class Selection:
    """What is selected in a grid explorer. ``cut`` is an index into ``grid.boundaries``."""

    segment: int | None = None
    cluster: int | None = None
    term: str | None = None
    cut: int | None = None


class GridExplorer(Explorer[GridExploration]):
    """Linked views of a grid. Made by `segexplore.explore`.

    Attributes
    ----------
    heatmap, trees, slider, words, timeline, reader, comparison
        The views. Each can be shown alone, and stays linked to the others.
    """

    def __init__(self, grid: Grid) -> None:
        exploration = GridExploration.of(level_of(grid))
        self.slider = DetailSlider()
        super().__init__(exploration, grid_frame, part_frame, self.slider.control.model_id)
        self._screen.sketch_of = level_sketch
        self.slider.tie_to(self._store)
        self._parts.append(self.slider)
        self.children = [self.slider, self._screen]

    @cached_property
    def heatmap(self) -> ipywidgets.Widget:
        """The heatmap between its trees."""
        return self._part("heatmap")

    @cached_property
    def trees(self) -> ipywidgets.Widget:
        """Both merge trees, without the heatmap."""
        return self._part("trees")

    @cached_property
    def words(self) -> ipywidgets.Widget:
        """The typical words of the selected cluster."""
        return self._part("words")

    @cached_property
    def timeline(self) -> ipywidgets.Widget:
        """The segments along the text."""
        return self._part("timeline")

    @cached_property
    def reader(self) -> ipywidgets.Widget:
        """The passages behind the selection."""
        return self._part("reader")

    @cached_property
    def comparison(self) -> ipywidgets.Widget:
        """This segmentation beside others."""
        return self._part("comparison")

    @property
    def grid(self) -> Grid:
        """The grid on screen, with its names and notes. Set it to show another."""
        return Grid(self._now.level)

    @grid.setter
    def grid(self, grid: Grid) -> None:
        self._change(lambda now: grid_fits.showing(now, level_of(grid)))

    @property
    def ratio(self) -> float:
        """The share that the slider shows. Setting it is ``grid.coarsen(ratio=...)``."""
        return self._now.level.slider_ratio

    @ratio.setter
    def ratio(self, ratio: float) -> None:
        self.grid = self.grid.coarsen(ratio=ratio)

    @property
    def measure(self) -> str:
        """What the colours show: ``"cmi"``, ``"count"`` or ``"ratio"`` (observed / expected)."""
        return self._now.measure

    @measure.setter
    def measure(self, measure: str) -> None:
        self._change(lambda now: replace(now, measure=check_choice("measure", measure, MEASURES)))

    @property
    def selection(self) -> Selection:
        """The selected ``segment``, ``cluster``, ``term`` and ``cut``, each possibly None."""
        focus = self._now.focus
        terms = self._now.text.tokens.terms
        term = None if self._now.anchor.term is None else terms[self._now.anchor.term]
        return Selection(focus.segment, focus.cluster, term, focus.cut)

    @selection.setter
    def selection(self, chosen: Selection) -> None:
        self.select(
            segment=chosen.segment, cluster=chosen.cluster, term=chosen.term, cut=chosen.cut
        )

    @property
    def window(self) -> tuple[int, int] | None:
        """The units in view, as in a slice; None for the whole text."""
        window = self._now.window
        return (window.start, window.stop) if window else None

    @property
    def script(self) -> str:
        """The Python that leads from the grid that was opened to the one on screen."""
        return script_of(self._now)

    def select(
        self,
        *,
        segment: int | None = None,
        cluster: int | None = None,
        term: str | None = None,
        cut: int | None = None,
    ) -> None:
        """Select as a click would. With no argument, select nothing."""
        number = None if term is None else term_of(self._now, term)
        self._change(lambda now: now.selecting(segment, cluster, number, cut))

    def zoom(self, first: str | int | None = None, last: str | int | None = None) -> None:
        """Zoom to a section, label or named range (through ``last``), or to a slice of units.

        With no argument, zoom out.
        """
        self._change(lambda now: now.zoomed(first, last))

    def refit(self, *, part: bool = False) -> None:
        """Fit again with the vocabulary edits; with ``part``, only what is zoomed into.

        Once you have added or removed a cut, the cuts on screen stay and only the words regroup.
        Names move to the most similar new parts. The others stay in ``grid.notes``.
        """
        refit = grid_fits.refitted_part if part else grid_fits.refitted
        self._change(lambda now: refit(now, self._store.report))

    def compare(self, name: str, cuts: Any, *, form: str = "auto", reference: bool = False) -> None:
        """Draw another segmentation above the heatmap: a grid, labels, or any ``form`` of `segexplore.compare`.

        With ``reference``, the others are scored against it.
        """
        self._change(
            lambda now: rivals.comparing(now, name, cuts, form, is_reference=bool(reference))
        )

    def add_cut(self, place: int | str) -> None:
        """Cut before this unit or label too, as `Grid.with_cuts` does. `refit` then regroups the words."""
        self._change(lambda now: grid_fits.adding_cut(now, now.text.span(place).start))

    def remove_cut(self, cut: int) -> None:
        """Remove ``grid.boundaries[cut]``, as `Grid.with_cuts` does."""
        boundaries = self.grid.boundaries
        unit = int(boundaries[check_index("cut", cut, len(boundaries))])
        self._change(lambda now: grid_fits.removing_cut(now, unit))
