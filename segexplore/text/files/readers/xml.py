"""Parsing XML, with no network and no outside entities."""

from typing import Any

from segexplore.text.files.readers.base import optional


def parse_xml(data: bytes, encoding: str | None = None) -> Any:
    """Elements and attributes lose their namespaces and their case, which differ between editions."""
    etree = optional("lxml.etree")
    options = {"resolve_entities": "internal", "remove_comments": True, "remove_pis": True}
    root = etree.fromstring(
        data.strip(), etree.XMLParser(encoding=encoding, no_network=True, **options)
    )
    for element in root.iter():
        element.tag = _bare(element.tag)
        for name, value in element.items():
            if name != _bare(name):
                element.set(_bare(name), value)
    return root


def _bare(name: str) -> str:
    return name.rpartition("}")[2].lower()


def text_in(element: Any) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())
