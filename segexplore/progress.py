"""Reporting how far a long job has come."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Report = Callable[[float, str], None]
Progress = bool | Report


def silent(fraction: float, stage: str) -> None:
    """Report to nobody."""


@contextmanager
def reporting(progress: Progress) -> Iterator[Report]:
    """Turn a ``progress=`` argument into a function of the share done and the stage's name."""
    if not isinstance(progress, bool) and callable(progress):
        yield progress
        return
    if not progress:
        yield silent
        return

    from tqdm.auto import tqdm

    with tqdm(total=100, leave=False, bar_format="{l_bar}{bar}| {elapsed}") as bar:

        def report(fraction: float, stage: str) -> None:
            if bar.desc != f"{stage}: ":
                bar.set_description(stage)
            bar.update(max(0, round(100 * fraction) - bar.n))

        yield report
        # A notebook keeps an unfinished bar on screen, in red.
        bar.update(100 - bar.n)
