"""What only plays and screenplays have: scene headings, and stage directions."""

import re
from dataclasses import replace
from itertools import groupby, pairwise

import regex

from segexplore.text.files.readers.base import Document, Paragraph
from segexplore.text.files.structure import shapes
from segexplore.text.files.structure.speakers.names import take_back_cue

_SLUG = re.compile(r"\s*(?:[A-Z]?\d+[A-Z]?\.?\s+)?(?:INT|EXT|I/E)(?:[./ ]|\b).*")
# A shooting script has a scene's number in both margins, even if it says nothing of doors.
_BETWEEN_NUMBERS = re.compile(r"\s*(\d+[A-Z]?)\s{2,}(?!\(?CONTINUED|OMIT)\S.*\s{2}\1\s*")
_BROKEN_OFF = re.compile(r".* -+(?=(?:\s+\d+[A-Z]?)?[\s*]*$)")
_LONGEST_ROLE = 80  # A longer line before the first act is the speech of a prologue.
_CAST_LIST = re.compile(
    r"(?i)(?:dramatis person(?:ae|æ)|(?:the )?(?:persons|characters)(?: of the play)?|person(?:en|nages|ajes|aggi))\W*"
)
# A page's number may follow the script's title, far to the right. Cuts and fades are marks too.
PAGE_MARK = re.compile(
    r"\s*(?:(?:\S.{0,99}\s{3})?\d{1,3}[A-Z]?\.|\(MORE\)|\w{0,4}\s*\(?CONTINUED\)?:?[\s\d()A-Z]{0,99}|"
    r"(?:[A-Z]+ ){0,2}(?:CUT|DISSOLVE|FADE)(?: [A-Z]+){0,2}[:.]|\d+[A-Z]?\s+OMIT(?:TED)?\s+\d+[A-Z]?)[\s*]*"
)
# Old editions leave the bracket of an exit open.
_IN_SQUARE_BRACKETS = r"[_*]*\[[^\[\]]*\][_*]*|\[[^\[\]\n]*$"
_IN_ROUND_BRACKETS = r"[_*]*\([^()]*\)[_*]*"
# Speech has round brackets too, but not in italics, around a whole sentence or around a whole line.
_SURELY_A_DIRECTION = r"_\([^()]*\)\.?_|\(_[^()]*\)|\(\p{Lu}[^()]*\.\)|\A\s*\([^()]*\)|^\s*(?:\([^()]*\)|/ [^/]* /)\s*$"
# Each kind is narration from this share of the speeches and this count. Speech has round brackets too.
_NARRATION = (
    ("square", re.compile(r" ?\[[^\[\]]{20,}\]"), 0.03, 1),
    ("round", re.compile(r" ?\([^()]{20,}\)"), 0.12, 20),
)
_MISSED_CUE = regex.compile(r"\p{Lu}[\p{Lu} ]{2,30}(?:, ?(?!and )\p{Ll}| ?:)")
_ENTRANCE = re.compile(r"Re-enter|Enter|Exit|Exeunt")
_IN_ITALICS = re.compile(r"\s*_[^_]+_\.?\s*")
_FEWEST_IN_ITALICS = 10  # Fewer may be songs or quotations.
_WORD = re.compile(r"[^\W\d_]+")
_SIGN_OF_SPEECH = re.compile(
    r"[!?]|\bI\b|(?i:\b(?:you|your|thou|me|my|we|ich|mir|mein\w*|du|wir|je|vous|tu|nous|mon|yo|io|ik)\b)"
)
# The line is too short to have been wrapped, so the speech goes on in the next.
_DIRECTION_OVER_SPEECH = re.compile(
    rf"\s*(?:{_ENTRANCE.pattern})\b[^\n]{{0,40}}(?<!,)(?<! and)(?<!with)(?<! the)(?<! of)\n"
    rf"(?=\s*(?!{_ENTRANCE.pattern})[A-Z](?:[a-z']| ))"
)
_WHOLE_DIRECTION = regex.compile(
    rf"(?s)\s*(?:_[^_]+_\.?\s*|/ .* /\s*|_?(?:{_ENTRANCE.pattern})\b.{{0,200}})"
)


