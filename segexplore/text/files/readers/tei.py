"""TEI XML, P5 and P4: the reading text, its divisions, speakers and line numbers."""

import html.entities
import re
from collections import Counter
from itertools import accumulate
from typing import Any

from segexplore.text.files.readers.base import Document, File, OtherKindError, Paragraph
from segexplore.text.files.readers.xml import parse_xml, text_in

_APPARATUS = {
    *"note stage fw del surplus castlist figure figdesc desc incident vocal kinesic".split(),
    *"metamark index interpgrp spangrp linkgrp listbibl witdetail front back".split(),
}
_UNSEEN = {
    "teiheader",
    "header",
    "idg",
    "standoff",
    "facsimile",
    "sourcedoc",
    "speaker",
    "wit",
}
_BLOCKS = {
    *"p l ab u sp lg item list head row table body text opener closer epigraph argument".split(),
    *"trailer byline dateline salute signed postscript label".split(),
}
# Of several readings, the first of these that is there, or else the first.
_ALTERNATIVES = {
    "choice": ("corr", "reg", "expan"),
    "app": ("lem",),
    "rdggrp": ("lem",),
}
_WRAPPERS = {"edition", "translation", "commentary"}
_DIVISION = re.compile(r"div\d?")
_JOIN = "\0"  # This stands where a word goes on across a break.
_ACROSS_BREAK = re.compile(rf"[-¬⸗\u00ad]?\s*{_JOIN}[\s{_JOIN}]*|∣")


def read(file: File) -> Document:
    # Editors re-save a file without changing the encoding that it declares.
    markup, n_unknown = _with_entities(file.text(is_markup=True))
    root = parse_xml(markup.encode(), "utf-8")
    # A schema has empty elements of that name, but no header.
    is_tei = root.find(".//teiheader") is not None and root.find(".//text") is not None
    if not is_tei and not any(map(text_in, root.iter("text"))):
        raise OtherKindError(
            f"{file.name} is XML but not TEI: it has no <text>. Export it as text."
        )
    edition = _Edition(root)
    paragraphs = edition.paragraphs
    n_lines = sum(paragraph.place.startswith("line") for paragraph in paragraphs)
    document = Document(
        paragraphs, unit="line" if n_lines > len(paragraphs) / 2 else None, is_marked_up=True
    )
    n_headings = sum(paragraph.depth > 0 for paragraph in paragraphs)
    document.has_kinds_as_headings = len(root.findall(".//head")) < n_headings / 2
    for tag, count in edition.left_out.items():
        document.leave_out(count, f"<{tag}>")
    document.leave_out(n_unknown, "entities that the file does not define")
    return document


def _with_entities(markup: str) -> tuple[str, int]:
    """P4 files use the named characters of a DTD that does not come with them."""
    declared = {
        *re.findall(r"<!ENTITY\s+([\w.-]+)\s+[\"']", markup),
        "amp",
        "lt",
        "gt",
        "quot",
        "apos",
    }
    unknown = []

    def character(match: re.Match[str]) -> str:
        if match[1] in declared:
            return match[0]
        letters = html.entities.html5.get(f"{match[1]};", "")
        if not letters:
            unknown.append(match[1])
        return "".join(f"&#{ord(letter)};" for letter in letters)

    markup = (
        re.sub(r"<!ENTITY\s+%[^>]*>|(?<=\s)%[\w.-]+;", "", markup)
        if "<!ENTITY" in markup
        else markup
    )
    return re.sub(r"&([A-Za-z][\w.-]*);", character, markup), len(unknown)


