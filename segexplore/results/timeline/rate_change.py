"""Whether the rate of a theme changes over time, and between which dates."""

from typing import NamedTuple

import numpy as np

from segexplore.methods.intervals import quantiles_of
from segexplore.methods.steps import clearest_steps
from segexplore.methods.topics.changes import MOST_SAMPLES
from segexplore.methods.topics.clock import Clock
from segexplore.results.trends import PER
from segexplore.text.tokenized import TokenizedText

_FEWEST_SAMPLES = 10  # With fewer, even the clearest step is too often matched by a shuffle.


class RateChange(NamedTuple):
    """It is likely to lie between the units ``after`` and ``by``. The rates reach to the next change."""

    after: int
    by: int
    rate_before: float
    rate_after: float


def changes_of_rate(
    text: TokenizedText, clock: Clock, per_unit: np.ndarray, units: np.ndarray, samples: np.ndarray
) -> list[RateChange] | None:
    """The clearest change, or both ends of a stretch that stands out. None if there are too few samples."""
    n_words = np.diff(text.tokens.offsets)
    units = units[(units >= clock.bulk.start) & (units < clock.bulk.stop) & (n_words[units] > 0)]
    _, firsts, numbers = np.unique(samples[units], return_index=True, return_inverse=True)
    if len(firsts) < _FEWEST_SAMPLES:
        return None
    # The samples stand in the order of their first dates, and a great many are pooled in runs.
    ranks = np.argsort(np.argsort(firsts))
    pools = (ranks * min(len(ranks), MOST_SAMPLES) // len(ranks))[numbers]
    counts = np.bincount(pools, per_unit[units])
    sizes = np.bincount(pools, n_words[units])
    openers = units[np.unique(pools, return_index=True)[1]]
    steps = clearest_steps(quantiles_of(counts, sizes), clock.positions[openers])
    starts = [0, *(step.best for step in steps)]
    rates = PER * np.add.reduceat(counts, starts) / np.add.reduceat(sizes, starts)
    return [
        RateChange(
            int(openers[step.least - 1]), int(openers[step.most]), *rates[number : number + 2]
        )
        for number, step in enumerate(steps)
    ]
