"""Choosing a text with no code: what was uploaded, how it is read, and what went wrong."""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path, PurePath
from typing import Any, Self

import numpy as np

from segexplore import datasets
from segexplore.errors import SegexploreError
from segexplore.exploration.messages import on_the_form
from segexplore.exploration.opening import result_of
from segexplore.exploration.rows import MOST_PANELS
from segexplore.exploration.state import Message
from segexplore.progress import Report
from segexplore.results.comparison.compare import entries_of
from segexplore.results.comparison.comparison import Comparison
from segexplore.results.comparison.forms import AUTO
from segexplore.results.comparison.study import Study
from segexplore.results.topics.find_topics import find_topics
from segexplore.storage.segx import AnyResult, load
from segexplore.text.corpus import Corpus, text_of
from segexplore.text.files.formats import open_file
from segexplore.text.files.readers.base import Document
from segexplore.text.files.reading import corpus_of, opened, read
from segexplore.text.files.segmented import Segmented, holds_segmentations, read_segmented
from segexplore.text.files.structure.examples import Corrections, Example, Examples
from segexplore.text.units.cases import case_columns
from segexplore.text.units.dates import last_moment, parse_times
from segexplore.text.units.grouping import grouping_by, interleaving_notice, usable_columns
from segexplore.text.units.questions import askers_in

DEMOS: dict[str, Callable[[], Corpus]] = {
    "Genesis": lambda: datasets.bible().between("Genesis"),
    "The King James Bible": datasets.bible,
    "State of the Union": datasets.state_of_the_union,
}
NO_DATES = "(no dates)"
UNCOUNTED = "uncounted"
_CASES = "cases"
AS_A_TEXT = "a text"
NO_REFERENCE = "(none)"
SIDE_BY_SIDE = "the texts side by side"
_VALUES: dict[tuple[str, str], bool] = {
    ("time", NO_DATES): False,
    ("dayfirst", "day first"): True,
    ("dayfirst", "month first"): False,
}


