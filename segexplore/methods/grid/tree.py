"""A binary tree over a row of leaves, described by when each gap between two leaves closes."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np


class Node(NamedTuple):
    """The leaves from ``first`` up to ``stop``."""

    first: int
    stop: int

    def contains(self, other: "Node") -> bool:
        return self.first <= other.first and other.stop <= self.stop


@dataclass(frozen=True, eq=False)
class Tree:
    """``steps[g]`` numbers the merge that closes the gap between the leaves g and g + 1.

    A cut through the tree is written as *edges*: 0, each open gap + 1, and the number of leaves.
    """

    steps: np.ndarray

    @property
    def n_leaves(self) -> int:
        return len(self.steps) + 1

    @cached_property
    def gaps_in_order(self) -> list[int]:
        return np.argsort(self.steps).tolist()

    @cached_property
    def parents(self) -> list[Node]:
        """For each gap, the node that closing it makes."""
        firsts = list(range(-1, self.n_leaves))
        stops = list(range(1, self.n_leaves + 1))
        parents = [Node(0, 0)] * len(self.steps)
        for gap in self.gaps_in_order:
            first, stop = parents[gap] = Node(firsts[gap + 1], stops[gap + 1])
            firsts[stop] = first
            stops[first] = stop
        return parents

    @property
    def nodes(self) -> list[Node]:
        return [Node(leaf, leaf + 1) for leaf in range(self.n_leaves)] + self.parents

    def edges_after(self, n_merges: int) -> np.ndarray:
        return np.flatnonzero(np.concatenate([[True], self.steps >= n_merges, [True]]))

    def merges_to_reach(self, n_parts: int) -> int:
        """How many merges of the whole path it takes until this tree has ``n_parts``."""
        closed = self.n_leaves - n_parts
        return int(self.steps[self.gaps_in_order[closed - 1]]) + 1 if closed else 0

    def folded(self, edges: np.ndarray, node: Node) -> np.ndarray:
        return edges[(edges <= node.first) | (edges >= node.stop)]

    def unfolded(self, edges: np.ndarray, node: Node) -> np.ndarray:
        """Open the node, and the nodes above it."""
        above = [gap + 1 for gap, parent in enumerate(self.parents) if parent.contains(node)]
        return np.union1d(edges, np.array(above, dtype=edges.dtype))

    def completed(self, edges: np.ndarray) -> np.ndarray:
        """These edges, with those that must be open for each part between them to be a node."""
        ends = [end for edge in edges[1:-1] for end in self.parents[edge - 1]]
        more = np.union1d(edges, np.array(ends, dtype=edges.dtype))
        return edges if len(more) == len(edges) else self.completed(more)

    def first_child(self, node: Node) -> Node | None:
        inside = self.steps[node.first : node.stop - 1]
        return Node(node.first, node.first + int(inside.argmax()) + 1) if len(inside) else None

    def parent(self, node: Node) -> Node | None:
        sides = [gap for gap in (node.first - 1, node.stop - 1) if 0 <= gap < len(self.steps)]
        return self.parents[min(sides, key=self.steps.__getitem__)] if sides else None


def best_matches(
    nodes: list[Node],
    others: list[Node],
    shared: np.ndarray,
    sizes: np.ndarray,
    other_sizes: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """For each node, which of another tree's nodes is most like it, and their Jaccard index.

    ``shared`` is what each pair of leaves has in common, and ``sizes`` what each leaf holds.
    """
    (first, stop) = np.array(nodes).T
    (other_first, other_stop) = np.array(others).T
    summed = np.pad(shared.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    rows = summed[stop] - summed[first]
    common = rows[:, other_stop] - rows[:, other_first]
    mine, theirs = (np.concatenate([[0], np.cumsum(held)]) for held in (sizes, other_sizes))
    union = (mine[stop] - mine[first])[:, None] + theirs[other_stop] - theirs[other_first] - common
    jaccard = common / np.maximum(union, 1e-12)
    return jaccard.argmax(axis=1), jaccard.max(axis=1)
