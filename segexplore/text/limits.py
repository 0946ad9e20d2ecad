"""How much can be read, and refusing more before it costs time or memory."""

import os
import sys
from collections.abc import Iterable

from segexplore.errors import SegexploreError

MAX_FILE_BYTES = 200 * 2**20
MAX_UNPACKED_BYTES = 200 * 2**20
MAX_WORDS = 20_000_000
MAX_CHARACTERS = 120_000_000
MAX_UNITS = 2_000_000
MAX_SPELLINGS = 1_000_000

_BYTES_PER_ROW = 900  # at the peak of reading a table of short rows
_PIECE = 2**20


def check_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise SegexploreError(
            f"The text has more than {limit:,} {what}, the limit for one corpus. Split it.",
            "To fit the parts, use sx.segment_many.",
        )


def check_bytes(name: str, size: int, limit: int, verb: str = "is") -> None:
    if size > limit:
        raise SegexploreError(
            f"{name} {verb} more than {limit // 2**20} MB, which is the limit. Split it into smaller files."
        )


def check_words(texts: Iterable[str]) -> None:
    """Words between spaces are counted far sooner than a tokeniser would count them."""
    count = 0
    for text in texts:
        for start in range(0, len(text), _PIECE):
            count += len(text[start : start + _PIECE].split()) - (start > 0)
        check_size(count, MAX_WORDS, "words")


def most_rows() -> int:
    """Fewer than the corpus's limit where memory is capped: running out would end the process."""
    caps = [int(os.environ["MEM_LIMIT"])] if os.environ.get("MEM_LIMIT", "").isdecimal() else []
    if sys.platform != "win32":
        import resource

        caps += [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    return min([MAX_UNITS, *(cap // 2 // _BYTES_PER_ROW for cap in caps if cap > 0)])


def check_rows(count: int) -> None:
    check_size(count, MAX_UNITS, "rows")
    if count > (limit := most_rows()):
        raise SegexploreError(
            f"The table has more than {limit:,} rows, the limit for the memory that Python may use "
            "here. Split it, or use a larger machine."
        )
