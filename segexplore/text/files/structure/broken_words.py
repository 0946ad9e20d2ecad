"""Words that a typesetter broke at the end of a line."""

import re

from segexplore.text.files.readers.base import Paragraph

_CODES = "\x02\ufffe"  # PDFium writes a hyphen at a line's end as one of these.
_AT_LINE_END = re.compile(rf"\b(\w+)(?:[{_CODES}]\s*|[-\u2010]\n(?=[a-zà-ÿ]))(\w+)")
# In a text that was copied from a PDF, the line's end has become a space.
_COPIED = re.compile(r"\b([^\W\d]+)-\s(?=[a-zà-ÿ])(\w+)")
_SIGN_OF_A_BREAK = re.compile(r"-(?<=[a-z]-)\s[a-z]")
_FEWEST_BREAKS = 10


def join_broken_words(paragraphs: list[Paragraph], pattern: re.Pattern[str] = _AT_LINE_END) -> None:
    """A word keeps its hyphen if the text has it so elsewhere."""
    hyphenated = set(re.findall(r"\b\w+-\w+", _whole_text(paragraphs)))

    def joined(match: re.Match[str]) -> str:
        with_hyphen = f"{match[1]}-{match[2]}"
        return with_hyphen if with_hyphen.casefold() in hyphenated else match[1] + match[2]

    for paragraph in paragraphs:
        paragraph.text = re.sub(f"[{_CODES}]", "-", pattern.sub(joined, paragraph.text))


def join_copied_words(paragraphs: list[Paragraph]) -> None:
    """A hyphen and a space are such a break only if most give a word that the text has elsewhere."""
    if sum(len(_SIGN_OF_A_BREAK.findall(own.text)) for own in paragraphs) < _FEWEST_BREAKS:
        return
    text = _whole_text(paragraphs)
    words = set(re.findall(r"\w+", text))
    breaks = _COPIED.findall(text)
    if sum(start + end in words for start, end in breaks) > len(breaks) / 2:
        join_broken_words(paragraphs, _COPIED)


def _whole_text(paragraphs: list[Paragraph]) -> str:
    return "\n\n".join(paragraph.text for paragraph in paragraphs).casefold()
