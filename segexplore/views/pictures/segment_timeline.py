"""Segments along the text with their key words, above the rise and fall of the word clusters."""

import numpy as np
import scipy

from segexplore.exploration import events
from segexplore.exploration.grid import Focus
from segexplore.methods.information import cell_counts
from segexplore.results.grid.level import Level
from segexplore.text.tokenized import Span
from segexplore.text.words.tokens import sum_rows
from segexplore.views.pictures import look, text_axis
from segexplore.views.pictures.grid_view import GridView
from segexplore.views.pictures.heatmap import label_room, row_ticks
from segexplore.views.pictures.look import Figure, Size, rgba
from segexplore.views.strips.layout import add_strips, room_for

BAND = 92  # pixels


def segment_timeline_figure(view: GridView, size: Size, for_print: bool) -> Figure:
    level = view.level
    focus = view.focus
    window = focus.window
    rows = np.array(view.rows)
    left = label_room(size)
    pixels = size.width - left - 8
    height = max(200, size.height - text_axis.HEIGHT - 4)
    below = room_for(view.strips, height)
    split = 1 - BAND / height
    names = row_ticks(view, height - BAND - below, left)
    # A curve rises from the foot of its row, so its name stands lower than the middle.
    names["tickvals"] = [row + 0.7 for row in names["tickvals"]]
    layout = look.layout(
        *size,
        (4, 8, text_axis.HEIGHT, left),
        xaxis=look.axis(
            (0, 1),
            (window.start, window.stop),
            "y",
            **text_axis.text_ticks(level.text, window, pixels),
        ),
        yaxis=look.axis(
            (below / height, split),
            (len(rows), -0.2),
            "x",
            **names,
        ),
        yaxis2=look.axis(
            (split, 1), (0, 1), "x", **look.ticks([0.5], ["segments"]), ticklabelstandoff=4
        ),
        shapes=[],
        hoverdistance=30,
    )
    if focus.segment is not None:
        span = level.edges[focus.segment : focus.segment + 2]
        layout["shapes"].append(look.outline(span, (0, 1), yref="paper"))
    is_crowded = len(focus.segments(level)) > pixels / 10
    cuts = look.strokes(level.edges[: 0 if is_crowded else -1], -0.2, len(rows), look.FAINT)
    curves = _curves(level, rows, window, focus.cluster)
    figure = {"data": [cuts, *curves, *_segment_band(level, focus, pixels)], "layout": layout}
    add_strips(figure, view.strips, below / height)
    return figure


def _segment_band(level: Level, focus: Focus, pixels: float) -> list[Figure]:
    window = focus.window
    segments = focus.segments(level).tolist()
    edges = level.edges[segments[0] : segments[-1] + 2].clip(window.start, window.stop)
    middles = (edges[:-1] + edges[1:]) / 2
    rooms = np.diff(edges) * pixels / (window.stop - window.start)
    hovers = []
    captions = []
    for segment, room in zip(segments, rooms - 4, strict=True):
        words = level.words("segment", segment)
        name = level.remark("segment", segment).name
        title = look.plain(level.title("segment", segment))
        hovers.append(f"<b>Segment {segment}: {title}</b><br>{look.plain(', '.join(words))}")
        caption = [look.plain(word) for word in words if look.text_width(word) < room]
        if name and room > 30:
            caption.insert(0, f"<b>{look.plain(look.shortened(name, 0.9 * room))}</b>")
        captions.append("<br>".join(caption[:5] if room > 24 else []))
    place = {"x": middles, "yaxis": "y2"}
    shades = [rgba(look.HUES[0], 0.18 + 0.17 * (segment % 2)) for segment in segments]
    bars = {
        "type": "bar",
        **place,
        "y": np.ones(len(segments)),
        "width": np.diff(edges),
        "marker": {"color": shades},
        "hovertext": hovers,
        "hoverinfo": "text",
        **look.clicks(events.SelectPart, unit=middles.astype(int).tolist()),
    }
    words_trace = {"type": "scatter", "mode": "text", **place, "y": np.full(len(segments), 0.5)}
    return [bars, words_trace | {"text": captions, "hoverinfo": "skip"}]


def _curves(level: Level, rows: np.ndarray, window: Span, selected: int | None) -> list[Figure]:
    """Each cluster's share of the words, scaled to its own peak."""
    edges = np.unique(np.linspace(window.start, window.stop, 161).astype(int))
    counts = cell_counts(sum_rows(level.text.tokens.counts, edges), level.cluster_of)
    counts = scipy.ndimage.gaussian_filter1d(counts.astype(float), 1.0, axis=0, mode="nearest")
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1e-9)
    units = (edges[:-1] + edges[1:]) // 2
    x = np.concatenate([[window.start], units + 0.5, [window.stop]])
    traces = []
    for row, cluster in enumerate(rows.tolist()):
        share = shares[:, cluster]
        y = np.concatenate([[row + 1], row + 1 - 0.95 * share / max(share.max(), 1e-9), [row + 1]])
        colour = look.HUES[1 if cluster == selected else 4]
        title = look.plain(level.title("cluster", cluster))
        texts = [
            f"<b>{title}</b><br>{value:.1%} of the words here" for value in np.pad(share, 1, "edge")
        ]
        fill = {"fill": "toself", "fillcolor": rgba(colour, 0.45), "hoveron": "points"}
        hover = {"text": texts, "hoverinfo": "text"}
        places = np.pad(units, 1, "edge").tolist()
        leaf = int(level.cluster_edges[cluster])
        clicks = look.clicks(events.SelectPart, unit=places, group=[leaf] * len(places))
        traces.append(look.lines(x, y, rgba(colour), **fill, **hover, **clicks))
    return traces
