"""The heatmap with its trees, and the trees on their own."""

from math import ceil, floor

import numpy as np

from segexplore.views.heatmap import (
    heatmap_figure,
    trees_figure,
    visible_clusters,
    visible_segments,
)
from segexplore.widgets.canvas import Plot
from segexplore.widgets.grid.state import GridState
from segexplore.widgets.state import Actions

_ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}


def heatmap_view(state: GridState) -> Plot:
    def in_view() -> tuple[np.ndarray, np.ndarray]:
        level, focus = state.level, state.focus
        return visible_segments(level, focus.window), visible_clusters(level, focus)

    def select_cell(column: int, row: int) -> None:
        columns, rows = in_view()
        state.select(int(columns.take(column, mode="clip")), int(rows.take(row, mode="clip")))

    def move(key: str) -> None:
        (columns, rows), focus, (across, down) = in_view(), state.focus, _ARROWS[key]
        column = 0 if focus.segment is None else np.searchsorted(columns, focus.segment) + across
        row = 0 if focus.cluster is None else np.searchsorted(rows, focus.cluster) + down
        select_cell(int(column), int(row))

    def zoom(ends: list[float]) -> None:
        state.zoom(max(0, floor(min(ends))), min(len(state.level.text), ceil(max(ends))))

    actions = {
        "cell": lambda index: select_cell(index[1], index[0]),
        "cut": lambda cut: state.select(cut=cut),
        "key": move,
        "zoom": zoom,
        **_node_actions(state),
    }
    return state.plot(
        lambda width: heatmap_figure(state.level, state.focus, width, state.scene.measure),
        actions,
        "sx-heatmap",
        "Heatmap of segments and word groups. The arrow keys move the selection.",
    )


def trees_view(state: GridState) -> Plot:
    return state.plot(
        lambda width: trees_figure(state.level, state.focus, width),
        _node_actions(state),
        "sx-trees",
        "The merge trees of the segments and of the word groups.",
    )


def _node_actions(state: GridState) -> Actions:
    return {
        "segment node": lambda gap: state.toggle_node("segment", gap),
        "cluster node": lambda gap: state.toggle_node("cluster", gap),
    }
