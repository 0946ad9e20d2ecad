"""Intervals and tests from independent samples, whose counts may come in bursts."""

import numpy as np
import scipy

FEWEST_SAMPLES = 4
_UNSEEN = 3.69  # A Poisson count with this mean is 0 one time in forty.


def rate_interval(counts: np.ndarray, sizes: np.ndarray) -> tuple[float, float]:
    """Of ``counts.sum() / sizes.sum()``, by the jackknife on a log scale. NaN with too few samples."""
    counts = counts[sizes > 0]
    sizes = sizes[sizes > 0]
    n = len(sizes)
    if n < FEWEST_SAMPLES:
        return np.nan, np.nan
    total = counts.sum()
    if not total:
        return 0.0, float(_UNSEEN / sizes.sum())
    rate = total / sizes.sum()
    without_one = (total - counts) / (sizes.sum() - sizes)
    # A few samples may agree by luck, so the error is never less than that of a plain count.
    variance = max((n - 1) * without_one.var() / rate**2, max(0.0, 1 - rate) / total)
    factor = np.exp(scipy.special.stdtrit(n - 1, 0.975) * np.sqrt(variance))
    return float(rate / factor), float(rate * factor)


def quantiles_of(counts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Where each count stands, from 0 to 1, among those that a steady but bursty rate would give.

    Unlike a rate, this is not ruled by one burst. Unlike a rank, it is no lower for a short sample.
    """
    expected = sizes * counts.sum() / sizes.sum()
    excess = ((counts - expected) ** 2 - expected).sum() / max(1e-12, (expected**2).sum())
    shape = 1 / max(1e-4, excess)
    chance = shape / (shape + expected)
    # These are the negative binomial's chances of at most this count, and of less.
    at_most = scipy.special.betainc(shape, counts + 1, chance)
    less = scipy.special.betainc(shape, np.maximum(counts, 1), chance) * (counts > 0)
    return (at_most + less) / 2


def ratio_interval(
    first: tuple[float, float, float], second: tuple[float, float, float]
) -> tuple[float, float, float] | None:
    """Each is a value with its interval. On a log scale, two independent errors add as squares."""
    if not (first[1] > 0 and second[1] > 0):
        return None
    ratio = first[0] / second[0]
    factor = float(np.exp(np.hypot(np.log(first[2] / first[0]), np.log(second[2] / second[0]))))
    return ratio, ratio / factor, ratio * factor


def mean_interval(values: np.ndarray) -> tuple[float, float]:
    """Student's 95% interval of the mean. NaN with too few values."""
    if len(values) < FEWEST_SAMPLES:
        return np.nan, np.nan
    reach = (
        scipy.special.stdtrit(len(values) - 1, 0.975) * values.std(ddof=1) / np.sqrt(len(values))
    )
    return float(values.mean() - reach), float(values.mean() + reach)


def paired_p(differences: np.ndarray) -> float:
    """The two-sided p of Student's paired test. NaN with too few pairs."""
    n = len(differences)
    if n < FEWEST_SAMPLES:
        return np.nan
    if not differences.any():
        return 1.0
    error = max(differences.std(ddof=1) / np.sqrt(n), 1e-12)
    # Pairs that all differ alike have no spread, but could still all have one sign by chance.
    return float(
        max(2 * scipy.special.stdtr(n - 1, -abs(differences.mean()) / error), 2.0 ** (1 - n))
    )
