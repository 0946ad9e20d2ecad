"""What a user has added to a grid: names, notes and named ranges."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from segexplore.methods.grid.tree import Node, best_matches
from segexplore.results.grid.fitted import GridFit
from segexplore.text.tokenized import Span

AXES = ("segment", "cluster")
_SAME_PART = 0.5  # the Jaccard index from which a part of a new fit inherits a name


class Remark(NamedTuple):
    name: str = ""
    note: str = ""
    # What it was first written on, in words: all that is left if a refit has no such part.
    about: str = ""


@dataclass(frozen=True)
class Annotations:
    remarks: Mapping[tuple[str, Node], Remark] = field(default_factory=dict)
    unplaced: tuple[tuple[str, Remark], ...] = ()
    ranges: tuple[Span, ...] = ()

    def on(self, axis: str, node: Node) -> Remark:
        return self.remarks.get((axis, node), Remark())

    def related(self, axis: str, node: Node) -> list[tuple[str, Remark]]:
        """The remarks on the nodes above and below this one."""
        return [
            ("includes" if node.contains(other) else "part of", remark)
            for (its_axis, other), remark in self.remarks.items()
            if its_axis == axis and other != node and (node.contains(other) or other.contains(node))
        ]

    def with_remark(self, axis: str, node: Node, remark: Remark) -> "Annotations":
        remarks = {**self.remarks, (axis, node): remark}
        return replace(self, remarks={key: r for key, r in remarks.items() if r.name or r.note})

    def since(self, earlier: "Annotations") -> "Annotations":
        """What was written after ``earlier``."""
        return Annotations(
            {
                key: remark
                for key, remark in self.remarks.items()
                if earlier.remarks.get(key) != remark
            },
            self.unplaced[len(earlier.unplaced) :],
            tuple(span for span in self.ranges if span not in earlier.ranges),
        )

    def joined(self, later: "Annotations") -> "Annotations":
        ranges = {span.name: span for span in self.ranges + later.ranges}
        remarks = {**self.remarks, **later.remarks}
        return Annotations(remarks, self.unplaced + later.unplaced, tuple(ranges.values()))

    def carried(self, old: GridFit, new: GridFit, offset: int = 0) -> "Annotations":
        """Move each remark to the most similar node of a refit, or else keep it as unplaced.

        The new fit's text starts at the old one's unit ``offset``.
        """
        remarks: dict[tuple[str, Node], Remark] = {}
        unplaced = list(self.unplaced)
        for (axis, node), remark in self.remarks.items():
            tree = new.hierarchy.segments if axis == "segment" else new.hierarchy.clusters
            overlap = (
                segment_overlap(old, new, offset)
                if axis == "segment"
                else cluster_overlap(old, new)
            )
            (match,), (likeness,) = best_matches([node], tree.nodes, *overlap)
            if likeness >= _SAME_PART and (axis, tree.nodes[match]) not in remarks:
                remarks[axis, tree.nodes[match]] = remark
            else:
                unplaced.append((axis, remark))
        ranges = []
        for name, start, stop in self.ranges:
            if offset <= start and stop <= offset + len(new.text):
                ranges.append(Span(name, start - offset, stop - offset))
            else:
                unplaced.append(("range", Remark(name, about=old.text.range_label(start, stop))))
        return Annotations(remarks, tuple(unplaced), tuple(ranges))


def segment_overlap(
    old: GridFit, new: GridFit, offset: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    mine, theirs = old.edges[:, None], new.edges + offset
    shared = np.minimum(mine[1:], theirs[1:]) - np.maximum(mine[:-1], theirs[:-1])
    return np.maximum(shared, 0), np.diff(old.edges), np.diff(new.edges)


def cluster_overlap(old: GridFit, new: GridFit) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The occurrences of the terms that both fits have, by old and new cluster."""
    tokens = new.text.tokens
    _, in_old, in_new = np.intersect1d(
        old.text.tokens.terms, tokens.terms, assume_unique=True, return_indices=True
    )
    shared = np.zeros((old.counts.shape[1], new.counts.shape[1]))
    np.add.at(shared, (old.cluster_of[in_old], new.cluster_of[in_new]), tokens.term_totals[in_new])
    return shared, shared.sum(axis=1), shared.sum(axis=0)
