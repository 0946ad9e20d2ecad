"""What a comparison holds, as the other layers see it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from segexplore._version import __version__
from segexplore.methods.boundary_scores import TextsInARow, share_of
from segexplore.methods.cohesion.against_chance import CohesionTest
from segexplore.results.bookmark import Verdict
from segexplore.results.comparison.forms import Placed, Target
from segexplore.results.grid.level import Level
from segexplore.text.corpus import Corpus, text_of
from segexplore.text.tokenized import Source
from segexplore.text.wording import plural
from segexplore.text.words.language import resolve_language

NO_CUTS = "no cuts"
EQUAL_SLICES = "equal slices"
MAIN_PARTS = "our main parts"


class Problem(NamedTuple):
    """``system`` is empty if the text itself could not be used."""

    text: str
    system: str
    problem: str

    def __str__(self) -> str:
        where = f"“{self.text}”, system “{self.system}”" if self.system else f"“{self.text}”"
        return f"Text {where}: {self.problem}"


@dataclass(frozen=True, eq=False)
class ComparedText:
    """``placed`` lacks the systems that failed on this text."""

    name: str
    target: Target
    placed: Mapping[str, Placed]

    def __len__(self) -> int:
        return len(self.target.units)

    def corpus(self, language: str) -> Corpus:
        if self.target.tokenized is not None:
            text = self.target.tokenized
        else:
            text = text_of(Corpus.from_texts(self.target.units, language=language))
        # The systems cut between any two units, whatever their dates.
        source = replace(text.source, name=self.name) if text.source.name else Source(self.name)
        return Corpus(replace(text, source=source, dates_are_of_texts=True))


@dataclass(frozen=True, eq=False)
class Entries:
    """All that is scored. ``systems`` are the user's, the reference among them."""

    texts: tuple[ComparedText, ...]
    systems: tuple[str, ...]
    baselines: tuple[str, ...]
    reference: str | None
    problems: tuple[Problem, ...] = ()
    name: str = ""
    version: str = __version__

    @property
    def contenders(self) -> list[str]:
        return [system for system in self.systems if system != self.reference]

    @property
    def title(self) -> str:
        return self.name or plural(len(self.texts), "text")

    @cached_property
    def summary(self) -> pd.DataFrame:
        from segexplore.results.comparison.tables import summary_table  # It imports this file.

        return summary_table(self)

    @cached_property
    def row(self) -> TextsInARow:
        return TextsInARow([len(text) for text in self.texts])

    @cached_property
    def language(self) -> str:
        middles = [str(text.target.units[len(text) // 2]) for text in self.texts]
        enough = self.texts[0].target.units[: max(0, 60 - len(middles))]
        return resolve_language("auto", [*middles, *enough])

    @cached_property
    def flags(self) -> dict[str, np.ndarray]:
        nothing = Placed(())
        return {
            system: self.row.flags([text.placed.get(system, nothing).cuts for text in self.texts])
            for system in (*self.systems, *self.baselines)
        }

    def has(self, system: str) -> np.ndarray:
        """For each text, whether the system has segmented it."""
        return np.array([system in text.placed for text in self.texts])

    def similarity(self, first: str, second: str) -> np.ndarray:
        """The two systems' boundary similarity in each text."""
        similarity = self.row.edits(self.flags[first], self.flags[second]).similarity
        return np.where(self.has(first) & self.has(second), similarity, np.nan)

    @cached_property
    def scores(self) -> pd.DataFrame:
        names = pd.Series([text.name for text in self.texts], dtype=object)
        tables = []
        for system in self.flags:
            n_segments = self.row.counts(self.flags[system]) + 1
            columns = {
                "text": names,
                "system": system,
                **self._against_reference(system),
                "n_segments": n_segments,
                "mean_length": self.row.lengths / n_segments,
                "n_inside": [text.placed.get(system, Placed(())).n_inside for text in self.texts],
            }
            if self.reference is None:
                columns["cohesion"] = [shares.get(system, np.nan) for shares in self._cohesion]
            tables.append(pd.DataFrame(columns)[self.has(system)])
        return pd.concat(tables).sort_index(kind="stable").reset_index(drop=True)

    def _against_reference(self, system: str) -> dict[str, np.ndarray]:
        row = self.row
        cuts = self.flags[system]
        reference = self.flags[self.reference or system]
        pk, window_diff = row.window_errors(cuts, reference, row.usual_windows(reference))
        edits = row.edits(cuts, reference)
        n_found = row.counts(cuts)
        n_wanted = row.counts(reference)
        measures = {
            "pk": pk,
            "window_diff": window_diff,
            "boundary_similarity": edits.similarity,
            "precision": share_of(edits.matches, n_found),
            "recall": share_of(edits.matches, n_wanted),
            "f1": share_of(2 * edits.matches, n_found + n_wanted),
        }
        has_reference = self.reference is not None and self.has(self.reference)
        return {name: np.where(has_reference, values, np.nan) for name, values in measures.items()}

    @cached_property
    def _cohesion(self) -> list[dict[str, float]]:
        shares: list[dict[str, float]] = []
        for text in self.texts:
            counts = text_of(text.corpus(self.language)).tokens.counts
            if not counts.nnz:
                shares.append({})
                continue
            test = CohesionTest(counts)
            shares.append({name: test.share_beaten(own.cuts) for name, own in text.placed.items()})
        return shares

    @cached_property
    def agreement(self) -> float:
        """Over the texts that all of the user's systems have segmented."""
        texts = [
            text for text in self.texts if len(text) > 1 and set(self.systems) <= set(text.placed)
        ]
        if not texts:
            return np.nan
        row = TextsInARow([len(text) for text in texts])
        return row.fleiss_pi(
            [row.flags([text.placed[system].cuts for text in texts]) for system in self.systems]
        )


@dataclass(frozen=True, eq=False)
class Study:
    """The entries, and a person's work on them by the number of each text."""

    entries: Entries
    verdicts: Mapping[int, tuple[Verdict, ...]] = field(default_factory=dict)
    grids: Mapping[int, Level] = field(default_factory=dict)


def disputed_cuts(segmentations: Sequence[Sequence[int]]) -> list[int]:
    """The cuts that some of these make, and some do not."""
    made = [set(cuts) for cuts in segmentations]
    return sorted(set.union(*made) - set.intersection(*made)) if made else []
