"""The widget that shows frames, and passes a browser's events back.

Nothing large is in any widget's state, which a reopened notebook must restore at once. Each view
in the browser asks for what it needs. The messages go through a plain box, because anywidget drops
its own for good when a slow machine takes over two seconds to start it.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import anywidget
import ipywidgets
import msgspec
import traitlets

from segexplore.exploration.events import Event, Failure, decoded
from segexplore.results.topics.across_cases import CaseFit
from segexplore.views.assets import STYLE, bundled, plotly_script
from segexplore.views.pictures.cells import all_levels
from segexplore.views.pictures.look import Size, packed
from segexplore.views.pictures.topics_by_cases import case_levels
from segexplore.views.scene import Picture
from segexplore.views.screens.frame import Frame
from segexplore.views.templating import as_json, render
from segexplore.widgets.store import Store, described

_TRIAL_SIZE = Size(600, 400)
Handler = Callable[[Event, int, list[bytes]], None]


class _Request(msgspec.Struct, tag=True):
    view: str


class Watch(_Request):
    """The view has shown the frame ``serial``, and has room for pictures of these ``sizes``."""

    serial: int
    sizes: dict[str, Size]
    insists: bool


class Act(_Request):
    stamp: int
    event: dict[str, Any]


class Library(_Request):
    pass


class Leave(_Request):
    pass


@dataclass
class _View:
    """What one view in a browser has been sent."""

    serial: int = 0
    is_waiting: bool = False
    sizes: dict[str, Size] = field(default_factory=dict)
    state: object = None
    frame: Frame = field(default_factory=lambda: Frame(""))
    drawn: dict[str, tuple[Picture, Size]] = field(default_factory=dict)
    painted_fit: object = None
    sketched: object = None


class _Script(anywidget.AnyWidget):
    _esm = bundled("views/scripts/widget.js")
    _css = STYLE
    channel_id = traitlets.Unicode().tag(sync=True)
    slider_id = traitlets.Unicode().tag(sync=True)


class Screen(ipywidgets.Box):
    def __init__(
        self,
        store: Store[Any],
        frame_of: Callable[[Any], Frame],
        handle: Handler,
        slider_id: str = "",
    ) -> None:
        super().__init__(_dom_classes=["sx-screen"])
        self.children = [_Script(channel_id=self.model_id, slider_id=slider_id)]
        self._store = store
        self._frame_of = frame_of
        self._handle = handle
        self._views: dict[str, _View] = {}  # The view that was used last comes last.
        self._serving = threading.RLock()
        self._last_good: Any = None
        self.on_shown: Callable[[], None] = lambda: None
        # From the state that a view shows and a later one, a frame to send ahead of the whole.
        self.sketch_of: Callable[[Any, Any], Frame | None] = lambda _before, _now: None
        self.on_msg(lambda _, content, buffers: self._receive(content, buffers))
        store.listeners.append(self._serve)
        store.progress_listeners.append(self._show_progress)

    def download(self, name: str, content: bytes) -> None:
        """Have the browser save a file."""
        self.send(
            {"type": "file", "view": next(reversed(self._views), None), "name": name}, [content]
        )

    def _show_progress(self, fraction: float, stage: str) -> None:
        self.send({"type": "progress", "fraction": fraction, "stage": stage})

    def _receive(self, content: dict[str, Any], buffers: list[memoryview]) -> None:
        request = msgspec.convert(content, Watch | Act | Library | Leave)
        with self._serving:
            view = self._views[request.view] = self._views.pop(request.view, _View())
            if isinstance(request, Leave):
                del self._views[request.view]
        if isinstance(request, Library):
            self.send({"type": "library", "view": request.view}, [plotly_script().encode()])
        elif isinstance(request, Watch):
            self.on_shown()
            if request.insists and request.serial != view.serial:
                view = self._views[request.view] = _View(view.serial, is_waiting=True)
            view.sizes = request.sizes
            view.is_waiting |= request.serial == view.serial
            self._serve()
        elif isinstance(request, Act):
            try:
                event = decoded(request.event)
            except msgspec.ValidationError as error:
                event = Failure(described(error))
            self._handle(event, request.stamp, list(map(bytes, buffers)))
            self.send({"type": "done", "view": request.view})

    def _serve(self) -> None:
        failure = ""
        with self._serving:
            for name, view in self._views.items():
                if not view.is_waiting:
                    continue
                try:
                    news = self._news_for(view)
                except Exception as error:
                    failure = described(error)
                    news = self._news_of_failure(view, failure)
                if news:
                    view.serial += 1
                    view.is_waiting = False
                    # As bytes, the JSON passes through the server without being looked into.
                    payload = as_json(news | {"serial": view.serial}).encode()
                    self.send({"type": "frame", "view": name}, [payload])
        if failure and self._last_good is not None:
            self._store.change(lambda state: self._drawable(state).saying(failure, is_error=True))

    def _news_for(self, view: _View) -> dict[str, Any] | None:
        state = self._store.state
        is_new = state is not view.state
        may_sketch = is_new and view.state is not None and view.sketched is not state
        sketch = self.sketch_of(view.state, state) if may_sketch else None
        frame = sketch or (self._frame_of(state) if is_new else view.frame)
        pictures = frame.pictures
        wanted = {
            name: (pictures[name], size) for name, size in view.sizes.items() if name in pictures
        }
        figures = {
            name: packed(picture.figure(size))
            for name, (picture, size) in wanted.items()
            if view.drawn.get(name) != (picture, size)
        }
        levels = None
        if frame.fit and "heatmap" in figures and frame.fit is not view.painted_fit:
            fit = frame.fit
            levels = packed(case_levels(fit) if isinstance(fit, CaseFit) else all_levels(fit))
            view.painted_fit = frame.fit
        view.drawn = wanted
        news = {"html": frame.html, "stamp": frame.stamp, "figures": figures, "levels": levels}
        if sketch:
            view.sketched = state
            return news
        view.state = state
        view.frame = frame
        # Its pictures are drawn only once the browser has said how much room they have.
        if wanted or not pictures:
            self._last_good = state
        return news if is_new or figures else None

    def _news_of_failure(self, view: _View, failure: str) -> dict[str, Any] | None:
        """With no good screen to go back to, all that can be offered is Save."""
        if self._last_good is not None:
            return None
        view.state = self._store.state
        view.frame = Frame(render("failure", text=failure))
        return {"html": view.frame.html, "stamp": 0, "figures": {}, "levels": None}

    def _drawable(self, state: Any) -> Any:
        """The same work with nothing selected, if that can be shown. Else the last that could."""
        for candidate in (state.without_selection(), self._last_good):
            with suppress(Exception):
                for picture in self._frame_of(candidate).pictures.values():
                    picture.figure(_TRIAL_SIZE)
                break
        # If this fails too, the next try ends at the bare screen and not in a loop.
        self._last_good = None
        return candidate


def close_all(widget: ipywidgets.Widget) -> None:
    for child in getattr(widget, "children", ()):
        close_all(child)
    for part in (getattr(widget, "layout", None), getattr(widget, "style", None), widget):
        if part is not None:
            part.close()
