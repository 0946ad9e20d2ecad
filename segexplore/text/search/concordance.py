"""Places in a text, with the words around them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from segexplore.errors import SegexploreError
from segexplore.text.limits import MATCHES
from segexplore.text.tokenized import TokenizedText
from segexplore.text.words.numbering import NumberedWords, as_strings
from segexplore.text.words.tokens import PHRASE_TAIL

_CONTEXT = 70  # characters on each side
_NEAR = 5  # tokens on each side


@dataclass(frozen=True, eq=False)
class Hits:
    """Runs of ``words``. ``marks`` has for each the characters before and after it that belong to it.

    Finding a word in its unit's characters is slow, so that is done only for hits that are shown.
    """

    text: TokenizedText
    words: NumberedWords
    firsts: np.ndarray
    lasts: np.ndarray
    marks: np.ndarray

    @classmethod
    def of_runs(
        cls, text: TokenizedText, words: NumberedWords, firsts: np.ndarray, lasts: np.ndarray
    ) -> "Hits":
        return cls(text, words, firsts, lasts, np.zeros((len(firsts), 2), dtype=np.int16))

    @classmethod
    def of_term(cls, text: TokenizedText, term: int) -> "Hits":
        term_ids = text.tokens.term_ids
        firsts = np.flatnonzero(term_ids == term)
        lasts = firsts.copy()
        end = len(term_ids) - 1
        while (
            goes_on := (term_ids.take(lasts + 1, mode="clip") == PHRASE_TAIL) & (lasts < end)
        ).any():
            lasts += goes_on
        return cls.of_runs(text, text.tokens.numbered, firsts, lasts)

    def __len__(self) -> int:
        return len(self.firsts)

    def __getitem__(self, chosen: slice | np.ndarray) -> "Hits":
        return replace(
            self, firsts=self.firsts[chosen], lasts=self.lasts[chosen], marks=self.marks[chosen]
        )

    @cached_property
    def units(self) -> np.ndarray:
        return self.words.unit_of(self.firsts)

    @cached_property
    def starts(self) -> np.ndarray:
        """As in `TokenizedText.text_offsets`."""
        starts = self._places_of(self.firsts)[0] - self.marks[:, 0]
        return np.maximum(starts, self.text.text_offsets[self.units])

    @cached_property
    def stops(self) -> np.ndarray:
        return self._places_of(self.lasts)[1] + self.marks[:, 1]

    def _places_of(self, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        own_units = self.words.unit_of(words)
        units, starts, stops = self._unit_places
        sizes = np.diff(self.words.offsets)[units]
        before = (np.cumsum(sizes) - sizes)[np.searchsorted(units, own_units)]
        rows = before + words - self.words.offsets[own_units]
        bases = self.text.text_offsets[own_units]
        return bases + starts[rows], bases + stops[rows]

    @cached_property
    def _unit_places(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        units = np.union1d(self.units, self.words.unit_of(self.lasts))
        return units, *self.words.places(units, self.text.texts)

    def per_unit(self) -> np.ndarray:
        return np.bincount(self.units, minlength=len(self.text))

    def sorted_by(self, side: str) -> "Hits":
        """By the word to the ``"left"`` or to the ``"right"``, within the unit."""
        words = self.firsts - 1 if side == "left" else self.lasts + 1
        exists = self.words.unit_of(words) == self.units
        numbers, used = pd.factorize(self.words.ids[words[exists]])
        fold = self.text.analyzer.fold
        folded = np.array(
            [fold(own).casefold() for own in self.words.spellings[used]], dtype=object
        )
        ranks = np.full(len(self), len(used))
        ranks[exists] = pd.factorize(folded, sort=True)[0][numbers]
        return self[np.argsort(ranks, kind="stable")]

    def neighbours(self, count: int) -> list[tuple[int, int]]:
        """The commonest counted terms within a few words of a hit, and how often each is there."""
        tokens = self.text.tokens
        units = np.unique(self.units)
        sizes = np.diff(tokens.offsets)[units]
        starts, stops = tokens.numbered.places(units, self.text.texts)
        bases = np.repeat(self.text.text_offsets[units], sizes)
        # The tokens of just these units are numbered in a row.
        shifts = tokens.offsets[units] - (np.cumsum(sizes) - sizes)
        before = np.searchsorted(bases + stops, self.starts, side="right")[:, None]
        after = np.searchsorted(bases + starts, self.stops)[:, None]
        near = np.hstack([before - np.arange(1, _NEAR + 1), after + np.arange(_NEAR)])
        near += shifts[np.searchsorted(units, self.units), None]
        terms = tokens.term_ids[np.unique(near[tokens.unit_of(near) == self.units[:, None]])]
        uses = np.bincount(terms[terms >= 0])
        return [
            (int(t), int(uses[t])) for t in np.argsort(-uses, kind="stable")[:count] if uses[t] > 1
        ]

    def _in_passages(self) -> Iterator[tuple[int, str, int, int]]:
        """For each: its first unit, the text of all its units, and its place in that."""
        offsets = self.text.text_offsets
        ends = np.searchsorted(offsets, self.stops).tolist()
        starts = (self.starts - offsets[self.units]).tolist()
        stops = (self.stops - offsets[self.units]).tolist()
        texts = self.text.texts
        for unit, end, start, stop in zip(self.units.tolist(), ends, starts, stops, strict=True):
            yield unit, " ".join(texts[unit:end]), start, stop

    def matches(self) -> list[str]:
        return [passage[start:stop] for _, passage, start, stop in self._in_passages()]

    def commonest_forms(self, count: int) -> tuple[list[tuple[str, int]], int]:
        """The commonest matches in lower case with their uses, and how many differ."""
        # A term's uses are runs of tokens, and need no index of all the words.
        is_of_term = self.words is self.text.tokens.numbered
        form_of = self._token_forms() if is_of_term else self.text.word_index.form_of
        lengths = self.lasts - self.firsts + 1
        kinds = (self.marks > 0) @ np.array([1, 2])
        for step in range(lengths.max(initial=0)):
            ids = self.words.ids.take(self.firsts + step, mode="clip")
            forms = np.where(step < lengths, 1 + form_of[ids], 0)
            kinds = pd.factorize(kinds * (len(form_of) + 1) + forms)[0]
        uses = np.bincount(kinds)
        commonest = np.argsort(-uses, kind="stable")[:count]
        examples = self[np.searchsorted(np.maximum.accumulate(kinds), commonest)].matches()
        written = [" ".join(example.casefold().split()) for example in examples]
        return list(zip(written, uses[commonest].tolist(), strict=True)), len(uses)

    def _token_forms(self) -> np.ndarray:
        """For each spelling, a number that it shares with those that differ from it in case alone."""
        return self.text.remembered(
            "token forms",
            lambda: pd.factorize(as_strings(map(str.casefold, self.words.spellings)))[0],
        )

    def in_context(self) -> Iterator[tuple[int, str, str, str]]:
        """For each: the unit, the text before, the match, and the text after."""
        if len(self) > MATCHES.most:
            raise SegexploreError(
                f"There are {len(self):,} matches, and at most {MATCHES.most:,} can be listed, "
                f"{MATCHES.reason}. Look for something rarer, or in a part of the text."
            )
        for unit, passage, start, stop in self._in_passages():
            before = passage[max(0, start - _CONTEXT) : start]
            after = passage[stop : stop + _CONTEXT]
            if start > _CONTEXT:
                before = "…" + before.split(" ", 1)[-1]
            if stop + _CONTEXT < len(passage):
                after = after.rsplit(" ", 1)[0] + "…"
            yield unit, before, passage[start:stop], after

    def table(self) -> pd.DataFrame:
        table = pd.DataFrame(
            list(self.in_context()), columns=["unit", "left", "match", "right"], dtype=object
        )
        table.insert(1, "label", self.text.labels[self.units])
        return table.assign(unit=self.units)
