"""A result as one HTML page that works with no network and no kernel."""

import json
import os
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from segexplore.results.grid.grid import Grid, level_of
from segexplore.results.grid.level import Level
from segexplore.results.grid.tables import caveats, notes_table
from segexplore.results.timeline.fitted import TopicFit
from segexplore.results.timeline.timeline import Timeline, collection_of
from segexplore.storage.files import write_atomically
from segexplore.text.concordance import in_context
from segexplore.text.tokenized import TokenizedText
from segexplore.views import markup
from segexplore.views.assets import DRAW_SCRIPT, STYLE, asset, plotly_script
from segexplore.views.headings import part_heading, word_table
from segexplore.views.heatmap import Focus, heatmap_figure
from segexplore.views.theme import packed
from segexplore.views.topic_layers import TimelineView, layers_figure

_WIDTH = 1000
_LEVELS = 12
_SNIPPETS = 4
_NO_NETWORK = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; img-src data:"


def to_html(result: Grid | Timeline, path: str | os.PathLike[str], include_text: bool) -> Path:
    return write_atomically(path, html_bytes(result, include_text))


def html_bytes(result: Grid | Timeline, include_text: bool = True) -> bytes:
    if isinstance(result, Grid):
        contents, (body, data) = (
            level_of(result).text,
            _grid_page(level_of(result), include_text),
        )
    else:
        inner = collection_of(result)
        contents, (body, data) = inner.text, _timeline_page(inner, include_text)
    title = escape(contents.source.name or "segexplore")
    # With every "<" escaped, no text can end the script element.
    payload = json.dumps(packed(data), ensure_ascii=False, separators=(",", ":")).replace(
        "<", "\\u003c"
    )
    return f"""<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><title>{title}</title>
<meta http-equiv="Content-Security-Policy" content="{_NO_NETWORK}">
<style>{STYLE} body {{ width: {_WIDTH + 240}px; margin: 16px auto; }}</style></head>
<body class="sx-panel"><h2>{title}</h2>{body}<div class="sx-reader"></div>
<details><summary>Methods</summary>{markup.code(result.methods_record())}</details>
<script type="application/json" id="data">{payload}</script>
<script>{plotly_script()}</script>
<script>{DRAW_SCRIPT}{asset("segexplore.storage", "page.js")}</script></body></html>""".encode()


def _grid_page(level: Level, include_text: bool) -> tuple[str, dict[str, Any]]:
    opening = level.readable() if level.is_finest else level
    last = len(level.fit.shares) - 1
    steps = np.unique(
        last + 1 - np.geomspace(min(2, last + 1), last + 1, _LEVELS).round().astype(int)
    )
    others = [
        level.at_step(step) for step in (steps.tolist() if last > _LEVELS else range(last + 1))
    ]
    levels = [opening, *(other for other in others if other.counts.shape != opening.counts.shape)]
    levels.sort(key=lambda shown: shown.counts.size)
    notes = notes_table(level)
    listed = markup.table(
        notes.columns, [list(map(escape, row)) for row in notes.itertuples(index=False)]
    )
    body = (
        "".join(map(markup.hint, caveats(level)))
        + '<div class="sx-ratio sx-heading"><label>Detail <input type="range" style="width:400px" '
        f'max="{len(levels) - 1}" value="{levels.index(opening)}"></label><b></b></div>'
        '<div class="sx-main"><div class="sx-heatmap"><div></div></div><div class="sx-words"></div></div>'
        + f"<details open><summary>Names and notes</summary>{listed}</details>"
        * (not notes.empty)
    )
    contents = level.text
    units = [
        [markup.citation(contents, u), contents.texts[u]]
        for u in range(len(contents) * include_text)
    ]
    return body, {
        "width": _WIDTH,
        "levels": [_level_data(shown) for shown in levels],
        "units": units,
    }


def _level_data(level: Level) -> dict[str, Any]:
    return {
        "reading": level.reading(),
        "figure": heatmap_figure(level, Focus(), _WIDTH, live=False),
        "edges": level.edges.tolist(),
        "segments": [
            part_heading(level, "segment", n)
            + markup.hint("Key words: " + ", ".join(level.words("segment", n)))
            for n in range(level.n_segments)
        ],
        "clusters": [
            part_heading(level, "cluster", n) + word_table(level, terms[:15].tolist(), live=False)
            for n, terms in enumerate(level.typical_terms)
        ],
        "words": [level.words("cluster", n, 15) for n in range(level.n_clusters)],
    }


def _timeline_page(collection: TopicFit, include_text: bool) -> tuple[str, dict[str, Any]]:
    figure = layers_figure(collection, TimelineView(), _WIDTH + 240)
    figure["layout"]["xaxis"]["fixedrange"] = True
    for name in figure["layout"]["annotations"]:
        del name["hovertext"]
    entries = {}
    for topic, own in enumerate(collection.segmentations):
        for segment, terms in enumerate(own.keywords):
            entries[f"{topic},{segment},-1"] = markup.heading(
                f"Topic {topic}: {collection.title(topic)} · {collection.dates(topic, segment)}"
            ) + markup.hint("Keywords: " + ", ".join(collection.words(terms[:20])))
    for topic, segment, term in figure["data"][-1]["customdata"] * include_text:
        entries[f"{topic},{segment},{term}"] = _snippets(
            collection.text, collection.documents(topic, segment), term
        )
    notes = "".join(
        markup.hint(f"{collection.title(topic)}: {note}")
        for topic, note in collection.notes.items()
    )
    body = f'<div class="sx-timeline"><div></div></div>{notes}'
    return body, {"width": _WIDTH + 240, "figure": figure, "entries": entries}


def _snippets(contents: TokenizedText, documents: np.ndarray, term: int) -> str:
    using = documents[contents.tokens.counts[documents][:, [term]].toarray().ravel() > 0]
    spread = using[np.unique(np.linspace(0, len(using) - 1, _SNIPPETS).astype(int))]
    return "".join(
        markup.snippet(contents, *next(in_context(contents, term, [unit])))
        for unit in spread.tolist()
    )
