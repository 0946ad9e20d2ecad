"""The heatmap of a grid, between its two trees."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from segexplore.exploration import events
from segexplore.exploration.grid_browsing import Focus
from segexplore.results.grid.level import FIRM, Level
from segexplore.results.grid.main_parts import contents
from segexplore.text.tokenized import Span
from segexplore.views.pictures import look, text_axis
from segexplore.views.pictures.cells import cells_to_paint, cells_trace
from segexplore.views.pictures.look import Figure, Size, rgba
from segexplore.views.pictures.trees import HEIGHTS, tree_traces
from segexplore.views.strips.layout import Strip, add_strips, room_for
from segexplore.views.templating import as_json

_HANDLES, _BAND, LEGEND, _EDGE = 12, 17, 50, 2  # pixels


def heatmap_figure(
    level: Level,
    focus: Focus,
    measure: str,
    strips: Sequence[Strip],
    size: Size,
    *,
    for_export: bool = False,
    has_trees: bool = True,
) -> Figure:
    """On screen the browser paints the cells, as ``figure["cells"]`` says. An export has a trace."""
    window, rows = focus.window, focus.clusters(level)
    left = float(np.clip(0.24 * size.width, 110, 240))
    tree = float(np.clip(0.09 * size.height, 36, 80)) if has_trees else 4
    parts = part_spans(level)
    bands = [spans for spans in (_named_segments(level), level.remarks.ranges, parts) if spans]
    above = _HANDLES + _BAND * len(bands)
    bottom = text_axis.HEIGHT + (LEGEND if for_export else 0)
    width, height = max(120, size.width - left - _EDGE), max(160, size.height - bottom - _EDGE)
    below = room_for(strips, height)
    across, body = width - tree, height - tree - above - below
    base, top, tree_base = below / height, (below + body) / height, 1 - tree / height

    names = row_ticks(level, focus, rows, body, left)
    layout = look.layout(
        *size,
        (_EDGE, _EDGE, bottom, left),
        xaxis=look.axis(
            (0, across / width), window[1:], "y", **text_axis.text_ticks(level.text, window, across)
        ),
        yaxis=look.axis((base, top), (len(rows) - 0.5, -0.5), "x", **names),
        xaxis2=look.axis(((across + 2) / width, 1), HEIGHTS, "y"),
        yaxis2=look.axis((tree_base, 1), HEIGHTS, "x"),
        yaxis3=look.axis((top, tree_base), (0, above), "x"),
        shapes=[],
        annotations=[],
    )
    for number, spans in enumerate(bands):
        base_of_band = _HANDLES + number * _BAND
        _add_band(layout, spans, base_of_band, window, across)
        if spans is parts:
            layout["yaxis3"] |= look.ticks([base_of_band + _BAND / 2], ["main parts"]) | {
                "ticklabelstandoff": 4
            }
    if min(level.counts.shape) == 1 and measure != "count":
        middle = (window.start + window.stop) / 2, (len(rows) - 1) / 2
        layout["annotations"].append(look.note(_why_no_colours(level), *middle))
    cells = look.lines([], [], look.CLEAR)  # the axes need a trace
    if for_export:
        cells = cells_trace(level, focus, measure, -text_axis.HEIGHT / height)
    data = [
        cells,
        *([] if level.fit.settings.by else [_cut_handles(level, focus)]),
    ]
    if has_trees:
        data += tree_traces(level, "segment", rows, ("x", "y2"))
        data += tree_traces(level, "cluster", rows, ("x2", "y"))
    figure: Figure = {"data": data, "layout": layout}
    add_strips(figure, strips, base)
    if not for_export:
        box = [left, _EDGE + tree + above, across, body]
        pane = {"box": box, "start": window.start, "stop": window.stop}
        figure["cells"] = cells_to_paint(level, focus, measure) | {"panes": [pane]}
    return figure


def trees_figure(level: Level, focus: Focus, size: Size) -> Figure:
    """The two trees on their own, side by side."""
    rows, labels = focus.clusters(level), 160
    inner = max(400, size.width - 70)
    along = text_axis.text_ticks(level.text, focus.window, 0.5 * inner)
    names = row_ticks(level, focus, rows, size.height - text_axis.HEIGHT - 10, labels)
    layout = look.layout(
        *size,
        (10, 10, text_axis.HEIGHT, 60),
        xaxis=look.axis((0, 0.5), focus.window[1:], "y2", **along),
        yaxis2=look.axis((0, 1), HEIGHTS, "x"),
        xaxis2=look.axis((0.5 + labels / inner, 1), HEIGHTS, "y"),
        yaxis=look.axis((0, 1), (len(rows) - 0.5, -0.5), "x2", **names),
        shapes=[],
    )
    if focus.segment is not None:
        span = level.edges[focus.segment : focus.segment + 2]
        layout["shapes"].append(look.outline(span, (0, 0.3), xref="x", yref="y2"))
    if focus.cluster is not None:
        row = np.searchsorted(rows, focus.cluster)
        layout["shapes"].append(look.outline((0, 0.3), (row - 0.5, row + 0.5), xref="x2", yref="y"))
    data = tree_traces(level, "segment", rows, ("x", "y2"))
    return {"data": data + tree_traces(level, "cluster", rows, ("x2", "y")), "layout": layout}


def _why_no_colours(level: Level) -> str:
    lone = "segment" if level.n_segments == 1 else "word group"
    advice = "" if level.is_finest else "<br>Move the slider for more detail."
    return f"With one {lone}, there is nothing to contrast.{advice}"


def row_ticks(level: Level, focus: Focus, rows: np.ndarray, height: float, room: float) -> Figure:
    """Where labels do not all fit: the selected row first, the background, the named, the strong."""
    weights = level.cmi[:, rows].clip(min=0).sum(axis=0)
    if level.remarks:
        weights += [bool(level.remark("cluster", row).name) for row in rows.tolist()]
    weights += 2 * (rows == level.background) + 4 * (rows == focus.cluster)
    shown = look.thinned(np.arange(len(rows)) * height / len(rows), weights, gap=12)
    labels = [look.shortened(row_name(level, int(rows[row])), room - 8) for row in shown]
    return look.ticks(shown, labels) | {"ticks": "outside", "ticklen": 3, "tickcolor": look.GREY}


def row_name(level: Level, cluster: int) -> str:
    title = level.title("cluster", cluster)
    return title if level.is_firm(cluster) or cluster == level.background else f"? {title}"


def _cut_handles(level: Level, focus: Focus) -> Figure:
    """A mark above each cut. One that few refits agree on is hollow."""
    units, support = level.edges[1:-1], level.cut_support
    texts = [f"Cut before {look.plain(level.text.labels[unit])}" for unit in units]
    symbols: Any = "triangle-down"
    n_shown = len(focus.segments(level))
    if support is not None:
        symbols = np.where(support >= FIRM, "triangle-down", "triangle-down-open").tolist()
        texts = [
            f"{text}<br>found in {s:.0%} of refits" for text, s in zip(texts, support, strict=True)
        ]
    return {
        "type": "scatter",
        **look.marks_or_unseen(n_shown < look.CROWD or support is not None),
        "x": units,
        "y": np.full(len(units), 5.0),
        "yaxis": "y3",
        "marker": {
            "symbol": symbols,
            "size": 9 if n_shown < 60 else 5,
            "color": look.GREY,
            "line": {"width": 0 if support is None else 1, "color": look.GREY},
        },
        "text": [f"{text}<br>Click to see why" for text in texts],
        "hoverinfo": "text",
        **look.clicks(events.SelectCut, unit=units.tolist()),
    }


def part_spans(level: Level) -> list[Span]:
    return [Span(", ".join(part.words[:3]), part.start, part.stop) for part in contents(level.fit)]


def _named_segments(level: Level) -> list[Span]:
    if not level.remarks:
        return []
    return [
        Span(name, *level.edges[number : number + 2].tolist())
        for number in range(level.n_segments)
        if (name := level.remark("segment", number).name)
    ]


def _add_band(
    layout: Figure, spans: Sequence[Span], base: int, window: Span, pixels: float
) -> None:
    written_to, band = -np.inf, (base + 1, base + _BAND - 1)
    style = {"fillcolor": rgba(look.HUES[0], 0.25), "line": {"color": look.GREY, "width": 1}}
    for name, start, stop in sorted(spans, key=lambda span: span[1:]):
        zoom = as_json(events.Zoom(start, stop))
        start, stop = max(start, window.start), min(stop, window.stop)
        if start >= stop:
            continue
        layout["shapes"].append(look.outline((start, stop), band, yref="y3") | style)
        if start >= written_to:
            written_to = stop
            room = pixels * (stop - start) / (window.stop - window.start)
            text, place = (
                look.plain(look.shortened(name, room - 4) if room > 24 else " "),
                ((start + stop) / 2, sum(band) / 2),
            )
            layout["annotations"].append(
                look.note(
                    text,
                    *place,
                    yref="y3",
                    width=max(1, room - 2),
                    borderpad=0,
                    name=zoom,
                    hovertext=f"{look.plain(name)}<br>Click to zoom",
                )
            )