def has_scenes(paragraphs: list[Paragraph]) -> bool:
    """A screenplay's scenes are in capitals, and say first whether it is indoors."""
    texts = [own.text for own in paragraphs if "EXT" in own.text or "INT" in own.text]
    scenes = [line for text in texts for line in text.split("\n") if is_scene(line)]
    # In an interview, "INT" may be the interviewer, but nobody there is "EXT".
    return len(scenes) > 1 and any("EXT" in scene for scene in scenes)


def mark_scenes(document: Document) -> bool:
    """Whether it is a screenplay."""
    if not has_scenes(document.paragraphs):
        return False
    paragraphs = []
    for paragraph in document.paragraphs:
        runs = groupby(_with_scenes_unwrapped(paragraph.text.split("\n")), is_scene)
        for number, (is_heading, lines) in enumerate(runs):
            part = replace(
                paragraph, text="\n".join(lines), depth=1 if is_heading else paragraph.depth
            )
            paragraphs.append(replace(part, dropped_before=()) if number else part)
    document.paragraphs = paragraphs
    return True


def _with_scenes_unwrapped(lines: list[str]) -> list[str]:
    """A scene's heading that breaks off at a dash goes on in the next line."""
    may_go_on = len(lines) > 1 and is_scene(lines[0]) and lines[1].isupper()
    broken = _BROKEN_OFF.match(lines[0]) if may_go_on else None
    return [f"{broken[0]} {lines[1].strip()}", *lines[2:]] if broken else lines


def is_scene(line: str) -> bool:
    may_be = len(line) < shapes.LONGEST_HEADING and line.isupper()
    return may_be and bool(_SLUG.fullmatch(line) or _BETWEEN_NUMBERS.fullmatch(line))


def is_play(paragraphs: list[Paragraph]) -> bool:
    return any(map(_is_act, paragraphs)) or is_screenplay(paragraphs)


def _is_act(paragraph: Paragraph) -> bool:
    numbering = shapes.numbering_of(shapes.bare(paragraph.text)) if paragraph.depth else None
    return numbering is not None and numbering.label in shapes.PLAY_LABELS


def is_screenplay(paragraphs: list[Paragraph]) -> bool:
    return sum(is_scene(paragraph.text) for paragraph in paragraphs if paragraph.depth) > 1


def forget_cues_before_the_play(paragraphs: list[Paragraph]) -> None:
    """A title or a line of the cast list may look like a cue. Its name says nothing in any act."""
    first = next((place for place, own in enumerate(paragraphs) if _is_act(own)), 0)
    acting = {paragraph.speaker for paragraph in paragraphs[first:]}
    for paragraph in paragraphs[:first]:
        if (
            paragraph.cue
            and paragraph.speaker not in acting
            and len(paragraph.text) < _LONGEST_ROLE
        ):
            take_back_cue(paragraph)


def leave_out_directions(document: Document) -> None:
    """Otherwise they would count as the words of whoever spoke last."""
    cues = [paragraph.cue for paragraph in document.paragraphs if paragraph.cue]
    # An edition that has directions in round brackets in its cues has them so in its speeches too.
    are_round = sum("(" in cue for cue in cues) > len(cues) / 20
    in_round = _IN_ROUND_BRACKETS if are_round else _SURELY_A_DIRECTION
    pattern = regex.compile(rf" ?(?:{_IN_SQUARE_BRACKETS}|{in_round})", regex.MULTILINE)
    names = _names_in(document.paragraphs)
    is_filmed = is_screenplay(document.paragraphs)
    n_inside = 0
    whole = _lists_of_those_on_stage(document.paragraphs)
    for place, paragraph in enumerate(document.paragraphs):
        if paragraph.depth or not paragraph.speaker or place in whole:
            continue
        if not paragraph.cue and (direction := _DIRECTION_OVER_SPEECH.match(paragraph.text)):
            paragraph.text = paragraph.text[direction.end() :]
            n_inside += 1
        spoken, count = pattern.subn("", paragraph.text)
        is_all_direction = count and not any(map(str.isalnum, spoken))
        is_unmarked = not (paragraph.cue or _is_song(paragraph.text)) and (
            _WHOLE_DIRECTION.fullmatch(paragraph.text) or _tells_of(names, spoken)
        )
        if is_unmarked and is_filmed:
            paragraph.speaker = ""  # A screenplay's action stays, as nobody's words.
        elif is_all_direction or is_unmarked:
            whole.add(place)
        elif count:
            paragraph.text = spoken
            n_inside += count
    document.drop(whole, "paragraphs of stage directions")
    document.leave_out(n_inside, "stage directions inside speeches")


