"""EPUB: the HTML files of a zip archive, in the order of its spine, under its table of contents."""

import posixpath
import zipfile
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from segexplore.errors import SegexploreError
from segexplore.text.files.readers.base import Document, File, optional
from segexplore.text.files.readers.html import Collector
from segexplore.text.files.readers.xml import parse_xml, text_in
from segexplore.text.files.structure.contents import with_contents
from segexplore.text.files.structure.matter import leave_out_matter

# The guide's "toc" may point into the first chapter, so the contents are known by their own marks.
_MATTER = {"cover", "title-page", "copyright-page", "colophon", "index", "notes", "loi", "lot"}


def read(file: File) -> Document:
    with file.archive() as archive:
        path = (
            parse_xml(archive.read("META-INF/container.xml")).find(".//rootfile").get("full-path")
        )
        package = parse_xml(archive.read(path))
        encrypted = _encrypted(archive)
        items = {item.get("id"): item for item in package.iter("item")}
        matter = {
            _resolved(path, reference.get("href", ""))
            for reference in package.iter("reference")
            if reference.get("type") in _MATTER
        }
        collector = Collector()
        anchors: dict[str, int] = {}
        n_outside = 0
        for reference in package.iter("itemref"):
            item = items[reference.get("idref")]
            name = _resolved(path, item.get("href"))
            if name in encrypted:
                raise SegexploreError(f"{file.name} is copy-protected. Use an edition without DRM.")
            is_text = "html" in item.get("media-type", "html") and not _is_navigation(item)
            if (
                not is_text
                or reference.get("linear") == "no"
                or (name in matter and len(items) > 3)
            ):
                n_outside += 1
                continue
            collector.feed(File(f"{name} in {file.name}", archive.read(name)).text(is_markup=True))
            anchors |= {f"{name}#{key}".rstrip("#"): at for key, at in collector.anchors.items()}
        entries = [
            (anchors[target], depth, title)
            for target, depth, title in _contents(archive, path, list(items.values()))
            if target in anchors and title
        ]
    document = collector.document()
    document.paragraphs = with_contents(document.paragraphs, entries)
    document.leave_out(n_outside, "pages outside the running text")
    leave_out_matter(document)
    return document


def _resolved(source: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(source), unquote(link)))


def _is_navigation(item: Any) -> bool:
    return "nav" in item.get("properties", "").split()


def _encrypted(archive: zipfile.ZipFile) -> set[str]:
    if "META-INF/encryption.xml" not in archive.namelist():
        return set()
    listed = parse_xml(archive.read("META-INF/encryption.xml")).iter("cipherreference")
    return {unquote(reference.get("uri", "")) for reference in listed}


def _contents(
    archive: zipfile.ZipFile, path: str, items: list[Any]
) -> Iterator[tuple[str, int, str]]:
    """The target, depth and title of each entry: EPUB 3's navigation, or else EPUB 2's."""
    present = [item for item in items if _resolved(path, item.get("href")) in archive.namelist()]
    for item in filter(_is_navigation, present):
        name = _resolved(path, item.get("href"))
        page = optional("lxml.html").fromstring(
            File(name, archive.read(name)).text(is_markup=True).encode("ascii", "xmlcharrefreplace")
        )
        lists = [nav for nav in page.iter("nav") if "toc" in nav.get("epub:type", "toc")]
        for link in lists[0].iterfind(".//a[@href]") if lists else ():
            yield _resolved(name, link.get("href")), len(link.xpath("ancestor::li")), text_in(link)
        return
    for item in present:
        if item.get("href").endswith(".ncx"):
            name = _resolved(path, item.get("href"))
            for point in parse_xml(archive.read(name)).iter("navpoint"):
                target = _resolved(name, point.find("content").get("src"))
                yield (
                    target,
                    len(point.xpath("ancestor-or-self::navpoint")),
                    text_in(point.find("navlabel")),
                )
