"""Putting a result, its scripts and its style sheet into one file."""

import base64
import gzip
import os
from dataclasses import replace
from functools import cache
from pathlib import Path

from markupsafe import Markup

from segexplore.exploration.grid import GridExploration
from segexplore.exploration.timeline import TimelineExploration
from segexplore.page.grid_data import grid_data
from segexplore.page.text_data import text_data, without_titles
from segexplore.page.timeline_data import timeline_data
from segexplore.results.grid.grid import Grid, level_of
from segexplore.results.grid.tables import caveats, claim
from segexplore.results.timeline.timeline import Timeline, fit_of
from segexplore.storage.files import Kind, first_bytes, write_atomically
from segexplore.views.assets import STYLE, bundled, plotly_script
from segexplore.views.exports.tables import public_result
from segexplore.views.templating import as_json, render

# A text of up to this many characters stays readable in the file. A longer one is compressed.
_MOST_PLAIN_TEXT = 5_000_000


def to_html(result: Grid | Timeline, path: str | os.PathLike[str], include_text: bool) -> Path:
    return write_atomically(
        path, html_bytes(result, include_text), Kind("page that segexplore wrote", _is_page)
    )


def _is_page(path: Path) -> bool:
    start = first_bytes(path, 4000)
    return start.startswith(b"<!DOCTYPE html>") and b"default-src" in start and b".sx-" in start


def html_bytes(result: Grid | Timeline, include_text: bool = True) -> bytes:
    if isinstance(result, Grid):
        return page_bytes(GridExploration.of(level_of(result)), include_text)
    return page_bytes(TimelineExploration.of(fit_of(result)), include_text)


def page_bytes(now: GridExploration | TimelineExploration, include_text: bool) -> bytes:
    if not include_text:
        now = now.with_bookmark(quotations=())
    if isinstance(now, GridExploration):
        now = now if include_text else _bare_grid(now)
        data = grid_data(now, include_text)
        said = caveats(now.level) + ([claim(now.level)] if now.level.cores else [])
    else:
        now = now if include_text else _bare_timeline(now)
        data = timeline_data(now)
        said = now.fit.caveats()
    data |= text_data(now, include_text)
    # With "<" escaped, the text cannot end its element.
    texts = as_json(now.text.texts if include_text else None).replace("<", "\\u003c")
    is_large = len(texts) > _MOST_PLAIN_TEXT
    return render(
        "page",
        now=now,
        is_grid=isinstance(now, GridExploration),
        has_text=include_text,
        caveats=said,
        record=public_result(now).methods_record(),
        texts=_packed(texts) if is_large else Markup(texts),
        texts_type="gzip" if is_large else "json",
        data=_packed(as_json(data)),
        library=_packed_library(),
        style=Markup(STYLE),
        script=Markup(bundled("page/scripts/page.js")),
    ).encode()


def _bare_grid(now: GridExploration) -> GridExploration:
    fit = now.fit
    text = without_titles(now.text, {now.bookmark.split, fit.kind.column})
    # The reason for main parts names passages.
    bare = replace(fit, text=text, settings=replace(fit.settings, reason=""))
    return replace(now.with_result(fit=bare), narrowed_to=None)


def _bare_timeline(now: TimelineExploration) -> TimelineExploration:
    bare = now.with_result(text=without_titles(now.text, {now.bookmark.split}))
    return replace(bare, narrowed_to=None)


@cache
def _packed_library() -> str:
    return _packed(plotly_script())


def _packed(content: str) -> str:
    return base64.b64encode(gzip.compress(content.encode(), 6, mtime=0)).decode()
