"""The timeline explorer: it lays out the views, and offers Python what the mouse can do."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import ipywidgets
import numpy as np
import pandas as pd

from segexplore.errors import SegexploreError, check_index
from segexplore.results.timeline.timeline import Timeline, collection_of
from segexplore.text.dates import parse_times
from segexplore.text.vocabulary import find_term
from segexplore.views.theme import Figure
from segexplore.views.topic_layers import TimelineView, layers_figure
from segexplore.widgets.grid.explorer import GridExplorer
from segexplore.widgets.shell import Shell, tabs
from segexplore.widgets.topics.controls import settings_view, topic_names_view
from segexplore.widgets.topics.layers import baseline_view, layers_view, toolbar_view
from segexplore.widgets.topics.reader import topic_reader_view
from segexplore.widgets.topics.state import TimelineState, TopicSelection


class TimelineExplorer(Shell):
    """Linked views of a timeline. Made by `segexplore.explore`.

    Attributes
    ----------
    layers, reader
        The views. Each can be shown alone, and stays linked to the other.
    grid_explorer
        The explorer that `open_grid` made, while it is open.
    """

    def __init__(self, timeline: Timeline) -> None:
        state = self._state = TimelineState(collection_of(timeline))
        super().__init__(state)
        self.layers, self.reader = layers_view(state), topic_reader_view(state)
        self.grid_explorer: GridExplorer | None = None
        pages = tabs(
            Read=self.reader,
            Settings=settings_view(state),
            Names=topic_names_view(state),
            Export=self._export_view(state),
        )
        self._own = [toolbar_view(state), self._status, self.layers, baseline_view(state), pages]
        self._back = state.button("‹ Back to the timeline", self.close_grid)
        self.children = self._own
        state.observe(self._show_grid, "scene")

    @property
    def timeline(self) -> Timeline:
        """The timeline on screen, with its names and settings. Set it to show another."""
        return Timeline(self._state.collection)

    @timeline.setter
    def timeline(self, timeline: Timeline) -> None:
        self._state.show(collection_of(timeline))

    @property
    def selection(self) -> TopicSelection:
        """The selected ``topic``, ``segment``, ``term`` and ``document``, each possibly None."""
        view, terms = self._state.view, self._state.collection.text.tokens.terms
        term = None if view.term is None else terms[view.term]
        return TopicSelection(view.topic, view.segment, term, self._state.scene.document)

    def select(
        self,
        *,
        topic: int | None = None,
        segment: int | None = None,
        term: str | None = None,
        document: int | None = None,
    ) -> None:
        """Select as a click would. With no argument, select nothing."""
        contents = self._state.collection.text
        if topic is not None:
            self.timeline.documents(topic, segment)  # checks both
        elif (segment, term, document) != (None, None, None):
            raise SegexploreError("Give topic= too: segments and snippets belong to a topic.")
        self._state.look(
            None if document is None else check_index("document", document, len(contents)),
            topic=topic,
            segment=segment,
            term=None if term is None else find_term(contents.tokens, contents.analyzer, term),
        )

    def open_topic(self, topic: int | None) -> None:
        """Give one layer the full height; None shows all again."""
        self._state.open(
            None if topic is None else check_index("topic", topic, self.timeline.n_topics)
        )

    def zoom(self, start: Any = None, end: Any = None) -> None:
        """Zoom to the time between two dates or years. With no argument, zoom out."""
        first, last = self._state.collection.clock.position(parse_times([start, end])).clip(0, 1)
        window = float(np.nan_to_num(first)), float(np.nan_to_num(last, nan=1.0))
        if window[0] >= window[1]:
            raise SegexploreError(f"The collection has no time from {start!r} to {end!r}.")
        self._state.look(window=window)

    def show_baseline(self, shown: bool = True) -> None:
        """Show the paper's baseline below the result, with the scores of both."""
        self._state.compare(shown)

    def open_grid(self, topic: int | None = None) -> GridExplorer:
        """Fit a grid to one topic, or to the whole collection, and show it in the timeline's place."""
        self._state.fit_grid(topic)
        assert self.grid_explorer is not None
        return self.grid_explorer

    def close_grid(self) -> None:
        """Return to the timeline."""
        self._state.change(grid=None)

    def __repr__(self) -> str:
        return repr(self.timeline)

    def _show_grid(self, change: Any) -> None:
        if change.new.grid is not change.old.grid:
            # The explorer is not closed, so a user who holds it keeps the names given in it.
            self.grid_explorer = None if change.new.grid is None else GridExplorer(change.new.grid)
            shown: list[ipywidgets.Widget] = (
                [self._back, self.grid_explorer] if self.grid_explorer else self._own
            )
            self.children = shown

    def _result(self) -> Timeline:
        return self.timeline

    def _title(self) -> str:
        return self._state.collection.text.source.name or "Topics over time"

    def _figures(self) -> Mapping[str, Callable[[int], Figure]]:
        view = TimelineView(self._state.view.window, self._state.view.opened)
        return {"timeline": lambda width: layers_figure(self._state.collection, view, width)}

    def _tables(self) -> Mapping[str, Callable[[], pd.DataFrame]]:
        names = ("segments", "topics", "scores", "settings")
        return {name: partial(getattr, self.timeline, name) for name in names}
