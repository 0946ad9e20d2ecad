"""What may be wrong with a table's texts, dates and speakers."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from statistics import median

import pandas as pd

from segexplore.text.files.structure.doubts.characters import doubts_about_characters
from segexplore.text.wording import plural
from segexplore.text.words.boundaries import NO_WORD

_SAMPLE = 2000  # paragraphs
_FEW_TEXTS = 30
_FEWEST_LONG = 10
_LONG = 1000  # characters
_BESIDE_LETTERS = re.compile(r"(?<!\d)\W+|\W+(?!\d)")  # "P1.1" is not "P11".
_TAG = re.compile(r"\[([^\W\d]{3,})[^\[\]\n]{0,80}\]")


def doubts_about_blank_speakers(texts: list[str], are_named: list[bool]) -> Iterator[str]:
    unnamed = [text for text, is_named in zip(texts, are_named, strict=True) if not is_named]
    share = sum(map(len, unnamed)) / max(1, sum(map(len, texts)))
    if 0.1 < share < 1:
        yield (
            f"The speaker is blank in {plural(len(unnamed), 'row')}, with {share:.0%} of the text. "
            "Where a row goes on with the one above, fill in the name."
        )


def doubts_about_spellings(speakers: list[str]) -> Iterator[str]:
    """They are not joined, because a table's names may be codes in which case matters."""
    spellings: dict[str, str] = {}
    for name in dict.fromkeys(speakers):
        plain = unicodedata.normalize("NFKC", name).casefold()
        letters = _BESIDE_LETTERS.sub("", plain) or name
        if spellings.setdefault(letters, name) != name:
            yield f"“{spellings[letters]}” and “{name}” count as two speakers. If they are one, spell them alike."
            return


def doubts_about_dates(texts: list[str], times: pd.Series, name: str) -> Iterator[str]:
    """Many long texts are not made in a day, but they may be downloaded in one."""
    if len(texts) < _FEWEST_LONG or median(map(len, texts)) <= _LONG:
        return
    is_only_a_month = bool((times.dt.day == 1).all() and (times == times.dt.normalize()).all())
    if not is_only_a_month and times.max() - times.min() < pd.Timedelta(days=1):
        yield f"By “{name}”, all {len(texts):,} texts are of one day. It may only say when they were collected."


def doubts_about_column(texts: list[str], name: str) -> Iterator[str]:
    if (n_empty := texts.count("")) > len(texts) / 2:
        yield f"The column “{name}” is empty in {n_empty:,} of {len(texts):,} rows. Another may be meant."
    n_different = len(set(texts))
    if n_different < min(_FEW_TEXTS, len(texts) / 20):
        yield f"The column “{name}” has only {plural(n_different, 'different text')}. Another may be meant."
    sample = texts[:: 1 + len(texts) // _SAMPLE]
    tags = Counter(tag for text in sample for tag in set(_TAG.findall(text)))
    for tag, count in tags.most_common(1):
        if count > max(5, len(sample) / 4) and not NO_WORD.fullmatch(f"[{tag}]"):
            yield f"Many texts have a note in brackets, such as “[{tag}…]”, which is counted as words."
    yield from doubts_about_characters(texts)
