"""What is bound with a text but is no part of it: a licence, an imprint, notes and references."""

import re
from itertools import accumulate, pairwise

from segexplore.text.files.readers.base import Document, Paragraph

_GUTENBERG_START = re.compile(
    r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]*\*\*\*|\*END\*? ?THE SMALL PRINT!.*\*END\*"
)
_GUTENBERG_END = re.compile(
    r"\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG|End of (?:the )?Project Gutenberg"
)
# Older files have credits and a catalogue's fields inside the marks.
_CREDIT = re.compile(
    r"(?i)proje[ck]t gutenberg|gutenberg(?:\.| projekt)|\be-?text|\bproofread|(?:ebook was|version) produced by|"
    r"\A\W*(?:produced by|transcribed from|(?:title|author|language|release date|edition|character set encoding):)"
)
_NEAR_THE_MARK = 12  # paragraphs
_LONGEST_CREDIT = 600  # characters
_LONGEST_TITLE = 100  # characters
_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d|https?://")
_LONGEST_REFERENCE = 500  # characters
REFERENCES = re.compile(
    r"(?i)(?:[\dIVX]+\.? )?(?:bibliogra(?:phy|phie|f[ií]a|fie)|(?:list of )?references|reference list|works cited|"
    r"(?:références|refer[eê]ncias)(?: bibliogr[aá]\w+)?|(?:literatur|quellen)verzeichnis|"
    r"список (?:использованн\w+ )?(?:литературы|источников)|daftar pustaka|参考文献)"
)
_NOTES = re.compile(r"(?i)(?:foot|end)notes")
_NOTE_MARK = re.compile(r"\s*\[\w{1,3}\] ")
_LONGEST_NOTE = 4  # paragraphs
_MATTER = re.compile(
    r"(?:table of )?contents|cover|title ?page|half ?title|copyright(?: page| notice)?|imprint|colophon|"
    r"dedication|acknowledge?ments?|about the (?:author|publisher|translator)s?|also by .*|index|"
    r"(?:foot|end)?notes|(?:list|table) of (?:figures|tables|illustrations)|"
    r"inhalt(?:sverzeichnis)?|impressum|literatur|table des matières|índice",
    re.IGNORECASE,
)


def leave_out_licence(document: Document) -> None:
    """Project Gutenberg's header and licence go, also if they share a paragraph with the text."""
    paragraphs = document.paragraphs
    is_found = False
    for number, paragraph in enumerate(paragraphs[:200]):
        if match := _GUTENBERG_START.search(paragraph.text):
            paragraph.text = paragraph.text[match.end() :]
            paragraphs = [kept for kept in paragraphs[number:] if kept.text.strip()]
            is_found = True
            break
    for number, paragraph in enumerate(paragraphs):
        if match := _GUTENBERG_END.search(paragraph.text):
            paragraph.text = paragraph.text[: match.start()]
            paragraphs = [kept for kept in paragraphs[: number + 1] if kept.text.strip()]
            is_found = True
            break
    if is_found:
        middle = range(_NEAR_THE_MARK, len(paragraphs) - 2)
        document.paragraphs = [
            paragraph
            for place, paragraph in enumerate(paragraphs)
            if place in middle
            or len(paragraph.text) > _LONGEST_CREDIT
            or not _CREDIT.search(paragraph.text)
        ]
        document.left_out.append("Project Gutenberg's header and licence")


def leave_out_matter(document: Document) -> None:
    """Copyright, Index and the like at either end of a book; references anywhere; each chapter's footnotes."""
    # The mark that opens the licence may stand in a last section that is about to go.
    leave_out_licence(document)
    paragraphs = document.paragraphs
    sizes = [len(paragraph.text) for paragraph in paragraphs]
    total = sum(sizes)
    starts = [
        number
        for number, (paragraph, reach) in enumerate(zip(paragraphs, accumulate(sizes), strict=True))
        if paragraph.depth or (reach > total * 0.7 and _opens_references(paragraphs, number))
    ]
    n_notes = sum(bool(_NOTES.fullmatch(_name_of(paragraphs[n].text))) for n in starts)
    dropped: set[int] = set()
    names = []
    for start, stop in pairwise([*starts, len(paragraphs)]):
        heading = paragraphs[start]
        name = _name_of(heading.text if heading.depth else heading.text.partition("\n")[0])
        if _MATTER.fullmatch(name) or REFERENCES.fullmatch(name):
            stop = _end_of_references(paragraphs, start) if REFERENCES.fullmatch(name) else stop
            before = sum(sizes[:start])
            size = sum(sizes[start:stop])
            is_at_an_end = before < total / 5 or before + size > total * 0.7
            may_be_anywhere = REFERENCES.fullmatch(name) or (_NOTES.fullmatch(name) and n_notes > 1)
            if size < total / 2 and (is_at_an_end or may_be_anywhere):
                dropped.update(range(start, stop))
                names.append(name)
    kinds = ", ".join(dict.fromkeys(names))
    document.drop(dropped, f"paragraphs of front and back matter: {kinds}")


def leave_out_footnotes(document: Document) -> None:
    """A plain text may list them after each chapter, under their title and each with its mark."""
    paragraphs = document.paragraphs
    dropped: set[int] = set()
    last = None  # While a list is open, this is the place of its title or its latest note.
    for place, paragraph in enumerate(paragraphs):
        if len(paragraph.text) < _LONGEST_TITLE and _NOTES.fullmatch(_name_of(paragraph.text)):
            last = place
        elif last is None or paragraph.depth or place > last + _LONGEST_NOTE:
            last = None
        elif _NOTE_MARK.match(paragraph.text):
            dropped.update(range(last, place + 1))
            last = place
    document.drop(dropped, "paragraphs of footnotes")


def _name_of(heading: str) -> str:
    return " ".join(heading.split()).rstrip(".: ")


def _opens_references(paragraphs: list[Paragraph], place: int) -> bool:
    """Their title may be set as plain text. Then the years in what follows show them."""
    if not REFERENCES.fullmatch(
        _name_of(paragraphs[place].text[:_LONGEST_TITLE].partition("\n")[0])
    ):
        return False
    stop = _end_of_references(paragraphs, place)
    text = "\n".join(paragraph.text for paragraph in paragraphs[place:stop])
    return len(_YEAR.findall(text)) > max(2, len(text) / _LONGEST_REFERENCE)


def _end_of_references(paragraphs: list[Paragraph], start: int) -> int:
    """An appendix may follow under no heading. It shows by a long stretch with no year or link."""
    end = start + 1
    n_undated = 0
    # A heading right under theirs that is set just like it names a kind of source, as later ones may.
    has_kinds = any(
        0 < own.depth <= paragraphs[start].depth for own in paragraphs[start + 1 : start + 2]
    )
    for place in range(start + 1, len(paragraphs)):
        text = paragraphs[place].text
        depth = paragraphs[place].depth
        is_kind = has_kinds and any(map(_is_reference, paragraphs[place + 1 : place + 2]))
        if 0 < depth <= (paragraphs[start].depth or depth) and not is_kind:
            return place
        n_undated = 0 if _YEAR.search(text) else n_undated + len(text)
        end = end if n_undated else place + 1
        if n_undated > 3 * _LONGEST_REFERENCE:
            return end
    return len(paragraphs)


def _is_reference(paragraph: Paragraph) -> bool:
    return len(_YEAR.findall(paragraph.text)) > len(paragraph.text) / _LONGEST_REFERENCE
