"""Segmentations as bands, each cut marked as a hit, a near miss or a miss."""

import numpy as np

from segexplore.exploration import events
from segexplore.exploration.grid import GridExploration
from segexplore.results.evaluation import Scores
from segexplore.results.grid.level import FIRM
from segexplore.views.pictures import look
from segexplore.views.pictures.look import rgba
from segexplore.views.strips.strip import Strip

# Shape and colour both differ, so that the marks stay apart in grey.
_MARKS = {
    "reference": ("diamond", look.GREY),
    "hit": ("circle", rgba(look.BLUE)),
    "near miss": ("circle-open", look.ACCENT),
    "miss": ("x-thin-open", rgba(look.RED)),
}


_BAND = 22  # pixels
_KEY = "◆ reference, ● hit, ○ near, × miss"


def rival_strips(now: GridExploration) -> list[Strip]:
    """They show once there is another segmentation, or while the Compare panel is about them."""
    has_rivals = any(rival.covers(len(now.text)) for rival in now.bookmark.rivals)
    is_asked_for = now.panel == "compare" and not now.split
    return (
        segmentation_strips(now) if now.fit.kind.has_cuts and (has_rivals or is_asked_for) else []
    )


def segmentation_strips(now: GridExploration) -> list[Strip]:
    strips = []
    labels = now.text.labels
    rivalry = now.rivalry
    # Systems that have no reference are not marked right or wrong.
    has_scores = not now.systems or rivalry.reference_cuts is not None
    for name in rivalry.contenders if now.systems else rivalry.segmentations:
        cuts = rivalry.segmentations[name]
        units = cuts.tolist()
        scores = rivalry.scores.get(name) if has_scores else None
        kinds = [_kind(unit, scores) for unit in units]
        colours = [_MARKS[kind][1] for kind in kinds]
        marks = {
            "type": "scatter",
            "mode": "markers",
            "x": units,
            "y": np.full(len(units), 0.5),
            "marker": {
                "symbol": [_MARKS[kind][0] for kind in kinds],
                "color": colours,
                "size": 8,
                "line": {"width": 1.2, "color": colours},
            },
            "hovertext": [
                f"{kind if has_scores else 'cut'}: before {look.plain(labels[unit])}"
                for kind, unit in zip(kinds, units, strict=True)
            ],
            "hoverinfo": "text",
            **look.clicks(events.ShowPlace, unit=units),
        }
        key = _KEY if has_scores and rivalry.scores else ""
        strips.append(Strip(name, _BAND, [_segments(cuts, len(now.text)), marks], key, True))
    if now.level.cut_support is not None:
        strips.insert(0, _support_strip(now, now.level.cut_support))
    return strips


def _segments(cuts: np.ndarray, n_units: int) -> look.Figure:
    edges = np.array([0, *cuts, n_units])
    shades = [rgba(look.HUES[0], 0.16 + 0.26 * (number % 2)) for number in range(len(cuts) + 1)]
    return {
        "type": "bar",
        "x": (edges[:-1] + edges[1:]) / 2,
        "y": np.ones(len(shades)),
        "width": np.diff(edges),
        "marker": {"color": shades, "line": {"width": 0}},
        "hoverinfo": "skip",
    }


def _support_strip(now: GridExploration, support: np.ndarray) -> Strip:
    units = now.level.edges[1:-1].tolist()
    bars = {
        "type": "bar",
        "x": units,
        "y": np.maximum(support, 0.06),
        "width": np.full(len(units), (now.in_view.stop - now.in_view.start) / 200),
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
