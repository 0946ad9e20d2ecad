"""All that a picture of a grid is drawn from."""

from dataclasses import dataclass

from segexplore.exploration.grid import Focus
from segexplore.results.grid.level import Level
from segexplore.text.tokenized import Span
from segexplore.views.strips.strip import Strips


@dataclass(frozen=True)
class GridView:
    """``rows`` are clusters. ``most_rows`` is how many another level would get; None means all."""

    level: Level
    focus: Focus
    rows: tuple[int, ...]
    most_rows: int | None
    strips: Strips
    measure: str
    texts: tuple[Span, ...]
    has_trees: bool
