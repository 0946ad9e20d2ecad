"""The stacked layers, the baseline beside them, and the buttons above."""

from dataclasses import replace
from html import escape

import ipywidgets
import numpy as np

from segexplore.views import markup
from segexplore.views.theme import Figure
from segexplore.views.topic_layers import layers_figure, plot_width
from segexplore.widgets.canvas import Panel, Plot
from segexplore.widgets.topics.state import TimelineState


def layers_view(state: TimelineState) -> Plot:
    def zoom(ends: list[float]) -> None:
        first, last = np.interp(
            sorted(ends), (0, plot_width(plot.width)), state.view.window
        ).tolist()
        state.look(window=(first, max(last, first + 1e-6)))

    def move(key: str) -> None:
        view, step = state.view, 1 if key in ("ArrowRight", "ArrowDown") else -1
        topic, segment = view.topic or 0, view.segment or 0
        if view.segment is not None and key in ("ArrowLeft", "ArrowRight"):
            segment += step
        elif view.segment is not None and view.opened is None:
            topic = (topic + step) % len(state.collection.topics)
        count = len(state.collection.segmentations[topic].keywords)
        state.select(topic, max(0, min(segment, count - 1)) if count else None)

    actions = {
        "layer": lambda ids: state.select(ids[0], ids[1], None if ids[2] < 0 else ids[2]),
        "name": lambda topic: state.open(int(topic) if state.view.opened is None else None),
        "zoom": zoom,
        "key": move,
    }
    plot = state.plot(
        lambda width: layers_figure(state.collection, state.view, width),
        actions,
        "sx-timeline",
        "Topics over time. The arrow keys move the selection.",
    )
    return plot


def baseline_view(state: TimelineState) -> ipywidgets.VBox:
    def figure(width: int) -> Figure:
        view, baseline = replace(state.view, topic=None, term=None), state.scene.baseline
        return layers_figure(baseline, view, width) if baseline else {"data": [], "layout": {}}

    def scores() -> str:
        scene = state.scene
        if not scene.baseline:
            return ""
        topics = (
            range(len(scene.collection.topics))
            if scene.view.opened is None
            else [scene.view.opened]
        )
        rows = []
        for name, collection in (("above", scene.collection), ("baseline, below", scene.baseline)):
            means = np.ma.masked_invalid([collection.scores(topic) for topic in topics]).mean(
                axis=0
            )
            rows.append(
                [name, *("–" if mean is None else f"{mean:.3f}" for mean in means.tolist())]
            )
        return markup.table(
            ("", "completeness", "distinctiveness", "alignment (lower is better)"), rows
        )

    box = ipywidgets.VBox()
    actions = {"zoom": lambda _: None}
    box.children = [
        state.panel(scores, style="sx-scores"),
        state.plot(figure, actions, "sx-baseline", "The baseline."),
    ]
    state.follow(lambda: setattr(box.layout, "display", None if state.scene.baseline else "none"))
    return box


def toolbar_view(state: TimelineState) -> Panel:
    def html() -> str:
        view, collection, buttons = state.view, state.collection, []
        if view.opened is not None:
            buttons.append(markup.button("All topics", "open"))
        elif view.topic is not None:
            buttons.append(markup.button("Open this topic", "open", view.topic))
        if view.window != (0, 1):
            buttons.append(markup.button("Zoom out", "out"))
        if view.topic is not None:
            buttons.append(markup.button("Topic as a grid", "grid", view.topic))
        buttons.append(markup.button("Collection as a grid", "grid"))
        left_out = "; ".join(collection.left_out())
        title = collection.text.source.name or "Topics over time"
        return markup.heading(
            title,
            *buttons,
            f'<span class="sx-hint">Left out: {escape(left_out)}</span>' * bool(left_out),
        )

    actions = {
        "open": state.open,
        "out": lambda _: state.look(window=(0.0, 1.0)),
        "grid": state.fit_grid,
    }
    return state.panel(html, actions)
