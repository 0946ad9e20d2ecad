"""A running text as it was read, with its headings, speakers and omissions marked."""

from collections import Counter
from typing import NamedTuple

from markupsafe import Markup

from segexplore.exploration.form import Form
from segexplore.text.files.readers.base import Paragraph
from segexplore.views.templating import render

_PAGE = 30  # paragraphs
_MOST_LINES = 12  # of one paragraph, or of one stretch that was left out
_MOST_LISTED = 300


class _Line(NamedTuple):
    kind: str
    text: str
    cue: str = ""
    opens_paragraph: bool = False

    @property
    def example(self) -> str:
        return self.cue or self.text[:2000]


class _Entry(NamedTuple):
    """A row of one of the lists, and the paragraph that it leads to."""

    text: str
    paragraph: int


def as_read_view(form: Form) -> Markup:
    paragraphs: list[Paragraph] = []
    titles = {}
    for title, document in form.documents.items():
        titles[len(paragraphs)] = title
        paragraphs += document.paragraphs
        if document.dropped_at_end:
            paragraphs.append(Paragraph("", dropped_before=document.dropped_at_end))
    if not paragraphs:
        return Markup()
    first = max(0, min(form.first_shown, len(paragraphs) - 1))
    stop = min(first + _PAGE, len(paragraphs))
    lines = []
    for place in range(first, stop):
        if place in titles and len(titles) > 1:
            lines.append(_Line("file", titles[place], opens_paragraph=True))
        lines += _lines_of(paragraphs[place])
    return render(
        "as_read",
        now=form,
        lines=lines,
        first=first,
        stop=stop,
        previous=max(0, first - _PAGE),
        total=len(paragraphs),
        lists=_lists(paragraphs),
        most_listed=_MOST_LISTED,
    )


def _lines_of(paragraph: Paragraph) -> list[_Line]:
    dropped = [line for text in paragraph.dropped_before for line in text.split("\n")]
    lines = [_Line("dropped", line, opens_paragraph=True) for line in _first_few(dropped)]
    kind = "heading" if paragraph.depth else "text"
    cue = paragraph.cue or (paragraph.speaker if paragraph.opens_turn else "")
    for number, line in enumerate(_first_few(paragraph.text.split("\n"))):
        lines.append(_Line(kind, line, "" if number else cue, not number))
    return lines


def _first_few(lines: list[str]) -> list[str]:
    lines = [line.strip() for line in lines if line.strip()]
    return lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], "…"]


def _lists(paragraphs: list[Paragraph]) -> dict[str, list[_Entry]]:
    headings = []
    dropped = []
    first_turns: dict[str, int] = {}
    for place, paragraph in enumerate(paragraphs):
        if paragraph.depth:
            headings.append(_Entry(paragraph.text, place))
        dropped += [_Entry(text, place) for text in paragraph.dropped_before[:_MOST_LINES]]
        first_turns.setdefault(paragraph.speaker, place)
    uses = Counter(paragraph.speaker for paragraph in paragraphs if paragraph.speaker)
    speakers = [_Entry(f"{name} ({n:,})", first_turns[name]) for name, n in uses.most_common()]
    return {"Headings": headings, "Speakers": speakers, "Left out": dropped}
