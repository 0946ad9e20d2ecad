"""SRT, WebVTT and SBV. Cues end anywhere, so they are joined and cut again at sentence ends."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, chain, groupby, pairwise

from segexplore.errors import SegexploreError
from segexplore.text.files.readers.base import Document, File, Paragraph
from segexplore.text.files.splitting import sentences

# The subtitle libraries drop voice tags, or take the next cue's name for text.
_TIMING = re.compile(
    r"^[ \t]*(?:(\d+):)?(\d+):(\d+)(?:[.,]\d+)?(?:[ \t]*-->.*|,\d+:\d\d:\d\d\.\d+[ \t]*)$",
    re.MULTILINE,
)
_PLAIN_CUE = re.compile(rb"\W*\d+\s+[\d:,.]{8,} --> [\d:,.]+ *\r?\n.*\S")
_VOICE = re.compile(r"<v(?:\.\S+)?[ \t]+([^>]*)>", re.IGNORECASE)
_STYLING = re.compile(
    r"<rt>.*?(?:</rt>|(?=</ruby>))|</?(?:[biucvs]|font|lang|ruby|span)\b[^>]*>|<[\d:.]+>|\{\\[^}]*\}",
    re.IGNORECASE,
)
_PAUSE = 5  # seconds
_SLOWEST = 8  # characters a second
_DASHED_TURN = re.compile(r"(?<=[.!?…]) (?=- ?[^\s\d-])")
# A line of spaces belongs to a cue; it ends one only before the next cue's number, or a note.
_CUE_END = re.compile(r"\n\n|\n\s*\n(?=NOTE\b)|\n\s*\d+[ \t]*\n\Z")


def read(file: File) -> Document:
    text = file.text()
    timings = list(_TIMING.finditer(text))
    bodies = []
    for timing, following in pairwise([*timings, None]):
        assert timing
        body = _CUE_END.split(text[timing.end() : following.start() if following else None])[0]
        lines = re.sub(r"(?i)<br\s*/?>", "\n", body).split("\n")
        bodies.append([line for line in lines if _words(line) or _VOICE.search(line)])
    cues = []
    speaker = ""
    for timing, lines in zip(timings, _without_rolling(bodies), strict=True):
        hours, minutes, seconds = (int(part or 0) for part in timing.groups())
        place = time_code(3600 * hours + 60 * minutes + seconds)
        for number, part in enumerate(_VOICE.split("\n".join(lines))):
            if number % 2:
                speaker = html.unescape(part).strip()
            elif said := "\n".join(filter(None, map(_words, part.split("\n")))):
                cues.append(Paragraph(said, place=place, speaker=speaker))
    if not cues:
        raise SegexploreError(f"{file.name} has no cues (a line with --> and text below it).")
    return Document(cues, unit="cue")


def is_all_cues(file: File) -> bool:
    """Subtitles are often saved as .txt. A transcript that was made from them has more than cues."""
    if not _PLAIN_CUE.match(file.data[:500]):
        return False
    return all(map(_PLAIN_CUE.match, re.split(rb"\n\s*\n", file.data.strip())))


def time_code(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}"


def join_cues(document: Document) -> None:
    """Once the speakers are known, each one's cues become sentences."""
    found = []
    for turn, is_new_turn in _runs_of_speech(document.paragraphs):
        texts = [" ".join(cue.text.split()) for cue in turn]
        text = " ".join(texts)
        position = 0
        ends = list(accumulate(len(cue_text) + 1 for cue_text in texts))
        for sentence in chain.from_iterable(map(sentences, _DASHED_TURN.split(text))):
            position = max(position, text.find(sentence, position))
            cue = turn[bisect_right(ends, position)]
            found.append(replace(cue, text=sentence, opens_turn=is_new_turn and not position))
            position += len(sentence)
    document.paragraphs = found
    document.unit = "sentence"


def _runs_of_speech(cues: list[Paragraph]) -> Iterator[tuple[list[Paragraph], bool]]:
    """Each run, and whether it opens a turn. A long pause ends a sentence that has no full stop."""
    for _, run in groupby(cues, key=lambda cue: cue.speaker):
        turn = list(run)
        pauses = [
            place
            for place, (cue, following) in enumerate(pairwise(turn), start=1)
            if _seconds(following.place) - _seconds(cue.place) > _PAUSE + len(cue.text) / _SLOWEST
            and not following.text[:1].islower()
        ]
        for start, stop in pairwise([0, *pauses, len(turn)]):
            yield turn[start:stop], not start


def _seconds(place: str) -> int:
    parts = re.findall(r"\d+", place)[:3]
    return sum(int(part) * 60**power for power, part in enumerate(reversed(parts)))


def _words(line: str) -> str:
    return " ".join(html.unescape(_STYLING.sub("", line)).split())


def _without_rolling(bodies: list[list[str]]) -> list[list[str]]:
    """Rolling captions begin each cue with the last lines of the one before."""
    shown = [list(map(_words, lines)) for lines in bodies]
    overlaps = [0] + [
        max((n for n in range(1, min(len(new), 4) + 1) if old[-n:] == new[:n]), default=0)
        for old, new in pairwise(shown)
    ]
    # Captions that underline each word in turn repeat a whole cue, with other markup.
    is_same = [
        old == new and before != now
        for (old, new), (before, now) in zip(pairwise(shown), pairwise(bodies), strict=True)
    ]
    if sum(is_same) > len(bodies) / 3:
        return [
            [] if same else lines for lines, same in zip(bodies, [False, *is_same], strict=True)
        ]
    rolls = any(0 < overlap < len(lines) for overlap, lines in zip(overlaps, bodies, strict=False))
    if not rolls or sum(map(bool, overlaps)) < len(bodies) / 3:
        return bodies
    return [lines[overlap:] for lines, overlap in zip(bodies, overlaps, strict=True)]
