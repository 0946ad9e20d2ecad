"""Putting a result, its scripts and its style sheet into one file."""

import base64
import gzip
import os
from dataclasses import replace
from pathlib import Path

from markupsafe import Markup

from segexplore.exploration.grid import GridExploration
from segexplore.exploration.timeline import TimelineExploration
from segexplore.page.result_data import grid_data, timeline_data
from segexplore.page.text_data import text_data, without_titles
from segexplore.results.grid.grid import Grid, level_of
from segexplore.results.grid.level import Level
from segexplore.results.grid.tables import caveats
from segexplore.results.timeline.fitted import TopicFit
from segexplore.results.timeline.timeline import Timeline, fit_of
from segexplore.storage.files import Kind, first_bytes, write_atomically
from segexplore.views.assets import STYLE, bundled, plotly_script
from segexplore.views.exports.files import public_result
from segexplore.views.templating import as_json, render


def to_html(result: Grid | Timeline, path: str | os.PathLike[str], include_text: bool) -> Path:
    return write_atomically(
        path, html_bytes(result, include_text), Kind("page that segexplore wrote", _is_page)
    )


def _is_page(path: Path) -> bool:
    start = first_bytes(path, 4000)
    return start.startswith(b"<!DOCTYPE html>") and b"default-src" in start and b".sx-" in start


def html_bytes(result: Grid | Timeline, include_text: bool = True) -> bytes:
    now: GridExploration | TimelineExploration
    if isinstance(result, Grid):
        level = level_of(result)
        now = GridExploration.of(level if include_text else _bare_grid(level))
        data, library, said = grid_data(now, include_text), "", caveats(now.level)
    else:
        fit = fit_of(result)
        now = TimelineExploration.of(fit if include_text else _bare_timeline(fit))
        data, library, said = timeline_data(now), _packed(plotly_script()), now.fit.caveats()
    # The text itself stays readable in the file. With "<" escaped, it cannot end its element.
    texts = as_json(now.text.texts if include_text else None).replace("<", "\\u003c")
    return render(
        "page",
        now=now,
        is_grid=isinstance(result, Grid),
        has_text=include_text,
        caveats=said,
        record=public_result(now).methods_record(),
        texts=Markup(texts),
        data=_packed(as_json(data | text_data(now, include_text))),
        library=library,
        style=Markup(STYLE),
        script=Markup(bundled("page/scripts/page.js")),
    ).encode()


def _bare_grid(level: Level) -> Level:
    settings = level.fit.settings
    text = without_titles(level.text, {level.bookmark.split, settings.within})
    if settings.within not in text.units:
        settings = replace(settings, within="")
    if settings.is_main_parts:  # its reason names passages
        settings = replace(settings, reason="")
    return replace(level, fit=replace(level.fit, text=text, settings=settings))


def _bare_timeline(fit: TopicFit) -> TopicFit:
    return replace(fit, text=without_titles(fit.text, {fit.bookmark.split}))


def _packed(content: str) -> str:
    return base64.b64encode(gzip.compress(content.encode(), 6, mtime=0)).decode()
