"""Segmentations as strips, each cut marked as a hit, a near miss or a miss."""

import numpy as np

from segexplore.exploration import events
from segexplore.exploration.grid import GridExploration
from segexplore.results.evaluation import Scores
from segexplore.results.grid.level import FIRM
from segexplore.views.pictures import look
from segexplore.views.pictures.look import rgba
from segexplore.views.strips.layout import Strip

# Shape and colour both differ.
_MARKS = {
    "reference": ("diamond", look.GREY),
    "hit": ("circle", rgba(look.BLUE)),
    "near miss": ("circle-open", look.ACCENT),
    "miss": ("x-thin-open", rgba(look.RED)),
}


def rival_strips(exploration: GridExploration) -> list[Strip]:
    strips, labels = [], exploration.text.labels
    for name, cuts in exploration.segmentations.items():
        units = cuts.tolist()
        kinds = [_kind(unit, exploration.scores.get(name)) for unit in units]
        colours = [_MARKS[kind][1] for kind in kinds]
        marks = {
            "type": "scatter",
            "mode": "markers",
            "x": units,
            "y": np.full(len(units), 0.5),
            "marker": {
                "symbol": [_MARKS[kind][0] for kind in kinds],
                "color": colours,
                "size": 6,
                "line": {"width": 1.2, "color": colours},
            },
            "hovertext": [
                f"{kind}: before {look.plain(labels[unit])}"
                for kind, unit in zip(kinds, units, strict=True)
            ],
            "hoverinfo": "text",
            **look.clicks(events.Read, unit=units),
        }
        line = look.lines(exploration.in_view[1:], (0.5, 0.5), look.FAINT)
        strips.append(Strip(name, 15, [line, marks]))
    if exploration.level.cut_support is not None:
        strips.insert(0, _support_strip(exploration, exploration.level.cut_support))
    return strips


def _support_strip(exploration: GridExploration, support: np.ndarray) -> Strip:
    (_, start, stop), units = exploration.in_view, exploration.level.edges[1:-1].tolist()
    bars = {
        "type": "bar",
        "x": units,
        "y": np.maximum(support, 0.06),
        "width": np.full(len(units), (stop - start) / 200),
        "marker": {
            "color": np.where(support >= FIRM, rgba(look.BLUE), look.GREY).tolist(),
            "line": {"width": 0},
        },
        "hovertext": [f"found in {share:.0%} of refits" for share in support],
        "hoverinfo": "text",
        **look.clicks(events.SelectCut, unit=units),
    }
    return Strip("support of its cuts", 20, [bars])


def _kind(cut: int, scores: Scores | None) -> str:
    if scores is None:
        return "reference"
    if cut in scores.hits:
        return "hit"
    return "near miss" if cut in scores.near_misses else "miss"
