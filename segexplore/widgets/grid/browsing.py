"""Where the user is looking: the selection, the zoom and the open nodes. Nothing here refits."""

import numpy as np

from segexplore.errors import SegexploreError, check_index
from segexplore.results.grid.grid import Grid
from segexplore.results.grid.level import Level
from segexplore.text.tokenized import Span
from segexplore.text.vocabulary import find_term
from segexplore.views.heatmap import Focus
from segexplore.widgets.grid.scene import Anchor, Scene
from segexplore.widgets.state import Notice, State


class BrowsingState(State):
    scene: Scene

    @property
    def level(self) -> Level:
        return self.scene.level

    @property
    def grid(self) -> Grid:
        return Grid(self.level)

    @property
    def focus(self) -> Focus:
        return self.scene.focus

    def select(
        self,
        segment: int | None = None,
        cluster: int | None = None,
        term: int | None = None,
        cut: int | None = None,
    ) -> None:
        level, anchor = self.level, Anchor(term=term, cluster_term=term)
        if cluster is not None and term is None:
            terms = level.typical_terms[check_index("cluster", cluster, level.n_clusters)]
            anchor = anchor._replace(cluster_term=int(terms[0]))
        if segment is not None:
            segment = check_index("segment", segment, level.n_segments)
            anchor = anchor._replace(unit=int(level.edges[segment : segment + 2].sum() - 1) // 2)
        if cut is not None:
            unit = level.edges[check_index("cut", cut, level.n_segments - 1) + 1]
            anchor = Anchor(unit=int(unit), at_cut=True)
        self.change(anchor=anchor)

    def select_term(self, term: int) -> None:
        self.select(term=term)

    def go_to(self, unit: int) -> None:
        """Read on from one passage, with the selected cluster's words still marked."""
        window = self.scene.window
        self.change(
            anchor=Anchor(unit, self.scene.anchor.cluster_term, at_unit=True),
            window=window if window and window.start <= unit < window.stop else None,
        )

    def term_of(self, word: str) -> int:
        return find_term(self.level.text.tokens, self.level.text.analyzer, word)

    def find(self, query: str) -> None:
        """Go to a word, or else to a place. "Job" is both: the word wins, and says so."""
        place = self.named_range(query) or self.level.text.locate(query)
        try:
            self.select(term=self.term_of(query))
        except SegexploreError:
            if place is None:
                raise
            self.go_to(place.start)
        else:
            if place:
                label = self.level.text.labels[place.start]
                self.notice = Notice(f"This is the word. For the place, find “{label}”.")

    def named_range(self, name: object) -> Span | None:
        wanted = str(name).strip().casefold()
        return next((s for s in self.level.annotations.ranges if s.name.casefold() == wanted), None)

    def zoom(self, first: str | int | None, last: str | int | None = None) -> None:
        contents, window = self.level.text, None
        if first is not None:
            start, end = self.named_range(first), self.named_range(last)
            window = start if start and last in (None, first) else None
            window = window or contents.span(
                start.start if start else first, end.stop if end else last
            )
        self.change(window=None if window and window[1:] == (0, len(contents)) else window)

    def toggle_node(self, axis: str, gap: int) -> None:
        """Fold an open node and select it, or unfold a closed one and select its first child."""
        level, tree = self.level, self.level.tree(axis)
        node, edges = tree.parents[gap], level.leaf_edges(axis)
        edges = tree.folded(edges, node) if gap + 1 in edges else tree.unfolded(edges, node)
        self.change(level=level.with_edges(axis, edges))
        self.select(**{axis: int(np.searchsorted(edges, node.first))})
