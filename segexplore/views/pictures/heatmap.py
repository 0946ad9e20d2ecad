"""The heatmap of a grid, between its two trees."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from segexplore.exploration import events
from segexplore.exploration.grid import Focus
from segexplore.results.grid.level import FIRM, Level
from segexplore.results.grid.main_parts import contents
from segexplore.text.tokenized import Span
from segexplore.views.pictures import look, text_axis
from segexplore.views.pictures.cells import cells_to_paint, cells_trace
from segexplore.views.pictures.grid_view import GridView
from segexplore.views.pictures.look import Figure, Size, rgba
from segexplore.views.pictures.trees import HEIGHTS, tree_traces
from segexplore.views.strips.layout import add_strips, lay_strips, room_for
from segexplore.views.templating import as_json

# These heights and widths are in pixels.
LEGEND = 50
_HANDLES = 12
_BAND = 17
_EDGE = 2
_FEWEST_LETTERS = 6
_SMALLEST_FONT = 8


def heatmap_figure(view: GridView, size: Size, for_print: bool) -> Figure:
    """On screen the browser paints the cells, as ``figure["cells"]`` says. Print has a trace."""
    level = view.level
    window = view.focus.window
    rows = np.array(view.rows)
    left = label_room(size)
    tree = float(np.clip(0.09 * size.height, 36, 80)) if view.has_trees else 4
    parts = part_spans(level)
    ranges = [span for span in level.remarks.ranges if span not in parts]
    # A person's own name for a part goes before its number.
    numbered = [span for span in parts if not level.remarks.name_of_range(span.start, span.stop)]
    bands = [spans for spans in (_named_segments(level), ranges, parts) if spans]
    above = _HANDLES + _BAND * len(bands)
    bottom = text_axis.HEIGHT + (LEGEND if for_print else 0)
    width = max(120, size.width - left - _EDGE)
    height = max(160, size.height - bottom - _EDGE)
    lower = [strip for strip in view.strips if not strip.is_above]
    upper = [strip for strip in view.strips if strip.is_above]
    below = room_for(lower, height)
    over = room_for(upper, height - below)
    across = width - tree
    body = max(20, height - tree - over - above - below)
    base = below / height
    top = (below + body) / height
    tree_base = max(top, 1 - tree / height)
    bands_top = max(top, tree_base - over / height)

    along = text_axis.text_ticks(level.text, window, across)
    layout = look.layout(
        *size,
        (_EDGE, _EDGE, bottom, left),
        xaxis=look.axis((0, across / width), (window.start, window.stop), "y", **along),
        yaxis=look.axis((base, top), (len(rows) - 0.5, -0.5), "x", **row_ticks(view, body, left)),
        xaxis2=look.axis(((across + 2) / width, 1), HEIGHTS, "y"),
        yaxis2=look.axis((tree_base, 1), HEIGHTS, "x"),
        yaxis3=look.axis((top, bands_top), (0, above), "x", ticklabelstandoff=4),
        shapes=[],
        annotations=[],
    )
    for number, spans in enumerate(bands):
        base_of_band = _HANDLES + number * _BAND
        _add_band(layout, spans, base_of_band, window, across, numbered if spans is parts else [])
        if spans is parts:
            layout["yaxis3"] |= look.ticks([base_of_band + _BAND / 2], ["main parts"])
    if min(level.counts.shape) == 1 and view.measure != "count":
        middle = (window.start + window.stop) / 2
        layout["annotations"].append(look.note(_why_no_colours(level), middle, (len(rows) - 1) / 2))
    data = [cells_trace(view, -text_axis.HEIGHT / height) if for_print else look.no_trace()]
    # On paper, a cut's mark has something to say only after a stability test.
    if level.fit.kind.has_cuts and (level.support or not for_print):
        data.append(_cut_handles(level, view.focus))
    if view.has_trees:
        data += tree_traces(level, "segment", rows, ("x", "y2"), for_print)
        data += tree_traces(level, "cluster", rows, ("x2", "y"), for_print)
    figure: Figure = {"data": data, "layout": layout}
    add_strips(figure, lower, base)
    if upper:
        lay_strips(figure, upper, (bands_top, tree_base), "8", 1)
    return figure if for_print else figure | {"cells": cells_to_paint(view, {"yaxis": window})}


def trees_figure(view: GridView, size: Size, for_print: bool) -> Figure:
    """The two trees on their own, side by side."""
    level = view.level
    focus = view.focus
    window = focus.window
    rows = np.array(view.rows)
    labels = 160
    inner = max(400, size.width - 70)
    along = text_axis.text_ticks(level.text, window, 0.5 * inner)
    names = row_ticks(view, size.height - text_axis.HEIGHT - 10, labels)
    layout = look.layout(
        *size,
        (10, 10, text_axis.HEIGHT, 60),
        xaxis=look.axis((0, 0.5), (window.start, window.stop), "y2", **along),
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
    data = tree_traces(level, "segment", rows, ("x", "y2"), for_print)
    data += tree_traces(level, "cluster", rows, ("x2", "y"), for_print)
    return {"data": data, "layout": layout}


def strips_figure(view: GridView, size: Size, for_print: bool) -> Figure:
    """The strips on their own."""
    window = view.focus.window
    left = 140
    along = text_axis.text_ticks(view.level.text, window, size.width - left)
    xaxis = look.axis((0, 1), (window.start, window.stop), "y", **along)
    figure = {"data": [], "layout": look.layout(*size, (4, 8, text_axis.HEIGHT, left), xaxis=xaxis)}
    add_strips(figure, view.strips, 1)
    return figure


def label_room(size: Size) -> float:
    """The pixels on the left, for the names of rows and strips."""
    return float(np.clip(0.24 * size.width, 110, 240))


def _why_no_colours(level: Level) -> str:
    lone = level.fit.kind.segment_noun if level.n_segments == 1 else "word group"
    advice = "" if level.is_finest else "<br>Move the slider for more detail."
    return f"With one {look.plain(lone)}, there is nothing to contrast.{advice}"


def row_ticks(view: GridView, height: float, room: float) -> Figure:
    """Where labels do not all fit: the selected row first, the background, the named, the strong."""
    level = view.level
    rows = np.array(view.rows)
    weights = level.cmi[:, rows].clip(min=0).sum(axis=0)
    if level.remarks:
        weights += [bool(level.remark("cluster", row).name) for row in rows.tolist()]
    weights += 2 * (rows == level.background) + 4 * (rows == view.focus.cluster)
    font_size = int(np.clip(height / len(rows) - 1, _SMALLEST_FONT, look.FONT_SIZE))
    shown = look.thinned(np.arange(len(rows)) * height / len(rows), weights, gap=font_size + 1)
    labels = [look.shortened(row_name(level, int(rows[row])), room - 8) for row in shown]
    style = {"ticks": "outside", "ticklen": 3, "tickcolor": look.GREY}
    return look.ticks(shown, labels) | style | {"tickfont": {"size": font_size}}


def row_name(level: Level, cluster: int) -> str:
    title = level.title("cluster", cluster)
    return title if level.is_firm(cluster) or cluster == level.background else f"? {title}"


def _cut_handles(level: Level, focus: Focus) -> Figure:
    """A mark above each cut. One that too few refits agree on is hollow."""
    units = level.edges[1:-1]
    support = level.cut_support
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
    """A main part bears the name of the range that it is, or else its words."""
    spans = []
    for part in contents(level.fit):
        name = level.remarks.name_of_range(part.start, part.stop)
        spans.append(Span(name or ", ".join(part.words[:3]), part.start, part.stop))
    return spans


def _named_segments(level: Level) -> list[Span]:
    if not level.remarks:
        return []
    return [
        Span(name, *level.edges[number : number + 2].tolist())
        for number in range(level.n_segments)
        if (name := level.remark("segment", number).name)
    ]


def _add_band(
    layout: Figure,
    spans: Sequence[Span],
    base: int,
    window: Span,
    pixels: float,
    numbered: Sequence[Span],
) -> None:
    band = (base + 1, base + _BAND - 1)
    style = {"fillcolor": rgba(look.HUES[0], 0.25), "line": {"color": look.GREY, "width": 1}}
    per_unit = pixels / (window.stop - window.start)
    shown = [span for span in spans if span.start < window.stop and span.stop > window.start]
    shown.sort(key=lambda span: span[1:])
    written_to: float = window.start
    for number, span in enumerate(shown):
        start = max(span.start, window.start)
        stop = min(span.stop, window.stop)
        layout["shapes"].append(look.outline((start, stop), band, yref="y3") | style)
        if stop <= written_to:
            continue
        # A name that is longer than its span runs on into the free room on both sides.
        free_to = min([window.stop, *(other.start for other in shown[number + 1 :])])
        room = per_unit * (max(stop, free_to) - written_to)
        text = _fitting(span.name, room - 4)
        if span in numbered or (numbered and not text.strip()):
            text = _numbered(spans.index(span) + 1, span.name, room - 4)
        half = min(room, look.text_width(text) + 4) / per_unit / 2
        middle = np.clip((start + stop) / 2, written_to + half, max(stop, free_to) - half)
        written_to = max(stop, middle + half)
        note = look.note(
            look.plain(text),
            middle,
            sum(band) / 2,
            yref="y3",
            width=max(1, 2 * half * per_unit - 2),
            borderpad=0,
            name=as_json(events.Zoom(span.start, span.stop)),
            hovertext=f"{look.plain(span.name)}<br>Click to zoom",
        )
        layout["annotations"].append(note)


def _numbered(number: int, name: str, room: float) -> str:
    """A part that has no room for a word still has its number in the table of contents."""
    text = f"{number} {_fitting(name, room - look.text_width(f'{number} '))}".strip()
    return text if look.text_width(text) <= room + 3 else " "


def _fitting(name: str, room: float) -> str:
    """Of a list of words, those that fit whole. A few letters say nothing, so then it is blank."""
    text = look.shortened(name, max(room, 0))
    whole, comma, _ = text.rpartition(", ")
    if text.endswith("…") and comma:
        return whole
    if name.startswith(text.removesuffix("…") + ", "):
        return text.removesuffix("…")
    return " " if text.endswith("…") and len(text) < _FEWEST_LETTERS else text
