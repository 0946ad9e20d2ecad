"""Putting a result, its scripts and its style sheet into one file."""

import os
from pathlib import Path
from typing import Any

import numpy as np
from markupsafe import Markup

from segexplore.exploration.grid import GridExploration
from segexplore.exploration.timeline import TimelineExploration
from segexplore.results.grid.grid import Grid, level_of
from segexplore.results.timeline.timeline import Timeline, fit_of
from segexplore.storage.files import write_atomically
from segexplore.views import grid_reader, timeline_screen
from segexplore.views.assets import STYLE, bundled, plotly_script
from segexplore.views.cells import all_levels
from segexplore.views.heatmap import heatmap_figure
from segexplore.views.passages import citation
from segexplore.views.templating import as_json, render
from segexplore.views.theme import Size, packed
from segexplore.views.topic_layers import layers_figure

_SIZE = Size(800, 470)
_LEVELS = 12


def to_html(result: Grid | Timeline, path: str | os.PathLike[str], include_text: bool) -> Path:
    return write_atomically(path, html_bytes(result, include_text))


def html_bytes(result: Grid | Timeline, include_text: bool = True) -> bytes:
    now: GridExploration | TimelineExploration
    if isinstance(result, Grid):
        now = GridExploration.of(level_of(result))
        data = _grid_data(now, include_text)
    else:
        now = TimelineExploration.of(fit_of(result))
        data = _timeline_data(now, include_text)
    return render(
        "page",
        now=now,
        record=result.methods_record(),
        # With every "<" escaped, no text can end the script element.
        data=Markup(as_json(packed(data)).replace("<", "\\u003c")),
        style=Markup(STYLE),
        library=Markup(plotly_script()),
        script=Markup(bundled("page.js")),
    ).encode()


def _grid_data(now: GridExploration, include_text: bool) -> dict[str, Any]:
    n_steps, text = len(now.fit.shares), now.text
    steps = np.unique(n_steps - np.geomspace(1, n_steps, _LEVELS).round().astype(int))
    levels = {level.counts.shape: level for level in [*map(now.level.at_step, steps), now.level]}
    ordered = sorted(levels.values(), key=lambda level: level.counts.size)
    frames = []
    for shown in map(now.at_level, ordered):
        clusters = range(shown.level.n_clusters)
        frames.append(
            {
                "reading": shown.level.reading(),
                "figure": heatmap_figure(shown.level, shown.focus, "cmi", (), _SIZE),
                "words": [grid_reader.words_view(shown.selecting(cluster=n)) for n in clusters],
            }
        )
    units = [(citation(text, u), text.texts[u]) for u in range(len(text))] if include_text else []
    return {
        "levels": all_levels(now.fit),
        "frames": frames,
        "first": ordered.index(now.level),
        "units": units,
    }


def _timeline_data(now: TimelineExploration, include_text: bool) -> dict[str, Any]:
    figure, entries = layers_figure(now.fit, now.focus, (), _SIZE), {}
    for unit, topic, term in figure["data"][-1]["customdata"]:
        chosen = now.selecting_part(unit, topic, term)
        reader = timeline_screen.reader_view(chosen) if include_text else ""
        entries[f"{unit},{topic},{term}"] = timeline_screen.words_view(chosen), reader
    return {"figure": figure, "entries": entries}
