"""PDF with a text layer: its lines, what is left out of its pages, and its paragraphs."""

from segexplore.text.files.readers.pdf.reading import read

__all__ = ["read"]
