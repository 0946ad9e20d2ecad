"""A check of the result, whatever the format: are its commonest words really the text's?"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from segexplore.text.files.readers.base import Paragraph
from segexplore.text.files.structure import shapes
from segexplore.text.files.structure.doubts.quoting import opening_of
from segexplore.text.words.boundaries import NO_WORD
from segexplore.text.words.stopwords import default_stopwords, ready_made_languages

_SAMPLE = 20_000  # texts
_MOST_CHARACTERS = 5_000_000
_LONGEST_LINE = 150  # characters
_AT_AN_END = 5  # paragraphs
_COMPARED = 40  # texts
_END = 1000  # characters
_RUN = 20  # words
_FEWEST = 10  # times
_LABEL = re.compile(r"[^\W\d][\w .'’-]{1,30}:(?= )")
_WORD = re.compile(r"[^\W\d]{3,}")
_NOTE = re.compile(r"\[[^\[\]\n]{3,40}\]")
_AS_ZERO = bytes.maketrans(b"123456789", b"0" * 9)


def doubts_about_repeats(texts: list[str], commonest: Mapping[str, int]) -> Iterator[str]:
    """``commonest`` has the counts of the top words, in lower case. A notice or a footer shows there."""
    step = 1 + max(len(texts) // _SAMPLE, sum(map(len, texts)) // _MOST_CHARACTERS)
    sample = "\n".join(texts[::step])
    lines = list(map(str.strip, sample.split("\n")))
    # Lines are alike but for their numbers. Bytes are translated far sooner than letters.
    masked = sample.encode(errors="replace").translate(_AS_ZERO).decode()
    alike = list(map(str.strip, masked.split("\n")))
    uses = Counter[str]()
    for line, count in Counter(alike).items():
        if ":" in line and (label := _LABEL.match(line)):
            uses[label[0]] += count
        elif count >= _FEWEST and _may_be_notice(line):
            uses[line] += count

    def words_owed_to(wording: str, count: int) -> list[str]:
        words = [word for word in _WORD.findall(wording) if word.casefold() in commonest]
        is_often = count >= _FEWEST
        return [
            word for word in words if is_often and count * step > commonest[word.casefold()] / 3
        ]

    for shape, count in uses.most_common(_FEWEST):
        if owed := words_owed_to(shape, count):
            place = next(n for n, line in enumerate(alike) if line.startswith(shape))
            example = lines[place][: len(shape)]
            times = f"{count:,}" if step == 1 else f"about {count * step:,}"
            yield (
                f"“{' '.join(example.split())}” opens or fills {times} lines, and helps to make "
                f"“{owed[0]}” one of the commonest words. It may be no part of the text."
            )
            return
    for note, count in Counter(_NOTE.findall(sample)).most_common(1):
        if not NO_WORD.fullmatch(note) and (owed := words_owed_to(note, count)):
            yield f"The note “{note}” helps to make “{owed[0]}” one of the commonest words. It may be an editor's."


def doubts_about_notices(files: list[list[Paragraph]]) -> Iterator[str]:
    """A publisher's notice opens or closes each file of a collection."""
    ends = ((*paragraphs[:_AT_AN_END], *paragraphs[-_AT_AN_END:]) for paragraphs in files)
    uses = Counter(
        text for own in ends for text in dict.fromkeys(p.text for p in own if not p.speaker)
    )
    for text, count in uses.most_common():
        if count > max(3, len(files) / 2) and len(text) > _LONGEST_LINE:
            yield f"“{opening_of(shapes.bare(text))}” stands in {count:,} files, and may be no part of their texts."
            return


def doubts_about_shared_words(texts: list[str]) -> Iterator[str]:
    """A page's menu or footer may be in each of a table's texts, on no line of its own."""
    sample = texts[:: 1 + len(texts) // _COMPARED]
    uses = Counter(run for text in sample for run in dict.fromkeys(_runs_at_the_ends(text)))
    for run, count in uses.most_common(1):
        if count > max(_FEWEST, len(sample) / 2):
            yield f"Most texts have the same passage, “{opening_of(run)}”. It may be a menu or a notice."


def _runs_at_the_ends(text: str) -> Iterator[str]:
    for words in (text[:_END].split(), text[-_END:].split()):
        for start in range(len(words) - _RUN + 1):
            yield " ".join(words[start : start + _RUN])


def doubts_about_language(commonest: list[str], language: str | None) -> Iterator[str]:
    """A second language shows by its function words, which are short and come first."""
    short = [word for word in commonest[:_FEWEST] if len(word) < 4]
    others = [own for own in ready_made_languages() if own != language] if len(short) > 3 else []
    found = {own: [word for word in short if word in default_stopwords(own)] for own in others}
    other = max(found, key=lambda own: len(found[own]), default="")
    if other and len(found[other]) > 3:
        words = ", ".join(f"“{word}”" for word in found[other][:3])
        yield f"The commonest words include {words}. Some of the text may be in {other.title()}."


def _may_be_notice(line: str) -> bool:
    """People do repeat a word or a short sentence, such as "Thank you."."""
    if len(line) > _LONGEST_LINE or line[-1:] in ".!?,;":
        return False
    return line[0] in "[(<" or (" " in line and not shapes.ends_sentence(line))
