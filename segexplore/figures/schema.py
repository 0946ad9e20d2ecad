"""The part of plotly's schema that can be drawn for print. A figure with more is refused.

Otherwise a new mark would show on screen, and be missing from an article without a word.
"""

from collections.abc import Collection, Iterable

import numpy as np

from segexplore.views.pictures.look import Figure

# Plotly's symbols, and matplotlib's for them.
MARKERS = {
    "circle": "o",
    "circle-open": "o",
    "diamond": "D",
    "square": "s",
    "triangle-down": "v",
    "triangle-down-open": "v",
    "x-thin-open": "x",
}
_FOR_THE_MOUSE = {
    "hoverinfo",
    "hovertext",
    "hoveron",
    "customdata",
    "meta",
    "name",
    "captureevents",
}
_OF_EVERY_TRACE = {"type", "mode", "x", "y", "xaxis", "yaxis", "text"} | _FOR_THE_MOUSE
_TRACES = {
    "heatmap": {"z", "zmin", "zmax", "colorscale", "colorbar"},
    "bar": {"marker", "width", "base"},
    "lines": {"line", "fill", "fillcolor"},
    "markers": {"marker"},
    "text": {"textfont"},
}
_MARKER = {"color", "line", "size", "symbol"}
_SHAPE = {"type", "x0", "x1", "y0", "y1", "xref", "yref", "line", "fillcolor"}
_NOTE = {"text", "x", "y", "xref", "yref", "xanchor", "yanchor", "xshift", "showarrow"}
_NOTE |= {"align", "bgcolor", "borderpad", "width"} | _FOR_THE_MOUSE
# A note's words stay in the middle of its box, so the height only widens what takes a click.
_NOTE |= {"height"}


def kind_of(trace: Figure) -> str:
    return str(trace.get("mode") if trace["type"] == "scatter" else trace["type"])


def check_drawable(figure: Figure) -> None:
    for trace in figure["data"]:
        kind = kind_of(trace)
        _need([kind], _TRACES, "a trace")
        _need(trace, _OF_EVERY_TRACE | _TRACES[kind], f"a trace of {kind}")
        _need(trace.get("marker", ()), _MARKER, "a marker")
        _need(np.ravel(trace.get("marker", {}).get("symbol", [])), MARKERS, "a marker")
        _need([trace.get("fill", "toself")], ["toself"], "a fill")
        _need([trace.get("line", {}).get("dash", "solid")], ["solid", "dot"], "a line")
    for shape in figure["layout"].get("shapes", ()):
        _need([shape["type"]], ["rect"], "a shape")
        _need(shape, _SHAPE, "a shape")
    for note in figure["layout"].get("annotations", ()):
        _need(note, _NOTE, "an annotation")


def _need(names: Iterable[str], known: Collection[str], what: str) -> None:
    if unknown := sorted({str(name) for name in names if name not in known}):
        raise NotImplementedError(
            f"Print cannot draw {', '.join(unknown)} in {what}. It knows {', '.join(sorted(known))}."
        )
