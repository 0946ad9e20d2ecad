"""What can be taken away from an exploration: tables, figures and files."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
from markupsafe import Markup

from segexplore.exploration.base import Anchor
from segexplore.exploration.grid import GridExploration
from segexplore.exploration.timeline import TimelineExploration
from segexplore.results.grid.grid import Grid
from segexplore.results.grid.main_parts import contents
from segexplore.results.grid.tables import words_table
from segexplore.results.timeline.fitted import TopicFit
from segexplore.results.timeline.timeline import Timeline
from segexplore.results.trends import trend
from segexplore.views.pictures.heatmap import heatmap_figure, trees_figure
from segexplore.views.pictures.look import Figure, Size, for_print
from segexplore.views.pictures.segment_timeline import segment_timeline_figure
from segexplore.views.pictures.topic_layers import layers_figure
from segexplore.views.sidebar.concordance import hits_shown
from segexplore.views.sidebar.overview import contents_table
from segexplore.views.strips.themes import theme_strips
from segexplore.views.templating import render

AnyExploration = GridExploration | TimelineExploration

FILES = ("result.segx", "page.html", "page-without-text.html", "methods.txt")
_SIZE = Size(1000, 620)


def public_result(now: AnyExploration) -> Grid | Timeline:
    return Grid(now.level) if isinstance(now, GridExploration) else Timeline(now.fit)


def tables_of(now: AnyExploration) -> dict[str, Callable[[], pd.DataFrame]]:
    tables = _result_tables(now)
    if now.bookmark.themes:
        tables["themes"] = partial(
            trend, public_result(now), dict(now.bookmark.themes), by=now.bookmark.split or None
        )
    if now.split:
        tables["split"] = partial(public_result(now).by, now.bookmark.split)
    if now.anchor.query or now.anchor.term is not None:
        tables["concordance"] = lambda: hits_shown(now).table()
    return tables


def _result_tables(now: AnyExploration) -> dict[str, Callable[[], pd.DataFrame]]:
    if isinstance(now, TimelineExploration):
        names = ("segments", "topics", "scores", "settings")
        timeline = Timeline(now.fit)
        return {
            **{name: partial(getattr, timeline, name) for name in names},
            "documents": partial(_documents, now.fit),
            "shares": timeline.shares,
        }
    grid, level = Grid(now.level), now.level

    def words() -> pd.DataFrame:
        terms = np.concatenate(level.typical_terms)
        return words_table(level, terms).assign(cluster=level.cluster_of[terms])

    tables = {
        "segments": lambda: grid.segments,
        "clusters": lambda: grid.clusters,
        "words": words,
        "cmi": lambda: pd.DataFrame(grid.cmi).rename_axis("segment"),
        "counts": lambda: pd.DataFrame(grid.counts).rename_axis("segment"),
        "merges": lambda: grid.merges,
        "notes": lambda: grid.notes,
        "parallels": lambda: grid.parallels(n=100),
    }
    if contents(level.fit):
        tables["contents"] = partial(contents_table, level)
    if level.text.sections or level.remarks.ranges:
        tables["sections"] = grid.by_section
    return tables


def _documents(fit: TopicFit) -> pd.DataFrame:
    """Each unit with its main topic, and its segment of that topic."""
    table = fit.text.units.rename_axis("unit")
    main, segments = fit.shares.argmax(axis=1), pd.Series(index=table.index, dtype="Int64")
    for topic, own in enumerate(fit.segmentations):
        documents, numbers = (
            fit.documents(topic),
            np.repeat(np.arange(len(own.keywords)), np.diff(own.edges)),
        )
        segments[documents[main[documents] == topic]] = numbers[main[documents] == topic]
    topics = pd.Series(main, dtype="Int64").where(segments.notna())
    found = {
        "topic": topics,
        "topic name": topics.map(dict(enumerate(map(fit.title, range(len(fit.topics)))))),
        "share": fit.shares.max(axis=1).astype(float).round(4),
        "segment": segments,
    }
    return table.rename(columns=lambda name: f"{name} (yours)" if name in found else name).assign(
        **found
    )


def figures_of(now: AnyExploration) -> dict[str, Callable[[], Figure]]:
    """On white, with a title and without the selection."""
    drawn: dict[str, Callable[[], Figure]]
    now = replace(now, anchor=Anchor())
    strips = theme_strips(now)
    if isinstance(now, TimelineExploration):
        drawn = {"timeline": partial(layers_figure, now.fit, now.focus, strips, _SIZE)}
    else:
        level, focus = now.level, now.focus
        drawn = {
            "heatmap": partial(
                heatmap_figure, level, focus, now.measure, strips, _SIZE, for_export=True
            ),
            "trees": partial(trees_figure, level, focus, _SIZE),
            "timeline": partial(segment_timeline_figure, level, focus, strips, _SIZE),
        }

    def printed(name: str) -> Figure:
        return for_print(drawn[name](), title_of(now))

    return {name: partial(printed, name) for name in drawn}


def title_of(now: AnyExploration) -> str:
    if isinstance(now, TimelineExploration):
        return " · ".join(filter(None, [now.text.source.name, now.in_view.name]))
    settings, reading = now.fit.settings, now.level.reading()
    place = (
        f"by {settings.by}"
        if settings.by and not now.window
        else now.text.range_label(*now.in_view[1:])
    )
    parts = [now.text.source.name, place, "main parts" if settings.is_main_parts else ""]
    parts.append(f"a detail of the grid whose {reading}" if now.window else reading)
    return " · ".join(filter(None, parts))


def downloads_of(now: AnyExploration) -> dict[str, list[str]]:
    return {
        "Keep and share": [*FILES, *(["contents.md"] if "contents" in tables_of(now) else [])],
        "Tables": [f"{name}.csv" for name in tables_of(now)],
        "Figures": [
            "figure.pdf",
            *(f"{name}.{ending}" for name in figures_of(now) for ending in ("svg", "png")),
        ],
    }


def export_view(now: AnyExploration) -> Markup:
    record = public_result(now).methods_record()
    return render("export", now=now, downloads=downloads_of(now), record=record)
