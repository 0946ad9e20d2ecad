"""Every word of a text with its place, for searching. It owes nothing to how the text is counted."""

import fnmatch
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

import numpy as np
import regex

from segexplore.text.words.analyzer import Analyzer
from segexplore.text.words.boundaries import UNSPACED

# Where no spaces show the words, each character is one, so that any run of them can be found.
_LETTER = rf"[[\p{{L}}\p{{N}}]--[{UNSPACED}]]"
WORD = rf"[{UNSPACED}]\p{{M}}*|{_LETTER}[{_LETTER}\p{{M}}\u00ad\u200c\u200d]*"
_WORDS = regex.compile(rf"(?V1)({WORD})")
_ASCII_WORDS = regex.compile(r"([A-Za-z0-9]+)")


@dataclass(frozen=True, eq=False)
class WordIndex:
    """``ids`` number the ``forms``. Places are in all the texts in a row, one character apart."""

    forms: list[str]
    ids: np.ndarray
    starts: np.ndarray
    stops: np.ndarray
    analyzer: Analyzer

    @classmethod
    def build(cls, texts: Sequence[str] | np.ndarray, analyzer: Analyzer) -> "WordIndex":
        numbers: dict[str, int] = defaultdict(count().__next__)
        ids: list[int] = []
        lengths: list[int] = []
        for text in texts:
            pieces = (_ASCII_WORDS if text.isascii() else _WORDS).split(text)
            ids += map(numbers.__getitem__, pieces[1::2])
            lengths += map(len, pieces)
            lengths.append(-1)  # This marks the unit's end, and keeps words at odd places.
        sizes = np.array(lengths, dtype=np.int32)
        stops = np.cumsum(np.abs(sizes), dtype=np.int32)[1::2][sizes[1::2] > 0]
        starts = stops - sizes[1::2][sizes[1::2] > 0]
        forms, renumbered = np.unique(
            np.array([analyzer.fold(s).casefold() for s in numbers], dtype=object),
            return_inverse=True,
        )
        inflecting = replace(analyzer, stem=True, uses_dictionary=False)
        return cls(forms.tolist(), renumbered[ids].astype(np.int32), starts, stops, inflecting)

    @cached_property
    def _stems(self) -> np.ndarray:
        return np.array([self.analyzer.root(form) for form in self.forms], dtype=object)

    def forms_like(self, word: str, *, is_exact: bool) -> np.ndarray:
        """Which forms a word of a query stands for."""
        folded = self.analyzer.fold(word).casefold()
        if "*" in word or "?" in word:
            pattern = re.compile(fnmatch.translate(folded))
            return np.array([bool(pattern.match(form)) for form in self.forms], dtype=bool)
        is_same = np.array(self.forms, dtype=object) == folded
        return is_same if is_exact else is_same | self._inflections_of(folded)

    def _inflections_of(self, word: str) -> np.ndarray:
        """The dictionary decides between words that it knows. For others, their stems do."""
        has_same_stem = self._stems == self.analyzer.root(word)
        entry = self.analyzer.dictionary_form(word)
        if entry is None:
            return has_same_stem
        # A word such as "meeting" is a form of one entry, and the entry of other forms.
        is_form = (self._entries == entry) | (self._entries == word)
        return is_form | (has_same_stem & (self._entries == ""))

    @cached_property
    def _entries(self) -> np.ndarray:
        entries = [self.analyzer.dictionary_form(form) or "" for form in self.forms]
        return np.array(entries, dtype=object)
