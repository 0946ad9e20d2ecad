"""A screenplay's scene headings, which would otherwise be taken for speakers."""

import re

from segexplore.text.files.readers.base import Paragraph

_SLUG = re.compile(r"\s*(?:\d+[A-Z]?\.?\s+)?(?:INT|EXT|I/E)(?:[./ ]|\b).*")


def mark_scenes(paragraphs: list[Paragraph]) -> None:
    """They are set in capitals, and by the trade's rule say first whether it is indoors."""
    scenes = [
        paragraph
        for paragraph in paragraphs
        if len(paragraph.text) < 200
        and _SLUG.fullmatch(paragraph.text)
        and paragraph.text.isupper()
    ]
    # In an interview, "INT" may be the interviewer, but nobody there is "EXT".
    if any("EXT" in scene.text for scene in scenes) and len(scenes) > 1:
        for scene in scenes:
            scene.depth = 1
