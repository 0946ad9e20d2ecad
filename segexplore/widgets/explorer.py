"""What the explorers of one text have in common: finding, themes, the vocabulary and Undo."""

from collections.abc import Callable
from functools import partial
from typing import Any

from segexplore.errors import check_choice
from segexplore.exploration import events
from segexplore.exploration.actions import history, naming, quoting, searching, vocabulary
from segexplore.exploration.handling import handled
from segexplore.exploration.state import Now
from segexplore.results.bookmark import Edit
from segexplore.text.units.columns import as_text
from segexplore.views.exports.figures import figure_names, scene_named, standalone_figure
from segexplore.views.screens.frame import Frame, Keeping
from segexplore.widgets.screen import Screen
from segexplore.widgets.workplace import Workplace

_FIGURE_WIDTH = 1000  # pixels


class Explorer(Workplace[Now]):
    def __init__(
        self,
        exploration: Now,
        frame_of: Callable[[Now, Keeping], Frame],
        part_frame_of: Callable[[str, Now], Frame],
        slider_id: str = "",
    ) -> None:
        super().__init__(exploration, frame_of, slider_id)
        self._part_frame_of: Callable[[str, Now], Frame] = part_frame_of

    def find(self, query: str) -> None:
        """Look up a query, as for `Corpus.search`; or go to a name, or to a label such as "Luke 3"."""
        self._change(lambda now: searching.finding(now, as_text(query)))

    def pin(self, name: str, query: str | None) -> None:
        """Draw the rate of a query as a theme under the picture. With None, remove it."""
        self._change(lambda now: naming.pinning(now, name, query))

    def quote(
        self, theme: str, unit: int, *, start: int = 0, stop: int | None = None, note: str = ""
    ) -> None:
        """Keep the characters ``start:stop`` of a unit under a theme, which is made if it is new."""
        self._change(lambda now: quoting.quoting(now, theme, unit, start, stop, note))

    def ignore(self, *words: str) -> None:
        """`Corpus.ignore`, from the next `refit`."""
        self._change(lambda now: vocabulary.editing(now, Edit("ignore", words)))

    def merge_words(self, *words: str) -> None:
        """`Corpus.merge_words`, from the next `refit`."""
        self._change(lambda now: vocabulary.editing(now, Edit("merge_words", words)))

    def join_phrase(self, phrase: str) -> None:
        """`Corpus.join_phrase`, from the next `refit`."""
        self._change(lambda now: vocabulary.editing(now, Edit("join_phrase", (phrase,))))

    def undo(self) -> None:
        """Take back the last change, such as an edit or a refit. What you wrote since stays."""
        self._change(history.undone)

    def redo(self) -> None:
        """Take back the last `undo`."""
        self._change(history.redone)

    def figure(self, name: str) -> Any:
        """One of the explorer's pictures as a plotly figure, on white and with a title."""
        import plotly.graph_objects as go

        now: Any = self._now
        scene = scene_named(now, check_choice("name", name, figure_names(now)))
        figure = standalone_figure(scene, _FIGURE_WIDTH)
        return go.Figure(figure["data"], figure["layout"] | {"template": "none"})

    def _part(self, name: str) -> Screen:
        part = self._new_screen(partial(self._part_frame_of, name))
        self._parts.append(part)
        return part

    def _next(self, now: Now, event: events.Event, stamp: int) -> Now:
        either: Any = now
        later: Now = handled(either, event, stamp, self._store.report)
        return later
