"""The two widgets that every view draws on: a plot, and a panel of HTML."""

import json
from collections.abc import Callable
from typing import Any, ClassVar

import anywidget
import ipywidgets
import traitlets

from segexplore.views.assets import DRAW_SCRIPT, STYLE, asset, plotly_script
from segexplore.views.theme import Figure, packed

_LOADER = "const plotlyLoaded = () => (globalThis.segexplorePlotly ??= Promise.withResolvers());\n"
_SHARED = _LOADER + DRAW_SCRIPT + asset("segexplore.widgets", "canvas.js")


class _Library(anywidget.AnyWidget):
    """Carries plotly.js, which is 5 MB, to the page once for all plots."""

    _esm = (
        f"{_LOADER}const module = {{exports: {{}}}}, define = undefined;\n{plotly_script()}\n"
        "plotlyLoaded().resolve(module.exports);\nexport default {};"
    )
    _css = STYLE
    _shared: ClassVar["_Library | None"] = None

    @classmethod
    def shared(cls) -> "_Library":
        if cls._shared is None or cls._shared.comm is None:
            cls._shared = cls()
        return cls._shared


class _Canvas(anywidget.AnyWidget):
    _library = traitlets.Instance(_Library).tag(sync=True, **ipywidgets.widget_serialization)
    visible = traitlets.Bool(True).tag(sync=True)

    def __init__(self, *styles: str, **traits: Any) -> None:
        super().__init__(_library=_Library.shared(), _dom_classes=styles, **traits)

    def on_event(self, handler: Callable[[dict[str, Any]], None]) -> None:
        """``handler`` gets each click as a dictionary with a ``kind`` and a ``value``."""
        self.on_msg(lambda _widget, event, _buffers: handler(event))


class Plot(_Canvas):
    _esm = _SHARED + asset("segexplore.widgets", "plot.js")
    # As bytes, the JSON passes through ipywidgets and the server without being looked into.
    figure = traitlets.Bytes().tag(sync=True)
    description = traitlets.Unicode().tag(sync=True)
    width = traitlets.Int(900).tag(sync=True)

    def show(self, figure: Figure) -> None:
        self.figure = json.dumps(packed(figure)).encode()


class Panel(_Canvas):
    _esm = _SHARED + asset("segexplore.widgets", "panel.js")
    html = traitlets.Unicode().tag(sync=True)

    def download(self, name: str, content: bytes | Figure) -> None:
        """Have the browser save a file. A figure becomes SVG or PNG there, by the name's ending."""
        if isinstance(content, bytes):
            self.send({"name": name}, [content])
        else:
            self.send({"name": name, "figure": packed(content)})
