"""The larger wholes that units belong to."""

import numpy as np
import pandas as pd

from segexplore.text.tokenized import TokenizedText


def paragraphs_of(text: TokenizedText) -> np.ndarray:
    """For each unit, the number of the paragraph or speech that it is a line or a sentence of."""
    return text.remembered("paragraphs", lambda: _numbered_paragraphs(text))


def _numbered_paragraphs(text: TokenizedText) -> np.ndarray:
    units = text.units
    unit = text.source.unit
    goes_on = np.zeros(len(text), dtype=bool)
    if unit == "line":
        goes_on[:] = True
    elif unit == "sentence":
        goes_on = _is_as_before(units["label"].str.replace(r"(?<=\d)\.\d+$", "", regex=True))
    if "speaker" in units and unit in ("sentence", "paragraph"):
        goes_on |= units["speaker"].notna().to_numpy()
    for column in ("source", "section", "speaker"):
        if column in units:
            goes_on &= _is_as_before(units[column])
    return np.cumsum(~goes_on)


def _is_as_before(values: pd.Series) -> np.ndarray:
    return np.diff(pd.factorize(values.map(str))[0], prepend=-2) == 0
