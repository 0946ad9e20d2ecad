"""A rate over time with its 95% interval: of a theme's words, or of a topic's documents."""

from typing import NamedTuple

import numpy as np

from segexplore.methods.intervals import FEWEST_SAMPLES, rate_interval

_MOST_STRETCHES = 15


class Point(NamedTuple):
    """It stands for the units from ``first`` to ``last``, at their mean ``position`` in time."""

    position: float
    rate: float
    low: float
    high: float
    first: int
    last: int


def stretches_of(positions: np.ndarray, n_samples: int, n_lines: int) -> np.ndarray:
    """Equal stretches of time, as many as leave each line enough samples for its interval."""
    count = np.clip(n_samples // ((FEWEST_SAMPLES + 1) * n_lines), 1, _MOST_STRETCHES)
    edges = np.linspace(positions[0], positions[-1], count + 1)[1:-1]
    return np.searchsorted(edges, positions)


def spells_of(is_member: np.ndarray, samples: np.ndarray) -> np.ndarray | None:
    """For each unit of a group, its unbroken run; None if the groups take turns as by chance.

    A party in office speaks for years and is then silent, and no point should stand in that gap.
    """
    firsts = np.sort(np.unique(samples, return_index=True)[1])
    in_turn = is_member[firsts]
    by_chance = 2 * len(in_turn) * in_turn.mean() * (1 - in_turn.mean())
    is_whole = np.array_equal(np.isin(samples, samples[is_member]), is_member)
    if not is_whole or np.count_nonzero(np.diff(in_turn)) >= by_chance / 2:
        return None
    return np.cumsum(~is_member)[is_member]


def point_of(
    units: np.ndarray,
    counts: np.ndarray,
    sizes: np.ndarray,
    samples: np.ndarray,
    positions: np.ndarray,
) -> Point:
    """The other arrays have a value for each unit of the text."""
    numbers = np.unique(samples[units], return_inverse=True)[1]
    by_sample = np.bincount(numbers, counts[units])
    totals = np.bincount(numbers, sizes[units])
    rate = float(by_sample.sum() / max(1, totals.sum()))
    low, high = rate_interval(by_sample, totals)
    return Point(float(positions[units].mean()), rate, low, high, int(units[0]), int(units[-1]))
