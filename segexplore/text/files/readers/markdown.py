"""Markdown."""

import re

from segexplore.text.files.readers import html
from segexplore.text.files.readers.base import Document, File, optional

# Settings begin with a key. A text may also begin with a rule.
_FRONT_MATTER = re.compile(r"\A---\n[\w-]+:.*?\n(---|\.\.\.)\n", re.DOTALL)
_NOTE = re.compile(r"^\[\^[^\]\n]+\]:.*(?:\n[ \t]+\S.*)*", re.MULTILINE)
# Older dialects need no space after the hashes. Two of them show that, as one may be a hashtag.
_UNSPACED_HEADING = re.compile(r"\n#{2,6}(?:[^\W\d]|<)")
# Pandoc takes a heading's id and classes in braces.
_HEADING_ATTRIBUTES = re.compile(r"(?m)^(#.*) \{[#.-][^{}\n]*\} *$")
_NOTE_MARK = re.compile(r"\[\^[^\]\n]+\]")


def read(file: File) -> Document:
    text, has_settings = _FRONT_MATTER.subn("", file.text())
    text, n_notes = _NOTE.subn("", text)
    text = _HEADING_ATTRIBUTES.sub(r"\1", text)
    if _UNSPACED_HEADING.search(text):
        text = re.sub(r"(?m)((?<=\n\n)#(?=[A-ZÀ-ÞА-Я][^#\n]*$)|^#{2,6}(?=[^\W\d]|<))", r"\1 ", text)
    parser = optional("markdown_it").MarkdownIt(options_update={"breaks": True}).enable("table")
    document = html.from_markup(parser.render(_NOTE_MARK.sub("", text)))
    document.leave_out(n_notes, "notes")
    if has_settings:
        document.left_out.append("the front matter (settings, not text)")
    return document
