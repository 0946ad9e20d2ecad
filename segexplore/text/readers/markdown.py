"""Markdown."""

import re

from segexplore.text.readers import html
from segexplore.text.readers.base import Document, File, optional

_FRONT_MATTER = re.compile(r"\A---\n.*?\n(---|\.\.\.)\n", re.DOTALL)


def read(file: File) -> Document:
    text, removed = _FRONT_MATTER.subn("", file.text())
    markup = optional("markdown_it").MarkdownIt().enable("table").render(text)
    return Document(
        html.blocks_of(markup), left_out=["the front matter (settings, not text)"] * removed
    )
