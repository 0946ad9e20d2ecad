"""The state of a grid explorer: its edits, refits and own cuts, and the way back from them."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from segexplore.errors import SegexploreError, check_index
from segexplore.results.grid.annotations import Annotations
from segexplore.results.grid.grid import Grid, level_of
from segexplore.results.grid.level import Level
from segexplore.results.grid.segment import segment, segment_at
from segexplore.text.corpus import Corpus, text_of
from segexplore.text.cuts import as_cuts
from segexplore.widgets.grid.browsing import BrowsingState
from segexplore.widgets.grid.scene import NOTHING, Anchor, Scene
from segexplore.widgets.state import Notice


class Step(NamedTuple):
    """Something that can be undone."""

    what: str
    before: Scene
    # The names as they were right after it; later ones must outlive an undo.
    inherited: Annotations


class GridState(BrowsingState):
    def __init__(self, level: Level) -> None:
        super().__init__(Scene(level, Corpus(level.text)))
        self.history: list[Step] = []

    def show(self, grid: Grid) -> None:
        """Show another level of this fit, or another grid altogether."""
        level = level_of(grid)
        if level.text is self.level.text:
            self.change(level=level)
        else:
            self.history.clear()
            self.scene = Scene(level, grid.corpus, measure=self.scene.measure)

    def edit(self, corpus: Corpus) -> None:
        self.history.append(Step(text_of(corpus).edits[-1][1:], self.scene, self.level.annotations))
        self.change(corpus=corpus)

    def refit(self, *, part: bool = False) -> None:
        scene, settings = self.scene, self.level.fit.settings
        start, stop = 0, len(scene.corpus)
        if part:
            if scene.window is None:
                raise SegexploreError("Zoom into a part first, then refit it.")
            _, start, stop = scene.window
        corpus, vectors = scene.corpus[start:stop] if part else scene.corpus, self.level.fit.vectors
        with self.working() as report:
            if settings.method == "given" and not part:
                grid = segment_at(corpus, self.level.fit.edges, seed=settings.seed, progress=report)
            else:
                grid = segment(
                    corpus,
                    method=settings.requested,
                    n_segments=None if part else settings.n_segments,
                    embeddings=None if vectors is None else vectors[start:stop],
                    seed=settings.seed,
                    effort=settings.effort,
                    progress=report,
                )
        level = level_of(grid)
        if part:
            level = level.readable()
        elif not scene.level.is_finest:  # the same detail, so that before and after compare
            level = level.with_count("segment", min(level.n_segments, scene.level.n_segments))
            level = level.with_count("cluster", min(level.n_clusters, scene.level.n_clusters))
        self.replace_fit(level, "refit", start)

    def add_cut(self, unit: int) -> None:
        self.recut(np.union1d(self.level.edges, [unit]), Anchor(unit, at_cut=True))

    def remove_cut(self, cut: int) -> None:
        edge = check_index("cut", cut, self.level.n_segments - 1) + 1
        self.recut(
            np.delete(self.level.edges, edge), Anchor(int(self.level.edges[edge]), at_unit=True)
        )

    def recut(self, edges: np.ndarray, anchor: Anchor) -> None:
        """Make the cuts on screen, as edited, the user's own; the fit stays to compare with."""
        before = self.level
        with self.working() as report:
            grid = segment_at(
                self.scene.corpus, edges, seed=before.fit.settings.seed, progress=report
            )
        level = level_of(grid)
        self.replace_fit(
            level.with_count("cluster", min(level.n_clusters, 24)), "cut", anchor=anchor
        )
        if before.fit.settings.method != "given":
            self.compare("the fit", before.edges)

    def compare(self, name: str, cuts: Any) -> None:
        contents = self.level.text
        if isinstance(cuts, Grid):
            if len(cuts.corpus) != len(contents):
                raise SegexploreError("That grid is of a text of another length.")
            cuts = cuts.boundaries
        name = f"{name} (yours)" if name in ("this grid", "sections") else str(name)
        self.change(others={**self.scene.others, name: as_cuts(cuts, len(contents), contents)})

    def replace_fit(
        self, level: Level, what: str, start: int = 0, anchor: Anchor = NOTHING
    ) -> None:
        scene = self.scene
        annotations = scene.level.annotations.carried(scene.level.fit, level.fit, start)
        self.history.append(Step(what, scene, annotations))
        self.change(
            level=replace(level, annotations=annotations),
            corpus=Corpus(level.text),
            anchor=anchor,
            window=scene.window if len(level.text) == len(scene.corpus) else None,
            offset=scene.offset + start,
            others=scene.others if len(level.text) == len(scene.corpus) else {},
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
        first = text_of(self.history[0].before.corpus if self.history else self.scene.corpus)
        edits = "".join(text_of(self.scene.corpus).edits[len(first.edits) :])
        options = f"seed={settings.seed}"
        for name, value, default in (
            ("method", settings.requested, "auto"),
            ("n_segments", settings.n_segments, None),
            ("effort", settings.effort, 1.0),
        ):
            options += f", {name}={value!r}" * (value != default)
        call = f"segment(corpus, {options}{', embeddings=vectors' * settings.embedded})"
        if settings.method == "given":
            call = (
                f"segment_at(corpus, {self.level.fit.edges[1:-1].tolist()}, seed={settings.seed})"
            )
        return f"corpus = grid.corpus{edits}\ngrid = sx.{call}"
