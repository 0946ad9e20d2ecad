"""Segments as chapters, for a video player or a video's description."""

import html
import os
import re
from pathlib import Path

import pandas as pd

from segexplore.errors import SegexploreError
from segexplore.storage.files import Kind, checked_path, first_bytes, write_atomically
from segexplore.text.tokenized import TokenizedText

_TIME_CODE = re.compile(r"(?:^|\s)(?:(\d+):)?(\d\d?):(\d\d)(?:[.,]\d+)?$")
_HEADER = "WEBVTT - Chapters\n"
_SEPARATOR = " – "
_LAST_UNIT = 5  # The text does not say when its last unit ends, so that is given these seconds.
_TITLE_WORDS = 4


def write_chapters(
    text: TokenizedText, segments: pd.DataFrame, path: str | os.PathLike[str]
) -> Path:
    titles = [
        " ".join((name or ", ".join(words[:_TITLE_WORDS]) or "Untitled").split())
        for name, words in zip(segments["name"], segments["words"], strict=True)
    ]
    labels = text.labels[[*segments["start"], len(text) - 1]].tolist()
    times = _times(text, labels)
    if checked_path(path).suffix.lower() != ".vtt":
        places = [_clock(seconds) for seconds in [0, *times[1:-1]]] if times else labels[:-1]
        content = "".join(
            f"{p}{_SEPARATOR}{title}\n" for p, title in zip(places, titles, strict=True)
        )
    elif not times:
        raise SegexploreError(
            "WebVTT chapters need a transcript whose time codes run forward. Give a name that ends in .txt."
        )
    else:
        times[-1] += _LAST_UNIT
        content = _HEADER + "".join(
            f"\n{n + 1}\n{_clock(times[n])}.000 --> {_clock(times[n + 1])}.000\n{html.escape(title, quote=False)}\n"
            for n, title in enumerate(titles)
        )
    return write_atomically(path, content.encode(), Kind("list of chapters", _is_own))


def _times(text: TokenizedText, labels: list[str]) -> list[int]:
    """In seconds; empty unless every label ends in a time code. "Genesis 1:10" only looks like one."""
    found = [match for label in labels if (match := _TIME_CODE.search(label))]
    is_transcript = text.source.format == "subtitles" or all(m[1] or not m.start() for m in found)
    times = [3600 * int(m[1] or 0) + 60 * int(m[2]) + int(m[3]) for m in found]
    return times if len(found) == len(labels) and is_transcript and times == sorted(times) else []


def _clock(seconds: int) -> str:
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def _is_own(old: Path) -> bool:
    """The transcript itself may be a .vtt file in the same folder, and must not be replaced."""
    start = first_bytes(old, 1 << 16).decode(errors="ignore")
    return start.startswith(_HEADER) or all(_SEPARATOR in line for line in start.splitlines())
