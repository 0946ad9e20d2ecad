"""The form that needs no code: choose a text, check how it was read, and fit it."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets

from segexplore.errors import SegexploreError
from segexplore.exploration import events as ev
from segexplore.exploration.actions.carrying import carried_over
from segexplore.exploration.form import DEMOS, Form
from segexplore.exploration.messages import on_the_form
from segexplore.exploration.resuming import summary_of
from segexplore.storage import kept
from segexplore.storage.segx import AnyResult
from segexplore.text.corpus import Corpus
from segexplore.views.screens.form import form_frame
from segexplore.views.screens.frame import Frame
from segexplore.widgets.by_result import AnyExplorer, explorer_for
from segexplore.widgets.screen import Screen
from segexplore.widgets.store import Store
from segexplore.widgets.warming import between_steps, start_warming


class Start(ipywidgets.VBox):
    """``corpus`` is what was last read, and ``explorer`` what is open.

    An explorer that holds work stays within reach when another is opened.
    """

    def __init__(self) -> None:
        super().__init__(_dom_classes=["sx-start"])
        self.explorer: Any = None
        self._store = Store(Form())
        self._screen = Screen(self._store, self._frame, self._handle)
        self._screen.on_shown = start_warming
        self._opened: list[tuple[Form, AnyExplorer]] = []
        self._arriving: dict[str, bytearray] = {}
        self._is_fresh = True
        self.children = [self._screen]

    @property
    def corpus(self) -> Corpus | None:
        chosen = self._store.state.chosen
        return chosen if isinstance(chosen, Corpus) else None

    def __repr__(self) -> str:
        return "A form to choose, upload or paste a text. It needs a running notebook."

    def _frame(self, form: Form) -> Frame:
        earlier = [
            (number, explorer._now.title, summary_of(explorer._now))
            for number, (_, explorer) in enumerate(self._opened)
            if explorer is not self.explorer and explorer._now.holds_work
        ]
        live = {key for _, explorer in self._opened for key in explorer._keeper.keys}
        recent = [entry for entry in kept.worth_listing() if entry.key not in live]
        is_open = any(
            e is self.explorer and _asks_the_same(asked, form) for asked, e in self._opened
        )
        return form_frame(form, earlier, recent, is_open)

    def _handle(self, event: ev.Event, _stamp: int, buffers: list[bytes]) -> None:
        with between_steps:
            self._store.act(lambda form: self._next(form, event, buffers), on_the_form)
        self._is_fresh = False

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
            case ev.SetOption(name, value):
                self._store.report(0.1, "Reading")
                return form.with_option(name, value)
            case ev.PickLine(line):
                return replace(form, picked_line=line).saying()
            case ev.TurnPage(first):
                return replace(form, first_shown=first, picked_line="").saying()
            case ev.Correct(option, example):
                self._store.report(0.1, "Reading")
                return form.with_correction(option, example)
            case ev.Explore() if form.chosen is not None:
                earlier = self.explorer
                self._open(form)
                if earlier not in (None, self.explorer) and earlier._now.holds_work:
                    return form.saying("What you did before is under “Your earlier work”.")
            case ev.Reopen(number):
                self._open(self._opened[number][0])
                return self._opened[number][0]
            case ev.OpenKept(key):
                entry = next((entry for entry in kept.all_kept() if entry.key == key), None)
                if entry is None:
                    raise SegexploreError("That work has moved on, or was deleted. Choose again.")
                return self._open_kept(entry)
            case ev.Resume(lineage) if self._is_fresh:
                entry = next((entry for entry in kept.all_kept() if entry.lineage == lineage), None)
                return form if entry is None else self._open_kept(entry)
            case ev.DeleteKept(key):
                for entry in kept.all_kept():
                    if entry.key == key:
                        kept.delete(entry)
        return form.saying()

    def _read_arrivals(self) -> Form:
        self._store.report(1.0, "Reading")
        files = self._arriving
        self._arriving = {}
        form = Form.of_files({name: bytes(content) for name, content in files.items()})
        if isinstance(form.chosen, AnyResult) and not form.files:
            self._open(form)
        return form

    def _open(self, form: Form) -> None:
        explorer = next(
            (opened for asked, opened in self._opened if _asks_the_same(asked, form)), None
        )
        if explorer is None:
            explorer = explorer_for(form.fitted(self._store.report))
            if "within" in form.fitting_options:
                explorer._handle(ev.SetPicture("panels"), explorer._now.stamp, [])
            self._carry_work_to(explorer, form)
            self._add(form, explorer)
        self._show(explorer)

    def _carry_work_to(self, explorer: Any, form: Form) -> None:
        """Names and themes follow when the same files are read or explored in another way."""
        for asked, earlier in self._opened:
            are_texts = isinstance(asked.chosen, Corpus) and isinstance(form.chosen, Corpus)
            if earlier is self.explorer and are_texts and form.files and asked.files is form.files:
                explorer._change(partial(carried_over, earlier=earlier._now))

    def _open_kept(self, entry: kept.Kept) -> Form:
        self._store.report(0.3, "Opening your earlier work")
        result, view = kept.read(entry)
        explorer = explorer_for(result)
        explorer._store.change(lambda _: explorer._keeper.continuing(entry, result, view))
        form = Form(chosen=result)
        self._add(form, explorer)
        self._show(explorer)
        return form

    def _add(self, form: Form, explorer: AnyExplorer) -> None:
        # A reload must find what the form has opened, even if nothing has been done in it.
        explorer._keeper.keeps_untouched = True
        self._opened = [entry for entry in self._opened if entry[1]._now.holds_work]
        self._opened.append((form, explorer))

    def _show(self, explorer: AnyExplorer) -> None:
        self.explorer = explorer
        self.children = [self._screen, explorer]


def _asks_the_same(one: Form, other: Form) -> bool:
    is_same_text = one.chosen is other.chosen or (
        isinstance(one.chosen, Corpus) and one.chosen == other.chosen
    )
    return is_same_text and one.choices == other.choices


def app(path: str | None = None) -> Start:
    """The form as a whole page, for Voilà; with a file or a folder, opened already."""
    start = Start()
    start.add_class("sx-app")
    if path is not None:
        start._store.act(lambda _: Form.of_path(Path(path)), on_the_form)
    if start._store.state.chosen is not None:
        start._handle(ev.Explore(), 0, [])
        start._is_fresh = True  # A reload still returns to the work that the tab had open.
    return start
