"""A study as a REFI-QDA project (.qdpx), which programs for coding open. See docs/files.md."""

import datetime as dt
import io
import os
import uuid
import zipfile
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

import numpy as np

from segexplore._version import __version__
from segexplore.results.grid.level import Level
from segexplore.results.quotations import unit_of
from segexplore.results.topics.across_cases import study_cases
from segexplore.results.topics.topic_set import TopicSet
from segexplore.storage.files import Kind, write_atomically
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.cases import SLICES
from segexplore.text.units.columns import MISSING, cleaned
from segexplore.text.units.grouping import Grouping, grouping_by

_NAMESPACE = "urn:QDA-XML:project:1.0"
_ORIGIN = "segexplore"
_COLOURS = ("#56B4E9", "#E69F00", "#009E73", "#CC79A7", "#0072B2", "#D55E00", "#DCD03C")


def write_qdpx(result: Level | TopicSet, path: str | os.PathLike[str]) -> Path:
    return write_atomically(
        path, qdpx_bytes(result), Kind("project that segexplore wrote", _is_own)
    )


def _is_own(path: Path) -> bool:
    """A project that another program wrote holds a colleague's coding, and must not be replaced."""
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return archive.comment == _ORIGIN.encode()


def qdpx_bytes(result: Level | TopicSet) -> bytes:
    text = result.text
    cases = study_cases(result)
    project = _Project(text, _files_of(text, cases))
    for name, query in result.bookmark.all_themes.items():
        project.code(name, f"Query: {query}" if query else "")
    for own in result.bookmark.quotations:
        unit = unit_of(text, own)
        if unit is None:
            project.note(f"{own.theme}: {own.label}", f"“{own.words}” {own.note}")
        else:
            project.coding(project.selection(unit, own.start, unit, own.stop, own.note), own.theme)
    _add_remarks(project, result, np.arange(len(text)))
    for _, units, level in result.grids if isinstance(result, TopicSet) else ():
        # After a part of a topic's grid was refitted, its place in the whole is no longer known.
        _add_remarks(project, level, units if len(units) == len(level.text) else None)
    if cases.column != SLICES:
        project.add_cases(cases)
    return project.as_bytes()


def _add_remarks(project: "_Project", result: Level | TopicSet, units: np.ndarray | None) -> None:
    """A named stretch of text becomes a code, and any other name a note. ``units`` are the result's."""
    for remark in result.remarks:
        is_of_text = remark.kind in ("segment", "range")
        if isinstance(result, Level) and is_of_text and remark.place and units is not None:
            own = (
                range(*remark.place)
                if remark.kind == "range"
                else result.fit.units_of(remark.place)
            )
            project.code(remark.title, remark.note)
            for selection in project.selections(units[own], remark.note):
                project.coding(selection, remark.title)
        else:
            project.note(
                remark.title, f"Written on the {remark.kind} {remark.about}. {remark.note}"
            )


def _files_of(text: TokenizedText, cases: Grouping) -> Grouping:
    """Each is one source. A talk or a book stays whole, and a table's rows go by case."""
    if "source" in text.units:
        return grouping_by(text, "source")
    if cases.column not in (SLICES, "section", "speaker"):
        return cases
    name = text.source.name or "Your text"
    return Grouping("", np.array([name]), [name], np.zeros(len(text), dtype=int))


def _new(parent: Element, tag: str, **attributes: object) -> Element:
    written = {name: cleaned(str(value)) for name, value in attributes.items()}
    return SubElement(parent, tag, guid=str(uuid.uuid4()), attrib=written)


def _describe(element: Element, words: str) -> None:
    if words:
        SubElement(element, "Description").text = cleaned(words)


