"""Where a term occurs, with the words around it."""

from collections.abc import Iterable, Iterator

import numpy as np

from segexplore.text.tokenized import TokenizedText

_CONTEXT = 70  # characters on each side


def occurrence_units(text: TokenizedText, term: int) -> np.ndarray:
    """The unit of each occurrence, in order; a unit repeats if the term does."""
    return text.tokens.unit_of(np.flatnonzero(text.tokens.term_ids == term))


def in_context(
    text: TokenizedText, term: int, units: Iterable[int]
) -> Iterator[tuple[int, str, str, str]]:
    """Each occurrence in these units: the unit, the text before, the word, the text after."""
    for unit in units:
        passage = text.texts[unit]
        spans = [span for span in text.tokens.spans(unit, passage) if span[2] == term]
        for start, stop, _ in spans:
            before, after = (
                passage[max(0, start - _CONTEXT) : start],
                passage[stop : stop + _CONTEXT],
            )
            if start > _CONTEXT:
                before = "…" + before.split(" ", 1)[-1]
            if stop + _CONTEXT < len(passage):
                after = after.rsplit(" ", 1)[0] + "…"
            yield unit, before, passage[start:stop], after
        # A user's tokeniser may respell a word so that it cannot be found in the text.
        for _ in range(np.count_nonzero(text.tokens.of_unit(unit) == term) - len(spans)):
            yield unit, "", text.tokens.words[term], ": " + passage[: 2 * _CONTEXT]
