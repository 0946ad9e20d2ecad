"""The start of a period, examined: when it may be, how firm it is, and what changes there."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from segexplore.methods.topics.changes import Pooled, leanings, range_of_cut
from segexplore.methods.topics.segmenting import Segmentation
from segexplore.results.timeline.fitted import TopicFit
from segexplore.text.search.keyness import keyness
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.samples import samples_of

_SHOWN = 5  # documents on each side
# Each key press in a name draws the screen again, and none of them should have to resample.
_DATES = WeakKeyDictionary[Segmentation, dict[tuple[TokenizedText, int], tuple[int, int, float]]]()


@dataclass(frozen=True, eq=False)
class PeriodStart:
    """The change came between ``earliest`` and ``latest``, as 95% of resamples have it.

    ``support`` is the share of resamples that cut at the same place. ``words`` sets the period
    against the one before, as `Corpus.keyness` does. ``before`` and ``after`` are the documents
    that show the change best.
    """

    earliest: pd.Timestamp
    latest: pd.Timestamp
    support: float
    words: pd.DataFrame
    before: pd.DataFrame
    after: pd.DataFrame


def dates_of_start(fit: TopicFit, topic: int, segment: int) -> tuple[int, int, float]:
    """The last unit that is surely before the change, the first surely after it, and the support."""
    known = _DATES.setdefault(fit.segmentations[topic], {})
    if (fit.text, segment) not in known:
        known[fit.text, segment] = _resampled_dates(fit, topic, segment)
    return known[fit.text, segment]


def _resampled_dates(fit: TopicFit, topic: int, segment: int) -> tuple[int, int, float]:
    earlier = fit.documents(topic, segment - 1)
    documents = np.append(earlier, fit.documents(topic, segment))
    samples = samples_of(fit.text, fit.segmentations[topic].settings.sample).codes[documents]
    # A sample that lies across the cut is taken as two.
    samples = 2 * samples + (np.arange(len(documents)) >= len(earlier))
    pooled = Pooled.of(fit.text.tokens.counts[documents], fit.clock.positions[documents], samples)
    first, last, support = range_of_cut(pooled, pooled.of_document[: len(earlier)].max() + 1)
    before = documents[pooled.of_document == first - 1][-1]
    after = documents[pooled.of_document == last][0]
    return min(before, earlier[-1]), max(after, documents[len(earlier)]), support


def period_start(fit: TopicFit, topic: int, segment: int) -> PeriodStart:
    text = fit.text
    earlier = fit.documents(topic, segment - 1)
    later = fit.documents(topic, segment)
    first, last, support = dates_of_start(fit, topic, segment)
    is_later, is_earlier = (np.isin(np.arange(len(text)), side) for side in (later, earlier))
    words = keyness(text, is_later, is_earlier, fit.segmentations[topic].settings.sample)
    leaning = leanings(text.tokens.counts[np.append(earlier, later)], len(earlier))
    before = earlier[np.argsort(leaning[: len(earlier)], kind="stable")[:_SHOWN]]
    after = later[np.argsort(-leaning[len(earlier) :], kind="stable")[:_SHOWN]]
    units = text.units.rename_axis("unit")
    return PeriodStart(
        pd.Timestamp(text.times[first]),
        pd.Timestamp(text.times[last]),
        support,
        words,
        units.iloc[before].copy(),
        units.iloc[after].copy(),
    )
