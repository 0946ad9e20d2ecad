"""Where a term occurs, with the words around it."""

from collections.abc import Iterable, Iterator

import numpy as np

from segexplore.text.contents import Contents

_CONTEXT = 70  # characters on each side


def occurrence_units(contents: Contents, term: int) -> np.ndarray:
    """The unit of each occurrence, in order; a unit repeats if the term does."""
    return contents.tokens.unit_of(np.flatnonzero(contents.tokens.term_ids == term))


def in_context(
    contents: Contents, term: int, units: Iterable[int]
) -> Iterator[tuple[int, str, str, str]]:
    """Each occurrence in these units: the unit, the text before, the word, the text after."""
    for unit in units:
        text = contents.texts[unit]
        spans = [span for span in contents.tokens.spans(unit, text) if span[2] == term]
        for start, stop, _ in spans:
            before, after = text[max(0, start - _CONTEXT) : start], text[stop : stop + _CONTEXT]
            if start > _CONTEXT:
                before = "…" + before.split(" ", 1)[-1]
            if stop + _CONTEXT < len(text):
                after = after.rsplit(" ", 1)[0] + "…"
            yield unit, before, text[start:stop], after
        # A user's tokeniser may respell a word so that it cannot be found in the text.
        for _ in range(np.count_nonzero(contents.tokens.of_unit(unit) == term) - len(spans)):
            yield unit, "", contents.tokens.words[term], ": " + text[: 2 * _CONTEXT]
