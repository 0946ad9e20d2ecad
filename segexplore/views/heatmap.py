"""The heatmap of a grid, between its two trees."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from segexplore.methods.information import expected_counts
from segexplore.results.grid.level import FIRM, Level
from segexplore.text.concordance import occurrence_units
from segexplore.text.tokenized import Span
from segexplore.views import text_axis, theme
from segexplore.views.theme import BLUE, RED, Figure, rgba
from segexplore.views.trees import HEIGHTS, tree_traces

MEASURES = {"cmi": "CMI", "count": "Counts", "ratio": "Observed / expected"}

_ROWS_IN_ZOOM = 30
_TREE, _HANDLES, _LEGEND, _RANGES = 64, 12, 34, 18  # pixels
_EXCESS = [[0.0, rgba(RED, 0)], [0.25, rgba(RED, 0.45)], [1.0, rgba(RED)]]
_DIVERGING = [[0.0, rgba(BLUE)], [0.375, rgba(BLUE, 0.45)], [0.5, rgba(BLUE, 0)]]
_DIVERGING += [[0.5, rgba(RED, 0)], [0.625, rgba(RED, 0.45)], [1.0, rgba(RED)]]


@dataclass(frozen=True)
class Focus:
    """What is selected, by number, and which part of the text is in view."""

    segment: int | None = None
    cluster: int | None = None
    term: int | None = None
    cut: int | None = None
    window: Span | None = None


def visible_segments(level: Level, window: Span | None) -> np.ndarray:
    _, start, stop = window or text_axis.whole(level.text)
    return np.arange(level.segment_at(start), level.segment_at(stop - 1) + 1)


def telling_clusters(level: Level, focus: Focus, count: int) -> np.ndarray:
    """The clusters most in excess in the window, and the selected one, in tree order."""
    surplus = level.cmi[visible_segments(level, focus.window)].clip(min=0).sum(axis=0)
    if level.background is not None:
        surplus[level.background] = -1
    if focus.cluster is not None:
        surplus[focus.cluster] = np.inf
    return np.sort(np.argsort(-surplus, kind="stable")[:count])


def visible_clusters(level: Level, focus: Focus) -> np.ndarray:
    return telling_clusters(level, focus, _ROWS_IN_ZOOM if focus.window else level.n_clusters)


def heatmap_figure(
    level: Level, focus: Focus, width: float, measure: str = "cmi", live: bool = True
) -> Figure:
    """Without ``live``, it offers nothing that would need a kernel."""
    window = focus.window or text_axis.whole(level.text)
    rows, columns = visible_clusters(level, focus), visible_segments(level, window)
    left = float(np.clip(0.22 * width, 110, 230))
    body = float(np.clip(17 * len(rows), 250, 470))
    strips = [spans for spans in (_named_segments(level), level.annotations.ranges) if spans]
    ranges = _RANGES * len(strips)
    inner_width, inner_height = max(120, width - left - 4), body + _HANDLES + ranges + _TREE
    right, top = 1 - _TREE / inner_width, body / inner_height
    tree_base = 1 - _TREE / inner_height
    row_range = (len(rows) - 0.5, -0.5)

    along = text_axis.text_ticks(level.text, window, right * inner_width)
    frame = {"showline": True, "mirror": True, "linecolor": theme.FAINT}
    layout = theme.layout(
        width,
        inner_height + text_axis.HEIGHT + _LEGEND + 4,
        (4, 4, text_axis.HEIGHT + _LEGEND, left),
        xaxis=theme.axis((0, right), window[1:], "y", fixedrange=not live, **along, **frame),
        yaxis=theme.axis(
            (0, top), row_range, "x", **_row_ticks(level, focus, rows, body, left), **frame
        ),
        xaxis2=theme.axis((right + 2 / inner_width, 1), HEIGHTS, "y"),
        yaxis2=theme.axis((tree_base, 1), HEIGHTS, "x"),
        yaxis3=theme.axis((top, tree_base), (0, _HANDLES + ranges), "x"),
        shapes=_selection_frames(level, focus, rows, window, (right * inner_width, body)),
        annotations=[],
        dragmode="zoom",
    )
    cells = _cells(level, rows, columns, measure)
    legend_y = -(text_axis.HEIGHT + 4) / inner_height
    cells["colorbar"] |= {"x": 0, "xanchor": "left", "y": legend_y}
    beside = {"xref": "paper", "yref": "paper", "xanchor": "right", "yanchor": "top", "yshift": 5}
    if min(level.counts.shape) > 1 or measure == "count":
        layout["annotations"].append(theme.note(cells["name"], 0, legend_y, **beside))
    else:
        cells["showscale"] = False
        middle = (window.start + window.stop) / 2, (len(rows) - 1) / 2
        layout["annotations"].append(theme.note(_why_no_colours(level), *middle))
    for strip, spans in enumerate(strips):
        _add_strip(layout, spans, _HANDLES + strip * _RANGES, window, right * inner_width)
    data = [
        cells,
        _cut_handles(level, focus),
        *tree_traces(level, "segment", rows, ("x", "y2")),
        *tree_traces(level, "cluster", rows, ("x2", "y")),
    ]
    if focus.term is not None:
        row = np.searchsorted(rows, level.cluster_of[focus.term])
        reach = max(0.4, 7 * len(rows) / body)
        # At most a stroke per pixel or so, however common the word is.
        units = occurrence_units(level.text, focus.term)
        units = units[np.unique(units * 1500 // (window.stop - window.start), return_index=True)[1]]
        data.append(theme.strokes(units + 0.5, row - reach, row + reach, theme.ACCENT))
    if not live:
        for trace in data[1:]:
            trace["text"] = [text.partition("<br>Click")[0] for text in trace.get("text", ())]
    return {"data": data, "layout": layout}


def trees_figure(level: Level, focus: Focus, width: float) -> Figure:
    """The two trees on their own, side by side."""
    window = focus.window or text_axis.whole(level.text)
    rows, labels = visible_clusters(level, focus), 160
    inner = max(400, width - 70)
    along = text_axis.text_ticks(level.text, window, 0.5 * inner)
    names = _row_ticks(level, focus, rows, 400, labels)
    layout = theme.layout(
        width,
        410 + text_axis.HEIGHT,
        (10, 10, text_axis.HEIGHT, 60),
        xaxis=theme.axis((0, 0.5), window[1:], "y2", **along),
        yaxis2=theme.axis((0, 1), HEIGHTS, "x"),
        xaxis2=theme.axis((0.5 + labels / inner, 1), HEIGHTS, "y"),
        yaxis=theme.axis((0, 1), (len(rows) - 0.5, -0.5), "x2", **names),
        shapes=[],
    )
    if focus.segment is not None:
        span = level.edges[focus.segment : focus.segment + 2]
        layout["shapes"].append(theme.outline(span, (0, 0.3), xref="x", yref="y2"))
    if focus.cluster is not None:
        row = np.searchsorted(rows, focus.cluster)
        layout["shapes"].append(
            theme.outline((0, 0.3), (row - 0.5, row + 0.5), xref="x2", yref="y")
        )
    data = tree_traces(level, "segment", rows, ("x", "y2"))
    return {"data": data + tree_traces(level, "cluster", rows, ("x2", "y")), "layout": layout}


def _cells(level: Level, rows: np.ndarray, columns: np.ndarray, measure: str) -> Figure:
    shown = np.ix_(columns, rows)
    counts = level.counts[shown].T
    if measure == "ratio":
        values = np.log2(np.maximum(counts / expected_counts(level.counts)[shown].T, 1 / 8))
    else:
        values = counts if measure == "count" else level.cmi[shown].T
    # A few extreme cells, or the huge background, would wash out all the others.
    sample = np.abs(values[rows != level.background] if len(rows) > 1 else values)
    limit = float(np.quantile(sample, 0.99 if sample.size > 2000 else 0.97) or sample.max() or 1)
    scale: dict[str, Any] = {"colorscale": _DIVERGING, "zmin": -limit, "zmax": limit}
    if measure == "cmi":
        title, marks = "CMI, millinats", [-limit, 0, limit]
        labels = [f"deficit −{1000 * limit:.3g}", "0", f"excess +{1000 * limit:.3g}"]
    elif measure == "ratio":
        scale |= {"zmin": -3, "zmax": 3}
        title, marks, labels = "observed / expected", [-3, 0, 3], ["1/8", "1", "8"]
    else:
        scale |= {"colorscale": _EXCESS, "zmin": 0}
        title, marks, labels = "occurrences", [0, limit], ["0", f"{limit:,.0f} or more"]
    return {
        "type": "heatmap",
        "x": level.edges[columns[0] : columns[-1] + 2],
        "y": np.arange(len(rows) + 1) - 0.5,
        "z": values.astype(np.float32),
        **scale,
        "colorbar": {
            "orientation": "h",
            "yanchor": "top",
            "thickness": 8,
            "len": 220,
            "lenmode": "pixels",
            "ypad": 0,
            "outlinecolor": theme.FAINT,
            "tickvals": marks,
            "ticktext": labels,
            "tickangle": 0,
            "ticklabeloverflow": "allow",
        },
        "name": title,
        "meta": {
            "kind": "cell",
            "cells": {
                "rows": [_hover_title(level, "cluster", row) for row in rows.tolist()],
                "columns": [_hover_title(level, "segment", column) for column in columns.tolist()],
                "counts": counts,
                "rowTotals": level.counts.sum(axis=0)[rows].tolist(),
                "columnTotals": level.counts.sum(axis=1)[columns].tolist(),
                "total": level.fit.criterion.n_points,
            },
        },
    }


def _why_no_colours(level: Level) -> str:
    lone = "segment" if level.n_segments == 1 else "word group"
    advice = "" if level.is_finest else "<br>Move the slider for more detail."
    return f"With one {lone}, there is nothing to contrast.{advice}"


def _hover_title(level: Level, axis: str, number: int) -> str:
    kind = "Segment" if axis == "segment" else "Word group"
    return f"{kind} {number}: {theme.plain(level.title(axis, number)[:80])}"


def _row_ticks(level: Level, focus: Focus, rows: np.ndarray, height: float, room: float) -> Figure:
    weights = level.cmi[:, rows].clip(min=0).sum(axis=0)
    if level.annotations.remarks:
        weights += [bool(level.remark("cluster", row).name) for row in rows.tolist()]
    weights += 2 * (rows == level.background) + 4 * (rows == focus.cluster)
    shown = theme.thinned(np.arange(len(rows)) * height / len(rows), weights, gap=13)
    labels = [theme.shortened(_row_name(level, int(rows[row])), room - 10) for row in shown]
    return theme.ticks(shown, labels) | {"ticks": "outside", "ticklen": 3, "tickcolor": theme.GREY}


def _row_name(level: Level, cluster: int) -> str:
    is_shaky = level.support and level.support.clusters[level.node("cluster", cluster)] < FIRM
    return "? " * bool(is_shaky) + level.title("cluster", cluster)


def _cut_handles(level: Level, focus: Focus) -> Figure:
    """A marker above each cut. One that few refits agree on is hollow."""
    units, support = level.edges[1:-1], level.cut_support
    texts = [f"Cut before {theme.plain(level.text.labels[unit])}" for unit in units]
    symbols: Any = "triangle-down"
    if support is not None:
        symbols = np.where(support >= FIRM, "triangle-down", "triangle-down-open").tolist()
        texts = [
            f"{text}<br>found in {s:.0%} of refits" for text, s in zip(texts, support, strict=True)
        ]
    chosen = np.arange(len(units)) == focus.cut
    return {
        "type": "scatter",
        "mode": "markers",
        "x": units,
        "y": np.full(len(units), 5.0),
        "yaxis": "y3",
        "marker": {
            "symbol": symbols,
            "size": np.where(
                chosen, 12, 9 if len(visible_segments(level, focus.window)) < 60 else 5
            ),
            "color": np.where(chosen, theme.ACCENT, theme.GREY).tolist()
            if chosen.any()
            else theme.GREY,
            "line": {"width": 0 if support is None else 1, "color": theme.GREY},
            "opacity": 1,
        },
        "text": [f"{text}<br>Click to see why" for text in texts],
        "hoverinfo": "text",
        "meta": {"kind": "cut"},
    }


def _selection_frames(
    level: Level, focus: Focus, rows: np.ndarray, window: Span, pixels: tuple[float, float]
) -> list[Figure]:
    frames, all_rows = [], (-0.5, len(rows) - 0.5)
    # Frames stand a little outside, or they would hide a thin row or column.
    outside = np.array([-1.5, 1.5]) * [
        [(window.stop - window.start) / pixels[0]],
        [len(rows) / pixels[1]],
    ]
    if focus.segment is not None:
        frames.append(
            theme.outline(level.edges[focus.segment : focus.segment + 2] + outside[0], all_rows)
        )
    if focus.cluster is not None:
        row = np.searchsorted(rows, focus.cluster)
        frames.append(theme.outline(window[1:], outside[1] + (row - 0.5, row + 0.5)))
    if focus.cut is not None:
        frames.append(theme.outline([level.edges[focus.cut + 1]] * 2, all_rows))
    return frames


def _named_segments(level: Level) -> list[Span]:
    return [
        Span(name, *level.edges[number : number + 2].tolist())
        for number in range(level.n_segments if level.annotations.remarks else 0)
        if (name := level.remark("segment", number).name)
    ]


def _add_strip(
    layout: Figure, spans: Sequence[Span], base: int, window: Span, pixels: float
) -> None:
    written_to = -np.inf
    for name, start, stop in sorted(spans, key=lambda span: span[1:]):
        start, stop = max(start, window.start), min(stop, window.stop)
        if start >= stop:
            continue
        band = (base + 1, base + _RANGES - 2)
        style = {"fillcolor": rgba(theme.HUES[0], 0.25), "line": {"color": theme.GREY, "width": 1}}
        layout["shapes"].append(theme.outline((start, stop), band, yref="y3") | style)
        if start >= written_to:
            written_to = stop
            text = theme.plain(
                theme.shortened(name, pixels * (stop - start) / (window.stop - window.start))
            )
            layout["annotations"].append(
                theme.note(
                    text, (start + stop) / 2, sum(band) / 2, yref="y3", hovertext=theme.plain(name)
                )
            )
