"""Who asks in an interview, and which question led to a passage."""

import numpy as np
import pandas as pd

from segexplore.text.tokenized import TokenizedText

_QUESTION_MARKS = "?？؟"
_FEWEST_QUESTIONS = 3
_MOST_SPEAKERS = 6  # With more in one file, it is a play or a meeting.
# An interviewer asks this many times as often, for each word, as the one who answers.
_ASKS_MORE = 2
_LOOKED_BACK = 30  # units
_SHORTEST_PROMPT = 7  # With fewer words and no question mark, a turn only says "go on".


def askers_in(text: TokenizedText) -> dict[str, list[str]]:
    """For each file that has any, the speakers who mostly ask. A single text is the file ""."""
    if "speaker" not in text.units:
        return {}
    turns = pd.DataFrame(
        {
            "file": text.units.get("source", ""),
            "speaker": text.units["speaker"],
            "questions": text.units["text"].str.contains(f"[{_QUESTION_MARKS}]"),
            "words": np.diff(text.tokens.offsets),
        }
    )
    totals = turns[turns["words"] > 0].groupby(["file", "speaker"], sort=False).sum()
    found = {}
    for file, own in totals.groupby(level="file", sort=False):
        rates = own["questions"] / own["words"]
        answering = rates[own["words"].idxmax()]
        asks = (own["questions"] >= _FEWEST_QUESTIONS) & (rates > _ASKS_MORE * answering)
        if asks.any() and len(own) <= _MOST_SPEAKERS:
            found[str(file)] = [str(speaker) for _, speaker in own.index[asks]]
    return found


def question_before(text: TokenizedText, unit: int) -> int | None:
    """The last uncounted turn before this unit, in the same file, that asks or prompts."""
    if text.is_uncounted[unit] or not text.is_uncounted.any():
        return None
    files = text.units.get("source")
    for earlier in range(unit - 1, max(-1, unit - 1 - _LOOKED_BACK), -1):
        if files is not None and str(files.iat[earlier]) != str(files.iat[unit]):
            return None
        written = text.texts[earlier]
        is_prompt = len(written.split()) >= _SHORTEST_PROMPT or set(written) & set(_QUESTION_MARKS)
        if text.is_uncounted[earlier] and is_prompt and any(map(str.isalpha, written)):
            return earlier
    return None
