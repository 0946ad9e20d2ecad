"""How often a reader's own themes occur along a text, or over time."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from segexplore.errors import SegexploreError, check_integer
from segexplore.methods.intervals import rate_interval
from segexplore.results.grid.grid import Grid
from segexplore.results.timeline.timeline import Timeline
from segexplore.results.topics.topics import Topics, case_fit_of
from segexplore.text.corpus import Corpus, text_of
from segexplore.text.search.query import search
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.dates import calendar_periods, periods_of
from segexplore.text.units.grouping import grouping_by
from segexplore.text.units.samples import samples_of

PER = 10_000  # running words
_SLICES = 20


def trend(
    source: Corpus | Grid | Timeline | Topics,
    themes: Mapping[str, str],
    *,
    by: str | None = None,
    parts: int | str | None = None,
    sample: str | None = None,
) -> pd.DataFrame:
    """The rate of each theme in each part of a text.

    Parameters
    ----------
    source
        The parts are a grid's segments, or the cases of topics; else calendar periods if there are
        dates; else sections; else equal slices.
    themes
        A name -> a query, as for `Corpus.search`.
    by
        A column, to get a row for each of its values too.
    parts
        In place of those: a number of equal parts, or a pandas frequency such as ``"10Y"``.
    sample
        The column whose values are independent. ``attrs["sample"]`` names what was taken.

    Returns
    -------
    DataFrame
        ``theme``, ``part``, ``count``, ``words``, and ``rate`` per 10,000 running words.
        ``low`` and ``high`` are its 95% interval; a row with fewer than four samples has none.

    Examples
    --------
    >>> corpus = Corpus.from_texts(["Mad, quite mad", "Sane"], sections=["I", "II"])
    >>> trend(corpus, {"madness": "mad*"})["count"].tolist()
    [2, 0]
    """
    if not isinstance(themes, Mapping) or not themes:
        raise SegexploreError('Give themes by name, such as {"madness": "mad* | lunacy"}.')
    text = text_of(source.corpus if isinstance(source, Grid | Timeline | Topics) else source)
    keys = {"part": _parts(source, text) if parts is None else _asked_parts(parts, text)}
    if by is not None:
        grouping = grouping_by(text, by)
        is_taken = grouping.column in ("theme", "part", "count", "words", "rate", "low", "high")
        keys[f"{grouping.column}_" if is_taken else grouping.column] = text.units[
            grouping.column
        ].to_numpy()
    units = pd.DataFrame(keys)
    rows = units.groupby(list(keys), sort=False, dropna=False).ngroup().to_numpy()
    names = units.iloc[np.unique(rows, return_index=True)[1]].reset_index(drop=True)
    samples = samples_of(text, sample)
    tables = [
        names.join(rates(text, search(text, query).per_unit(), rows, samples.codes)).assign(
            theme=name
        )
        for name, query in themes.items()
    ]
    table = pd.concat(tables, ignore_index=True)
    table = table[["theme", *keys, "count", "words", "rate", "low", "high"]]
    table.attrs["sample"] = samples.noun
    return table


def rates(
    text: TokenizedText, per_unit: np.ndarray, rows: np.ndarray, samples: np.ndarray
) -> pd.DataFrame:
    """``rows`` and ``samples`` have a number for each unit. Units in a negative row are left out."""
    units = pd.DataFrame({"count": per_unit, "words": np.diff(text.tokens.offsets)})
    sums = units[rows >= 0].groupby([rows[rows >= 0], samples[rows >= 0]]).sum()
    table = sums.groupby(level=0).sum()
    ends = np.cumsum(sums.groupby(level=0).size())[:-1]
    intervals = [rate_interval(*part.T) for part in np.split(sums.to_numpy(), ends)]
    low, high = PER * np.array(intervals).T
    return table.assign(
        rate=PER * table["count"] / table["words"].clip(lower=1), low=low, high=high
    )


def _asked_parts(parts: int | str, text: TokenizedText) -> np.ndarray:
    if not isinstance(parts, str):
        return np.arange(len(text)) * check_integer("parts", parts, 1, len(text)) // len(text)
    if not text.n_dated:
        raise SegexploreError(f"This text has no dates, so it has no periods of {parts!r}.")
    periods = calendar_periods(text.times[: text.n_dated], parts).astype(str).to_numpy()
    return np.append(periods, ["undated"] * (len(text) - text.n_dated))


def _parts(source: Corpus | Grid | Timeline | Topics, text: TokenizedText) -> np.ndarray:
    units = np.arange(len(text))
    if isinstance(source, Grid):
        return np.searchsorted(source.boundaries, units, side="right")
    if isinstance(source, Topics):
        cases = case_fit_of(source).cases
        return np.array(cases.names, dtype=object)[cases.codes]
    if text.n_dated:
        return periods_of(text.times)
    if text.sections:
        return text.units["section"].to_numpy()
    return units * min(_SLICES, len(text)) // max(1, len(text))
