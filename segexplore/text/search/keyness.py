"""Which words set some units apart from others."""

import numpy as np
import pandas as pd
import scipy
from scipy import sparse

from segexplore.errors import SegexploreError
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.grouping import grouping_by, usable_advice
from segexplore.text.units.samples import Samples, possible_samples

_FEWEST_SAMPLES = 3  # on each side
_FEWEST_USERS = 3  # A word is well spread if so many samples of its side have it, and p is small.


def keyness_of(
    text: TokenizedText,
    column: object,
    value: object,
    against: object = None,
    sample: object = None,
) -> pd.DataFrame:
    """Either side may be a list of values."""
    grouping = grouping_by(text, column)

    def units_with(values: object) -> np.ndarray:
        listed = list(values) if isinstance(values, list | tuple | set) else [values]
        return np.isin(grouping.codes, [grouping.code_of(one_value) for one_value in listed])

    mine = units_with(value)
    theirs = ~mine if against is None else units_with(against) & ~mine
    if not theirs.any():
        raise SegexploreError(
            f"No other unit is left to set {value!r} against. {usable_advice(text)}"
        )
    return keyness(text, mine, theirs, sample)


def keyness(
    text: TokenizedText, mine: np.ndarray, theirs: np.ndarray, sample: object = None
) -> pd.DataFrame:
    """The words most in excess in ``mine`` come first, if well spread,, and those in ``theirs`` last."""
    if not mine.any() or not theirs.any():
        raise SegexploreError("One side has no units, so there is nothing to compare.")
    tokens = text.tokens
    chosen = _samples(text, mine, theirs, sample)
    samples, is_mine, sizes = _pooled(text, mine, theirs, chosen.codes)
    count = samples[is_mine].sum(axis=0)
    other = samples[~is_mine].sum(axis=0)
    size = sizes[is_mine].sum()
    other_size = sizes[~is_mine].sum()
    if not size or not other_size:
        raise SegexploreError("One side has no words, so there is nothing to compare.")
    expected = (count + other) * size / (size + other_size)
    deviances = scipy.special.xlogy(count, count / np.maximum(expected, 1e-300))
    deviances += scipy.special.xlogy(other, other / np.maximum(count + other - expected, 1e-300))
    table = pd.DataFrame(
        {
            "term": tokens.terms,
            "word": tokens.words,
            "count": count.astype(int),
            "count_against": other.astype(int),
            # Half an occurrence stands in for none.
            "log_ratio": np.log2(
                np.maximum(count, 0.5) / size / np.maximum(other, 0.5) * other_size
            ),
            "g2": np.maximum(0, 2 * deviances),
            "p": _chance(samples, is_mine, sizes),
        }
    )
    side = np.sign(count - expected)
    is_used = samples > 0
    n_users = np.where(side > 0, is_used[is_mine].sum(axis=0), is_used[~is_mine].sum(axis=0))
    table["spread"] = n_users / np.where(side > 0, is_mine.sum(), (~is_mine).sum())
    # With few samples no p is small, so then the smallest that they allow will do.
    is_sure = table["p"] <= max(0.05, 1.5 * table["p"].min())
    is_well_spread = (n_users >= _FEWEST_USERS) & is_sure
    order = np.lexsort((-side * table["g2"], -side * is_well_spread, -side))
    table = table.iloc[order[(count + other)[order] > 0]].reset_index(drop=True)
    table.attrs["sample"] = chosen.noun
    return table


def _samples(text: TokenizedText, mine: np.ndarray, theirs: np.ndarray, column: object) -> Samples:
    """The largest samples that lie on one side each, and of which both sides have several."""
    units = np.flatnonzero(mine | theirs)
    for samples in possible_samples(text, column):
        keys = np.unique(2 * samples.codes[units] + mine[units])
        is_nested = len(keys) <= 1.1 * len(np.unique(keys // 2))
        if is_nested and np.bincount(keys % 2, minlength=2).min() >= _FEWEST_SAMPLES:
            break
    return samples


def _pooled(
    text: TokenizedText, mine: np.ndarray, theirs: np.ndarray, codes: np.ndarray
) -> tuple[sparse.csr_array, np.ndarray, np.ndarray]:
    """Samples x terms, the side of each sample, and its running words."""
    units = np.flatnonzero(mine | theirs)
    samples = np.unique(2 * codes[units] + mine[units], return_inverse=True)[1]
    members = sparse.csr_array(
        (np.ones(len(units)), (samples, units)), shape=(samples.max() + 1, len(text))
    )
    return members @ text.tokens.counts, members @ mine > 0, members @ np.diff(text.tokens.offsets)


def _chance(samples: sparse.csr_array, is_mine: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Two-sided p, if the samples had been dealt to the sides at random.

    The statistic is one side's sum of residuals. Its first three moments under all such deals are
    known, and a Pearson curve with these moments gives the tail.
    """
    from scipy import stats

    n = len(sizes)
    share = is_mine.mean()
    rates = samples.sum(axis=0) / sizes.sum()
    squares = (samples**2).sum(axis=0) - 2 * rates * (sizes @ samples) + rates**2 * (sizes**2).sum()
    cubes = (samples**3).sum(axis=0) - 3 * rates * (sizes @ samples**2)
    cubes += 3 * rates**2 * (sizes**2 @ samples) - rates**3 * (sizes**3).sum()
    spread = np.sqrt(np.maximum(share * (1 - share) * squares * n / (n - 1), 1e-12))
    skew = (share * (1 - share) * (1 - 2 * share) * cubes / spread**3).clip(-20, 20)
    score = (is_mine @ samples - rates * sizes[is_mine].sum()) / spread
    tail = stats.pearson3.sf(np.abs(score), np.maximum(0, np.sign(score) * skew))
    # No deal is rarer than one that puts all the samples with the word on its side.
    users = (samples > 0).astype(float)
    rarest = np.where(score > 0, share ** (is_mine @ users), (1 - share) ** (~is_mine @ users))
    rarest = np.where(users.sum(axis=0) < n / 2, rarest, 0)
    one_deal = 1 / scipy.special.comb(n, is_mine.sum())
    return np.minimum(1.0, 2 * np.maximum(np.maximum(tail, rarest), one_deal))
