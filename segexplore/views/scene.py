"""The one description of what is on screen. The screen, figures and pages are all drawn from it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import isnan
from typing import Any, NamedTuple

from segexplore.exploration.cases import CasesExploration
from segexplore.exploration.grid import Focus, GridExploration
from segexplore.exploration.rows import MOST_PANELS, most_rows, rows_in_view, texts_in_view
from segexplore.exploration.timeline import TimelineExploration, TopicFocus
from segexplore.results.comparison.study import Entries
from segexplore.results.grid.level import FIRM
from segexplore.text.units.cases import SLICES
from segexplore.text.wording import plural
from segexplore.views.pictures import panels, rate_lines, scores, segment_timeline
from segexplore.views.pictures.grid_view import GridView
from segexplore.views.pictures.heatmap import LEGEND, heatmap_figure, part_spans
from segexplore.views.pictures.look import Figure, Size
from segexplore.views.pictures.topic_layers import Stack, TimelineView, layers_figure
from segexplore.views.pictures.topics_by_cases import CasesView, cases_figure
from segexplore.views.strips.catalogue import CASE_STRIPS, GRID_STRIPS, TIMELINE_STRIPS
from segexplore.views.strips.strip import AnyExploration, Strips

_UNSTEADY_TOPIC = f"? this topic's support in refits is under {FIRM:.0%}"
_VALUES_DRAWN = 3
_PARTS_NAMED = 16
# On paper a picture takes the height that suits it. These are pixels.
_ROW = 15
_CURVE = 26
_AROUND_ROWS = 210
_AROUND_PANELS = 70
_STACK = 220
_LEGEND_ENTRY = 30
_FEWEST_ROWS = 8
_MOST_ROWS = 45
_GRID_FIGURES = {
    "heatmap": heatmap_figure,
    "panels": panels.panels_figure,
    "segments": segment_timeline.segment_timeline_figure,
}


class Picture(NamedTuple):
    """A figure that is not drawn yet. Equal pictures give equal figures, so one drawing serves."""

    draw: Callable[[Any, Size, bool], Figure]
    view: Any

    def figure(self, size: Size, *, for_print: bool = False) -> Figure:
        return self.draw(self.view, size, for_print)


@dataclass(frozen=True)
class Scene:
    """``key`` explains the marks and says what is left out.

    ``height`` suits it on paper. Below ``least_height``, some of its rows would lose their names.
    """

    picture: Picture
    title: str
    key: list[str]
    height: int
    least_height: int = 0
    key_on_paper: tuple[str, ...] = ()  # This says what the screen tells on hovering.

    def without_selection(self) -> "Scene":
        focus = getattr(self.picture.view, "focus", None)
        if focus is None:
            return self
        bare: Focus | TopicFocus
        if isinstance(focus, Focus):
            bare = Focus(focus.window, focus.is_zoomed)
        else:
            bare = TopicFocus(focus.window, focus.open_topic)
        return self.with_view(focus=bare)

    def with_view(self, **changes: Any) -> "Scene":
        picture = self.picture._replace(view=replace(self.picture.view, **changes))
        return replace(self, picture=picture)


def scene_of(now: AnyExploration, rows: tuple[int, ...] = ()) -> Scene:
    """``rows`` are word groups or topics, in place of those that the screen would choose."""
    if isinstance(now, GridExploration):
        return _grid_scene(now, rows or rows_in_view(now))
    if isinstance(now, CasesExploration):
        return _cases_scene(now, rows or tuple(now.topics_in_view))
    if now.shows_lines:
        selected = () if now.focus.topic is None else (now.focus.topic,)
        return _lines_scene(now, rows or selected or tuple(now.topics_in_view))
    return _timeline_scene(now, rows or tuple(now.topics_in_view))


def scores_scene(entries: Entries) -> Scene:
    against = f"against {entries.reference}" if entries.reference else ""
    title = " · ".join(filter(None, [entries.name, plural(len(entries.texts), "text"), against]))
    key = ["a dot is a mean over the texts, and its line a 95% interval", "baselines are grey"]
    if not entries.reference:
        key.append("cohesion is 0.5 by chance")
    height = _CURVE * len(scores.drawn_systems(entries)) + _AROUND_PANELS
    return Scene(Picture(scores.scores_figure, entries), title, key, height)


def _grid_scene(now: GridExploration, rows: tuple[int, ...]) -> Scene:
    level = now.level
    kind = now.fit.kind
    strips = Strips(strip for make in GRID_STRIPS for strip in make(now))
    texts = tuple(texts_in_view(now)[:MOST_PANELS]) if now.picture == "panels" else ()
    view = GridView(level, now.focus, rows, most_rows(now), strips, now.measure, texts, True)

    place = (
        now.text.range_label(now.in_view.start, now.in_view.stop)
        if now.window
        else kind.whole_label
    )
    caption = f"a detail of the grid whose {level.caption()}" if now.window else level.caption()
    title = " · ".join(filter(None, [now.text.source.name, place, kind.title_note, caption]))

    below = sum(strip.height for strip in strips)
    least_height = 0
    if now.picture == "panels":
        height = len(texts) * (_ROW * len(rows) + panels.TITLE + below + 4) + _AROUND_PANELS
        least_height = height - LEGEND - 2 * len(texts) * len(rows)
    else:
        n_rows = min(max(len(rows), _FEWEST_ROWS), _MOST_ROWS)
        height = n_rows * (_CURVE if now.picture == "segments" else _ROW) + _AROUND_ROWS + below
    key = [*_grid_key(now, rows), *_strip_keys(strips)]
    picture = Picture(_GRID_FIGURES[now.picture], view)
    return Scene(picture, title, key, height, least_height, _parts_key(now))


def _parts_key(now: GridExploration) -> tuple[str, ...]:
    _, start, stop = now.in_view
    names = [
        f"part {number}: {span.name}"
        for number, span in enumerate(part_spans(now.level), start=1)
        if span.start < stop and span.stop > start
    ]
    return tuple(names) if now.picture == "heatmap" and len(names) <= _PARTS_NAMED else ()


def _grid_key(now: GridExploration, rows: tuple[int, ...]) -> list[str]:
    level = now.level
    key = []
    if now.picture == "segments":
        key.append("each curve is a word group's share of the words")
    if len(rows) < level.n_clusters:
        key.append(f"{len(rows)} of {plural(level.n_clusters, 'word group')} shown")
    n_texts = len(texts_in_view(now))
    if now.picture == "panels" and n_texts > MOST_PANELS:
        key.append(f"the first {MOST_PANELS} of {n_texts} texts; zoom for others")
    if level.cut_support is not None and now.picture == "heatmap":
        key.append(f"▽ under {FIRM:.0%} of refits find this cut")
    if level.support:
        key.append("? no core of words stays together")
    return key


def _cases_scene(now: CasesExploration, topics: tuple[int, ...]) -> Scene:
    fit = now.fit
    strips = Strips(strip for make in CASE_STRIPS for strip in make(now))
    key = [] if fit.cases.column == SLICES else ["cases that are alike stand together"]
    if len(topics) < len(fit.topics):
        key.append(f"{len(topics)} of {plural(len(fit.topics), 'topic')} shown")
    if any(topic.support is not None for topic in fit.topics):
        key.append(_UNSTEADY_TOPIC)
    key += [*_strip_keys(strips), *(f"left out: {what}" for what in fit.left_out())]
    count = plural(len(fit.table.codes), fit.case_noun)
    across = f"{len(now.columns):,} of {count}" if now.is_zoomed else count
    title = " · ".join(filter(None, [now.text.source.name, f"topics across {across}"]))
    height = _CURVE * max(len(topics), 4) + _AROUND_PANELS + LEGEND + sum(s.height for s in strips)
    view = CasesView(fit, now.focus, topics, now.columns, strips)
    return Scene(Picture(cases_figure, view), title, key, height)


def _timeline_scene(now: TimelineExploration, topics: tuple[int, ...]) -> Scene:
    fit = now.fit
    values = now.split.ranked if now.split else []
    stacks = [Stack(fit, value, value) for value in values[:_VALUES_DRAWN]]
    if not stacks:
        stacks.append(Stack(fit, "This timeline" if now.shows_baseline else ""))
    if now.shows_baseline:
        stacks.append(
            Stack(fit.baseline, "The baseline, which always cuts", selects_segments=False)
        )
    strips = Strips(strip for make in TIMELINE_STRIPS for strip in make(now))

    key = ["a thicker layer has more documents, and lines part its periods"]
    key.append("a keyword belongs to its whole period")
    if limit := fit.at_the_limit():
        key.append(limit)
    if values:
        key.append(f"each {now.bookmark.split} shows those of a period's keywords that it uses")
    if values and strips:
        key.append("a theme's strip is of all documents")
    if len(values) > _VALUES_DRAWN:
        key.append(f"not drawn: {plural(len(values) - _VALUES_DRAWN, 'smaller value')}")
    if len(topics) < len(fit.topics):
        key.append(f"{len(topics)} of {plural(len(fit.topics), 'topic')} shown")
    if any(topic.support is not None for topic in fit.topics):
        key.append(_UNSTEADY_TOPIC)
    key += [*_strip_keys(strips), *(f"left out: {what}" for what in fit.left_out())]

    view = TimelineView(tuple(stacks), now.focus, topics, strips)
    title = " · ".join(filter(None, [now.text.source.name, now.in_view.name]))
    height = max(_LEGEND_ENTRY * len(topics), _STACK * (len(stacks) + 1))
    return Scene(Picture(layers_figure, view), title, key, height + sum(s.height for s in strips))


def _lines_scene(now: TimelineExploration, topics: tuple[int, ...]) -> Scene:
    view = rate_lines.lines_view(now, topics)
    key = [f"bands are 95% intervals, with each {view.sample} as one sample"]
    points = [point for chart in view.charts for line in chart.lines for point in line.points]
    if any(isnan(point.low) for point in points):
        key.append("a point with no band has under four samples")
    if any(map(rate_lines.is_cut_off, view.charts)):
        key.append("a very wide band runs off the top")
    n_wanted = len(now.bookmark.themes) or len(topics)
    if n_wanted > len(view.charts):
        key.append(
            f"the first {len(view.charts)} of {n_wanted} {'themes' if now.bookmark.themes else 'topics'}"
        )
    if now.split and len(now.split.ranked) > rate_lines.MOST_LINES:
        key.append(
            f"not drawn: {plural(len(now.split.ranked) - rate_lines.MOST_LINES, 'smaller value')}"
        )
    title = " · ".join(filter(None, [now.text.source.name, now.in_view.name]))
    return Scene(
        Picture(rate_lines.lines_figure, view), title, key, _STACK * max(1, len(view.charts))
    )


def _strip_keys(strips: Strips) -> list[str]:
    return list(dict.fromkeys(part for strip in strips for part in strip.key.split(" · ") if part))
