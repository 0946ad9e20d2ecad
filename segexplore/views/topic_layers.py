"""Topics as stacked layers over time, with each segment's keywords inside its shape."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from segexplore.methods.topics.clock import CENTRES
from segexplore.results.timeline.fitted import TopicFit
from segexplore.text.wording import plural
from segexplore.views import theme
from segexplore.views.keyword_layout import Placed, place_words
from segexplore.views.theme import Figure, rgba
from segexplore.views.time_axis import date_ticks

_LATTICE = 10  # pixels between the unseen points that take hovers and clicks
# The stack's height is this power of the number of documents, so quiet times have room for words.
_EVENING = 0.3


@dataclass(frozen=True)
class TimelineView:
    window: tuple[float, float] = (0.0, 1.0)
    opened: int | None = None
    topic: int | None = None
    segment: int | None = None
    term: int | None = None


def layers_figure(collection: TopicFit, view: TimelineView, width: float) -> Figure:
    """The axes are in pixels: x from the left of the window, y from the top."""
    topics = list(range(len(collection.topics))) if view.opened is None else [view.opened]
    left, pixels = left_margin(width), plot_width(width)
    height = int(np.clip(75 * len(topics), 400, 900))
    moments = np.linspace(*view.window, pixels)
    strengths = np.array(
        [
            np.interp(moments, CENTRES, collection.clock.layer(collection.documents(t)))
            for t in topics
        ]
    )
    totals = np.maximum(strengths.sum(axis=0), 1e-9)
    evened = totals * (totals + 0.02 * totals.max()) ** (_EVENING - 1)
    heights = strengths / totals * evened / evened.max() * (height - 4)
    bounds = (
        np.vstack([np.zeros(pixels), heights.cumsum(axis=0)]) + (height - heights.sum(axis=0)) / 2
    )

    shapes, words, targets = (
        [],
        list[tuple[Placed, list[int]]](),
        list[tuple[float, float, list[int]]](),
    )
    for topic, (top, bottom) in zip(topics, pairwise(bounds), strict=True):
        before, after = collection.around_cuts(topic)
        edges = np.searchsorted(moments, [-1, *(before + after) / 2, 2])
        for segment, (start, stop) in enumerate(pairwise(edges.tolist())):
            if stop > start and collection.segmentations[topic].keywords:
                chosen = (topic, segment) == (view.topic, view.segment)
                shapes.append(_shape(top, bottom, start, stop, topic, segment, chosen))
                own = _keywords(
                    collection,
                    view,
                    topic,
                    segment,
                    moments[start:stop],
                    top[start:stop],
                    bottom[start:stop],
                )
                own = [(word._replace(x=word.x + start), ids) for word, ids in own]
                words += own
                targets += _targets(top, bottom, start, stop, [topic, segment, -1], own)

    positions, dates = date_ticks(collection.clock, view.window, pixels)
    tick_places = np.interp(positions, view.window, (0, pixels))
    along = theme.ticks(tick_places, dates) | {
        "ticks": "outside",
        "tickcolor": theme.GREY,
        "tickangle": 0,
    }
    layout = theme.layout(
        width,
        height + 34,
        (4, width - left - pixels, 30, left),
        xaxis=theme.axis(
            (0, 1),
            (0, pixels),
            "y",
            fixedrange=False,
            showgrid=True,
            gridcolor=theme.FAINT,
            **along,
        ),
        yaxis=theme.axis((0, 1), (height, 0), "x"),
        annotations=_legend(collection, topics, height, left),
        shapes=[
            theme.outline(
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
        "text": [theme.plain(collection.text.tokens.words[ids[2]]) for _, ids in words],
        "textfont": {"size": [word.size for word, _ in words]},
        **_clickable(collection, [(word.x, word.y, ids) for word, ids in words]),
    }
    lattice = {
        "type": "scatter",
        "mode": "lines",
        "line": {"width": 0},
        **_clickable(collection, targets),
    }
    return {"data": [*shapes, lattice, text], "layout": layout}


def left_margin(width: float) -> int:
    return int(np.clip(0.14 * width, 90, 200))


def plot_width(width: float) -> int:
    return max(100, int(width) - left_margin(width) - 34)


def _hue(topic: int) -> tuple[int, int, int]:
    return theme.HUES[topic % len(theme.HUES)]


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
        "fill": "toself",
        "fillcolor": rgba(_hue(topic), 0.7 if chosen else 0.3 + 0.14 * (segment % 2)),
    }
    y = np.concatenate([top[x], bottom[x[::-1]], top[x[:1]]])
    return theme.lines(
        [*x, *x[::-1], x[0]],
        y,
        theme.ACCENT if chosen else theme.GREY,
        width=2.5 if chosen else 0.8,
        **fill,
    )


def _keywords(
    collection: TopicFit,
    view: TimelineView,
    topic: int,
    segment: int,
    moments: np.ndarray,
    top: np.ndarray,
    bottom: np.ndarray,
) -> list[tuple[Placed, list[int]]]:
    """Each is drawn to the median date of its uses; one that is not used in view is left out."""
    documents = collection.documents(topic, segment)
    positions = collection.clock.positions[documents]
    in_view = (positions >= view.window[0]) & (positions <= view.window[1])
    terms = collection.segmentations[topic].keywords[segment]
    uses = collection.text.tokens.counts[documents[in_view]][:, terms].toarray() > 0
    terms, uses = terms[uses.any(axis=0)], uses[:, uses.any(axis=0)]
    wanted = [
        float(np.searchsorted(moments, np.median(positions[in_view][used]))) for used in uses.T
    ]
    placed = place_words(
        top,
        bottom,
        zip(collection.words(terms), wanted, strict=True),
        14 if view.opened is None else 22,
    )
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
    collection: TopicFit, points: list[tuple[float, float, list[int]]]
) -> dict[str, Any]:
    def hover(topic: int, segment: int, term: int) -> str:
        size = plural(len(collection.documents(topic, segment)), "document")
        word = f"<br>Click for “{theme.plain(collection.text.tokens.words[term])}” in context" * (
            term >= 0
        )
        return f"<b>{theme.plain(collection.title(topic))}</b><br>{collection.dates(topic, segment)}, {size}{word}"

    texts = {ids: hover(*ids) for ids in {tuple(ids) for _, _, ids in points}}
    return {
        "x": [round(x, 1) for x, _, _ in points],
        "y": [round(y, 1) for _, y, _ in points],
        "customdata": [ids for _, _, ids in points],
        "hovertext": [texts[tuple(ids)] for _, _, ids in points],
        "hoverinfo": "text",
        "meta": {"kind": "layer"},
    }


def _legend(collection: TopicFit, topics: list[int], height: int, room: int) -> list[Figure]:
    """The names run down the left in the order of the layers, each on its layer's colour."""
    slot, notes = height / len(topics), []
    for place, topic in enumerate(topics):
        title = f"{topic} {collection.title(topic)}"
        lines = title.split(", ")[:3] if slot > 52 else [title]
        text = "<br>".join(theme.plain(theme.shortened(line, room - 18)) for line in lines)
        style = {
            "bgcolor": rgba(_hue(topic), 0.37),
            "borderpad": 2,
            "width": room - 16,
            "align": "left",
        }
        where = {
            "xref": "paper",
            "xanchor": "right",
            "xshift": -6,
            "captureevents": True,
            "name": str(topic),
        }
        notes.append(
            theme.note(
                text, 0, (place + 0.5) * slot, **style, **where, hovertext="Click to open or close"
            )
        )
    return notes if slot >= 18 else []
