"""Adding and removing cuts by hand. The rest of the fit stays: its finer cuts, words and trees."""

from dataclasses import replace

import numpy as np

from segexplore.errors import SegexploreError
from segexplore.methods.grid.hierarchy import replay_hierarchy
from segexplore.methods.grid.tree import Tree
from segexplore.methods.information import cell_counts
from segexplore.methods.parts import Margin
from segexplore.progress import silent
from segexplore.results.grid.fitted import GridFit, UneditedCuts
from segexplore.results.grid.level import Level
from segexplore.results.grid.method_table import GIVEN, Task, fit_by
from segexplore.results.grid.settings import WITH_CUTS, Revision, Settings
from segexplore.text.units.cuts import check_dates_stay_together, check_edges
from segexplore.text.words.tokens import sum_rows

_Merge = tuple[str, int]  # This is an axis, with the unit of a cut or the gap between two clusters.


def with_cuts(level: Level, add: list[int], remove: list[int]) -> Level:
    _check(level, add, remove)
    wanted = np.setdiff1d(np.union1d(level.edges, add), remove).astype(np.int64)
    has_groups = level.fit.counts.shape[1] > 1
    edited = _in_place(level, add, remove, wanted) if has_groups else _regrouped(level.fit, wanted)
    return replace(edited, remarks=level.remarks.placed_on(edited.fit), bookmark=level.bookmark)


def _check(level: Level, add: list[int], remove: list[int]) -> None:
    labels = level.text.labels
    level.fit.kind.check_has_cuts()
    check_dates_stay_together(level.text, np.setdiff1d(add, level.fit.edges).astype(np.int64))
    for cut in remove:
        if cut in level.fit.kind.walls:
            raise SegexploreError(f"The cut before {labels[cut]} parts two texts, so it stays.")
        if cut not in level.fit.edges:
            raise SegexploreError(f"There is no cut before {labels[cut]}.")
        if cut in add:
            raise SegexploreError(f"The cut before {labels[cut]} cannot be both added and removed.")


def _regrouped(fit: GridFit, edges: np.ndarray) -> Level:
    """A fit with a single word group has none worth keeping, so the cuts become the user's own."""
    check_edges(fit.text, edges)
    cuts = tuple(edges[1:-1].tolist())
    settings = Settings(seed=fit.settings.seed, within=fit.kind.column, given_cuts=cuts)
    task = Task(fit.text, settings, None, silent)
    return Level.finest(fit_by(GIVEN, task, "The cuts are the user's own."))


def _in_place(level: Level, add: list[int], remove: list[int], wanted: np.ndarray) -> Level:
    earlier = level.fit.settings.last_edit
    base = _unedited(level.fit)
    add = [cut for cut in add if cut not in base.kind.walls]
    kept_additions = [cut for cut in earlier.add if cut not in remove + add]
    kept_removals = [cut for cut in earlier.remove if cut not in add]
    # Taking back an earlier edit gives the fit as it was. That is tried first.
    new_additions = [cut for cut in add if cut not in earlier.remove]
    new_removals = [cut for cut in remove if cut not in earlier.add]
    fitted_removals = [cut for cut in remove if cut in base.edges]
    for added, removed in ((new_additions, new_removals), (add, fitted_removals)):
        fit = _edited(base, sorted(kept_additions + added), sorted(kept_removals + removed))
        leaves = np.flatnonzero(np.isin(fit.edges, wanted))
        shown = fit.hierarchy.segments.completed(leaves)
        if len(shown) == len(leaves) and np.isin(add, fit.edges).all():
            break
    return Level(fit, shown, level.cluster_edges, is_chosen=True)


def _unedited(fit: GridFit) -> GridFit:
    if fit.unedited is None:
        return fit
    settings = replace(fit.settings, revisions=fit.settings.revisions[:-1])
    return replace(fit, **fit.unedited._asdict(), settings=settings, unedited=None)


def _edited(base: GridFit, added: list[int], removed: list[int]) -> GridFit:
    if not added and not removed:
        return base
    # Only stop words lie between an added cut and a fitted one that it replaces.
    counted_before = base.text.tokens.counted_before
    is_replaced = np.isin(counted_before[base.edges], counted_before[added])
    is_fixed = np.isin(base.edges, [0, *base.kind.walls, len(base.text)])
    kept = base.edges[is_fixed | ~(is_replaced | np.isin(base.edges, removed))]
    edges = np.union1d(kept, added).astype(np.int64)
    check_edges(base.text, edges)

    step_of = {merge: step for step, merge in enumerate(_merge_order(base, kept, added))}
    n_cluster_gaps = len(base.hierarchy.clusters.steps)
    hierarchy = replay_hierarchy(
        base.criterion,
        cell_counts(sum_rows(base.text.tokens.counts, edges), base.cluster_of),
        np.bincount(base.cluster_of),
        Tree(np.array([step_of["segment", cut] for cut in edges[1:-1]], dtype=np.int64)),
        Tree(np.array([step_of["cluster", gap] for gap in range(n_cluster_gaps)])),
    )
    # A main part's lead was measured among the other cuts as they were, so it no longer holds.
    margins = (Margin(None),) * (len(edges) - 2) if base.kind.lists_every_segment else ()
    return replace(
        base,
        edges=edges,
        hierarchy=hierarchy,
        margins=margins,
        settings=base.settings.revised(
            Revision(WITH_CUTS, add=tuple(added), remove=tuple(removed))
        ),
        unedited=UneditedCuts(base.edges, base.hierarchy, base.margins),
    )


def _merge_order(base: GridFit, kept: np.ndarray, added: list[int]) -> list[_Merge]:
    """The fit's own order. Added cuts close after all but the walls, so they show at most levels."""
    path = base.hierarchy
    steps: dict[_Merge, int] = {
        ("cluster", gap): step for gap, step in enumerate(path.clusters.steps)
    }
    for cut, step in zip(base.edges[1:-1].tolist(), path.segments.steps, strict=True):
        if cut in kept:
            steps["segment", cut] = step
    walls = sorted((("segment", cut) for cut in base.kind.walls.tolist()), key=steps.__getitem__)
    order = [merge for merge in sorted(steps, key=steps.__getitem__) if merge not in walls]
    order += [("segment", cut) for cut in added] + walls
    # One row or one column contrasts nothing, so each tree's root closes at the very end.
    roots = list({merge[0]: merge for merge in order}.values())
    return [merge for merge in order if merge not in roots] + sorted(roots, reverse=True)
