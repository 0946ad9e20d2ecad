"""OpenDocument text."""

from segexplore.errors import SegexploreError
from segexplore.text.files.readers import html
from segexplore.text.files.readers.base import Document, File, optional
from segexplore.text.files.readers.xml import parse_xml
from segexplore.text.files.structure.matter import leave_out_matter

_AS_HTML = {"p": "p", "line-break": "br", "table-row": "tr"}
_APPARATUS = {"note": "footnote", "annotation": "footnote", "table-of-content": "toc"}
_APPARATUS |= {
    "alphabetical-index": "toc",
    "bibliography": "backmatter",
    "illustration-index": "toc",
    "table-index": "toc",
}
_UNSEEN = {"tracked-changes", "desc", "title", "binary-data", "ruby-text"}


def read(file: File) -> Document:
    with file.archive() as archive:
        content = parse_xml(archive.read("content.xml"))
    body = content.find("body/text")
    if body is None:
        raise SegexploreError(f"{file.name} is no text document.")
    weights = {
        style.getparent().get("name"): style.get("font-weight")
        for style in content.iterfind(".//style/text-properties[@font-weight]")
    }
    for element in list(body.iter()):
        tag = element.tag
        depth = min(6, int(element.get("outline-level", 1)))
        is_hidden = element.get("display") == "none"
        weight = weights.get(element.get("style-name"))
        element.attrib.clear()
        element.tag = f"h{depth}" if tag == "h" else _AS_HTML.get(tag, "span")
        if weight:
            element.set("style", f"font-weight:{weight}")
        if tag in ("s", "tab"):
            element.text = " " if tag == "s" else "\t"
        elif tag == "number":
            element.tail = f" {element.tail or ''}"
        elif tag in _APPARATUS:
            # Paragraphs inside a note would end the paragraph that the note is in.
            element[:] = []
            element.set("class", _APPARATUS[tag])
        elif tag in _UNSEEN or is_hidden:
            element.clear(keep_tail=True)
    document = html.from_markup(optional("lxml.etree").tostring(body, encoding="unicode"))
    leave_out_matter(document)
    return document
