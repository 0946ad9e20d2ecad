"""What the states of all explorers have in common, and how a view is tied to one."""

import logging
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

import ipywidgets
import traitlets

from segexplore.errors import SegexploreError, SegexploreWarning
from segexplore.progress import Report
from segexplore.views.theme import Figure
from segexplore.widgets.canvas import Panel, Plot

Actions = Mapping[str, Callable[[Any], object]]


class Notice(NamedTuple):
    text: str = ""
    is_error: bool = False


class State(traitlets.HasTraits):
    """``scene`` is one frozen record of all that is on screen, so a change redraws a view once."""

    scene: Any = traitlets.Any()
    notice: Any = traitlets.Any(Notice())
    progress: Any = traitlets.Any(None, allow_none=True)

    def __init__(self, scene: Any) -> None:
        super().__init__(scene=scene)
        # While views follow a change, a control that they set is not the user's doing.
        self._following = 0

    def change(self, **changes: Any) -> None:
        self.scene = replace(self.scene, **changes)

    @contextmanager
    def showing_failures(self) -> Iterator[None]:
        """A callback has no cell to fail in, so its error goes into the widget."""
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", SegexploreWarning)  # results carry their caveats
                yield
        except SegexploreError as error:
            self.notice = Notice(str(error), is_error=True)
        except Exception as error:
            logging.getLogger("segexplore").exception("A callback failed")
            self.notice = Notice(f"Something went wrong: {type(error).__name__}: {error}", True)

    @contextmanager
    def working(self) -> Iterator[Report]:
        def report(fraction: float, stage: str) -> None:
            self.progress = (round(fraction, 2), stage)

        try:
            report(0.0, "Starting")
            yield report
        finally:
            self.progress = None

    def act(self, action: Callable[[], object]) -> None:
        """Do what the user asked for with the mouse or the keyboard."""
        if not self._following:
            self.notice = Notice()
            with self.showing_failures():
                action()

    def follow(self, redraw: Callable[[], object]) -> Callable[..., None]:
        """Call ``redraw`` now and after each change. Returns it, guarded, for other triggers."""

        def guarded(*_: object) -> None:
            self._following += 1
            try:
                with self.showing_failures():
                    redraw()
            finally:
                self._following -= 1

        self.observe(guarded, "scene")
        guarded()
        return guarded

    def plot(
        self, figure: Callable[[int], Figure], actions: Actions, style: str, description: str
    ) -> Plot:
        """A plot that follows the scene while it can be seen. ``figure`` gets its width."""
        plot = Plot(*style.split(), description=description)
        redraw = self.follow(lambda: plot.show(figure(plot.width)) if plot.visible else None)
        plot.observe(redraw, ["width", "visible"])
        self.listen(plot, actions)
        return plot

    def panel(
        self, html: Callable[[], str], actions: Actions | None = None, style: str = ""
    ) -> Panel:
        """A panel that follows the scene while it can be seen."""
        panel = Panel(*style.split())
        redraw = self.follow(lambda: setattr(panel, "html", html()) if panel.visible else None)
        panel.observe(redraw, "visible")
        self.listen(panel, actions or {})
        return panel

    def listen(self, canvas: Plot | Panel, actions: Actions) -> None:
        def handle(event: dict[str, Any]) -> None:
            # A plot's point stands for its custom data if it has any, else for its index.
            value = event.get("index") if event.get("value") is None else event["value"]
            if event.get("kind") == "failure":
                self.notice = Notice(str(value), is_error=True)
            elif event.get("kind") in actions:
                self.act(lambda: actions[event["kind"]](value))

        canvas.on_event(handle)

    def control(
        self, widget: Any, read: Callable[[], dict[str, Any]], write: Callable[[Any], object]
    ) -> Any:
        """Tie an ipywidgets control to the scene: ``read`` gives its traits, ``write`` its value."""

        def update() -> None:
            for name, value in read().items():
                setattr(widget, name, value)

        redraw = self.follow(update)

        def changed(change: Any) -> None:
            self.act(lambda: write(change.new))
            if self.notice.is_error and not self._following:
                redraw()

        widget.observe(changed, "value")
        return widget

    def button(self, text: str, action: Callable[[], object]) -> ipywidgets.Button:
        button = ipywidgets.Button(description=text, layout={"width": "auto"})
        button.on_click(lambda _: self.act(action))
        return button


def row(*children: ipywidgets.Widget) -> ipywidgets.Box:
    return ipywidgets.Box(children, _dom_classes=["sx-row"])


def text_box(description: str, placeholder: str = "", width: int = 260) -> ipywidgets.Text:
    return ipywidgets.Text(
        description=description, placeholder=placeholder, layout={"width": f"{width}px"}
    )
