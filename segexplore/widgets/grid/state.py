"""The state of a grid explorer, and everything that can be done to it."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from segexplore.errors import SegexploreError, check_index
from segexplore.figures.heatmap import Focus
from segexplore.grid.annotations import Annotations
from segexplore.grid.fitting import segment, segment_at
from segexplore.grid.level import FIRM, Level
from segexplore.grid.result import Grid, level_of
from segexplore.text.contents import Span
from segexplore.text.corpus import Corpus, contents_of
from segexplore.text.cuts import as_cuts
from segexplore.text.vocabulary import find_term
from segexplore.widgets.grid.scene import NOTHING, Anchor, Scene
from segexplore.widgets.state import Notice, State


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
        self.replace_fit(level_of(grid).readable(), "refit", start)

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
        contents = self.level.contents
        if isinstance(cuts, Grid):
            if len(cuts.corpus) != len(contents):
                raise SegexploreError("That grid is of a text of another length.")
            cuts = cuts.boundaries
        name = f"{name} (yours)" if name in ("this grid", "sections") else str(name)
        self.change(others={**self.scene.others, name: as_cuts(cuts, len(contents), contents)})

    def compare_refit(self, *, other_method: bool) -> None:
        """Another fit, brought to the number of segments on screen."""
        settings, count = self.level.fit.settings, self.level.n_segments
        method = "grid" if (settings.method == "grid") != other_method else "cohesion"
        seed = next(
            s for s in range(settings.seed + 1, 10**9) if f"seed {s}" not in self.scene.others
        )
        if method == "cohesion" and not other_method:
            raise SegexploreError(
                "Cohesion is exact: every seed gives the same cuts. Test stability instead."
            )
        with self.working() as report:
            other = segment(
                self.grid.corpus,
                method=method,
                seed=seed,
                n_segments=count if other_method else None,
                progress=report,
            )
        self.compare(
            method if other_method else f"seed {seed}",
            other.coarsen(n_segments=min(count, other.n_segments)),
        )

    def test_stability(self) -> None:
        with self.working() as report:
            # One process: on Binder, more would share one core and too little memory.
            self.show(self.grid.with_stability(n_jobs=1, progress=report))
        self.notice = Notice(
            f"Cuts that fewer than {FIRM:.0%} of refits found now have hollow markers, "
            "and shaky word groups a question mark."
        )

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
            others=scene.others if len(level.contents) == len(scene.corpus) else {},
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
        call = f"segment(corpus, {options}{', embeddings=vectors' * settings.embedded})"
        if settings.method == "given":
            call = (
                f"segment_at(corpus, {self.level.fit.edges[1:-1].tolist()}, seed={settings.seed})"
            )
        return f"corpus = grid.corpus{edits}\ngrid = sx.{call}"
