"""The timeline explorer, as Python sees it."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import ipywidgets

from segexplore.errors import SegexploreError, check_index
from segexplore.exploration.actions import topics
from segexplore.exploration.actions.searching import term_of
from segexplore.exploration.timeline import TimelineExploration
from segexplore.results.timeline.timeline import Timeline, fit_of
from segexplore.views.screens.timeline import part_frame, timeline_frame
from segexplore.widgets.with_topics import ExplorerWithTopics, TopicSelection


class TimelineExplorer(ExplorerWithTopics[TimelineExploration]):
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

    @cached_property
    def layers(self) -> ipywidgets.Widget:
        """The topics over time."""
        return self._part("timeline")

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

    def show_baseline(self, shown: bool = True) -> None:
        """Show the paper's baseline below the result, with the scores of both."""
        self._change(lambda now: replace(now, shows_baseline=bool(shown)))
