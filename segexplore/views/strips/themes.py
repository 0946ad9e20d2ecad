"""Pinned themes as strips: the rate of each along the picture's axis."""

import numpy as np

from segexplore.exploration import events
from segexplore.exploration.grid import GridExploration
from segexplore.exploration.timeline import TimelineExploration
from segexplore.results.trends import PER
from segexplore.text.search.query import search
from segexplore.text.wording import plural
from segexplore.views.pictures import look
from segexplore.views.strips.layout import Strip

_BINS = 80


def bins_of(
    now: GridExploration | TimelineExploration, count: int = _BINS
) -> tuple[np.ndarray, np.ndarray]:
    """Even stretches of the axis: their edges in units, and in x. A timeline's x runs from 0 to 1."""
    if isinstance(now, GridExploration):
        edges = np.unique(np.linspace(*now.in_view[1:], count + 1).astype(int))
        return edges, edges.astype(float)
    edges = np.searchsorted(now.fit.clock.positions, np.linspace(*now.window, count + 1))
    return np.append(edges[:-1], now.in_view.stop), np.linspace(0, 1, count + 1)


def sums_in(per_unit: np.ndarray, edges: np.ndarray) -> np.ndarray:
    return np.diff(np.concatenate([[0], np.cumsum(per_unit)])[edges])


def theme_strips(now: GridExploration | TimelineExploration) -> list[Strip]:
    edges, xs = bins_of(now)
    words, strips = np.diff(now.text.tokens.offsets[edges]), []
    for name, query in now.bookmark.themes:
        counts = sums_in(search(now.text, query).per_unit(), edges)
        rates, shown = PER * counts / np.maximum(words, 1), np.flatnonzero(counts)
        hovers = [
            f"<b>{look.plain(name)}</b><br>{look.plain(now.text.range_label(edges[n], edges[n + 1]))}<br>"
            f"{plural(counts[n], 'time')}, {rates[n]:.1f} per 10,000 words"
            for n in shown
        ]
        bars = {
            "type": "bar",
            "x": (xs[shown] + xs[shown + 1]) / 2,
            "width": np.diff(xs)[shown],
            "y": np.maximum(rates[shown] / max(rates.max(), 1e-9), 0.12),
            "marker": {"color": look.ACCENT, "line": {"width": 0}},
            "hovertext": hovers,
            "hoverinfo": "text",
            **look.clicks(events.LookUp, query=[query] * len(shown), unit=edges[shown].tolist()),
        }
        strips.append(Strip(name, 24, [look.lines(xs[[0, -1]], (0, 0), look.FAINT), bars]))
    return strips
