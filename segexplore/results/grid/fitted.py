"""A fitted grid with its hierarchy: what all of its levels share."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy import sparse

from segexplore.methods.grid.criterion import Criterion
from segexplore.methods.grid.hierarchy import Hierarchy, build_hierarchy
from segexplore.methods.grid.tree import Node
from segexplore.methods.information import cell_counts, excess
from segexplore.methods.parts import Margin
from segexplore.results.grid.settings import Settings
from segexplore.results.remarks import Footprint, closest_node
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.grouping import walls_of
from segexplore.text.words.tokens import sum_rows

if TYPE_CHECKING:
    from segexplore.results.grid.kinds.one_text import OneText
    from segexplore.results.grid.method_table import Method

_KEYWORDS = 8
_NO_GAIN = 1e-6  # A gain below this many nats is only rounding.


class UneditedCuts(NamedTuple):
    """A fit's cuts before some were added or removed by hand, so that an edit can be taken back."""

    edges: np.ndarray
    hierarchy: Hierarchy
    margins: tuple[Margin, ...]


@dataclass(frozen=True, eq=False)
class GridFit:
    """``edges`` are units. Clusters are numbered in the order of their tree's leaves."""

    text: TokenizedText
    edges: np.ndarray
    cluster_of: np.ndarray
    hierarchy: Hierarchy
    settings: Settings
    vectors: np.ndarray | None = None
    margins: tuple[Margin, ...] = ()  # Main parts have one for each cut.
    unedited: UneditedCuts | None = None
    _keywords: dict[Node, list[int]] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def build(
        cls,
        text: TokenizedText,
        edges: np.ndarray,
        cluster_of: np.ndarray,
        settings: Settings,
        segment_order: Sequence[int] | None = None,
        vectors: np.ndarray | None = None,
    ) -> "GridFit":
        counts = cell_counts(sum_rows(text.tokens.counts, edges), cluster_of)
        criterion = Criterion(text.tokens.term_totals)
        walls = np.flatnonzero(np.isin(edges[1:-1], walls_of(text, settings.within))).tolist()
        hierarchy, order = build_hierarchy(
            criterion, counts, np.bincount(cluster_of), segment_order, walls
        )
        return cls(text, edges, np.argsort(order)[cluster_of], hierarchy, settings, vectors)

    @cached_property
    def criterion(self) -> Criterion:
        return Criterion(self.text.tokens.term_totals)

    @cached_property
    def kind(self) -> "OneText":
        """What this grid is of. All that differs between the kinds of grid is asked of it."""
        from segexplore.results.grid.kinds import kind_of  # A kind makes fits, so it imports this.

        return kind_of(self)

    @property
    def method(self) -> "Method":
        from segexplore.results.grid.method_table import METHODS  # So does a method.

        return METHODS[self.settings.method]

    @cached_property
    def null_cost(self) -> float:
        whole = self.counts.sum(keepdims=True)
        return self.kind.cost_of(whole, np.array([len(self.cluster_of)]), self.edges[[0, -1]])

    @cached_property
    def term_counts(self) -> sparse.csr_array:
        """Segments x terms."""
        return sum_rows(self.text.tokens.counts, self.edges)

    @cached_property
    def counts(self) -> np.ndarray:
        return cell_counts(self.term_counts, self.cluster_of)

    @property
    def was_free(self) -> bool:
        """Whether the text alone decided the cuts and their number."""
        settings = self.settings
        return settings.n_segments is None and self.method.seeks_cuts and not settings.revisions

    @property
    def found_nothing(self) -> bool:
        return self.was_free and len(self.edges) == 2

    @property
    def follows_criterion(self) -> bool:
        """If not, the information ratio means little, and levels go by information kept."""
        return self.kind.follows_criterion and self.gain > _NO_GAIN

    @property
    def gain(self) -> float:
        """What the fitted grid saves over a single cell, in nats."""
        return float(self.null_cost - self.hierarchy.costs[0])

    def ratio_of(self, cost: float) -> float:
        if self.gain <= _NO_GAIN:
            return 1.0
        return float((self.null_cost - cost) / self.gain)

    def kept_of(self, information: float) -> float:
        fitted = self.hierarchy.information[0]
        return min(1.0, max(0.0, float(information / fitted))) if fitted > 1e-12 else 1.0

    @cached_property
    def merges_at_step(self) -> np.ndarray:
        """The number of merges made at each step of the slider, which stops before any wall."""
        merges = self.hierarchy.merges_at_step
        return merges[self.hierarchy.sizes[merges, 0] > len(self.kind.walls)]

    @cached_property
    def slider_ratios(self) -> np.ndarray:
        """What the slider shows at each step: the information ratio, or the information kept."""
        if self.follows_criterion:
            costs = self.hierarchy.costs[self.merges_at_step]
            return np.array([self.ratio_of(cost) for cost in costs])
        information = self.hierarchy.information[self.merges_at_step]
        return np.array([self.kept_of(value) for value in information])

    def units_of(self, node: Node) -> range:
        return range(int(self.edges[node.first]), int(self.edges[node.stop]))

    def crosses_wall(self, node: Node) -> bool:
        """Whether this node of the segments' tree would join two texts."""
        units = self.units_of(node)
        walls = self.kind.walls
        return bool(((walls > units.start) & (walls < units.stop)).any())

    def footprint(self, kind: str, node: Node) -> Footprint:
        if kind == "segment":
            return self.kind.footprint_of(self.units_of(node))
        is_inside = (self.cluster_of >= node.first) & (self.cluster_of < node.stop)
        return frozenset(self.text.tokens.terms[is_inside])

    def most_like(self, kind: str, footprint: Footprint) -> tuple[Node, float]:
        """Segments are alike by their units, and clusters by the occurrences of their terms."""
        if kind == "segment":
            shared, size = self.kind.overlaps(footprint)
            nodes = [node for node in self.hierarchy.segments.nodes if not self.crosses_wall(node)]
            return closest_node(nodes, shared, np.diff(self.edges), size)
        tokens = self.text.tokens
        is_inside = np.array([term in footprint for term in tokens.terms])
        shared = np.bincount(self.cluster_of, tokens.term_totals * is_inside)
        nodes = self.hierarchy.clusters.nodes
        return closest_node(nodes, shared, self.counts.sum(axis=0), shared.sum())

    def keywords(self, node: Node) -> list[int]:
        """The terms that are most in excess in a run of fitted segments."""
        if node not in self._keywords:
            matrix = self.term_counts
            entries = slice(matrix.indptr[node.first], matrix.indptr[node.stop])
            counts = np.bincount(matrix.indices[entries], matrix.data[entries])
            self._keywords[node] = self.key_terms(counts, _KEYWORDS).tolist()
        return self._keywords[node]

    def key_terms(self, counts: np.ndarray, count: int) -> np.ndarray:
        totals = self.text.tokens.term_totals
        terms = np.flatnonzero(counts)
        scores = excess(counts[terms], totals[terms] * counts.sum() / totals.sum())
        return terms[np.lexsort((-counts[terms], -scores.round(9)))[:count]]
