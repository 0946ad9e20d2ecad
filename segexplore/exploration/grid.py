"""Where a person is looking in a grid: the level, the selection and the zoom."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from segexplore.errors import check_index
from segexplore.exploration.rivalry import Rivalry
from segexplore.exploration.state import Anchor, Exploration
from segexplore.methods.grid.tree import Node
from segexplore.results.grid.comparisons import parallels_table
from segexplore.results.grid.explanations import telling_units
from segexplore.results.grid.fitted import GridFit
from segexplore.results.grid.level import Level
from segexplore.results.remarks import Remark
from segexplore.text.tokenized import Span

MEASURES = {"cmi": "CMI", "count": "Counts", "ratio": "Observed / expected"}
ROWS_IN_ZOOM = 24
_PARALLELS = 3


@dataclass(frozen=True)
class Focus:
    """What is selected, by its numbers at one level, and which units are in view."""

    window: Span
    is_zoomed: bool = False
    segment: int | None = None
    cluster: int | None = None
    term: int | None = None
    cut: int | None = None
    parallels: tuple[int, ...] = ()
    place: int | None = None

    def segments(self, level: Level) -> np.ndarray:
        first = level.segment_at(self.window.start)
        last = level.segment_at(self.window.stop - 1)
        return np.arange(first, last + 1)

    def telling_clusters(self, level: Level, count: int) -> np.ndarray:
        """The clusters most in excess in the window, and the selected one, in tree order."""
        surplus = level.cmi[self.segments(level)].clip(min=0).sum(axis=0)
        if level.background is not None:
            surplus[level.background] = -1
        if self.cluster is not None:
            surplus[self.cluster] = np.inf
        return np.sort(np.argsort(-surplus, kind="stable")[:count])


@dataclass(frozen=True, eq=False, kw_only=True)
class GridExploration(Exploration[Level]):
    origin: Level  # The script starts from this grid.
    window: Span | None = None
    measure: str = "cmi"
    picture: str = "heatmap"
    tolerance: int = 2
    topic_title: str = ""  # The grid of a topic has a timeline behind it, or other topics.
    home: str = ""  # This says which.
    systems: tuple[str, ...] = ()  # A text of a comparison has these, and they cannot be removed.
    between: tuple[str, ...] = ()  # The keys step through the differences of these, or of all.

    @classmethod
    def of(cls, level: Level, **options: Any) -> Self:
        now = cls(result=replace(level.to_open(), is_chosen=True), origin=level, **options)
        if level.bookmark.zoom is None:
            return now
        return now.with_bookmark(zoom=None).zoomed(*map(int, level.bookmark.zoom))

    @property
    def zoom(self) -> tuple[float, float] | None:
        return (self.window.start, self.window.stop) if self.window else None

    @property
    def level(self) -> Level:
        return self.result

    @property
    def fit(self) -> GridFit:
        return self.result.fit

    @property
    def holds_work(self) -> bool:
        """A level that was chosen by hand counts too."""
        return super().holds_work or self.level.counts.shape != self.origin.to_open().counts.shape

    @property
    def in_view(self) -> Span:
        return self.window or Span("the whole text", 0, len(self.text))

    @cached_property
    def focus(self) -> Focus:
        level = self.level
        anchor = self.anchor
        view = Focus(self.in_view, self.window is not None, place=anchor.place)
        segment = None if anchor.unit is None else level.segment_at(anchor.unit)
        if anchor.at_cut and segment and level.edges[segment] == anchor.unit:
            return replace(view, cut=segment - 1)
        cluster = None if anchor.group is None else level.cluster_at(anchor.group)
        # Parallels are drawn only while one is being read, so that a click leaves the picture calm.
        parallels = () if anchor.parallel is None else (level.segment_at(anchor.parallel),)
        return replace(
            view, segment=segment, cluster=cluster, term=anchor.term, parallels=parallels
        )

    @property
    def searched_span(self) -> Span:
        """A word that is clicked in a selected segment is shown in that segment."""
        segment = self.focus.segment
        if segment is None or self.anchor.query:
            return self.in_view
        units = self.level.units_of(segment)
        return Span(self.level.title("segment", segment), units.start, units.stop)

    @cached_property
    def parallels(self) -> pd.DataFrame:
        """The segments most like the selected one."""
        if self.anchor.unit is None:
            return pd.DataFrame({"other": []})
        return parallels_table(self.level, self.level.segment_at(self.anchor.unit), _PARALLELS)

    @cached_property
    def rivalry(self) -> Rivalry:
        return Rivalry(self.level, self.tolerance, self.between)

    def to_suggest(self) -> tuple[str, np.ndarray]:
        cluster = self.focus.cluster
        if self.hits is not None or cluster is None:
            return super().to_suggest()
        units = telling_units(
            self.level, cluster, self.searched_span.start, self.searched_span.stop
        )
        return self.level.title("cluster", cluster), self.narrowed(units)

    def restored(self, earlier: Self) -> Self:
        if earlier.stamp != self.stamp:
            return earlier
        return self.with_result(support=earlier.level.support, bookmark=earlier.bookmark)

    def selected_node(self, kind: str) -> Node | None:
        if kind == "range":
            return Node(self.window.start, self.window.stop) if self.window else None
        number = self.focus.segment if kind == "segment" else self.focus.cluster
        return None if number is None else self.level.node(kind, number)

    def group_of(self, term: int | None) -> int | None:
        return None if term is None else int(self.fit.cluster_of[term])

    def at_level(self, level: Level) -> Self:
        return replace(self, result=level)

    def selecting(
        self,
        segment: int | None = None,
        cluster: int | None = None,
        term: int | None = None,
        cut: int | None = None,
    ) -> Self:
        """Select by the numbers of this level."""
        level = self.level
        if cut is not None:
            edge = level.edges[check_index("cut", cut, level.n_segments - 1) + 1]
            return self.anchored(Anchor(int(edge), at_cut=True))
        unit = None
        if segment is not None:
            unit = level.middle_of(check_index("segment", segment, level.n_segments))
        leader = term
        if cluster is not None and term is None:
            leader = level.typical_terms[check_index("cluster", cluster, level.n_clusters)][0]
        return self.anchored(Anchor(unit, self.group_of(leader), term))

    def selecting_part(self, unit: int | None, leaf: int | None) -> Self:
        """Select the segment that holds a unit, and the cluster that holds a leaf."""
        cluster = None if leaf is None else self.level.cluster_at(leaf)
        return self.in_reader(replace(self.selecting(cluster=cluster).anchor, unit=unit))

    def selecting_term(self, term: int) -> Self:
        """The segment stays selected, so the word's uses there are shown."""
        unit = None if self.anchor.at_cut else self.anchor.unit
        return self.in_reader(Anchor(unit, self.group_of(term), term))

    def reading_at(self, unit: int) -> Self:
        """Read on from one passage, with the selected cluster's words still marked."""
        moved = self.in_reader(
            Anchor(unit, self.anchor.group, passage=unit, query=self.anchor.query)
        )
        return moved if self.in_view.start <= unit < self.in_view.stop else moved.zoomed()

    def scripted_from(self, origin: Level) -> Self:
        """Its script then starts at that grid, if edits of that grid's text lead to this one's."""
        known_edits = origin.text.edits
        leads_here = self.text.edits[: len(known_edits)] == known_edits
        return replace(self, origin=origin if leads_here else self.level)

    def zoomed(self, first: str | int | None = None, last: str | int | None = None) -> Self:
        if first is None:
            return replace(self, window=None)
        start = self.remarks.range_named(first)
        end = self.remarks.range_named(last)
        if start and last in (None, first):
            window = start
        else:
            window = self.text.span(start.start if start else first, end.stop if end else last)
        is_whole = window.start == 0 and window.stop == len(self.text)
        return replace(self, window=None if is_whole else window)

    def showing_node(self, axis: str, node: Node) -> Self:
        """Fold or unfold just enough to make this node one part, and select it."""
        if axis == "segment" and self.fit.crosses_wall(node):
            units = self.fit.units_of(node)
            return self.zoomed(units.start, units.stop).saying("Different texts are never merged.")
        level = self.level.showing(axis, node)
        return self.at_level(level).selecting(**{axis: level.nodes(axis).index(node)})

    def going_to(self, remark: Remark) -> Self:
        assert remark.place
        if remark.kind == "range":
            return self.zoomed(remark.name)
        return replace(self.zoomed().showing_node(remark.kind, remark.place), panel="read")
