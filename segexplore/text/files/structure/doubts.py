"""What may have been misread in a running text, in sentences that say what to do about it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from segexplore.text.files.readers.base import Paragraph
from segexplore.text.files.structure import shapes
from segexplore.text.files.structure.articles import FIELD
from segexplore.text.files.structure.cast import SELDOM_NAMES
from segexplore.text.files.structure.cues import STYLES, Style
from segexplore.text.files.structure.examples import Corrections
from segexplore.text.files.structure.numbers import intruders_in
from segexplore.text.files.structure.plays import is_play, is_screenplay
from segexplore.text.files.structure.running_heads import recurring_lines
from segexplore.text.wording import plural
from segexplore.text.words.boundaries import NO_WORD

_BOOK = 100_000  # A text of this many characters nearly always has sections.
_SAMPLE = 2000  # paragraphs
_ROWS = 400  # So many lines show whether nearly all are rows.
_LEAST_ACTION = 0.2  # At least this share of a screenplay is not spoken.
_MUCH = 0.15
_SMALL_CAST = 8
_FEW_TEXTS = 30
_QUOTED = 50  # A doubt quotes at most this many characters of a line.
# A pattern is sought far sooner if it opens with a rare character, and only then looks back.
_LOST_LETTER = re.compile(r"[\x01-\x08\x0b\x0e-\x1f](?<=[a-z].)(?=[a-z])")
_LONGEST_TITLE = 150  # characters
_OPENS_DIALOGUE = "\"'“‘„«»‹「-–—"
_SENTENCE_MARKS = re.compile(r"[.!…。]$|，|\b(?:I|[Yy]ou|[Ww]e)\b|\w['’](?:t|m|re|ll)\b")
_CUE_INSIDE = re.compile(r"[.?!] +([A-Z]\w{0,20}):")
_TAG = re.compile(r"\[([^\W\d]{3,})[^\[\]\n]{0,80}\]")
_TIMED_CUE = re.compile(r"Speaker(?: \d+)? +\d+:\d\d")
_DIGIT = re.compile(r"\d")
_CELLS = re.compile(r'^"[^"]*"[ ,;]"|\S\t[^\t]+\t\S|^[^\s,;]+[,;][^\s,;]+[,;]\S')
_GARBLED = re.compile(r"Ã[\x80-\xbf]|Â[\x80-\xbf]|Ð[\x80-\xbf]|â[€\x80]|\ufffd(?<=\w.)\w")
_MARKUP = re.compile(
    r"</?[a-zA-Z][\w:]*(?: [^<>]*=[^<>]*)?>|\\[a-z]{3,}\{|\{\{|\{\"\w+\": ?|&(?<=\w.)[a-z]{2,6};(?=\w)"
)


def doubts_about(paragraphs: list[Paragraph], corrections: Corrections) -> Iterator[str]:
    """A person who has said that there are no headings, or no speakers, is not asked again."""
    body = [paragraph for paragraph in paragraphs if not paragraph.depth]
    if not body:
        return
    if corrections.speakers != []:
        yield from _about_speakers(body, is_screenplay(paragraphs), is_play(paragraphs))
    if corrections.headings != []:
        yield from _about_sections(paragraphs, has_speakers=any(p.speaker for p in body))
    for places in recurring_lines(
        [_without_speaker(paragraph) for paragraph in paragraphs]
    ).values():
        line = " ".join(paragraphs[places[0]].text.split())
        yield f"“{line}” recurs {len(places)} times, as if on every page, and is counted as text."
        break
    tabular = [
        paragraph for paragraph in body if not paragraph.date and _is_mostly_numbers(paragraph.text)
    ]
    share = sum(len(p.text) for p in tabular) / sum(len(p.text) for p in body)
    if share > 0.05:
        yield f"{share:.0%} of the text is full of numbers, like an index or a table, and is counted."
    fields = [
        field[0] for own in body[:_SAMPLE] if not own.cue and (field := FIELD.match(own.text))
    ]
    if len(set(fields)) > max(10, len(body) / 4):
        yield f"{len(fields):,} lines are fields such as “{fields[-1]}”, and are counted as text."
    lines = [line for paragraph in body[:_SAMPLE] for line in paragraph.text.split("\n")]
    lines = lines[:: 1 + len(lines) // _ROWS]
    if sum(bool(_CELLS.search(line[:300])) for line in lines) > max(10, 0.8 * len(lines)):
        yield "Most lines look like the rows of a table. If it is one, save it as CSV."
    yield from doubts_about_characters([paragraph.text for paragraph in body[:_SAMPLE]])


def doubts_about_characters(texts: list[str]) -> Iterator[str]:
    """These also apply to the texts of a table."""
    sample = " ".join(text[:1000] for text in texts[:: 1 + len(texts) // _SAMPLE])
    if len(marks := _MARKUP.findall(sample)) > max(5, len(sample) / 1000):
        yield f"Markup such as {marks[0]} is counted as words."
    if len(_LOST_LETTER.findall(sample)) > 5:
        yield "Many words have a control code in place of letters, such as fi, and are split there."
    if len(garbled := _GARBLED.findall(sample)) > 2:
        yield f"Letters look garbled, such as “{garbled[0]}”. The encoding may be wrong."


def doubts_about_blank_speakers(texts: list[str], are_named: list[bool]) -> Iterator[str]:
    unnamed = [text for text, is_named in zip(texts, are_named, strict=True) if not is_named]
    share = sum(map(len, unnamed)) / max(1, sum(map(len, texts)))
    if 0.1 < share < 1:
        yield (
            f"The speaker is blank in {plural(len(unnamed), 'row')}, with {share:.0%} of the text. "
            "Where a row goes on with the one above, fill in the name."
        )


def doubts_about_column(texts: list[str], name: str) -> Iterator[str]:
    if (n_empty := texts.count("")) > len(texts) / 2:
        yield f"The column “{name}” is empty in {n_empty:,} of {len(texts):,} rows. Another may be meant."
    n_different = len(set(texts))
    if n_different < min(_FEW_TEXTS, len(texts) / 20):
        yield f"The column “{name}” has only {plural(n_different, 'different text')}. Another may be meant."
    sample = texts[:: 1 + len(texts) // _SAMPLE]
    tags = Counter(tag for text in sample for tag in set(_TAG.findall(text)))
    for tag, count in tags.most_common(1):
        if count > max(5, len(sample) / 4) and not NO_WORD.fullmatch(f"[{tag}]"):
            yield f"Many texts have a note in brackets, such as “[{tag}…]”, which is counted as words."
    yield from doubts_about_characters(texts)


def _opening(line: str) -> str:
    return line if len(line) <= _QUOTED else f"{line[:_QUOTED].rsplit(' ', 1)[0]}…"


def _is_in_capitals(text: str) -> bool:
    return text.isupper() and sum(map(str.isupper, text)) > len(text.strip()) / 2


def _is_mostly_numbers(text: str) -> bool:
    ending = text[-400:]
    return len(text) > 40 and len(_DIGIT.findall(ending)) > len(ending) / 5


def _without_speaker(paragraph: Paragraph) -> Paragraph:
    """A running head may fall inside a turn, but "Yes" as a whole turn is no running head."""
    return paragraph if paragraph.opens_turn else Paragraph(paragraph.text, paragraph.depth)


def _about_speakers(body: list[Paragraph], is_filmed: bool, is_acted: bool) -> Iterator[str]:
    names = Counter(paragraph.speaker for paragraph in body if paragraph.speaker)
    unnamed = sum(len(paragraph.text) for paragraph in body if not paragraph.speaker)
    share = unnamed / sum(len(paragraph.text) for paragraph in body)
    # Much of a screenplay is action, which nobody speaks.
    if names and share > (0.8 if is_filmed else 0.5):
        first = names.most_common(1)[0][0]
        yield f"{share:.0%} of the text has no speaker. Some cues may be missed, or “{first}” is no speaker."
    elif names and not is_acted and (lapsed := _unspoken_share(body)) > _MUCH:
        yield f"{lapsed:.0%} of the text between the turns has no speaker. A heading may have ended a turn."
    if is_filmed and not names:
        yield "This looks like a screenplay, but no speakers were found."
    if names and is_filmed and share < _LEAST_ACTION:
        yield "Nothing sets the action apart from the speeches, so some of it counts as speech."
    elif names:
        yield from _about_own_names(body)
    shouted = [
        own.text for own in body if own.speaker and not own.cue and _is_in_capitals(own.text)
    ]
    if not is_filmed and max(9, len(body) / 25) < len(shouted) < len(body) / 3:
        yield (
            f"{len(shouted):,} lines in capitals, such as “{_opening(shapes.bare(shouted[0]))}”, count as "
            "the last speaker's words. They may be headings, or another's words."
        )
    with_colon = [own.text for own in body[:_SAMPLE] if ":" in own.text]
    inside = Counter(name for text in with_colon for name in set(_CUE_INSIDE.findall(text)))
    for name, count in inside.most_common(1):
        if count > max(10, min(len(body), _SAMPLE) / 5) and not SELDOM_NAMES.fullmatch(name):
            yield f"“{name}:” stands inside {count:,} paragraphs. If it is a cue, put it at the start of a line."
    if not names and len(timed := _TIMED_CUE.findall(body[0].text[:_BOOK])) > 10:
        yield f"Cues such as “{timed[0]}” stand inside the text. Put each on a line of its own."
    n_questions = sum(paragraph.text.rstrip().endswith("?") for paragraph in body)
    n_quoted = sum(paragraph.text.lstrip().startswith(tuple(_OPENS_DIALOGUE)) for paragraph in body)
    is_timed = any(paragraph.place for paragraph in body)
    if (
        not names
        and not is_timed
        and n_quoted < n_questions / 4
        and n_questions > max(8, len(body) / 6)
    ):
        yield f"{n_questions:,} paragraphs are questions, as in an interview, but no speakers were found."
    n_turns = sum(paragraph.opens_turn for paragraph in body)
    if (
        all(":" in own.place for own in body)
        and len(names) > _SMALL_CAST
        and n_turns < len(body) / 6
    ):
        yield (
            f"Only {n_turns:,} of {len(body):,} passages name their speaker. Each name is taken to "
            "hold until the next, which is wrong if only voices off the screen are named."
        )
    lines = [
        line[:200]
        for paragraph in body[:_SAMPLE]
        if not paragraph.cue
        for line in paragraph.text.split("\n")[:1]
    ]
    for style in STYLES:
        least_share = 0.1 if style.looks_like_text else 0.02
        # Most texts have far too few lines in a style, which some of their lines show soon enough.
        glimpse = lines[::9]
        n_seen = _names_in(glimpse, style).total()
        if len(lines) > _SAMPLE / 4 and n_seen < least_share * len(glimpse) / 3:
            continue
        cues = _names_in(lines, style)
        recurring = [name for name, count in cues.most_common() if count >= 3]
        n_lines = sum(cues[name] for name in recurring)
        if n_lines >= max(
            15 if style.looks_like_text else 5, least_share * min(len(body), _SAMPLE)
        ):
            example = f"such as “{recurring[0]}”"
            yield f"{n_lines:,} paragraphs begin like a speaker's cue, {example}, but are counted as text."
            return


def _unspoken_share(body: list[Paragraph]) -> float:
    """Of the text between the first turn and the last, the share that has no speaker."""
    spoken = [place for place, paragraph in enumerate(body) if paragraph.speaker]
    talk = body[spoken[0] : spoken[-1] + 1]
    return sum(len(own.text) for own in talk if not own.speaker) / sum(
        len(own.text) for own in talk
    )


def _about_own_names(body: list[Paragraph]) -> Iterator[str]:
    """People seldom say their own name. A direction or a missed cue does."""
    spoken = [own for own in body[:_SAMPLE] if len(own.speaker) > 2 and " " not in own.speaker]
    named = [
        own
        for own in spoken
        if re.search(rf"(?m)(?:^\s*|[.!?] ){re.escape(own.speaker.title())} [a-z]+s\b", own.text)
    ]
    if len(named) > max(5, len(spoken) / 30):
        yield (
            f"{len(named):,} speeches tell of their own speaker, such as “{named[0].speaker}”. "
            "Action or directions may count as speech."
        )


def _names_in(lines: list[str], style: Style) -> Counter[str]:
    cues = filter(None, map(style.cue_of, lines))
    names = (cue.name for cue in cues if cue.name and not cue.is_quoted)
    return Counter(name for name in names if not SELDOM_NAMES.fullmatch(name))


def _about_sections(paragraphs: list[Paragraph], has_speakers: bool) -> Iterator[str]:
    sizes = [0]
    headings = [paragraph for paragraph in paragraphs if paragraph.depth]
    for paragraph in paragraphs:
        if paragraph.depth:
            sizes.append(0)
        else:
            sizes[-1] += len(paragraph.text)
    total = sum(sizes)
    if len(headings) < 2:
        if total > _BOOK and not has_speakers:
            yield "No headings were found in this long text, so it has no sections."
    elif max(sizes) > 0.9 * total and total > _BOOK / 5 and not has_speakers:
        largest = sizes.index(max(sizes))
        where = (
            f"The section “{shapes.bare(headings[largest - 1].text)}”"
            if largest
            else "The text before the first heading"
        )
        yield f"{where} holds {max(sizes) / total:.0%} of the whole. Some headings may be missed."
    yield from _about_numbers(headings)
    yield from _about_restarts(headings)
    # A scene that was added later has a letter, and no number of its own.
    if not is_play(paragraphs):
        yield from _about_intruders(paragraphs, len(headings))
    # A line right under another heading is its subtitle, which may well be a sentence.
    first_lines = [own for own, size in zip(headings, [1, *sizes[1:]], strict=False) if size]
    yield from _about_wording([shapes.bare(heading.text) for heading in first_lines])


def _about_wording(headings: list[str]) -> Iterator[str]:
    titles = [line for line in headings if shapes.numbering_of(line) is None]
    sentences = [line for line in titles if _SENTENCE_MARKS.search(line) and not line.isupper()]
    sentences = [line for line in sentences if shapes.case_of(line) != "Title"]
    if len(sentences) > max(1, len(headings) / 4):
        yield f"Some headings read like sentences, such as “{_opening(sentences[0])}”, and may be none."
    long = [line for line in headings if len(line) > _LONGEST_TITLE and shapes.ends_sentence(line)]
    if 0 < len(long) <= len(headings) / 8:
        yield f"“{_opening(long[0])}” is far longer than the other headings, and may be none."
    for title, count in Counter(titles).most_common(1):
        if count > max(4, len(headings) / 3):
            yield f"“{_opening(title)}” is taken as a heading {count} times. It may be a running head."


def _about_intruders(paragraphs: list[Paragraph], n_headings: int) -> Iterator[str]:
    """A signature or an inscription may be set as a heading, in the middle of a numbered chapter."""
    found = [(before, own) for before, own in intruders_in(paragraphs) if own.depth <= before.depth]
    if 0 < len(found) <= max(1, n_headings / 8):
        chapter, line = (_opening(shapes.bare(own.text)) for own in found[0])
        yield f"“{line}” stands in the middle of “{chapter}”, and may be no heading."


def _about_numbers(headings: list[Paragraph]) -> Iterator[str]:
    runs: dict[tuple[int, str, str], list[tuple[int, str]]] = {}
    for heading in headings:
        line = shapes.bare(heading.text)
        numbering = shapes.numbering_of(line)
        if numbering and numbering.number is not None and "." not in numbering.numerals:
            runs.setdefault((heading.depth, numbering.label, numbering.numerals), []).append(
                (numbering.number, line)
            )
    run = max(runs.values(), key=len, default=[])
    numbers = [number for number, _ in run]
    only_rise = (
        numbers[:1] == [1] and numbers == sorted(set(numbers)) and numbers[-1] < 3 * len(numbers)
    )
    if shapes.share_counting_up(numbers) < 0.5 and not only_rise:
        return
    for (number, line), (following, next_line) in pairwise(run):
        # A new part may call its first chapter by a word, so its numbers start at 2.
        starts_anew = following == 1 or (following == 2 and number > 2)
        if following != number + 1 and not starts_anew:
            yield f"“{_opening(next_line)}” follows “{_opening(line)}”. A heading may be missed, or be none."
            return


def _about_restarts(headings: list[Paragraph]) -> Iterator[str]:
    """Numbers start again under a new heading, such as that of a part."""
    lines = [shapes.bare(heading.text) for heading in headings]
    for line, next_line in pairwise(lines):
        before = shapes.numbering_of(line)
        after = shapes.numbering_of(next_line)
        if not before or not after or "." in after.numerals:
            continue
        starts_anew = before[:2] == after[:2] and after.number == 1 and (before.number or 0) > 2
        if starts_anew and not (shapes.may_be_date(line) and after.title):
            yield f"“{_opening(next_line)}” follows “{_opening(line)}”. The heading of a part may be missed."
            return
