"""Reporting how far a long job has come."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from markupsafe import Markup

Report = Callable[[float, str], None]
Progress = bool | Report

_BAR = Markup('<progress value="{}" max="100"></progress> {}…')


def silent(fraction: float, stage: str) -> None:
    """Report to nobody."""


def in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


@contextmanager
def reporting(progress: Progress) -> Iterator[Report]:
    """Turn a ``progress=`` argument into a function of the share done and the stage's name."""
    if not isinstance(progress, bool) and callable(progress):
        yield progress
    elif not progress:
        yield silent
    else:
        with _notebook_bar() if in_notebook() else _terminal_bar() as report:
            yield report


@contextmanager
def _notebook_bar() -> Iterator[Report]:
    """Plain output. A widget would stay in the saved notebook, and show as an error on reload."""
    from IPython.display import DisplayHandle

    handle = DisplayHandle()
    shown = ""

    def report(fraction: float, stage: str) -> None:
        nonlocal shown
        bar = str(_BAR.format(round(100 * fraction), stage))
        if bar != shown:
            (handle.update if shown else handle.display)({"text/html": bar}, raw=True)
            shown = bar

    try:
        yield report
    finally:
        if shown:
            handle.update({"text/html": "", "text/plain": ""}, raw=True)


@contextmanager
def _terminal_bar() -> Iterator[Report]:
    from tqdm import tqdm

    shown = ""
    with tqdm(total=100, leave=False, bar_format="{l_bar}{bar}| {elapsed}") as bar:

        def report(fraction: float, stage: str) -> None:
            nonlocal shown
            if stage != shown:
                bar.set_description(stage)
                shown = stage
            bar.update(max(0, round(100 * fraction) - bar.n))

        yield report
