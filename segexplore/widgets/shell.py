"""What every explorer is: a box of views over one state, with things to take away."""

from collections.abc import Callable, Mapping
from pathlib import PurePath
from typing import Any

import ipywidgets
import pandas as pd

from segexplore.errors import check_choice
from segexplore.results.grid.grid import Grid
from segexplore.results.timeline.timeline import Timeline
from segexplore.storage.files import csv_bytes
from segexplore.storage.pages import html_bytes
from segexplore.storage.segx import segx_bytes
from segexplore.views import markup
from segexplore.views.theme import Figure, for_print
from segexplore.widgets.canvas import Panel
from segexplore.widgets.state import State
from segexplore.widgets.status import status_view

_PRINT_WIDTH = 1000


class Shell(ipywidgets.VBox):
    """Subclasses lay out their views, and say what there is to take away."""

    def __init__(self, state: State) -> None:
        super().__init__(_dom_classes=["sx-explorer"])
        self._status = status_view(state)

    def figure(self, name: str) -> Any:
        """One of the explorer's pictures as a plotly figure, on white and with a title."""
        import plotly.graph_objects as go

        figure = self._printed(check_choice("name", name, self._figures()))
        return go.Figure(figure["data"], figure["layout"] | {"template": "none"})

    def download(self, name: str) -> None:
        """Have the browser save one of the files of the Export tab, such as "segments.csv"."""
        stem, ending = PurePath(check_choice("name", name, self._downloads())).name.split(".")
        if ending == "csv":
            self._status.download(name, csv_bytes(self._tables()[stem]()))
        elif ending in ("svg", "png"):
            self._status.download(name, self._printed(stem))
        else:
            self._status.download(name, self._files()[name]())

    def close(self) -> None:
        """Close the explorer and all of its views."""
        if self.comm is not None:
            for child in (*self.children, self.layout):
                close_all(child)
        super().close()

    def _title(self) -> str:
        raise NotImplementedError

    def _figures(self) -> Mapping[str, Callable[[int], Figure]]:
        raise NotImplementedError

    def _tables(self) -> Mapping[str, Callable[[], pd.DataFrame]]:
        raise NotImplementedError

    def _result(self) -> Grid | Timeline:
        raise NotImplementedError

    def _files(self) -> Mapping[str, Callable[[], bytes]]:
        return {
            "result.segx": lambda: segx_bytes(self._result()),
            "page.html": lambda: html_bytes(self._result()),
            "page-without-text.html": lambda: html_bytes(self._result(), include_text=False),
            "methods.txt": lambda: self._result().methods_record().encode(),
        }

    def _downloads(self) -> list[str]:
        pictures = [f"{name}.{ending}" for name in self._figures() for ending in ("svg", "png")]
        return [*(f"{name}.csv" for name in self._tables()), *pictures, *self._files()]

    def _printed(self, name: str) -> Figure:
        return for_print(self._figures()[name](_PRINT_WIDTH), self._title())

    def _export_view(self, state: State) -> Panel:
        def html() -> str:
            groups = {
                "Tables": (".csv",),
                "Figures": (".svg", ".png"),
                "Keep and share": (".segx", ".html", ".txt"),
            }
            rows = [
                markup.heading(
                    title,
                    *(
                        markup.button(n, "download", n)
                        for n in self._downloads()
                        if n.endswith(endings)
                    ),
                )
                for title, endings in groups.items()
            ]
            return "".join(rows) + markup.code(self._result().methods_record())

        return state.panel(html, {"download": self.download}, "sx-export")

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        # ipywidgets cuts the text short, but it is all that GitHub and nbviewer show.
        return {**super()._repr_mimebundle_(**options), "text/plain": repr(self)}


def tabs(**pages: ipywidgets.Widget) -> ipywidgets.Tab:
    return ipywidgets.Tab(list(pages.values()), titles=list(pages))


def close_all(widget: ipywidgets.Widget) -> None:
    for child in getattr(widget, "children", ()):
        close_all(child)
    for part in (getattr(widget, "layout", None), getattr(widget, "style", None), widget):
        if part is not None:
            part.close()
