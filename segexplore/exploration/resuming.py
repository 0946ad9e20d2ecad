"""How an exploration is being looked at, as plain values to keep, and an exploration from them."""

from dataclasses import replace
from typing import Any

import msgspec

from segexplore.exploration.grid import GridExploration
from segexplore.exploration.state import Anchor
from segexplore.exploration.timeline import TimelineExploration
from segexplore.results.grid.grid import Grid, level_of
from segexplore.results.timeline.timeline import Timeline, fit_of
from segexplore.text.tokenized import Span
from segexplore.text.wording import plural

_OF_A_GRID = {"anchor": Anchor, "window": Span | None, "measure": str, "picture": str}
_OF_A_TIMELINE = {"anchor": Anchor, "window": tuple[float, float], "open_topic": int | None}


def view_of(now: GridExploration | TimelineExploration) -> dict[str, Any]:
    names = _OF_A_GRID if isinstance(now, GridExploration) else _OF_A_TIMELINE
    return {name: msgspec.to_builtins(getattr(now, name), enc_hook=int) for name in names}


def resumed(result: Grid | Timeline, view: dict[str, Any]) -> GridExploration | TimelineExploration:
    fresh: GridExploration | TimelineExploration
    if isinstance(result, Grid):
        fresh = GridExploration.of(level_of(result))
        types: dict[str, Any] = _OF_A_GRID
    else:
        fresh = TimelineExploration.of(fit_of(result))
        types = _OF_A_TIMELINE
    return replace(
        fresh, **{name: msgspec.convert(view[name], kind) for name, kind in types.items()}
    )


def summary_of(now: GridExploration | TimelineExploration) -> str:
    """What a person would know this work by."""
    if isinstance(now, GridExploration):
        size = plural(now.level.n_segments, now.fit.kind.segment_noun)
    else:
        size = plural(len(now.fit.topics), "topic")
    titles = [f"“{remark.title}”" for remark in now.remarks]
    titles += [f"“{theme.name}”" for theme in now.bookmark.themes]
    more = f" and {len(titles) - 3} more" if len(titles) > 3 else ""
    return ", ".join([size, *titles[:3]]) + more
