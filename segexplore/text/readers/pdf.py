"""PDF with a text layer."""

import re
from collections import Counter

from segexplore.errors import SegexploreError
from segexplore.text.readers.base import Document, File, optional
from segexplore.text.readers.plain import blocks_of, heading_level

_MARGIN = 2  # lines at the top and at the foot of a page in which running heads are sought


def read(file: File) -> Document:
    pdf = optional("pypdfium2").PdfDocument(file.data)
    try:
        # PDFium writes a hyphen that breaks a word at a line's end as one of two control codes.
        texts = [re.sub("[\x02\ufffe]", "", page.get_textpage().get_text_range()) for page in pdf]
    finally:
        pdf.close()
    pages = [[line for line in map(str.strip, text.splitlines()) if line] for text in texts]
    if not any(pages):
        raise SegexploreError(
            f"{file.name} has no text layer: it looks like a scan. Run it through OCR (such as ocrmypdf) first."
        )

    running, removed, blocks = _running_heads(pages), 0, []
    for number, lines in enumerate(pages, start=1):
        kept = [
            line
            for place, line in enumerate(lines)
            if _MARGIN <= place < len(lines) - _MARGIN or _shape(line) not in running
        ]
        removed += len(lines) - len(kept)
        for block in blocks_of(_with_paragraphs(kept)):
            block.place = f"p. {number}"
            blocks.append(block)
    left_out = [f"{removed:,} running page headers and page numbers"] * bool(removed)
    if blank := sum(not lines for lines in pages):
        left_out.append(f"{blank:,} pages with no text layer")
    return Document(blocks, left_out=left_out)


def _shape(line: str) -> str:
    """Page numbers differ, and so are masked; but "Chapter 2" is not "Chapter 1" again."""
    return line if heading_level(line) else re.sub(r"\d+", "#", line)


def _running_heads(pages: list[list[str]]) -> set[str]:
    shapes = Counter(
        s for lines in pages for s in set(map(_shape, lines[:_MARGIN] + lines[-_MARGIN:]))
    )
    return {shape for shape, count in shapes.items() if count >= max(2, min(5, 0.4 * len(pages)))}


def _with_paragraphs(lines: list[str]) -> str:
    """A paragraph ends with a sentence on a short line."""
    full = sorted(map(len, lines))[len(lines) * 3 // 4] if lines else 0
    ends = [
        heading_level(line) or (len(line) < 0.85 * full and line[-1] in '.!?"”’。')
        for line in lines
    ]
    return "".join(
        f"\n\n{line}\n\n" if heading_level(line) else line + ("\n\n" if end else "\n")
        for line, end in zip(lines, ends, strict=True)
    )
