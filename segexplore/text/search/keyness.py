"""Which words set some units apart from others."""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import xlogy

from segexplore.errors import SegexploreError
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.grouping import grouping_by, usable_advice

_FEWEST_SAMPLES = 5  # on each side


def keyness_of(
    text: TokenizedText, column: object, value: object, against: object = None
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
    return keyness(text, mine, theirs)


def keyness(text: TokenizedText, mine: np.ndarray, theirs: np.ndarray) -> pd.DataFrame:
    """The words most surely in excess in ``mine`` come first, and those in ``theirs`` last."""
    if not mine.any() or not theirs.any():
        raise SegexploreError("One side has no units, so there is nothing to compare.")
    tokens = text.tokens
    samples, is_mine, sizes = _samples(text, mine, theirs)
    count = samples[is_mine].sum(axis=0)
    other = samples[~is_mine].sum(axis=0)
    size = sizes[is_mine].sum()
    other_size = sizes[~is_mine].sum()
    if not size or not other_size:
        raise SegexploreError("One side has no words, so there is nothing to compare.")
    expected = (count + other) * size / (size + other_size)
    deviances = xlogy(count, count / np.maximum(expected, 1e-300))
    deviances += xlogy(other, other / np.maximum(count + other - expected, 1e-300))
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
    order = np.lexsort((-side * table["g2"], side * np.log(np.maximum(table["p"], 1e-300)), -side))
    return table.iloc[order[(count + other)[order] > 0]].reset_index(drop=True)


def _samples(
    text: TokenizedText, mine: np.ndarray, theirs: np.ndarray
) -> tuple[sparse.csr_array, np.ndarray, np.ndarray]:
    """Samples x terms, the side of each sample, and its running words.

    Words come in bursts, so a sample is the largest whole that lies on one side and of which both
    sides have several: a file, a section, a date, a speech, or else a unit.
    """
    units = np.flatnonzero(mine | theirs)
    sides = mine[units]
    samples = np.arange(len(units))
    wholes = [
        pd.factorize(text.units[n].map(str))[0]
        for n in ("source", "section", "time")
        if n in text.units
    ]
    wholes.append(np.cumsum(np.diff(mine + 2 * theirs, prepend=0) != 0))
    for whole in wholes:
        keys, numbers = np.unique(2 * whole[units] + sides, return_inverse=True)
        is_nested = len(keys) <= 1.1 * len(np.unique(keys // 2))
        if is_nested and np.bincount(keys % 2, minlength=2).min() >= _FEWEST_SAMPLES:
            samples = numbers
            break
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
    return np.minimum(1.0, 2 * np.maximum(tail, np.where(users.sum(axis=0) < n / 2, rarest, 0)))
