"""Which word groups and texts a grid's picture has. It does not depend on the size of the output."""

from segexplore.exploration.grid import ROWS_IN_ZOOM, GridExploration
from segexplore.text.tokenized import Span

MOST_PANELS = 6
_CURVES = 12
_ROWS_IN_PANELS = 28  # So many rows fit a laptop's screen, shared among the panels.
_ROWS_PER_THEME = 2  # A theme's strip takes the room of this many rows.
_FEWEST_ROWS = 3


def texts_in_view(now: GridExploration) -> list[Span]:
    """What the zoom leaves of each text."""
    window = now.in_view
    return [
        Span(text.name, max(text.start, window.start), min(text.stop, window.stop))
        for text in now.fit.kind.texts
        if text.start < window.stop and text.stop > window.start
    ]


def most_rows(now: GridExploration) -> int | None:
    """None if every word group is drawn."""
    if now.picture == "segments":
        return _CURVES
    if now.picture == "panels":
        per_panel = _ROWS_IN_PANELS // min(len(texts_in_view(now)), MOST_PANELS)
        return max(_FEWEST_ROWS, per_panel - _ROWS_PER_THEME * len(now.bookmark.themes))
    return ROWS_IN_ZOOM if now.window else None


def rows_in_view(now: GridExploration) -> tuple[int, ...]:
    count = most_rows(now) or now.level.n_clusters
    return tuple(now.focus.telling_clusters(now.level, count).tolist())
