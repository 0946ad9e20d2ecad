"""Finding a typed word among the tokens, and the edits that change what counts as a term."""

from collections.abc import Sequence

import numpy as np

from segexplore.errors import SegexploreError
from segexplore.text.analyzer import Analyzer, fold
from segexplore.text.tokens import IGNORED, PHRASE_TAIL, STOP_WORD, TokenTable


def _spelled_like(
    table: TokenTable, analyzer: Analyzer, word: str, *, inflected: bool
) -> np.ndarray:
    """Which tokens are this word or, if asked, any inflection of it."""
    folded, root = fold(word), analyzer.root(word)
    spellings = [fold(spelling) for spelling in table.spellings]
    matches = np.array([spelling == folded for spelling in spellings], dtype=bool)
    if inflected:
        # Stemming is slow, so only the spellings that begin alike are tried.
        for number, spelling in enumerate(spellings):
            if spelling[:2] == folded[:2] or spelling in analyzer.lemmas:
                matches[number] |= analyzer.root(spelling) == root
    return matches[table.spelling_ids]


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
                f"“{word}” is a stop word or a number, so it was dropped before the fit. "
                "Give your own stopwords= to keep it."
            )
        if PHRASE_TAIL in found:
            raise SegexploreError(f"“{word}” occurs only inside a joined phrase: use the phrase.")
    raise SegexploreError(f"“{word}” does not occur in this text.")


def ignore(table: TokenTable, analyzer: Analyzer, words: Sequence[str]) -> TokenTable:
    terms = [find_term(table, analyzer, word) for word in words]
    term_ids = np.where(np.isin(table.term_ids, terms), IGNORED, table.term_ids)
    return table.relabelled(table.terms, term_ids)


def merge(table: TokenTable, analyzer: Analyzer, words: Sequence[str]) -> TokenTable:
    terms = [find_term(table, analyzer, word) for word in words]
    if len(set(terms)) < 2:
        raise SegexploreError("Give at least two words that are not yet counted as one.")
    names = table.terms.copy()
    names[terms] = names[terms[0]]
    return table.relabelled(names, table.term_ids)


def join(table: TokenTable, analyzer: Analyzer, phrase: str) -> TokenTable:
    parts = analyzer.split(phrase) if isinstance(phrase, str) else []
    if len(parts) < 2:
        raise SegexploreError(f"A phrase has two words or more, which {phrase!r} has not.")
    # One more place than there are tokens, so that the end of the text is safe to look at.
    in_phrase = np.append(table.term_ids == PHRASE_TAIL, False)
    starts = np.flatnonzero(~in_phrase[: max(0, len(table.term_ids) - len(parts) + 1)])
    for step, part in enumerate(parts):
        starts = starts[_spelled_like(table, analyzer, part, inflected=True)[starts + step]]
    ends = starts + len(parts)
    starts = starts[(table.unit_of(starts) == table.unit_of(ends - 1)) & ~in_phrase[ends]]
    if not len(starts):
        raise SegexploreError(f"The phrase “{phrase}” does not occur in this text.")

    term_ids, free_from = table.term_ids.copy(), 0
    for start in starts.tolist():
        if start >= free_from:  # "holy holy" overlaps itself in "holy holy holy"
            free_from = start + len(parts)
            term_ids[start] = len(table.terms)
            term_ids[start + 1 : free_from] = PHRASE_TAIL
    name = " ".join(map(analyzer.root, parts))
    return table.relabelled(np.append(table.terms, np.array([name], dtype=object)), term_ids)
