"""What a view hands to a screen: HTML, and the pictures that go in it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from segexplore.results.grid.fitted import GridFit
from segexplore.views.pictures.look import Figure, Size


class Picture(NamedTuple):
    """A figure that is not drawn yet. Equal pictures give equal figures, so one drawing serves."""

    draw: Callable[..., Figure]
    arguments: tuple[Any, ...]

    def figure(self, size: Size) -> Figure:
        return self.draw(*self.arguments, size)


@dataclass(frozen=True)
class Frame:
    """``fit`` is the one whose cells the browser paints."""

    html: str
    pictures: Mapping[str, Picture] = field(default_factory=dict)
    stamp: int = 0
    fit: GridFit | None = None
