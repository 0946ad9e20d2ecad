"""Several texts above one another, each from 0 to 100%, with the same rows."""

import numpy as np

from segexplore.exploration.grid_browsing import Focus
from segexplore.results.grid.level import Level
from segexplore.text.tokenized import Span
from segexplore.views import theme
from segexplore.views.cells import cells_to_paint
from segexplore.views.heatmap import row_ticks
from segexplore.views.theme import Figure, Size

MOST_PANELS = 6
_TITLE, _AXIS, _ROW = 17, 20, 12  # pixels


def texts_in_view(level: Level, window: Span) -> list[Span]:
    return [s for s in level.fit.texts if s.start < window.stop and s.stop > window.start][
        :MOST_PANELS
    ]


def panels_figure(level: Level, focus: Focus, measure: str, size: Size) -> Figure:
    texts = texts_in_view(level, focus.window)
    left = float(np.clip(0.24 * size.width, 110, 240))
    width, height = size.width - left - 16, max(160, size.height - _AXIS)
    step = height / len(texts)
    whole = Focus(Span("", texts[0].start, texts[-1].stop), cluster=focus.cluster)
    rows = whole.telling_clusters(level, max(2, int((step - _TITLE) // _ROW)))
    names = row_ticks(level, focus, rows, step - _TITLE, left)
    percents = theme.ticks(np.linspace(0, 1, 5), ["0%", "25%", "50%", "75%", "100%"])
    layout = theme.layout(
        *size,
        (0, 16, _AXIS, left),
        xaxis=theme.axis((0, 1), (0, 1), f"y{len(texts)}".replace("y1", "y"), **percents),
        annotations=[],
    )
    data, panes = [], []
    for number, (name, start, stop) in enumerate(texts):
        axis, top = str(number + 1) if number else "", number * step + _TITLE
        domain = max(0.0, 1 - (number + 1) * step / height), 1 - top / height
        layout[f"yaxis{axis}"] = theme.axis(domain, (len(rows) - 0.5, -0.5), "x", **names)
        title = f"<b>{theme.plain(theme.shortened(name, width))}</b>"
        layout["annotations"].append(
            theme.note(
                title, 0, domain[1], yref="paper", xanchor="left", yanchor="bottom", borderpad=0
            )
        )
        data.append(theme.lines([], [], theme.CLEAR, yaxis=f"y{axis}"))
        panes.append({"box": [left, top, width, step - _TITLE], "start": start, "stop": stop})
    cells = cells_to_paint(level, focus, measure) | {
        "panes": panes,
        "rows": rows.tolist(),
        "mostRows": len(rows),
    }
    return {"data": data, "layout": layout, "cells": cells}
