"""A fitted grid with its hierarchy: what all of its levels share."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy import sparse

from segexplore._version import __version__
from segexplore.methods.grid.criterion import Criterion
from segexplore.methods.grid.hierarchy import Hierarchy, build_hierarchy
from segexplore.methods.grid.tree import Node
from segexplore.methods.information import cell_counts, excess
from segexplore.methods.parts import Margin
from segexplore.results.remarks import Footprint, closest_node
from segexplore.text.tokenized import Span, TokenizedText
from segexplore.text.units.grouping import grouping_by, walls_of
from segexplore.text.words.tokens import sum_rows

_KEYWORDS = 8
_NO_GAIN = 1e-6  # nats; rounding alone gives less


@dataclass(frozen=True)
class Settings:
    """How a grid was made. ``method`` is the one used, and ``reason`` says why."""

    method: str = "grid"
    requested: str = "auto"
    reason: str = ""
    n_segments: int | None = None
    seed: int = 0
    effort: float = 1.0
    embedded: bool = False
    interrupted: bool = False
    version: str = __version__
    by: str = ""  # the column whose values are grouped, in place of cutting the text
    within: str = ""  # the column whose changes no segment crosses
    is_main_parts: bool = False


@dataclass(frozen=True, eq=False)
class GridFit:
    """``edges`` are units. Clusters are numbered in the order of their tree's leaves."""

    text: TokenizedText
    edges: np.ndarray
    cluster_of: np.ndarray
    hierarchy: Hierarchy
    settings: Settings
    vectors: np.ndarray | None = None
    margins: tuple[Margin, ...] = ()  # per cut, of main parts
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
    def _value_criterion(self) -> Criterion:
        return Criterion(np.diff(self.text.tokens.counted_before[self._value_edges]))

    @cached_property
    def _value_edges(self) -> np.ndarray:
        return np.array([0, *(span.stop for span in self.text.sections)])

    def cost_of(self, counts: np.ndarray, sizes: np.ndarray, edges: np.ndarray) -> float:
        if not self.settings.by:
            return self.criterion.cost(counts, sizes)
        value_sizes = np.diff(np.searchsorted(self._value_edges, edges))
        return self.criterion.paired_cost(self._value_criterion, counts, sizes, value_sizes)

    @cached_property
    def null_cost(self) -> float:
        whole = self.counts.sum(keepdims=True)
        return self.cost_of(whole, np.array([len(self.cluster_of)]), self.edges[[0, -1]])

    @cached_property
    def texts(self) -> list[Span]:
        """The texts that lie side by side, if the fit was made ``within`` them."""
        if not self.settings.within:
            return []
        grouping = grouping_by(self.text, self.settings.within)
        ends = [0, *walls_of(self.text, self.settings.within).tolist(), len(self.text)]
        firsts = (
            np.searchsorted(
                self.text.tokens.counted_before, self.text.tokens.counted_before[ends[:-1]], "right"
            )
            - 1
        )
        return [
            Span(grouping.names[grouping.codes[first]], *pair)
            for first, pair in zip(firsts, pairwise(ends), strict=True)
        ]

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
        return (
            settings.n_segments is None
            and settings.method != "given"
            and not settings.is_main_parts
        )

    @property
    def found_nothing(self) -> bool:
        return self.was_free and len(self.edges) == 2

    @property
    def follows_criterion(self) -> bool:
        """If not, the information ratio means little, and levels go by information kept."""
        return (
            self.settings.method == "grid"
            and not self.settings.is_main_parts
            and self.gain > _NO_GAIN
        )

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
    def shares(self) -> np.ndarray:
        """What the slider shows at each level: the information ratio, or the information kept."""
        path = self.hierarchy
        if self.follows_criterion:
            return np.array([self.ratio_of(cost) for cost in path.costs[path.merges_at_step]])
        return np.array([self.kept_of(value) for value in path.information[path.merges_at_step]])

    def footprint(self, kind: str, node: Node) -> Footprint:
        if kind == "segment":
            units = range(int(self.edges[node.first]), int(self.edges[node.stop]))
            return (
                frozenset(s.name for s in self.text.sections if s.start in units)
                if self.settings.by
                else units
            )
        is_inside = (self.cluster_of >= node.first) & (self.cluster_of < node.stop)
        return frozenset(self.text.tokens.terms[is_inside])

    def most_like(self, kind: str, footprint: Footprint) -> tuple[Node, float]:
        """Segments are alike by their units, and clusters by the occurrences of their terms."""
        if isinstance(footprint, range):
            shared = np.diff(self.edges.clip(footprint.start, footprint.stop))
            nodes = self.hierarchy.segments.nodes
            return closest_node(nodes, shared, np.diff(self.edges), len(footprint))
        if kind == "segment":
            spans = [span for span in self.text.sections if span.name in footprint]
            leaves = np.searchsorted(self.edges, [span.start for span in spans], side="right") - 1
            shared = np.bincount(
                leaves, [span.stop - span.start for span in spans], len(self.edges) - 1
            )
            return closest_node(
                self.hierarchy.segments.nodes, shared, np.diff(self.edges), shared.sum()
            )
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
        totals, terms = self.text.tokens.term_totals, np.flatnonzero(counts)
        scores = excess(counts[terms], totals[terms] * counts.sum() / totals.sum())
        return terms[np.lexsort((-counts[terms], -scores.round(9)))[:count]]
