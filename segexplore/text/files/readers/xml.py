"""Parsing XML, with no network and no outside entities."""

from typing import Any

from segexplore.text.files.readers.base import optional

_BAD_IDS = ("DTD_XMLID_VALUE", "DTD_ID_REDEFINED")


def parse_xml(data: bytes, encoding: str | None = None) -> Any:
    """Elements and attributes lose their namespaces and their case, which differ between editions."""
    etree = optional("lxml.etree")
    options = {"resolve_entities": "internal", "remove_comments": True, "remove_pis": True}
    parser = etree.XMLParser(encoding=encoding, no_network=True, recover=True, **options)
    root = etree.fromstring(data.strip(), parser)
    # An id that is invalid or used twice harms no word. After any other error, text may be missing.
    for error in parser.error_log.filter_from_errors():
        if error.type_name not in _BAD_IDS:
            raise ValueError(f"{error.message}, line {error.line}, column {error.column}")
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
