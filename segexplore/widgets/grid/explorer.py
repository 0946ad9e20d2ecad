"""The grid explorer: it lays out the views, and offers Python what the mouse can do."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

import ipywidgets
import numpy as np
import pandas as pd

from segexplore.errors import check_choice
from segexplore.results.grid import tables
from segexplore.results.grid.grid import Grid, level_of
from segexplore.views.heatmap import MEASURES, Focus, heatmap_figure, trees_figure
from segexplore.views.segment_timeline import segment_timeline_figure
from segexplore.views.theme import Figure
from segexplore.widgets.grid.comparison import comparison_view
from segexplore.widgets.grid.detail import detail_view
from segexplore.widgets.grid.heatmap import heatmap_view, trees_view
from segexplore.widgets.grid.names import names_view
from segexplore.widgets.grid.navigation import find_view, trail_view, zoom_view
from segexplore.widgets.grid.reader import grid_reader_view
from segexplore.widgets.grid.scene import Selection
from segexplore.widgets.grid.sections import sections_view
from segexplore.widgets.grid.slider import slider_view
from segexplore.widgets.grid.state import GridState
from segexplore.widgets.grid.timeline import timeline_view
from segexplore.widgets.grid.vocabulary import vocabulary_view
from segexplore.widgets.grid.words import words_view
from segexplore.widgets.shell import Shell, tabs
from segexplore.widgets.state import row


class GridExplorer(Shell):
    """Linked views of a grid. Made by `segexplore.explore`.

    Attributes
    ----------
    heatmap, trees, slider, words, timeline, reader, comparison
        The views. Each can be shown alone, and stays linked to the others.
    """

    def __init__(self, grid: Grid) -> None:
        level = level_of(grid)
        state = self._state = GridState(level.readable() if level.is_finest else level)
        super().__init__(state)
        self.heatmap, self.slider = heatmap_view(state), slider_view(state)
        self.words, self.timeline = words_view(state), timeline_view(state)
        self.reader, self.comparison = grid_reader_view(state), comparison_view(state)
        self.children = [
            row(self.slider, find_view(state)),
            self._status,
            trail_view(state),
            _picture(state, self.heatmap, self.words),
            tabs(
                Read=self.reader,
                Segments=self.timeline,
                View=ipywidgets.VBox([zoom_view(state), detail_view(state), sections_view(state)]),
                Compare=self.comparison,
                Vocabulary=vocabulary_view(state),
                Names=names_view(state),
                Export=self._export_view(state),
            ),
        ]

    @cached_property
    def trees(self) -> ipywidgets.Widget:
        """Both merge trees, without the heatmap."""
        return trees_view(self._state)

    @property
    def grid(self) -> Grid:
        """The grid on screen, with its names and notes. Set it to show another."""
        return self._state.grid

    @grid.setter
    def grid(self, grid: Grid) -> None:
        self._state.show(grid)

    @property
    def ratio(self) -> float:
        """The share that the slider shows. Setting it is ``grid.coarsen(ratio=...)``."""
        return self._state.level.share

    @ratio.setter
    def ratio(self, ratio: float) -> None:
        self.grid = self.grid.coarsen(ratio=ratio)

    @property
    def measure(self) -> str:
        """What the colours show: ``"cmi"``, ``"count"`` or ``"ratio"`` (observed / expected)."""
        return self._state.scene.measure

    @measure.setter
    def measure(self, measure: str) -> None:
        self._state.change(measure=check_choice("measure", measure, MEASURES))

    @property
    def selection(self) -> Selection:
        """The selected ``segment``, ``cluster``, ``term`` and ``cut``, each possibly None."""
        focus, terms = self._state.focus, self._state.level.text.tokens.terms
        term = None if focus.term is None else terms[focus.term]
        return Selection(focus.segment, focus.cluster, term, focus.cut)

    @selection.setter
    def selection(self, chosen: Selection) -> None:
        self.select(
            segment=chosen.segment, cluster=chosen.cluster, term=chosen.term, cut=chosen.cut
        )

    @property
    def window(self) -> tuple[int, int] | None:
        """The units in view, as in a slice; None for the whole text."""
        window = self._state.scene.window
        return (window.start, window.stop) if window else None

    @property
    def script(self) -> str:
        """The Python that repeats the vocabulary edits and refits made here."""
        return self._state.script()

    def select(
        self,
        *,
        segment: int | None = None,
        cluster: int | None = None,
        term: str | None = None,
        cut: int | None = None,
    ) -> None:
        """Select as a click would. With no argument, select nothing."""
        self._state.select(
            segment, cluster, None if term is None else self._state.term_of(term), cut
        )

    def find(self, query: str) -> None:
        """Go to a word in any inflection, or to a label such as "Luke 3"."""
        self._state.find(query)

    def zoom(self, first: str | int | None = None, last: str | int | None = None) -> None:
        """Zoom to a section, label or named range (through ``last``), or to a slice of units.

        With no argument, zoom out.
        """
        self._state.zoom(first, last)

    def ignore(self, *words: str) -> None:
        """`Corpus.ignore`, from the next `refit`."""
        self._state.edit(self._state.scene.corpus.ignore(*words))

    def merge_words(self, *words: str) -> None:
        """`Corpus.merge_words`, from the next `refit`."""
        self._state.edit(self._state.scene.corpus.merge_words(*words))

    def join_phrase(self, phrase: str) -> None:
        """`Corpus.join_phrase`, from the next `refit`."""
        self._state.edit(self._state.scene.corpus.join_phrase(phrase))

    def refit(self, *, part: bool = False) -> None:
        """Fit again with the vocabulary edits; with ``part``, only what is zoomed into.

        Names move to the most similar new parts. The others stay in ``grid.notes``.
        """
        self._state.refit(part=part)

    def compare(self, name: str, cuts: Grid | Iterable[int | str]) -> None:
        """Add a strip to the comparison: another grid, or cuts as unit numbers or labels."""
        self._state.compare(name, cuts)

    def add_cut(self, place: int | str) -> None:
        """Cut before this unit or label too, and cluster the words anew for the cuts on screen."""
        self._state.add_cut(self._state.level.text.span(place).start)

    def remove_cut(self, cut: int) -> None:
        """Remove ``grid.boundaries[cut]``, and cluster the words anew."""
        self._state.remove_cut(cut)

    def undo(self) -> None:
        """Take back the last edit or refit."""
        self._state.undo()

    def __repr__(self) -> str:
        return repr(self.grid)

    def _title(self) -> str:
        level, window = self._state.level, self._state.scene.window
        names = [level.text.source.name, window.name if window else "", level.reading()]
        return ": ".join(filter(None, names))

    def _figures(self) -> Mapping[str, Callable[[int], Figure]]:
        level, focus = self._state.level, Focus(window=self._state.scene.window)
        return {
            "heatmap": lambda width: heatmap_figure(level, focus, width, self.measure),
            "trees": lambda width: trees_figure(level, focus, width),
            "timeline": lambda width: segment_timeline_figure(level, focus, width),
        }

    def _tables(self) -> Mapping[str, Callable[[], pd.DataFrame]]:
        grid, level = self.grid, self._state.level

        def words() -> pd.DataFrame:
            terms = np.concatenate(level.typical_terms)
            return tables.words_table(level, terms).assign(cluster=level.cluster_of[terms])

        offered = {
            "segments": lambda: grid.segments,
            "clusters": lambda: grid.clusters,
            "words": words,
            "cmi": lambda: pd.DataFrame(grid.cmi).rename_axis("segment"),
            "counts": lambda: pd.DataFrame(grid.counts).rename_axis("segment"),
            "merges": lambda: grid.merges,
            "notes": lambda: grid.notes,
        }
        has_sections = level.text.sections or level.annotations.ranges
        return offered | ({"sections": grid.by_section} if has_sections else {})

    def _result(self) -> Grid:
        return self.grid


def _picture(state: GridState, *views: ipywidgets.Widget) -> ipywidgets.Box:
    """Where no structure was found there is no picture; the status above says why."""
    box = ipywidgets.Box(views, _dom_classes=["sx-main"])
    state.follow(
        lambda: setattr(box.layout, "display", "none" if state.level.fit.found_nothing else None)
    )
    return box
