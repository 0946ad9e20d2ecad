"""Telling headings by their words, and naming sections after them."""

import re
from collections import Counter
from itertools import groupby, pairwise

import regex

from segexplore.text.files.readers.base import Document, Paragraph

_NUMBER = (
    r"(?:\d{1,3}|(?-i:[IVXLC]{1,8}|[ivxl]{1,7})|(?:the\s+)?(?:(?:twenty|thirty|forty|fifty|sixty|one|two|"
    r"three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|first|second|third|\w{3,8}th|"
    r"premier|première|last)-?){1,2})"
)
_CHAPTER = (
    r"chapter|chap\.|scene|canto|letter|stave|section|chapitre|scène|kapitel|szene|capítulo|"
    r"capitulo|capitolo|hoofdstuk|глава|rozdział|kapitola|luku|fejezet|bölüm|escena|scena"
)
_PART = (
    "book|part|volume|act|livre|partie|acte|buch|teil|akt|libro|parte|liber|acto|atto|часть|книга"
)
_TITLE = r"(?:\s*[.:—–-]\s*(?P<title>.*)|\s+(?P<title>(?-i:\p{Lu}).{0,70}(?<![.,;!?])))?"
_NUMBERED = [
    (1, rf"(?P<kind>{_PART})\s+{_NUMBER}{_TITLE}"),
    (2, rf"(?P<kind>{_CHAPTER})\s+{_NUMBER}{_TITLE}"),
    (2, r"\w+e[sr]\s+(?:kapitel|auftritt)\.?|(?-i:[IVXLC]{1,7})\.?|\d{1,3}\."),
    (2, r"第[〇○零一二三四五六七八九十百千\d]+[回章節节卷](?:\s.{0,50})?"),
]
_NAMED = "preface|introduction|prologue|epilogue|appendix|afterword|foreword|notes|contents"
_PATTERNS = [
    (depth, regex.compile(pattern, regex.IGNORECASE))
    for depth, pattern in [*_NUMBERED, (2, rf"(?:{_NAMED})\.?")]
]
_MATTER = re.compile(
    r"(?:table of )?contents|cover|title ?page|half ?title|copyright(?: page| notice)?|imprint|colophon|"
    r"dedication|acknowledge?ments?|about the (?:author|publisher|translator)s?|also by .*|index|"
    r"(?:foot|end)?notes|bibliography|references|works cited|list of (?:figures|tables|illustrations)|"
    r"inhalt(?:sverzeichnis)?|impressum|literatur(?:verzeichnis)?|table des matières|índice",
    re.IGNORECASE,
)
_LONGEST = 200  # characters


def _match(text: str) -> tuple[int, regex.Match[str] | None]:
    line = " ".join(text.split()) if len(text) < 2 * _LONGEST else ""
    for depth, pattern in _PATTERNS if len(line) < _LONGEST else ():
        if match := pattern.fullmatch(line):
            return depth, match
    return 0, None


def heading_depth(text: str) -> int:
    """1 for what reads like the heading of a part, 2 for a chapter's, and else 0."""
    return _match(text)[0]


def mark_headings(paragraphs: list[Paragraph]) -> None:
    """Find headings among plain paragraphs. One that reads on like a sentence needs others of its kind."""
    found = []
    for paragraph in paragraphs:
        depth, match = (0, None) if paragraph.depth else _match(paragraph.text)
        if match:
            parts = match.groupdict()
            title = parts.get("title") or ""
            is_prose = len(re.findall(r" [a-z]{3}", title)) > 2 or bool(heading_depth(title))
            found.append((paragraph, depth, parts.get("kind"), is_prose))
    kinds = Counter(kind for _, _, kind, _ in found)
    for paragraph, depth, kind, is_prose in found:
        if not is_prose or kinds[kind] >= 3 or paragraph.text.isupper():
            paragraph.depth = depth


def leave_out_contents(document: Document) -> None:
    """A run of headings with no text between them, which all come again later, is a table of contents."""
    paragraphs = document.paragraphs
    last_use = {
        _key(paragraph.text): number
        for number, paragraph in enumerate(paragraphs)
        if paragraph.depth
    }
    dropped = set[int]()
    for is_heading, group in groupby(range(len(paragraphs)), lambda n: bool(paragraphs[n].depth)):
        run = list(group)
        if not is_heading or max(Counter(paragraphs[n].depth for n in run).values()) < 3:
            continue
        keys = [_key(paragraphs[number].text) for number in run]
        # The run may end in the first real headings.
        real = len(run) - 1
        while real and paragraphs[run[real - 1]].depth < paragraphs[run[real]].depth:
            real -= 1
        is_all_listed = keys[-1] not in keys[:-1] and last_use[keys[-1]] > run[-1]
        listed = run if is_all_listed else run[:real]
        if sum(last_use[key] > n for key, n in zip(keys, listed, strict=False)) > len(listed) / 2:
            dropped.update(listed)
            dropped.update(n for n in range(run[0])[-20:] if _key(paragraphs[n].text) == "contents")
    document.paragraphs = [
        paragraph for number, paragraph in enumerate(paragraphs) if number not in dropped
    ]
    document.leave_out(len(dropped), "lines of a table of contents")


