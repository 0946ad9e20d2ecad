"""The plain chart for an article: rates over time, with bands and a y-axis."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from segexplore.exploration import events
from segexplore.exploration.timeline import TimelineExploration, TopicFocus
from segexplore.methods.topics.clock import Clock
from segexplore.results.timeline.lines import Point, point_of, stretches_of
from segexplore.results.trends import PER
from segexplore.text.search.query import search
from segexplore.text.units.samples import samples_of
from segexplore.views.pictures import look
from segexplore.views.pictures.look import Figure, Size
from segexplore.views.pictures.time_axis import date_ticks

MOST_CHARTS = 4
MOST_LINES = 4
_TITLE = 22  # pixels
_LEFT = 44
# The lines differ in their marks too, because paper may have no colours.
_MARKS = (
    ("circle", "●"),
    ("triangle-down-open", "▽"),
    ("circle-open", "○"),
    ("triangle-down", "▼"),
)
_HUES = (4, 5, 2, 3)


class Line(NamedTuple):
    name: str
    points: tuple[Point, ...]
    hovers: tuple[str, ...]


class Chart(NamedTuple):
    title: str
    lines: tuple[Line, ...]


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
        groups = {name: now.split.units_of(name)[units] for name in now.split.ranked[:MOST_LINES]}
    n_samples = len(np.unique(samples.codes[units]))
    stretches = (
        stretches_of(clock.positions[units], n_samples, len(groups)) if len(units) else units
    )

    def chart(title: str, counts: np.ndarray, sizes: np.ndarray, scale: float) -> Chart:
        lines = []
        for name, is_member in groups.items():
            points = [
                point_of(
                    units[is_member & (stretches == stretch)],
                    counts,
                    sizes,
                    samples.codes,
                    clock.positions,
                )
                for stretch in np.unique(stretches[is_member])
            ]
            points = [
                p._replace(rate=scale * p.rate, low=scale * p.low, high=scale * p.high)
                for p in points
            ]
            hovers = [
                f"{name} {text.range_label(p.first, p.last + 1)}: {_in_words(p)}" for p in points
            ]
            lines.append(Line(name, tuple(points), tuple(hovers)))
        return Chart(title, tuple(lines))

    n_words = np.diff(text.tokens.offsets)
    charts = [
        chart(f"{name}, per 10,000 words", search(text, query).per_unit(), n_words, PER)
        for name, query in now.bookmark.themes[:MOST_CHARTS]
    ]
    for topic in () if charts else topics[:MOST_CHARTS]:
        members = np.bincount(now.fit.documents(topic), minlength=len(text))
        charts.append(
            chart(f"{now.fit.title(topic)}, % of documents", members, np.ones(len(text)), 100)
        )
    return LinesView(clock, now.focus, tuple(charts), samples.noun)


def legend_of(view: LinesView) -> list[str]:
    lines = view.charts[0].lines if view.charts else ()
    return [
        f"{sign} {line.name}" for line, (_, sign) in zip(lines, _MARKS, strict=False) if line.name
    ]


def _in_words(point: Point) -> str:
    if np.isnan(point.low):
        return f"{point.rate:.1f} (too few samples for an interval)"
    return f"{point.rate:.1f} (95% interval {point.low:.1f} to {point.high:.1f})"


def lines_figure(view: LinesView, size: Size, for_print: bool) -> Figure:
    """The x-axis is in pixels from the left of the window, as the layers' is."""
    width = max(100, size.width - _LEFT - 24)
    height = max(120, size.height - 26)
    step = 1 / max(1, len(view.charts))
    window = view.focus.window
    traces = [look.no_trace()]
    notes = []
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
            x = np.interp([point.position for point in line.points], window, (0, width))
            traces += [trace | {"yaxis": f"y{suffix}"} for trace in _traces(line, x, order)]
    positions, dates = date_ticks(view.clock, window, width)
    along = look.ticks(np.interp(positions, window, (0, width)), dates)
    along |= {"ticks": "outside", "tickcolor": look.GREY, "tickangle": 0, "fixedrange": False}
    layout = look.layout(
        *size,
        (2, size.width - _LEFT - width, 24, _LEFT),
        xaxis=look.axis((0, 1), (0, width), "y", **along),
        annotations=notes,
        dragmode="zoom",
        **axes,
    )
    return {"data": traces, "layout": layout, "window": list(window)}


def _round_numbers(chart: Chart) -> np.ndarray:
    """From 0 past the highest band. A band that few samples make very wide runs off the chart."""
    points = [point for line in chart.lines for point in line.points]
    highest_rate = max([point.rate for point in points] + [0])
    highest = max([highest_rate] + [point.high for point in points if point.high > 0])
    highest = min(highest, 2 * highest_rate) or 1.0
    power = 10 ** np.floor(np.log10(highest / 4))
    step = next(power * factor for factor in (1, 2, 5, 10) if 4 * power * factor >= highest)
    return step * np.arange(np.ceil(highest / step) + 1)


def _traces(line: Line, x: np.ndarray, order: int) -> list[Figure]:
    if not line.points:
        return []
    hue = look.hue(_HUES[order])
    colour = look.rgba(hue)
    _, rate, low, high, firsts, _ = np.array(line.points).T
    traces = []
    has_band = ~np.isnan(low)
    for run in np.split(np.arange(len(x)), np.flatnonzero(np.diff(has_band)) + 1):
        if has_band[run[0]]:
            outline = np.append(x[run], x[run][::-1]), np.append(low[run], high[run][::-1])
            traces.append(
                look.lines(*outline, look.CLEAR, fill="toself", fillcolor=look.rgba(hue, 0.16))
            )
    traces.append(look.strokes(x, low, high, look.rgba(hue, 0.6)))
    traces.append(look.lines(x, rate, colour, width=2, dash="dot" if order % 2 else "solid"))
    marks = {
        "type": "scatter",
        "mode": "markers",
        "x": x,
        "y": rate,
        "marker": {"color": colour, "size": 8, "symbol": _MARKS[order][0]},
        "hovertext": list(map(look.plain, line.hovers)),
        "hoverinfo": "text",
    }
    return [*traces, marks | look.clicks(events.Read, unit=firsts.astype(int).tolist())]
