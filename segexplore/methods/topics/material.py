"""What a topic model is given: which units, pooled into which passages, and which terms."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from segexplore.text.tokenized import TokenizedText
from segexplore.text.words.vagueness import is_chatter

_PASSAGE = 50  # Short units are pooled until they have this many counted words.
_RUNNING_UNITS = ("paragraph", "sentence", "line", "speech", "cue", "verse")
_ENOUGH_PASSAGES = 150  # A small study gets shorter passages, so that it has this many.
_FEWEST_CASES = 6  # With fewer, a subject of one case may well be a subject of the study.
_OWN_WORD = 0.6  # A term that has over this share of its uses in one case is that case's own.


@dataclass(frozen=True, eq=False)
class Material:
    """``passage_of`` numbers the passage of each of the ``documents``, which are units.

    Only the terms that ``is_subject`` marks may make or name a topic.
    """

    text: TokenizedText
    documents: np.ndarray
    passage_of: np.ndarray
    is_subject: np.ndarray

    @property
    def n_passages(self) -> int:
        return int(self.passage_of.max(initial=-1)) + 1

    def pooled(self, per_unit: sparse.csr_array | np.ndarray) -> sparse.csr_array | np.ndarray:
        rows = per_unit[self.documents]
        if self.n_passages == len(self.documents):
            return rows
        ones = np.ones(len(self.documents), dtype=rows.dtype)
        return sparse.csr_array((ones, (self.passage_of, np.arange(len(ones))))) @ rows

    @cached_property
    def counts(self) -> sparse.csr_array:
        """Passages x terms, with none of the terms that are no subject."""
        counts = sparse.csr_array(self.pooled(self.text.tokens.counts))
        if not self.is_subject.all():
            counts.data = counts.data * self.is_subject[counts.indices]
            counts.eliminate_zeros()
        return counts

    @property
    def is_pooled(self) -> bool:
        return self.n_passages < len(self.documents)

    def of_passages(self, passages: np.ndarray) -> "Material":
        is_kept = np.isin(self.passage_of, passages)
        renumbered = np.unique(self.passage_of[is_kept], return_inverse=True)[1]
        return Material(self.text, self.documents[is_kept], renumbered, self.is_subject)


def dated_material(text: TokenizedText) -> Material:
    """Each unit with a date and a counted word is a passage."""
    documents = np.flatnonzero(np.diff(text.tokens.counts.indptr)[: text.n_dated])
    every_term = np.ones(len(text.tokens.terms), dtype=bool)
    return Material(text, documents, np.arange(len(documents)), every_term)


def material_of_cases(text: TokenizedText, cases: np.ndarray | None) -> Material:
    """``cases`` has each unit's case. It is None if they are only slices, which own no words."""
    counts = text.tokens.counts
    is_talk = "speaker" in text.units
    is_subject = ~is_chatter(text) if is_talk else np.ones(counts.shape[1], dtype=bool)
    is_running = is_talk or text.source.unit in _RUNNING_UNITS
    if cases is not None and is_running:
        is_subject &= ~_is_of_one_case(counts, cases)
    if not is_subject.any():
        is_subject[:] = True
    sizes = counts @ is_subject.astype(np.int32)
    documents = np.flatnonzero(sizes)
    if not is_running:
        return Material(text, documents, np.arange(len(documents)), is_subject)
    owners = np.zeros(len(text), dtype=int) if cases is None else cases
    least = min(_PASSAGE, sizes.sum() // _ENOUGH_PASSAGES)
    return Material(
        text, documents, _passages(sizes[documents], owners[documents], least), is_subject
    )


def _is_of_one_case(counts: sparse.csr_array, cases: np.ndarray) -> np.ndarray:
    ones = np.ones(len(cases), dtype=np.int32)
    by_case = sparse.csr_array((ones, (cases, np.arange(len(cases))))) @ counts
    if np.count_nonzero(np.diff(by_case.indptr)) < _FEWEST_CASES:
        return np.zeros(counts.shape[1], dtype=bool)
    # A case that is half of the whole study has half of every word.
    largest_case = by_case.sum(axis=1).max() / by_case.sum()
    limit = max(_OWN_WORD, (1 + largest_case) / 2)
    return by_case.max(axis=0).toarray().ravel() > limit * by_case.sum(axis=0)


def _passages(sizes: np.ndarray, cases: np.ndarray, least: int) -> np.ndarray:
    """Each case's units fill one passage after another, so that many short turns weigh as one long one."""
    passage_of = np.empty(len(sizes), dtype=np.int64)
    filling: dict[int, tuple[int, int]] = {}
    n_passages = 0
    for place, (size, case) in enumerate(zip(sizes.tolist(), cases.tolist(), strict=True)):
        passage, filled = filling.get(case, (0, least))
        if filled >= least or size >= least:
            passage = n_passages
            filled = 0
            n_passages += 1
        filling[case] = (passage, filled + size)
        passage_of[place] = passage
    return passage_of
