"""Cues in the middle of a line, where a transcript has lost its line breaks."""

import re
from collections import Counter

from segexplore.text.files.readers.base import Paragraph
from segexplore.text.files.structure.speakers.labels import is_name

# The full stop of a title or an initial ends no sentence.
_INNER_CUE = re.compile(
    r"(?<=[.?!])(?<!\b[A-Z]\.)(?<!\b(?i:mr|ms|dr|sr)\.)(?<!\b(?i:mrs|sen|rep|gov|gen|hon|rev)\.)(?<!Prof\.) +"
    r"([A-Z][\w'’-]{0,20}(?: [A-Z][\w'’-]{1,20}){0,2}):"
)
_FEWEST_USES = 5
_FEWEST_CUES = 20
_PAGE = 2000  # characters
_AGAIN = 0.1  # In a talk, at least this share of the cues name someone anew in one paragraph.


def inner_labels(paragraphs: list[Paragraph]) -> Counter[str]:
    """The names that recur after a sentence and before a colon. None, unless each page has some."""
    texts = (own.text for own in paragraphs if ":" in own.text)
    uses = Counter(name for text in texts for name in _INNER_CUE.findall(text))
    names = Counter({name: n for name, n in uses.items() if n >= _FEWEST_USES and is_name(name)})
    n_pages = sum(len(paragraph.text) for paragraph in paragraphs) / _PAGE
    return names if names.total() > max(_FEWEST_CUES, n_pages) else Counter()


def put_on_new_lines(paragraphs: list[Paragraph], is_surely_a_talk: bool) -> None:
    """An abstract or a form has such labels too, as in "Methods:", but each only once."""
    names = inner_labels(paragraphs)
    if not names:
        return
    uses = (Counter(_INNER_CUE.findall(paragraph.text)) for paragraph in paragraphs)
    n_again = sum(count - 1 for own in uses for name, count in own.items() if name in names)
    if is_surely_a_talk or n_again >= _AGAIN * names.total():
        for paragraph in paragraphs:
            paragraph.text = _INNER_CUE.sub(r"\n\1:", paragraph.text)
