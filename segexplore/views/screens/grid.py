"""The one screen of a grid, and each of its parts on its own."""

from collections.abc import Callable

import numpy as np
from markupsafe import Markup

from segexplore.exploration.grid import GridExploration
from segexplore.exploration.grid_browsing import MEASURES
from segexplore.exploration.script import script_of
from segexplore.results.grid.tables import caveats, claim, section_table, whereabouts
from segexplore.views.exports.files import export_view
from segexplore.views.pictures.heatmap import heatmap_figure, trees_figure
from segexplore.views.pictures.look import CROWD
from segexplore.views.pictures.panels import MOST_PANELS, panels_figure
from segexplore.views.pictures.segment_timeline import segment_timeline_figure
from segexplore.views.screens.frame import Frame, Picture
from segexplore.views.sidebar.grid_reader import reader_view, words_view
from segexplore.views.sidebar.split import keyness_view, split_strips
from segexplore.views.sidebar.vocabulary import vocabulary_view
from segexplore.views.strips.layout import Strips, strips_figure
from segexplore.views.strips.rivals import rival_strips
from segexplore.views.strips.themes import theme_strips
from segexplore.views.templating import render

_SECTIONS_SHOWN = 12


def grid_frame(now: GridExploration) -> Frame:
    is_reading = now.panel == "read"
    html = render(
        "grid/screen",
        now=now,
        most_panels=MOST_PANELS,
        crowd=CROWD,
        caveats=caveats(now.level),
        words=words_view(now) if is_reading else "",
        reader=reader_view(now) if is_reading else "",
        drawer="" if is_reading else _DRAWERS[now.panel](now),
    )
    return Frame(html, _pictures(now), now.stamp, now.fit)


def part_frame(part: str, now: GridExploration) -> Frame:
    views = {"words": words_view, "reader": reader_view, "comparison": _compare}
    inside = views[part](now) if part in views else ""
    pictures = _pictures(now)
    if part == "comparison":
        pictures[part] = Picture(strips_figure, (now.text, now.in_view, Strips(rival_strips(now))))
    return Frame(
        render("part", now=now, part=part, inside=inside, is_plot=part in pictures),
        pictures,
        now.stamp,
        now.fit,
    )


def _pictures(now: GridExploration) -> dict[str, Picture]:
    strips = strips_of(now)
    heatmap = Picture(heatmap_figure, (now.level, now.focus, now.measure, strips))
    if now.picture == "panels":
        heatmap = Picture(
            panels_figure, (now.level, now.focus, now.measure, Strips(theme_strips(now)))
        )
    return {
        "heatmap": heatmap,
        "timeline": Picture(segment_timeline_figure, (now.level, now.focus, strips)),
        "trees": Picture(trees_figure, (now.level, now.focus)),
    }


def strips_of(now: GridExploration) -> Strips:
    is_comparing = now.bookmark.rivals or (
        now.panel == "compare" and not now.split and not now.fit.settings.by
    )
    return Strips(
        split_strips(now) + theme_strips(now) + (rival_strips(now) if is_comparing else [])
    )


def _view(now: GridExploration) -> Markup:
    level, cluster, (_, start, stop) = now.level, now.focus.cluster, now.in_view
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
    """The share kept against the number of cells, on a log scale, with a dot for this level."""
    path, shares = now.fit.hierarchy, now.fit.shares
    cells = path.sizes[path.merges_at_step].prod(axis=1)

    def point(count: float, share: float) -> tuple[float, float]:
        x = np.log(count) / np.log(max(2, cells.max()))
        return round(34 + 206 * x, 1), round(49 - 44 * min(1.0, max(-0.1, share)), 1)

    some = np.unique(np.geomspace(1, len(cells), 50).round().astype(int))
    line = " ".join("{},{}".format(*point(cells[-k], shares[-k])) for k in some)
    return {"line": line, "dot": point(now.level.counts.size, now.level.share), "most": cells.max()}


def _compare(now: GridExploration) -> Markup:
    segment = now.focus.segment
    units = None if segment is None else range(*now.level.edges[segment : segment + 2])
    return render(
        "grid/compare",
        now=now,
        keyness=keyness_view(now, units),
        claim=claim(now.level) if now.level.cores else "",
    )


_DRAWERS: dict[str, Callable[[GridExploration], Markup]] = {
    "view": _view,
    "compare": _compare,
    "vocabulary": lambda now: vocabulary_view(now, script_of(now)),
    "names": lambda now: render("grid/names", now=now, where=lambda r: whereabouts(now.level, r)),
    "export": export_view,
}
