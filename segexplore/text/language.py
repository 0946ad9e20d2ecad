"""Naming the language of a text."""

from collections.abc import Sequence
from difflib import get_close_matches

import stop_words

from segexplore.errors import SegexploreError

_NAMES = {**stop_words.LANGUAGE_MAPPING, "no": "norwegian", "nn": "norwegian", "la": "latin"}
_NAMES |= dict.fromkeys(["wuu", "yue"], "chinese")
_SAMPLE = 60  # units, spread over the text


def resolve_language(language: str, texts: Sequence[str]) -> str:
    if not isinstance(language, str) or not language.strip():
        raise SegexploreError(f'language must be a name such as "french", not {language!r}.')
    name = language.strip().lower()
    if name == "auto":
        import py3langid

        step = max(1, len(texts) // _SAMPLE)
        sample = " ".join(text[: max(400, 20_000 // len(texts))] for text in texts[::step])
        name = py3langid.classify(sample)[0] if any(map(str.isalpha, sample)) else "en"
    elif name not in _NAMES.values() and (near := get_close_matches(name, _NAMES.values(), 1, 0.9)):
        raise SegexploreError(f"There is no language {language!r}. Did you mean {near[0]!r}?")
    return _NAMES.get(name, name)


def language_code(language: str) -> str:
    return next((code for code, name in _NAMES.items() if name == language), "en")
