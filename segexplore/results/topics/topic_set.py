"""Topics and their documents, as the other layers see them. A timeline adds time to this."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self
from weakref import WeakKeyDictionary

import numpy as np
from threadpoolctl import threadpool_limits

from segexplore._version import __version__
from segexplore.errors import SegexploreError
from segexplore.methods.grid.tree import Node
from segexplore.methods.topics.extraction import (
    GIVEN,
    Recipe,
    Topic,
    overlaps_with_a_refit,
    top_terms,
)
from segexplore.methods.topics.material import Material
from segexplore.methods.topics.telling import name_of
from segexplore.parallel import affordable_jobs, in_parallel
from segexplore.progress import Report
from segexplore.results.bookmark import Bookmark
from segexplore.results.grid.level import FIRM, Level
from segexplore.results.remarks import Footprint, Remark, Remarks, closest_node
from segexplore.text.tokenized import TokenizedText

LEADING_WORDS = 10
_RESAMPLED = 0.9  # Each test of stability keeps this share of the passages.
_BYTES_PER_ENTRY = 150  # A refit takes about this much for each term of each document.
# Each key press in a name makes a new fit, and none of them should have to label its topics again.
_LABELS = WeakKeyDictionary[Topic, str]()


class KeptGrid(NamedTuple):
    """A grid that was fitted to these ``units`` of the collection, and worked on."""

    title: str
    units: np.ndarray
    level: Level


@dataclass(frozen=True, eq=False, kw_only=True)
class TopicSet:
    text: TokenizedText
    topics: list[Topic]
    recipe: Recipe
    shares: np.ndarray  # units x topics
    vectors: np.ndarray | None = None
    remarks: Remarks = field(default_factory=Remarks)
    version: str = __version__
    bookmark: Bookmark = field(default_factory=Bookmark)
    grids: tuple[KeptGrid, ...] = ()

    @property
    def material(self) -> Material:
        raise NotImplementedError

    def left_out(self) -> list[str]:
        raise NotImplementedError

    def documents(self, topic: int) -> np.ndarray:
        return self.topics[topic].documents

    def leading_terms(self, topic: int) -> np.ndarray:
        """A topic's name is made of the first of these."""
        return top_terms(self.material, self.documents(topic))[:LEADING_WORDS]

    def has_findings_of(self, other: Self) -> bool:
        """Whether this differs from another fit of the same topics only in what is written."""
        return self.topics is other.topics

    def caveats(self) -> list[str]:
        """What a reader must know before believing the topics."""
        count = sum(topic.n_merged for topic in self.topics)
        if count < (self.recipe.n_topics or 0):
            return [f"Only {count} of the {self.recipe.n_topics} topics asked for have documents."]
        return []

    @property
    def loses_merges_in_refit(self) -> bool:
        """The user's own matrix is not fitted again, so its merges stay."""
        return self.recipe.model != GIVEN and any(topic.n_merged > 1 for topic in self.topics)

    def merged(self, numbers: Iterable[int]) -> Self:
        """These topics as one, in the place of the first. It keeps the first name among them."""
        first, *others = chosen = sorted(set(numbers))
        if not others:
            raise SegexploreError("Give at least two different topics to merge.")
        documents = np.unique(np.concatenate([self.documents(number) for number in chosen]))
        topics = list(self.topics)
        shares = self.shares.copy()
        n_merged = sum(self.topics[number].n_merged for number in chosen)
        topics[first] = Topic(documents, top_terms(self.material, documents), n_merged)
        shares[:, first] = shares[:, chosen].sum(axis=1)
        kept = [number for number in range(len(topics)) if number not in others]
        heir = next((number for number in chosen if self.remark(number).title), first)
        places = {Node(old, old + 1): Node(new, new + 1) for new, old in enumerate(kept)}
        places[Node(heir, heir + 1)] = places.pop(Node(first, first + 1))
        remarks = [
            replace(remark, place=remark.place and places.get(remark.place))
            for remark in self.remarks
        ]
        return replace(
            self,
            topics=[replace(topics[number], colour=self.colour(number)) for number in kept],
            shares=shares[:, kept],
            remarks=Remarks(tuple(remarks)),
        )

    def with_support(self, n_refits: int, seed: int, report: Report) -> Self:
        if self.recipe.model == GIVEN:
            raise SegexploreError(
                "These topics are from your own matrix, so there is no model to refit."
            )
        random = np.random.default_rng(seed)
        material = self.material
        size = int(np.ceil(_RESAMPLED * material.n_passages))
        jobs = []
        for _ in range(n_refits):
            recipe = replace(self.recipe, seed=int(random.integers(2**31)))
            passages = random.permutation(material.n_passages)[:size]
            jobs.append((material, passages, self.topics, recipe, self.vectors))
        n_jobs = affordable_jobs(_BYTES_PER_ENTRY * material.text.tokens.counts.nnz)
        # The refits share the cores. The models' warnings are noise, and threads cannot silence them apart.
        with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
            overlaps = list(
                in_parallel(
                    overlaps_with_a_refit, jobs, n_jobs, report, "threads", stage="Refitting"
                )
            )
        supports = np.mean(overlaps, axis=0).tolist()
        topics = [replace(topic, support=s) for topic, s in zip(self.topics, supports, strict=True)]
        return replace(self, topics=topics)

    def words(self, terms: np.ndarray) -> list[str]:
        return self.text.tokens.words[terms].tolist()

    def remark(self, topic: int) -> Remark:
        return self.remarks.on("topic", Node(topic, topic + 1))

    def writing(self, kind: str, node: Node, **texts: str) -> Self:
        """Set the ``name`` or the ``note`` of the topic ``node.first``."""
        about = self.label(node.first)
        return replace(self, remarks=self.remarks.writing(self, kind, node, about, **texts))

    def footprint(self, kind: str, node: Node) -> Footprint:
        return frozenset(self.documents(node.first).tolist())

    def most_like(self, kind: str, footprint: Footprint) -> tuple[Node, float]:
        members = np.array(list(footprint))
        shared = np.array([np.isin(topic.documents, members).sum() for topic in self.topics])
        sizes = np.array([len(topic.documents) for topic in self.topics])
        nodes = [Node(topic, topic + 1) for topic in range(len(self.topics))]
        return closest_node(nodes, shared, sizes, len(members))

    def colour(self, topic: int) -> int:
        colour = self.topics[topic].colour
        return topic if colour is None else colour

    def title(self, topic: int) -> str:
        return self.remark(topic).name or self.label(topic)

    def label(self, topic: int) -> str:
        own = self.topics[topic]
        if own not in _LABELS:
            documents = self.documents(topic)
            terms = self.leading_terms(topic) if len(documents) else documents
            _LABELS[own] = ", ".join(name_of(self.text, documents, terms, 3))
        return _LABELS[own]

    def marked_title(self, topic: int) -> str:
        """With a question mark if refits seldom find the topic."""
        support = self.topics[topic].support
        return self.title(topic) if support is None or support >= FIRM else f"? {self.title(topic)}"
