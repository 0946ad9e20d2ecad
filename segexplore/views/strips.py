"""Segmentations as aligned strips, each cut marked as a hit, a near miss or a miss."""

from collections.abc import Mapping

import numpy as np

from segexplore.results.evaluation import Scores
from segexplore.text.tokenized import Span, TokenizedText
from segexplore.views import text_axis, theme
from segexplore.views.theme import Figure, rgba

_ROW = 30
# Shape and colour both differ.
_MARKS = {
    "reference": ("diamond", theme.GREY),
    "hit": ("circle", rgba(theme.BLUE)),
    "near miss": ("circle-open", theme.ACCENT),
    "miss": ("x-thin-open", rgba(theme.RED)),
}


def strips_figure(
    contents: TokenizedText,
    strips: Mapping[str, np.ndarray],
    scores: Mapping[str, Scores],
    window: Span | None,
    width: float,
) -> Figure:
    """The strip that has no scores is the reference."""
    window, left = window or text_axis.whole(contents), 140
    data, points = [], {kind: list[tuple[int, int]]() for kind in _MARKS}
    for row, (name, cuts) in enumerate(strips.items()):
        data.append(theme.lines(window[1:], (row, row), rgba(theme.HUES[0], 0.3), width=_ROW - 10))
        if name not in scores:
            data.append(theme.strokes(cuts, -0.5, len(strips) - 0.5, theme.FAINT))
        for cut in cuts.tolist():
            own = scores.get(name)
            kind = (
                "reference"
                if own is None
                else "hit"
                if cut in own.hits
                else "near miss"
                if cut in own.near_misses
                else "miss"
            )
            points[kind].append((cut, row))
    for kind, (symbol, colour) in _MARKS.items():
        cuts_shown = [cut for cut, _ in points[kind]]
        data.append(
            {
                "type": "scatter",
                "mode": "markers",
                "name": kind,
                "showlegend": True,
                "x": cuts_shown,
                "y": [row for _, row in points[kind]],
                "marker": {
                    "symbol": symbol,
                    "color": colour,
                    "size": 8,
                    "line": {"width": 1.5, "color": colour},
                },
                "customdata": cuts_shown,
                "hovertext": [
                    f"{kind}: before {theme.plain(contents.labels[cut])}" for cut in cuts_shown
                ],
                "hoverinfo": "text",
                "meta": {"kind": "passage"},
            }
        )
    names = theme.ticks(range(len(strips)), [theme.shortened(name, left - 10) for name in strips])
    layout = theme.layout(
        width,
        _ROW * len(strips) + text_axis.HEIGHT + 28,
        (28, 8, text_axis.HEIGHT, left),
        xaxis=theme.axis(
            (0, 1), window[1:], "y", **text_axis.text_ticks(contents, window, width - left)
        ),
        yaxis=theme.axis((0, 1), (len(strips) - 0.5, -0.5), "x", **names, ticklabelstandoff=4),
        legend={
            "orientation": "h",
            "y": 1,
            "yanchor": "bottom",
            "itemclick": False,
            "itemdoubleclick": False,
        },
    )
    return {
        "data": [{"showlegend": False} | trace for trace in data],
        "layout": layout | {"showlegend": True},
    }
