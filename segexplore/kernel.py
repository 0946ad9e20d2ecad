"""How the inner loops are compiled."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import numba
from numba.core import event
from numba.core.cpu import CPUTargetOptions

from segexplore.progress import Report

_Function = TypeVar("_Function", bound=Callable[..., Any])


def kernel(function: _Function) -> _Function:
    """Compile on first use, and keep the machine code on disk if any folder will take it."""
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy"}
    try:
        return cast(_Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:
        # Neither the install nor the home folder can be written, so nothing is cached.
        return cast(_Function, numba.njit(**options)(function))


def helper(function: _Function) -> _Function:
    """A part of a kernel, inlined into it. It may not make arrays, so it counts no references."""
    options: dict[str, Any] = {"forceinline": True, "error_model": "numpy"}
    # This option of numba's is private. Without it, only speed is lost.
    if hasattr(CPUTargetOptions, "_nrt"):
        options["_nrt"] = False
    return cast(_Function, numba.njit(**options)(function))


@contextmanager
def announcing_compilation(report: Report) -> Iterator[None]:
    class Announcer(event.Listener):
        def on_start(self, _: event.Event) -> None:
            report(0.0, "Compiling (first run only)")

        def on_end(self, _: event.Event) -> None:
            pass

    with event.install_listener("numba:compile", Announcer()):
        yield
