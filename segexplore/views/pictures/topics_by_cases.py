"""Topics by cases, on the heatmap that grids have. Every case is equally wide."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from segexplore.exploration import events
from segexplore.exploration.topics import TopicFocus
from segexplore.methods.information import excess, expected_counts
from segexplore.results.topics.across_cases import CaseFit
from segexplore.views.pictures import look, text_axis
from segexplore.views.pictures.cells import heatmap_trace
from segexplore.views.pictures.heatmap import LEGEND
from segexplore.views.pictures.look import Figure, Size
from segexplore.views.strips.layout import add_strips, room_for
from segexplore.views.strips.strip import Strips
from segexplore.views.templating import as_json

_EDGE = 4  # pixels
_SPREAD = 62  # "in 19 of 26" needs this many pixels.
_LINE = 13


@dataclass(frozen=True)
class CasesView:
    fit: CaseFit
    focus: TopicFocus
    topics: tuple[int, ...]
    columns: range
    strips: Strips


def case_levels(fit: CaseFit) -> dict[str, Any]:
    """What a browser paints the cells from. There is one level, and nothing to merge."""
    n_cases, n_topics = fit.table.words.shape
    return {
        "counts": fit.table.words,
        "units": list(range(n_cases + 1)),
        "segmentSteps": list(range(n_cases - 1)),
        "clusterSteps": list(range(n_topics - 1)),
        "merges": [0],
        "backgrounds": [None],
    }


def cases_figure(view: CasesView, size: Size, for_print: bool) -> Figure:
    fit = view.fit
    columns = view.columns
    left = float(np.clip(0.34 * size.width, 110, 280))
    bottom = text_axis.HEIGHT + (LEGEND if for_print else 0)
    width = max(80, size.width - left - _SPREAD)
    height = max(120, size.height - bottom - _EDGE)
    base = room_for(view.strips, height) / height
    names = [fit.cases.names[code] for code in fit.table.codes]
    sizes = fit.table.words[columns].sum(axis=1)
    shown = look.thinned(np.arange(len(columns)) * width / len(columns), sizes, gap=15)
    along = look.ticks(
        [columns[place] + 0.5 for place in shown],
        text_axis.tick_labels([names[columns[place]] for place in shown]),
    )
    along |= {"tickangle": -45, "ticks": "outside", "ticklen": 4, "tickcolor": look.GREY}
    layout = look.layout(
        *size,
        (_EDGE, _SPREAD, bottom, left),
        xaxis=look.axis((0, 1), (columns.start, columns.stop), "y", **along),
        yaxis=look.axis((base, 1), (len(view.topics) - 0.5, -0.5), "x"),
        annotations=_row_notes(view, (1 - base) * height, left),
    )
    cells = _trace(view, -text_axis.HEIGHT / height) if for_print else look.no_trace()
    figure: Figure = {"data": [cells], "layout": layout}
    add_strips(figure, view.strips, base)
    return figure if for_print else figure | {"cells": _cells_to_paint(view, names)}


def _row_notes(view: CasesView, height: float, room: float) -> list[Figure]:
    """Each topic's name on the left, which selects all of it, and its spread on the right."""
    slot = height / len(view.topics)
    places = np.arange(len(view.topics)) * slot
    weights = np.array([topic == view.focus.topic for topic in view.topics])
    notes = []
    for row in look.thinned(places, weights, gap=_LINE - 1):
        topic = view.topics[row]
        lines = look.wrapped(
            f"{topic} {view.fit.marked_title(topic)}", room - 10, max(1, int(slot // _LINE))
        )
        place = {"xref": "paper", "borderpad": 0}
        click: Figure = {"captureevents": True, "name": as_json(events.SelectPart(None, topic))}
        # The row's whole height takes a click, and not only its letters.
        click["height"] = max(slot, len(lines) * (_LINE + 3))
        title = "<br>".join(map(look.plain, lines))
        notes.append(
            look.note(title, 0, row, xanchor="right", xshift=-5, align="right", **place, **click)
        )
        notes.append(look.note(view.fit.spread(topic), 1, row, xanchor="left", xshift=5, **place))
    return notes


def _trace(view: CasesView, legend_y: float) -> Figure:
    # The CMI of an empty cell is 0, but a case that is silent on a topic is far below chance.
    words = view.fit.table.words
    surprise = excess(words, expected_counts(words))
    values = (np.sign(surprise) * np.sqrt(2 * np.abs(surprise)))[
        np.ix_(view.columns, view.topics)
    ].T
    limit = float(np.quantile(np.abs(values), 0.97)) or 1.0
    edges = np.arange(view.columns.start, view.columns.stop + 1)
    return heatmap_trace(values, limit, "deviance", edges, legend_y)


def _cells_to_paint(view: CasesView, names: list[str]) -> dict[str, Any]:
    n_topics = len(view.fit.topics)
    return {
        "value": 0,
        "segmentEdges": list(range(len(names) + 1)),
        "clusterEdges": list(range(n_topics + 1)),
        "rows": view.topics,
        "background": None,
        "measure": "deviance",
        "mostRows": None,
        "panes": [{"axis": "yaxis", "start": view.columns.start, "stop": view.columns.stop}],
        "segmentTitles": [name[:80] for name in names],
        "clusterTitles": [view.fit.title(topic)[:80] for topic in range(n_topics)],
        "unit": view.focus.segment,
        "leaf": view.focus.topic,
        "cut": None,
        "marks": [],
        "parallels": [],
        "isOfTopics": True,
    }
