"""SRT and WebVTT. Cues end anywhere, so they are joined and cut again at sentence ends."""

import html
import re
from bisect import bisect_right
from itertools import accumulate, groupby

from segexplore.errors import SegexploreError
from segexplore.text.readers.base import Document, File, Paragraph
from segexplore.text.readers.plain import with_speakers
from segexplore.text.splitting import sentences

# The subtitle libraries drop voice tags, or take the next cue's name for text.
_TIMING = re.compile(r"^ *(?:(\d+):)?(\d+):(\d+)(?:[.,]\d+)? *-->.*\n", re.MULTILINE)
_VOICE = re.compile(r"<v(?:\.\S+)? +([^>]*)>")
_STYLING = re.compile(r"</?(?:[biucv]|font|lang|ruby|rt)\b[^>]*>|<[\d:.]+>|\{\\[^}]*\}")


def read(file: File) -> Document:
    cues, speaker = [], ""
    for chunk in re.split(r"\n\s*\n", file.text()):
        timings = list(_TIMING.finditer(chunk))
        for timing, following in zip(timings, [*timings[1:], None], strict=False):
            body = chunk[timing.end() : following.start() if following else None]
            body = re.sub(r"\n\d+\n\Z", "", body) if following else body
            hours, minutes, seconds = (int(part or 0) for part in timing.groups())
            for number, part in enumerate(_VOICE.split(body)):
                if number % 2:
                    speaker = part.strip()
                elif text := " ".join(html.unescape(_STYLING.sub("", part)).split()):
                    cues.append(
                        Paragraph(text, place=f"{hours}:{minutes:02}:{seconds:02}", speaker=speaker)
                    )
    if not cues:
        raise SegexploreError(f"{file.name} has no cues (a line with --> and text below it).")

    blocks = []
    for speaker, run in groupby(with_speakers(cues), key=lambda cue: cue.speaker):
        turn = list(run)
        text, position = " ".join(cue.text for cue in turn), 0
        ends = list(accumulate(len(cue.text) + 1 for cue in turn))
        for sentence in sentences(text):
            position = max(position, text.find(sentence, position))
            blocks.append(
                Paragraph(sentence, place=turn[bisect_right(ends, position)].place, speaker=speaker)
            )
            position += len(sentence)
    return Document(blocks, unit="sentence")
