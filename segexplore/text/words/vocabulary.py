"""Finding a typed word among the tokens, and the edits that change what counts as a term."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from weakref import WeakKeyDictionary

import numpy as np

from segexplore.errors import SegexploreError
from segexplore.text.words.analyzer import Analyzer
from segexplore.text.words.boundaries import HAS_UNSPACED
from segexplore.text.words.numbering import as_strings
from segexplore.text.words.tokens import IGNORED, PHRASE_TAIL, STOP_WORD, TokenTable

_FOLDED = WeakKeyDictionary[TokenTable, dict[str | None, np.ndarray]]()


def _spelled_like(
    table: TokenTable, analyzer: Analyzer, word: str, *, inflected: bool
) -> np.ndarray:
    """Which tokens are this word or, if asked, any inflection of it."""
    folded = analyzer.fold(word)
    root = analyzer.root(word)
    spellings = _folded_spellings(table, analyzer)
    matches = spellings == folded
    if inflected:
        # Stemming is slow, so only the spellings that begin alike are tried.
        for number, spelling in enumerate(spellings):
            if (
                spelling[:2] == folded[:2]
                or spelling in analyzer.lemmas
                or analyzer.uses_dictionary
            ):
                matches[number] |= analyzer.root(spelling) == root
    return (
        matches[table.spelling_ids] if matches.any() else np.zeros(len(table.term_ids), dtype=bool)
    )


def _folded_spellings(table: TokenTable, analyzer: Analyzer) -> np.ndarray:
    by_language = _FOLDED.setdefault(table, {})
    if analyzer.language not in by_language:
        by_language[analyzer.language] = as_strings(map(analyzer.fold, table.spellings))
    return by_language[analyzer.language]


def find_term(table: TokenTable, analyzer: Analyzer, word: str) -> int:
    """The id of the term that a typed word counts as; an error says why there is none."""
    if not isinstance(word, str) or not word.strip():
        raise SegexploreError(f"Give a word as a string, not {word!r}.")
    word = word.strip()
    if word in table.term_numbers:
        return table.term_numbers[word]
    phrase = " ".join(map(analyzer.root, analyzer.split(word)))
    if " " in phrase and phrase in table.term_numbers:
        return table.term_numbers[phrase]
    for inflected in (False, True):
        found = table.term_ids[_spelled_like(table, analyzer, word, inflected=inflected)]
        if (found >= 0).any():
            return int(np.bincount(found[found >= 0]).argmax())
        if IGNORED in found:
            raise SegexploreError(
                f"“{word}” is ignored by a vocabulary edit, so it is not counted."
            )
        if STOP_WORD in found:
            raise SegexploreError(
                f"“{word}” is a stop word or a number, so it was dropped before the fit.",
                "Give your own stopwords= to keep it.",
            )
        if PHRASE_TAIL in found:
            raise SegexploreError(f"“{word}” occurs only inside a joined phrase: use the phrase.")
    raise SegexploreError(f"“{word}” does not occur in this text.")


def ignore(table: TokenTable, analyzer: Analyzer, words: Sequence[str]) -> TokenTable:
    terms = [find_term(table, analyzer, word) for word in words]
    term_ids = np.where(np.isin(table.term_ids, terms), IGNORED, table.term_ids)
    return table.relabelled(table.terms, term_ids)


def unignore(table: TokenTable, analyzer: Analyzer, words: Sequence[str]) -> TokenTable:
    """With no words, all are meant. The words of an ignored phrase come back one by one."""
    places = np.arange(len(table.term_ids))
    heads = np.maximum.accumulate(np.where(table.term_ids == PHRASE_TAIL, 0, places))
    is_ignored = table.term_ids[heads] == IGNORED
    if not is_ignored.any():
        raise SegexploreError("No word is ignored.")
    if words:
        is_meant = np.zeros_like(is_ignored)
        for word in words:
            uses = is_ignored & _spelled_like(table, analyzer, word, inflected=True)
            if not uses.any():
                raise SegexploreError(f"“{word}” is not ignored.")
            is_meant |= uses
        is_ignored &= np.isin(heads, heads[is_meant])
    terms = [analyzer.term(spelling) for spelling in table.spellings]
    numbers = [STOP_WORD if term is None else len(table.terms) + n for n, term in enumerate(terms)]
    term_ids = np.where(is_ignored, np.array(numbers)[table.spelling_ids], table.term_ids)
    names = as_strings(term or "" for term in terms)
    return table.relabelled(np.append(table.terms, names), term_ids)


def merge(table: TokenTable, analyzer: Analyzer, words: Sequence[str]) -> TokenTable:
    terms = [find_term(table, analyzer, word) for word in words]
    if len(set(terms)) < 2:
        raise SegexploreError("Give at least two words that are not yet counted as one.")
    names = table.terms.copy()
    names[terms] = names[terms[0]]
    return table.relabelled(names, table.term_ids)


def commonest(table: TokenTable, analyzer: Analyzer, count: int) -> TokenTable:
    """Spellings that differ only in case are one. Numbers and links are no words."""
    words = [analyzer.fold(s) if analyzer.term(s) is not None else "" for s in table.spellings]
    terms, numbers = np.unique(np.array(words, dtype=object), return_inverse=True)
    term_ids = numbers[table.spelling_ids]
    uses = np.bincount(term_ids, minlength=len(terms)) * (terms != "")
    kept = np.argsort(-uses, kind="stable")[: min(count, np.count_nonzero(uses))]
    return table.relabelled(terms, np.where(np.isin(term_ids, kept), term_ids, IGNORED))


def recounted(table: TokenTable, old: Analyzer, new: Analyzer) -> TokenTable:
    """Count by other rules. Tokens that an edit has merged or joined keep their terms."""
    before = np.array([table.term_numbers.get(old.root(s), -9) for s in table.spellings], dtype=int)
    is_plain = table.term_ids == before[table.spelling_ids]
    terms = np.append(table.terms, np.array([new.root(s) for s in table.spellings], dtype=object))
    return table.relabelled(
        terms, np.where(is_plain, len(table.terms) + table.spelling_ids, table.term_ids)
    )


def join(table: TokenTable, analyzer: Analyzer, phrase: str) -> TokenTable:
    parts = analyzer.split(phrase) if isinstance(phrase, str) else []
    if parts and HAS_UNSPACED.search(phrase) and analyzer.language:
        name = "".join(parts)
        starts, stops = _spelling_out(table, name)
    elif len(parts) < 2:
        raise SegexploreError(f"A phrase has two words or more, which {phrase!r} has not.")
    else:
        name = " ".join(map(analyzer.root, parts))
        starts = np.arange(max(0, len(table.term_ids) - len(parts) + 1))
        for step, part in enumerate(parts):
            starts = starts[_spelled_like(table, analyzer, part, inflected=True)[starts + step]]
        stops = starts + len(parts)
    joined = with_phrases(table, {name: (starts, stops)})
    if name not in joined.term_numbers:
        raise SegexploreError(f"The phrase “{phrase}” does not occur in this text.")
    return joined


def _spelling_out(table: TokenTable, letters: str) -> tuple[np.ndarray, np.ndarray]:
    """The runs of tokens that spell these letters, however a dictionary has split them there."""
    opens = np.array([letters.startswith(spelling) for spelling in table.spellings], dtype=bool)
    runs = []
    for start in np.flatnonzero(opens[table.spelling_ids]).tolist():
        written = list(
            accumulate(table.spellings[table.spelling_ids[start : start + len(letters)]])
        )
        if letters in written:
            runs.append((start, start + written.index(letters) + 1))
    starts, stops = np.array(runs, dtype=int).reshape(-1, 2).T
    return starts, stops


def with_phrases(
    table: TokenTable, runs: Mapping[str, tuple[np.ndarray, np.ndarray]]
) -> TokenTable:
    """Count runs of tokens as one term each. Of two that overlap, the first is taken."""
    term_ids = table.term_ids.copy()
    is_taken = term_ids == PHRASE_TAIL
    for number, (starts, stops) in enumerate(runs.values(), start=len(table.terms)):
        in_one_unit = table.unit_of(starts) == table.unit_of(stops - 1)
        for start, stop in zip(
            starts[in_one_unit].tolist(), stops[in_one_unit].tolist(), strict=True
        ):
            # A run may take in whole phrases of an earlier edit, but no half of one.
            cuts_a_phrase = stop < len(term_ids) and term_ids[stop] == PHRASE_TAIL
            if not is_taken[start] and not cuts_a_phrase:
                term_ids[start] = number
                term_ids[start + 1 : stop] = PHRASE_TAIL
                is_taken[start:stop] = True
    return table.relabelled(np.append(table.terms, np.array(list(runs), dtype=object)), term_ids)
