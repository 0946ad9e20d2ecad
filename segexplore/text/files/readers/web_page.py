"""A saved web page, without the site's menus and boxes around its text."""

from collections.abc import Mapping
from itertools import accumulate, groupby

from segexplore.errors import SegexploreError
from segexplore.text.files.readers.base import Document, File
from segexplore.text.files.readers.html import Collector
from segexplore.text.files.structure.shapes import is_sentence

_MAIN = {"main", "article", "content", "main-content", "maincontent"}  # by tag, role or id
_NEARLY_ALL = 0.8  # The main part has this share of the text that is no link.
_FEWEST_LINKS = 3
_PROSE = 150  # characters


def read(file: File) -> Document:
    markup = file.text(is_markup=True)
    if 'class="message default' in markup and 'class="from_name"' in markup:
        raise SegexploreError(f"{file.name} is Telegram's export as HTML. Export the chat as JSON.")
    page = _Page()
    page.feed(markup)
    document = page.document()
    document.drop(page.surroundings(), "menus, and lines around the page's main part")
    return document


class _Page(Collector):
    """Also notes which paragraphs are only links, and which lie in a part that is marked as main."""

    def __init__(self) -> None:
        super().__init__()
        self._links: set[int] = set()
        self._parts: list[range] = []
        # For each open element, this is its first paragraph if it is marked as main.
        self._starts: list[int | None] = []
        self._n_open_links = 0
        self._has_plain_words = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        super().start(tag, attributes)
        is_main = _MAIN & {tag, attributes.get("role"), attributes.get("id")}
        self._starts.append(len(self.paragraphs) if is_main else None)
        self._n_open_links += tag == "a" and "href" in attributes

    def end(self, tag: str) -> None:
        super().end(tag)
        if (first := self._starts.pop()) is not None:
            self._parts.append(range(first, len(self.paragraphs)))
        if tag == "a":
            self._n_open_links = 0

    def data(self, text: str) -> None:
        super().data(text)
        if not (self._hidden or self._n_open_links) and any(map(str.isalpha, text)):
            self._has_plain_words = True

    def _end_paragraph(self) -> None:
        place = len(self.paragraphs)
        super()._end_paragraph()
        for paragraph in self.paragraphs[place:]:
            is_link = not self._has_plain_words and any(map(str.isalpha, paragraph.text))
            if is_link and not paragraph.depth:
                self._links.add(place)
        self._has_plain_words = False

    def surroundings(self) -> set[int]:
        """The menus, and the short lines outside the main part. Prose stays wherever it stands."""
        places = range(len(self.paragraphs))
        runs = (list(run) for is_link, run in groupby(places, self._links.__contains__) if is_link)
        menus = {place for run in runs if len(run) >= _FEWEST_LINKS for place in run}
        sizes = [len(paragraph.text) for paragraph in self.paragraphs]
        before = [0, *accumulate(sizes[place] * (place not in self._links) for place in places)]
        # A page that is mostly links, such as a list of headlines, has them as its text.
        if not (menus or self._left_out["navigation"]) or before[-1] < sum(sizes) / 5:
            return set()
        parts = [
            part
            for part in self._parts
            if before[part.stop] - before[part.start] > _NEARLY_ALL * before[-1]
        ]
        main = min(parts, key=len, default=places)
        outside = (place for place in places if place not in main and sizes[place] < _PROSE)
        return menus | {place for place in outside if not is_sentence(self.paragraphs[place].text)}
