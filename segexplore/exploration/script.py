"""The Python that leads from the grid that was opened to the one on screen."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from segexplore.exploration.grid import GridExploration
from segexplore.results.grid.fitted import GridFit
from segexplore.results.grid.level import Level
from segexplore.results.remarks import Remarks
from segexplore.text.wording import written_call


def script_of(exploration: GridExploration) -> str:
    """Edits that still wait for a refit are not on screen, so they are not in it."""
    level, opened = exploration.level, exploration.opened
    is_refitted = level.fit is not opened.fit
    lines = ["corpus = grid.corpus" + "".join(level.text.edits[len(opened.text.edits) :])]
    if is_refitted:
        lines += _fitting(level.fit)
    calls = [*_coarsening(level)]
    if is_refitted and level.fit.settings.is_main_parts:
        calls.insert(0, written_call("main_parts", len(level.fit.counts)))
    if level.support and (is_refitted or level.support != opened.support):
        support = level.support
        options = {"n_refits": support.n_refits, "tolerance": support.tolerance}
        calls.append(written_call("with_stability", **options, seed=support.seed))
    if names := _names(level, Remarks() if is_refitted else opened.remarks):
        calls.append(written_call("with_names", **names))
    return "\n".join([*lines, *(f"grid = grid{call}" for call in calls)])


def _fitting(fit: GridFit) -> Iterator[str]:
    settings = fit.settings
    if settings.interrupted:
        yield "# The search on screen was interrupted. This one runs to its end."
    if settings.method == "given":
        yield f"grid = sx.segment_at(corpus, {fit.edges[1:-1].tolist()}, seed={settings.seed})"
        return
    options = [f"seed={settings.seed}"]
    if settings.by:
        yield f"grid = sx.segment_by(corpus, {settings.by!r}, {options[0]}, effort={settings.effort})"
        return
    if settings.within:
        options.append(f"within={settings.within!r}")
    if settings.requested != "auto":
        options.append(f"method={settings.requested!r}")
    if settings.n_segments is not None:
        options.append(f"n_segments={settings.n_segments}")
    if settings.effort != 1:
        options.append(f"effort={settings.effort}")
    if settings.embedded:
        yield "# vectors: your embeddings, one for each unit of this corpus"
        options.append("embeddings=vectors")
    yield f"grid = sx.segment(corpus, {', '.join(options)})"


def _coarsening(level: Level) -> Iterator[str]:
    """Cut each tree as finely as the level allows, then open the remaining nodes one by one."""
    counts, unfolds = {}, []
    for axis in ("segment", "cluster"):
        wanted = set(level.leaf_edges(axis).tolist())
        from_the_root = [gap + 1 for gap in reversed(level.tree(axis).gaps_in_order)]
        n_even = next(
            (place for place, edge in enumerate(from_the_root) if edge not in wanted),
            len(from_the_root),
        )
        counts[f"n_{axis}s"] = n_even + 1
        edges = from_the_root[:n_even]
        for edge in from_the_root[n_even:]:
            if edge in wanted:
                unfolds.append(written_call("unfold", **{axis: np.sum(np.less(edges, edge))}))
                edges.append(edge)
    yield written_call("coarsen", **counts)
    yield from unfolds


def _names(level: Level, known: Remarks) -> dict[str, Any]:
    """The arguments of `Grid.with_names` for what is on screen and not ``known`` already."""
    arguments: dict[str, dict[Any, Any]] = {}
    for axis in ("segment", "cluster"):
        for number, node in enumerate(level.nodes(axis)):
            old, new = known.on(axis, node), level.remarks.on(axis, node)
            if new.name != old.name:
                arguments.setdefault(f"{axis}s", {})[number] = new.name
            if new.note != old.note:
                arguments.setdefault(f"{axis}_notes", {})[number] = new.note
    ranges: dict[str, Any] = {s.name: None for s in known.ranges if s not in level.remarks.ranges}
    ranges |= {span.name: span[1:] for span in level.remarks.ranges if span not in known.ranges}
    return arguments | ({"ranges": ranges} if ranges else {})
