"""Pinned themes as strips: the rate of each along the picture's axis."""

import numpy as np

from segexplore.exploration import events
from segexplore.results.trends import PER
from segexplore.text.search.query import search
from segexplore.text.wording import plural
from segexplore.views.strips.strip import AnyExploration, Strip, bar_strip, bins_of


def theme_strips(now: AnyExploration) -> list[Strip]:
    strips = []
    for name, query in now.bookmark.themes:
        bins = bins_of(now)
        counts = bins.sums(search(now.text, query).per_unit())
        rates = PER * counts / np.maximum(bins.n_words, 1)
        hovers = [
            f"{plural(count, 'time')}, {rate:.1f} per 10,000 words"
            for count, rate in zip(counts, rates, strict=True)
        ]
        fields = {"query": [query] * len(counts), "unit": bins.starts}
        measure = "per 10,000 words"
        strips.append(
            bar_strip(
                name, bins, rates, hovers, event=events.LookUp, fields=fields, measure=measure
            )
        )
    return strips
