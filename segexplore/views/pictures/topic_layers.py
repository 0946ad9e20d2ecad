"""Topics as stacked layers over time, with each segment's keywords inside its shape."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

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
from segexplore.views.strips.layout import add_strips, room_for
from segexplore.views.strips.strip import Strips
from segexplore.views.templating import as_json

_TITLE = 16  # pixels
_LATTICE = 10  # The unseen points that take hovers and clicks lie this many pixels apart.
# The stack's height is this power of the number of documents, so quiet times have room for words.
_EVENING = 0.3
_PAUSE = 10  # A pause may last this many times the mean gap between a writer's documents.
_ABSENT = 0.03  # A value is absent where it has no document for this share of the window.


class Stack(NamedTuple):
    """One stack of layers: all documents, those with one value of the split, or the baseline's."""

    fit: TopicFit
    title: str = ""
    value: str | None = None
    # The baseline's segments are not the timeline's, so a click selects only a topic and a word.
    selects_segments: bool = True

    def among(self, units: np.ndarray) -> np.ndarray:
        if self.value is None:
            return units
        grouping = grouping_by(self.fit.text, self.fit.bookmark.split)
        return units[grouping.codes[units] == grouping.code_of(self.value)]


@dataclass(frozen=True)
class TimelineView:
    """All that a picture of a timeline is drawn from."""

    stacks: tuple[Stack, ...]
    focus: TopicFocus
    topics: tuple[int, ...]
    strips: Strips


class _Target(NamedTuple):
    """What a click selects. ``term`` is None for the shape itself."""

    stack: Stack
    topic: int
    segment: int
    term: int | None = None


class _Patch(NamedTuple):
    """One segment's shape: its ``top`` and ``bottom`` at each x from ``start`` up to ``stop``."""

    target: _Target
    top: np.ndarray
    bottom: np.ndarray
    start: int
    stop: int
    is_roomiest: bool


_Point = tuple[float, float, _Target]
_Keyword = tuple[Placed, _Target]


def layers_figure(view: TimelineView, size: Size, for_print: bool) -> Figure:
    """The axes are in pixels: x from the left of the window, y from the top."""
    focus = view.focus
    left = int(np.clip(0.2 * size.width, 90, 200))
    width = max(100, size.width - left - 24)
    whole_height = max(120, size.height - 26)
    below = room_for(view.strips, whole_height)
    height = int(whole_height - below)
    step = height / len(view.stacks)
    notes = _legend(view, height, left)
    shapes = []
    keywords: list[_Keyword] = []
    points: list[_Point] = []
    moments = np.linspace(*focus.window, width)
    thicknesses = [_thicknesses(view, stack, moments) for stack in view.stacks]
    fullest = max(max(layers.sum(axis=0).max() for layers in thicknesses), 1e-9)
    for number, stack in enumerate(view.stacks):
        heading = _TITLE if stack.title else 0
        if stack.title:
            notes.append(_heading(stack, number * step, width))
        bounds = number * step + heading + _bounds(thicknesses[number] / fullest, step - heading)
        for patch in _patches(view, stack, moments, bounds):
            # Paper may have no colours, so there each layer bears its number.
            words = _keywords(focus, patch, for_print and patch.is_roomiest)
            shapes.append(_shape(focus, patch))
            keywords += words
            points += [] if for_print else _click_points(patch, words)

    positions, dates = date_ticks(view.stacks[0].fit.clock, focus.window, width)
    along = look.ticks(np.interp(positions, focus.window, (0, width)), dates)
    along |= {"ticks": "outside", "tickcolor": look.GREY, "tickangle": 0}
    along |= {"fixedrange": False, "showgrid": True, "gridcolor": look.FAINT}
    chosen = [
        word for word, target in keywords if focus.term is not None and target.term == focus.term
    ]
    layout = look.layout(
        *size,
        (2, size.width - left - width, 24, left),
        xaxis=look.axis((0, 1), (0, width), "y", **along),
        yaxis=look.axis((below / whole_height, 1), (height, 0), "x"),
        annotations=notes,
        shapes=list(map(_outline, chosen)),
        dragmode="zoom",
    )
    text = {
        "type": "scatter",
        "mode": "text",
        "text": [_lettering(target) for _, target in keywords],
        "textfont": {"size": [word.size for word, _ in keywords]},
        **_clickable(focus, [(word.x, word.y, target) for word, target in keywords]),
    }
    lattice = {"type": "scatter", **look.marks_or_unseen(False), **_clickable(focus, points)}
    figure = {"data": [*shapes, lattice, text], "layout": layout, "window": focus.window}
    add_strips(figure, view.strips, below / whole_height, width)
    return figure


