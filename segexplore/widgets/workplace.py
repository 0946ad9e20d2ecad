"""What every explorer is: a screen over one exploration, which is kept and can be taken away."""

import base64
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic

import ipywidgets

from segexplore.exploration import events
from segexplore.exploration.resuming import result_in
from segexplore.views.screens.frame import Frame, Keeping
from segexplore.widgets.downloads import content_of, figure_bytes, file_name
from segexplore.widgets.keeper import Keeper
from segexplore.widgets.screen import Screen, close_all
from segexplore.widgets.store import State, Store

_PREVIEW_DPI = 130


class Workplace(ipywidgets.VBox, Generic[State]):
    def __init__(
        self, exploration: State, frame_of: Callable[[State, Keeping], Frame], slider_id: str = ""
    ) -> None:
        super().__init__(_dom_classes=["sx-explorer"])
        self._store: Store[State] = Store(exploration)
        self._slider_id = slider_id
        self._keeper = Keeper(self._store)
        self._screen = self._new_screen(lambda now: frame_of(now, self._keeper.keeping))
        self._parts: list[ipywidgets.Widget] = [self._screen]
        self.children = [self._screen]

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
        return repr(result_in(self._now))

    @property
    def _now(self) -> State:
        return self._store.state

    def _change(self, step: Callable[[State], State]) -> None:
        self._store.change(lambda now: step(now.saying()))

    def _new_screen(self, frame_of: Callable[[State], Frame]) -> Screen:
        screen = Screen(self._store, frame_of, self._handle, self._slider_id)
        screen.on_shown = lambda: self._keeper.start()
        return screen

    def _next(self, now: State, event: events.Event, stamp: int) -> State:
        raise NotImplementedError

    def _handle(self, event: events.Event, stamp: int, _buffers: list[bytes]) -> None:
        def step(now: State) -> State:
            if isinstance(event, events.Keep):
                return self._handle_keeping(now, event)
            if not isinstance(event, events.Download):
                return self._next(now, event, stamp)
            self._store.report(0.5, f"Making {event.name}")
            self._screen.download(self._file_name(event.name), self._content(event.name))
            return now

        self._store.act(step)

    def _handle_keeping(self, now: State, event: events.Keep) -> State:
        later: State = self._keeper.handled(now.saying(), event)
        return later

    def _file_name(self, name: str) -> str:
        now: Any = self._now
        return file_name(now.title, name)

    def _content(self, name: str) -> bytes:
        return content_of(self._now, name)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """Where no widget can run, as on GitHub, the picture shows; and else the whole summary."""
        bundle = {**super()._repr_mimebundle_(**options), "text/plain": repr(self)}
        # An error here would take the explorer away. The Figure button reports the same error.
        with suppress(Exception):
            picture = figure_bytes(self._now, "figure", "png", _PREVIEW_DPI)
            bundle["image/png"] = base64.b64encode(picture).decode()
        return bundle
