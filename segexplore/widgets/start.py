"""The form that needs no code: choose a text, check how it was read, and fit it."""

from pathlib import Path
from typing import Any

import ipywidgets

from segexplore.errors import SegexploreError
from segexplore.exploration import events as ev
from segexplore.exploration.form import DEMOS, Form, in_the_forms_words
from segexplore.exploration.opening import result_of
from segexplore.results.grid.grid import Grid
from segexplore.results.timeline.timeline import Timeline
from segexplore.text.corpus import Corpus
from segexplore.views.screens.form import form_frame
from segexplore.views.screens.frame import Frame
from segexplore.widgets.grid_explorer import GridExplorer
from segexplore.widgets.screen import Screen
from segexplore.widgets.store import Store
from segexplore.widgets.timeline_explorer import TimelineExplorer

AnyExplorer = GridExplorer | TimelineExplorer


def explorer_for(result: Grid | Timeline) -> AnyExplorer:
    return GridExplorer(result) if isinstance(result, Grid) else TimelineExplorer(result)


class Start(ipywidgets.VBox):
    """``corpus`` is what was last read, and ``explorer`` what is open.

    An explorer that holds work stays within reach when another is opened.
    """

    def __init__(self) -> None:
        super().__init__(_dom_classes=["sx-start"])
        self.explorer: Any = None
        self._store = Store(Form())
        self._screen = Screen(self._store, self._frame, self._handle)
        self._opened: list[tuple[Form, AnyExplorer]] = []
        self._arriving: dict[str, bytearray] = {}
        self.children = [self._screen]

    @property
    def corpus(self) -> Corpus | None:
        chosen = self._store.state.chosen
        return chosen if isinstance(chosen, Corpus) else None

    def __repr__(self) -> str:
        return "A form to choose, upload or paste a text. It needs a running notebook."

    def _frame(self, form: Form) -> Frame:
        earlier = [
            (number, explorer._now.text.source.name or "Your text")
            for number, (_, explorer) in enumerate(self._opened)
            if explorer is not self.explorer and explorer._now.holds_work
        ]
        is_open = any(
            e is self.explorer and _asks_the_same(asked, form) for asked, e in self._opened
        )
        return form_frame(form, earlier, is_open)

    def _handle(self, event: ev.Event, _stamp: int, buffers: list[bytes]) -> None:
        self._store.act(lambda form: self._next(form, event, buffers), in_the_forms_words)

    def _next(self, form: Form, event: ev.Event, buffers: list[bytes]) -> Form:
        match event:
            case ev.Failure(text):
                raise SegexploreError(text)
            case ev.ChooseDemo(name):
                self._store.report(0.1, "Reading")
                return Form(chosen=DEMOS[name]())
            case ev.Upload(name, is_first, is_last):
                self._arriving = {} if is_first else self._arriving
                self._arriving.setdefault(name, bytearray()).extend(b"".join(buffers))
                return self._read_arrivals() if is_last else form
            case ev.Paste(text):
                return Form.of_files({"pasted text.txt": text.encode(errors="replace")})
            case ev.ForgetText():  # Otherwise Explore would open the text from before.
                return Form()
            case ev.SetOption(name, value):
                self._store.report(0.1, "Reading")
                return form.with_option(name, value)
            case ev.Explore() if form.chosen is not None:
                self._open(form)
            case ev.Reopen(number):
                self._open(self._opened[number][0])
                return self._opened[number][0]
        return form.saying()

    def _read_arrivals(self) -> Form:
        self._store.report(1.0, "Reading")
        files = self._arriving
        self._arriving = {}
        form = Form.of_files({name: bytes(content) for name, content in files.items()})
        if isinstance(form.chosen, Grid | Timeline):
            self._open(form)
        return form

    def _open(self, form: Form) -> None:
        explorer = next(
            (opened for asked, opened in self._opened if _asks_the_same(asked, form)), None
        )
        if explorer is None:
            is_text = isinstance(form.chosen, Corpus)
            options = {"progress": self._store.report, **form.fitting_options} if is_text else {}
            explorer = explorer_for(result_of(form.chosen, **options))
            if "within" in options:
                explorer._handle(ev.SetPicture("panels"), explorer._now.stamp, [])
            self._opened = [entry for entry in self._opened if entry[1]._now.holds_work]
            self._opened.append((form, explorer))
        self.explorer = explorer
        self.children = [self._screen, explorer]


def _asks_the_same(one: Form, other: Form) -> bool:
    is_same_text = one.chosen is other.chosen or (
        isinstance(one.chosen, Corpus) and one.chosen == other.chosen
    )
    return is_same_text and one.fitting_options == other.fitting_options


def app(path: str | None = None) -> Start:
    """The form as a whole page, for Voilà; with a file or a folder, opened already."""
    start = Start()
    start.add_class("sx-app")
    if path is not None:
        start._store.act(lambda _: Form.of_path(Path(path)), in_the_forms_words)
    if start._store.state.chosen is not None:
        start._handle(ev.Explore(), 0, [])
    return start
