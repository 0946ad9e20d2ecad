"""What every explorer is: a screen over one exploration, with things to take away."""

import base64
from collections.abc import Callable
from functools import partial
from typing import Any, Generic

import ipywidgets

from segexplore.errors import check_choice
from segexplore.exploration import events
from segexplore.exploration.actions import history, naming, searching, vocabulary
from segexplore.exploration.handling import Either, handled
from segexplore.results.bookmark import Edit
from segexplore.text.units.columns import as_text
from segexplore.views.exports.figures import figure_names, scene_named, standalone_figure
from segexplore.views.exports.tables import public_result
from segexplore.views.screens.frame import Frame, Keeping
from segexplore.widgets.downloads import content_of, figure_bytes
from segexplore.widgets.keeper import Keeper
from segexplore.widgets.screen import Screen, close_all
from segexplore.widgets.store import Store

_FIGURE_WIDTH = 1000  # pixels
_PREVIEW_DPI = 130


class Explorer(ipywidgets.VBox, Generic[Either]):
    def __init__(
        self,
        exploration: Either,
        frame_of: Callable[[Either, Keeping], Frame],
        part_frame_of: Callable[[str, Either], Frame],
        slider_id: str = "",
    ) -> None:
        super().__init__(_dom_classes=["sx-explorer"])
        self._store: Store[Either] = Store(exploration)
        self._part_frame_of: Callable[[str, Either], Frame] = part_frame_of
        self._slider_id = slider_id
        self._keeper = Keeper(self._store)
        self._screen = self._new_screen(lambda now: frame_of(now, self._keeper.keeping))
        self._parts: list[ipywidgets.Widget] = [self._screen]
        self.children = [self._screen]

    def find(self, query: str) -> None:
        """Look up a query, as for `Corpus.search`; or go to a name, or to a label such as "Luke 3"."""
        self._change(lambda now: searching.finding(now, as_text(query)))

    def pin(self, name: str, query: str | None) -> None:
        """Draw the rate of a query as a theme under the picture. With None, remove the theme."""
        self._change(lambda now: naming.pinning(now, name, query))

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

        scene = scene_named(self._now, check_choice("name", name, figure_names(self._now)))
        figure = standalone_figure(scene, _FIGURE_WIDTH)
        return go.Figure(figure["data"], figure["layout"] | {"template": "none"})

    def download(self, name: str) -> None:
        """Have the browser save a file, such as "figure.pdf", "segments.csv" or "result.segx"."""
        self._screen.download(name, self._content(name))

    def close(self) -> None:
        """Close the explorer and all of its views."""
        if self.comm is not None:
            self._keeper.flush()
            for child in (*getattr(self, "_parts", ()), self.layout):
                close_all(child)
        super().close()

    def __repr__(self) -> str:
        return repr(public_result(self._now))

    @property
    def _now(self) -> Either:
        return self._store.state

    def _change(self, step: Callable[[Either], Either]) -> None:
        self._store.change(lambda now: step(now.saying()))

    def _new_screen(self, frame_of: Callable[[Either], Frame]) -> Screen:
        screen = Screen(self._store, frame_of, self._handle, self._slider_id)
        screen.on_shown = lambda: self._keeper.start()
        return screen

    def _part(self, name: str) -> Screen:
        part = self._new_screen(partial(self._part_frame_of, name))
        self._parts.append(part)
        return part

    def _handle(self, event: events.Event, stamp: int, _buffers: list[bytes]) -> None:
        def step(now: Either) -> Either:
            if isinstance(event, events.Keep):
                return self._handle_keeping(now, event)
            if not isinstance(event, events.Download):
                return handled(now, event, stamp, self._store.report)
            self._store.report(0.5, f"Making {event.name}")
            self.download(event.name)
            return now

        self._store.act(step)

    def _handle_keeping(self, now: Either, event: events.Keep) -> Either:
        later: Either = self._keeper.handled(now.saying(), event)
        return later

    def _content(self, name: str) -> bytes:
        return content_of(self._now, name)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """Where no widget can run, as on GitHub, the picture shows; and else the whole summary."""
        picture = figure_bytes(self._now, "figure", "png", _PREVIEW_DPI)
        return {
            **super()._repr_mimebundle_(**options),
            "text/plain": repr(self),
            "image/png": base64.b64encode(picture).decode(),
        }
