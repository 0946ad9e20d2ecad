"""The segments along the text, as a figure and as a list."""

from html import escape

import ipywidgets

from segexplore.views import markup
from segexplore.views.heatmap import visible_segments
from segexplore.views.segment_timeline import segment_timeline_figure
from segexplore.widgets.grid.state import GridState


def timeline_view(state: GridState) -> ipywidgets.VBox:
    actions = {
        "segment": lambda segment: state.select(segment, state.focus.cluster),
        "curve": lambda point: state.select(state.level.segment_at(point[0]), point[1]),
    }
    plot = state.plot(
        lambda width: segment_timeline_figure(state.level, state.focus, width),
        actions,
        "sx-timeline",
        "The segments along the text, and the rise and fall of the word groups.",
    )

    def listing() -> str:
        level, focus = state.level, state.focus
        segments = visible_segments(level, focus.window).tolist()
        rows = [
            (
                str(segment),
                markup.link(level.label("segment", segment), "segment", segment),
                escape(level.remark("segment", segment).name),
                escape(", ".join(level.words("segment", segment))),
            )
            for segment in segments
        ]
        chosen = segments.index(focus.segment) if focus.segment in segments else None
        return markup.scroller(
            [markup.table(("segment", "range", "name", "key words"), rows, chosen)]
        )

    return ipywidgets.VBox([plot, state.panel(listing, actions)])
