"""The plain chart for an article: rates over time, with bands and a y-axis."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from segexplore.exploration import events
from segexplore.exploration.timeline import TimelineExploration, TopicFocus
from segexplore.methods.topics.clock import Clock
from segexplore.results.timeline.lines import Point, point_of, spells_of, stretches_of
from segexplore.results.trends import PER
from segexplore.text.search.query import search
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.samples import samples_of
from segexplore.views.pictures import look
from segexplore.views.pictures.look import Figure, Size
from segexplore.views.pictures.time_axis import date_ticks

MOST_CHARTS = 4
MOST_LINES = 4
_TITLE = 22  # pixels
_LEFT = 44
_MARGIN = 6  # A mark on the first or last date is drawn whole.
_BETWEEN_NAMES = 18
# The lines differ in their marks too, because paper may have no colours.
_MARKS = (
    ("circle", "●"),
    ("triangle-down-open", "▽"),
    ("circle-open", "○"),
    ("triangle-down", "▼"),
)
# The first two are neither blue nor red, which would be read as the colours of parties.
_HUES = (2, 8, 1, 4)


class Line(NamedTuple):
    name: str
    points: tuple[Point, ...]
    hovers: tuple[str, ...]
    spells: tuple[int, ...]  # Only points of one spell are joined. With none, all are.


class Chart(NamedTuple):
    """It is of a theme's ``query``, or else of a ``topic``."""

    title: str
    lines: tuple[Line, ...]
    query: str = ""
    topic: int = 0


@dataclass(frozen=True, eq=False)
class LinesView:
    clock: Clock
    focus: TopicFocus
    charts: tuple[Chart, ...]
    sample: str


def lines_view(now: TimelineExploration, topics: tuple[int, ...]) -> LinesView:
    """The pinned themes, or else the topics; with a line for each of a split's largest values."""
    text = now.text
    clock = now.fit.clock
    units = now.within_zoom(np.arange(clock.bulk.start, clock.bulk.stop))
    samples = samples_of(text, now.sample)
    groups = {"": np.ones(len(units), dtype=bool)}
    if now.split:
        names = now.split.largest(MOST_LINES, now.narrowed_to)
        groups = {name: now.split.units_of(name)[units] for name in names}
    n_samples = len(np.unique(samples.codes[units]))
    stretches = (
        stretches_of(clock.positions[units], n_samples, len(groups)) if len(units) else units
    )

    pooled = {
        name: _pools(units, is_member, stretches, samples.codes, clock.positions)
        for name, is_member in groups.items()
    }

    def chart(title: str, counts: np.ndarray, sizes: np.ndarray, scale: float) -> Chart:
        lines = []
        for name, (pools, spells) in pooled.items():
            points = [point_of(own, counts, sizes, samples.codes, clock.positions) for own in pools]
            points = [
                p._replace(rate=scale * p.rate, low=scale * p.low, high=scale * p.high)
                for p in points
            ]
            hovers = [
                f"{name} {text.range_label(p.first, p.last + 1)}: {_in_words(p)}" for p in points
            ]
            lines.append(Line(name, tuple(points), tuple(hovers), spells))
        return Chart(title, tuple(lines))

    n_words = np.diff(text.tokens.offsets)
    charts = [
        chart(f"{name}, per 10,000 words", search(text, query).per_unit(), n_words, PER)._replace(
            query=query
        )
        for name, query in now.bookmark.themes[:MOST_CHARTS]
    ]
    for topic in () if charts else topics[:MOST_CHARTS]:
        members = np.bincount(now.fit.documents(topic), minlength=len(text))
        drawn = chart(f"{now.fit.title(topic)}, % of documents", members, np.ones(len(text)), 100)
        charts.append(drawn._replace(topic=topic))
    return LinesView(clock, now.focus, tuple(charts), samples.noun)


