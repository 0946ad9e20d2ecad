"""Each system's mean scores, with their intervals over the texts."""

import numpy as np

from segexplore.results.comparison.study import Entries
from segexplore.results.comparison.tables import ERROR_RATES, MEASURES
from segexplore.views.pictures import look
from segexplore.views.pictures.look import Figure, Size

_TITLE = 20  # pixels
_GAP = 0.04  # This share of the width lies between two panels.
_MARKS = (0, 0.25, 0.5, 0.75, 1)


def drawn_systems(entries: Entries) -> list[str]:
    return [*entries.contenders, *entries.baselines]


def scores_figure(entries: Entries, size: Size, for_print: bool) -> Figure:
    systems = drawn_systems(entries)
    summary = entries.summary.loc[systems]
    measures = ["pk", "boundary_similarity", "f1"] if entries.reference else ["cohesion"]
    left = min(0.3 * size.width, 14 + max(map(look.text_width, systems)))
    rows = np.arange(len(systems))
    names = look.ticks(rows, [look.shortened(name, left - 8) for name in systems])
    yaxis = look.axis((0, 1), (len(systems) - 0.5, -0.5), "x", **names, ticklabelstandoff=4)
    layout = look.layout(*size, (_TITLE, 14, 22, left), yaxis=yaxis, annotations=[])
    colours = [look.GREY if name in entries.baselines else look.rgba(look.BLUE) for name in systems]
    data = []
    for number, measure in enumerate(measures):
        suffix = str(number + 1) if number else ""
        domain = (number / len(measures) + _GAP / 2, (number + 1) / len(measures) - _GAP / 2)
        marks = look.ticks(_MARKS, [f"{mark:g}" for mark in _MARKS])
        layout[f"xaxis{suffix}"] = look.axis(domain, (-0.03, 1.03), "y", **marks)
        title = MEASURES[measure] + (" (lower is better)" if measure in ERROR_RATES else "")
        title = look.shortened(title, (size.width - left) / len(measures))
        place = {"xref": "paper", "yref": "paper", "xanchor": "center", "yanchor": "bottom"}
        layout["annotations"].append(look.note(title, sum(domain) / 2, 1, **place))
        ends = summary[[f"{measure}_low", f"{measure}_high"]].assign(lift=np.nan)
        dots = {
            "type": "scatter",
            "mode": "markers",
            "x": summary[measure].to_numpy(),
            "y": rows,
            "marker": {"color": colours, "size": 8},
            "hoverinfo": "skip",
        }
        traces = [
            look.strokes(np.array(_MARKS), -0.5, len(systems) - 0.5, look.FAINT),
            look.lines(ends, np.repeat(rows, 3), look.GREY, width=2),
            dots,
        ]
        data += [trace | {"xaxis": f"x{suffix}"} for trace in traces]
    return {"data": data, "layout": layout}
