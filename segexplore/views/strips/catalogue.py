"""The strips, from top to bottom. The screen, figures and pages all take them from here.

Each entry is a function from an exploration to the strips that it has to show, if any.
"""

from collections.abc import Callable

from segexplore.exploration.cases import CasesExploration
from segexplore.exploration.grid import GridExploration
from segexplore.exploration.timeline import TimelineExploration
from segexplore.views.strips.rivals import rival_strips
from segexplore.views.strips.strip import Strip
from segexplore.views.strips.themes import theme_strips
from segexplore.views.strips.values import value_strips

GRID_STRIPS: list[Callable[[GridExploration], list[Strip]]] = [
    value_strips,
    theme_strips,
    rival_strips,
]
TIMELINE_STRIPS: list[Callable[[TimelineExploration], list[Strip]]] = [
    theme_strips,
]
CASE_STRIPS: list[Callable[[CasesExploration], list[Strip]]] = [
    theme_strips,
]
