"""The form that needs no code: choose a text, check how it was read, and fit it."""

import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import ipywidgets

from segexplore import datasets
from segexplore.errors import SegexploreError
from segexplore.storage.segx import load
from segexplore.text.corpus import Corpus, text_of
from segexplore.text.files import ENDINGS
from segexplore.text.reading import read
from segexplore.text.splitting import UNITS
from segexplore.text.stopwords import ready_made_languages
from segexplore.views import markup
from segexplore.widgets.opening import explorer_for, result_of
from segexplore.widgets.state import State, row, text_box
from segexplore.widgets.status import status_view

_DEMOS: dict[str, Callable[[], Corpus]] = {
    "Genesis": lambda: datasets.bible().between("Genesis"),
    "The King James Bible": datasets.bible,
    "State of the Union": datasets.state_of_the_union,
}


@dataclass(frozen=True, eq=False)
class _Scene:
    files: dict[str, bytes] = field(default_factory=dict)
    corpus: Corpus | None = None


class Start(ipywidgets.VBox):
    """``corpus`` is what was last read, and ``explorer`` what was last opened."""

    def __init__(self) -> None:
        super().__init__(_dom_classes=["sx-explorer", "sx-start"])
        state = self._state = State(_Scene())
        self.explorer: Any = None
        self._options = _option_controls()
        for control in self._options.values():
            control.observe(lambda _: state.act(lambda: self._read(state.scene.files)), "value")
        upload = ipywidgets.FileUpload(accept=",".join([*ENDINGS, ".gz", ".segx"]), multiple=True)
        upload.observe(lambda _: state.act(lambda: self._take(upload)), "value")
        paste = ipywidgets.Textarea(placeholder="…or paste a text here", _dom_classes=["sx-grow"])
        # Or Explore would open the text from before.
        paste.observe(lambda _: setattr(state, "scene", _Scene()), "value")
        options, fit = row(*self._options.values()), state.button("Explore", self._fit)
        fit.button_style = "primary"

        def follow() -> None:
            options.layout.display = None if state.scene.files else "none"
            fit.layout.display = "none" if self.corpus is None else None

        state.follow(follow)
        self._form = [
            state.panel(
                lambda: markup.heading(
                    "Choose a text", *(markup.button(n, "demo", n) for n in _DEMOS)
                ),
                {"demo": self._demo},
            ),
            row(
                upload,
                paste,
                state.button(
                    "Use pasted text", lambda: self._read({"pasted text.txt": paste.value.encode()})
                ),
            ),
            options,
            status_view(state),
            state.panel(self._preview, style="sx-preview"),
            row(fit),
        ]
        self.children = self._form

    @property
    def corpus(self) -> Corpus | None:
        return self._state.scene.corpus

    def __repr__(self) -> str:
        return "A form to choose, upload or paste a text. It needs a running notebook."

    def _demo(self, name: str) -> None:
        with self._state.working():
            self._state.scene = _Scene(corpus=_DEMOS[name]())

    def _take(self, upload: ipywidgets.FileUpload) -> None:
        files = {Path(file["name"]).name: bytes(file["content"]) for file in upload.value}
        if files:
            upload.value = ()  # so that the same file can be chosen again
            self._read(files)

    def _read(self, files: dict[str, bytes]) -> None:
        # The files are kept even if reading fails, so that a corrected option can try again.
        self._state.scene = _Scene(files)
        if not files:
            return
        options = {
            name: control.value for name, control in self._options.items() if control.value != ""
        }
        with tempfile.TemporaryDirectory() as temporary, self._state.working():
            folder = Path(temporary) / "uploaded files"
            folder.mkdir()
            for name, content in files.items():
                (folder / name).write_bytes(content)
            path = folder / next(iter(files)) if len(files) == 1 else folder
            if path.suffix.lower() == ".segx":
                self._open(load(path))
                self._state.scene = _Scene()
            else:
                self._state.scene = _Scene(files, read(path, **options))

    def _fit(self) -> None:
        if self.corpus is None:
            raise SegexploreError("Choose a text first.")
        with self._state.working() as report:
            self._open(result_of(self.corpus, progress=report))

    def _open(self, result: Any) -> None:
        self.explorer = explorer_for(result)
        self.children = [*self._form, self.explorer]

    def _preview(self) -> str:
        if self.corpus is None:
            return markup.hint(
                "Upload a book, a transcript, a table, a mailbox, several files, or a saved .segx."
            )
        contents = text_of(self.corpus)
        first = (
            markup.snippet(contents, unit, text[:160] + "…" * (len(text) > 160), "", "")
            for unit, text in enumerate(contents.texts[:3])
        )
        return markup.code(repr(self.corpus)) + "".join(first)


def _option_controls() -> dict[str, Any]:
    def choice(description: str, options: Any) -> ipywidgets.Dropdown:
        return ipywidgets.Dropdown(
            description=description, options=options, layout={"width": "200px"}
        )

    controls = {
        "unit": choice("Unit", UNITS),
        "language": choice("Language", ["auto", *sorted(ready_made_languages()), "other"]),
        "dayfirst": choice(
            "Date order", [("auto", ""), ("day first", True), ("month first", False)]
        ),
        "text": text_box("Text column", "auto", 200),
        "time": text_box("Date column", "auto", 200),
        "encoding": text_box("Encoding", "auto", 200),
    }
    for name in ("text", "time", "encoding"):
        controls[name].continuous_update = False
    return controls
