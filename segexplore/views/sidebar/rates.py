"""The rate of a search with its interval, as a sentence to quote and as a table."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from markupsafe import Markup

from segexplore.exploration.state import Exploration
from segexplore.exploration.timeline import TimelineExploration
from segexplore.methods.intervals import ratio_interval
from segexplore.results.timeline.rate_change import RateChange, changes_of_rate
from segexplore.results.trends import rates
from segexplore.text.search.query import search
from segexplore.text.units.samples import samples_of
from segexplore.views.templating import render

_VALUES = 6


class _Rates(NamedTuple):
    """``table`` has a row for each of a split's largest values, or one for all."""

    table: pd.DataFrame
    ratio: tuple[float, float, float] | None
    changes: list[RateChange] | None
    span: str


def rates_view(now: Exploration[Any], per_unit: np.ndarray, units: np.ndarray) -> Markup:
    found = _rates(now, per_unit, units)
    if found is None:
        return Markup()
    is_dated = isinstance(now, TimelineExploration)
    return render(
        "rates",
        now=now,
        entries=list(found.table.to_dict("index").items()),
        ratio=found.ratio,
        changes=found.changes,
        span=found.span if is_dated or now.zoom else "",
        is_part=len(units) < now.searched_span.stop - now.searched_span.start,
        sample=samples_of(now.text, now.sample).noun,
    )


def rates_table(now: Exploration[Any]) -> pd.DataFrame:
    """The sentence's figures, for each theme and for the search on screen, within the zoom."""
    queries = dict(now.bookmark.themes)
    if now.anchor.query and now.anchor.query not in queries.values():
        queries[""] = now.anchor.query  # A search is no theme, so it has no name.
    rows: list[dict[str, Any]] = []
    units = now.within_zoom(np.arange(len(now.text)))
    for name, query in queries.items():
        found = _rates(now, search(now.text, query).per_unit(), units)
        if found is None:
            continue
        about = {"theme": name, "query": query, "range": found.span}
        for place, (value, figures) in enumerate(found.table.to_dict("index").items()):
            row = about | {"value": value} | figures
            if found.ratio and not place:
                row |= dict(zip(("to_second", "ratio_low", "ratio_high"), found.ratio, strict=True))
            rows.append(row)
        for change in found.changes or ():
            dates = {"after": now.text.places[change.after], "by": now.text.places[change.by]}
            rows.append(about | {"value": "All, at a change"} | change._asdict() | dates)
    return pd.DataFrame(rows).convert_dtypes()


def _rates(now: Exploration[Any], per_unit: np.ndarray, units: np.ndarray) -> _Rates | None:
    rows = np.full(len(now.text), -1)
    rows[units] = 0
    names = ["All"]
    if now.split:
        names = now.split.largest(_VALUES, now.narrowed_to)
        is_in_view = rows == 0
        rows[:] = -1
        for number, name in enumerate(names):
            rows[is_in_view & now.split.units_of(name)] = number
    if rows.max() < 0:
        return None
    samples = samples_of(now.text, now.sample).codes
    table = rates(now.text, per_unit, rows, samples)
    table["samples"] = [len(np.unique(samples[rows == number])) for number in table.index]
    table = table.rename(index=dict(enumerate(names)))
    ratio = None
    if len(table) == 2:
        ratio = ratio_interval(*table[["rate", "low", "high"]].itertuples(index=False))
    changes = None
    if isinstance(now, TimelineExploration):
        changes = changes_of_rate(now.text, now.fit.clock, per_unit, units, samples)
    return _Rates(table, ratio, changes, now.text.range_label(units[0], units[-1] + 1))
