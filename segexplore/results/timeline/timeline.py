"""The public face of a segmented collection."""

import os
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from segexplore.errors import SegexploreError, check_index
from segexplore.methods.grid.tree import Node
from segexplore.methods.topics.scores import SCORED_KEYWORDS
from segexplore.results.grid.grid import as_mapping
from segexplore.results.timeline.fitted import LEADING_WORDS, TopicFit
from segexplore.text.corpus import Corpus
from segexplore.text.grouping import grouping_by
from segexplore.text.summary import describe
from segexplore.text.wording import plural


class Timeline:
    """Topics over time, each cut into segments with keywords.

    Made by `segexplore.segment_topics`. A timeline never changes: its methods return new ones.
    """

    def __init__(self, _fit: TopicFit, /) -> None:
        if not isinstance(_fit, TopicFit):
            raise SegexploreError(
                "Make a timeline with sx.segment_topics(corpus), or open one with sx.load."
            )
        self._fit = _fit

    @property
    def corpus(self) -> Corpus:
        """The corpus that was segmented."""
        return Corpus(self._fit.text)

    @property
    def n_topics(self) -> int:
        """The number of topics."""
        return len(self._fit.topics)

    @property
    def n_undated(self) -> int:
        """How many documents are left out for want of a date."""
        text = self._fit.text
        return len(text) - text.n_dated

    @property
    def topics(self) -> pd.DataFrame:
        """A row per topic: top ``words``, ``n_documents``, ``name`` and ``note``."""
        fit = self._fit
        rows = [
            (
                fit.words(topic.top_terms[:LEADING_WORDS]),
                len(topic.documents),
                fit.remark(n).name,
                fit.remark(n).note,
            )
            for n, topic in enumerate(fit.topics)
        ]
        return pd.DataFrame(rows, columns=["words", "n_documents", "name", "note"]).rename_axis(
            "topic"
        )

    @property
    def segments(self) -> pd.DataFrame:
        """A row per segment: ``topic``, ``start``, ``end``, ``n_documents``, ``keywords``.

        ``segment`` counts within the topic. The times are those of its first and last document.
        """
        fit, rows = self._fit, []
        for topic, segmentation in enumerate(fit.segmentations):
            for segment, terms in enumerate(segmentation.keywords):
                times = fit.text.times[fit.documents(topic, segment)]
                rows.append(
                    (
                        topic,
                        segment,
                        times[0],
                        times[-1],
                        len(times),
                        fit.words(terms[:SCORED_KEYWORDS]),
                    )
                )
        return pd.DataFrame(
            rows, columns=["topic", "segment", "start", "end", "n_documents", "keywords"]
        )

    @property
    def scores(self) -> pd.DataFrame:
        """A row per topic: ``completeness``, ``distinctiveness`` and ``alignment`` (lower is better)."""
        rows = [self._fit.scores(topic) for topic in range(self.n_topics)]
        return pd.DataFrame(
            rows, columns=["completeness", "distinctiveness", "alignment"]
        ).rename_axis("topic")

    @property
    def settings(self) -> pd.DataFrame:
        """A row per topic with every value that was used, given or derived."""
        return pd.DataFrame([asdict(own.used) for own in self._fit.segmentations]).rename_axis(
            "topic"
        )

    def documents(self, topic: int, segment: int | None = None) -> pd.DataFrame:
        """The units of a topic, or of one of its segments."""
        fit, topic = self._fit, check_index("topic", topic, self.n_topics)
        if segment is not None:
            check_index("segment", segment, len(fit.segmentations[topic].keywords))
        return fit.text.units.iloc[fit.documents(topic, segment)].rename_axis("unit").copy()

    def by(self, column: str) -> pd.DataFrame:
        """A row per value of a column, ``topic`` and ``segment`` that occur together.

        ``n_documents`` are the value's in that segment, and ``share`` is their part of all that the
        value has in the segment's time.
        """
        fit, rows = self._fit, list[tuple[int, int, int, int, float]]()
        grouping, times = grouping_by(fit.text, column), fit.clock.times
        for topic, own in enumerate(fit.segmentations):
            for segment in range(len(own.keywords)):
                documents = fit.documents(topic, segment)
                start, stop = (
                    np.searchsorted(times, times[documents[0]]),
                    np.searchsorted(times, times[documents[-1]], "right"),
                )
                counts, totals = (
                    np.bincount(grouping.codes[documents]),
                    np.bincount(grouping.codes[start:stop]),
                )
                rows += [
                    (c, topic, segment, counts[c], counts[c] / totals[c])
                    for c in np.flatnonzero(counts).tolist()
                ]
        codes, *columns = map(np.array, zip(*sorted(rows), strict=True))
        return grouping.table(
            codes, dict(zip(("topic", "segment", "n_documents", "share"), columns, strict=True))
        )

    def topic_corpus(self, topic: int) -> Corpus:
        """A topic's documents as a corpus, to fit a grid to."""
        fit, topic = self._fit, check_index("topic", topic, self.n_topics)
        return Corpus(fit.text.take(fit.documents(topic), f" (topic {topic})"))

    def resegment(self, *, topic: int | None = None, **options: Any) -> "Timeline":
        """Cut one topic, or all, again with other options of `segment_topics`. LDA is not rerun."""
        numbers = (
            range(self.n_topics) if topic is None else [check_index("topic", topic, self.n_topics)]
        )
        return Timeline(self._fit.resegmented(numbers, options))

    def with_names(
        self,
        *,
        topics: Mapping[int, str] | None = None,
        topic_notes: Mapping[int, str] | None = None,
    ) -> "Timeline":
        """Name or annotate topics. ``""`` removes a name or note."""
        fit = self._fit
        for field, texts in (("name", topics), ("note", topic_notes)):
            for number, text in as_mapping(texts).items():
                topic = check_index("topic", number, self.n_topics)
                fit = fit.writing("topic", Node(topic, topic + 1), **{field: str(text or "")})
        return Timeline(fit)

    def methods_record(self) -> str:
        """What a methods section needs: version, tokenising, topics and settings."""
        fit = self._fit
        lines = [
            f"segexplore {fit.version}",
            *describe(fit.text),
            f"topics: {fit.origin}",
        ]
        lines += [f"left out: {what}" for what in fit.left_out()]
        return "\n".join([*lines, self.settings.round(2).to_string()])

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the timeline, with its text and names, to one ``.segx`` file for `segexplore.load`."""
        from segexplore.storage.segx import save

        return save(self, path)

    def to_html(self, path: str | os.PathLike[str], *, include_text: bool = True) -> Path:
        """Write one page that needs no network and no Python, with or without the snippets."""
        from segexplore.page.writing import to_html

        return to_html(self, path, include_text)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Timeline):
            return NotImplemented
        tables = ("topics", "segments", "settings")
        return self.corpus == other.corpus and all(
            getattr(self, t).equals(getattr(other, t)) for t in tables
        )

    def __hash__(self) -> int:
        return hash((self.n_topics, len(self._fit.text)))

    def __repr__(self) -> str:
        fit = self._fit
        methods = ", ".join(np.unique([own.used.method for own in fit.segmentations]))
        dates = fit.text.range_label(0, fit.text.n_dated)
        lines = [f"Timeline of {plural(self.n_topics, 'topic')}, {dates} (method: {methods})"]
        lines += [f"left out: {what}" for what in fit.left_out()]
        for topic, own in enumerate(fit.segmentations[:12]):
            sizes = (
                plural(len(fit.documents(topic)), "document"),
                plural(len(own.keywords), "segment"),
            )
            lines.append(f"{topic:>3}  {fit.title(topic)}: {' in '.join(sizes)}")
        if self.n_topics > 12:
            lines.append("…")
        return "\n  ".join(lines)


def fit_of(timeline: Timeline) -> TopicFit:
    """The inside of a timeline, for this package's other layers."""
    if not isinstance(timeline, Timeline):
        raise SegexploreError(
            f"Expected a Timeline from sx.segment_topics, not {type(timeline).__name__}."
        )
    return timeline._fit
