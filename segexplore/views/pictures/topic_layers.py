"""Topics as stacked layers over time, with each segment's keywords inside its shape."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np

from segexplore.exploration import events
from segexplore.exploration.timeline import TopicFocus
from segexplore.methods.topics.clock import CENTRES
from segexplore.results.timeline.fitted import TopicFit
from segexplore.text.units.grouping import grouping_by
from segexplore.text.wording import plural
from segexplore.views.pictures import look
from segexplore.views.pictures.keyword_layout import Placed, place_words
from segexplore.views.pictures.look import Figure, Size, rgba
from segexplore.views.pictures.time_axis import date_ticks
from segexplore.views.strips.layout import Strip, add_strips, room_for
from segexplore.views.templating import as_json

_LATTICE = 10  # pixels between the unseen points that take hovers and clicks
# The stack's height is this power of the number of documents, so quiet times have room for words.
_EVENING = 0.3


def layers_figure(fit: TopicFit, view: TopicFocus, strips: Sequence[Strip], size: Size) -> Figure:
    """The axes are in pixels: x from the left of the window, y from the top."""
    topics = view.topics(fit)
    left = int(np.clip(0.2 * size.width, 90, 200))
    pixels, whole_height = max(100, size.width - left - 24), max(120, size.height - 26)
    below = room_for(strips, whole_height)
    height = int(whole_height - below)
    moments = np.linspace(*view.window, pixels)
    strengths = np.array(
        [
            np.interp(
                np.linspace(0, 1, pixels), CENTRES, fit.clock.layer(_own(fit, view, t), view.window)
            )
            for t in topics
        ]
    )
    totals = np.maximum(strengths.sum(axis=0), 1e-9)
    evened = totals * (totals + 0.02 * totals.max()) ** (_EVENING - 1)
    heights = strengths / totals * evened / max(evened.max(), 1e-9) * (height - 4)
    bounds = (
        np.vstack([np.zeros(pixels), heights.cumsum(axis=0)]) + (height - heights.sum(axis=0)) / 2
    )

    shapes, words, targets = (
        [],
        list[tuple[Placed, list[int]]](),
        list[tuple[float, float, list[int]]](),
    )
    for topic, (top, bottom) in zip(topics, pairwise(bounds), strict=True):
        before, after = fit.around_cuts(topic)
        edges = np.searchsorted(moments, [-1, *(before + after) / 2, 2])
        roomiest = np.argmax([(bottom - top)[a:b].sum() for a, b in pairwise(edges)])
        for segment, (start, stop) in enumerate(pairwise(edges.tolist())):
            if stop > start and fit.segmentations[topic].keywords:
                chosen = (topic, segment) == (view.topic, view.segment)
                shapes.append(_shape(top, bottom, start, stop, topic, segment, chosen))
                own = _keywords(
                    fit,
                    view,
                    topic,
                    segment,
                    moments[start:stop],
                    top[start:stop],
                    bottom[start:stop],
                    view.is_numbered and segment == roomiest,
                )
                own = [(word._replace(x=word.x + start), ids) for word, ids in own]
                words += own
                targets += _targets(top, bottom, start, stop, [topic, segment, -1], own)

    positions, dates = date_ticks(fit.clock, view.window, pixels)
    tick_places = np.interp(positions, view.window, (0, pixels))
    along = look.ticks(tick_places, dates) | {
        "ticks": "outside",
        "tickcolor": look.GREY,
        "tickangle": 0,
    }
    layout = look.layout(
        *size,
        (2, size.width - left - pixels, 24, left),
        xaxis=look.axis(
            (0, 1),
            (0, pixels),
            "y",
            fixedrange=False,
            showgrid=True,
            gridcolor=look.FAINT,
            **along,
        ),
        yaxis=look.axis((below / whole_height, 1), (height, 0), "x"),
        annotations=_legend(fit, topics, height, left, view.opened)
        if view.only is None
        else [_value_name(view.only[1], height, left)],
        shapes=[
            look.outline(
                (w.x - w.half_width, w.x + w.half_width), (w.y - w.half_height, w.y + w.half_height)
            )
            for w, ids in words
            if ids[2] == view.term
        ],
        dragmode="zoom",
    )
    text = {
        "type": "scatter",
        "mode": "text",
        "text": [
            f"<b>{topic}</b>" if term < 0 else look.plain(fit.text.tokens.words[term])
            for _, (topic, _, term) in words
        ],
        "textfont": {"size": [word.size for word, _ in words]},
        **_clickable(fit, view, [(word.x, word.y, ids) for word, ids in words]),
    }
    lattice = {
        "type": "scatter",
        "mode": "lines",
        "line": {"width": 0},
        **_clickable(fit, view, targets),
    }
    figure = {"data": [*shapes, lattice, text], "layout": layout, "window": view.window}
    add_strips(figure, strips, below / whole_height, pixels)
    return figure


def baseline_figure(baseline: TopicFit, view: TopicFocus, size: Size) -> Figure:
    """Its segments are not those of the timeline, so a click selects only a topic and a word."""
    return layers_figure(baseline, replace(view, selects_segments=False), (), size)


def _own(fit: TopicFit, view: TopicFocus, topic: int, segment: int | None = None) -> np.ndarray:
    documents = fit.documents(topic, segment)
    if view.only is None:
        return documents
    grouping = grouping_by(fit.text, view.only[0])
    return documents[grouping.codes[documents] == grouping.code_of(view.only[1])]


def _shape(
    top: np.ndarray,
    bottom: np.ndarray,
    start: int,
    stop: int,
    topic: int,
    segment: int,
    chosen: bool,
) -> Figure:
    x = np.append(np.arange(start, stop, 3), min(stop, len(top) - 1))
    fill = {
        "name": f"{topic},{segment}",
        "fill": "toself",
        "fillcolor": rgba(look.hue(topic), 0.7 if chosen else 0.3 + 0.14 * (segment % 2)),
    }
    y = np.concatenate([top[x], bottom[x[::-1]], top[x[:1]]])
    return look.lines(
        [*x, *x[::-1], x[0]],
        y,
        look.ACCENT if chosen else look.GREY,
        width=2.5 if chosen else 0.8,
        **fill,
    )


def _keywords(
    fit: TopicFit,
    view: TopicFocus,
    topic: int,
    segment: int,
    moments: np.ndarray,
    top: np.ndarray,
    bottom: np.ndarray,
    bears_number: bool,
) -> list[tuple[Placed, list[int]]]:
    """Each stands near a use, and as near the median one as it can; or else it is left out."""
    documents = _own(fit, view, topic, segment)
    positions = fit.clock.positions[documents]
    in_view = (positions >= view.window[0]) & (positions <= view.window[1])
    terms = fit.segmentations[topic].keywords[segment]
    uses = fit.text.tokens.counts[documents[in_view]][:, terms].toarray() > 0
    terms, uses = terms[uses.any(axis=0)], uses[:, uses.any(axis=0)]
    wanted = [np.searchsorted(moments, positions[in_view][used]) for used in uses.T]
    words = list(zip(fit.words(terms), wanted, strict=True))
    if bears_number and len(top):
        words.insert(0, (f" {topic} ", np.flatnonzero(bottom - top >= np.median(bottom - top))))
        terms = np.append(-1, terms)
    placed = place_words(top, bottom, words, 14 if view.opened is None else 22)
    return [(word, [topic, segment, int(terms[word.rank])]) for word in placed]


def _targets(
    top: np.ndarray,
    bottom: np.ndarray,
    start: int,
    stop: int,
    ids: list[int],
    words: list[tuple[Placed, list[int]]],
) -> list[tuple[float, float, list[int]]]:
    """Plotly takes no clicks on a filled shape, and on a word only at its centre."""
    targets = [
        (w.x + dx, w.y, own)
        for w, own in words
        for dx in np.arange(4 - w.half_width, w.half_width, 8).tolist()
    ]
    for x in range(start + min(3, (stop - start) // 2), stop, _LATTICE):
        rows = max(1, int((bottom[x] - top[x]) / _LATTICE))
        near = [word for word, _ in words if abs(x - word.x) <= word.half_width + 2]
        for y in (top[x] + (np.arange(rows) + 0.5) / rows * (bottom[x] - top[x])).tolist():
            if all(abs(y - word.y) > word.half_height + 3 for word in near):
                targets.append((x, y, ids))
    return targets


def _clickable(
    fit: TopicFit, view: TopicFocus, points: list[tuple[float, float, list[int]]]
) -> dict[str, Any]:
    def hover(topic: int, segment: int, term: int) -> str:
        size = plural(len(_own(fit, view, topic, segment)), "document")
        said = f"<b>{look.plain(fit.title(topic))}</b><br>{fit.dates(topic, segment)}, {size}"
        if term < 0:
            return said
        return f"{said}<br>Click for “{look.plain(fit.text.tokens.words[term])}” in context"

    texts = {ids: hover(*ids) for ids in {tuple(ids) for _, _, ids in points}}
    return {
        "x": [round(x, 1) for x, _, _ in points],
        "y": [round(y, 1) for _, y, _ in points],
        "hovertext": [texts[tuple(ids)] for _, _, ids in points],
        "hoverinfo": "text",
        **look.clicks(
            events.SelectKeyword,
            unit=[
                int(fit.documents(t, segment)[0]) if view.selects_segments else None
                for _, _, (t, segment, _) in points
            ],
            topic=[topic for _, _, (topic, _, _) in points],
            term=[None if term < 0 else term for _, _, (_, _, term) in points],
        ),
    }


def _value_name(name: str, height: int, room: int) -> Figure:
    text, event = look.plain(look.shortened(name, room - 16)), as_json(events.Narrow(name))
    return look.note(
        f"<b>{text}</b>",
        0,
        height / 2,
        xref="paper",
        xanchor="right",
        captureevents=True,
        name=event,
    )


def _legend(
    fit: TopicFit, topics: list[int], height: int, room: int, opened: int | None
) -> list[Figure]:
    """The names run down the left in the order of the layers, each on its layer's colour."""
    slot, notes = height / len(topics), []
    for place, topic in enumerate(topics):
        title = f"{topic} {fit.marked_title(topic)}"
        text = "<br>".join(
            map(look.plain, look.wrapped(title, room - 18, max(1, int((slot - 6) // 14))))
        )
        style = {
            "bgcolor": rgba(look.hue(topic), 0.37),
            "borderpad": 2,
            "width": room - 16,
            "align": "left",
        }
        where = {
            "xref": "paper",
            "xanchor": "right",
            "xshift": -6,
            "captureevents": True,
            "name": as_json(events.OpenTopic(topic if opened is None else None)),
        }
        notes.append(
            look.note(
                text,
                0,
                (place + 0.5) * slot,
                **style,
                **where,
                hovertext=f"{look.plain(title)}<br>Click to open or close",
            )
        )
    return notes if slot >= 18 else []