def _with_plain_line_ends(text: str) -> str:
    """Programs disagree on whether CR LF is one position or two."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


class _Source(NamedTuple):
    element: Element
    content: str


class _Project:
    def __init__(self, text: TokenizedText, files: Grouping) -> None:
        self._text = text
        self._files = files
        name = text.source.name or "Your text"
        self._root = Element(
            "Project", xmlns=_NAMESPACE, name=name, origin=f"{_ORIGIN} {__version__}"
        )
        # The standard fixes the order of these parts.
        user = _new(SubElement(self._root, "Users"), "User", name=_ORIGIN)
        # The standard makes the time optional, but QualCoder cannot import a note without it.
        now = dt.datetime.now(dt.UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        self._made = {"creatingUser": user.attrib["guid"], "creationDateTime": now}
        self._codes = SubElement(SubElement(self._root, "CodeBook"), "Codes")
        self._parts = {
            tag: SubElement(self._root, tag) for tag in ("Variables", "Cases", "Sources", "Notes")
        }
        self._code_of: dict[str, str] = {}
        self._starts = np.zeros(len(text), dtype=np.int64)
        self._units_of = np.split(
            np.argsort(files.codes, kind="stable"), np.cumsum(np.bincount(files.codes))[:-1]
        )
        self._sources = [
            self._source(name, units)
            for name, units in zip(files.names, self._units_of, strict=True)
        ]

    def _source(self, name: str, units: np.ndarray) -> _Source:
        """The passages, with their headings and their speakers' names between them."""
        table = self._text.units.iloc[units]
        pieces = []
        length = 0
        last_section = name
        speakers = table.get("speaker", [None] * len(units))
        for unit, passage, section, speaker in zip(
            units, table["text"], table["section"], speakers, strict=True
        ):
            lead = f"{section}\n\n" if isinstance(section, str) and section != last_section else ""
            lead += f"{speaker}: " if isinstance(speaker, str) else ""
            last_section = section
            self._starts[unit] = length + len(_with_plain_line_ends(lead))
            pieces.append(_with_plain_line_ends(lead) + _with_plain_line_ends(passage) + "\n\n")
            length += len(pieces[-1])
        element = _new(self._parts["Sources"], "TextSource", name=name, **self._made)
        element.set("plainTextPath", f"internal://{element.attrib['guid']}.txt")
        return _Source(element, "".join(pieces))

    def code(self, name: str, description: str) -> None:
        if name not in self._code_of:
            colour = _COLOURS[len(self._code_of) % len(_COLOURS)]
            code = _new(self._codes, "Code", name=name, isCodable="true", color=colour)
            _describe(code, description)
            self._code_of[name] = code.attrib["guid"]

    def selection(self, first: int, start: int, last: int, stop: int, note: str = "") -> Element:
        """From a character of one unit up to a character of another, in the same source."""
        source = self._sources[self._files.codes[first]]
        start, stop = (
            self._starts[unit] + len(_with_plain_line_ends(self._text.texts[unit][:place]))
            for unit, place in ((first, start), (last, stop))
        )
        selection = _new(
            source.element,
            "PlainTextSelection",
            name=" ".join(source.content[start : min(stop, start + 60)].split()),
            startPosition=start,
            endPosition=stop,
            **self._made,
        )
        _describe(selection, note)
        return selection

    def selections(self, units: np.ndarray, note: str = "") -> list[Element]:
        """One for each run of these units within a source."""
        found = []
        for code in np.unique(self._files.codes[units]):
            own = self._units_of[code]
            for is_wanted, run in groupby(
                zip(own, np.isin(own, units), strict=True), lambda pair: pair[1]
            ):
                first, *others = (unit for unit, _ in run)
                last = others[-1] if others else first
                if is_wanted:
                    found.append(self.selection(first, 0, last, len(self._text.texts[last]), note))
        return found

    def coding(self, selection: Element, name: str) -> None:
        coding = _new(selection, "Coding", **self._made)
        SubElement(coding, "CodeRef", targetGUID=self._code_of[name])

    def note(self, name: str, words: str) -> None:
        note = _new(self._parts["Notes"], "Note", name=name, **self._made)
        SubElement(note, "PlainTextContent").text = cleaned(words.strip())

    def add_cases(self, cases: Grouping) -> None:
        """A column that has one value in each case becomes a variable."""
        variables = {}
        for name in self._text.units.columns.difference(
            ["text", "label", cases.column], sort=False
        ):
            values = grouping_by(self._text, name)
            is_constant = len(np.unique(cases.codes * len(values) + values.codes)) == len(cases)
            if (
                is_constant
                and set(values.names) - {MISSING, "undated"}
                and values.names != cases.names
            ):
                variable = _new(
                    self._parts["Variables"], "Variable", name=name, typeOfVariable="Text"
                )
                variables[variable.attrib["guid"]] = values
        order = np.argsort(cases.codes, kind="stable")
        for name, units in zip(
            cases.names, np.split(order, np.cumsum(np.bincount(cases.codes))[:-1]), strict=True
        ):
            case = _new(self._parts["Cases"], "Case", name=name)
            for guid, values in variables.items():
                written = values.names[values.codes[units[0]]]
                if written not in (MISSING, "undated"):
                    value = SubElement(case, "VariableValue")
                    SubElement(value, "VariableRef", targetGUID=guid)
                    SubElement(value, "TextValue").text = cleaned(written)
            self._add_members(case, units)

    def _add_members(self, case: Element, units: np.ndarray) -> None:
        codes = np.unique(self._files.codes[units])
        if sum(len(self._units_of[code]) for code in codes) == len(units):
            for code in codes:
                SubElement(case, "SourceRef", targetGUID=self._sources[code].element.attrib["guid"])
        else:
            for selection in self.selections(units):
                SubElement(case, "SelectionRef", targetGUID=selection.attrib["guid"])

    def as_bytes(self) -> bytes:
        # The standard allows no empty list.
        for part in list(self._root):
            if not len(self._codes if part.tag == "CodeBook" else part):
                self._root.remove(part)
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.comment = _ORIGIN.encode()
            archive.writestr("project.qde", tostring(self._root, "utf-8", xml_declaration=True))
            for element, content in self._sources:
                archive.writestr(f"sources/{element.attrib['guid']}.txt", content.encode())
        return buffer.getvalue()
