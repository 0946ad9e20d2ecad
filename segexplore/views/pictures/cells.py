"""The heatmap's cells: what a browser needs to paint any level, and a plotly trace for export."""

from typing import Any

import numpy as np

from segexplore.methods.grid.criterion import has_background
from segexplore.methods.information import expected_counts
from segexplore.results.grid.fitted import GridFit
from segexplore.results.grid.level import Level
from segexplore.text.tokenized import Span
from segexplore.views.pictures import look
from segexplore.views.pictures.grid_view import GridView
from segexplore.views.pictures.look import BLUE, RED, Figure, rgba

_EXCESS = [[0.0, rgba(RED, 0)], [0.25, rgba(RED, 0.45)], [1.0, rgba(RED)]]
_DIVERGING = [[0.0, rgba(BLUE)], [0.375, rgba(BLUE, 0.45)], [0.5, rgba(BLUE, 0)]]
_DIVERGING += [[0.5, rgba(RED, 0)], [0.625, rgba(RED, 0.45)], [1.0, rgba(RED)]]
_MOST_MARKS = 1500


def slider_value(level: Level) -> int:
    """The slider runs from the single cell to the fitted grid."""
    return level.last_step - level.nearest_step()


def all_levels(fit: GridFit) -> dict[str, Any]:
    """The finest counts and the two trees. ``merges`` and ``backgrounds`` go by slider value."""
    path = fit.hierarchy
    sizes = np.bincount(fit.cluster_of)
    merges = fit.merges_at_step[::-1].tolist()
    backgrounds = []
    for done in merges:
        grouped = np.add.reduceat(sizes, path.clusters.edges_after(done)[:-1])
        has_one = has_background(len(fit.cluster_of), len(grouped), int(grouped.max()))
        backgrounds.append(int(grouped.argmax()) if has_one else None)
    return {
        "counts": fit.counts,
        "units": fit.edges.tolist(),
        "segmentSteps": path.segments.steps.tolist(),
        "clusterSteps": path.clusters.steps.tolist(),
        "merges": merges,
        "backgrounds": backgrounds,
    }


def cells_to_paint(view: GridView, panes: dict[str, Span]) -> dict[str, Any]:
    """One level, as the browser paints it. ``panes`` are the units that each y axis has."""
    level = view.level
    focus = view.focus
    marks = []
    if focus.term is not None:
        # At most a stroke per pixel or so, however common the word is.
        units = level.text.tokens.unit_of(np.flatnonzero(level.text.tokens.term_ids == focus.term))
        slots = units * _MOST_MARKS // (focus.window.stop - focus.window.start)
        marks = units[np.unique(slots, return_index=True)[1]].tolist()
    return {
        "value": slider_value(level),
        "segmentEdges": level.segment_edges.tolist(),
        "clusterEdges": level.cluster_edges.tolist(),
        "rows": view.rows,
        "background": level.background,
        "measure": view.measure,
        "mostRows": view.most_rows,
        "panes": [
            {"axis": axis, "start": span.start, "stop": span.stop} for axis, span in panes.items()
        ],
        "segmentTitles": [level.title("segment", n)[:80] for n in range(level.n_segments)],
        "clusterTitles": [level.title("cluster", n)[:80] for n in range(level.n_clusters)],
        "unit": None if focus.segment is None else level.middle_of(focus.segment),
        "leaf": None if focus.cluster is None else int(level.cluster_edges[focus.cluster]),
        "cut": focus.place if focus.cut is None else int(level.edges[focus.cut + 1]),
        "marks": marks,
        "parallels": [level.edges[other : other + 2].tolist() for other in focus.parallels],
    }


def cell_values(view: GridView) -> tuple[np.ndarray, float]:
    """The values in view, clusters x segments, and the size at which a colour is full."""
    level = view.level
    measure = view.measure
    rows = np.array(view.rows)
    shown = np.ix_(view.focus.segments(level), rows)
    if measure == "ratio":
        ratios = level.counts[shown] / expected_counts(level.counts)[shown]
        return np.log2(np.maximum(ratios, 1 / 8)).T, 3.0
    values = (level.counts if measure == "count" else level.cmi)[shown].T
    # A few extreme cells, or the huge background, would wash out all the others.
    sample = np.abs(values[rows != level.background] if len(rows) > 1 else values)
    limit = np.quantile(sample, 0.99 if sample.size > 2000 else 0.97) or sample.max() or 1
    return values, float(limit)


def scale_words(measure: str, limit: float) -> tuple[str, list[float], list[str]]:
    """The title of a colour scale, and its marks with their labels."""
    if measure == "count":
        return "occurrences", [0, limit], ["0", f"{limit:,.0f} or more"]
    marks = [-limit, 0, limit]
    if measure == "ratio":
        return "observed / expected", marks, ["1/8", "1", "8"]
    if measure == "deviance":
        return "words on the topic", marks, ["fewer than chance", "as chance", "more than chance"]
    size = f"{1000 * limit:.3g}"
    return "CMI, millinats", marks, [f"fewer than chance −{size}", "0", f"+{size} more than chance"]


def cells_trace(view: GridView, legend_y: float) -> Figure:
    level = view.level
    measure = view.measure
    columns = view.focus.segments(level)
    edges = level.edges[columns[0] : columns[-1] + 2]
    return heatmap_trace(*cell_values(view), measure, edges, legend_y)


def heatmap_trace(
    values: np.ndarray, limit: float, measure: str, edges: np.ndarray, legend_y: float
) -> Figure:
    title, marks, labels = scale_words(measure, limit)
    return {
        "type": "heatmap",
        "x": edges,
        "y": np.arange(len(values) + 1) - 0.5,
        "z": values.astype(np.float32),
        "colorscale": _EXCESS if measure == "count" else _DIVERGING,
        "zmin": marks[0],
        "zmax": limit,
        "colorbar": {
            "orientation": "h",
            "title": {"text": title, "side": "top"},
            "x": 0.5,
            "y": legend_y,
            "yanchor": "top",
            "thickness": 8,
            "len": 300,
            "lenmode": "pixels",
            "ypad": 0,
            "outlinecolor": look.FAINT,
            "tickvals": marks,
            "ticktext": labels,
            "tickangle": 0,
            "ticklabeloverflow": "allow",
        },
    }
