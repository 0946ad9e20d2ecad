"""Naming the language of a text."""

from collections.abc import Sequence

from segexplore.errors import SegexploreError


def resolve_language(language: str, texts: Sequence[str]) -> str:
    if not isinstance(language, str) or not language.strip():
        raise SegexploreError(f'language must be a name such as "french", not {language!r}.')
    return language.strip().lower()
