"""What every explorer is: a screen over one exploration, with things to take away."""

import base64
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any, Generic

import ipywidgets

from segexplore.errors import check_choice
from segexplore.exploration import events
from segexplore.exploration.grid import GridExploration
from segexplore.exploration.handling import Either, handled
from segexplore.page.writing import html_bytes
from segexplore.results.bookmark import Edit
from segexplore.storage.files import csv_bytes
from segexplore.storage.segx import segx_bytes
from segexplore.text.units.columns import as_text
from segexplore.views.exports.files import downloads_of, figures_of, public_result, tables_of
from segexplore.views.exports.headers import with_headers_in_words
from segexplore.views.pictures.look import Figure
from segexplore.views.screens.frame import Frame
from segexplore.views.sidebar.overview import contents_markdown
from segexplore.widgets.screen import Screen, close_all
from segexplore.widgets.store import Store


class Explorer(ipywidgets.VBox, Generic[Either]):
    def __init__(
        self,
        exploration: Either,
        frame_of: Callable[[Either], Frame],
        part_frame_of: Callable[[str, Either], Frame],
        slider_id: str = "",
    ) -> None:
        super().__init__(_dom_classes=["sx-explorer"])
        self._store: Store[Either] = Store(exploration)
        self._part_frame_of: Callable[[str, Either], Frame] = part_frame_of
        self._slider_id = slider_id
        self._screen = Screen(self._store, frame_of, self._handle, slider_id)
        self._parts: list[ipywidgets.Widget] = [self._screen]
        self.children = [self._screen]

    def find(self, query: str) -> None:
        """Look up a query, as for `Corpus.search`; or go to a name, or to a label such as "Luke 3"."""
        self._change(lambda now: now.finding(as_text(query)))

    def pin(self, name: str, query: str | None) -> None:
        """Draw the rate of a query as a theme under the picture. With None, remove the theme."""
        self._change(lambda now: now.pinning(name, query))

    def ignore(self, *words: str) -> None:
        """`Corpus.ignore`, from the next `refit`."""
        self._change(lambda now: now.editing(Edit("ignore", words)))

    def merge_words(self, *words: str) -> None:
        """`Corpus.merge_words`, from the next `refit`."""
        self._change(lambda now: now.editing(Edit("merge_words", words)))

    def join_phrase(self, phrase: str) -> None:
        """`Corpus.join_phrase`, from the next `refit`."""
        self._change(lambda now: now.editing(Edit("join_phrase", (phrase,))))

    def undo(self) -> None:
        """Take back the last edit or refit. Names and notes stay as they are."""
        self._change(lambda now: now.undone())

    def figure(self, name: str) -> Any:
        """One of the explorer's pictures as a plotly figure, on white and with a title."""
        import plotly.graph_objects as go

        figures = figures_of(self._now)
        figure = figures[check_choice("name", name, figures)]()
        return go.Figure(figure["data"], figure["layout"] | {"template": "none"})

    def download(self, name: str) -> None:
        """Have the browser save one of the files under Export, such as "segments.csv"."""
        offered = [name for names in downloads_of(self._now).values() for name in names]
        self._screen.download(check_choice("name", name, offered), self._content(name))

    def close(self) -> None:
        """Close the explorer and all of its views."""
        if self.comm is not None:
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

    def _part(self, name: str) -> Screen:
        part = Screen(
            self._store, partial(self._part_frame_of, name), self._handle, self._slider_id
        )
        self._parts.append(part)
        return part

    def _handle(self, event: events.Event, stamp: int, _buffers: list[bytes]) -> None:
        def step(now: Either) -> Either:
            if not isinstance(event, events.Download):
                return handled(now, event, stamp, self._store.report)
            self._store.report(0.5, f"Making {event.name}")
            self.download(event.name)
            return now

        self._store.act(step)

    def _content(self, name: str) -> bytes | Figure:
        (stem, ending), result = name.split("."), public_result(self._now)
        if ending == "csv":
            return csv_bytes(with_headers_in_words(tables_of(self._now)[stem](), stem))
        if ending == "pdf":
            return self._printed("pdf")
        if ending == "segx":
            return segx_bytes(result)
        if ending == "html":
            return html_bytes(result, include_text=stem == "page")
        if ending == "md" and isinstance(self._now, GridExploration):
            return contents_markdown(self._now.level).encode()
        if ending == "txt":
            return result.methods_record().encode()
        return figures_of(self._now)[stem]()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """Where no widget can run, as on GitHub, the picture shows; and else the whole summary."""
        with warnings.catch_warnings(action="ignore"):  # of letters that no installed font has
            picture = base64.b64encode(self._printed("png")).decode()
        return {
            **super()._repr_mimebundle_(**options),
            "text/plain": repr(self),
            "image/png": picture,
        }

    def _printed(self, kind: str) -> bytes:
        from segexplore.figures.printing import as_on_screen

        return as_on_screen(self._now).as_bytes(kind)
