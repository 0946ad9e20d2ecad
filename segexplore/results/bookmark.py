"""Work in progress that is saved with a result, but is no part of it."""

from collections.abc import Container, Hashable
from dataclasses import dataclass, replace
from typing import NamedTuple

from segexplore.errors import check_choice
from segexplore.text.corpus import Corpus

EDITS = {
    "commonest": "counting only the commonest words",
    "ignore": "ignoring",
    "ignore_names": "ignoring names",
    "unignore": "counting the ignored words again",
    "merge_words": "merging",
    "join_phrase": "joining",
    "join_phrases": "joining fixed phrases",
    "with_lemmas": "counting dictionary forms",
}
# A verdict says what is right for the text, so it still holds when the reference is changed.
CUT = "cut"
NO_CUT = "no cut"
EITHER = "either"
FINDINGS = {CUT: "cut right", NO_CUT: "no cut right", EITHER: "both fine"}


class Edit(NamedTuple):
    """A change of the vocabulary: a method of `Corpus`, and its words."""

    method: str
    words: tuple[str, ...] = ()

    def in_words(self) -> str:
        if self.method == "ignore_names" and self.words:
            return f"ignoring names, but for {', '.join(self.words)}"
        if self.method == "unignore" and self.words:
            return f"counting {', '.join(self.words)} again"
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

    @property
    def key(self) -> Hashable:
        return self.name

    def covers(self, n_units: int) -> bool:
        """One that was made for a part says nothing about the whole text."""
        return self.edges[0] <= 0 and self.edges[-1] >= n_units


class Theme(NamedTuple):
    name: str
    query: str

    @property
    def key(self) -> Hashable:
        return self.name


class Quotation(NamedTuple):
    """The characters from ``start`` up to ``stop`` of a passage, kept under a theme.

    It knows its passage by the text and the label, and as the ``nth`` with both. So it needs no
    unit number, and holds through any refit, sorting or part of the text.
    """

    theme: str
    passage: str
    label: str
    nth: int
    start: int
    stop: int
    note: str = ""

    @property
    def words(self) -> str:
        return self.passage[self.start : self.stop]

    @property
    def key(self) -> Hashable:
        return self._replace(note="")


class Verdict(NamedTuple):
    """A person's judgement of the place before ``unit``: one of `FINDINGS`, or none yet."""

    unit: int
    finding: str = ""
    note: str = ""

    def in_words(self, reference: Container[int] | None) -> str:
        """``reference`` has the reference's cuts, if there is one."""
        if reference is None or self.finding in ("", EITHER):
            return FINDINGS.get(self.finding, "")
        is_upheld = (self.finding == CUT) == (self.unit in reference)
        return "reference right" if is_upheld else "system right"

    def on_system(self, has_cut: bool) -> str:
        if self.finding == EITHER:
            return FINDINGS[EITHER]
        return "right" if (self.finding == CUT) == has_cut else "wrong"


@dataclass(frozen=True)
class Bookmark:
    """``edits`` wait for a refit. ``split`` is the column that is being compared by."""

    edits: tuple[Edit, ...] = ()
    rivals: tuple[Rival, ...] = ()
    themes: tuple[Theme, ...] = ()
    split: str = ""
    # Only a saved file has these three. An explorer takes them out.
    zoom: tuple[float, float] | None = None
    shows_lines: bool = False
    chosen_line: str | None = None
    verdicts: tuple[Verdict, ...] = ()
    reference: str = "sections"  # The other segmentations are scored against this one.
    quotations: tuple[Quotation, ...] = ()

    @property
    def all_themes(self) -> dict[str, str]:
        """Each theme's query. One that has only quotations has an empty one."""
        queries = dict(self.themes)
        return queries | {own.theme: "" for own in self.quotations if own.theme not in queries}

    def verdict_at(self, unit: int) -> Verdict:
        return next((verdict for verdict in self.verdicts if verdict.unit == unit), Verdict(unit))

    def joined_by(self, other: "Bookmark") -> "Bookmark":
        """With another's themes, quotations and split. Where both have one, the other's holds."""
        themes = {theme.key: theme for theme in (*self.themes, *other.themes)}
        quotations = {own.key: own for own in (*self.quotations, *other.quotations)}
        return replace(
            self,
            themes=tuple(themes.values()),
            quotations=tuple(quotations.values()),
            split=other.split or self.split,
        )

    def shifted(self, offset: int) -> "Bookmark":
        """For a text that starts at this one's unit ``offset``."""
        rivals = [
            Rival(name, tuple(edge - offset for edge in edges)) for name, edges in self.rivals
        ]
        verdicts = [verdict._replace(unit=verdict.unit - offset) for verdict in self.verdicts]
        return replace(self, rivals=tuple(rivals), verdicts=tuple(verdicts))