def leave_out_narration(document: Document) -> None:
    """A film's transcript has no scenes, but tells in brackets or italics what is seen, and at length."""
    for kind, pattern, least_share, fewest in _NARRATION:
        spoken = [paragraph for paragraph in document.paragraphs if paragraph.speaker]
        notes = [note for paragraph in spoken for note in pattern.findall(paragraph.text)]
        is_much = sum(map(len, notes)) > least_share * sum(len(own.text) for own in spoken)
        if is_much and len(notes) >= fewest:
            for paragraph in spoken:
                paragraph.text = pattern.sub("", paragraph.text)
            document.paragraphs = [own for own in document.paragraphs if own.text.strip()]
            document.leave_out(len(notes), f"descriptions in {kind} brackets inside speeches")
    _leave_out_italics(document)


def _leave_out_italics(document: Document) -> None:
    """Descriptions name the speakers. Questions, quotations and translations seldom do."""
    names = {word for own in document.paragraphs for word in _WORD.findall(own.speaker.casefold())}
    italics = {
        place: own.text
        for place, own in enumerate(document.paragraphs)
        if own.speaker and not own.cue and _IN_ITALICS.fullmatch(own.text)
    }
    n_told = sum(_tells_of(names, text) for text in italics.values())
    if n_told >= max(_FEWEST_IN_ITALICS, len(italics) / 2):
        document.drop(italics, "descriptions in italics between speeches")


def _is_song(text: str) -> bool:
    """It is in italics, as directions are, but each of its lines opens with a capital."""
    lines = [line.strip(" _'’") for line in text.strip().split("\n")]
    is_verse = len(lines) > 2 and all(line[:1].isupper() for line in lines)
    return is_verse and bool(_IN_ITALICS.fullmatch(text)) and not _ENTRANCE.match(lines[0])


def _lists_of_those_on_stage(paragraphs: list[Paragraph]) -> set[int]:
    """Under a scene's heading, "Conti. The Prince." names who is there, and nobody says it."""
    names = {word for own in paragraphs for word in _WORD.findall(own.speaker)}
    lists = set()
    for place, (before, paragraph) in enumerate(pairwise(paragraphs), start=1):
        if not before.depth or not paragraph.cue.endswith("."):
            continue
        text = re.sub(_IN_ROUND_BRACKETS, "", paragraph.text)
        words = [word for word in _WORD.findall(text) if len(word) > 3 or word in names]
        if words and names.issuperset(words) and not _SIGN_OF_SPEECH.search(text):
            lists.add(place)
    return lists


def _names_in(paragraphs: list[Paragraph]) -> set[str]:
    """The words of the speakers' names; none if many speeches run over several paragraphs."""
    spoken = [paragraph for paragraph in paragraphs if paragraph.speaker]
    if sum(not paragraph.cue for paragraph in spoken) > len(spoken) / 6:
        return set()
    words = {word for paragraph in spoken for word in _WORD.findall(paragraph.speaker.casefold())}
    return {word for word in words if len(word) > 3}


def _tells_of(names: set[str], text: str) -> bool:
    """A direction names a character. It is prose, and neither asks, exclaims nor addresses anyone."""
    lines = text.strip().split("\n")
    is_verse = len(lines) > 1 and all(line.lstrip()[:1].isupper() for line in lines)
    has_name = any(word.casefold() in names and word[0].isupper() for word in _WORD.findall(text))
    may_be_speech = is_verse or _SIGN_OF_SPEECH.search(text) or _MISSED_CUE.match(text)
    return has_name and not may_be_speech


def put_cast_lists_below(paragraphs: list[Paragraph]) -> None:
    """A list of characters is set like a title, but the acts that follow are not its parts."""
    deepest = max((paragraph.depth for paragraph in paragraphs), default=0)
    for paragraph in paragraphs:
        if paragraph.depth and _CAST_LIST.fullmatch(shapes.bare(paragraph.text)):
            paragraph.depth = deepest
