"""The two merge trees. What is open at this level stands above a dashed line."""

import numpy as np

from segexplore.figures import theme
from segexplore.figures.theme import Figure
from segexplore.grid.level import Level
from segexplore.grid.tree import Tree

_CUT_HEIGHT = 0.33
HEIGHTS = (0.0, 1.08)


def leaf_places(level: Level, axis: str, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The leaves to draw, and where: segments along the text, clusters within their rows."""
    if axis == "segment":
        edges = level.fit.edges
        return np.arange(len(edges) - 1), (edges[:-1] + edges[1:]) / 2
    leaves = [np.arange(*level.node(axis, cluster)) for cluster in rows.tolist()]
    places = [row - 0.5 + (np.arange(len(own)) + 0.5) / len(own) for row, own in enumerate(leaves)]
    return np.concatenate(leaves), np.concatenate(places)


def tree_traces(level: Level, axis: str, rows: np.ndarray, axes: tuple[str, str]) -> list[Figure]:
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

    along, up = np.full((2, len(gaps), 5), np.nan)
    tips = {leaf: (place, 0.0) for leaf, place in enumerate(places.tolist())}
    for gap in tree.gaps_in_order:
        first = tree.parents[gap].first
        (left, left_height), (right, right_height) = tips[first], tips.pop(gap + 1)
        along[gap, :4] = left, left, right, right
        up[gap, :4] = left_height, heights[gap], heights[gap], right_height
        tips[first] = (left + right) / 2, heights[gap]

    extent = (0, len(level.contents)) if axis == "segment" else (-0.5, len(rows) - 0.5)
    traces = [
        theme.lines(along[~is_open], up[~is_open], theme.FAINT),
        theme.lines(along[is_open], up[is_open], theme.GREY),
        theme.lines(extent, [_CUT_HEIGHT] * 2, theme.ACCENT, dash="dot"),
        {
            "type": "scatter",
            "mode": "markers",
            "x": (along[:, 0] + along[:, 3]) / 2,
            "y": heights,
            "marker": {
                "color": theme.GREY,
                "line": {"width": 0},
                "size": np.where(is_open | is_part, 5 if len(parts) < 80 else 2, 0),
            },
            "customdata": gaps,
            "text": _node_texts(level, axis, gaps, is_open),
            "hoverinfo": "text",
            "meta": {"kind": f"{axis} node"},
        },
    ]
    for trace in traces:
        trace["xaxis"], trace["yaxis"] = axes
        if axis == "cluster":
            trace["x"], trace["y"] = trace["y"], trace["x"]
    return traces


def _node_texts(level: Level, axis: str, gaps: np.ndarray, is_open: np.ndarray) -> list[str]:
    fit, tree = level.fit, level.tree(axis)
    dissimilarities = np.diff(fit.hierarchy.costs)[tree.steps].tolist()
    edges, texts = fit.edges.tolist(), []
    for gap, opened in zip(gaps.tolist(), is_open.tolist(), strict=True):
        node = tree.parents[gap]
        title = level.annotations.on(axis, node).name or (
            fit.contents.range_label(edges[node.first], edges[node.stop])
            if axis == "segment"
            else f"{node.stop - node.first} fitted word groups"
        )
        texts.append(
            f"<b>{theme.plain(title)}</b><br>dissimilarity {dissimilarities[gap]:,.1f} nats"
            f"<br>Click to {'fold' if opened else 'unfold'}"
        )
    return texts
