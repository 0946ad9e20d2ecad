"""The speakers' names, once all turns are known: which are one person, and which are no name."""

import re
from collections import Counter, defaultdict

from segexplore.text.files.readers.base import Document, Paragraph
from segexplore.text.files.structure.shapes import ends_sentence, key_of

_HONORIFIC = re.compile(r"(?i)(?:mrs|ms|miss|lady|young|old)\.?")
_BRACKETS = re.compile(r"\([^()\d]+\)")
_HAN_TITLE = re.compile(r"[\u4e00-\u9fff]{2}$")
DEBATE = 0.4  # In a debate, fewer than this share of the paragraphs open a turn.
_LITTLE = 0.15  # This is a share of all characters.
FEWEST_MEMBERS = 8
_RARE = 3  # turns


def spell_alike(paragraphs: list[Paragraph]) -> None:
    """Names that differ only in case, spaces or punctuation get the commonest of their spellings."""
    spellings: dict[str, str] = {}
    for name, _ in Counter(paragraph.speaker for paragraph in paragraphs).most_common():
        spellings.setdefault(_letters_of(name), name)
    for paragraph in paragraphs:
        paragraph.speaker = spellings[_letters_of(paragraph.speaker)]


def _letters_of(name: str) -> str:
    return re.sub(r"[. '’]", "", name.casefold()) or name


def keep_lasting_brackets(paragraphs: list[Paragraph]) -> None:
    """What a name always has in brackets, such as a party, belongs to it. A direction comes and goes."""
    turns = [paragraph for paragraph in paragraphs if paragraph.cue]
    brackets = defaultdict(set)
    for turn in turns:
        found = _BRACKETS.search(turn.cue)
        is_beside = found and key_of(found[0]) not in key_of(turn.speaker)
        brackets[turn.speaker].add(found[0] if found and is_beside else "")
    for turn in turns:
        if len(brackets[turn.speaker]) == 1:
            turn.speaker = " ".join([turn.speaker, *brackets[turn.speaker]]).strip()


def join_introductions(paragraphs: list[Paragraph]) -> None:
    """A speaker is often named in full at first, and by initials or the last name from then on."""
    turns = [paragraph for paragraph in paragraphs if paragraph.cue and not paragraph.date]
    uses = Counter(turn.speaker for turn in turns)
    seen = set()
    for turn in turns:
        words = turn.speaker.split()
        if uses[turn.speaker] == 1 and len(words) > 1 and not _HONORIFIC.fullmatch(words[0]):
            short_forms = ["".join(word[0] for word in words), words[-1]]
            if all(word[0].isupper() and word not in ("AND", "UND", "ET") for word in words):
                short_forms += [f"{words[0]} {words[-1]}", f"{words[0][0]}. {words[-1]}"]
            later = (form for form in short_forms if uses[form] > 2 and form not in seen)
            turn.speaker = next(later, turn.speaker)
        seen.add(turn.speaker)


def forget_untitled_labels(document: Document) -> None:
    """Nearly all members of a parliament have a title or a party. "I say again:" has neither."""
    paragraphs = document.paragraphs
    turns = [paragraph for paragraph in paragraphs if paragraph.cue]
    uses = Counter(turn.speaker for turn in turns)
    if len(uses) < FEWEST_MEMBERS or len(turns) > DEBATE * len(paragraphs):
        return
    marks = {turn.speaker: _marks_of(turn) for turn in turns}
    bearers = Counter(mark for own in marks.values() for mark in own)
    untitled = {name for name, own in marks.items() if all(bearers[mark] < 2 for mark in own)}
    titled = [own for own in marks.values() if any(bearers[mark] > 2 for mark in own)]
    if len(titled) < 0.75 * len(uses):
        return
    # One word, such as "Moderator", is an office. A script with no spaces has no such sign.
    phrases = (name for name in uses if not name.isalpha() or _HAN_TITLE.search(name))
    labels = [name for name in phrases if name in untitled and uses[name] < _RARE]
    if labels:
        quoted = ", ".join(f"“{label}”" for label in labels[:3])
        document.doubts.append(
            f"Labels with no title, such as {quoted}, are read as text. One may be a speaker."
        )
    for paragraph in paragraphs:
        if paragraph.speaker in labels:
            take_back_cue(paragraph)
        paragraph.opens_turn = bool(paragraph.cue)


def forget_labels_around_the_talk(paragraphs: list[Paragraph]) -> None:
    """Links may be listed under a heading before or after the talk. Unlike speech, they are no sentences."""
    uses = Counter(paragraph.speaker for paragraph in paragraphs if paragraph.cue)
    talk = [place for place, own in enumerate(paragraphs) if uses[own.speaker] >= _RARE]
    if not talk:
        return
    headings = [place for place, paragraph in enumerate(paragraphs) if paragraph.depth]
    start = max((place for place in headings if place < talk[0]), default=0)
    stop = min((place for place in headings if place > talk[-1]), default=len(paragraphs))
    for paragraph in (*paragraphs[:start], *paragraphs[stop:]):
        if paragraph.cue and not ends_sentence(paragraph.text):
            take_back_cue(paragraph)


def forget_scattered_labels(paragraphs: list[Paragraph]) -> None:
    """A few labels that stand over little of the text, such as "ISBN:", make it no transcript.

    Nor do a speech's few salutations, such as "Members of the House:".
    """
    spoken = [paragraph for paragraph in paragraphs if paragraph.speaker]
    is_little = sum(len(own.text) for own in spoken) < _LITTLE * sum(
        len(own.text) for own in paragraphs
    )
    cues = [paragraph.speaker for paragraph in spoken if paragraph.cue]
    are_salutations = len(cues) <= 2 * _RARE and all("s of " in name for name in cues)
    if (cues and are_salutations) or (is_little and len({own.speaker for own in spoken}) <= _RARE):
        for paragraph in spoken:
            take_back_cue(paragraph)


def _marks_of(turn: Paragraph) -> set[str]:
    """What a cue may share with others: words, capitals, brackets, space above, or a Han title."""
    words = turn.speaker.split()
    marks = {word for word in words if not word.islower()}
    if _HAN_TITLE.search(turn.speaker):
        marks.add(turn.speaker[-2:])
    if any(word.isupper() and len(word) > 2 for word in words):
        marks.add("CAPITALS")
    if turn.gap > 1:
        marks.add("set off")
    return marks | (set("(") & set(turn.cue))


def take_back_cue(paragraph: Paragraph) -> None:
    paragraph.text = f"{paragraph.cue} {paragraph.text}" if paragraph.cue else paragraph.text
    paragraph.speaker = ""
    paragraph.cue = ""
