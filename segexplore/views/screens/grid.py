"""The one screen of a grid, and each of its parts on its own."""

from collections.abc import Callable

import numpy as np
from markupsafe import Markup

from segexplore.exploration.grid import MEASURES, GridExploration
from segexplore.exploration.script import script_of
from segexplore.results.grid.method_table import methods_to_choose
from segexplore.results.grid.tables import caveats, claim, section_table, whereabouts
from segexplore.views.exports.figures import figure_names, scene_named
from segexplore.views.pictures.heatmap import strips_figure
from segexplore.views.pictures.look import CROWD
from segexplore.views.scene import Picture, scene_of
from segexplore.views.screens.frame import Frame, Keeping
from segexplore.views.sidebar.export import export_view
from segexplore.views.sidebar.grid_reader import reader_view, words_view
from segexplore.views.sidebar.split import keyness_view
from segexplore.views.sidebar.vocabulary import vocabulary_view
from segexplore.views.strips.rivals import segmentation_strips
from segexplore.views.strips.strip import Strips
from segexplore.views.templating import render

_SECTIONS_SHOWN = 12


def grid_frame(now: GridExploration, keeping: Keeping) -> Frame:
    is_reading = now.panel == "read"
    scene = scene_of(now)
    html = render(
        "grid/screen",
        now=now,
        key=scene.key,
        keeping=keeping,
        crowd=CROWD,
        caveats=caveats(now.level),
        words=words_view(now) if is_reading else "",
        reader=reader_view(now) if is_reading else "",
        drawer="" if is_reading else _DRAWERS[now.panel](now),
    )
    return _with_picture(html, now, scene.picture)


def level_sketch(before: GridExploration, now: GridExploration) -> Frame | None:
    """Another level's picture goes ahead alone, so that a dragged slider waits for no passages."""
    is_same_view = (before.stamp, before.picture) == (now.stamp, now.picture)
    if not is_same_view or before.level.counts.shape == now.level.counts.shape:
        return None
    return _with_picture("", now, scene_of(now).picture)


def _with_picture(html: str, now: GridExploration, picture: Picture) -> Frame:
    place = "timeline" if now.picture == "segments" else "heatmap"
    return Frame(html, {place: picture}, now.stamp, now.fit)


def part_frame(part: str, now: GridExploration) -> Frame:
    views = {"words": words_view, "reader": reader_view, "comparison": _compare}
    inside = views[part](now) if part in views else ""
    pictures = {}
    if part in figure_names(now):
        pictures[part] = scene_named(now, part).picture
    elif part == "comparison":
        scene = scene_named(now, "heatmap").with_view(strips=Strips(segmentation_strips(now)))
        pictures[part] = Picture(strips_figure, scene.picture.view)
    html = render("part", now=now, part=part, inside=inside, is_plot=bool(pictures))
    return Frame(html, pictures, now.stamp, now.fit)


def _view(now: GridExploration) -> Markup:
    level = now.level
    cluster = now.focus.cluster
    _, start, stop = now.in_view
    spans = [*level.remarks.ranges, *now.text.sections]
    in_view = [span for span in spans if span.start < stop and span.stop > start]
    excesses = {}
    if cluster is not None and in_view:
        excesses = (
            1000 * section_table(level, in_view)[cluster].nlargest(_SECTIONS_SHOWN)
        ).to_dict()
    places = list(dict.fromkeys(span.name for span in spans))
    return render(
        "grid/view", now=now, measures=MEASURES, places=places, excesses=excesses, curve=_curve(now)
    )


def _curve(now: GridExploration) -> dict[str, object]:
    """The slider's ratio against the number of cells, on a log scale, with a dot for this level."""
    ratios = now.fit.slider_ratios
    cells = now.fit.hierarchy.sizes[now.fit.merges_at_step].prod(axis=1)

    def point(count: float, ratio: float) -> tuple[float, float]:
        x = np.log(count) / np.log(max(2, cells.max()))
        return round(34 + 206 * x, 1), round(49 - 44 * min(1.0, max(-0.1, ratio)), 1)

    some = np.unique(np.geomspace(1, len(cells), 50).round().astype(int))
    line = " ".join("{},{}".format(*point(cells[-k], ratios[-k])) for k in some)
    return {
        "line": line,
        "dot": point(now.level.counts.size, now.level.slider_ratio),
        "most": cells.max(),
    }


def _compare(now: GridExploration) -> Markup:
    segment = now.focus.segment
    units = None if segment is None else now.level.units_of(segment)
    return render(
        "grid/compare",
        now=now,
        keyness=keyness_view(now, units),
        methods=methods_to_choose(),
        claim=claim(now.level) if now.level.cores else "",
    )


_DRAWERS: dict[str, Callable[[GridExploration], Markup]] = {
    "view": _view,
    "compare": _compare,
    "vocabulary": lambda now: vocabulary_view(now, script_of(now)),
    "names": lambda now: render(
        "grid/names",
        now=now,
        where=lambda remark: whereabouts(now.level, remark).replace("cluster", "word group"),
    ),
    "export": export_view,
}
