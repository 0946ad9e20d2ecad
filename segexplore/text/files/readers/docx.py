"""Word documents."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from segexplore.text.files.readers import html
from segexplore.text.files.readers.base import Document, File, optional
from segexplore.text.files.readers.xml import parse_xml
from segexplore.text.files.structure.matter import leave_out_matter

_BODY_TEXT = 9  # Word gives this outline level to what is no heading.
_IGNORED = re.compile(r"element was ignored: (?:\{[^}]*\}|\w+:)(\w+)")
_HOLDS_WORDS = {"altChunk": "Embedded documents", "oMath": "Formulas", "oMathPara": "Formulas"}
_RULES = [
    "p[style-name='Title'] => h1:fresh",
    "p[style-name^='toc '] => p.toc:fresh",
    *(f"p.TOC{depth} => p.toc:fresh" for depth in range(1, 10)),
    "p[style-name='caption'] => p.caption:fresh",
    "p[style-name='table of figures'] => p.toc:fresh",
    "br[type='page'] => br",
    "br[type='column'] => br",
]


def read(file: File) -> Document:
    with file.archive() as archive:
        has_styles = "word/styles.xml" in archive.namelist()
        rules = list(_heading_rules(archive.read("word/styles.xml"))) if has_styles else []
        as_shown = _as_shown(archive)
    converted = optional("mammoth").convert_to_html(
        as_shown, convert_image=lambda _: [], style_map="\n".join(_RULES + rules)
    )
    document = html.from_markup(converted.value)
    ignored = _IGNORED.findall(" ".join(note.message for note in converted.messages))
    for what in sorted({_HOLDS_WORDS[element] for element in ignored if element in _HOLDS_WORDS}):
        document.doubts.append(f"{what} could not be read, and are missing.")
    leave_out_matter(document)
    return document


def _as_shown(archive: zipfile.ZipFile) -> io.BytesIO:
    """The document as Word shows it, in the part of the format that the converter knows."""
    etree = optional("lxml.etree")
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as shown:
        for name in archive.namelist():
            content = archive.read(name)
            if re.fullmatch(r"word/document\d*\.xml", name):
                parser = etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True)
                root = etree.fromstring(content, parser)
                _simplify(root, etree)
                content = etree.tostring(root)
            shown.writestr(name, content)
    return buffer


def _simplify(root: Any, etree: Any) -> None:
    word = root.tag.removesuffix("document")
    etree.strip_tags(root, f"{word}fldSimple")
    for line_end in root.iter(f"{word}cr"):
        line_end.tag = f"{word}br"
    for mark in root.findall(f".//{word}r/{word}rPr/{word}vanish"):
        if mark.get(f"{word}val") not in ("0", "false", "off"):
            mark.getparent().getparent().clear()
    for outline in root.findall(f".//{word}p/{word}pPr/{word}outlineLvl"):
        level = int(outline.get(f"{word}val"))
        if level < _BODY_TEXT:
            etree.strip_elements(outline.getparent(), f"{word}pStyle")
            outline.tag = f"{word}pStyle"
            outline.set(f"{word}val", f"Heading{min(6, level + 1)}")


def _heading_rules(styles: bytes) -> Iterator[str]:
    """Word's table of contents takes every style with an outline level, its own or inherited."""
    by_id = {style.get("styleid"): style for style in parse_xml(styles).iter("style")}
    for style in by_id.values():
        name = style.find("name")
        ancestor = style
        for _ in by_id:  # The loop is bounded, because styles may be based on each other in a ring.
            parent = ancestor.find("basedon")
            if ancestor.find(".//outlinelvl") is not None or parent is None:
                break
            ancestor = by_id.get(parent.get("val"), ancestor)
        outline = ancestor.find(".//outlinelvl")
        if name is not None and outline is not None and int(outline.get("val")) < _BODY_TEXT:
            quoted = name.get("val").replace("\\", "\\\\").replace("'", "\\'")
            yield f"p[style-name='{quoted}'] => h{min(6, int(outline.get('val')) + 2)}:fresh"
