"""Finding a word or a place, zooming, and the way back."""

import warnings
from html import escape

import ipywidgets

from segexplore.results.grid.tables import caveats
from segexplore.views import markup
from segexplore.views.heatmap import visible_clusters, visible_segments
from segexplore.widgets.canvas import Panel
from segexplore.widgets.grid.state import GridState
from segexplore.widgets.state import row, text_box


def find_view(state: GridState) -> ipywidgets.Box:
    box = text_box("", "A word or a place", 150).add_class("sx-find")

    def find() -> None:
        state.find(box.value)

    with warnings.catch_warnings():
        # Observing the value instead would miss a second Enter on the same word.
        warnings.simplefilter("ignore", DeprecationWarning)
        box.on_submit(lambda _: state.act(find))
    return row(box, state.button("Find", find))


def trail_view(state: GridState) -> Panel:
    """Where the user is, what waits to be done, and what to bear in mind."""

    def html() -> str:
        scene, level, parts = state.scene, state.level, []
        if scene.window:
            rows = len(visible_clusters(level, scene.focus))
            text = f"Zoomed to {scene.window.name}"
            text += f", with the {rows} word groups most in excess" * (rows < level.n_clusters)
            if len(visible_segments(level, scene.window)) < 4 and not level.is_finest:
                text += ". Move the slider right for more detail"
            parts += [f"<span>{escape(text)}.</span>", markup.button("Zoom out", "out")]
            parts.append(markup.button("Refit this part", "part"))
        if scene.pending_edits:
            parts += ["<span>The vocabulary has changed.</span>", markup.button("Refit", "refit")]
        if state.history:
            parts.append(markup.button(f"Undo {state.history[-1].what}", "undo"))
        notes = "".join(f'<div class="sx-notice">{escape(text)}</div>' for text in caveats(level))
        if level.fit.settings.method == "cohesion":
            notes += markup.hint(f"Cut by lexical cohesion. {level.fit.settings.reason}")
        return notes + f'<div class="sx-heading">{"".join(parts)}</div>' * bool(parts)

    actions = {
        "out": lambda _: state.zoom(None),
        "part": lambda _: state.refit(part=True),
        "refit": lambda _: state.refit(),
        "undo": lambda _: state.undo(),
    }
    return state.panel(html, actions, "sx-trail")


def zoom_view(state: GridState) -> ipywidgets.Widget:
    first, last = (
        ipywidgets.Dropdown(description=text, layout={"width": "230px"})
        for text in ("Zoom from", "through")
    )
    controls = row(first, last, state.button("Zoom", lambda: state.zoom(first.value, last.value)))

    def update() -> None:
        spans = [*state.level.annotations.ranges, *state.level.text.sections]
        names = tuple(dict.fromkeys(span.name for span in spans))
        if names != first.options:
            first.options = last.options = names
            first.value = last.value = names[0] if names else None
        controls.layout.display = None if names else "none"

    def keep_in_order(change: dict[str, int | None]) -> None:
        if change["new"] is not None and first.options == last.options:
            last.index = change["new"]

    first.observe(keep_in_order, "index")
    state.follow(update)
    return controls
