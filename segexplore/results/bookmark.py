"""Work in progress that is saved with a result, but is no part of it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from segexplore.errors import check_choice
from segexplore.text.corpus import Corpus

EDITS = {
    "commonest": "counting only the commonest words",
    "ignore": "ignoring",
    "ignore_names": "ignoring names",
    "merge_words": "merging",
    "join_phrase": "joining",
    "join_phrases": "joining fixed phrases",
    "with_lemmas": "counting dictionary forms",
}


class Edit(NamedTuple):
    """A change of the vocabulary: a method of `Corpus`, and its words."""

    method: str
    words: tuple[str, ...] = ()

    def in_words(self) -> str:
        if self.method == "ignore_names" and self.words:
            return f"ignoring names, but for {', '.join(self.words)}"
        return f"{EDITS[self.method]} {', '.join(self.words)}".strip()

    def applied_to(self, corpus: Corpus) -> Corpus:
        if self.method == "ignore_names":
            return corpus.ignore_names(keep=self.words)
        edited: Corpus = getattr(corpus, check_choice("An edit", self.method, EDITS))(*self.words)
        return edited


class Rival(NamedTuple):
    """Another segmentation, to compare with. Its first and last edge say which units it covers."""

    name: str
    edges: tuple[int, ...]

    def covers(self, n_units: int) -> bool:
        """One that was made for a part says nothing about the whole text."""
        return self.edges[0] <= 0 and self.edges[-1] >= n_units


class Theme(NamedTuple):
    name: str
    query: str


@dataclass(frozen=True)
class Bookmark:
    """``edits`` wait for a refit. ``split`` is the column that is being compared by."""

    edits: tuple[Edit, ...] = ()
    rivals: tuple[Rival, ...] = ()
    themes: tuple[Theme, ...] = ()
    split: str = ""
    zoom: tuple[float, float] | None = None  # Only a saved file has this. An explorer takes it out.

    def shifted(self, offset: int) -> "Bookmark":
        """For a text that starts at this one's unit ``offset``."""
        rivals = [
            Rival(name, tuple(edge - offset for edge in edges)) for name, edges in self.rivals
        ]
        return replace(self, rivals=tuple(rivals))