def _patches(
    view: TimelineView, stack: Stack, moments: np.ndarray, bounds: np.ndarray
) -> list[_Patch]:
    patches = []
    for topic, (upper, lower) in zip(view.topics, pairwise(bounds), strict=True):
        if not stack.fit.segmentations[topic].keywords:
            continue
        before, after = stack.fit.around_cuts(topic)
        spans = list(pairwise(np.searchsorted(moments, [-1, *(before + after) / 2, 2]).tolist()))
        areas = [(lower - upper)[start:stop].sum() for start, stop in spans]
        for segment, (start, stop) in enumerate(spans):
            if areas[segment] > 0:
                is_roomiest = bool(segment == np.argmax(areas))
                target = _Target(stack, topic, segment)
                patches.append(_Patch(target, upper, lower, start, stop, is_roomiest))
    return patches


def _thicknesses(view: TimelineView, stack: Stack, moments: np.ndarray) -> np.ndarray:
    """Each layer's at each moment, on a scale that all stacks share."""
    window = view.focus.window
    layers = [
        stack.fit.clock.layer(stack.among(stack.fit.documents(t)), window) for t in view.topics
    ]
    xs = np.linspace(0, 1, len(moments))
    strengths = np.array([np.interp(xs, CENTRES, layer) for layer in layers])
    if stack.value is not None:
        strengths *= _is_present(stack, moments)
    totals = np.maximum(strengths.sum(axis=0), 1e-9)
    evened = totals * (totals + 0.02 * totals.max()) ** (_EVENING - 1)
    return strengths / totals * evened


def _bounds(shares: np.ndarray, height: float) -> np.ndarray:
    """The lines between layers that take these shares of the height."""
    heights = shares * max(1, height - 4)
    stacked = np.vstack([np.zeros(heights.shape[1]), heights.cumsum(axis=0)])
    return stacked + (height - heights.sum(axis=0)) / 2


def _is_present(stack: Stack, moments: np.ndarray) -> np.ndarray:
    """Smoothing must not draw a value in a time from which it has no document."""
    clock = stack.fit.clock
    positions = clock.positions[stack.among(np.arange(len(clock.times)))]
    fences = np.concatenate([[-np.inf], positions, [np.inf]])
    following = np.searchsorted(fences, moments)
    since = moments - fences[following - 1]
    until = fences[following] - moments
    reach = max(clock.usual_gap / 2, 2 * (moments[1] - moments[0]))
    longest_gap = min(_ABSENT * (moments[-1] - moments[0]), 3 * clock.usual_gap + 2 * reach)
    # A yearly speech that comes some weeks late leaves no gap.
    longest_gap = max(longest_gap, 1.5 * clock.usual_gap)
    # One who writes now and then among many others is not absent between two documents.
    own_gaps = np.diff(np.unique(positions))
    if len(own_gaps) and own_gaps.mean() > _PAUSE * clock.usual_gap:
        longest_gap = max(longest_gap, min(_PAUSE * own_gaps.mean(), np.ptp(moments) / 5))
    return (np.minimum(since, until) <= reach) | (since + until <= longest_gap)


def _shape(focus: TopicFocus, patch: _Patch) -> Figure:
    stack, topic, segment, _ = patch.target
    is_in_period = stack.selects_segments and segment == focus.segment
    is_whole_topic = focus.segment is None and focus.open_topic is None
    is_chosen = topic == focus.topic and (is_in_period or is_whole_topic)
    x = np.append(np.arange(patch.start, patch.stop, 3), min(patch.stop, len(patch.top) - 1))
    return look.lines(
        [*x, *x[::-1], x[0]],
        np.concatenate([patch.top[x], patch.bottom[x[::-1]], patch.top[x[:1]]]),
        look.ACCENT if is_chosen else look.GREY,
        width=2.5 if is_chosen else 0.8,
        name=f"{topic},{segment}" if stack.selects_segments else "",
        fill="toself",
        fillcolor=rgba(
            look.hue(stack.fit.colour(topic)), 0.7 if is_chosen else 0.3 + 0.14 * (segment % 2)
        ),
    )


def _documents(focus: TopicFocus, target: _Target) -> np.ndarray:
    """Those of a segment that are drawn."""
    fit = target.stack.fit
    documents = target.stack.among(fit.documents(target.topic, target.segment))
    positions = fit.clock.positions[documents]
    return documents[(positions >= focus.window[0]) & (positions <= focus.window[1])]