class _Edition:
    """Walks the text in document order. Words gather until a block begins or ends."""

    def __init__(self, root: Any) -> None:
        self.paragraphs: list[Paragraph] = []
        self.left_out = Counter[str]()
        self._names = _names_by_id(root)
        self._has_body = root.find(".//body") is not None or root.find(".//group") is not None
        self._pieces: list[str] = []
        self._next = Paragraph("")
        self._depth = 0
        self._last_part: str | None = None
        self._lines: list[tuple[Paragraph, str, bool]] = []
        self._walk(root)
        self._end_paragraph()
        self._number_lines()

    def _walk(self, element: Any) -> None:
        tag = element.tag
        if tag in _UNSEEN:
            return
        if tag in ("gap", "space"):
            # The two ends of a word with a gap in it must not become one word.
            self._pieces.append("…" if tag == "gap" else " ")
        elif tag == "app" and element.get("from") and element.find("lem") is None:
            self.left_out[tag] += 1  # Its lemma stands in the running text already.
        elif tag == "subst":
            for added in element.findall("add"):
                self._inside(added)
                self._pieces.append(
                    added.tail or ""
                    if added.getnext() is not None and added.getnext().tag == "add"
                    else ""
                )
        elif tag in ("front", "back") and self._has_body:
            kept = element.xpath("prologue | epilogue | *[@type='prologue' or @type='epilogue']")
            self.left_out[tag] += len(kept) < len(element)
            for child in kept:
                self._walk(child)
        elif tag in _APPARATUS - {"front", "back"}:
            self.left_out[tag] += 1
        elif tag in _ALTERNATIVES and len(element):
            preferred = [child for child in element if child.tag in _ALTERNATIVES[tag]]
            self._walk(
                (preferred or [child for child in element if child.tag != "note"] or element)[0]
            )
        elif tag in ("lb", "pb", "cb") or element.get("ref", "").startswith("char:EOL"):
            self._break(element)
        elif _DIVISION.fullmatch(tag) or (
            tag in ("tei", "tei.2") and element.getparent() is not None
        ):
            self._division(element)
        elif tag in _BLOCKS:
            self._block(element)
        else:
            is_token = tag == "w" and element.getparent().tag != "w" and not _joins_left(element)
            self._pieces.append(" " if is_token or tag in ("s", "cell") else "")
            self._inside(element)

    def _inside(self, element: Any, skipped: Any = None) -> None:
        self._pieces.append(element.text or "")
        for child in element:
            if child.tag == "pc" and text_in(child) in ".,;:!?)":
                self._pieces[-1] = self._pieces[-1].rstrip()
            if child is not skipped:
                self._walk(child)
            self._pieces.append(child.tail or "")

    def _break(self, element: Any) -> None:
        if element.get("break") == "no" or element.tag == "g":
            self._pieces.append(_JOIN)
        elif (
            element.tag == "lb"
            and element.get("n")
            and element.xpath("ancestor::sp and not(ancestor::l)")
        ):
            has_words = bool("".join(self._pieces).strip())
            self._end_paragraph()
            self._next.place = f"line {element.get('n')}"
            self._next.is_continuation = has_words
        elif element.tag == "lb" and re.search(
            r"\w[-¬⸗]\s*$", self._pieces[-1] if self._pieces else ""
        ):
            is_compound = (element.tail or "").lstrip()[:1].isupper() or element.get(
                "break"
            ) == "yes"
            self._pieces.append(" " if is_compound else _JOIN)
        elif element.tag == "lb" or element.get("break") == "yes":
            self._pieces.append(" ")

    def _division(self, element: Any) -> None:
        self._end_paragraph()
        head = element.find("head")
        kind = element.get("subtype") if element.get("type") == "textpart" else element.get("type")
        if head is not None:
            self._inside(head)
        title = self._taken_text() or text_in(element.find("teiheader//title"))
        # A song with no head, after which the scene goes on, is no section.
        is_inset = not element.get("n") and element.xpath(
            "following-sibling::*[1][self::p or self::sp]"
        )
        is_section = kind not in _WRAPPERS and not is_inset
        if not title and is_section and (kind or element.get("n")):
            title = f"{(kind or 'division').capitalize()} {element.get('n', '')}".strip()
        if not title and is_section and len(element.getparent().findall(element.tag)) > 1:
            title = f"Division {len(list(element.itersiblings(element.tag, preceding=True))) + 1}"
        if title:
            self._number_lines()
            self._depth += 1
            self.paragraphs.append(Paragraph(title, self._depth))
        self._inside(element, skipped=head)
        self._end_paragraph()
        self._depth -= bool(title)

    def _block(self, element: Any) -> None:
        self._end_paragraph()
        tag = element.tag
        number = element.get("n", "")
        outer = self._next.speaker
        if tag in ("sp", "u"):
            ids = [who.lstrip("#") for who in element.get("who", "").split()]
            # A name that only repeats an id such as "Player_1" is for programs, so the cue is taken.
            names = [self._names[who] for who in ids if who in self._names]
            named = " & ".join(name for name in names if "_" not in name or name not in ids)
            self._next.speaker = (
                named or text_in(element.find("speaker")).rstrip(".:") or " & ".join(ids)
            )
            self._next.opens_turn = True
        if number and tag in ("p", "ab", "u"):
            self._next.place = f"§ {number}"
        first = len(self.paragraphs)
        self._inside(element)
        self._end_paragraph()
        if tag == "l" and len(self.paragraphs) > first:
            # "Y" only says that a verse is shared. Its later parts follow one, and have no number.
            part = element.get("part")
            goes_on = part in ("M", "F") or (part == self._last_part == "Y" and not number)
            self._lines.append((self.paragraphs[first], number, not goes_on))
            self._last_part = part
        if tag in ("sp", "u"):
            self._next.speaker = outer

    def _taken_text(self) -> str:
        text = "".join(self._pieces)
        self._pieces = []
        return _ACROSS_BREAK.sub("", " ".join(text.split()))

    def _end_paragraph(self) -> None:
        if text := self._taken_text():
            self._next.text = text
            self.paragraphs.append(self._next)
            self._next = Paragraph("", speaker=self._next.speaker)

    def _number_lines(self) -> None:
        """Editions number every fifth line or so. The others count on from those, or back."""
        counts = list(accumulate(is_new for _, _, is_new in self._lines))
        given = [re.fullmatch(r"(.*?)(\d+)", number) for _, number, _ in self._lines]
        anchors = [
            (m[1], int(m[2]) - count) if m else None for m, count in zip(given, counts, strict=True)
        ]
        prefix, offset = next(filter(None, anchors), ("", 0))
        for (line, number, _), count, anchor in zip(self._lines, counts, anchors, strict=True):
            prefix, offset = anchor or (prefix, offset)
            line.place = f"line {number or prefix + str(count + offset)}"
        self._lines = []


def _joins_left(word: Any) -> bool:
    before = word.getprevious()
    if word.get("join") in ("left", "both") or word.get("part") in ("M", "F"):
        return True
    return before is not None and (before.get("join") in ("right", "both") or before.tag == "c")


def _names_by_id(root: Any) -> dict[str, str]:
    names = {}
    for person in root.iter("castitem", "role", "persongrp", "person"):
        name = next(person.iter("persname", "name", "role"), None if len(person) else person)
        if person.get("id") and name is not None and text_in(name):
            names[person.get("id")] = " ".join(" ".join(name.itertext()).split())
    return names
