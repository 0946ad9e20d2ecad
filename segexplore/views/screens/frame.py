"""What a view hands to a screen: HTML, and the pictures that go in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from segexplore.results.grid.fitted import GridFit
from segexplore.results.topics.across_cases import CaseFit
from segexplore.storage.kept import Kept
from segexplore.views.scene import Picture


@dataclass(frozen=True)
class Frame:
    """``fit`` is the one whose cells the browser paints. With no HTML, the last stays."""

    html: str
    pictures: Mapping[str, Picture] = field(default_factory=dict)
    stamp: int = 0
    fit: GridFit | CaseFit | None = None


class Keeping(NamedTuple):
    """Whether the work is being kept, and earlier work on this text that could be continued."""

    is_on: bool = False
    failure: str = ""
    offer: Kept | None = None
    lineage: str = ""
    folder: str = ""
