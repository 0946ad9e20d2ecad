"""How often a reader's own themes occur along a text, or over time."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from segexplore.errors import SegexploreError
from segexplore.results.grid.grid import Grid
from segexplore.results.timeline.timeline import Timeline
from segexplore.text.corpus import Corpus, text_of
from segexplore.text.search.query import search
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.dates import periods_of
from segexplore.text.units.grouping import grouping_by

PER = 10_000  # running words
_SLICES = 20


def trend(
    source: Corpus | Grid | Timeline, themes: Mapping[str, str], *, by: str | None = None
) -> pd.DataFrame:
    """The rate of each theme in each part of a text.

    Parameters
    ----------
    source
        The parts are a grid's segments; else calendar periods if there are dates; else sections;
        else equal slices.
    themes
        A name -> a query, as for `Corpus.search`.
    by
        A column, to get a row for each of its values too.

    Returns
    -------
    DataFrame
        ``theme``, ``part``, ``count``, ``words``, and ``rate`` per 10,000 running words.

    Examples
    --------
    >>> corpus = Corpus.from_texts(["Mad, quite mad", "Sane"], sections=["I", "II"])
    >>> trend(corpus, {"madness": "mad*"})["count"].tolist()
    [2, 0]
    """
    if not isinstance(themes, Mapping) or not themes:
        raise SegexploreError('Give themes by name, such as {"madness": "mad* | lunacy"}.')
    text = text_of(source.corpus if isinstance(source, Grid | Timeline) else source)
    keys = {"part": _parts(source, text)}
    if by is not None:
        grouping = grouping_by(text, by)
        is_taken = grouping.column in ("theme", "part", "count", "words", "rate")
        keys[f"{grouping.column}_" if is_taken else grouping.column] = text.units[
            grouping.column
        ].to_numpy()
    units = pd.DataFrame({**keys, "words": np.diff(text.tokens.offsets)})
    tables = []
    for name, query in themes.items():
        counted = units.assign(count=search(text, query).per_unit())
        sums = counted.groupby(list(keys), sort=False, dropna=False)[["count", "words"]].sum()
        tables.append(sums.reset_index().assign(theme=name))
    table = pd.concat(tables, ignore_index=True)[["theme", *keys, "count", "words"]]
    return table.assign(rate=PER * table["count"] / table["words"].clip(lower=1))


def _parts(source: Corpus | Grid | Timeline, text: TokenizedText) -> np.ndarray:
    units = np.arange(len(text))
    if isinstance(source, Grid):
        return np.searchsorted(source.boundaries, units, side="right")
    if text.n_dated:
        return periods_of(text.times)
    if text.sections:
        return text.units["section"].to_numpy()
    return units * min(_SLICES, len(text)) // max(1, len(text))
