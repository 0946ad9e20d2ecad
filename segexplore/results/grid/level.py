"""One cut through a fit's two trees: the grid that is on screen."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy import sparse

from segexplore.errors import check_index
from segexplore.methods.grid.agreement import Regrouping, core_of, word_support
from segexplore.methods.grid.criterion import has_background
from segexplore.methods.grid.tree import Node, Tree
from segexplore.methods.grid.typicality import typicalities
from segexplore.methods.information import contributions
from segexplore.methods.likeness import Likeness
from segexplore.results.bookmark import Bookmark
from segexplore.results.grid.fitted import GridFit
from segexplore.results.remarks import Remark, Remarks
from segexplore.text.tokenized import TokenizedText
from segexplore.text.wording import plural
from segexplore.text.words.tokens import sum_rows

FIRM = 0.7  # From this support on, a cut or a cluster is drawn as firm.


@dataclass(frozen=True)
class Support:
    """How often refits agree: per fitted cut, and per node of the cluster tree.

    ``regroupings`` are the refits' word groups. A grid of values has ``members`` and no ``cuts``.
    ``parts`` is of the cuts between the main parts. An older file has none.
    """

    cuts: tuple[float, ...]
    clusters: Mapping[Node, float]
    n_refits: int
    tolerance: int
    seed: int = 0
    regroupings: list[Regrouping] = field(default_factory=list, compare=False)
    members: list[Regrouping] = field(default_factory=list, compare=False)
    parts: tuple[float, ...] = ()


@dataclass(frozen=True, eq=False)
class Level:
    """``segment_edges`` and ``cluster_edges`` count the leaves of the trees.

    A level ``is_chosen`` unless it is the fit as it came, which opens at a readable level instead.
    """

    fit: GridFit
    segment_edges: np.ndarray
    cluster_edges: np.ndarray
    remarks: Remarks = field(default_factory=Remarks)
    support: Support | None = None
    bookmark: Bookmark = field(default_factory=Bookmark)
    is_chosen: bool = False

    @classmethod
    def finest(cls, fit: GridFit) -> "Level":
        path = fit.hierarchy
        return cls(fit, path.segments.edges_after(0), path.clusters.edges_after(0))

    @property
    def text(self) -> TokenizedText:
        return self.fit.text

    @property
    def n_segments(self) -> int:
        return len(self.segment_edges) - 1

    @property
    def n_clusters(self) -> int:
        return len(self.cluster_edges) - 1

    @cached_property
    def edges(self) -> np.ndarray:
        """The first unit of each segment, and the end of the text."""
        return self.fit.edges[self.segment_edges]

    @cached_property
    def cluster_of(self) -> np.ndarray:
        return np.repeat(np.arange(self.n_clusters), np.diff(self.cluster_edges))[
            self.fit.cluster_of
        ]

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.cluster_of)

    @cached_property
    def counts(self) -> np.ndarray:
        rows = np.add.reduceat(self.fit.counts, self.segment_edges[:-1], axis=0)
        return np.add.reduceat(rows, self.cluster_edges[:-1], axis=1)

    @cached_property
    def cmi(self) -> np.ndarray:
        return contributions(self.counts)

    @cached_property
    def cost(self) -> float:
        return self.fit.kind.cost_of(self.counts, self.sizes, self.edges)

    @property
    def information_ratio(self) -> float:
        return 1.0 if self.is_finest else self.fit.ratio_of(self.cost)

    @property
    def information_kept(self) -> float:
        return 1.0 if self.is_finest else self.fit.kept_of(self.cmi.sum())

    @property
    def slider_ratio(self) -> float:
        return self.information_ratio if self.fit.follows_criterion else self.information_kept

    @property
    def is_finest(self) -> bool:
        return (self.n_segments, self.n_clusters) == self.fit.counts.shape

    @cached_property
    def background(self) -> int | None:
        """The cluster of the many terms that go with nothing in particular, if there is one."""
        listed = has_background(len(self.cluster_of), self.n_clusters, int(self.sizes.max()))
        return int(self.sizes.argmax()) if listed else None

    @cached_property
    def term_counts(self) -> sparse.csr_array:
        """Segments x terms."""
        return sum_rows(self.fit.term_counts, self.segment_edges)

    @cached_property
    def typicality(self) -> np.ndarray:
        return typicalities(self.fit.criterion, self.term_counts, self.counts, self.cluster_of)

    @cached_property
    def typical_terms(self) -> list[np.ndarray]:
        """The terms of each cluster, most typical first."""
        totals = self.text.tokens.term_totals
        # One sort key: the cluster, then typicality, with the count to break ties.
        order = np.argsort(
            2 * self.cluster_of - self.typicality - 1e-9 * totals / totals.max(), kind="stable"
        )
        return np.split(order, np.cumsum(self.sizes)[:-1])

    @cached_property
    def cut_strengths(self) -> np.ndarray:
        """The rise in cost if each cut were removed."""
        return self.fit.kind.cut_strengths(self)

    @cached_property
    def likeness(self) -> Likeness:
        return Likeness(self.term_counts)

    @property
    def cut_support(self) -> np.ndarray | None:
        if self.support is None or not self.fit.kind.has_cuts:
            return None
        return np.array(self.support.cuts)[self.segment_edges[1:-1] - 1]

    @cached_property
    def word_support(self) -> np.ndarray | None:
        if self.support is None or not self.support.regroupings:
            return None
        return word_support(self.typical_terms, self.support.regroupings, len(self.cluster_of))

    @cached_property
    def cores(self) -> list[np.ndarray] | None:
        """Per cluster, the typical terms that stay together in refits."""
        if self.word_support is None:
            return None
        return [
            terms[:0] if cluster == self.background else core_of(terms, self.word_support)
            for cluster, terms in enumerate(self.typical_terms)
        ]

    def has_findings_of(self, other: "Level") -> bool:
        """Whether this differs from another level of its fit only in detail and in what is written."""
        return self.support is other.support

    def is_firm(self, cluster: int) -> bool:
        """True until a test says otherwise. A test from format 1 knows only whole clusters."""
        if self.cores is not None:
            return bool(len(self.cores[cluster]))
        return self.support is None or self.support.clusters[self.node("cluster", cluster)] >= FIRM

    def tree(self, axis: str) -> Tree:
        return self.fit.hierarchy.segments if axis == "segment" else self.fit.hierarchy.clusters

    def leaf_edges(self, axis: str) -> np.ndarray:
        return self.segment_edges if axis == "segment" else self.cluster_edges

    def nodes(self, axis: str) -> list[Node]:
        return [Node(*pair) for pair in pairwise(self.leaf_edges(axis).tolist())]

    def node(self, axis: str, number: int) -> Node:
        edges = self.leaf_edges(axis)
        number = check_index(axis, number, len(edges) - 1)
        return Node(int(edges[number]), int(edges[number + 1]))

    def remark(self, axis: str, number: int) -> Remark:
        return self.remarks.on(axis, self.node(axis, number))

    def words(self, axis: str, number: int, count: int = 8) -> list[str]:
        """A segment's key words, or a cluster's typical ones."""
        terms = (
            self.fit.keywords(self.node(axis, number))
            if axis == "segment"
            else self.typical_terms[number]
        )
        return self.text.tokens.words[terms[:count]].tolist()

    def label(self, axis: str, number: int) -> str:
        """A segment's range, or the first words of a cluster or of its core."""
        if axis == "segment":
            return self.text.range_label(self.edges[number], self.edges[number + 1])
        terms = (
            self.cores[number]
            if self.cores and self.is_firm(number)
            else self.typical_terms[number]
        )
        words = ", ".join(self.text.tokens.words[terms[:3]])
        return f"background ({words})" if number == self.background else words

    def title(self, axis: str, number: int) -> str:
        name = self.remark(axis, number).name if self.remarks else ""
        return name or self.label(axis, number)

    def writing(self, axis: str, node: Node, **texts: str) -> "Level":
        """Set the ``name`` or the ``note`` of a node, at this level or any other."""
        shown = self.showing(axis, node)
        about = shown.label(axis, shown.nodes(axis).index(node))
        return replace(self, remarks=self.remarks.writing(self.fit, axis, node, about, **texts))

    def showing(self, axis: str, node: Node) -> "Level":
        """The nearest level at which this node is one part."""
        if node in self.nodes(axis):
            return self
        tree = self.tree(axis)
        return self.with_edges(axis, tree.folded(tree.unfolded(self.leaf_edges(axis), node), node))

    def segment_at(self, unit: int) -> int:
        return int(np.searchsorted(self.edges, unit, side="right")) - 1

    def middle_of(self, segment: int) -> int:
        return int(self.edges[segment] + self.edges[segment + 1] - 1) // 2

    def units_of(self, segment: int) -> range:
        return range(int(self.edges[segment]), int(self.edges[segment + 1]))

    def cluster_at(self, leaf: int) -> int:
        return int(np.searchsorted(self.cluster_edges, leaf, side="right")) - 1

    def with_edges(self, axis: str, edges: np.ndarray) -> "Level":
        if axis == "segment":
            return replace(self, segment_edges=edges, is_chosen=True)
        return replace(self, cluster_edges=edges, is_chosen=True)

    def fewest(self, axis: str) -> int:
        """The parts of the coarsest level. Texts side by side never merge."""
        return len(self.fit.kind.walls) + 1 if axis == "segment" else 1

    def with_count(self, axis: str, count: int) -> "Level":
        """Cut one tree anew, as near to this count as it can be, and leave the other."""
        tree = self.tree(axis)
        count = min(max(count, self.fewest(axis)), tree.n_leaves)
        return self.with_edges(axis, tree.edges_after(tree.merges_to_reach(count)))

    @property
    def last_step(self) -> int:
        return len(self.fit.merges_at_step) - 1

    def at_step(self, step: int) -> "Level":
        """The level of that number on the slider; 0 is the fitted grid."""
        path = self.fit.hierarchy
        done = int(self.fit.merges_at_step[min(step, self.last_step)])
        return replace(
            self,
            segment_edges=path.segments.edges_after(done),
            cluster_edges=path.clusters.edges_after(done),
            is_chosen=True,
        )

    def at_ratio(self, ratio: float) -> "Level":
        if ratio in (0, 1):
            return self.at_step(0 if ratio else self.last_step)
        return self.at_step(int(np.flatnonzero(self.fit.slider_ratios >= ratio - 1e-9).max()))

    def nearest_step(self) -> int:
        distance = np.log(self.fit.hierarchy.sizes[self.fit.merges_at_step] / self.counts.shape)
        return int(np.abs(distance).sum(axis=1).argmin())

    def to_open(self) -> "Level":
        """Where an explorer or a page starts."""
        return self if self.is_chosen else self.fit.kind.readable(self)

    def caption(self) -> str:
        """The level in plain words."""
        size = f"{plural(self.n_segments, self.fit.kind.segment_noun)} × {plural(self.n_clusters, 'word group')}"
        measure = "" if self.fit.follows_criterion else " of the mutual information"
        if self.fit.found_nothing:
            return size
        if self.slider_ratio < -0.005:
            return f"{size} do worse than no grid at all ({self.slider_ratio:.0%})"
        return f"{size} keep {abs(self.slider_ratio):.0%}{measure}"
