"""The ways to cut a text. Checks, saved files, menus and the methods paragraph all read this table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from segexplore.methods.cohesion.cuts import Cohesion
from segexplore.methods.cohesion.model import presence_of
from segexplore.methods.grid.draft import Problem
from segexplore.methods.grid.search import search
from segexplore.progress import Report
from segexplore.results.grid.fitted import GridFit
from segexplore.results.grid.settings import Settings
from segexplore.results.grid.word_groups import fit_for_cuts
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.grouping import blocks_with, walls_of
from segexplore.text.words.tokens import sum_rows

GRID = "grid"
COHESION = "cohesion"
GIVEN = "given"
CRITERION = "the parameter-free data grid criterion (Gay et al.; Boullé 2011)"


@dataclass(frozen=True)
class Task:
    """What a method is given. ``settings.n_segments`` is None if the text is to decide."""

    text: TokenizedText
    settings: Settings
    vectors: np.ndarray | None
    report: Report

    @property
    def walls(self) -> np.ndarray:
        """The units before which there must be a cut."""
        return walls_of(self.text, self.settings.within)

    @property
    def blocks(self) -> np.ndarray:
        """The units before which there may be a cut, with 0 and the end."""
        return blocks_with(self.text, self.walls)

    def fit_at(
        self, cuts: Sequence[int] | np.ndarray, merge_order: list[int] | None = None
    ) -> GridFit:
        """The fit with these cuts and the walls, and the words grouped for them."""
        edges = np.union1d(cuts, [0, *self.walls, len(self.text)]).astype(np.int64)
        return fit_for_cuts(
            self.text,
            edges,
            self.settings,
            self.report,
            merge_order=merge_order,
            vectors=self.vectors,
        )


@dataclass(frozen=True)
class Method:
    """``title`` is its name on screen, and ``description`` its sentence in a methods paragraph."""

    fit: Callable[[Task], GridFit]
    title: str
    description: str
    seeks_cuts: bool = True
    depends_on_seed: bool = False
    takes_embeddings: bool = False
    # Only then does the information ratio mean much. Other levels go by the information kept.
    follows_criterion: bool = False


def _by_grid(task: Task) -> GridFit:
    blocks = task.blocks
    found = search(
        Problem(sum_rows(task.text.tokens.counts, blocks), np.searchsorted(blocks, task.walls)),
        n_segments=task.settings.n_segments,
        seed=task.settings.seed,
        effort=task.settings.effort,
        report=task.report,
    )
    settings = replace(task.settings, interrupted=found.interrupted)
    return GridFit.build(task.text, blocks[found.edges], found.cluster_of, settings)


def _by_cohesion(task: Task) -> GridFit:
    cohesion = Cohesion(presence_of(task.text), task.vectors, task.walls)
    edges, merge_order = cohesion.cuts(task.blocks, task.settings.n_segments, task.report)
    return task.fit_at(edges, merge_order)


def _as_given(task: Task) -> GridFit:
    return task.fit_at(task.settings.given_cuts)


METHODS = {
    GRID: Method(
        _by_grid,
        "the grid criterion",
        f"Its segments and word groups were found together, by {CRITERION}",
        depends_on_seed=True,
        follows_criterion=True,
    ),
    COHESION: Method(
        _by_cohesion,
        "lexical cohesion",
        "It was cut by lexical cohesion, after Utiyama and Isahara 2001, and its words were "
        "grouped for those cuts",
        takes_embeddings=True,
    ),
    GIVEN: Method(
        _as_given,
        "your own cuts",
        "Its cuts were given by hand, and its words were grouped for them",
        seeks_cuts=False,
    ),
}


def methods_to_choose() -> dict[str, Method]:
    return {name: method for name, method in METHODS.items() if method.seeks_cuts}


def fit_by(name: str, task: Task, reason: str) -> GridFit:
    settings = replace(task.settings, method=name, reason=reason)
    return METHODS[name].fit(replace(task, settings=settings))
