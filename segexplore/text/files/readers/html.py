"""HTML, which Markdown, EPUB, Word and mail are also read through."""

import re
from collections import Counter
from collections.abc import Mapping

from segexplore.text.files.readers.base import Document, Paragraph, optional
from segexplore.text.files.structure.shapes import ends_sentence

_UNSEEN = {
    "title",
    "script",
    "style",
    "noscript",
    "template",
    "svg",
    "rt",
    "rp",
    "select",
    "button",
}
_HEADINGS = {f"h{depth}": depth for depth in range(1, 7)}
_BLOCKS = {
    *_HEADINGS,
    *"address article aside blockquote body caption center dd details dialog div dl dt fieldset".split(),
    *"figcaption figure footer form header hgroup hr legend li main menu ol p pre section".split(),
    *"summary table tr ul".split(),
}
# By epub:type, ARIA role or class.
_APPARATUS = {
    "notes": "footnote footnotes endnote endnotes rearnote rearnotes noteref fnanchor sidenote "
    "footnote-ref reflist mw-ref",
    "stage directions": "z3998:stage-direction",
    "page marks": "pagebreak pagenum pageno page-number x-ebookmaker-pageno",
    "navigation": "toc landmarks page-list pagelist navigation navbar breadcrumb breadcrumbs navbox mw-editsection",
    "front and back matter": "frontmatter backmatter titlepage halftitlepage imprint colophon "
    "copyright-page",
}
_KIND_OF = {name: kind for kind, names in _APPARATUS.items() for name in names.split()}
_STORY = {"prologue", "epilogue", "chapter"}
_NOTE_ID = re.compile(
    r"(?:footnote|endnote|comment)-(?:ref-)?\d|cite_(?:ref|note)-|_(?:ftn|edn)ref\d|\w{0,6}fn(?:ref)?:?\d+$"
)
_LINK_TO_NOTE = re.compile(r"(?i)#((?:[\w.-]*[\d_.-])?(?:foot|end)?note[_-]?\d+)$")
_WORD = re.compile(r"[^\W\d]{3}")
_END_OF_WORD = re.compile(r"[\w.,;:!?]")
_NOTE_MARK = re.compile(
    r"(?i)\W*(?:[ivxlc]+|\w{0,9}\W{0,2}\d+\w?|.*note\b.*\d|(?:foot)?note|back|return)\W*|\s*\[.*\]\s*"
)
_SELF_CLOSED = re.compile(r"<(?!br\b|hr\b)([a-zA-Z][\w:]*)((?:\s[^<>]*)?)/>")
# A word processor's export may keep a heading as a paragraph with the name of its style.
_HEADING_STYLE = re.compile(r"(?i)\bheading[_-]?([1-6])\b")
_CAPTION = re.compile(r"(?i)(?:\b(?:fig|image|img|photo|thumb|wp)[\w-]{0,6}|^)caption\b")
_WEIGHT = re.compile(r"font-weight\s*:\s*(\w+)")
_MOST = 0.7
_INVISIBLE = re.compile(r"display\s*:\s*none")


def from_markup(markup: str) -> Document:
    collector = Collector()
    collector.feed(markup)
    return collector.document()


