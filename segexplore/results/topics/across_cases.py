"""Topics across the cases of a study, as the other layers see them."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from segexplore.methods.topics.extraction import Recipe, found_topics
from segexplore.methods.topics.material import Material, material_of_cases
from segexplore.progress import Report
from segexplore.results.grid.level import Level
from segexplore.results.topics.topic_set import LEADING_WORDS, TopicSet
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.cases import SLICES, cases_of
from segexplore.text.units.grouping import Grouping
from segexplore.text.wording import plural

_FEWEST_USERS = 3  # A topic is named by words that so many of its cases use.
_MOST_CLUSTERED = 400  # More cases are only sorted by their largest topic.
TYPICAL_TERMS = 25
FEWEST_USES = 3  # A case has a topic if it uses its typical terms this often.


class CaseTable(NamedTuple):
    """``codes`` are the cases that have words, with alike ones together. ``words`` is those x topics."""

    codes: np.ndarray
    words: np.ndarray


def material_by(text: TokenizedText, column: str) -> Material:
    """Each key press in a name makes a new fit, and none of them should have to pool the text again."""

    def pooled() -> Material:
        cases = cases_of(text, column)
        return material_of_cases(text, None if cases.column == SLICES else cases.codes)

    return text.remembered(("material", column), pooled)


@dataclass(frozen=True, eq=False, kw_only=True)
class CaseFit(TopicSet):
    by: str = ""  # With no column, `cases_of` chooses.

    @classmethod
    def build(
        cls,
        text: TokenizedText,
        by: str,
        recipe: Recipe,
        report: Report,
        *,
        vectors: np.ndarray | None = None,
        given: Any = None,
    ) -> "CaseFit":
        topics, shares = found_topics(material_by(text, by), recipe, vectors, given, report)
        return cls(text=text, by=by, topics=topics, recipe=recipe, shares=shares, vectors=vectors)

    @property
    def material(self) -> Material:
        return material_by(self.text, self.by)

    @cached_property
    def cases(self) -> Grouping:
        return cases_of(self.text, self.by)

    @property
    def case_noun(self) -> str:
        return "case" if self.cases.column != SLICES else "equal slice"

    @cached_property
    def table(self) -> CaseTable:
        sizes = np.diff(self.text.tokens.offsets)
        words = np.column_stack(
            [
                np.bincount(self.cases.codes[own], sizes[own], len(self.cases))
                for own in map(self.documents, range(len(self.topics)))
            ]
        ).astype(np.int64)
        codes = np.flatnonzero(words.any(axis=1))
        if self.cases.column != SLICES:
            codes = codes[_alike_together(words[codes].tobytes(), len(codes))]
        return CaseTable(codes, words[codes])

    def n_cases(self, topic: int) -> int:
        """A pooled line has its neighbours' topic, so then a case must use the topic's words itself."""
        if not self.material.is_pooled:
            return int(np.count_nonzero(self.table.words[:, topic]))
        documents = self.documents(topic)
        terms = self.topics[topic].top_terms[:TYPICAL_TERMS]
        uses = self.text.tokens.counts[documents][:, terms].sum(axis=1)
        by_case = np.bincount(self.cases.codes[documents], uses)
        return int(np.count_nonzero(by_case >= min(FEWEST_USES, max(1, by_case.max(initial=0)))))

    def spread(self, topic: int) -> str:
        return f"in {self.n_cases(topic):,} of {len(self.table.codes):,}"

    def largest_case(self, topic: int) -> tuple[str, float]:
        """The case with most of a topic's words, and its share of them."""
        words = self.table.words[:, topic]
        return self.cases.names[self.table.codes[words.argmax()]], float(
            words.max() / max(1, words.sum())
        )

    def leading_terms(self, topic: int) -> np.ndarray:
        documents = self.documents(topic)
        terms = self.topics[topic].top_terms
        uses = self.cases.membership[:, documents] @ self.text.tokens.counts[documents][:, terms]
        n_users = (uses > 0).sum(axis=0)
        is_narrow = n_users < min(_FEWEST_USERS, n_users.max(initial=0))
        return terms[np.argsort(is_narrow, kind="stable")][:LEADING_WORDS]

    def left_out(self) -> list[str]:
        placed = np.unique(np.concatenate([topic.documents for topic in self.topics]))
        n_uncounted = int(self.text.is_uncounted.sum())
        counts = {
            "with no counted word": n_uncounted,
            "with no word of a subject": len(self.text) - len(placed) - n_uncounted,
        }
        unit = self.text.source.unit
        return [f"{plural(count, unit)} {why}" for why, count in counts.items() if count > 0]


def telling_first(fit: TopicSet, topic: int, units: np.ndarray, cases: np.ndarray) -> np.ndarray:
    """These units of a topic: each case's most telling, then each one's second, and so on."""
    counts = fit.text.tokens.counts[units]
    terms = fit.topics[topic].top_terms[:TYPICAL_TERMS]
    weights = 1 / np.sqrt(np.arange(len(terms)) + 3)
    scores = counts[:, terms].minimum(2) @ weights / np.sqrt(counts.sum(axis=1) + 30)
    if "speaker" in fit.text.units:
        # What nobody says, such as a transcript's title, is never a person's best passage.
        scores[fit.text.units["speaker"].isna().to_numpy()[units]] = 0
    order = np.argsort(-scores, kind="stable")
    owners = cases[units[order]]
    by_case = np.argsort(owners, kind="stable")
    rounds = np.empty(len(order))
    rounds[by_case] = np.arange(len(order)) - np.searchsorted(owners[by_case], owners[by_case])
    # A case's best passage may be a weak one, and then it waits behind the others' good ones.
    is_weak = scores[order] < scores.max(initial=0) / 4
    return units[order[np.lexsort((rounds, is_weak))]]


@lru_cache(maxsize=4)
def _alike_together(table: bytes, n_cases: int) -> np.ndarray:
    """The table comes as bytes, so that the same one is not ordered again for every frame."""
    from scipy.cluster.hierarchy import leaves_list, linkage

    words = np.frombuffer(table, np.int64).reshape(n_cases, -1)
    profiles = np.sqrt(words / words.sum(axis=1, keepdims=True))
    if not 2 < len(words) <= _MOST_CLUSTERED:
        return np.lexsort((-profiles.max(axis=1), profiles.argmax(axis=1)))
    return np.asarray(leaves_list(linkage(profiles, "ward", optimal_ordering=True)))


def study_cases(result: Level | TopicSet) -> Grouping:
    """Those of the topics. Any other result has them from its split, or else as `cases_of` chooses."""
    if isinstance(result, CaseFit):
        return result.cases
    split = result.bookmark.split
    return cases_of(result.text, split if split in result.text.units else "")
