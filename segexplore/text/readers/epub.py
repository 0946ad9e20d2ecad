"""EPUB: the HTML files of a zip archive, in the order of its spine."""

import posixpath
from urllib.parse import unquote

from segexplore.errors import SegexploreError
from segexplore.text.readers import html
from segexplore.text.readers.base import Document, File
from segexplore.text.readers.tei import parse_xml


def read(file: File) -> Document:
    with file.archive() as archive:
        if "META-INF/rights.xml" in archive.namelist():
            raise SegexploreError(f"{file.name} is copy-protected. Use an edition without DRM.")
        path = (
            parse_xml(archive.read("META-INF/container.xml"))
            .find(".//{*}rootfile")
            .get("full-path")
        )
        package = parse_xml(archive.read(path))
        items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
        blocks = []
        for reference in package.iterfind(".//{*}itemref"):
            item = items[reference.get("idref")]
            if "nav" not in item.get("properties", "").split():
                name = posixpath.normpath(
                    posixpath.join(posixpath.dirname(path), unquote(item.get("href")))
                )
                blocks += html.read(File(f"{name} in {file.name}", archive.read(name))).blocks
    return Document(blocks)
