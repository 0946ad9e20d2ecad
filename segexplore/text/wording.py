"""Counts and calls in words, for messages, labels and scripts."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def readable_number(value: float) -> str:
    """A small number keeps one decimal, and a large one none."""
    return f"{value:,.{1 if 0 < value < 10 else 0}f}"


def listed(names: Sequence[str] | np.ndarray, most: int = 6) -> str:
    """The first few names, and how many more there are."""
    first = ", ".join(names[:most])
    return f"{first} and {len(names) - most:,} more" if len(names) > most else first


def written_call(method: str, /, *arguments: Any, **options: Any) -> str:
    """A method call as Python that needs no import, such as ``.ignore('Darcy')``."""
    written = [repr(_built_in(argument)) for argument in arguments]
    written += [f"{name}={_built_in(value)!r}" for name, value in options.items()]
    return f".{method}({', '.join(written)})"


def _built_in(value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, Mapping):
        return {_built_in(key): _built_in(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return tuple(map(_built_in, value))
    if isinstance(value, list):
        return list(map(_built_in, value))
    return value
