"""The corpus: an ordered run of units and their terms."""

import html
import warnings
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from segexplore.errors import SegexploreError, SegexploreWarning, check_index, check_integer
from segexplore.text.search.keyness import keyness_of
from segexplore.text.search.query import hint_for, search
from segexplore.text.summary import describe
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units import combining
from segexplore.text.units.columns import (
    as_list,
    as_mask,
    as_text,
    as_texts,
    as_token_lists,
    cleaned,
    find_column,
    unit_table,
    with_other_columns,
)
from segexplore.text.wording import written_call
from segexplore.text.words import names, phrases, vocabulary
from segexplore.text.words.analysis import Lemmas, analysed, check_has_dictionary
from segexplore.text.words.analyzer import Analyzer, Tokenizer
from segexplore.text.words.boundaries import fold
from segexplore.text.words.numbering import NumberedWords
from segexplore.text.words.tokens import TokenTable


class Corpus:
    """An ordered run of units: verses, sentences, paragraphs or documents.

    Make one with `from_texts`, `from_tokens`, `from_frame` or `segexplore.read`. A corpus never
    changes: slices and edits are new corpora.

    Examples
    --------
    >>> corpus = Corpus.from_texts(["The disciples were fishing.", "Peter cast the nets."])
    >>> corpus.tokens(1)
    ['peter', 'cast', 'net']
    """

    def __init__(self, _text: TokenizedText, /) -> None:
        if not isinstance(_text, TokenizedText):
            raise SegexploreError("Make a corpus with Corpus.from_texts(texts) or sx.read(path).")
        self._text = _text

    @classmethod
    def from_texts(
        cls,
        texts: Iterable[str | None],
        *,
        times: Iterable[Any] | None = None,
        labels: Iterable[Any] | None = None,
        sections: Iterable[Any] | None = None,
        language: str = "english",
        stopwords: Iterable[str] | None = None,
        stem: bool = True,
        lemmas: Lemmas = None,
        tokenizer: Tokenizer | None = None,
        dayfirst: bool | None = None,
    ) -> "Corpus":
        """Make one unit of each string.

        Parameters
        ----------
        texts
            None and NaN become empty units, which keep their place.
        times
            A date, a year or None per unit. Units are put in time order, undated ones last.
        labels, sections
            Per unit: how to cite it, and the name of the part that it belongs to.
        language
            A name or a code, such as ``"french"`` or ``"fr"``, or ``"auto"``.
        stopwords
            Words to drop, in place of the language's own list. ``[]`` keeps every word.
        stem
            Whether inflections of a word count as one term.
        lemmas
            Spelling -> the word to count it as, applied before stop words and stemming. With
            ``"auto"``, words are counted by their dictionary forms.
        tokenizer
            A function from a string to its words, in place of the built-in one.
        dayfirst
            Whether 01/02/2024 is in February. Needed only if no date in the column shows it.
        """
        units = unit_table(as_texts(texts), times, labels, sections, dayfirst)
        return cls(analysed(units, language, stopwords, stem, lemmas, tokenizer))

    @classmethod
    def from_tokens(
        cls,
        token_lists: Iterable[Sequence[str] | None],
        *,
        times: Iterable[Any] | None = None,
        labels: Iterable[Any] | None = None,
        sections: Iterable[Any] | None = None,
    ) -> "Corpus":
        """Make one unit of each list, with its tokens as terms exactly as given."""
        lists = as_token_lists(token_lists)
        try:
            texts = [" ".join(tokens) for tokens in lists]
        except TypeError as error:
            raise SegexploreError(f"Tokens must be strings ({error}).") from error
        for unit, text in enumerate(texts):
            if not text.isprintable():
                texts[unit] = cleaned(text)
                lists[unit] = cleaned(list(lists[unit]))
        units = unit_table(texts, times, labels, sections)
        table = TokenTable.build(
            NumberedWords.of_lists(map(lists.__getitem__, units.index.tolist())), str
        )
        return cls(TokenizedText(units.reset_index(drop=True), table, Analyzer()))

    @classmethod
    def from_frame(
        cls,
        frame: pd.DataFrame,
        *,
        text: str = "text",
        time: str | None = None,
        label: str | None = None,
        section: str | None = None,
        language: str = "english",
        stopwords: Iterable[str] | None = None,
        stem: bool = True,
        lemmas: Lemmas = None,
        tokenizer: Tokenizer | None = None,
        dayfirst: bool | None = None,
    ) -> "Corpus":
        """Make one unit of each row, and keep the other columns.

        ``text``, ``time``, ``label`` and ``section`` name columns, whatever their case and spaces.
        The last three default to a column called so. Other options are those of `from_texts`.
        """
        if not isinstance(frame, pd.DataFrame):
            raise SegexploreError("frame must be a DataFrame. For a list, use Corpus.from_texts.")
        roles = {"text": text, "time": time, "label": label, "section": section}
        named = {role: find_column(frame, n, role) for role, n in roles.items() if n is not None}
        named = {r: r for r in roles if r in frame and r not in named.values()} | named
        column = {role: frame[name] for role, name in named.items()}
        strings = as_texts(column["text"])
        units = unit_table(
            strings, column.get("time"), column.get("label"), column.get("section"), dayfirst
        )
        used = [name for role, name in named.items() if role in ("text", "time", name)]
        units = with_other_columns(units, frame.drop(columns=used))
        return cls(analysed(units, language, stopwords, stem, lemmas, tokenizer))

    @classmethod
    def concat(cls, corpora: Mapping[str, "Corpus"]) -> "Corpus":
        """One corpus of several, with their names in a column ``source``.

        Examples
        --------
        >>> both = Corpus.concat({"A": Corpus.from_texts(["Whales."]), "B": Corpus.from_texts(["Ships."])})
        >>> both.units.source.tolist()
        ['A', 'B']
        """
        if not isinstance(corpora, Mapping) or not corpora:
            raise SegexploreError('Give the corpora by name, such as {"Mark": mark, "Luke": luke}.')
        return cls(
            combining.concatenated(
                {as_text(name): text_of(corpus) for name, corpus in corpora.items()}
            )
        )

    @property
    def units(self) -> pd.DataFrame:
        """A row per unit: ``text``, ``label``, ``section``, ``time`` and any kept columns."""
        return self._text.units.copy()

    @property
    def vocabulary(self) -> pd.DataFrame:
        """A row per term, commonest first: ``term``, ``word`` (its usual spelling), ``count``."""
        table = self._text.tokens
        frame = pd.DataFrame({"term": table.terms, "word": table.words, "count": table.term_totals})
        return frame.sort_values("count", ascending=False, kind="stable", ignore_index=True)

    @property
    def language(self) -> str | None:
        """The language of the tokenising, or None if tokens were given."""
        return self._text.analyzer.language

    @property
    def left_out(self) -> tuple[str, ...]:
        """What the reader kept out of the analysis, and why."""
        return self._text.source.left_out

    @property
    def doubts(self) -> tuple[str, ...]:
        """What may have been misread, in sentences. A clean file has none."""
        return self._text.source.doubts

    def tokens(self, unit: int) -> list[str]:
        """The terms of one unit, in reading order."""
        if isinstance(unit, int | np.integer) and -len(self) <= unit < 0:
            unit += len(self)
        table = self._text.tokens
        return table.terms[table.of_unit(check_index("unit", unit, len(self)))].tolist()

    def ignore(self, *words: str) -> "Corpus":
        """Stop counting these words, in every inflection."""
        table = vocabulary.ignore(self._text.tokens, self._text.analyzer, words)
        return self._edited(written_call("ignore", *words), tokens=table)

    def unignore(self, *words: str) -> "Corpus":
        """Count these ignored words again, in every inflection; or all, if none is given."""
        table = vocabulary.unignore(self._text.tokens, self._text.analyzer, words)
        return self._edited(written_call("unignore", *words), tokens=table)

    def merge_words(self, *words: str) -> "Corpus":
        """Count these words as one term, the first one's."""
        table = vocabulary.merge(self._text.tokens, self._text.analyzer, words)
        return self._edited(written_call("merge_words", *words), tokens=table)

    def join_phrase(self, phrase: str) -> "Corpus":
        """Count a phrase, such as "holy ghost", as one term. It may hold stop words."""
        table = vocabulary.join(self._text.tokens, self._text.analyzer, phrase)
        return self._edited(written_call("join_phrase", phrase), tokens=table)

    def join_phrases(self) -> "Corpus":
        """Count each of the text's own fixed phrases, such as "United States", as one term."""
        return self._edited(
            written_call("join_phrases"), tokens=phrases.with_fixed_phrases(self._text)
        )

    @property
    def names(self) -> pd.DataFrame:
        """The proper names that `ignore_names` would leave out, commonest first: ``word``, ``count``."""
        return names.names_table(self._text)

    def ignore_names(self, *, keep: Iterable[str] = ()) -> "Corpus":
        """Stop counting the proper names in `names`, but for those to ``keep``."""
        kept = [keep] if isinstance(keep, str) else as_list("keep", keep)
        edit = written_call("ignore_names", keep=kept) if kept else written_call("ignore_names")
        return self._edited(edit, tokens=names.without_names(self._text, kept))

    def with_lemmas(self) -> "Corpus":
        """Count dictionary forms, as ``lemmas="auto"`` does from the start."""
        check_has_dictionary(self.language)
        analyzer = replace(self._text.analyzer, uses_dictionary=True)
        table = vocabulary.recounted(self._text.tokens, self._text.analyzer, analyzer)
        return self._edited(written_call("with_lemmas"), tokens=table, analyzer=analyzer)

    def commonest(self, n: int = 100) -> "Corpus":
        """Count only the ``n`` commonest spellings, stop words included and unstemmed: style, not subject."""
        n = check_integer("n", n, 1)
        analyzer = replace(
            self._text.analyzer,
            stem=False,
            uses_dictionary=False,
            lemmas={},
            stopwords=frozenset(),
            has_own_stopwords=False,
        )
        table = vocabulary.commonest(self._text.tokens, analyzer, n)
        return self._edited(written_call("commonest", n), tokens=table, analyzer=analyzer)

    def search(self, query: str) -> pd.DataFrame:
        """A row per match, in text order: ``unit``, ``label``, ``left``, ``match``, ``right``.

        Words in a row are a phrase, whatever punctuation lies between them, and stop words count.
        A phrase may run over the lines or sentences of a paragraph or a speech.
        A bare word matches any inflection, ``"quoted words"`` only those spellings, ``*`` any
        letters and ``?`` one. ``|`` or ``OR`` separates alternatives, and ``-"form"`` at the end
        leaves a form out. Case matters only in an acronym such as US.

        Examples
        --------
        >>> Corpus.from_texts(["Mad, quite mad!", "The madness of kings"]).search("mad* of | quite").match.tolist()
        ['quite', 'madness of']
        """
        hits = search(self._text, query)
        if hint := hint_for(query):
            warnings.warn(hint, SegexploreWarning, stacklevel=2)
        return hits.table()

    def containing(self, query: str) -> "Corpus":
        """The units in which `search` finds a match."""
        units = np.unique(search(self._text, query).units)
        return Corpus(self._text.take(units, written_call("containing", query)))

    def keyness(
        self, column: str, value: Any, *, against: Any = None, sample: str | None = None
    ) -> pd.DataFrame:
        """The words of the units with this value, set against another value's or all the rest.

        Returns
        -------
        DataFrame
            ``term``, ``word``, ``count``, ``count_against``, ``log_ratio`` (base 2), ``g2``,
            ``p`` and ``spread``, the share of its side's samples that have the word. The value's
            strongest well-spread words come first. ``attrs["sample"]`` says what a sample was, and
            ``sample`` names a column instead.
            Thousands of words are tested at once, so some pass any threshold by chance.
        """
        return keyness_of(self._text, column, value, against, sample)

    def between(self, first: str, last: str | None = None) -> "Corpus":
        """The part from one section or label through another: ``between("Matthew", "John")``."""
        span = self._text.span(first, last)
        return self[span.start : span.stop]

    def where(self, **wanted: Any) -> "Corpus":
        """The units whose column has this value, or one of these: ``where(speaker="Hamlet")``."""
        return self._subset(self._matching(wanted), written_call("where", **wanted))

    def without(self, **unwanted: Any) -> "Corpus":
        """The units that `where` would leave out: ``without(section="Preface")``."""
        return self._subset(~self._matching(unwanted), written_call("without", **unwanted))

    def ignore_units(self, **unwanted: Any) -> "Corpus":
        """As `without`, but the units stay in the text for reading, and none of their words is counted.

        Examples
        --------
        >>> talk = Corpus.from_texts(["Which mine?", "The deep mine."]).with_columns({"speaker": ["Q", "A"]})
        >>> talk.ignore_units(speaker="Q").search("mine").unit.tolist()
        [1]
        """
        table = self._text.tokens.without_units(self._matching(unwanted))
        return self._edited(written_call("ignore_units", **unwanted), tokens=table)

    def with_sections(self, sections: Mapping[str | int, str | None] | Iterable[Any]) -> "Corpus":
        """Correct the sections: a name per unit, or ``{first unit or its label: name}``."""
        edit = ".with_sections(...)"
        if isinstance(sections, Mapping):
            edit = written_call("with_sections", dict(sections))
            starts = {self._text.span(place).start: name for place, name in sections.items()}
            sections = np.full(len(self), None, dtype=object)
            for start in sorted(starts):
                sections[start:] = starts[start]
        return self._edited(edit, units=combining.with_sections(self._text, sections))

    def with_columns(
        self, columns: pd.DataFrame | Mapping[str, Any], *, on: str | None = None
    ) -> "Corpus":
        """Add or replace columns: a value per unit, or a table that is joined on the column ``on``.

        A column ``time`` or ``date`` gives the units their dates, and so their order.

        Examples
        --------
        >>> corpus = Corpus.from_texts(["Aye.", "No."]).with_columns({"speaker": ["Ham.", "Hamlet"]})
        >>> corpus.with_columns({"speaker": {"Ham.": "Hamlet"}}, on="speaker").units.speaker.nunique()
        1
        """
        is_short = isinstance(columns, dict) and all(isinstance(v, dict) for v in columns.values())
        edit = written_call("with_columns", columns, on=on) if is_short else ".with_columns(...)"
        text = combining.with_columns(self._text, columns, on)
        return Corpus(replace(text, edits=(*text.edits, edit)))

    def __len__(self) -> int:
        return len(self._text)

    def __getitem__(self, units: slice | Iterable[bool]) -> "Corpus":
        if not isinstance(units, slice):
            return self._subset(as_mask(units, len(self)), "[mask]")
        if not all(isinstance(end, int | np.integer | None) for end in (units.start, units.stop)):
            raise SegexploreError("Slices take unit numbers. For names, use corpus.between(a, b).")
        if units.step is not None and units.step < 1:
            raise SegexploreError("A slice keeps the order of the text, so its step is positive.")
        start, stop, step = units.indices(len(self))
        edit = f"[{start}:{stop}]" if step == 1 else f"[{start}:{stop}:{step}]"
        return Corpus(self._text.take(np.arange(start, stop, step), edit))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Corpus):
            return NotImplemented
        mine = self._text
        theirs = other._text
        return (
            mine.units.equals(theirs.units)
            and np.array_equal(mine.tokens.terms, theirs.tokens.terms)
            and np.array_equal(mine.tokens.term_ids, theirs.tokens.term_ids)
        )

    def __hash__(self) -> int:
        return hash((len(self), len(self._text.tokens.term_ids)))

    def __repr__(self) -> str:
        return "\n  ".join(describe(self._text))

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>"

    def _edited(self, edit: str, **changes: Any) -> "Corpus":
        return Corpus(replace(self._text, edits=(*self._text.edits, edit), **changes))

    def _subset(self, kept: np.ndarray, edit: str) -> "Corpus":
        return Corpus(self._text.take(np.flatnonzero(kept), edit))

    def _matching(self, wanted: Mapping[str, Any]) -> np.ndarray:
        units = self._text.units
        matching = np.ones(len(units), dtype=bool)
        for name, value in wanted.items():
            column = units[find_column(units, name, "column")]
            values = list(value) if pd.api.types.is_list_like(value) else [value]
            # Files give strings where people think of numbers, so values compare as text.
            written = column.map(as_text)
            found = np.zeros(len(units), dtype=bool)
            for text in map(as_text, values):
                matches = np.flatnonzero(written == text)
                if column.name == "section":  # A file's name stands for all its sections.
                    matches = np.union1d(matches, self._text.units_of_source(text))
                if not len(matches):
                    matches = np.flatnonzero(written.map(fold) == fold(text))
                if not len(matches):
                    examples = ", ".join(map(repr, written.unique()[:8]))
                    raise SegexploreError(
                        f"No unit has {name}={text!r}. Values include {examples}."
                    )
                found[matches] = True
            matching &= found
        return matching


def text_of(corpus: Corpus) -> TokenizedText:
    """The inside of a corpus, for this package's other layers."""
    if not isinstance(corpus, Corpus):
        raise SegexploreError(
            f"Expected a Corpus, not {type(corpus).__name__}. Make one with sx.read(path) "
            "or sx.Corpus.from_texts(texts)."
        )
    return corpus._text
