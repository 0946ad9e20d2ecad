"""The paper's three scores. One with nothing to average is NaN."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import scipy

SCORED_KEYWORDS = 20


def completeness(keywords: Sequence[np.ndarray], top_terms: np.ndarray) -> float:
    """The F-measure of all segments' keywords against the topic's top words."""
    union = {term for terms in keywords for term in terms.tolist()}
    return (
        2 * len(union & set(top_terms.tolist())) / (len(union) + len(top_terms))
        if union
        else np.nan
    )


def distinctiveness(keywords: Sequence[np.ndarray], counts: np.ndarray) -> float:
    """The mean Jensen-Shannon divergence, in nats, between the segments' keyword histograms."""
    histograms = np.zeros(counts.shape)
    for segment, terms in enumerate(keywords):
        histograms[segment, terms] = counts[segment, terms] / max(1, counts[segment, terms].sum())
    histograms = histograms[np.ix_(histograms.any(axis=1), histograms.any(axis=0))]
    divergences = [
        (
            scipy.special.rel_entr(first, (first + second) / 2)
            + scipy.special.rel_entr(second, (first + second) / 2)
        ).sum()
        / 2
        for first, second in combinations(histograms, 2)
    ]
    return float(np.mean(divergences)) if divergences else np.nan


def alignment(visual: np.ndarray, before: np.ndarray, after: np.ndarray) -> float:
    """The mean distance from a visual boundary to the nearest cut.

    A cut lies anywhere from the document ``before`` it to the one ``after``. With no cut, the
    distance is that to the farther end of the time span, so missing everything is never better.
    """
    if not len(visual):
        return np.nan
    if not len(before):
        return float(np.maximum(visual, 1 - visual).mean())
    distances = np.maximum(before - visual[:, None], visual[:, None] - after).clip(min=0)
    return float(distances.min(axis=1).mean())
