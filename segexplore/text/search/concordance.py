"""Places in a text, with the words around them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from segexplore.text.tokenized import TokenizedText
from segexplore.text.words.tokens import PHRASE_TAIL

_CONTEXT = 70  # characters on each side
_NEAR = 5  # tokens on each side


@dataclass(frozen=True, eq=False)
class Hits:
    """Stretches of characters, placed as in `TokenizedText.text_offsets`."""

    text: TokenizedText
    starts: np.ndarray
    stops: np.ndarray

    @classmethod
    def of_term(cls, text: TokenizedText, term: int) -> "Hits":
        term_ids = np.append(text.tokens.term_ids, 0)
        (starts, stops) = text.token_spans
        firsts = np.flatnonzero(term_ids[:-1] == term)
        lasts = firsts.copy()
        while (goes_on := term_ids[lasts + 1] == PHRASE_TAIL).any():
            lasts += goes_on
        return cls(text, starts[firsts], stops[lasts])

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, chosen: slice | np.ndarray) -> "Hits":
        return Hits(self.text, self.starts[chosen], self.stops[chosen])

    @cached_property
    def units(self) -> np.ndarray:
        return np.searchsorted(self.text.text_offsets, self.starts, side="right") - 1

    def per_unit(self) -> np.ndarray:
        return np.bincount(self.units, minlength=len(self.text))

    def sorted_by(self, side: str) -> "Hits":
        """By the word to the ``"left"`` or to the ``"right"``, within the unit."""
        index = self.text.word_index
        if side == "left":
            words = np.searchsorted(index.stops, self.starts, side="right") - 1
        else:
            words = np.searchsorted(index.starts, self.stops)
        exists = (words >= 0) & (words < len(index.ids))
        words = words.clip(0, len(index.ids) - 1)
        exists &= Hits(self.text, index.starts[words], index.stops[words]).units == self.units
        return self[np.argsort(np.where(exists, index.ids[words], len(index.forms)), kind="stable")]

    def neighbours(self, count: int) -> list[tuple[int, int]]:
        """The commonest counted terms within a few words of a hit, and how often each is there."""
        tokens = self.text.tokens
        (starts, stops) = self.text.token_spans
        before = np.searchsorted(stops, self.starts, side="right")[:, None] - np.arange(
            1, _NEAR + 1
        )
        after = np.searchsorted(starts, self.stops)[:, None] + np.arange(_NEAR)
        near = np.hstack([before, after])
        units = self.units[:, None]
        near = np.unique(near[(near >= tokens.offsets[units]) & (near < tokens.offsets[units + 1])])
        terms = tokens.term_ids[near]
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

    @cached_property
    def forms(self) -> np.ndarray:
        """Each match in lower case."""
        return np.array(
            [" ".join(match.casefold().split()) for match in self.matches()], dtype=object
        )

    def in_context(self) -> Iterator[tuple[int, str, str, str]]:
        """For each: the unit, the text before, the match, and the text after."""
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
