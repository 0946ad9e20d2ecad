"""What `Topics` and a `Timeline` have in common."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Generic, Self, TypeVar

import numpy as np
import pandas as pd

from segexplore.errors import check_index, check_integer, check_seed
from segexplore.methods.grid.tree import Node
from segexplore.progress import Progress, reporting
from segexplore.results.grid.grid import as_mapping
from segexplore.results.quotations import quotations_table
from segexplore.results.topics.topic_set import LEADING_WORDS, TopicSet
from segexplore.text.corpus import Corpus

Fit = TypeVar("Fit", bound=TopicSet)


class WithTopics(Generic[Fit]):
    def __init__(self, _fit: Fit, /) -> None:
        self._fit = _fit

    @property
    def corpus(self) -> Corpus:
        """The corpus in which the topics were found."""
        return Corpus(self._fit.text)

    @property
    def n_topics(self) -> int:
        """The number of topics."""
        return len(self._fit.topics)

    @property
    def topics(self) -> pd.DataFrame:
        """A row per topic: top ``words``, ``n_documents``, ``name``, ``note`` and ``label``."""
        fit = self._fit
        numbers = range(self.n_topics)
        columns = {
            "words": [fit.words(topic.top_terms[:LEADING_WORDS]) for topic in fit.topics],
            "n_documents": [len(topic.documents) for topic in fit.topics],
            "name": [fit.remark(number).name for number in numbers],
            "note": [fit.remark(number).note for number in numbers],
            "label": [fit.label(number) for number in numbers],
        }
        table = pd.DataFrame(columns).rename_axis("topic")
        if any(topic.support is not None for topic in fit.topics):
            table["support"] = np.array([topic.support for topic in fit.topics], dtype=float)
        return table

    @property
    def doc_topics(self) -> pd.DataFrame:
        """Each unit's share of each topic, in the order of ``corpus.units``. One left out has zeros."""
        return pd.DataFrame(self._fit.shares.astype(float)).rename_axis(
            index="unit", columns="topic"
        )

    def merge(self, *topics: int) -> Self:
        """These topics as one, which takes the lowest of their numbers.

        It keeps the first of their names. The others are saved, and wait under Names in an explorer.
        """
        return type(self)(
            self._fit.merged(check_index("topic", number, self.n_topics) for number in topics)
        )

    def with_stability(
        self, *, n_refits: int = 10, seed: int = 0, progress: Progress = True
    ) -> Self:
        """Find the topics again in samples of the documents; ``topics`` then has ``support``.

        It is the mean overlap of a topic's documents with those of its best match, from 0 to 1.
        """
        n_refits = check_integer("n_refits", n_refits, 1)
        seed = check_seed(seed)
        with reporting(progress) as report:
            return type(self)(self._fit.with_support(n_refits, seed, report))

    def topic_corpus(self, topic: int) -> Corpus:
        """A topic's documents as a corpus, to fit a grid to."""
        fit = self._fit
        topic = check_index("topic", topic, self.n_topics)
        return Corpus(fit.text.take(fit.documents(topic), f" (topic {topic})"))

    def with_names(
        self,
        *,
        topics: Mapping[int, str] | None = None,
        topic_notes: Mapping[int, str] | None = None,
    ) -> Self:
        """Name or annotate topics. ``""`` removes a name or note."""
        fit = self._fit
        for field, texts in (("name", topics), ("note", topic_notes)):
            for number, text in as_mapping(texts).items():
                topic = check_index("topic", number, self.n_topics)
                fit = fit.writing("topic", Node(topic, topic + 1), **{field: str(text or "")})
        return type(self)(fit)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write it, with its text, names and quotations, to one ``.segx`` file for `segexplore.load`."""
        from segexplore.storage.segx import save

        result: Any = self
        return save(result, path)

    @property
    def quotations(self) -> pd.DataFrame:
        """A row for each quotation that was kept in an explorer, as `Grid.quotations`."""
        return quotations_table(self._fit.text, self._fit.bookmark)

    def to_qdpx(self, path: str | os.PathLike[str]) -> Path:
        """Write the texts, themes, quotations and cases as a REFI-QDA project, as `Grid.to_qdpx`."""
        from segexplore.storage.qdpx import write_qdpx

        return write_qdpx(self._fit, path)
