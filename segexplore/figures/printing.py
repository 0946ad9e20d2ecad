"""A scene as a figure for an article, at a size in millimetres."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

from segexplore.errors import SegexploreError, check_index, check_integer, check_number
from segexplore.exploration.actions.naming import pinning
from segexplore.exploration.cases import CasesExploration
from segexplore.exploration.grid import GridExploration
from segexplore.exploration.timeline import TimelineExploration
from segexplore.figures.drawing import POINT, Drawing
from segexplore.figures.sheet import Sheet
from segexplore.results.comparison.study import Study
from segexplore.results.grid.grid import as_mapping
from segexplore.results.grid.level import Level
from segexplore.results.timeline.fitted import TopicFit
from segexplore.results.topics.across_cases import CaseFit
from segexplore.text.units.grouping import grouping_by
from segexplore.views.exports.figures import heading_height, standalone_figure
from segexplore.views.scene import Scene, scene_of, scores_scene
from segexplore.views.strips.strip import AnyExploration

_PIXELS_PER_MM = 72 / 25.4 / POINT
_LOWEST = 260  # A picture needs this many pixels under its title.
_USUAL_WIDTH = 170  # millimetres


@dataclass(frozen=True)
class PrintOptions:
    """The options of `Grid.plot` and `Timeline.plot`."""

    width: float = _USUAL_WIDTH
    height: float | None = None
    rows: int | Iterable[int] | None = None
    between: Any = None
    themes: Mapping[str, str] | None = None
    greyscale: bool = False
    title: str | None = None
    trees: bool = True
    panels: bool = False
    lines: bool = False
    by: str | None = None


def printed(
    scene: Scene, width: float = _USUAL_WIDTH, height: float | None = None, is_grey: bool = False
) -> Sheet:
    across = round(check_number("width", width, 80, 2000) * _PIXELS_PER_MM)
    top = heading_height(scene, across)
    if height is None:
        height = (top + scene.height) / _PIXELS_PER_MM
    else:
        check_number(
            "height", height, round((top + min(_LOWEST, scene.height)) / _PIXELS_PER_MM), 2000
        )
    sheet = Sheet(figsize=(width / 25.4, height / 25.4), facecolor="white")
    sheet.set_layout_engine("none")
    Drawing(sheet, standalone_figure(scene, across, round(height * _PIXELS_PER_MM)), is_grey).draw()
    return sheet


def plot_of(result: Level | TopicFit | CaseFit | Study, options: PrintOptions) -> Sheet:
    if isinstance(result, Level):
        scene = _grid_scene(GridExploration.of(result), options)
    elif isinstance(result, CaseFit):
        scene = _topics_scene(CasesExploration.of(result), options)
    elif isinstance(result, Study):
        scene = scores_scene(result.entries)
    else:
        scene = _timeline_scene(TimelineExploration.of(result), options)
    if options.title is not None:
        scene = replace(scene, title=str(options.title))
        if not options.title:
            scene = replace(scene, key=[], key_on_paper=())
    return printed(scene, options.width, options.height, options.greyscale)


def _grid_scene(now: GridExploration, options: PrintOptions) -> Scene:
    if options.panels and not now.fit.kind.texts:
        raise SegexploreError("Panels show the texts of a grid that was fitted with within=.")
    now = replace(now, picture="panels" if options.panels else "heatmap")
    now = now.zoomed(*_ends(options.between))
    rows = options.rows
    if isinstance(rows, Integral):
        rows = now.focus.telling_clusters(now.level, check_integer("rows", rows, 1)).tolist()
    scene = scene_of(_with_themes(now, options), _numbers("cluster", rows, now.level.n_clusters))
    return scene.with_view(has_trees=options.trees)


def _timeline_scene(now: TimelineExploration, options: PrintOptions) -> Scene:
    now = replace(now, shows_lines=options.lines).zoomed_to_dates(*_ends(options.between))
    if options.by is not None:
        now = now.with_bookmark(split=grouping_by(now.text, options.by).column)
    return _topics_scene(now, options)


def _topics_scene(now: TimelineExploration | CasesExploration, options: PrintOptions) -> Scene:
    topics = now.fit.topics
    rows = options.rows
    if isinstance(rows, Integral):
        largest = sorted(range(len(topics)), key=lambda topic: -len(topics[topic].documents))
        rows = largest[: check_integer("rows", rows, 1)]
    return scene_of(_with_themes(now, options), _numbers("topic", rows, len(topics)))


def _with_themes(now: AnyExploration, options: PrintOptions) -> AnyExploration:
    if options.themes is None:
        return now
    now = now.with_bookmark(themes=())
    for name, query in as_mapping(options.themes).items():
        now = pinning(now, name, query)
    return now


def _ends(between: Any) -> tuple[Any, ...]:
    ends = tuple(between) if isinstance(between, tuple | list) else (between, None)
    if len(ends) != 2:
        raise SegexploreError("between must be one place, or a pair of a first and a last.")
    return ends


def _numbers(kind: str, rows: Any, count: int) -> tuple[int, ...]:
    if rows is None:
        return ()
    numbers = (
        {check_index(kind, row, count) for row in rows} if isinstance(rows, Iterable) else set()
    )
    if not numbers:
        raise SegexploreError(f"rows must be a count, or a list of {kind} numbers.")
    return tuple(sorted(numbers))
