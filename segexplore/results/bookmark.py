"""Work in progress that is saved with a result, but is no part of it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from segexplore.errors import check_choice
from segexplore.text.corpus import Corpus

EDITS = ("ignore", "ignore_names", "merge_words", "join_phrase", "join_phrases", "with_lemmas")


class Edit(NamedTuple):
    """A change of the vocabulary: a method of `Corpus`, and its words."""

    method: str
    words: tuple[str, ...] = ()

    def applied_to(self, corpus: Corpus) -> Corpus:
        if self.method == "ignore_names":
            return corpus.ignore_names(keep=self.words)
        edited: Corpus = getattr(corpus, check_choice("An edit", self.method, EDITS))(*self.words)
        return edited


class Rival(NamedTuple):
    """Another segmentation, to compare with. Cuts outside the text wait for an undo."""

    name: str
    cuts: tuple[int, ...]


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

    def shifted(self, offset: int) -> "Bookmark":
        """For a text that starts at this one's unit ``offset``."""
        rivals = [Rival(name, tuple(cut - offset for cut in cuts)) for name, cuts in self.rivals]
        return replace(self, rivals=tuple(rivals))
