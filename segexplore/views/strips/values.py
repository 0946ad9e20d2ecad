"""A split as strips: for each of the largest values, its share of the words along the text."""

import numpy as np

from segexplore.exploration import events
from segexplore.exploration.grid import GridExploration
from segexplore.views.pictures import look
from segexplore.views.strips.strip import Strip, bar_strip, bins_of

_BINS = 120
_DIMMED = 0.3


def value_strips(now: GridExploration) -> list[Strip]:
    kind = now.fit.kind
    # Groups of values, and panels, show their own column already.
    is_shown_already = not kind.has_cuts or now.picture == "panels"
    if now.split is None or (is_shown_already and now.bookmark.split == kind.column):
        return []
    bins = bins_of(now, _BINS)
    words = np.diff(now.text.tokens.offsets)
    strips = []
    names = now.split.shown()
    for name, hue in zip(names, now.split.hues(names), strict=True):
        shares = bins.sums(words * now.split.units_of(name)) / np.maximum(1, bins.n_words)
        opacity = 1 if now.narrowed_to in (None, name) else _DIMMED
        strip = bar_strip(
            name,
            bins,
            shares,
            [f"{share:.0%} of the words" for share in shares],
            event=events.Narrow,
            fields={"value": [name] * len(shares)},
            colour=look.rgba(look.hue(hue), opacity),
            height=13,
            full=1,
        )
        strips.append(strip)
    return strips
