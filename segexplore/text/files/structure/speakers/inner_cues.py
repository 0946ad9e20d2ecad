"""Cues in the middle of a line, where a transcript has lost its line breaks."""

import re
from collections import Counter

from segexplore.text.files.readers.base import Paragraph
from segexplore.text.files.structure.speakers.labels import is_name

_INNER_CUE = re.compile(r"(?<=([.?!])) +([A-Z][\w'’-]{0,20}(?: [A-Z][\w'’-]{1,20}){0,2}):")
_FEWEST_USES = 5
_FEWEST_CUES = 20
_PAGE = 2000  # characters
_ASKED = 0.1  # In a talk, at least this share of the turns answer a question.


def inner_labels(paragraphs: list[Paragraph]) -> Counter[str]:
    """The names that recur after a sentence and before a colon. None, unless each page has some."""
    uses = Counter(name for _, name in _labels_in(paragraphs))
    names = Counter({name: n for name, n in uses.items() if n >= _FEWEST_USES and is_name(name)})
    n_pages = sum(len(paragraph.text) for paragraph in paragraphs) / _PAGE
    return names if names.total() > max(_FEWEST_CUES, n_pages) else Counter()


def put_on_new_lines(paragraphs: list[Paragraph]) -> None:
    """An abstract has such labels too, as in "Methods:", but they follow no questions."""
    names = inner_labels(paragraphs)
    if not names:
        return
    n_answers = sum(mark == "?" and name in names for mark, name in _labels_in(paragraphs))
    if n_answers < _ASKED * names.total():
        return
    for paragraph in paragraphs:
        paragraph.text = _INNER_CUE.sub(r"\n\2:", paragraph.text)


def _labels_in(paragraphs: list[Paragraph]) -> list[tuple[str, str]]:
    """Each with the mark that ends the sentence before it."""
    texts = (own.text for own in paragraphs if ":" in own.text)
    return [label for text in texts for label in _INNER_CUE.findall(text)]