class Collector:
    """The target of lxml's parser, which mends the markup and balances its tags.

    ``anchors`` has the number of the paragraph at each id of the markup that was fed last.
    """

    def __init__(self) -> None:
        self.paragraphs: list[Paragraph] = []
        self.anchors: dict[str, int] = {}
        self._left_out = Counter[str]()
        self._pieces: list[str] = []
        self._is_bold = True  # No word of this paragraph so far is in plain type.
        self._bold = [False]  # This says for each open element whether its type is bold.
        self._rows: list[Paragraph] = []
        self._n_cells = 0
        self._has_story = False
        self._notes: set[str] = set()
        self._is_note = False
        self._link_text: list[str] | None = None  # This is the text of an open link to a note.
        self._inside = Counter[str]()
        self._hidden = self._depth = 0

    def feed(self, markup: str) -> None:
        self.anchors = {"": len(self.paragraphs)}
        self._has_story = bool(re.search(r'epub:type="[^"]*(?:prologue|epilogue)', markup))
        parser = optional("lxml.etree").HTMLParser(target=self, huge_tree=True)
        parser.feed(_SELF_CLOSED.sub(r"<\1\2></\1>", markup) or " ")
        parser.close()

    def document(self) -> Document:
        # Only where most of the text is rows that end as speech does is their first cell a name.
        spoken = sum(len(row.text) for row in self._rows if ends_sentence(row.text))
        is_talk = spoken > _MOST * sum(len(paragraph.text) for paragraph in self.paragraphs)
        for row in () if is_talk else self._rows:
            row.text = row.text.replace("\t", " ")
        document = Document(self.paragraphs)
        for kind, count in self._left_out.items():
            document.leave_out(count, kind)
        return document

    def leaves_out(self, tag: str, attributes: Mapping[str, str]) -> str | None:
        """The kind of apparatus that an element is; "" if it is no text at all; else None."""
        if (
            tag in _UNSEEN
            or "hidden" in attributes
            or _INVISIBLE.search(attributes.get("style", ""))
        ):
            return ""
        if tag in ("nav", "map") or (tag == "footer" and not self._inside["blockquote"]):
            return "navigation"
        if _NOTE_ID.match(attributes.get("id", "")):
            return "notes"
        if tag == "figcaption" or _CAPTION.search(attributes.get("class", "")):
            return "captions"
        written = " ".join(attributes.get(key, "") for key in ("epub:type", "role", "class"))
        names = [name.removeprefix("doc-") for name in written.lower().split()]
        # A book's prologue may lie in its front matter, so there its sections decide.
        if _STORY.intersection(names) or (tag == "body" and self._has_story):
            return None
        kind = next((_KIND_OF[name] for name in names if name in _KIND_OF), None)
        # As a class on a block, "pagebreak" only says how its text is to be printed.
        is_styled_so = (
            kind == "page marks" and tag in _BLOCKS and "pagebreak" in attributes.get("class", "")
        )
        return None if is_styled_so else kind

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        kind = "" if self._hidden else self.leaves_out(tag, attributes)
        if tag in _BLOCKS and not self._hidden:
            self._end_paragraph()
        for key in ("id", "name"):
            if key in attributes:
                self.anchors.setdefault(attributes[key], len(self.paragraphs))
        if kind is not None:
            if not self._hidden:
                self._link_text = [] if (tag, kind) == ("a", "notes") else None
            self._hidden += 1
            self._left_out.update([kind] if kind else [])
            return
        if tag == "a":
            self._follow_link(attributes)
        self._inside[tag] += 1
        weight = _WEIGHT.search(attributes.get("style", ""))
        is_bold = (
            weight[1] in ("bold", "700") if weight else tag in ("b", "strong") or self._bold[-1]
        )
        self._bold.append(is_bold)
        self._depth = _HEADINGS.get(tag, self._depth)
        if tag == "p" and (style := _HEADING_STYLE.search(attributes.get("class", ""))):
            self._depth = int(style[1])
        if tag in ("td", "th") and "".join(self._pieces).strip():
            self._is_bold = False  # A table's first row is often bold, and is no heading.
        if tag in ("br", "td", "th"):
            # A row may be a name and a speech, which a tab parts as it does in plain text.
            self._n_cells += tag != "br"
            self._pieces.append("\n" if tag == "br" else "\t" if self._n_cells == 2 else " ")

    def _follow_link(self, attributes: Mapping[str, str]) -> None:
        """A paragraph is a note if it opens with a number at the anchor that a note's mark has pointed to."""
        if target := _LINK_TO_NOTE.search(attributes.get("href", "")):
            self._notes.add(target[1])
        if attributes.get("id", attributes.get("name")) in self._notes and not self._depth:
            self._is_note |= not any(map(str.strip, self._pieces))

    def end(self, tag: str) -> None:
        if self._hidden:
            self._hidden -= 1
            if not self._hidden:
                self._keep_linked_words()
            return
        if tag in _BLOCKS:
            self._end_paragraph()
        self._inside[tag] -= 1
        self._bold.pop()
        if tag in (*_HEADINGS, "p") and not any(self._inside[name] for name in _HEADINGS):
            self._depth = 0

    def _keep_linked_words(self) -> None:
        """A link to a note is mostly a mark, but it may be the very words that the note explains."""
        text = "".join(self._link_text or ())
        clings_to_word = bool(self._pieces and _END_OF_WORD.match(self._pieces[-1][-1:]))
        if not clings_to_word and _WORD.search(text) and not _NOTE_MARK.fullmatch(text):
            self._left_out["notes"] -= 1
            self.data(text)

    def data(self, text: str) -> None:
        if self._hidden and self._link_text is not None:
            self._link_text.append(text)
        if not self._hidden:
            # A raised number marks a verse or a note, and is no part of the word beside it.
            text = f" {text} " if self._inside["sup"] and text.isdecimal() else text
            self._pieces.append(text if self._inside["pre"] else text.replace("\n", " "))
            if not self._bold[-1] and any(map(str.isalpha, text)):
                self._is_bold = False

    def close(self) -> None:
        self._end_paragraph()

    def _end_paragraph(self) -> None:
        text = "".join(self._pieces).strip()
        # Many people make a heading by bold type alone, which sets it off as a blank line would.
        gap = 2 if self._is_bold and any(map(str.isalpha, text)) else 1
        self._pieces = []
        is_row = self._n_cells > 1
        self._n_cells = 0
        self._is_bold = True
        is_note = self._is_note and text.lstrip("[(")[:1].isdigit()
        self._is_note = False
        if is_note:
            self._left_out["notes"] += 1
        # Tags that close in the wrong order make the parser end a paragraph that a browser goes on with.
        elif text.startswith(":") and text[1:2].isspace() and self.paragraphs:
            self.paragraphs[-1].text += text
        elif text:
            self.paragraphs.append(Paragraph(text, self._depth, gap=gap))
            self._rows += self.paragraphs[-1:] if is_row else []
