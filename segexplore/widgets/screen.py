"""The widget that shows frames, and passes a browser's events back.

Nothing large is in any widget's state, which a reopened notebook must restore at once. Each view
in the browser asks for what it needs. The messages go through a plain box, because anywidget drops
its own for good when a slow machine takes over two seconds to start it.
"""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import anywidget
import ipywidgets
import msgspec
import traitlets

from segexplore.exploration.events import Event, Failure, decoded
from segexplore.views.assets import STYLE, bundled, plotly_script
from segexplore.views.pictures.cells import all_levels
from segexplore.views.pictures.look import Size, packed
from segexplore.views.scene import Picture
from segexplore.views.screens.frame import Frame
from segexplore.views.templating import as_json, render
from segexplore.widgets.store import Store, described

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
        with self._serving:
            for name, view in self._views.items():
                if view.is_waiting and (news := self._news_for(view)):
                    view.serial = view.serial + 1
                    view.is_waiting = False
                    # As bytes, the JSON passes through the server without being looked into.
                    payload = as_json(news | {"serial": view.serial}).encode()
                    self.send({"type": "frame", "view": name}, [payload])

    def _news_for(self, view: _View) -> dict[str, Any] | None:
        state = self._store.state
        figures = {}
        levels = None
        is_new = state is not view.state
        view.state = state
        try:
            if is_new:
                view.frame = self._frame_of(state)
            pictures = view.frame.pictures
            wanted = {n: (pictures[n], size) for n, size in view.sizes.items() if n in pictures}
            for name, (picture, size) in wanted.items():
                if view.drawn.get(name) != (picture, size):
                    figures[name] = packed(picture.figure(size))
            view.drawn = wanted
            fit = view.frame.fit
            if fit and "heatmap" in figures and fit is not view.painted_fit:
                view.painted_fit = fit
                levels = packed(all_levels(fit))
        except Exception as error:
            view.frame = Frame(render("failure", text=described(error)))
            is_new = True
            view.drawn = {}
        if not is_new and not figures:
            return None
        return {
            "html": view.frame.html,
            "stamp": view.frame.stamp,
            "figures": figures,
            "levels": levels,
        }


def close_all(widget: ipywidgets.Widget) -> None:
    for child in getattr(widget, "children", ()):
        close_all(child)
    for part in (getattr(widget, "layout", None), getattr(widget, "style", None), widget):
        if part is not None:
            part.close()