@dataclass(frozen=True, eq=False)
class Form:
    """``chosen`` is what Explore would open. The files stay if reading fails, for another try."""

    files: Mapping[str, bytes] = field(default_factory=dict)
    options: Mapping[str, str] = field(default_factory=dict)
    columns: tuple[str, ...] = ()
    # Each is an option of `read` and an example. An empty example says that there are none.
    corrections: tuple[tuple[str, str], ...] = ()
    documents: Mapping[str, Document] = field(default_factory=dict)
    first_shown: int = 0  # The text as it was read is shown from this paragraph on.
    picked_line: str = ""
    chosen: Corpus | AnyResult | None = None
    systems: tuple[str, ...] | None = None  # These are found only if the files hold segmentations.
    question: str = ""  # This is one of `questions`. If none is chosen, the first applies.
    is_by_style: bool = False
    questions_are: str = ""  # "counted" or "uncounted"
    first_date: str = ""
    last_date: str = ""
    message: Message = field(default_factory=Message)

    @cached_property
    def questions(self) -> dict[str, dict[str, str]]:
        """What can be asked of the chosen text, and the options that ask it."""
        if not isinstance(self.chosen, Corpus):
            return {}
        text = text_of(self.chosen)
        found: dict[str, dict[str, str]] = {}
        columns = [column for column in usable_columns(text) if column != "section"]
        has_texts = "source" in columns and not interleaving_notice(text, "source")
        # A shelf of books with years in their names is dated, but is seldom meant as a timeline.
        is_shelf = has_texts and len(grouping_by(text, "source")) <= MOST_PANELS
        across = {
            f"topics across its cases, by {name}": {_CASES: name} for name in case_columns(text)
        }
        across = across or {"its topics": {_CASES: ""}}
        are_interviews = has_texts and bool(self.askers)
        are_documents = text.source.unit == "row" or (has_texts and not is_shelf)
        if not text.has_time_span and (are_interviews or are_documents):
            found |= dict([next(iter(across.items()))])
        if is_shelf:
            found[SIDE_BY_SIDE] = {"within": "source"}
        if text.has_time_span:
            found["its topics over time"] = {}
        if has_texts:
            found[SIDE_BY_SIDE] = {"within": "source"}
        if not text.has_time_span:
            found["its parts, as one text"] = {}
        if has_texts or text.source.unit == "row":
            found |= across
        return found | {f"who talks alike, by {column}": {"by": column} for column in columns}

    @property
    def fitting_options(self) -> dict[str, str]:
        return self.questions.get(self.question, next(iter(self.questions.values()), {}))

    @property
    def counted(self) -> Corpus | AnyResult | None:
        """What is chosen, within its dates and with the words that are to be counted."""
        if not isinstance(self.chosen, Corpus):
            return self.chosen
        corpus = self.chosen
        if self.askers and self.leaves_questions_out:
            corpus = _without_questions(corpus, self.askers)
        corpus = self._within_dates(corpus)
        return corpus.commonest() if self.is_by_style else corpus

    def fitted(self, report: Report) -> AnyResult:
        counted = self.counted
        if not isinstance(counted, Corpus):
            return result_of(counted)
        if _CASES in self.fitting_options:
            return find_topics(counted, by=self.fitting_options[_CASES] or None, progress=report)
        return result_of(counted, progress=report, **self.fitting_options)

    @cached_property
    def askers(self) -> dict[str, list[str]]:
        return askers_in(text_of(self.chosen)) if isinstance(self.chosen, Corpus) else {}

    @property
    def leaves_questions_out(self) -> bool:
        """Until the person says, that is so only for several files, most of which have an interviewer."""
        if self.questions_are:
            return self.questions_are == UNCOUNTED
        if not isinstance(self.chosen, Corpus) or "source" not in text_of(self.chosen).units:
            return False
        return 2 * len(self.askers) > len(grouping_by(text_of(self.chosen), "source"))

    @property
    def has_dates(self) -> bool:
        return isinstance(self.chosen, Corpus) and text_of(self.chosen).has_time_span

    @property
    def choices(self) -> tuple[object, ...]:
        """All that is chosen about a text once it has been read."""
        return (
            self.is_by_style,
            self.leaves_questions_out,
            self.first_date,
            self.last_date,
            self.fitting_options,
        )

    def _within_dates(self, corpus: Corpus) -> Corpus:
        if not self.has_dates or not (self.first_date or self.last_date):
            return corpus
        text = text_of(corpus)
        times = text.times[: text.n_dated]
        start = np.searchsorted(times, parse_times([self.first_date])[0]) if self.first_date else 0
        stop = np.searchsorted(times, last_moment(self.last_date), side="right")
        if start >= stop:
            covered = text.range_label(0, text.n_dated)
            raise SegexploreError(f"The text has nothing between those dates. It covers {covered}.")
        return corpus[start:stop]

    def saying(self, text: str = "", *, is_error: bool = False) -> Self:
        return replace(self, message=Message(text, is_error))

    def without_selection(self) -> Self:
        return replace(self, chosen=None)

    @classmethod
    def of_files(cls, files: Mapping[str, bytes]) -> Self:
        """Options are those of one file, so none is carried over."""
        return cls({PurePath(name).name: content for name, content in files.items()})._read()

    @classmethod
    def of_path(cls, path: Path) -> Self:
        if path.is_dir() and holds_segmentations(path, None):
            return cls(chosen=_compared(read_segmented(path), None, AUTO))
        if path.is_dir():
            return cls(chosen=read(path))
        file = open_file(path, None)
        return cls.of_files({file.name: file.data})

    def with_option(self, name: str, value: str) -> Self:
        if name == "question":
            return replace(self, question=value)
        if name == "first_date":
            return replace(self, first_date=value.strip())
        if name == "last_date":
            return replace(self, last_date=value.strip())
        if name == "questions":
            return replace(self, questions_are=value)
        if name == "counting":
            return replace(self, is_by_style=value == "style")
        return replace(self, options={**self.options, name: value})._read()

    def with_correction(self, option: str, example: str) -> Self:
        """Giving a correction again takes it back."""
        given = (option, example)
        others = [
            (name, line)
            for name, line in self.corrections
            if name != option or (example and line and line != example)
        ]
        corrections = others if given in self.corrections else [*others, given]
        form = replace(self, corrections=tuple(corrections), picked_line="")._read()
        return replace(self, message=form.message) if form.chosen is None else form

    def _examples(self, option: str) -> Examples:
        examples: list[Example] = [line for name, line in self.corrections if name == option]
        return False if examples == [""] else examples or None

    def _read(self) -> Self:
        options: dict[str, Any] = {
            name: _VALUES.get((name, value), value) for name, value in self.options.items() if value
        }
        form = replace(self, chosen=None).saying()
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary) / "uploaded files"
            folder.mkdir()
            for name, content in self.files.items():
                (folder / name).write_bytes(content)
            path = folder / next(iter(self.files)) if len(self.files) == 1 else folder
            try:
                if path.suffix.lower() == ".segx":
                    return type(self)(chosen=load(path))
                kind = options.pop("kind", "")
                chosen_reference = options.pop("reference", None)
                written_as = options.pop("form", AUTO)
                encoding = options.get("encoding")
                is_segmented = holds_segmentations(path, encoding)
                form = replace(form, systems=() if is_segmented else None)
                if is_segmented and kind != AS_A_TEXT:
                    given = read_segmented(path, encoding)
                    form = replace(form, systems=tuple(given.systems), documents={})
                    return replace(form, chosen=_compared(given, chosen_reference, written_as))
                corrections = Corrections.of(*map(self._examples, ("headings", "speakers", "skip")))
                source = opened(path, options.pop("encoding", None), corrections)
                table = source.folder.table
                columns = () if table is None else tuple(map(str, table.columns))
                form = replace(form, columns=columns, documents=source.folder.texts)
                return replace(form, chosen=corpus_of(source, **options))
            except SegexploreError as error:
                return form.saying(on_the_form(error), is_error=True)


def _compared(given: Segmented, reference: str | None, written_as: str) -> Comparison:
    reference = None if reference == NO_REFERENCE else reference or given.reference
    return Comparison(Study(entries_of(given, reference, written_as, 1, False)))


def _without_questions(corpus: Corpus, askers: dict[str, list[str]]) -> Corpus:
    """One name may ask in one file and answer in another, so each is left out only where it asks."""
    files_of = defaultdict(list)
    for file, names in askers.items():
        for name in names:
            files_of[name].append(file)
    for name, files in files_of.items():
        corpus = corpus.ignore_units(speaker=name, **({"source": files} if all(files) else {}))
    return corpus
