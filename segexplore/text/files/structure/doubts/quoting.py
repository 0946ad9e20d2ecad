"""A line as a doubt quotes it."""

_QUOTED = 50  # A doubt quotes at most this many characters of a line.


def opening_of(line: str) -> str:
    line = " ".join(line.split())
    return line if len(line) <= _QUOTED else f"{line[:_QUOTED].rsplit(' ', 1)[0]}…"
