"""TEI XML: divisions, speakers and line numbers."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from segexplore.errors import SegexploreError
from segexplore.text.readers.base import Document, File, Paragraph, optional

_APPARATUS = ("teiHeader", "note", "stage", "fw", "rdg", "del", "castList")
_LEAVES = ("p", "l", "ab", "u", "item")


def parse_xml(data: bytes, encoding: str | None = None) -> Any:
    etree = optional("lxml.etree")
    options = {"resolve_entities": "internal", "remove_comments": True, "remove_pis": True}
    return etree.fromstring(
        data.strip(), etree.XMLParser(encoding=encoding, no_network=True, **options)
    )


def read(file: File) -> Document:
    # Editors re-save a file without changing the encoding that it declares.
    root = parse_xml(file.text().encode(), "utf-8")
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    if root.find(".//text") is None and root.tag != "text":
        raise SegexploreError(
            f"{file.name} is XML but not TEI: it has no <text>. Export it as text."
        )
    for choice in root.iter("choice"):
        for reading in choice[:-1]:
            reading.tag = "rdg"
    for line_break in root.iter("lb"):
        line_break.text = "" if line_break.get("break") == "no" else " "
    removed = Counter(element.tag for element in root.iter(*_APPARATUS))
    optional("lxml.etree").strip_elements(root, *_APPARATUS, with_tail=False)
    left_out = [f"{count} <{tag}> (apparatus, not text)" for tag, count in removed.items()]
    blocks = list(_blocks(root, 1, ""))
    lines = sum(1 for _ in root.iter("l"))
    return Document(blocks, left_out=left_out, unit="line" if lines > len(blocks) / 2 else None)


def _text(element: Any) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def _blocks(element: Any, depth: int, speaker: str) -> Iterator[Paragraph]:
    if element.tag in ("sp", "u"):
        speaker = _text(element.find("speaker")).rstrip(".:") or element.get("who", "").lstrip("#")
    if element.tag.startswith("div"):
        numbered = f"{element.get('type', 'division').capitalize()} {element.get('n', '')}".strip()
        yield Paragraph(_text(element.find("head")) or numbered, depth)
        depth += 1
    if element.tag in _LEAVES or not len(element):
        number = element.get("n")
        place = f"{'line' if element.tag == 'l' else '§'} {number}" if number else ""
        if _text(element):
            yield Paragraph(_text(element), place=place, speaker=speaker)
        return
    if next(element.iter(*_LEAVES), None) is None and (element.text or "").strip():
        yield Paragraph(_text(element), speaker=speaker)
        return
    for child in element:
        if child.tag != "speaker" and not (child.tag == "head" and element.tag.startswith("div")):
            yield from _blocks(child, depth, speaker)
