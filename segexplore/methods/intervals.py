"""A 95% interval of a rate, from independent samples whose counts come in bursts."""

import numpy as np
from scipy.special import stdtrit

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
    factor = np.exp(stdtrit(n - 1, 0.975) * np.sqrt(variance))
    return float(rate / factor), float(rate * factor)
