"""Every word of a text for searching, whether it is counted or not."""

import fnmatch
import re
import sys
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
import regex

from segexplore.text.words.analyzer import Analyzer
from segexplore.text.words.boundaries import UNSPACED
from segexplore.text.words.numbering import NumberedWords, as_strings

# Where no spaces show the words, each character is one, so that any run of them can be found.
_LETTER = rf"[[\p{{L}}\p{{N}}]--[{UNSPACED}]]"
WORD = rf"[{UNSPACED}]\p{{M}}*|{_LETTER}[{_LETTER}\p{{M}}\u00ad\u200c\u200d]*"
_WORDS = regex.compile(rf"(?V1){WORD}")
_ASCII_WORDS = re.compile(r"[A-Za-z0-9]+")
_LONG = 2_000_000  # With more words than this, splitting the text again would take seconds.
_COMPARED = 1000  # So many units show whether the tokens hold every word as it is written.
# A form that begins otherwise than its word, as "went" does, is always among the commonest.
_COMMON = 30_000


def words_in(text: str) -> list[str]:
    return (_ASCII_WORDS if text.isascii() else _WORDS).findall(text)


def _are_as_written(texts: np.ndarray, tokens: NumberedWords, analyzer: Analyzer) -> bool:
    """A user's tokeniser may have dropped or respelt words."""
    counted = np.flatnonzero(np.diff(tokens.offsets))
    compared = counted[:: 1 + len(counted) // _COMPARED].tolist()
    return all(tokens.of_unit(unit) == analyzer.split(texts[unit]) for unit in compared)


@dataclass(frozen=True, eq=False)
class WordIndex:
    """``forms`` are the spellings without their case, in order. ``form_of`` has each spelling's."""

    words: NumberedWords
    forms: np.ndarray
    form_of: np.ndarray
    analyzer: Analyzer

    @classmethod
    def build(cls, texts: np.ndarray, tokens: NumberedWords, analyzer: Analyzer) -> "WordIndex":
        if len(tokens.ids) > _LONG and _are_as_written(texts, tokens, analyzer):
            words = tokens.split_further(words_in)
        else:
            words = NumberedWords.of_texts(texts.tolist(), words_in)
        folded = as_strings(analyzer.fold(spelling).casefold() for spelling in words.spellings)
        form_of, forms = pd.factorize(folded, sort=True)
        return cls(words, forms, form_of, replace(analyzer, stem=True, uses_dictionary=False))

    def spellings_like(self, word: str, *, is_exact: bool) -> np.ndarray:
        """Which spellings a word of a query stands for."""
        folded = self.analyzer.fold(word).casefold()
        if "*" in word or "?" in word:
            pattern = re.compile(fnmatch.translate(folded))
            is_like = np.array([bool(pattern.match(form)) for form in self.forms], dtype=bool)
        else:
            is_like = self.forms == folded
            if not is_exact:
                is_like[self._inflections_of(folded)] = True
        return is_like[self.form_of]

    def _inflections_of(self, word: str) -> np.ndarray:
        """The dictionary decides between words that it knows. For others, their stems do."""
        first, stop = np.searchsorted(self.forms, [word[:2], word[:2] + chr(sys.maxunicode)])
        candidates = np.union1d(self._commonest, np.arange(first, stop))
        stems, entries, is_known = self._analyses
        for number in candidates[~is_known[candidates]].tolist():
            stems[number] = self.analyzer.root(self.forms[number])
            entries[number] = self.analyzer.dictionary_form(self.forms[number]) or ""
            is_known[number] = True
        has_same_stem = stems[candidates] == self.analyzer.root(word)
        has_same_stem[has_same_stem] = self._may_be_one_word(word, candidates[has_same_stem])
        entry = self.analyzer.dictionary_form(word)
        if entry is None:
            return candidates[has_same_stem]
        # A word such as "meeting" is a form of one entry, and the entry of other forms.
        is_form = (entries[candidates] == entry) | (entries[candidates] == word)
        return candidates[is_form | (has_same_stem & (entries[candidates] == ""))]

    def _may_be_one_word(self, word: str, numbers: np.ndarray) -> list[bool]:
        """A stemmer cuts names short too. "Rosings" always has a capital, so it is no form of "rose"."""
        own = np.flatnonzero(self.forms == word)
        return [
            not len(own)
            or self._has_lower_case[number] == self._has_lower_case[own[0]]
            or form.startswith(word)
            or word.startswith(form)
            for number, form in zip(numbers.tolist(), self.forms[numbers], strict=True)
        ]

    @cached_property
    def _has_lower_case(self) -> np.ndarray:
        """For each form, whether the text ever begins it without a capital."""
        is_lower = [not spelling[:1].isupper() for spelling in self.words.spellings]
        return np.bincount(self.form_of, is_lower, minlength=len(self.forms)) > 0

    @cached_property
    def _commonest(self) -> np.ndarray:
        sample = self.words.ids[:: 1 + len(self.words.ids) // (100 * _COMMON)]
        uses = np.bincount(self.form_of[sample], minlength=len(self.forms))
        return np.argsort(-uses, kind="stable")[:_COMMON]

    @cached_property
    def _analyses(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each form's stem and dictionary entry, and whether these have been looked up yet."""
        size = len(self.forms)
        return (
            np.empty(size, dtype=object),
            np.empty(size, dtype=object),
            np.zeros(size, dtype=bool),
        )
