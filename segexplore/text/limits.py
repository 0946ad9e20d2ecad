"""How much can be taken, and refusing more before it costs time or memory."""

from collections.abc import Iterable
from typing import NamedTuple

from segexplore.errors import SegexploreError
from segexplore.memory import MB, memory

_PIECE = 2**20


class Limit(NamedTuple):
    """Each item takes ``bytes_each`` at the peak of the work. No machine takes over ``ceiling``."""

    items: str
    bytes_each: int
    ceiling: int

    @property
    def most(self) -> int:
        """It has two digits, so that it reads well in a message."""
        allowed = memory().spare // self.bytes_each
        return min(self.ceiling, round(allowed, 2 - len(str(allowed))))

    @property
    def reason(self) -> str:
        if self.most == self.ceiling:
            return "which is the limit"
        return f"the limit for the {memory().total / 2**30:.1f} GB of memory that Python has here"

    def check(self, count: int) -> None:
        if count > self.most:
            raise SegexploreError(
                f"The text has more than {self.most:,} {self.items}, {self.reason}. Split it.",
                "To fit the parts, use sx.segment_many.",
            )


# Places in a text are numbers of 32 bits, which sets the ceilings.
WORDS = Limit("words", 55, 300_000_000)
CHARACTERS = Limit("characters", 8, 2_000_000_000)
UNITS = Limit("units", 1000, 20_000_000)
ROWS = UNITS._replace(items="rows")
SPELLINGS = Limit("distinct words", 1200, 10_000_000)
MATCHES = Limit("matches", 1000, 20_000_000)
FILE_BYTES = Limit("bytes", 8, 2000 * MB)
SAVED_BYTES = Limit("bytes", 1, 8000 * MB)
# A parser's tree is many times its markup, and an upload is held by the browser and by the form too.
MARKUP_BYTES = FILE_BYTES._replace(ceiling=200 * MB)
UPLOADED_BYTES = MARKUP_BYTES


def check_bytes(name: str, size: int, limit: Limit = FILE_BYTES, verb: str = "is") -> None:
    if size > limit.most:
        raise SegexploreError(
            f"{name} {verb} more than {limit.most // MB:,} MB, {limit.reason}. Split it."
        )


def check_words(texts: Iterable[str], n_characters: int) -> None:
    """Words between spaces are counted far sooner than a tokeniser would count them."""
    CHARACTERS.check(n_characters)
    most = WORDS.most
    if n_characters <= 2 * most:
        return
    count = 0
    for text in texts:
        for start in range(0, len(text), _PIECE):
            count += len(text[start : start + _PIECE].split()) - (start > 0)
            if count > most:
                WORDS.check(count)
