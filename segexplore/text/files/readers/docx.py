"""Word documents."""

import io
from collections.abc import Iterator

from segexplore.text.files.headings import leave_out_matter
from segexplore.text.files.readers import html
from segexplore.text.files.readers.base import Document, File, optional
from segexplore.text.files.readers.xml import parse_xml

_RULES = [
    "p[style-name='Title'] => h1:fresh",
    "p[style-name^='toc '] => p.toc:fresh",
    *(f"p.TOC{depth} => p.toc:fresh" for depth in range(1, 10)),
    "br[type='page'] => br",
    "br[type='column'] => br",
]


def read(file: File) -> Document:
    with file.archive() as archive:
        has_styles = "word/styles.xml" in archive.namelist()
        rules = list(_heading_rules(archive.read("word/styles.xml"))) if has_styles else []
    converted = optional("mammoth").convert_to_html(
        io.BytesIO(file.data), convert_image=lambda _: [], style_map="\n".join(_RULES + rules)
    )
    document = html.from_markup(converted.value)
    leave_out_matter(document)
    return document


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
        if name is not None and outline is not None and int(outline.get("val")) < 9:
            quoted = name.get("val").replace("\\", "\\\\").replace("'", "\\'")
            yield f"p[style-name='{quoted}'] => h{min(6, int(outline.get('val')) + 2)}:fresh"
