"""What a view hands to a screen: HTML, and the pictures that go in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from segexplore.results.grid.fitted import GridFit
from segexplore.views.scene import Picture


@dataclass(frozen=True)
class Frame:
    """``fit`` is the one whose cells the browser paints."""

    html: str
    pictures: Mapping[str, Picture] = field(default_factory=dict)
    stamp: int = 0
    fit: GridFit | None = None
