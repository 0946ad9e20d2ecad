"""The two merge trees. What is open at this level stands above a dashed line."""

from weakref import WeakKeyDictionary

import numpy as np

from segexplore.exploration import events
from segexplore.methods.grid.tree import Node, Tree
from segexplore.results.grid.fitted import GridFit
from segexplore.results.grid.level import Level
from segexplore.views.pictures import look
from segexplore.views.pictures.look import Figure

_CUT_HEIGHT = 0.33
HEIGHTS = (0.0, 1.08)
_NODES = WeakKeyDictionary[GridFit, dict[str, list[tuple[str, str, bool]]]]()


def leaf_places(level: Level, axis: str, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The leaves to draw, and where: segments along the text, clusters within their rows."""
    if axis == "segment":
        edges = level.fit.edges
        return np.arange(len(edges) - 1), (edges[:-1] + edges[1:]) / 2
    firsts = level.cluster_edges[rows]
    sizes = np.diff(level.cluster_edges)[rows]
    row_of = np.repeat(np.arange(len(rows)), sizes)
    within = np.arange(len(row_of)) - (np.cumsum(sizes) - sizes)[row_of]
    return firsts[row_of] + within, row_of - 0.5 + (within + 0.5) / sizes[row_of]


def tree_traces(
    level: Level, axis: str, rows: np.ndarray, axes: tuple[str, str], for_print: bool
) -> list[Figure]:
    """The segment tree grows upwards; the tree of the clusters ``rows`` grows to the right."""
    leaves, places = leaf_places(level, axis, rows)
    steps = level.tree(axis).steps
    # Where rows are left out, two neighbours meet at the last of the merges between them.
    gaps = leaves[:-1].copy()
    for skip in np.flatnonzero(np.diff(leaves) > 1):
        gaps[skip] += steps[leaves[skip] : leaves[skip + 1]].argmax()
    tree = Tree(steps[gaps])
    is_open = np.isin(gaps + 1, level.leaf_edges(axis))
    parts = set(level.nodes(axis))
    is_part = np.array([level.tree(axis).parents[gap] in parts for gap in gaps], dtype=bool)

    heights = np.zeros(len(gaps))
    for chosen, low, high in ((is_open, _CUT_HEIGHT + 0.08, 1.0), (~is_open, 0.0, 0.15)):
        ranks = np.argsort(np.argsort(tree.steps[chosen])) + 1
        heights[chosen] = low + (high - low) * ranks / max(1, len(ranks))
    heights[is_part] = _CUT_HEIGHT - 0.09

    middles, below, above = _outlines(tree, places.tolist(), heights.tolist(), is_open.tolist())
    extent = (0, len(level.text)) if axis == "segment" else (-0.5, len(rows) - 0.5)
    traces = [
        look.lines(below[0], below[1], look.FAINT),
        look.lines(above[0], above[1], look.GREY),
        look.lines(extent, [_CUT_HEIGHT] * 2, look.GREY, dash="dot"),
        {
            "type": "scatter",
            **look.marks_or_unseen(len(parts) < look.CROWD),
            "x": middles,
            "y": heights,
            "marker": {
                "color": look.GREY,
                "line": {"width": 0},
                "size": np.where(is_open | is_part, 5, 0),
            },
            "text": _node_texts(level, axis, gaps, is_open),
            "hoverinfo": "text",
            **_node_clicks(level, axis, gaps, is_open),
        },
    ]
    if for_print:
        traces.pop()  # The last trace is there only to take clicks.
    for trace in traces:
        trace["xaxis"], trace["yaxis"] = axes
        if axis == "cluster":
            trace["x"], trace["y"] = trace["y"], trace["x"]
    return traces


def _outlines(
    tree: Tree, places: list[float], heights: list[float], is_open: list[bool]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each node's place, and the points of the closed and of the open part of the tree.

    Plotly makes an element of each stroke, and hundreds would hold up the slider. So a subtree is
    one stroke that retraces its steps, beginning and ending at its top.
    """
    middles = np.zeros(len(heights))
    below: list[tuple[float, float]] = []
    strokes = {leaf: [(place, 0.0)] for leaf, place in enumerate(places)}
    open_nodes = set[int]()
    for gap in sorted(tree.gaps_in_order, key=is_open.__getitem__):
        first = tree.parents[gap].first
        height = heights[gap]
        if is_open[gap]:
            for child in {first, gap + 1} - open_nodes:
                if len(strokes[child]) > 1:
                    below += [*strokes[child], (np.nan, np.nan)]
                strokes[child] = strokes[child][:1]
            open_nodes.add(first)
        left = strokes[first]
        right = strokes.pop(gap + 1)
        (a, _) = left[0]
        (b, _) = right[0]
        middles[gap] = middle = (a + b) / 2
        top = (middle, height)
        corners = ((a, height), (b, height))
        strokes[first] = [top, corners[0], *left, *corners, *right, corners[1], top]
    closed, above = (below, strokes[0]) if open_nodes else (strokes[0], [])
    return middles, np.reshape(closed, (-1, 2)).T, np.reshape(above, (-1, 2)).T


def _node_clicks(level: Level, axis: str, gaps: np.ndarray, is_open: np.ndarray) -> Figure:
    """A click folds an open node, and unfolds a closed one to select its first child."""
    parents = level.tree(axis).parents
    firsts = [parents[gap].first for gap in gaps]
    stops = np.where(is_open, [parents[gap].stop for gap in gaps], gaps + 1).tolist()
    return look.clicks(events.SetNode, axis=[axis] * len(gaps), first=firsts, stop=stops)


def _node_texts(level: Level, axis: str, gaps: np.ndarray, is_open: np.ndarray) -> list[str]:
    nodes = _described_nodes(level.fit, axis)
    parents = level.tree(axis).parents
    texts = []
    for gap, is_folded_by_click in zip(gaps.tolist(), is_open.tolist(), strict=True):
        title, dissimilarity, crosses_wall = nodes[gap]
        if level.remarks:
            title = look.plain(level.remarks.on(axis, parents[gap]).name) or title
        action = "zoom" if crosses_wall else "fold" if is_folded_by_click else "unfold"
        texts.append(f"<b>{title}</b><br>dissimilarity {dissimilarity}<br>Click to {action}")
    return texts


def _described_nodes(fit: GridFit, axis: str) -> list[tuple[str, str, bool]]:
    """Each node's title and dissimilarity, and whether it joins two texts. No level changes these."""
    known = _NODES.setdefault(fit, {})
    if axis not in known:
        tree = fit.hierarchy.segments if axis == "segment" else fit.hierarchy.clusters
        dissimilarities = np.diff(fit.hierarchy.costs)[tree.steps].tolist()
        known[axis] = [
            (
                look.plain(_title(fit, axis, node)),
                f"{dissimilarity:,.0f}",
                axis == "segment" and fit.crosses_wall(node),
            )
            for node, dissimilarity in zip(tree.parents, dissimilarities, strict=True)
        ]
    return known[axis]


def _title(fit: GridFit, axis: str, node: Node) -> str:
    if axis == "segment":
        return fit.text.range_label(fit.edges[node.first], fit.edges[node.stop])
    return f"{node.stop - node.first} fitted word groups"
