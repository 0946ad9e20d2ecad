"""The errors and warnings that a user's input can cause, and the checks that raise them."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any


class SegexploreError(ValueError):
    """The input cannot be used. The message names the cause and the cure."""

    def __init__(self, cause: object = "", in_python: str = "") -> None:
        # A screen shows the cause alone, because its user may have no Python to cure it with.
        super().__init__(f"{cause} {in_python}".strip())
        self._cause = str(cause)


class SegexploreWarning(UserWarning):
    """The work went on, but something was left out or cut short."""


class OutOfRangeError(SegexploreError, IndexError):
    """A unit, segment, cluster or topic number that does not exist."""


class OptionError(SegexploreError):
    """One option of reading or fitting would cure it. Python and a screen each say how to set it."""

    def __init__(self, cause: str, option: str = "", in_python: str = "") -> None:
        super().__init__(cause, in_python)
        self.option = option


class BadValueError(SegexploreError):
    """An option has a value that it cannot take. A screen calls the option by its control's label."""

    def __init__(self, option: str, demand: str = "", in_python: str = "") -> None:
        super().__init__(f"{option} {demand}", in_python)
        self.option = option
        self.demand = demand


def check_integer(name: str, value: Any, low: int, high: int | None = None, why: str = "") -> int:
    is_integer = isinstance(value, Integral) and not isinstance(value, bool)
    if not is_integer or int(value) < low or (high is not None and int(value) > high):
        wanted = f"of at least {low}" if high is None else f"from {low} to {high}"
        raise BadValueError(name, f"must be a whole number {wanted}, not {value!r}.", why.strip())
    return int(value)


def check_seed(value: Any) -> int:
    return check_integer("seed", value, 0, 2**63 - 2)


def check_index(name: str, value: Any, count: int) -> int:
    if not isinstance(value, int | Integral) or not 0 <= int(value) < count:
        raise OutOfRangeError(f"There is no {name} {value!r}: choose from 0 to {count - 1}.")
    return int(value)


def check_number(name: str, value: Any, low: float, high: float = math.inf) -> float:
    if not isinstance(value, Real) or not math.isfinite(value) or not low <= float(value) <= high:
        wanted = f"of at least {low}" if high == math.inf else f"from {low} to {high}"
        raise BadValueError(name, f"must be a number {wanted}, not {value!r}.")
    return float(value)


def check_choice(name: str, value: Any, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        listed = ", ".join(map(repr, choices))
        raise BadValueError(name, f"must be one of {listed}, not {value!r}.")
    return str(value)
