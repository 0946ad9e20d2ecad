"""Several texts above one another, each from 0 to 100%, with the same rows."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from segexplore.exploration.grid_browsing import Focus
from segexplore.results.grid.level import Level
from segexplore.text.tokenized import Span
from segexplore.views.pictures import look
from segexplore.views.pictures.cells import cells_to_paint, cells_trace
from segexplore.views.pictures.heatmap import LEGEND, row_ticks
from segexplore.views.pictures.look import Figure, Size
from segexplore.views.strips.layout import Strip, lay_strips, room_for

MOST_PANELS = 6
_TITLE, _AXIS, _ROW = 17, 20, 12  # pixels


def texts_in_view(level: Level, window: Span) -> list[Span]:
    return [s for s in level.fit.texts if s.start < window.stop and s.stop > window.start][
        :MOST_PANELS
    ]


def panels_figure(
    level: Level,
    focus: Focus,
    measure: str,
    strips: Sequence[Strip],
    size: Size,
    *,
    for_export: bool = False,
) -> Figure:
    texts = texts_in_view(level, focus.window)
    left, bottom = (
        float(np.clip(0.24 * size.width, 110, 240)),
        _AXIS + (LEGEND if for_export else 0),
    )
    width, height = size.width - left - 16, max(160, size.height - bottom)
    step = height / len(texts)
    below = room_for(strips, step)
    body = step - _TITLE - below
    whole = Focus(Span("", texts[0].start, texts[-1].stop), cluster=focus.cluster)
    rows = np.array(focus.rows or whole.telling_clusters(level, max(2, int(body // _ROW))))
    names = row_ticks(level, focus, rows, body, left)
    percents = look.ticks(np.linspace(0, 1, 5), ["0%", "25%", "50%", "75%", "100%"])
    layout = look.layout(*size, (0, 16, bottom, left), annotations=[])
    figure: Figure = {"data": [], "layout": layout}
    cells, panes = (
        cells_trace(level, replace(whole, rows=tuple(rows)), measure, -_AXIS / height),
        [],
    )
    for number, (name, start, stop) in enumerate(texts):
        axis, top = str(number + 1) if number else "", number * step + _TITLE
        floor, base, ceiling = np.maximum(
            0, 1 - (top + np.array([body + below, body, 0])) / height
        ).tolist()
        layout[f"yaxis{axis}"] = look.axis((base, ceiling), (len(rows) - 0.5, -0.5), "x", **names)
        title = f"<b>{look.plain(look.shortened(name, width))}</b>"
        layout["annotations"].append(
            look.note(
                title, 0, ceiling, yref="paper", xanchor="left", yanchor="bottom", borderpad=0
            )
        )
        trace = (
            cells | {"x": (cells["x"] - start) / (stop - start)}
            if for_export
            else look.lines([], [], look.CLEAR)
        )
        figure["data"].append(trace | {"yaxis": f"y{axis}"})
        cells.pop("colorbar", None)
        if strips:
            axis = str(number + 11)
            lay_strips(figure, strips, (floor, base), axis, 1 / (stop - start), start)
        layout["xaxis"] = look.axis((0, 1), (0, 1), f"y{axis}", **percents)
        panes.append({"box": [left, top, width, body], "start": start, "stop": stop})
    painted = {"panes": panes, "rows": rows.tolist(), "mostRows": len(rows)}
    return figure | {"cells": cells_to_paint(level, focus, measure) | painted}
