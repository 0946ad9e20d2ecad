"""What a strip is, and the bins along the picture's axis from which most strips are made."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from segexplore.exploration.cases import CasesExploration
from segexplore.exploration.grid import GridExploration
from segexplore.exploration.timeline import TimelineExploration
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.grouping import walls_of
from segexplore.text.wording import readable_number
from segexplore.views.pictures import look
from segexplore.views.pictures.look import Figure

AnyExploration = GridExploration | TimelineExploration | CasesExploration

_BINS = 80
_LOWEST_BAR = 0.12  # A lower bar could not be seen or clicked.


class Strip(NamedTuple):
    """In its traces, x is that of `Bins` and y runs from 0 to 1. ``height`` is in pixels.

    A ``key`` explains its marks, in every output. One that ``is_above`` lies over a heatmap.
    """

    label: str
    height: int
    traces: list[Figure]
    key: str = ""
    is_above: bool = False


class Strips(tuple[Strip, ...]):
    """They hold arrays, so as part of a picture they are equal only if there are none."""

    def __eq__(self, other: object) -> bool:
        return self is other or not (self or other)

    def __hash__(self) -> int:
        return len(self)


@dataclass(frozen=True, eq=False)
class Bins:
    """Parts of what is in view. ``of_unit`` has each unit's bin, or -1. ``xs`` are their edges on the axis."""

    text: TokenizedText
    of_unit: np.ndarray
    xs: np.ndarray
    starts: np.ndarray
    label: Callable[[int], str]

    @classmethod
    def between(cls, text: TokenizedText, edges: np.ndarray, xs: np.ndarray) -> "Bins":
        """The runs of units between these edges. On a timeline, one may be empty."""
        of_unit = np.full(len(text), -1)
        of_unit[edges[0] : edges[-1]] = np.repeat(np.arange(len(edges) - 1), np.diff(edges))
        return cls(
            text, of_unit, xs, edges[:-1], lambda n: text.range_label(edges[n], edges[n + 1])
        )

    @property
    def n_words(self) -> np.ndarray:
        """The running words, stop words included."""
        return self.sums(np.diff(self.text.tokens.offsets))

    def sums(self, per_unit: np.ndarray) -> np.ndarray:
        return np.bincount(self.of_unit + 1, per_unit, len(self.xs))[1:].astype(int)


def bins_of(now: AnyExploration, count: int = _BINS) -> Bins:
    """No bin holds parts of two texts. A timeline's x runs from 0 to 1, and each case is a bin."""
    window = now.in_view
    if isinstance(now, CasesExploration):
        columns = now.columns
        of_unit = np.where(np.isin(now.column_of, columns), now.column_of - columns.start, -1)
        starts = np.unique(np.append(of_unit, -1), return_index=True)[1][1:]
        xs = np.arange(columns.start, columns.stop + 1.0)
        return Bins(now.text, of_unit, xs, starts, lambda n: now.case_name(columns[n]))
    if isinstance(now, TimelineExploration):
        starts = np.searchsorted(now.fit.clock.positions, np.linspace(*now.window, count + 1)[:-1])
        return Bins.between(now.text, np.append(starts, window.stop), np.linspace(0, 1, count + 1))
    walls = now.fit.kind.walls
    if not len(walls) and "source" in now.text.units:
        walls = walls_of(now.text, "source")
    walls = walls[(walls > window.start) & (walls < window.stop)]
    # With more texts than bins, a bin for each would be too narrow to see.
    ends = [window.start, *(walls if len(walls) < 4 * count else ()), window.stop]
    pieces = []
    for start, stop in pairwise(ends):
        # Each panel has the whole width, however short its text is.
        share = 1 if now.picture == "panels" else (stop - start) / (window.stop - window.start)
        pieces.append(np.linspace(start, stop, max(1, round(count * share)) + 1).astype(int))
    edges = np.unique(np.concatenate(pieces))
    return Bins.between(now.text, edges, edges.astype(float))


def bar_strip(
    label: str,
    bins: Bins,
    values: np.ndarray,
    hovers: list[str],
    *,
    event: type,
    fields: dict[str, Any],
    colour: str = look.ACCENT,
    height: int = 24,
    full: float | None = None,
    measure: str = "",
) -> Strip:
    """A bar for each bin whose value is above 0. The largest value, or ``full``, fills the height.

    ``values``, ``hovers`` and each of ``fields`` have an entry for each bin. A click sends the
    ``event`` with its bin's fields. The label and the hovers are plain text, and are escaped here.
    With a ``measure``, such as "per 10,000 words", the key says how high the highest bar is.
    """
    shown = np.flatnonzero(values > 0)
    places = [bins.label(int(n)) for n in shown]
    bars = {
        "type": "bar",
        "x": (bins.xs[shown] + bins.xs[shown + 1]) / 2,
        "width": np.diff(bins.xs)[shown],
        "y": np.maximum(values[shown] / (full or values[shown].max(initial=1e-9)), _LOWEST_BAR),
        "marker": {"color": colour, "line": {"width": 0}},
        "hovertext": [
            f"<b>{look.plain(label)}</b><br>{look.plain(place)}<br>{look.plain(hovers[n])}"
            for n, place in zip(shown, places, strict=True)
        ],
        "hoverinfo": "text",
        **look.clicks(event, **{name: [field[n] for n in shown] for name, field in fields.items()}),
    }
    key = f"{label}: up to {readable_number(values.max())} {measure}" if measure else ""
    return Strip(label, height, [look.lines(bins.xs[[0, -1]], (0, 0), look.FAINT), bars], key)
