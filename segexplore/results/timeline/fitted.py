"""A segmented collection, as the other layers see it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from segexplore._version import __version__
from segexplore.errors import SegexploreError
from segexplore.methods.grid.tree import Node
from segexplore.methods.topics import scores
from segexplore.methods.topics.clock import Clock
from segexplore.methods.topics.extraction import (
    GIVEN,
    TOP_WORDS,
    Recipe,
    Topic,
    given_topics,
    modelled_topics,
    overlaps_with_a_refit,
    usable_documents,
)
from segexplore.methods.topics.segmenting import Segmentation, segment_topic
from segexplore.methods.topics.settings import TopicSettings
from segexplore.methods.topics.telling import name_of, telling_terms
from segexplore.progress import Report, silent
from segexplore.results.bookmark import Bookmark
from segexplore.results.grid.level import FIRM, Level
from segexplore.results.remarks import Footprint, Remark, Remarks, closest_node
from segexplore.text.tokenized import TokenizedText
from segexplore.text.wording import plural
from segexplore.text.words.tokens import sum_rows

LEADING_WORDS = 10
# Each key press in a name makes a new fit, and none of them should have to cut the baseline again.
_BASELINES = WeakKeyDictionary[Segmentation, Segmentation]()


class KeptGrid(NamedTuple):
    """A grid that was fitted to these ``units`` of the collection, and worked on."""

    title: str
    units: np.ndarray
    level: Level


@dataclass(frozen=True, eq=False)
class TopicFit:
    text: TokenizedText
    topics: list[Topic]
    segmentations: list[Segmentation]
    recipe: Recipe
    shares: np.ndarray  # units x topics
    vectors: np.ndarray | None = None
    remarks: Remarks = field(default_factory=Remarks)
    version: str = __version__
    bookmark: Bookmark = field(default_factory=Bookmark)
    grids: tuple[KeptGrid, ...] = ()

    _labels: dict[int, str] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def build(
        cls,
        text: TokenizedText,
        recipe: Recipe,
        settings: TopicSettings,
        report: Report,
        *,
        vectors: np.ndarray | None = None,
        given: Any = None,
    ) -> "TopicFit":
        if recipe.model == GIVEN:
            topics, shares = given_topics(text, given, recipe.threshold)
        else:
            topics, shares = modelled_topics(text, recipe, vectors, report)
        clock = Clock(text.times[: text.n_dated])
        segmentations = []
        for done, topic in enumerate(topics):
            report(0.8 + 0.2 * done / len(topics), "Segmenting topics")
            segmentations.append(segment_topic(text, clock, topic.documents, settings))
        return cls(text, topics, segmentations, recipe, shares, vectors)

    def merged(self, numbers: Iterable[int]) -> "TopicFit":
        """These topics as one, in the place of the first. It keeps the first name among them."""
        first, *others = chosen = sorted(set(numbers))
        if not others:
            raise SegexploreError("Give at least two different topics to merge.")
        documents = np.unique(np.concatenate([self.documents(number) for number in chosen]))
        topics = list(self.topics)
        segmentations = list(self.segmentations)
        shares = self.shares.copy()
        n_merged = sum(self.topics[number].n_merged for number in chosen)
        topics[first] = Topic(documents, telling_terms(self.text, documents)[:TOP_WORDS], n_merged)
        segmentations[first] = segment_topic(
            self.text, self.clock, documents, segmentations[first].settings
        )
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
            segmentations=[segmentations[number] for number in kept],
            shares=shares[:, kept],
            remarks=Remarks(tuple(remarks)),
        )

    def with_support(self, n_refits: int, seed: int, report: Report) -> "TopicFit":
        if self.recipe.model == GIVEN:
            raise SegexploreError(
                "These topics are from your own matrix, so there is no model to refit."
            )
        random = np.random.default_rng(seed)
        overlaps = []
        for done in range(n_refits):
            report(done / n_refits, "Refitting")
            recipe = replace(self.recipe, seed=int(random.integers(2**31)))
            overlaps.append(
                overlaps_with_a_refit(self.text, self.topics, recipe, self.vectors, random)
            )
        supports = np.mean(overlaps, axis=0).tolist()
        topics = [replace(topic, support=s) for topic, s in zip(self.topics, supports, strict=True)]
        return replace(self, topics=topics)

    @cached_property
    def clock(self) -> Clock:
        return Clock(self.text.times[: self.text.n_dated])

    @cached_property
    def baseline(self) -> "TopicFit":
        """The same topics, cut by the paper's baseline."""
        for topic, cutting in zip(self.topics, self.segmentations, strict=True):
            if cutting not in _BASELINES:
                settings = cutting.settings.changed(method="baseline")
                _BASELINES[cutting] = segment_topic(
                    self.text, self.clock, topic.documents, settings
                )
        return replace(self, segmentations=[_BASELINES[cutting] for cutting in self.segmentations])

    def resegmented(
        self, topics: Iterable[int], changes: dict[str, Any], report: Report = silent
    ) -> "TopicFit":
        segmentations = list(self.segmentations)
        numbers = list(topics)
        for done, topic in enumerate(numbers):
            report(done / len(numbers), "Segmenting topics")
            settings = segmentations[topic].settings.changed(**changes)
            segmentations[topic] = segment_topic(
                self.text, self.clock, self.topics[topic].documents, settings
            )
        return replace(self, segmentations=segmentations)

    def has_findings_of(self, other: "TopicFit") -> bool:
        """Whether this differs from another fit of the same topics only in what is written."""
        return self.topics is other.topics and self.segmentations is other.segmentations

    def words(self, terms: np.ndarray) -> list[str]:
        return self.text.tokens.words[terms].tolist()

    def remark(self, topic: int) -> Remark:
        return self.remarks.on("topic", Node(topic, topic + 1))

    def writing(self, kind: str, node: Node, **texts: str) -> "TopicFit":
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
        if topic not in self._labels:
            documents = self.documents(topic)
            terms = (
                telling_terms(self.text, documents)[:LEADING_WORDS] if len(documents) else documents
            )
            self._labels[topic] = ", ".join(name_of(self.text, documents, terms, 3))
        return self._labels[topic]

    def marked_title(self, topic: int) -> str:
        """With a question mark if refits seldom find the topic."""
        support = self.topics[topic].support
        return self.title(topic) if support is None or support >= FIRM else f"? {self.title(topic)}"

    def has_no_change(self, topic: int) -> bool:
        """Whether a change was sought by the one method that may find none."""
        cutting = self.segmentations[topic]
        return (
            cutting.used.method == "grid"
            and cutting.settings.n_segments != 1
            and len(cutting.keywords) == 1
        )

    def at_the_limit(self) -> str:
        """Says how many topics may have more changes than they were allowed periods; else empty."""
        count = sum(
            cutting.used.method == "grid" and len(cutting.keywords) == cutting.used.n_segments > 2
            for cutting in self.segmentations
        )
        return f"{plural(count, 'topic')} reached the most periods allowed" if count else ""

    def caveats(self) -> list[str]:
        """What a reader must know before believing the timeline."""
        said = []
        count = sum(topic.n_merged for topic in self.topics)
        if count < (self.recipe.n_topics or 0):
            said.append(
                f"Only {count} of the {self.recipe.n_topics} topics asked for have documents."
            )
        methods = sorted({cutting.used.method for cutting in self.segmentations} - {"grid"})
        if methods:
            said.append(
                f"Cuts by {' and '.join(methods)} are no evidence of change: such a method always cuts."
            )
        if strays := self.clock.strays:
            named = [f"{self.text.labels[unit]} ({self.text.places[unit]})" for unit in strays[:3]]
            said.append(
                f"Not drawn, with a date far from all others: {plural(len(strays), 'document')}, "
                f"{'such as ' if strays[3:] else ''}{'; '.join(named)}."
            )
        return said

    def documents(self, topic: int, segment: int | None = None) -> np.ndarray:
        documents = self.topics[topic].documents
        edges = self.segmentations[topic].edges
        return documents if segment is None else documents[edges[segment] : edges[segment + 1]]

    def segment_at(self, topic: int, unit: int) -> int | None:
        """The segment of a topic that holds a unit's time; None if the topic has no documents."""
        documents = self.topics[topic].documents
        edges = self.segmentations[topic].edges
        if not len(documents):
            return None
        return int(np.searchsorted(documents[edges[1:-1]], unit, side="right"))

    def dated_documents(self, topic: int, segment: int) -> np.ndarray:
        """Those that date a segment. A stray date does so only if it has no other."""
        documents = self.documents(topic, segment)
        in_bulk = documents[
            (documents >= self.clock.bulk.start) & (documents < self.clock.bulk.stop)
        ]
        return in_bulk if len(in_bulk) else documents

    def dates(self, topic: int, segment: int) -> str:
        documents = self.dated_documents(topic, segment)
        return self.text.range_label(documents[0], documents[-1] + 1)

    def around_cuts(self, topic: int) -> tuple[np.ndarray, np.ndarray]:
        """The positions of the last document before each cut, and of the first after it."""
        positions = self.clock.positions[self.documents(topic)]
        cuts = self.segmentations[topic].edges[1:-1]
        return positions[cuts - 1], positions[cuts]

    def scores(self, topic: int) -> tuple[float, float, float]:
        documents = self.documents(topic)
        segmentation = self.segmentations[topic]
        keywords = [terms[: scores.SCORED_KEYWORDS] for terms in segmentation.keywords]
        counts = sum_rows(self.text.tokens.counts[documents], segmentation.edges).toarray()
        return (
            scores.completeness(keywords, self.topics[topic].top_terms),
            scores.distinctiveness(keywords, counts),
            scores.alignment(self.clock.visual_boundaries(documents), *self.around_cuts(topic)),
        )

    def left_out(self) -> list[str]:
        text = self.text
        usable = len(usable_documents(self.text))
        placed = len(np.unique(np.concatenate([topic.documents for topic in self.topics])))
        counts = {
            "without a date": len(text) - text.n_dated,
            "with no counted word": text.n_dated - usable,
            "in no topic": usable - placed,
        }
        return [f"{plural(count, 'document')} {why}" for why, count in counts.items() if count]
