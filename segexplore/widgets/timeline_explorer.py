"""The timeline explorer, as Python sees it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import ipywidgets

from segexplore.errors import SegexploreError, check_index
from segexplore.exploration import events
from segexplore.exploration.actions import topics
from segexplore.exploration.actions.searching import term_of
from segexplore.exploration.timeline import TimelineExploration
from segexplore.results.grid.grid import Grid
from segexplore.results.timeline.timeline import Timeline, fit_of
from segexplore.views.screens.timeline import part_frame, timeline_frame
from segexplore.widgets.explorer import Explorer
from segexplore.widgets.grid_explorer import GridExplorer


@dataclass(frozen=True)
class TopicSelection:
    """What is selected in a timeline. ``segment`` counts within the topic; ``document`` is a unit."""

    topic: int | None = None
    segment: int | None = None
    term: str | None = None
    document: int | None = None


class TimelineExplorer(Explorer[TimelineExploration]):
    """Linked views of a timeline. Made by `segexplore.explore`.

    Attributes
    ----------
    layers, reader
        The views. Each can be shown alone, and stays linked to the other.
    grid_explorer
        The explorer that `open_grid` made, while it is open.
    """

    def __init__(self, timeline: Timeline) -> None:
        super().__init__(TimelineExploration.of(fit_of(timeline)), timeline_frame, part_frame)
        self.grid_explorer: GridExplorer | None = None
        self._inner: dict[int, _InnerExplorer] = {}
        self._store.listeners.append(self._show_grid)

    @cached_property
    def layers(self) -> ipywidgets.Widget:
        """The topics over time."""
        return self._part("timeline")

    @cached_property
    def reader(self) -> ipywidgets.Widget:
        """The documents behind the selection."""
        return self._part("reader")

    @property
    def timeline(self) -> Timeline:
        """The timeline on screen, with its names and settings. Set it to show another."""
        return Timeline(self._now.fit)

    @timeline.setter
    def timeline(self, timeline: Timeline) -> None:
        self._change(lambda now: topics.showing(now, fit_of(timeline)))

    @property
    def selection(self) -> TopicSelection:
        """The selected ``topic``, ``segment``, ``term`` and ``document``, each possibly None."""
        focus = self._now.focus
        terms = self._now.text.tokens.terms
        term = None if focus.term is None else terms[focus.term]
        return TopicSelection(focus.topic, focus.segment, term, self._now.anchor.passage)

    def select(
        self,
        *,
        topic: int | None = None,
        segment: int | None = None,
        term: str | None = None,
        document: int | None = None,
    ) -> None:
        """Select as a click would. With no argument, select nothing."""
        if topic is not None:
            self.timeline.documents(topic, segment)  # This checks both numbers.
        elif segment is not None:
            raise SegexploreError("Give topic= too: a segment belongs to a topic.")
        unit = None if document is None else check_index("document", document, len(self._now.text))
        number = None if term is None else term_of(self._now, term)
        self._change(lambda now: now.selecting(topic, segment, number, unit))

    def open_topic(self, topic: int | None) -> None:
        """Give one layer the full height; None shows all again."""
        self._change(lambda now: now.opening(self._checked(topic)))

    def zoom(self, start: Any = None, end: Any = None) -> None:
        """Zoom from one date or year through another. With no argument, zoom out."""
        self._change(lambda now: now.zoomed_to_dates(start, end))

    def refit(self) -> None:
        """Find the topics again with the vocabulary edits. Names move to the most similar ones."""
        self._change(lambda now: topics.refitted(now, self._store.report))

    def show_baseline(self, shown: bool = True) -> None:
        """Show the paper's baseline below the result, with the scores of both."""
        self._change(lambda now: replace(now, shows_baseline=bool(shown)))

    def open_grid(self, topic: int | None = None) -> GridExplorer:
        """Show one topic, or the whole collection, as a grid in the timeline's place.

        Its names stay, and are saved with the timeline.
        """
        self._change(lambda now: topics.opening_grid(now, self._checked(topic), self._store.report))
        assert self.grid_explorer is not None
        return self.grid_explorer

    def close_grid(self) -> None:
        """Return to the timeline."""
        self._change(lambda now: replace(now, shown_grid=None))

    def _checked(self, topic: int | None) -> int | None:
        return None if topic is None else check_index("topic", topic, self.timeline.n_topics)

    def _show_grid(self) -> None:
        number = self._now.shown_grid
        inner = None
        if number is not None:
            inner = self._inner.get(number)
            if inner is None or not inner.is_current:
                inner = self._inner[number] = _InnerExplorer(self, number)
                self._parts.append(inner)
        self.grid_explorer = inner
        self.children = [inner or self._screen]


class _InnerExplorer(GridExplorer):
    """The grid of a topic. All that is done in it goes into its timeline's exploration."""

    def __init__(self, outer: TimelineExplorer, number: int) -> None:
        grid = outer._now.grids[number]
        super().__init__(Grid(grid.exploration.level))
        self._outer = outer
        self._number = number
        self._units = grid.units
        self._keeper = outer._keeper
        self._store.change(lambda _: grid.exploration)
        self._store.listeners.append(self._hand_over)

    @property
    def is_current(self) -> bool:
        """False once the outer explorer has been given another timeline."""
        return any(grid.units is self._units for grid in self._outer._now.grids)

    def _hand_over(self) -> None:
        if self.is_current:
            self._outer._store.change(lambda now: topics.with_grid(now, self._number, self._now))

    def _content(self, name: str) -> bytes:
        """What is saved from here is the whole timeline, with this grid in it."""
        if name != "result.segx" or not self.is_current:
            return super()._content(name)
        self._hand_over()
        return self._outer._content(name)

    def _handle(self, event: events.Event, stamp: int, buffers: list[bytes]) -> None:
        if isinstance(event, events.ShowGrid):
            self._outer.close_grid()
        elif isinstance(event, events.Keep):
            self._outer._handle(event, stamp, buffers)
            self._store.change(lambda now: now.saying(self._outer._now.message.text))
        else:
            super()._handle(event, stamp, buffers)
