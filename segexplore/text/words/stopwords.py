"""Words that carry grammar and no subject. Ready-made lists also drop "state", "work" and "time"."""

from functools import cache
from importlib.resources import files
from string import ascii_lowercase

_FOLDER = files("segexplore.text.words") / "stop_words"


@cache
def ready_made_languages() -> list[str]:
    return sorted(path.name.removesuffix(".txt").replace("-", " ") for path in _FOLDER.iterdir())


@cache
def default_stopwords(language: str) -> frozenset[str]:
    """The stop words of a language; none if we do not know it."""
    if language not in ready_made_languages():
        return frozenset()
    words = (_FOLDER / f"{language.replace(' ', '-')}.txt").read_text(encoding="utf-8").split()
    # Single letters are initials and the remains of elisions.
    return frozenset([*words, *ascii_lowercase])
