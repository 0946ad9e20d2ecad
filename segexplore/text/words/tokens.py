"""Every word of a corpus as two parallel arrays: how it is spelled, and which term it counts as."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from segexplore.text.words.boundaries import HAS_UNSPACED
from segexplore.text.words.numbering import NumberedWords, as_strings

# Term ids of the tokens that are not counted.
STOP_WORD = -1
IGNORED = -2
PHRASE_TAIL = -3
_AT_ONCE = 2**22  # So many tokens are worked on together, which bounds the memory.


@dataclass(frozen=True, eq=False)
class TokenTable:
    """Unit ``u`` owns the tokens ``offsets[u]:offsets[u + 1]``. Terms are sorted and all in use."""

    spellings: np.ndarray
    spelling_ids: np.ndarray
    terms: np.ndarray
    term_ids: np.ndarray
    offsets: np.ndarray

    @classmethod
    def build(cls, words: NumberedWords, term_of: Callable[[str], str | None]) -> "TokenTable":
        terms = [term_of(spelling) for spelling in words.spellings]
        distinct = sorted({term for term in terms if term is not None})
        rank: dict[str | None, int] = {term: number for number, term in enumerate(distinct)}
        term_ids = np.array([rank.get(term, STOP_WORD) for term in terms], dtype=np.int32)
        return cls(
            words.spellings, words.ids, as_strings(distinct), term_ids[words.ids], words.offsets
        )

    @classmethod
    def compacted(
        cls,
        spellings: np.ndarray,
        spelling_ids: np.ndarray,
        terms: np.ndarray,
        term_ids: np.ndarray,
        offsets: np.ndarray,
    ) -> "TokenTable":
        """Build a table from one whose terms may be unused, repeated or unsorted."""
        used = np.flatnonzero(np.bincount(term_ids[term_ids >= 0], minlength=len(terms)))
        distinct = as_strings(sorted(set(terms[used])))
        rank = {term: number for number, term in enumerate(distinct)}
        # Negative ids index from the end, where they map to themselves.
        renumber = np.zeros(len(terms) + 3, dtype=np.int32)
        renumber[used] = [rank[term] for term in terms[used]]
        renumber[-3:] = PHRASE_TAIL, IGNORED, STOP_WORD
        return cls(spellings, spelling_ids, distinct, renumber[term_ids], offsets)

    @classmethod
    def concatenated(cls, tables: Sequence["TokenTable"]) -> "TokenTable":
        spellings, renumbered = np.unique(
            np.concatenate([t.spellings for t in tables]), return_inverse=True
        )
        spelling_ids = []
        term_ids = []
        offsets = [np.zeros(1, dtype=np.int64)]
        n_spellings = n_terms = n_tokens = 0
        for table in tables:
            spelling_ids.append(renumbered[table.spelling_ids + n_spellings].astype(np.int32))
            term_ids.append(np.where(table.term_ids < 0, table.term_ids, table.term_ids + n_terms))
            offsets.append(table.offsets[1:] + n_tokens)
            n_spellings += len(table.spellings)
            n_terms += len(table.terms)
            n_tokens += len(table.term_ids)
        terms = np.concatenate([table.terms for table in tables])
        return cls.compacted(
            spellings,
            np.concatenate(spelling_ids),
            terms,
            np.concatenate(term_ids),
            np.concatenate(offsets),
        )

    def tokens_of(self, units: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The tokens of these units in a row, and the units' offsets in that row."""
        lengths = np.diff(self.offsets)[units]
        offsets = np.concatenate([[0], np.cumsum(lengths)])
        tokens = np.repeat(self.offsets[units] - offsets[:-1], lengths) + np.arange(offsets[-1])
        return tokens, offsets

    def take(self, units: np.ndarray) -> "TokenTable":
        tokens, offsets = self.tokens_of(units)
        used, spelling_ids = np.unique(self.spelling_ids[tokens], return_inverse=True)
        return self.compacted(
            self.spellings[used],
            spelling_ids.astype(np.int32),
            self.terms,
            self.term_ids[tokens],
            offsets,
        )

    def without_units(self, is_dropped: np.ndarray) -> "TokenTable":
        """These units keep their places, and have no tokens."""
        lengths = np.diff(self.offsets)
        kept = self.take(np.flatnonzero(~is_dropped))
        return replace(kept, offsets=np.append(0, np.cumsum(lengths * ~is_dropped)))

    def relabelled(self, terms: np.ndarray, term_ids: np.ndarray) -> "TokenTable":
        return self.compacted(self.spellings, self.spelling_ids, terms, term_ids, self.offsets)

    def of_unit(self, unit: int) -> np.ndarray:
        """The counted term ids of one unit, in reading order."""
        ids = self.term_ids[self.offsets[unit] : self.offsets[unit + 1]]
        return ids[ids >= 0]

    def unit_of(self, tokens: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.offsets, tokens, side="right") - 1

    def spans(self, unit: int, text: str) -> Iterator[tuple[int, int, int]]:
        """Start, stop and term id of each counted token in the unit's text."""
        tokens = slice(self.offsets[unit], self.offsets[unit + 1])
        position = 0
        pending = None
        for spelling, term in zip(
            self.spellings[self.spelling_ids[tokens]], self.term_ids[tokens].tolist(), strict=True
        ):
            start = text.find(spelling, position)
            if start < 0:  # A user's tokeniser may respell a word, so that it cannot be found.
                continue
            position = start + len(spelling)
            if term == PHRASE_TAIL and pending:
                pending = (pending[0], position, pending[2])
                continue
            if pending:
                yield pending
            pending = (start, position, term) if term >= 0 else None
        if pending:
            yield pending

    @cached_property
    def numbered(self) -> NumberedWords:
        return NumberedWords(self.spellings, self.spelling_ids, self.offsets)

    @cached_property
    def counts(self) -> sparse.csr_array:
        """Occurrences, units x terms."""
        counted = self.term_ids[self.term_ids >= 0]
        matrix = sparse.csr_array(
            (np.ones(len(counted), dtype=np.int32), counted, self.counted_before.astype(np.int32)),
            shape=(len(self.offsets) - 1, len(self.terms)),
        )
        matrix.sum_duplicates()
        return matrix.copy()  # The copy lets go of the room that the duplicates took.

    @cached_property
    def counted_before(self) -> np.ndarray:
        """How many counted tokens come before each unit, and before the end."""
        so_far = np.zeros(len(self.term_ids) + 1, dtype=np.int32)
        so_far[1:] = self.term_ids >= 0
        return np.cumsum(so_far, out=so_far)[self.offsets].astype(np.int64)

    @cached_property
    def term_totals(self) -> np.ndarray:
        return np.asarray(self.counts.sum(axis=0), dtype=np.int64)

    @cached_property
    def term_numbers(self) -> dict[str, int]:
        return {term: number for number, term in enumerate(self.terms)}

    @cached_property
    def words(self) -> np.ndarray:
        """Each term's commonest spelling."""
        starts = range(0, max(1, len(self.term_ids)), _AT_ONCE)
        pairs, firsts, uses = map(np.concatenate, zip(*map(self._pairs_from, starts), strict=True))
        pairs, earliest, numbers = np.unique(pairs, return_index=True, return_inverse=True)
        terms = pairs // max(1, len(self.spellings))
        order = np.lexsort((firsts[earliest], -np.bincount(numbers, uses), terms))
        best = firsts[earliest][order[np.searchsorted(terms, np.arange(len(self.terms)))]]
        return as_strings(self._phrase_at(token) for token in best.tolist())

    def _pairs_from(self, start: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """In a run of tokens: each pair of a term and a spelling, its first token and its uses."""
        counted = start + np.flatnonzero(self.term_ids[start : start + _AT_ONCE] >= 0)
        keys = self.term_ids[counted] * np.int64(len(self.spellings)) + self.spelling_ids[counted]
        numbers, pairs = pd.factorize(keys)
        firsts = np.searchsorted(np.maximum.accumulate(numbers), np.arange(len(pairs)))
        return pairs, counted[firsts], np.bincount(numbers)

    def _phrase_at(self, token: int) -> str:
        stop = token + 1
        while stop < len(self.term_ids) and self.term_ids[stop] == PHRASE_TAIL:
            stop += 1
        parts = self.spellings[self.spelling_ids[token:stop]]
        return ("" if stop > token + 1 and HAS_UNSPACED.match(parts[0]) else " ").join(parts)


def sum_rows(counts: sparse.csr_array, edges: np.ndarray) -> sparse.csr_array:
    """Add up each run of rows ``edges[k]:edges[k + 1]``."""
    rows = np.arange(edges[0], edges[-1], dtype=np.int32)
    runs = sparse.csr_array(
        (np.ones(len(rows), dtype=counts.dtype), rows, (edges - edges[0]).astype(np.int32)),
        shape=(len(edges) - 1, counts.shape[0]),
    )
    return runs @ counts