def leave_out_matter(document: Document) -> None:
    """Sections such as Copyright or Index, at either end of a book."""
    paragraphs = document.paragraphs
    starts = [number for number, paragraph in enumerate(paragraphs) if paragraph.depth]
    sizes = [len(paragraph.text) for paragraph in paragraphs]
    total = sum(sizes)
    dropped: set[int] = set()
    names = []
    for start, stop in pairwise([*starts, len(paragraphs)]):
        name = " ".join(paragraphs[start].text.split()).rstrip(".:")
        if _MATTER.fullmatch(name):
            before = sum(sizes[:start])
            size = sum(sizes[start:stop])
            if size < total / 2 and (before < total / 5 or before + size > total * 0.7):
                dropped.update(range(start, stop))
                names.append(name)
    document.paragraphs = [
        paragraph for number, paragraph in enumerate(paragraphs) if number not in dropped
    ]
    if names:
        document.left_out.append(f"front and back matter: {', '.join(names)}")


def with_contents(
    paragraphs: list[Paragraph], entries: list[tuple[int, int, str]]
) -> list[Paragraph]:
    """Use a file's own table of contents, unless its headings say far more.

    An entry has the number of the paragraph that it points to, its depth and its title.
    """
    if not entries or len(entries) < sum(paragraph.depth > 0 for paragraph in paragraphs) / 4:
        return paragraphs
    at: dict[int, list[Paragraph]] = {}
    for number, depth, title in entries:
        at.setdefault(number, []).append(Paragraph(title, depth))
    result = []
    titles = ""
    for number, paragraph in enumerate(paragraphs):
        result += at.get(number, [])
        titles += "".join(_key(paragraph.text) for paragraph in at.get(number, []))
        if not titles or _key(paragraph.text) not in titles:
            titles = titles if paragraph.depth else ""
            paragraph.depth = 0
            result.append(paragraph)
    return result


def section_names(paragraphs: list[Paragraph]) -> list[str | None]:
    """The section that each paragraph is in. Headings that repeat get their parents' names."""
    paths = []
    above: list[int] = []
    for number, paragraph in enumerate(paragraphs):
        if paragraph.depth:
            above = [*(n for n in above if paragraphs[n].depth < paragraph.depth), number]
        paths.append(tuple(above))
    # A heading opens a section only if text follows it.
    opened = list(
        dict.fromkeys(
            p for p, paragraph in zip(paths, paragraphs, strict=True) if p and not paragraph.depth
        )
    )
    if len(opened) > 3 and _is_title_page(paragraphs, opened):
        opened = opened[1:]
    names = dict(zip(opened, _distinct(_titles(paragraphs, opened)), strict=True))
    return [names.get(path) for path in paths]


def _titles(paragraphs: list[Paragraph], opened: list[tuple[int, ...]]) -> list[list[str]]:
    """Each section's headings from the top down, without the book's title and without subtitles."""
    under = Counter(number for path in opened for number in path)
    titles = []
    for path in opened:
        headings: list[str] = []
        for parent, number in pairwise((-1, *path)):
            text = " ".join(paragraphs[number].text.split())
            is_over_all = (
                len(opened) > 1 and under[number] >= 0.9 * len(opened) and not heading_depth(text)
            )
            is_subtitle = (
                headings and parent == number - 1 and under[parent] == 1 and not _is_numbered(text)
            )
            if is_subtitle and (len(opened) > 1 or heading_depth(headings[-1])):
                if (
                    _is_numbered(headings[-1]) and len(headings[-1].split()) < 3
                ):  # a bare "Chapter 3"
                    headings[-1] += f" {text}"
            elif number == path[-1] or not is_over_all:
                headings.append(text)
        titles.append(headings)
    return titles


def _distinct(titles: list[list[str]]) -> list[str]:
    lengths = [1] * len(titles)
    for _ in range(max(map(len, titles), default=1) - 1):
        names = [
            tuple(headings[-length:]) for headings, length in zip(titles, lengths, strict=True)
        ]
        uses = Counter(names)
        # Where "Scene 1" repeats, "Scene 7" needs its act too.
        repeated = {_family(name) for name in names if uses[name] > 1}
        lengths = [n + (_family(name) in repeated) for n, name in zip(lengths, names, strict=True)]
    seen = Counter[str]()
    distinct = []
    for headings, length in zip(titles, lengths, strict=True):
        name = ", ".join(headings[-length:])
        seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return distinct


def _family(name: tuple[str, ...]) -> object:
    if not _is_numbered(name[0]):
        return name
    words = name[0].casefold().split()
    return len(name), words[0] if len(words) > 1 else ""


def _is_numbered(text: str) -> bool:
    return bool(re.search(r"\d|\b[IVXL]+\b(?! [A-Za-z])", text)) or (
        " " in text and heading_depth(text) > 0
    )


def _is_title_page(paragraphs: list[Paragraph], opened: list[tuple[int, ...]]) -> bool:
    """A title or a byline over a few short lines, before numbered chapters."""
    body = [
        paragraph.text
        for paragraph in paragraphs[opened[0][-1] : opened[1][-1]]
        if not paragraph.depth
    ]
    numbered = [_is_numbered(paragraphs[path[-1]].text) for path in opened[:3]]
    is_byline = paragraphs[opened[0][-1]].text.lower().startswith("by ")
    return (is_byline or numbered == [False, True, True]) and max(map(len, body)) < 100


def _key(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
