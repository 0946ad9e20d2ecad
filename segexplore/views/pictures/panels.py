"""Several texts above one another, each across the whole width, with the same rows."""

import numpy as np

from segexplore.text.tokenized import Span
from segexplore.views.pictures import look
from segexplore.views.pictures.cells import cells_to_paint, cells_trace
from segexplore.views.pictures.grid_view import GridView
from segexplore.views.pictures.heatmap import LEGEND, label_room, row_ticks
from segexplore.views.pictures.look import Figure, Size
from segexplore.views.strips.layout import lay_strips, room_for

# These heights and widths are in pixels.
TITLE = 17
_AXIS = 20
_RIGHT = 16
_FIRST_STRIP_AXIS = 11  # The lower numbers are the panels' own axes.


def panels_figure(view: GridView, size: Size, for_print: bool) -> Figure:
    left = label_room(size)
    bottom = _AXIS + (LEGEND if for_print else 0)
    width = size.width - left - _RIGHT
    height = max(40 * len(view.texts), size.height - bottom)
    step = height / len(view.texts)
    below = room_for(view.strips, step)
    body = step - TITLE - below
    names = row_ticks(view, body, left)
    layout = look.layout(*size, (0, _RIGHT, bottom, left), annotations=[])
    figure: Figure = {"data": [], "layout": layout}
    cells = cells_trace(view, -_AXIS / height) if for_print else look.no_trace()
    panes = {}
    for number, text in enumerate(view.texts):
        axis = str(number + 1) if number else ""
        ceiling = 1 - (number * step + TITLE) / height
        base = max(0, ceiling - body / height)
        floor = max(0, base - below / height)
        length = text.stop - text.start
        panes[f"yaxis{axis}"] = text
        layout[f"yaxis{axis}"] = look.axis(
            (base, ceiling), (len(view.rows) - 0.5, -0.5), "x", **names
        )
        title = f"<b>{look.plain(look.shortened(_title(view, text), 0.9 * width))}</b>"
        layout["annotations"].append(
            look.note(
                title, 0, ceiling, yref="paper", xanchor="left", yanchor="bottom", borderpad=0
            )
        )
        figure["data"].append(
            cells | {"x": (cells["x"] - text.start) / length, "yaxis": f"y{axis}"}
        )
        cells.pop("colorbar", None)
        if view.strips:
            axis = str(number + _FIRST_STRIP_AXIS)
            lay_strips(figure, view.strips, (floor, base), axis, 1 / length, text.start)
    percents = look.ticks(np.linspace(0, 1, 5), ["0%", "25%", "50%", "75%", "100%"])
    layout["xaxis"] = look.axis((0, 1), (0, 1), f"y{axis}", **percents)
    return figure if for_print else figure | {"cells": cells_to_paint(view, panes)}


def _title(view: GridView, text: Span) -> str:
    """A text that the zoom has cut short is called by what is left of it."""
    if text in view.level.fit.kind.texts:
        return text.name
    label = view.level.text.range_label(text.start, text.stop)
    return label if label.startswith(text.name) else f"{text.name}: {label}"
