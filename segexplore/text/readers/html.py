"""HTML, which Markdown, EPUB and DOCX are also read through."""

from typing import Any

from segexplore.text.readers.base import Document, File, Paragraph, optional
from segexplore.text.readers.plain import heading_level

_HIDDEN = {"head", "script", "style", "nav", "noscript", "template", "svg", "footer", "rt"}
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = {"p", "div", "li", "tr", "pre", "blockquote", "dd", "dt", "section", "article", "hr"}
_BLOCKS |= {"figcaption", "caption", "table", "header", "aside", "body", *_HEADINGS}


def read(file: File) -> Document:
    return Document(blocks_of(file.text()))


def blocks_of(markup: str) -> list[Paragraph]:
    parser = optional("lxml.etree").HTMLParser(target=_Collector(), huge_tree=True)
    parser.feed(markup or " ")
    return parser.close()


class _Collector:
    """The target of lxml's parser, which mends the markup and balances its tags."""

    def __init__(self) -> None:
        self.blocks: list[Paragraph] = []
        self.pieces: list[str] = []
        self.hidden = self.preformatted = self.depth = 0

    def start(self, tag: str, attributes: dict[str, Any]) -> None:
        if self.hidden or tag in _HIDDEN or "pagenum" in attributes.get("class", ""):
            self.hidden += 1
        elif tag in _BLOCKS:
            self._end_block()
            self.depth = _HEADINGS.get(tag, self.depth)
            self.preformatted += tag == "pre"
        elif tag in ("br", "td", "th"):
            self.pieces.append("\n" if tag == "br" else " ")

    def end(self, tag: str) -> None:
        if self.hidden:
            self.hidden -= 1
        elif tag in _BLOCKS:
            self._end_block()
            self.depth *= tag not in _HEADINGS
            self.preformatted -= tag == "pre"

    def data(self, text: str) -> None:
        if not self.hidden:
            self.pieces.append(text if self.preformatted else text.replace("\n", " "))

    def close(self) -> list[Paragraph]:
        self._end_block()
        return self.blocks

    def _end_block(self) -> None:
        text, self.pieces = "".join(self.pieces).strip(), []
        if text:
            # Word processors' headings are often plain paragraphs in bold.
            self.blocks.append(Paragraph(text, self.depth or heading_level(text)))
