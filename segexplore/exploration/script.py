"""The Python that leads from the grid that was opened to the one on screen."""

from collections.abc import Iterator
from inspect import signature
from typing import Any

import numpy as np

from segexplore.exploration.grid import GridExploration
from segexplore.results.grid.fitted import GridFit
from segexplore.results.grid.level import Level
from segexplore.results.grid.settings import Revision
from segexplore.results.remarks import Remarks
from segexplore.text.wording import written_call


def script_of(now: GridExploration) -> str:
    """Edits that still wait for a refit are not on screen, so they are not in it."""
    level = now.level
    origin = now.origin
    lines = ["corpus = grid.corpus" + "".join(level.text.edits[len(origin.text.edits) :])]
    if origin.text.source.call:
        lines.insert(0, f"# The text was read as: corpus = {origin.text.source.call}")
    revisions = level.fit.settings.revisions
    known = Remarks()
    if level.fit is origin.fit:
        revisions = ()
        known = origin.remarks
    elif _is_edit_of(level.fit, origin.fit):
        revisions = revisions[len(origin.fit.settings.revisions) :]
        known = origin.remarks.placed_on(level.fit) if revisions else origin.remarks
    else:
        lines += _fitting(level.fit)
    calls = [*map(_revising, revisions), *_coarsening(level)]
    support = level.support
    if support and (level.fit is not origin.fit or support != origin.support):
        options = {"n_refits": support.n_refits, "tolerance": support.tolerance}
        calls.append(written_call("with_stability", **options, seed=support.seed))
    if names := _names(level, known):
        calls.append(written_call("with_names", **names))
    return "\n".join([*lines, *(f"grid = grid{call}" for call in calls)])


def _is_edit_of(fit: GridFit, origin: GridFit) -> bool:
    """Whether only cuts were added or removed since. The origin then needs no refit."""
    is_same_search = fit.text is origin.text and fit.cluster_of is origin.cluster_of
    return is_same_search and origin.unedited is None and fit.unedited is not None


def _fitting(fit: GridFit) -> Iterator[str]:
    if fit.settings.interrupted:
        yield "# The search on screen was interrupted. This one runs to its end."
    function, arguments, options = fit.kind.first_call()
    parameters = signature(function).parameters
    written = ["corpus", *map(repr, arguments)]
    for name, value in options.items():
        if isinstance(value, np.ndarray):
            yield "# vectors: your embeddings, one for each unit of this corpus"
            written.append(f"{name}=vectors")
        elif name == "seed" or value != parameters[name].default:
            written.append(f"{name}={value!r}")
    yield f"grid = sx.{function.__name__}({', '.join(written)})"


def _revising(revision: Revision) -> str:
    options = {"n": revision.n, "add": list(revision.add), "remove": list(revision.remove)}
    return written_call(
        revision.method, **{name: value for name, value in options.items() if value}
    )


def _coarsening(level: Level) -> Iterator[str]:
    """Cut each tree as finely as the level allows, then open the remaining nodes one by one."""
    counts = {}
    unfolds = []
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
            old = known.on(axis, node)
            new = level.remarks.on(axis, node)
            if new.name != old.name:
                arguments.setdefault(f"{axis}s", {})[number] = new.name
            if new.note != old.note:
                arguments.setdefault(f"{axis}_notes", {})[number] = new.note
    ranges: dict[str, Any] = {s.name: None for s in known.ranges if s not in level.remarks.ranges}
    ranges |= {span.name: span[1:] for span in level.remarks.ranges if span not in known.ranges}
    return arguments | ({"ranges": ranges} if ranges else {})
