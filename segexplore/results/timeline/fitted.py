"""A segmented collection, as the other layers see it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self
from weakref import WeakKeyDictionary

import numpy as np

from segexplore.methods.topics import scores
from segexplore.methods.topics.clock import Clock
from segexplore.methods.topics.extraction import (
    Recipe,
    found_topics,
)
from segexplore.methods.topics.material import Material, dated_material
from segexplore.methods.topics.segmenting import Segmentation, segment_topic
from segexplore.methods.topics.settings import TopicSettings
from segexplore.progress import Report, silent
from segexplore.results.topics.topic_set import TopicSet
from segexplore.text.tokenized import Span, TokenizedText
from segexplore.text.wording import plural
from segexplore.text.words.tokens import sum_rows

# Each key press in a name makes a new fit, and none of them should have to cut the baseline again.
_BASELINES = WeakKeyDictionary[Segmentation, Segmentation]()


@dataclass(frozen=True, eq=False, kw_only=True)
class TopicFit(TopicSet):
    segmentations: list[Segmentation]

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
        topics, shares = found_topics(dated_material(text), recipe, vectors, given, report)
        clock = Clock(text.times[: text.n_dated])
        segmentations = []
        for done, topic in enumerate(topics):
            report(0.8 + 0.2 * done / len(topics), "Segmenting topics")
            segmentations.append(segment_topic(text, clock, topic.documents, settings))
        return cls(
            text=text,
            topics=topics,
            segmentations=segmentations,
            recipe=recipe,
            shares=shares,
            vectors=vectors,
        )

    @cached_property
    def material(self) -> Material:
        return dated_material(self.text)

    def merged(self, numbers: Iterable[int]) -> Self:
        first, *others = chosen = sorted(set(numbers))
        merged = super().merged(chosen)
        cuttings = list(self.segmentations)
        documents = merged.topics[first].documents
        cuttings[first] = segment_topic(self.text, self.clock, documents, cuttings[first].settings)
        kept = [cutting for number, cutting in enumerate(cuttings) if number not in others]
        return replace(merged, segmentations=kept)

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

    def has_findings_of(self, other: Self) -> bool:
        return self.topics is other.topics and self.segmentations is other.segmentations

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
        said = super().caveats()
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

    def span_of(self, window: tuple[float, float]) -> Span:
        """The units between two shares of the time span."""
        start = int(np.searchsorted(self.clock.positions, window[0]))
        stop = int(np.searchsorted(self.clock.positions, window[1], side="right"))
        return Span(self.text.range_label(start, stop) if start < stop else "no dates", start, stop)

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
        usable = len(self.material.documents)
        placed = len(np.unique(np.concatenate([topic.documents for topic in self.topics])))
        counts = {
            "without a date": len(text) - text.n_dated,
            "with no counted word": text.n_dated - usable,
            "in no topic": usable - placed,
        }
        return [f"{plural(count, 'document')} {why}" for why, count in counts.items() if count]
