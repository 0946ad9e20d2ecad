"""The public face of a segmented collection."""

import os
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from segexplore.errors import SegexploreError, check_index
from segexplore.methods.topics.scores import SCORED_KEYWORDS
from segexplore.results.grid.grid import as_mapping
from segexplore.results.timeline.fitted import LEADING_WORDS, TopicFit
from segexplore.text.corpus import Corpus, describe
from segexplore.text.wording import plural


class Timeline:
    """Topics over time, each cut into segments with keywords.

    Made by `segexplore.segment_topics`. A timeline never changes: its methods return new ones.
    """

    def __init__(self, _collection: TopicFit, /) -> None:
        if not isinstance(_collection, TopicFit):
            raise SegexploreError(
                "Make a timeline with sx.segment_topics(corpus), or open one with sx.load."
            )
        self._collection = _collection

    @property
    def corpus(self) -> Corpus:
        """The corpus that was segmented."""
        return Corpus(self._collection.text)

    @property
    def n_topics(self) -> int:
        """The number of topics."""
        return len(self._collection.topics)

    @property
    def n_undated(self) -> int:
        """How many documents are left out for want of a date."""
        text = self._collection.text
        return len(text) - text.n_dated

    @property
    def topics(self) -> pd.DataFrame:
        """A row per topic: top ``words``, ``n_documents``, ``name`` and ``note``."""
        inner = self._collection
        rows = [
            (
                inner.words(topic.top_terms[:LEADING_WORDS]),
                len(topic.documents),
                inner.names.get(n, ""),
                inner.notes.get(n, ""),
            )
            for n, topic in enumerate(inner.topics)
        ]
        return pd.DataFrame(rows, columns=["words", "n_documents", "name", "note"]).rename_axis(
            "topic"
        )

    @property
    def segments(self) -> pd.DataFrame:
        """A row per segment: ``topic``, ``start``, ``end``, ``n_documents``, ``keywords``.

        ``segment`` counts within the topic. The times are those of its first and last document.
        """
        inner, rows = self._collection, []
        for topic, segmentation in enumerate(inner.segmentations):
            for segment, terms in enumerate(segmentation.keywords):
                times = inner.text.times[inner.documents(topic, segment)]
                rows.append(
                    (
                        topic,
                        segment,
                        times[0],
                        times[-1],
                        len(times),
                        inner.words(terms[:SCORED_KEYWORDS]),
                    )
                )
        return pd.DataFrame(
            rows, columns=["topic", "segment", "start", "end", "n_documents", "keywords"]
        )

    @property
    def scores(self) -> pd.DataFrame:
        """A row per topic: ``completeness``, ``distinctiveness`` and ``alignment`` (lower is better)."""
        rows = [self._collection.scores(topic) for topic in range(self.n_topics)]
        return pd.DataFrame(
            rows, columns=["completeness", "distinctiveness", "alignment"]
        ).rename_axis("topic")

    @property
    def settings(self) -> pd.DataFrame:
        """A row per topic with every value that was used, given or derived."""
        return pd.DataFrame(
            [asdict(own.used) for own in self._collection.segmentations]
        ).rename_axis("topic")

    def documents(self, topic: int, segment: int | None = None) -> pd.DataFrame:
        """The units of a topic, or of one of its segments."""
        inner, topic = self._collection, check_index("topic", topic, self.n_topics)
        if segment is not None:
            check_index("segment", segment, len(inner.segmentations[topic].keywords))
        return inner.text.units.iloc[inner.documents(topic, segment)].rename_axis("unit").copy()

    def topic_corpus(self, topic: int) -> Corpus:
        """A topic's documents as a corpus, to fit a grid to."""
        inner, topic = self._collection, check_index("topic", topic, self.n_topics)
        return Corpus(inner.text.take(inner.documents(topic), f" (topic {topic})"))

    def resegment(self, *, topic: int | None = None, **options: Any) -> "Timeline":
        """Cut one topic, or all, again with other options of `segment_topics`. LDA is not rerun."""
        numbers = (
            range(self.n_topics) if topic is None else [check_index("topic", topic, self.n_topics)]
        )
        return Timeline(self._collection.resegmented(numbers, options))

    def with_names(
        self,
        *,
        topics: Mapping[int, str] | None = None,
        topic_notes: Mapping[int, str] | None = None,
    ) -> "Timeline":
        """Name or annotate topics. ``""`` removes a name or note."""

        def updated(old: Mapping[int, str], new: Any) -> dict[int, str]:
            given = {
                check_index("topic", n, self.n_topics): text for n, text in as_mapping(new).items()
            }
            return {number: str(text) for number, text in {**old, **given}.items() if text}

        inner = self._collection
        return Timeline(
            replace(
                inner, names=updated(inner.names, topics), notes=updated(inner.notes, topic_notes)
            )
        )

    def methods_record(self) -> str:
        """What a methods section needs: version, tokenising, topics and settings."""
        inner = self._collection
        lines = [
            f"segexplore {inner.version}",
            *describe(inner.text),
            f"topics: {inner.origin}",
        ]
        lines += [f"left out: {what}" for what in inner.left_out()]
        return "\n".join([*lines, self.settings.round(2).to_string()])

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the timeline, with its text and names, to one ``.segx`` file for `segexplore.load`."""
        from segexplore.storage.segx import save

        return save(self, path)

    def to_html(self, path: str | os.PathLike[str], *, include_text: bool = True) -> Path:
        """Write one page that needs no network and no Python, with or without the snippets."""
        from segexplore.storage.pages import to_html

        return to_html(self, path, include_text)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Timeline):
            return NotImplemented
        tables = ("topics", "segments", "settings")
        return self.corpus == other.corpus and all(
            getattr(self, t).equals(getattr(other, t)) for t in tables
        )

    def __hash__(self) -> int:
        return hash((self.n_topics, len(self._collection.text)))

    def __repr__(self) -> str:
        inner = self._collection
        methods = ", ".join(np.unique([own.used.method for own in inner.segmentations]))
        dates = inner.text.range_label(0, inner.text.n_dated)
        lines = [f"Timeline of {plural(self.n_topics, 'topic')}, {dates} (method: {methods})"]
        lines += [f"left out: {what}" for what in inner.left_out()]
        for topic, own in enumerate(inner.segmentations[:12]):
            sizes = (
                plural(len(inner.documents(topic)), "document"),
                plural(len(own.keywords), "segment"),
            )
            lines.append(f"{topic:>3}  {inner.title(topic)}: {' in '.join(sizes)}")
        if self.n_topics > 12:
            lines.append("…")
        return "\n  ".join(lines)


def collection_of(timeline: Timeline) -> TopicFit:
    """The inside of a timeline, for this package's other layers."""
    if not isinstance(timeline, Timeline):
        raise SegexploreError(
            f"Expected a Timeline from sx.segment_topics, not {type(timeline).__name__}."
        )
    return timeline._collection