def _pools(
    units: np.ndarray,
    is_member: np.ndarray,
    stretches: np.ndarray,
    samples: np.ndarray,
    positions: np.ndarray,
) -> tuple[list[np.ndarray], tuple[int, ...]]:
    """The units behind each point of one line, and each point's spell if it has spells."""
    own = units[is_member]
    spells = spells_of(is_member, samples[units]) if len(own) else None
    if spells is None:
        filled = np.unique(stretches[is_member])
        # No line runs through a stretch that has no document.
        n_empty_before = filled - np.arange(len(filled))
        has_gap = len(np.unique(n_empty_before)) > 1
        return [own[stretches[is_member] == n] for n in filled], tuple(
            n_empty_before
        ) if has_gap else ()
    pools = []
    numbers = []
    for spell in np.unique(spells).tolist():
        run = own[spells == spell]
        parts = stretches_of(positions[run], len(np.unique(samples[run])), 1)
        pools += [run[parts == part] for part in np.unique(parts)]
        numbers += [spell] * len(np.unique(parts))
    return pools, tuple(numbers)


def lines_table(view: LinesView, text: TokenizedText) -> pd.DataFrame:
    """A row for each point that is drawn."""
    rows = [
        (chart.title, line.name, *text.places[[point.first, point.last]], *point[1:4])
        for chart in view.charts
        for line in chart.lines
        for point in line.points
    ]
    columns = ["chart", "line", "first date", "last date", "value", "95% from", "95% to"]
    return pd.DataFrame(rows, columns=columns)


def _legend(lines: list[Line], width: int, y: float) -> list[Figure]:
    """The names stand in a row above the charts, each on its line's colour."""
    notes = []
    left = 0.0
    for line, (_, sign), hue in zip(lines, _MARKS, _HUES, strict=False):
        name = look.shortened(f"{sign} {line.name}", width / len(lines) - _BETWEEN_NAMES)
        place = {"xref": "paper", "yref": "paper", "xanchor": "left"}
        colour = look.rgba(look.hue(hue), 0.37)
        notes.append(
            look.note(look.plain(name), left / width, y, bgcolor=colour, borderpad=2, **place)
        )
        left += look.text_width(name) + _BETWEEN_NAMES
    return notes


def _in_words(point: Point) -> str:
    if np.isnan(point.low):
        return f"{point.rate:.1f} (too few samples for an interval)"
    return f"{point.rate:.1f} (95% interval {point.low:.1f} to {point.high:.1f})"


def lines_figure(view: LinesView, size: Size, for_print: bool) -> Figure:
    """The x-axis is in pixels from the left of the window, as the layers' is."""
    width = max(100, size.width - _LEFT - 24)
    height = max(120, size.height - 26)
    named = [line for line in view.charts[0].lines if line.name] if view.charts else []
    step = (1 - bool(named) * _TITLE / height) / max(1, len(view.charts))
    window = view.focus.window
    traces = [look.no_trace()]
    notes = _legend(named, width, 1 - 0.5 * _TITLE / height)
    axes: Figure = {"yaxis": look.axis((0, 1), (0, 1), "x")}
    for number, chart in enumerate(view.charts):
        # The lowest chart has the first axis, to which the dates belong.
        from_below = len(view.charts) - 1 - number
        suffix = str(from_below + 1) if from_below else ""
        top = (from_below + 1) * step
        marks = _round_numbers(chart)
        scale = look.ticks(marks, [f"{mark:g}" for mark in marks])
        domain = (from_below * step, top - min(step / 2, _TITLE / height))
        axes[f"yaxis{suffix}"] = look.axis(domain, (0, 1.04 * marks[-1]), "x", **scale)
        rules = np.repeat(marks, 3), np.tile([0, width, np.nan], len(marks))
        traces.append(look.lines(rules[1], rules[0], look.FAINT, yaxis=f"y{suffix}"))
        title = look.plain(look.shortened(chart.title, width))
        place = {"xref": "paper", "yref": "paper", "xanchor": "left"}
        notes.append(look.note(f"<b>{title}</b>", 0, top - 0.6 * _TITLE / height, **place))
        for order, line in enumerate(chart.lines):
            units = np.array([(point.first, point.last) for point in line.points], dtype=int)
            ends = view.clock.positions[units]
            x = np.interp([point.position for point in line.points], window, (0, width))
            drawn = _traces(chart, line, x, np.interp(ends, window, (0, width)), order)
            traces += [trace | {"yaxis": f"y{suffix}"} for trace in drawn]
    positions, dates = date_ticks(view.clock, window, width)
    along = look.ticks(np.interp(positions, window, (0, width)), dates)
    along |= {"ticks": "outside", "tickcolor": look.GREY, "tickangle": 0, "fixedrange": False}
    layout = look.layout(
        *size,
        (2, size.width - _LEFT - width, 24, _LEFT),
        xaxis=look.axis((0, 1), (-_MARGIN, width + _MARGIN), "y", **along),
        annotations=notes,
        dragmode="zoom",
        **axes,
    )
    beyond = (window[1] - window[0]) * _MARGIN / width
    return {"data": traces, "layout": layout, "window": [window[0] - beyond, window[1] + beyond]}


