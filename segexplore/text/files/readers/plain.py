"""Plain text and RTF, in which paragraphs and headings show only by their layout."""

import re
from itertools import pairwise

from segexplore.text.files.readers.base import Document, File, Paragraph, optional
from segexplore.text.files.structure.shapes import ends_sentence, may_be_numbered_heading
from segexplore.text.limits import check_words

# Notes that were typed in Markdown are often saved as .txt.
_MARKDOWN_HEADING = re.compile(r"\n\n(#{1,4}) [^\n#]{1,100}$", re.MULTILINE)
# Japanese e-texts have readings and typesetting notes, a legend between two rules, and a colophon.
_AOZORA_NOTE = re.compile(
    r"(?ms)^-{20,}\n.{0,3000}?^-{20,}$|^底本：.{0,3000}\Z|《[^》\n]*》|｜|※?［＃[^］\n]*］"
)
# A note after a heading says whether it is large, middling or small.
_AOZORA_HEADING = re.compile(r"(?m)^.{1,200}(?<!同行)(?<!窓)([大中小])見出し(?:終わり)?］$")
_FEWEST_HEADINGS = 3
_WRAPPED = 130  # A line of more characters than this was not broken to fit a page.


def read(file: File) -> Document:
    text = file.text()
    check_words([text], len(text))
    if "［＃" in text or "《》：ルビ" in text:
        return _without_annotations(text)
    if len(_MARKDOWN_HEADING.findall(text)) < _FEWEST_HEADINGS:
        return Document(paragraphs_of(text))
    paragraphs = paragraphs_of(_MARKDOWN_HEADING.sub(r"\g<0>\n", text))
    for paragraph in paragraphs:
        if heading := _MARKDOWN_HEADING.fullmatch(f"\n\n{paragraph.text}"):
            paragraph.depth = len(heading[1])
    return Document(paragraphs)


def _without_annotations(text: str) -> Document:
    """Each line of such a text is a paragraph."""
    depths = {
        _AOZORA_NOTE.sub("", heading[0]): "大中小".index(heading[1]) + 1
        for heading in _AOZORA_HEADING.finditer(text)
    }
    text, count = _AOZORA_NOTE.subn("", text)
    lines = [line for line in text.split("\n") if line.strip()]
    document = Document([Paragraph(line, depths.get(line, 0)) for line in lines])
    document.leave_out(count, "readings and notes in the manner of Aozora Bunko")
    return document


def read_rtf(file: File) -> Document:
    text = optional("striprtf.striprtf").rtf_to_text(file.text(), errors="replace")
    # RTF writes a character beyond 16 bits as two.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return Document(paragraphs_of(text.replace("\n", "\n\n")))


def paragraphs_of(text: str) -> list[Paragraph]:
    pieces = re.split(r"(\n\s*\n)", "\n\n\n\n\n" + text.replace("\f", "\n\n"))
    chunks = [
        (gap.count("\n") - 1, chunk) for gap, chunk in zip(pieces[1::2], pieces[2::2], strict=True)
    ]
    chunks = _without_double_spacing(chunks)
    has_blank_lines = sum(1 for _, chunk in chunks if chunk.strip()) > max(1, text.count("\n") / 60)
    return [
        Paragraph(part, gap=min(gap, 1) if number else gap)
        for gap, chunk in chunks
        for number, part in enumerate(_parts(chunk.rstrip(), has_blank_lines))
        if part.strip()
    ]


def _without_double_spacing(chunks: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """If blank lines often fall inside sentences, they stand between lines and part no paragraphs."""
    runs_on = [
        gap == 1 and chunk.lstrip()[:1].islower() and not ends_sentence(before)
        for (_, before), (gap, chunk) in pairwise([(0, "."), *chunks])
    ]
    n_single_lines = sum(len(chunk) < _WRAPPED and "\n" not in chunk for _, chunk in chunks)
    has_sentences = sum(ends_sentence(own) or ". " in own for _, own in chunks) > len(chunks) / 10
    if n_single_lines < 0.95 * len(chunks) or sum(runs_on) < len(chunks) / 10 or not has_sentences:
        return chunks
    full = 0.7 * sorted(len(chunk) for _, chunk in chunks)[len(chunks) * 9 // 10]
    joined: list[tuple[int, list[str]]] = []
    for (gap, chunk), goes_on in zip(chunks, runs_on, strict=True):
        last = joined[-1][1][-1] if joined else ""
        if goes_on or (gap == 1 and len(last) > full and not ends_sentence(last)):
            joined[-1][1].append(chunk)
        else:
            joined.append((gap, [chunk]))
    return [(gap, "\n".join(lines)) for gap, lines in joined]


def _parts(chunk: str, has_blank_lines: bool) -> list[str]:
    """A chunk's paragraphs, and the headings that no blank line sets off."""
    lines = chunk.split("\n")
    if sum(len(line) > _WRAPPED for line in lines) > len(lines) / 10:
        return lines
    width = max(map(len, lines))
    parts: list[list[str]] = [[]]
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        may_open = not parts[-1] or (
            not has_blank_lines and not parts[-1][-1].rstrip()[-1:].isalnum()
        )
        if may_open and stands_alone(line, following, width):
            parts += [[line], []]
        else:
            parts[-1].append(line)
    return ["\n".join(part) for part in parts if part]


def stands_alone(line: str, following: str, width: int) -> bool:
    """Whether a line is a heading, and not the first line of a paragraph that begins like one."""
    runs_on = following.lstrip()[:1].islower() or (following and len(line) > max(55, 0.85 * width))
    return not runs_on and may_be_numbered_heading(line)