def _keywords(focus: TopicFocus, patch: _Patch, bears_number: bool) -> list[_Keyword]:
    """Each stands near a use, and as near the median one as it can; or else it is left out."""
    stack, topic, segment, _ = patch.target
    fit = stack.fit
    inside = slice(patch.start, patch.stop)
    moments = np.linspace(*focus.window, len(patch.top))[inside]
    documents = _documents(focus, patch.target)
    places = np.searchsorted(moments, fit.clock.positions[documents])
    keywords = fit.segmentations[topic].keywords[segment]
    uses = fit.text.tokens.counts[documents][:, keywords].toarray().T > 0
    terms: list[int | None] = keywords[uses.any(axis=1)].tolist()
    wanted = [places[used] for used in uses if used.any()]
    words = list(zip(fit.words(keywords[uses.any(axis=1)]), wanted, strict=True))
    if bears_number:
        thickness = (patch.bottom - patch.top)[inside]
        words.insert(0, (f" {topic} ", np.flatnonzero(thickness >= np.median(thickness))))
        terms.insert(0, None)
    largest = 14 if focus.open_topic is None else 22
    return [
        (word._replace(x=word.x + patch.start), patch.target._replace(term=terms[word.rank]))
        for word in place_words(patch.top[inside], patch.bottom[inside], words, largest)
    ]


def _lettering(target: _Target) -> str:
    if target.term is None:
        return f"<b>{target.topic}</b>"
    return look.plain(target.stack.fit.text.tokens.words[target.term])


def _outline(word: Placed) -> Figure:
    across = (word.x - word.half_width, word.x + word.half_width)
    return look.outline(across, (word.y - word.half_height, word.y + word.half_height))


def _click_points(patch: _Patch, keywords: list[_Keyword]) -> list[_Point]:
    """Plotly takes no clicks on a filled shape, and on a word only at its centre."""
    points = [
        (word.x + shift, word.y, target)
        for word, target in keywords
        for shift in np.arange(4 - word.half_width, word.half_width, 8).tolist()
    ]
    for x in range(patch.start + min(3, (patch.stop - patch.start) // 2), patch.stop, _LATTICE):
        thickness = patch.bottom[x] - patch.top[x]
        n_rows = max(int(thickness > 0), int(thickness / _LATTICE))
        near = [word for word, _ in keywords if abs(x - word.x) <= word.half_width + 2]
        for row in range(n_rows):
            y = float(patch.top[x] + (row + 0.5) / n_rows * thickness)
            if all(abs(y - word.y) > word.half_height + 3 for word in near):
                points.append((x, y, patch.target))
    return points


def _clickable(focus: TopicFocus, points: list[_Point]) -> dict[str, Any]:
    targets = [target for _, _, target in points]
    hovers = {target: _hover(focus, target) for target in set(targets)}
    units = {target: _unit_of(target) for target in hovers}
    return {
        "x": [round(x, 1) for x, _, _ in points],
        "y": [round(y, 1) for _, y, _ in points],
        "hovertext": [hovers[target] for target in targets],
        "hoverinfo": "text",
        **look.clicks(
            events.SelectKeyword,
            unit=[units[target] for target in targets],
            topic=[target.topic for target in targets],
            term=[target.term for target in targets],
            value=[target.stack.value for target in targets],
        ),
    }


def _unit_of(target: _Target) -> int | None:
    if not target.stack.selects_segments:
        return None
    return int(target.stack.fit.documents(target.topic, target.segment)[0])


def _hover(focus: TopicFocus, target: _Target) -> str:
    fit = target.stack.fit
    size = plural(len(_documents(focus, target)), "document")
    title = look.plain(fit.title(target.topic))
    said = f"<b>{title}</b><br>{fit.dates(target.topic, target.segment)}<br>{size} in view"
    return said if target.term is None else f"{said}<br>Click for “{_lettering(target)}” in context"


def _heading(stack: Stack, y: float, room: int) -> Figure:
    title = f"<b>{look.plain(look.shortened(stack.title, 0.9 * room))}</b>"
    place = {"xref": "paper", "xanchor": "left", "borderpad": 0}
    if stack.value is not None:
        place |= {"captureevents": True, "name": as_json(events.Narrow(stack.value))}
    return look.note(title, 0, y + _TITLE / 2, **place)


def _legend(view: TimelineView, height: int, room: int) -> list[Figure]:
    """The names run down the left in the order of the layers, each on its layer's colour."""
    slot = height / len(view.topics)
    if slot < 18:
        return []
    notes = []
    for place, topic in enumerate(view.topics):
        title = f"{topic} {view.stacks[0].fit.marked_title(topic)}"
        lines = look.wrapped(title, room - 18, max(1, int((slot - 6) // 14)))
        note = look.note(
            "<br>".join(map(look.plain, lines)),
            0,
            (place + 0.5) * slot,
            bgcolor=rgba(look.hue(view.stacks[0].fit.colour(topic)), 0.37),
            borderpad=2,
            width=room - 16,
            align="left",
            xref="paper",
            xanchor="right",
            xshift=-6,
            captureevents=True,
            name=as_json(events.OpenTopic(topic if view.focus.open_topic is None else None)),
            hovertext=f"{look.plain(title)}<br>Click to open or close",
        )
        notes.append(note)
    return notes
