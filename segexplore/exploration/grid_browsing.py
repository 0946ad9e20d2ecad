"""Where a person is looking in a grid: the level, the selection and the zoom. Nothing refits."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pandas as pd

from segexplore.errors import SegexploreError, check_index
from segexplore.exploration.base import Anchor, Exploration
from segexplore.methods.grid.tree import Node
from segexplore.results.grid.comparisons import parallels_table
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
    rows: tuple[int, ...] = ()  # the only clusters to draw, if any

    def segments(self, level: Level) -> np.ndarray:
        _, start, stop = self.window
        return np.arange(level.segment_at(start), level.segment_at(stop - 1) + 1)

    def clusters(self, level: Level) -> np.ndarray:
        if self.rows:
            return np.array(self.rows)
        return self.telling_clusters(level, ROWS_IN_ZOOM if self.is_zoomed else level.n_clusters)

    def telling_clusters(self, level: Level, count: int) -> np.ndarray:
        """The clusters most in excess in the window, and the selected one, in tree order."""
        surplus = level.cmi[self.segments(level)].clip(min=0).sum(axis=0)
        if level.background is not None:
            surplus[level.background] = -1
        if self.cluster is not None:
            surplus[self.cluster] = np.inf
        return np.sort(np.argsort(-surplus, kind="stable")[:count])


@dataclass(frozen=True, eq=False, kw_only=True)
class GridBrowsing(Exploration[Level]):
    window: Span | None = None
    measure: str = "cmi"
    picture: str = "heatmap"

    @property
    def level(self) -> Level:
        return self.result

    @property
    def fit(self) -> GridFit:
        return self.result.fit

    @property
    def in_view(self) -> Span:
        return self.window or Span("the whole text", 0, len(self.text))

    @cached_property
    def focus(self) -> Focus:
        level, anchor = self.level, self.anchor
        view = Focus(self.in_view, self.window is not None)
        segment = None if anchor.unit is None else level.segment_at(anchor.unit)
        if anchor.at_cut and segment and level.edges[segment] == anchor.unit:
            return replace(view, cut=segment - 1)
        cluster = None if anchor.group is None else level.cluster_at(anchor.group)
        return replace(
            view,
            segment=segment,
            cluster=cluster,
            term=anchor.term,
            parallels=tuple(self.parallels["other"]),
        )

    @cached_property
    def parallels(self) -> pd.DataFrame:
        """The segments most like the selected one."""
        unit = self.anchor.unit
        is_concordance = self.sought and self.anchor.passage is None
        if unit is None or is_concordance:
            return pd.DataFrame({"other": []})
        return parallels_table(self.level, self.level.segment_at(unit), _PARALLELS)

    def reading_beside(self, unit: int) -> Self:
        return self.reading(replace(self.anchor, parallel=unit, page=None))

    def selected_node(self, kind: str) -> Node | None:
        if kind == "range":
            return Node(*self.window[1:]) if self.window else None
        number = self.focus.segment if kind == "segment" else self.focus.cluster
        return None if number is None else self.level.node(kind, number)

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
        level, unit = self.level, None
        if cut is not None:
            edge = level.edges[check_index("cut", cut, level.n_segments - 1) + 1]
            return self.anchored(Anchor(int(edge), at_cut=True))
        if segment is not None:
            segment = check_index("segment", segment, level.n_segments)
            unit = int(level.edges[segment : segment + 2].sum() - 1) // 2
        leader = term
        if cluster is not None and term is None:
            leader = level.typical_terms[check_index("cluster", cluster, level.n_clusters)][0]
        return self.anchored(Anchor(unit, self.group_of(leader), term))

    def selecting_part(self, unit: int | None, leaf: int | None) -> Self:
        """Select the segment that holds a unit, and the cluster that holds a leaf."""
        cluster = None if leaf is None else self.level.cluster_at(leaf)
        return self.reading(replace(self.selecting(cluster=cluster).anchor, unit=unit))

    def selecting_term(self, term: int) -> Self:
        """The segment stays selected, so the word's uses open there."""
        unit = None if self.anchor.at_cut else self.anchor.unit
        return self.reading(Anchor(unit, self.group_of(term), term))

    def reading_at(self, unit: int) -> Self:
        """Read on from one passage, with the selected cluster's words still marked."""
        is_in_view = self.in_view.start <= unit < self.in_view.stop
        moved = self.reading(Anchor(unit, self.anchor.group, passage=unit, query=self.anchor.query))
        return moved if is_in_view else moved.zoomed()

    def moved(self, across: int, down: int) -> Self:
        """Move the selection by so many cells."""
        focus = self.focus

        def neighbour(shown: np.ndarray, number: int | None, step: int) -> int:
            place = 0 if number is None else int(np.searchsorted(shown, number)) + step
            return int(shown.take(place, mode="clip"))

        segment = neighbour(focus.segments(self.level), focus.segment, across)
        return self.selecting(segment, neighbour(focus.clusters(self.level), focus.cluster, down))

    def group_of(self, term: int | None) -> int | None:
        return None if term is None else int(self.fit.cluster_of[term])

    def zoomed(self, first: str | int | None = None, last: str | int | None = None) -> Self:
        if first is None:
            return replace(self, window=None)
        start, end = self._named_range(first), self._named_range(last)
        if start and last in (None, first):
            window = start
        else:
            window = self.text.span(start.start if start else first, end.stop if end else last)
        return replace(self, window=None if window[1:] == (0, len(self.text)) else window)

    def naming_range(self, name: str) -> Self:
        if self.fit.settings.by:
            raise SegexploreError(
                "This grid groups values, so it has no ranges. Name a group instead."
            )
        if self.window is None or not name.strip():
            raise SegexploreError("Zoom into a range and type a name for it first.")
        if self._named_range(name):
            raise SegexploreError(f"A range is called “{name}” already. Choose another name.")
        return self._with_result(
            remarks=self.remarks.with_range(self.text, name.strip(), self.window)
        )

    def showing_node(self, axis: str, node: Node) -> Self:
        """Fold or unfold just enough to make this node one part, and select it."""
        level = self.level.showing(axis, node)
        return self.at_level(level).selecting(**{axis: level.nodes(axis).index(node)})

    def going_to(self, remark: Remark) -> Self:
        assert remark.place
        if remark.kind == "range":
            return self.zoomed(remark.name)
        return self.zoomed().showing_node(remark.kind, remark.place).opening_panel("read")

    def _named_range(self, name: object) -> Span | None:
        wanted = str(name).strip().casefold()
        return next((span for span in self.remarks.ranges if span.name.casefold() == wanted), None)