def is_cut_off(chart: Chart) -> bool:
    top = _round_numbers(chart)[-1]
    return any(point.high > top for line in chart.lines for point in line.points)


def _round_numbers(chart: Chart) -> np.ndarray:
    """From 0 past the highest band. A band that few samples make very wide runs off the chart."""
    points = [point for line in chart.lines for point in line.points]
    highest_rate = max([point.rate for point in points] + [0])
    highest = max([highest_rate] + [point.high for point in points if point.high > 0])
    highest = min(highest, 2 * highest_rate) or 1.0
    power = 10 ** np.floor(np.log10(highest / 4))
    step = next(power * factor for factor in (1, 2, 5, 10) if 4 * power * factor >= highest)
    return step * np.arange(np.ceil(highest / step) + 1)


def _traces(chart: Chart, line: Line, x: np.ndarray, ends: np.ndarray, order: int) -> list[Figure]:
    if not line.points:
        return []
    hue = look.hue(_HUES[order])
    colour = look.rgba(hue)
    _, rate, low, high, _, _ = np.array(line.points).T
    traces = []
    breaks = np.flatnonzero(np.diff(line.spells)) + 1
    for points in np.split(np.arange(len(x)), breaks):
        along = x[points]
        if line.spells:  # The line then spans just the time of its spell.
            along = np.array([ends[points[0], 0], *along, ends[points[-1], 1]])
            points = np.array([points[0], *points, points[-1]])
        has_band = ~np.isnan(low[points])
        for run in np.split(np.arange(len(points)), np.flatnonzero(np.diff(has_band)) + 1):
            if has_band[run[0]]:
                across = np.append(along[run], along[run][::-1])
                around = np.append(low[points[run]], high[points[run]][::-1])
                fill = look.rgba(hue, 0.16)
                traces.append(look.lines(across, around, look.CLEAR, fill="toself", fillcolor=fill))
        dash = "dot" if order % 2 else "solid"
        traces.append(look.lines(along, rate[points], colour, width=2, dash=dash))
    traces.append(look.strokes(x, low, high, look.rgba(hue, 0.6)))
    marks = {
        "type": "scatter",
        "mode": "markers",
        "x": x,
        "y": rate,
        "marker": {"color": colour, "size": 8, "symbol": _MARKS[order][0]},
        "hovertext": list(map(look.plain, line.hovers)),
        "hoverinfo": "text",
    }
    return [*traces, marks | _clicks(chart, line)]


def _clicks(chart: Chart, line: Line) -> Figure:
    """A point opens what it counts, from its first date on."""
    count = len(line.points)
    units = [point.first for point in line.points]
    values = [line.name or None] * count
    if chart.query:
        return look.clicks(events.LookUp, query=[chart.query] * count, unit=units, value=values)
    topics = [chart.topic] * count
    return look.clicks(
        events.SelectKeyword, unit=units, topic=topics, term=[None] * count, value=values
    )
