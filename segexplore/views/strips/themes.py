"""Themes as strips: the rate of each along the picture's axis, and its quotations."""

import numpy as np

from segexplore.exploration import events
from segexplore.results.trends import PER
from segexplore.text.search.query import search
from segexplore.text.wording import plural
from segexplore.views.pictures import look
from segexplore.views.strips.strip import AnyExploration, Bins, Strip, bar_strip, bins_of


def theme_strips(now: AnyExploration) -> list[Strip]:
    strips = []
    for name, query in now.bookmark.all_themes.items():
        bins = bins_of(now)
        strip = _rates(name, query, bins)
        units = [unit for unit, quotation in now.quoted if quotation.theme == name]
        if marks := _quotation_marks(bins, np.array(units, dtype=int)):
            key = " · ".join(filter(None, [strip.key, "■ your quotations"]))
            strip = strip._replace(traces=[*strip.traces, *marks], key=key)
        strips.append(strip)
    return strips


def _rates(name: str, query: str, bins: Bins) -> Strip:
    if not query:
        return Strip(name, 15, [look.lines(bins.xs[[0, -1]], (0.5, 0.5), look.FAINT)])
    counts = bins.sums(search(bins.text, query).per_unit())
    rates = PER * counts / np.maximum(bins.n_words, 1)
    hovers = [
        f"{plural(count, 'time')}, {rate:.1f} per 10,000 words"
        for count, rate in zip(counts, rates, strict=True)
    ]
    fields = {"query": [query] * len(counts), "unit": bins.starts}
    measure = "per 10,000 words"
    return bar_strip(name, bins, rates, hovers, event=events.LookUp, fields=fields, measure=measure)


def _quotation_marks(bins: Bins, units: np.ndarray) -> list[look.Figure]:
    units = units[bins.of_unit[units] >= 0]
    shown, firsts, counts = np.unique(bins.of_unit[units], return_index=True, return_counts=True)
    marks = {
        "type": "scatter",
        "mode": "markers",
        "x": (bins.xs[shown] + bins.xs[shown + 1]) / 2,
        "y": np.full(len(shown), 0.5),
        "marker": {"symbol": "square", "color": look.rgba(look.HUES[2]), "size": 7},
        "hovertext": [
            f"{look.plain(bins.label(n))}<br>{plural(count, 'quotation')}"
            for n, count in zip(shown, counts, strict=True)
        ],
        "hoverinfo": "text",
        **look.clicks(events.Read, unit=units[firsts].tolist()),
    }
    return [marks] if len(shown) else []
