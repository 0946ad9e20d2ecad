"""The words of many units in a row, each as the number of its spelling."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice, pairwise

import numpy as np

from segexplore.parallel import shared_if_large
from segexplore.text.limits import SPELLINGS, WORDS

Split = Callable[[str], Sequence[str]]

_BATCH = 8_000_000  # characters
_UNITS_AT_ONCE = 16
_CHECKED_EVERY = 2**18  # words


def as_strings(values: Iterable[str]) -> np.ndarray:
    return np.fromiter(values, dtype=object)


@dataclass(frozen=True, eq=False)
class NumberedWords:
    """Unit ``u`` owns the words ``offsets[u]:offsets[u + 1]``."""

    spellings: np.ndarray
    ids: np.ndarray
    offsets: np.ndarray

    @classmethod
    def of_lists(cls, units: Iterable[Sequence[str]]) -> "NumberedWords":
        numbers: dict[str, int] = defaultdict(count().__next__)
        ids = array("i")
        lengths = [0]
        checked = 0
        remaining = iter(units)
        while some := list(islice(remaining, _UNITS_AT_ONCE)):
            ids.fromlist(list(map(numbers.__getitem__, chain.from_iterable(some))))
            lengths += map(len, some)
            if len(ids) > checked + _CHECKED_EVERY:
                checked = len(ids)
                WORDS.check(len(ids))
                SPELLINGS.check(len(numbers))
        return cls(
            as_strings(numbers), np.asarray(ids, dtype=np.int32), np.cumsum(lengths, dtype=np.int64)
        )

    @classmethod
    def of_texts(cls, texts: Sequence[str], split: Split) -> "NumberedWords":
        """Batches may be split by several workers. The numbers are the same as from one."""
        ends = np.cumsum([0, *map(len, texts)])
        edges = np.unique([0, *np.searchsorted(ends, np.arange(0, ends[-1], _BATCH)), len(texts)])
        if len(edges) <= 2:
            return _numbered(texts, split)
        jobs = ((texts[start:stop], split) for start, stop in pairwise(edges))
        numbers: dict[str, int] = defaultdict(count().__next__)
        ids = array("i")
        offsets = [np.zeros(1, dtype=np.int64)]
        for batch in shared_if_large(_numbered, jobs, int(ends[-1])):
            renumbered = np.fromiter(map(numbers.__getitem__, batch.spellings), dtype=np.int32)
            offsets.append(batch.offsets[1:] + len(ids))
            ids.frombytes(renumbered[batch.ids].tobytes())
            WORDS.check(len(ids))
            SPELLINGS.check(len(numbers))
        return cls(as_strings(numbers), np.asarray(ids, dtype=np.int32), np.concatenate(offsets))

    def split_further(self, split: Split) -> "NumberedWords":
        """Each spelling is split only once, which is far quicker than splitting the text again."""
        pieces = self.of_lists(map(split, self.spellings))
        sizes = np.diff(pieces.offsets).astype(np.int32)
        ids = array("i")
        offsets = [np.zeros(1, dtype=np.int64)]
        marks = np.searchsorted(self.offsets, np.arange(0, len(self.ids), _CHECKED_EVERY))
        for first, stop in pairwise(np.unique([0, *marks, len(self.offsets) - 1])):
            wholes = self.ids[self.offsets[first] : self.offsets[stop]]
            before = np.append(0, np.cumsum(sizes[wholes]))
            offsets.append(
                len(ids) + before[self.offsets[first + 1 : stop + 1] - self.offsets[first]]
            )
            places = np.repeat(pieces.offsets[wholes] - before[:-1], sizes[wholes])
            ids.frombytes(pieces.ids[places + np.arange(before[-1])].tobytes())
        return NumberedWords(
            pieces.spellings, np.asarray(ids, dtype=np.int32), np.concatenate(offsets)
        )

    def unit_of(self, words: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.offsets, words, side="right") - 1

    def of_unit(self, unit: int) -> list[str]:
        return self.spellings[self.ids[self.offsets[unit] : self.offsets[unit + 1]]].tolist()

    def places(self, units: np.ndarray, texts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The start and the stop of every word of these units, each in its own unit's text."""
        found = (_places(self.of_unit(unit), texts[unit]) for unit in units.tolist())
        ends = np.fromiter(chain.from_iterable(found), dtype=np.int32)
        return ends[::2], ends[1::2]


def _numbered(texts: Sequence[str], split: Split) -> NumberedWords:
    return NumberedWords.of_lists(map(split, texts))


def _places(spellings: list[str], text: str) -> list[int]:
    """A word that a user's tokeniser has respelt cannot be found, and gets an empty place."""
    ends = []
    position = 0
    for spelling in spellings:
        start = text.find(spelling, position)
        if start < 0:
            start = position
        else:
            position = start + len(spelling)
        ends.append(start)
        ends.append(position)
    return ends
