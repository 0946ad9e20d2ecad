"""What the page of a grid shows at each stop of its slider. Its scripts only look this up."""

from dataclasses import replace
from typing import Any

import numpy as np

from segexplore.exploration.grid import GridExploration
from segexplore.exploration.rows import rows_in_view
from segexplore.exploration.state import Anchor
from segexplore.page.scenes import scene_data
from segexplore.results.grid.explanations import telling_scores
from segexplore.results.grid.level import Level
from segexplore.results.grid.main_parts import contents
from segexplore.results.remarks import Remark
from segexplore.views.pictures.cells import all_levels
from segexplore.views.pictures.text_axis import tick_labels
from segexplore.views.scene import scene_of
from segexplore.views.sidebar.grid_reader import listed_terms
from segexplore.views.sidebar.overview import firmness, segments_in

_STOPS = 24
_MOST_TELLING = 20  # passages per cell
_TELLING_PER_STOP = 30_000  # A fine grid's cells share this many, which keeps the page small.
_TICKS = 2000  # A zoom by dragging picks its ticks from this many.


def grid_data(now: GridExploration, include_text: bool) -> dict[str, Any]:
    text = now.text
    levels = _levels(now.level)
    ticks = np.unique(np.linspace(0, len(text) - 1, _TICKS).astype(int))
    places = [text.range_label(unit, unit + 1) for unit in ticks]
    parts = [
        {
            "start": part.start,
            "stop": part.stop,
            "words": part.words,
            "unit": part.unit,
            "label": text.range_label(part.start, part.stop),
            "firmness": firmness(now.level, part),
            "sentence": part.sentence if include_text else "",
        }
        for part in contents(now.fit)
    ]
    return {
        "levels": all_levels(now.fit) | {"counts": now.fit.counts.ravel()},
        "stops": [_stop(now, level, include_text) for level in levels],
        "firstStop": levels.index(now.level),
        "picture": now.picture,
        "window": now.window and (now.window.start, now.window.stop),
        "wholeLabel": now.fit.kind.whole_label,
        "noun": now.fit.kind.segment_noun,
        "leafOf": now.fit.cluster_of,
        "parts": parts,
        "ticks": {"units": ticks, "labels": tick_labels(places)},
        "remarks": [_remark(remark, now.level, levels) for remark in now.remarks],
    }


def _levels(exported: Level) -> list[Level]:
    """From coarse to fine. Each has a like multiple of the cells of the one before it."""
    fit = exported.fit
    n_cells = fit.hierarchy.sizes[fit.merges_at_step].prod(axis=1)
    steps = np.arange(len(n_cells))
    if len(steps) >= _STOPS:
        wanted = np.geomspace(n_cells[0], n_cells[-1], _STOPS)
        steps = np.unique(np.abs(np.log(n_cells / wanted[:, None])).argmin(axis=1))
    others = [exported.at_step(step) for step in steps.tolist()]
    others = [level for level in others if level.counts.shape != exported.counts.shape]
    return sorted([exported, *others], key=lambda level: level.counts.size)


def _stop(now: GridExploration, level: Level, include_text: bool) -> dict[str, Any]:
    shown = replace(now, result=level, anchor=Anchor(), narrowed_to=None)
    whole = shown.zoomed()
    pictures = dict.fromkeys(["heatmap", now.picture])
    if "panels" in now.fit.kind.pictures:
        pictures["panels"] = None
    scenes = {
        name: {"whole": scene_data(scene_of(replace(whole, picture=name)))} for name in pictures
    }
    # The selection on screen may have brought a row of its own into the picture.
    rows = rows_in_view(now) if level is now.level else ()
    if now.window or rows:
        scenes[now.picture]["exported" if now.window else "whole"] = scene_data(
            scene_of(shown, rows)
        )
    return {
        "caption": level.caption(),
        "units": level.edges,
        "leaves": level.cluster_edges,
        "scenes": scenes,
        "segments": [_segment(level, number) for number in range(level.n_segments)],
        "clusters": [_cluster(level, number) for number in range(level.n_clusters)],
        "leadingCluster": whole.focus.telling_clusters(level, 1)[0],
        "segmentsOfParts": [segments_in(level, part) for part in contents(level.fit)],
        "telling": _telling(level) if include_text else None,
    }


def _segment(level: Level, number: int) -> dict[str, Any]:
    remark = level.remark("segment", number)
    return {
        "label": level.fit.kind.full_label(level, number),
        "words": level.words("segment", number),
        "name": remark.name,
        "note": remark.note,
        "leadingCluster": level.cmi[number].argmax(),
    }


def _cluster(level: Level, number: int) -> dict[str, Any]:
    remark = level.remark("cluster", number)
    terms, n_core = listed_terms(level, number)
    return {
        "size": level.sizes[number],
        "terms": terms,
        "nCore": n_core,
        "typicality": (100 * level.typicality[terms]).round().astype(int),
        "name": remark.name,
        "note": remark.note,
    }


def _telling(level: Level) -> list[dict[int, list[int]]]:
    """For each segment and each cluster in excess there, its most telling units, from its start."""
    scores = telling_scores(level, slice(None)).tocoo()
    segments = np.searchsorted(level.edges, scores.row, side="right") - 1
    is_in_excess = level.cmi[segments, scores.col] >= 0
    cells = (segments * level.n_clusters + scores.col)[is_in_excess]
    units = (scores.row - level.edges[segments])[is_in_excess]
    order = np.lexsort((units, -scores.data[is_in_excess], cells))
    distinct, starts, counts = np.unique(cells[order], return_index=True, return_counts=True)
    most = int(np.clip(_TELLING_PER_STOP // max(1, len(distinct)), 1, _MOST_TELLING))
    ranked = units[order].tolist()
    telling: list[dict[int, list[int]]] = [{} for _ in range(level.n_segments)]
    for cell, start, count in zip(distinct.tolist(), starts.tolist(), counts.tolist(), strict=True):
        segment, cluster = divmod(cell, level.n_clusters)
        telling[segment][cluster] = ranked[start : start + min(count, most)]
    return telling


def _remark(remark: Remark, exported: Level, levels: list[Level]) -> dict[str, Any]:
    """``goal`` is what changes on the page when the remark is clicked."""
    texts = {"name": remark.name, "note": remark.note}
    if remark.place is None:
        return texts
    if remark.kind == "range":
        return texts | {
            "about": exported.text.range_label(*remark.place),
            "goal": {"window": remark.place},
        }
    shown = exported.showing(remark.kind, remark.place)
    about = shown.label(remark.kind, shown.nodes(remark.kind).index(remark.place))
    goal: dict[str, Any] = {"window": None}
    if remark.kind == "segment":
        goal["unit"] = exported.fit.edges[remark.place.first]
    else:
        goal["group"] = remark.place.first
    homes = [level for level in [exported, *levels] if remark.place in level.nodes(remark.kind)]
    if homes:
        goal["stop"] = levels.index(homes[0])
    return texts | {"about": about, "goal": goal}
