"""The state of a grid explorer, and everything that can be done to it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from segexplore.errors import SegexploreError, check_index
from segexplore.figures.heatmap import Focus
from segexplore.grid.annotations import Annotations
from segexplore.grid.fitting import segment
from segexplore.grid.level import Level
from segexplore.grid.result import Grid, level_of
from segexplore.text.contents import Span
from segexplore.text.corpus import Corpus, contents_of
from segexplore.text.vocabulary import find_term
from segexplore.widgets.state import Notice, State


@dataclass(frozen=True)
class Selection:
    """What is selected in a grid explorer. ``cut`` is an index into ``grid.boundaries``."""

    segment: int | None = None
    cluster: int | None = None
    term: str | None = None
    cut: int | None = None


class Anchor(NamedTuple):
    """A selection in units and terms, which mean the same at every level."""

    unit: int | None = None
    cluster_term: int | None = None
    term: int | None = None
    at_cut: bool = False  # the cut before ``unit``, while there is one
    at_unit: bool = False  # the passage itself, not just its segment


NOTHING = Anchor()


@dataclass(frozen=True, eq=False)
class Scene:
    level: Level
    # The corpus with the vocabulary edits that wait for a refit.
    corpus: Corpus
    anchor: Anchor = NOTHING
    window: Span | None = None
    measure: str = "cmi"
    # Where this text starts in the one that the explorer was opened on.
    offset: int = 0

    @cached_property
    def focus(self) -> Focus:
        level, anchor = self.level, self.anchor
        segment = None if anchor.unit is None else level.segment_at(anchor.unit)
        cluster = (
            None if anchor.cluster_term is None else int(level.cluster_of[anchor.cluster_term])
        )
        if anchor.at_cut and segment and level.edges[segment] == anchor.unit:
            return Focus(cut=segment - 1, window=self.window)
        return Focus(segment, cluster, anchor.term, window=self.window)

    @property
    def pending_edits(self) -> tuple[str, ...]:
        return contents_of(self.corpus).edits[len(self.level.contents.edits) :]


class Step(NamedTuple):
    """Something that can be undone."""

    what: str
    before: Scene
    # The names as they were right after it; later ones must outlive an undo.
    inherited: Annotations


class GridState(State):
    scene: Scene

    def __init__(self, level: Level) -> None:
        super().__init__(Scene(level, Corpus(level.contents)))
        self.history: list[Step] = []

    @property
    def level(self) -> Level:
        return self.scene.level

    @property
    def grid(self) -> Grid:
        return Grid(self.level)

    @property
    def focus(self) -> Focus:
        return self.scene.focus

    def show(self, grid: Grid) -> None:
        """Show another level of this fit, or another grid altogether."""
        level = level_of(grid)
        if level.contents is self.level.contents:
            self.change(level=level)
        else:
            self.history.clear()
            self.scene = Scene(level, grid.corpus, measure=self.scene.measure)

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
        return find_term(self.level.contents.tokens, self.level.contents.analyzer, word)

    def find(self, query: str) -> None:
        """Go to a word, or else to a place. "Job" is both: the word wins, and says so."""
        place = self.named_range(query) or self.level.contents.locate(query)
        try:
            self.select(term=self.term_of(query))
        except SegexploreError:
            if place is None:
                raise
            self.go_to(place.start)
        else:
            if place:
                label = self.level.contents.labels[place.start]
                self.notice = Notice(f"This is the word. For the place, find “{label}”.")

    def named_range(self, name: object) -> Span | None:
        wanted = str(name).strip().casefold()
        return next((s for s in self.level.annotations.ranges if s.name.casefold() == wanted), None)

    def zoom(self, first: str | int | None, last: str | int | None = None) -> None:
        contents, window = self.level.contents, None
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

    def edit(self, corpus: Corpus) -> None:
        self.history.append(
            Step(contents_of(corpus).edits[-1][1:], self.scene, self.level.annotations)
        )
        self.change(corpus=corpus)

    def refit(self, *, part: bool = False) -> None:
        scene, settings = self.scene, self.level.fit.settings
        start, stop = 0, len(scene.corpus)
        if part:
            if scene.window is None:
                raise SegexploreError("Zoom into a part first, then refit it.")
            _, start, stop = scene.window
        with self.working() as report:
            grid = segment(
                scene.corpus[start:stop] if part else scene.corpus,
                method=settings.requested,
                n_segments=None if part else settings.n_segments,
                seed=settings.seed,
                effort=settings.effort,
                progress=report,
            )
        self.replace_fit(level_of(grid).readable(), "refit", start)

    def replace_fit(
        self, level: Level, what: str, start: int = 0, anchor: Anchor = NOTHING
    ) -> None:
        scene = self.scene
        annotations = scene.level.annotations.carried(scene.level.fit, level.fit, start)
        self.history.append(Step(what, scene, annotations))
        self.change(
            level=replace(level, annotations=annotations),
            corpus=Corpus(level.contents),
            anchor=anchor,
            window=scene.window if len(level.contents) == len(scene.corpus) else None,
            offset=scene.offset + start,
        )
        lost = annotations.unplaced[len(scene.level.annotations.unplaced) :]
        if lost:
            names = ", ".join(f"“{remark.name or remark.note[:30]}”" for _, remark in lost)
            self.notice = Notice(
                f"The new grid has no match for {names}. They are kept under Names."
            )

    def undo(self) -> None:
        if not self.history:
            raise SegexploreError("There is nothing to undo.")
        _, before, inherited = self.history.pop()
        now = self.scene
        if before.level.fit is now.level.fit:
            self.change(corpus=before.corpus)
            return
        since = now.level.annotations.since(inherited)
        since = since.carried(now.level.fit, before.level.fit, before.offset - now.offset)
        annotations = before.level.annotations.joined(since)
        self.scene = replace(before, level=replace(before.level, annotations=annotations))

    def script(self) -> str:
        """The Python that repeats the edits and the fit."""
        settings = self.level.fit.settings
        first = contents_of(self.history[0].before.corpus if self.history else self.scene.corpus)
        edits = "".join(contents_of(self.scene.corpus).edits[len(first.edits) :])
        options = f"seed={settings.seed}"
        for name, value, default in (
            ("method", settings.requested, "auto"),
            ("n_segments", settings.n_segments, None),
            ("effort", settings.effort, 1.0),
        ):
            options += f", {name}={value!r}" * (value != default)
        return f"corpus = grid.corpus{edits}\ngrid = sx.segment(corpus, {options})"
