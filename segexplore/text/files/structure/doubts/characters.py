"""Markup and garbled letters, in a running text or in a table."""

import re
from collections.abc import Iterator

_SAMPLE = 2000  # paragraphs
# A pattern is sought far sooner if it opens with a rare character, and only then looks back.
_LOST_LETTER = re.compile(r"[\x01-\x08\x0b\x0e-\x1f](?<=[a-z].)(?=[a-z])")
_GARBLED = re.compile(r"Ã[\x80-\xbf]|Â[\x80-\xbf]|Ð[\x80-\xbf]|â[€\x80]|\ufffd(?<=\w.)\w")
_MARKUP = re.compile(
    r"</?[a-zA-Z][\w:]*(?: [^<>]*=[^<>]*)?>|\\[a-z]{3,}\{|\{\{|\{\"\w+\": ?|&(?<=\w.)[a-z]{2,6};(?=\w)"
)


def doubts_about_characters(texts: list[str]) -> Iterator[str]:
    """These also apply to the texts of a table."""
    sample = " ".join(text[:1000] for text in texts[:: 1 + len(texts) // _SAMPLE])
    if len(marks := _MARKUP.findall(sample)) > max(5, len(sample) / 1000):
        yield f"Markup such as {marks[0]} is counted as words."
    if len(_LOST_LETTER.findall(sample)) > 5:
        yield "Many words have a control code in place of letters, such as fi, and are split there."
    if len(garbled := _GARBLED.findall(sample)) > 2:
        yield f"Letters look garbled, such as “{garbled[0]}”. The encoding may be wrong."
