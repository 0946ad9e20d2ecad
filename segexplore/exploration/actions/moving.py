"""The arrow keys. They move the selection among what is drawn."""

import numpy as np

from segexplore.exploration.cases import CasesExploration
from segexplore.exploration.grid import GridExploration
from segexplore.exploration.rows import rows_in_view
from segexplore.exploration.timeline import TimelineExploration


def moving_in_grid(now: GridExploration, across: int, down: int) -> GridExploration:
    focus = now.focus
    segment = _neighbour(focus.segments(now.level), focus.segment, across)
    return now.selecting(segment, _neighbour(np.array(rows_in_view(now)), focus.cluster, down))


def moving_in_timeline(now: TimelineExploration, across: int, down: int) -> TimelineExploration:
    focus = now.focus
    topics = now.topics_in_view
    topic = topics[0]
    if focus.topic in topics:
        topic = topics[(topics.index(focus.topic) + down) % len(topics)]
    segments = [
        segment
        for segment in range(len(now.fit.segmentations[topic].keywords))
        if len(now.within_zoom(now.fit.documents(topic, segment)))
    ]
    if not segments:
        return now.selecting(topic)
    # Going up or down keeps the time, which another topic may have in a segment of another number.
    unit = now.anchor.unit
    segment = None if unit is None else now.fit.segment_at(topic, unit)
    return now.selecting(topic, _neighbour(np.array(segments), segment, across))


def moving_among_cases(now: CasesExploration, across: int, down: int) -> CasesExploration:
    focus = now.focus
    topic = _neighbour(np.array(now.topics_in_view), focus.topic, down)
    return now.selecting(topic, _neighbour(np.array(now.columns), focus.segment, across))


def _neighbour(shown: np.ndarray, number: int | None, step: int) -> int:
    place = 0 if number is None else int(np.searchsorted(shown, number)) + step
    return int(shown.take(place, mode="clip"))
