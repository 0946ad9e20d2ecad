"""A segmented collection, as the other layers see it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from segexplore._version import __version__
from segexplore.methods.grid.tree import Node
from segexplore.methods.topics import scores
from segexplore.methods.topics.clock import Clock
from segexplore.methods.topics.extraction import Topic, usable_documents
from segexplore.methods.topics.segmenting import Segmentation, segment_topic
from segexplore.progress import Report, silent
from segexplore.results.bookmark import Bookmark
from segexplore.results.grid.level import Level
from segexplore.results.remarks import Footprint, Remark, Remarks, closest_node
from segexplore.text.tokenized import TokenizedText
from segexplore.text.tokens import sum_rows
from segexplore.text.wording import plural

LEADING_WORDS = 10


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
    origin: str  # how the topics were found
    remarks: Remarks = field(default_factory=Remarks)
    version: str = __version__
    bookmark: Bookmark = field(default_factory=Bookmark)
    grids: tuple[KeptGrid, ...] = ()

    @cached_property
    def clock(self) -> Clock:
        return Clock(self.text.times[: self.text.n_dated])

    def resegmented(
        self, topics: Iterable[int], changes: dict[str, Any], report: Report = silent
    ) -> "TopicFit":
        segmentations, numbers = list(self.segmentations), list(topics)
        for done, topic in enumerate(numbers):
            report(done / len(numbers), "Segmenting topics")
            settings = segmentations[topic].settings.changed(**changes)
            segmentations[topic] = segment_topic(
                self.text, self.clock, self.topics[topic].documents, settings
            )
        return replace(self, segmentations=segmentations)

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

    def title(self, topic: int) -> str:
        return self.remark(topic).name or self.label(topic)

    def label(self, topic: int) -> str:
        leading = self.topics[topic].top_terms[:LEADING_WORDS]
        telling = leading[np.argsort(np.isin(leading, self._commonplace), kind="stable")]
        return ", ".join(self.words(telling[:3]))

    @cached_property
    def _commonplace(self) -> list[int]:
        """Terms that lead most topics, like "said" in news, and so name none."""
        leads = Counter(term for own in self.topics for term in own.top_terms[:LEADING_WORDS])
        return [term for term, count in leads.items() if count > max(2, len(self.topics) / 2)]

    def documents(self, topic: int, segment: int | None = None) -> np.ndarray:
        documents, edges = self.topics[topic].documents, self.segmentations[topic].edges
        return documents if segment is None else documents[edges[segment] : edges[segment + 1]]

    def segment_at(self, topic: int, unit: int) -> int | None:
        """The segment of a topic that holds a unit's time; None if the topic has no documents."""
        documents, edges = self.topics[topic].documents, self.segmentations[topic].edges
        if not len(documents):
            return None
        return int(np.searchsorted(documents[edges[1:-1]], unit, side="right"))

    def dates(self, topic: int, segment: int) -> str:
        documents = self.documents(topic, segment)
        return self.text.range_label(documents[0], documents[-1] + 1)

    def around_cuts(self, topic: int) -> tuple[np.ndarray, np.ndarray]:
        """The positions of the last document before each cut, and of the first after it."""
        positions, cuts = (
            self.clock.positions[self.documents(topic)],
            self.segmentations[topic].edges[1:-1],
        )
        return positions[cuts - 1], positions[cuts]

    def scores(self, topic: int) -> tuple[float, float, float]:
        documents, segmentation = self.documents(topic), self.segmentations[topic]
        keywords = [terms[: scores.SCORED_KEYWORDS] for terms in segmentation.keywords]
        counts = sum_rows(self.text.tokens.counts[documents], segmentation.edges).toarray()
        return (
            scores.completeness(keywords, self.topics[topic].top_terms),
            scores.distinctiveness(keywords, counts),
            scores.alignment(self.clock.visual_boundaries(documents), *self.around_cuts(topic)),
        )

    def left_out(self) -> list[str]:
        text, usable = self.text, len(usable_documents(self.text))
        placed = len(np.unique(np.concatenate([topic.documents for topic in self.topics])))
        counts = {
            "without a date": len(text) - text.n_dated,
            "with no counted word": text.n_dated - usable,
            "in no topic": usable - placed,
        }
        return [f"{plural(count, 'document')} {why}" for why, count in counts.items() if count]
