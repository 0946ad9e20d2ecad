"""A step in a row of values, or a stretch that stands out: whether it is real, and where it may be."""

from typing import NamedTuple

import numpy as np

_SHUFFLES = 199
_LUCKY = 1  # At most so many shuffles may split as well as the true order, which makes p 0.01.
_SHORTEST = 2  # values between two steps, or a step and an end
_NEARLY_AS_LIKELY = 7.35  # This is the 95% point of the likelihood ratio for a change's place.
_MOST_ENDS = 50  # A stretch is first sought between so many places, since all pairs are tried.


class Step(NamedTuple):
    """Each is a number of values before the step: the best, the least and the most."""

    best: int
    least: int
    most: int


def clearest_steps(values: np.ndarray, positions: np.ndarray) -> list[Step]:
    """One step, or the two ends of a stretch, or none. Values at one position are never parted."""
    n = len(values)
    places = np.flatnonzero(np.diff(positions) > 0) + 1
    inner = places[(places >= _SHORTEST) & (places <= n - _SHORTEST)]
    if not len(inner):
        return []
    ends = inner[:: 1 + len(inner) // _MOST_ENDS]
    firsts, seconds = np.nonzero(ends[:, None] + _SHORTEST <= ends)
    shuffles = np.random.default_rng(0).permuted(np.tile(values, (_SHUFFLES, 1)), axis=1)
    rows = np.vstack([values, shuffles])
    of_steps = _gains(rows, np.zeros_like(inner), inner)
    of_stretches = _gains(rows, ends[firsts], ends[seconds])
    if _is_real(of_stretches):
        best = of_stretches[0].argmax()
        top = of_stretches[0, best]
        is_better = top - of_steps[0].max() > _NEARLY_AS_LIKELY * _noise(values, top)
        if is_better or not _is_real(of_steps):
            opening = _placed(values, places, 0, ends[seconds[best]])
            return [opening, _placed(values, places, opening.best, n)]
    return [_placed(values, places, 0, n)] if _is_real(of_steps) else []


def _is_real(gains: np.ndarray) -> bool:
    """The first row is of the true order, and the others of shuffles."""
    tops = gains.max(axis=1, initial=0)
    return bool(np.sum(tops[1:] >= tops[0] - 1e-9) <= _LUCKY)


def _placed(values: np.ndarray, places: np.ndarray, start: int, stop: int) -> Step:
    """The best step between two places, with those that are nearly as likely."""
    places = places[(places > start) & (places < stop)]
    own = values[start:stop]
    gains = _gains(own, np.zeros_like(places), places - start)
    likely = places[gains >= gains.max() - _NEARLY_AS_LIKELY * _noise(own, gains.max())]
    return Step(int(places[gains.argmax()]), int(likely[0]), int(likely[-1]))


def _noise(values: np.ndarray, gain: float) -> float:
    return float(max(0.0, len(values) * values.var() - gain) / max(1, len(values) - 2))


def _gains(values: np.ndarray, starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
    """The scatter of each row that is explained if each of these stretches has a mean of its own."""
    n = values.shape[-1]
    sums = np.cumsum(values - values.mean(axis=-1, keepdims=True), axis=-1)
    before = np.insert(sums, 0, 0, axis=-1)
    lengths = stops - starts
    return (before[..., stops] - before[..., starts]) ** 2 * n / (lengths * (n - lengths))
