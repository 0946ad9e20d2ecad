"""Plain text, in which paragraphs and headings show only by their layout."""

import re

import regex

from segexplore.text.readers.base import Document, File, Paragraph

_NUMBER = (
    r"(?:\d{1,3}|(?-i:[IVXLC]{1,8}|[ivxl]{1,7})|(?:the\s+)?(?:(?:twenty|thirty|forty|fifty|sixty|one|two|"
    r"three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|first|second|third|\w{3,8}th|"
    r"premier|première|last)-?){1,2})"
)
_CHAPTER = (
    r"chapter|chap\.|scene|canto|letter|stave|section|chapitre|scène|kapitel|szene|capítulo|"
    r"capitulo|capitolo|hoofdstuk|глава"
)
_PART = "book|part|volume|act|livre|partie|acte|buch|teil|akt|libro|parte|часть|книга"
_TITLED = r"(?:\s*[.:—–-]\s*.{0,70}|\s+(?-i:\p{Lu}).{0,70}(?<![.,;!?]))?"
_HEADINGS = [
    (1, rf"(?:{_PART})\s+{_NUMBER}{_TITLED}"),
    (2, rf"(?:{_CHAPTER})\s+{_NUMBER}{_TITLED}"),
    (2, r"\w+es\s+kapitel\.?|(?-i:[IVXLC]{1,7})\.?|\d{1,3}\."),
    (
        2,
        r"(?:preface|introduction|prologue|epilogue|appendix|afterword|foreword|notes|contents)\.?",
    ),
    (2, r"第[〇○零一二三四五六七八九十百千\d]+[回章節节卷](?:\s.{0,50})?"),
]
_PATTERNS = [(level, regex.compile(pattern, regex.IGNORECASE)) for level, pattern in _HEADINGS]
_SPEAKER = regex.compile(r"(\p{Lu}[\p{L}.'’-]*(?: [\p{Lu}\d][\p{L}\d.'’-]*){0,2}):\s+(?=\S)")
_WRAPPED = 130  # characters: a longer line was not broken to fit a page


def read(file: File) -> Document:
    return Document(with_speakers(blocks_of(file.text())))


def heading_level(line: str) -> int:
    line = line.strip()
    return next((level for level, p in _PATTERNS if len(line) < 100 and p.fullmatch(line)), 0)


def blocks_of(text: str) -> list[Paragraph]:
    chunks = [chunk.strip("\n") for chunk in re.split(r"\n\s*\n", text) if chunk.strip()]
    n_lines = text.strip().count("\n") + 1
    has_blank_lines = len(chunks) > n_lines / 60 and len(chunks) > 1
    blocks = []
    for chunk in chunks:
        lines, pending = chunk.split("\n"), list[str]()
        line_per_paragraph = sum(len(line) > _WRAPPED for line in lines) > len(lines) / 10
        for line in lines:
            # Within a paragraph, a line may only happen to look like a heading.
            after_sentence = (
                pending and not has_blank_lines and not pending[-1].rstrip()[-1:].isalnum()
            )
            level = heading_level(line) if not pending or after_sentence else 0
            if pending and (
                level or line_per_paragraph or (_SPEAKER.match(line) and not has_blank_lines)
            ):
                blocks.append(Paragraph("\n".join(pending)))
                pending = []
            if level:
                blocks.append(Paragraph(line, level))
            else:
                pending.append(line)
        if pending:
            blocks.append(Paragraph("\n".join(pending)))
    return blocks


def with_speakers(blocks: list[Paragraph]) -> list[Paragraph]:
    """If many paragraphs begin with one of a few names and a colon, it is a transcript."""
    matches = [None if block.depth else _SPEAKER.match(block.text) for block in blocks]
    names = [match[1] for match in matches if match]
    if len(names) < max(3, len(blocks) / 10) or len(set(names)) > len(names) * 0.67:
        return blocks
    speaker = ""
    for block, match in zip(blocks, matches, strict=True):
        if match:
            speaker, block.text = match[1], block.text[match.end() :]
        block.speaker = block.speaker or speaker
    return blocks
