"""A figure for an article: what is drawn, its size, and a title that says what it shows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from numbers import Integral
from typing import Any

from segexplore.errors import SegexploreError, check_index, check_integer, check_number
from segexplore.exploration.base import Anchor
from segexplore.exploration.grid import GridExploration
from segexplore.exploration.timeline import TimelineExploration
from segexplore.figures.drawing import POINT, Drawing, lettering
from segexplore.figures.sheet import Sheet
from segexplore.results.grid.grid import as_mapping
from segexplore.results.grid.level import Level
from segexplore.results.timeline.fitted import TopicFit
from segexplore.text.wording import plural
from segexplore.views.exports.files import AnyExploration, title_of
from segexplore.views.pictures import look
from segexplore.views.pictures.heatmap import heatmap_figure
from segexplore.views.pictures.panels import MOST_PANELS, panels_figure
from segexplore.views.screens.frame import Picture
from segexplore.views.screens.timeline import timeline_pictures
from segexplore.views.sidebar.split import split_strips
from segexplore.views.strips.layout import Strips
from segexplore.views.strips.themes import theme_strips

_PIXELS_PER_MM = 72 / 25.4 / POINT
_TITLE, _LINE = 12.5, 16  # pixels
_ROW, _AROUND_ROWS, _PANEL_ROWS = 15, 210, 10


@dataclass(frozen=True)
class PrintOptions:
    """The options of `Grid.plot` and `Timeline.plot`."""

    width: float = 170
    height: float | None = None
    rows: int | Iterable[int] | None = None
    between: Any = None
    themes: Mapping[str, str] | None = None
    greyscale: bool = False
    title: str | None = None
    trees: bool = True
    panels: bool = False


def printed(now: AnyExploration, options: PrintOptions) -> Sheet:
    now, width = (
        _as_asked(now, options),
        round(check_number("width", options.width, 80, 2000) * _PIXELS_PER_MM),
    )
    if isinstance(now, GridExploration):
        pictures, wanted, remarks = _of_grid(now, options)
    else:
        pictures, wanted, remarks = _of_timeline(now, options, width)
    title = " · ".join([title_of(now), *remarks]) if options.title is None else str(options.title)
    lines = look.wrapped(title, (width - 8) * look.FONT_SIZE / _TITLE, 4) if title else []
    top = _LINE * len(lines) + 6
    least = round((top + 260 * len(pictures)) / _PIXELS_PER_MM)
    height = (
        (top + wanted) / _PIXELS_PER_MM
        if options.height is None
        else check_number("height", options.height, least, 2000)
    )
    sheet = Sheet(figsize=(options.width / 25.4, height / 25.4), facecolor="white")
    sheet.set_layout_engine("none")
    pixels = height * _PIXELS_PER_MM
    sheet.text(4 / width, 1 - 3 / pixels, "\n".join(lines), va="top", **lettering(_TITLE))
    size = look.Size(width, int((pixels - top) / len(pictures)))
    for number, picture in enumerate(pictures):
        Drawing(sheet, picture.figure(size), top + number * size.height, options.greyscale).draw()
    return sheet


def _as_asked(now: AnyExploration, options: PrintOptions) -> AnyExploration:
    now = replace(now, anchor=Anchor(), narrowed_to=None)
    if options.themes is not None:
        for name, query in [
            *((own.name, None) for own in now.bookmark.themes),
            *as_mapping(options.themes).items(),
        ]:
            now = now.pinning(name, query)
    if options.between is None:
        return now
    ends = (
        tuple(options.between)
        if isinstance(options.between, tuple | list)
        else (options.between, None)
    )
    if len(ends) != 2:
        raise SegexploreError("between must be one place, or a pair of a first and a last.")
    return now.zoomed(*ends) if isinstance(now, GridExploration) else now.zoomed_to_dates(*ends)


def _of_grid(now: GridExploration, options: PrintOptions) -> tuple[list[Picture], float, list[str]]:
    """The pictures, the height that suits them, and what the title must add."""
    level, focus, remarks = now.level, now.focus, []
    rows = options.rows if options.rows is not None or not options.panels else _PANEL_ROWS
    if isinstance(rows, Integral):
        rows = focus.telling_clusters(level, check_integer("rows", rows, 1)).tolist()
    if rows is not None:
        focus = replace(focus, rows=_numbers("cluster", rows, level.n_clusters))
    n_rows = len(focus.clusters(level))
    if n_rows < level.n_clusters:
        remarks.append(f"{plural(n_rows, 'word group')} shown")
    if level.support and not options.panels:
        remarks.append("hollow mark: few refits find the cut; ?: no core of words")
    if not options.panels:
        strips = Strips(split_strips(now) + theme_strips(now))
        draw = partial(heatmap_figure, for_export=True, has_trees=options.trees)
        wanted = (
            _ROW * min(max(n_rows, 8), 45) + _AROUND_ROWS + sum(strip.height for strip in strips)
        )
        return [Picture(draw, (level, focus, now.measure, strips))], wanted, remarks
    n_texts = sum(
        own.start < focus.window.stop and own.stop > focus.window.start for own in now.fit.texts
    )
    if not n_texts:
        raise SegexploreError("Panels show the texts of a grid that was fitted with within=.")
    if n_texts > MOST_PANELS:
        remarks.append(f"the first {MOST_PANELS} of {n_texts} texts")
    strips = Strips(theme_strips(now))
    wanted = (
        min(n_texts, MOST_PANELS) * (13 * n_rows + 22 + sum(strip.height for strip in strips)) + 70
    )
    return (
        [Picture(partial(panels_figure, for_export=True), (level, focus, now.measure, strips))],
        wanted,
        remarks,
    )


def _of_timeline(
    now: TimelineExploration, options: PrintOptions, width: int
) -> tuple[list[Picture], float, list[str]]:
    topics, focus = now.fit.topics, replace(now.focus, is_numbered=True)
    rows = options.rows
    if isinstance(rows, Integral):
        largest = sorted(range(len(topics)), key=lambda topic: -len(topics[topic].documents))
        rows = largest[: check_integer("rows", rows, 1)]
    if rows is not None:
        focus = replace(focus, rows=_numbers("topic", rows, len(topics)))
    n_shown, remarks = len(focus.topics(now.fit)), []
    if n_shown < len(topics):
        remarks.append(f"{n_shown} of {plural(len(topics), 'topic')}")
    pictures = list(timeline_pictures(replace(now, baseline=None), focus).values())
    if now.split:
        remarks.append(f"by {now.bookmark.split}, each on its own scale")
        remarks.append(
            "; ".join(f"{topic} {now.fit.title(topic)}" for topic in focus.topics(now.fit))
        )
    return pictures, max(0.72 * width, 30 * n_shown, 280 * len(pictures)), remarks


def _numbers(kind: str, rows: Any, count: int) -> tuple[int, ...]:
    numbers = (
        {check_index(kind, row, count) for row in rows} if isinstance(rows, Iterable) else set()
    )
    if not numbers:
        raise SegexploreError(f"rows must be a count, or a list of {kind} numbers.")
    return tuple(sorted(numbers))


def plot_of(result: Level | TopicFit, options: PrintOptions) -> Sheet:
    if isinstance(result, Level):
        return printed(GridExploration.of(result), options)
    return printed(TimelineExploration.of(result), options)


def as_on_screen(now: AnyExploration) -> Sheet:
    return printed(
        now, PrintOptions(panels=isinstance(now, GridExploration) and now.picture == "panels")
    )
