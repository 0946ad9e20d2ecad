"""Invented texts in the layouts of books and talks, and what was found in them."""

import zipfile

PROSE = "The ferry brings apples and flour to the market, and the miller counts his sacks. " * 3


def sections(corpus):
    return list(corpus.units.section.dropna().unique())


def speakers(corpus):
    return list(corpus.units.speaker.dropna().unique()) if "speaker" in corpus.units else []


def under(headings):
    return [paragraph for heading in headings for paragraph in (heading, PROSE, PROSE, PROSE)]


def talk(cues, n_rounds=6):
    return [f"{cue} {PROSE}" for _ in range(n_rounds) for cue in cues]


def epub_of(folder, markup):
    with zipfile.ZipFile(folder / "a.epub", "w") as book:
        book.writestr("META-INF/container.xml", '<a><rootfile full-path="a.opf"/></a>')
        book.writestr(
            "a.opf", '<package><item id="a" href="a.html"/><itemref idref="a"/></package>'
        )
        book.writestr("a.html", markup)
    return folder / "a.epub"
