"""What a corpus holds, as the other layers see it."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pandas as pd

from segexplore.errors import SegexploreError
from segexplore.text.search.word_index import WordIndex
from segexplore.text.units.columns import value_name
from segexplore.text.units.dates import TIME_DTYPE, format_times
from segexplore.text.wording import listed
from segexplore.text.words.analyzer import Analyzer
from segexplore.text.words.boundaries import fold
from segexplore.text.words.tokens import TokenTable

# The edits that take only some of the units begin with one of these.
SUBSETS = ("[", ".between(", ".where(", ".without(", ".containing(", " (topic ")


class Span(NamedTuple):
    name: str
    start: int
    stop: int


_Value = TypeVar("_Value")
ORIGIN = "texts from: "  # A fact that opens so is cited in the methods paragraph.


@dataclass(frozen=True)
class Source:
    """Where the units came from, and what was left out on the way."""

    name: str = ""
    format: str = ""
    unit: str = "unit"
    left_out: tuple[str, ...] = ()
    facts: tuple[str, ...] = ()  # These are what the reader chose, such as the encoding.
    doubts: tuple[str, ...] = ()
    call: str = ""  # This reads the file again with the user's corrections, if there were any.


@dataclass(frozen=True, eq=False)
class TokenizedText:
    units: pd.DataFrame
    tokens: TokenTable
    analyzer: Analyzer
    source: Source = field(default_factory=Source)
    # The calls that led here from the corpus as first read, such as ".ignore('Darcy')".
    edits: tuple[str, ...] = ()
    # The column by whose values the units have been sorted. They then take the place of sections.
    sorted_by: str = ""
    # Books side by side may each have a year. Such dates say nothing about where a cut may fall.
    dates_are_of_texts: bool = False

    def __len__(self) -> int:
        return len(self.units)

    def take(self, units: np.ndarray, edit: str) -> "TokenizedText":
        return replace(
            self,
            units=self.units.iloc[units].reset_index(drop=True),
            tokens=self.tokens.take(units),
            edits=(*self.edits, edit),
        )

    def has_units_of(self, other: "TokenizedText") -> bool:
        """Whether these are the same passages in the same order, however their words are counted."""
        return self is other or np.array_equal(self.texts, other.texts)

    def with_dates_of_texts(self, are_of_texts: bool) -> "TokenizedText":
        if are_of_texts == self.dates_are_of_texts:
            return self
        return replace(self, dates_are_of_texts=are_of_texts)

    @cached_property
    def texts(self) -> np.ndarray:
        return self.units["text"].to_numpy(dtype=object)

    @cached_property
    def text_offsets(self) -> np.ndarray:
        """Where each unit starts in all the texts in a row, with one character between two."""
        return np.cumsum([0, *(len(text) + 1 for text in self.texts)])

    @cached_property
    def token_spans(self) -> tuple[np.ndarray, np.ndarray]:
        """Each token's start and stop in that row. One that a user's tokeniser respelt is empty."""
        starts, stops = self.tokens.numbered.places(np.arange(len(self)), self.texts)
        bases = np.repeat(self.text_offsets[:-1].astype(np.int32), np.diff(self.tokens.offsets))
        return bases + starts, bases + stops

    def gaps_before(self, tokens: np.ndarray) -> list[str]:
        """What stands between each token and the one before it; a line break at a unit's start."""
        (starts, stops) = self.token_spans
        row = "\n".join(self.texts)
        ends = np.where(tokens > 0, stops[tokens - 1], 0).tolist()
        return [
            row[end:start] if start else "\n"
            for end, start in zip(ends, starts[tokens].tolist(), strict=True)
        ]

    @cached_property
    def _worked_out(self) -> dict[Hashable, Any]:
        return {}

    def remembered(self, key: Hashable, work_out: Callable[[], _Value]) -> _Value:
        """Something that follows from this text alone, and is worked out only once."""
        if key not in self._worked_out:
            self._worked_out[key] = work_out()
        value: _Value = self._worked_out[key]
        return value

    @cached_property
    def word_index(self) -> WordIndex:
        return WordIndex.build(self.texts, self.tokens.numbered, self.analyzer)

    @cached_property
    def is_uncounted(self) -> np.ndarray:
        """For each unit, whether it has no token, as after `Corpus.ignore_units`."""
        return np.diff(self.tokens.offsets) == 0

    @cached_property
    def units_by_text(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for unit, text in enumerate(self.texts):
            found.setdefault(text, []).append(unit)
        return found

    @cached_property
    def labels(self) -> np.ndarray:
        return self.units["label"].to_numpy(dtype=object)

    @cached_property
    def times(self) -> np.ndarray:
        return self.units["time"].to_numpy(dtype=TIME_DTYPE)

    @cached_property
    def n_dated(self) -> int:
        """Dated units come first."""
        if self.sorted_by or self.dates_are_of_texts:
            return 0
        return int((~np.isnat(self.times)).sum())

    @property
    def has_time_span(self) -> bool:
        return self.n_dated > 0 and bool(self.times[0] < self.times[self.n_dated - 1])

    @cached_property
    def places(self) -> np.ndarray:
        """What an axis calls each unit: its date if there are dates, else its label."""
        return np.array(format_times(self.times), dtype=object) if self.n_dated else self.labels

    @cached_property
    def sections(self) -> list[Span]:
        """Each run of units with one section name."""
        column = (
            self.units[self.sorted_by].map(value_name) if self.sorted_by else self.units["section"]
        )
        numbers, names = pd.factorize(column)
        starts = np.flatnonzero(np.diff(numbers, prepend=-2)).tolist()
        stops = [*starts[1:], len(self)][: len(starts)]
        return [
            Span(names[numbers[start]], start, stop)
            for start, stop in zip(starts, stops, strict=True)
            if numbers[start] >= 0
        ]

    @cached_property
    def block_edges(self) -> np.ndarray:
        """The places where a cut may fall, and both ends. Each block between two has a term."""
        allowed = np.arange(len(self))
        if self.n_dated:
            allowed = np.flatnonzero(np.diff(self.times.view(np.int64), prepend=0) | (allowed == 0))
        terms_before = self.tokens.counts.indptr
        allowed = allowed[(terms_before[allowed] > 0) & (terms_before[allowed] < terms_before[-1])]
        # Around empty units several places cut alike: take a section's start, else the last.
        opens_section = np.isin(allowed, [section.start for section in self.sections])
        preferred = allowed[np.lexsort((-allowed, ~opens_section))]
        _, first = np.unique(terms_before[preferred], return_index=True)
        return np.concatenate([[0], preferred[first], [len(self)]])

    def citation(self, unit: int) -> str:
        """The label, with the date and the speaker where there are any."""
        parts = [self.labels[unit], self.places[unit]]
        if "speaker" in self.units:
            parts.append(self.units["speaker"].iat[unit])
        return " · ".join(dict.fromkeys(part for part in parts if part and isinstance(part, str)))

    def range_label(self, start: int, stop: int) -> str:
        if self.sorted_by:
            names = [span.name for span in self.sections if span.start < stop and span.stop > start]
            return listed(names)
        first = self.places[start]
        last = self.places[stop - 1]
        return str(first) if first == last else f"{first} – {last}"

    def locate(self, place: str) -> Span | None:
        """The units of a section or a source, or those whose label or date is or begins with ``place``."""
        wanted = " ".join(fold(place).split())
        if not wanted:
            return None
        named = [section for section in self.sections if fold(section.name) == wanted]
        if named:
            return Span(named[0].name, named[0].start, named[-1].stop)
        if len(source_units := self.units_of_source(wanted)):
            return Span(
                self.units["source"].iat[source_units[0]],
                int(source_units[0]),
                int(source_units[-1]) + 1,
            )
        for numbers, names in self._folded_places:
            is_named = np.array([_begins(name, wanted) for name in names], dtype=bool)
            hits = np.flatnonzero(is_named[numbers])
            if len(hits):
                run = np.count_nonzero(hits - np.arange(len(hits)) == hits[0])
                return Span(place.strip(), int(hits[0]), int(hits[0] + run))
        return None

    @cached_property
    def _folded_places(self) -> list[tuple[np.ndarray, list[str]]]:
        """For the labels and for the dates: each unit's number, and the different names."""
        numbered = map(pd.factorize, (self.labels, self.places))
        return [(numbers, list(map(fold, names))) for numbers, names in numbered]

    def locate_loosely(self, place: str) -> Span | None:
        """As `locate`, but words may be cut short and punctuation differ: "Psalm 23", "gen 1.3".

        A word that says what a later number counts may be left out: "Mark 14", "Act 3.2".
        """
        words = re.findall(r"[^\W\d]+|\d+", fold(place))
        pieces = [
            (r"\W+(?:[^\W\d]+ )?" if later else "") + rf"0*{word}"
            if word.isdecimal()
            else (r"\W*" if later else "") + rf"{re.escape(word)}[^\W\d]*"
            for later, word in enumerate(words)
        ]
        pattern = re.compile("".join(pieces) + r"(?!\w)")
        first = next((u for u, label in enumerate(self.labels) if pattern.match(fold(label))), None)
        return None if first is None or not words else Span(self.labels[first], first, first + 1)

    def units_of_source(self, name: str) -> np.ndarray:
        """The units of one of several files or texts."""
        if "source" not in self.units:
            return np.empty(0, dtype=int)
        numbers, names = self.remembered(
            "sources", lambda: pd.factorize(self.units["source"].map(str))
        )
        return np.flatnonzero(
            np.isin(numbers, [n for n, source in enumerate(names) if fold(source) == fold(name)])
        )

    def span(self, first: str | int, last: str | int | None = None) -> Span:
        """From one named place through another, or from one unit number up to another."""
        start = self._end(first)[0]
        stop = self._end(first if last is None else last)[1]
        if not isinstance(first, str) and last is None:
            stop = len(self)
        if not 0 <= start < stop <= len(self):
            raise SegexploreError(
                f"From {first!r} to {last!r} is no range of this text, which has {len(self)} "
                "units. Give the earlier place first."
            )
        name = f"{first} – {last}" if last not in (None, first) else str(first)
        return Span(name if isinstance(first, str) else self.range_label(start, stop), start, stop)

    def _end(self, place: str | int) -> tuple[int, int]:
        if isinstance(place, int | np.integer):
            return int(place), int(place)
        found = self.locate(place) if isinstance(place, str) else None
        if found is None:
            raise SegexploreError(
                f"No section or label is called {place!r}. Labels look like {self.labels[0]!r}."
            )
        return found.start, found.stop


def _begins(label: str, prefix: str) -> bool:
    """True for "luke 3:1" and "luke 3", but not for "luke 31:1"."""
    return label.startswith(prefix) and not label[len(prefix) : len(prefix) + 1].isalnum()
