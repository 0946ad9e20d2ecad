"""Stepping through the places where segmentations differ, and judging them."""

from dataclasses import replace

import numpy as np

from segexplore.exploration.grid import GridExploration
from segexplore.exploration.state import Anchor
from segexplore.text.units.columns import as_text

_READABLE_SEGMENTS = 24  # With more in view, a system's segments are too narrow to tell apart.


def at_place(now: GridExploration, unit: int) -> GridExploration:
    """Show who cuts before this unit, zoomed in as far as the bands need."""
    later = now.in_reader(Anchor(place=unit))
    rivalry = now.rivalry
    most = max(
        len(rivalry.segmentations[name]) for name in rivalry.contenders or [rivalry.reference]
    )
    width = len(now.text) * _READABLE_SEGMENTS // (most + 1)
    view = now.in_view
    is_in_view = view.start < unit < view.stop
    if is_in_view and view.stop - view.start <= width:
        return later
    start = int(np.clip(unit - width // 3, 0, max(0, len(now.text) - width)))
    return later.zoomed(start, min(len(now.text), start + width))


def next_disagreement(now: GridExploration, step: int) -> int | None:
    """``step`` is 1 or -1. None if the text has no more in that direction."""
    places = now.rivalry.disagreements[::step]
    present = now.anchor.place
    return next((unit for unit in places if present is None or step * (unit - present) > 0), None)


def stepping(now: GridExploration, step: int) -> GridExploration:
    unit = next_disagreement(now, step)
    if unit is None:
        return now.saying(f"There is no {'later' if step > 0 else 'earlier'} disagreement.")
    return at_place(now, unit)


def judging(
    now: GridExploration, unit: int, finding: str | None, note: str | None
) -> GridExploration:
    """None leaves that half of the verdict as it is."""
    verdict = now.bookmark.verdict_at(unit)
    if finding is not None:
        verdict = verdict._replace(finding=finding)
    if note is not None:
        verdict = verdict._replace(note=as_text(note).strip())
    verdicts = [other for other in now.bookmark.verdicts if other.unit != unit]
    if verdict.finding or verdict.note:
        verdicts.append(verdict)
    return now.with_bookmark(verdicts=tuple(sorted(verdicts)))


def stepping_through(now: GridExploration, name: str) -> GridExploration:
    """From now on, only where this one differs from the reference. With no name, where any two do."""
    return replace(now, between=(name, now.rivalry.reference) if name else ())
