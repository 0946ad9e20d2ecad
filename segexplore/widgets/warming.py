"""Compiling and importing what a fit will need, while a person is still choosing a file."""

import logging
import threading
from collections.abc import Callable
from functools import cache, partial
from importlib import import_module

import numpy as np
from IPython import get_ipython

from segexplore.results.grid.segment import segment, segment_by
from segexplore.text.corpus import Corpus
from segexplore.text.words.analyzer import modernised

# Imports and the filters of warnings are not safe in two threads, so other work waits for a step's end.
between_steps = threading.RLock()


def _small_text() -> Corpus:
    random = np.random.default_rng(0)
    units = [
        [f"w{unit // 20}x{word}" for word in random.integers(6, size=10)] for unit in range(60)
    ]
    return Corpus.from_tokens(units).with_columns({"part": np.arange(60) // 10})


def _fit(method: str) -> None:
    segment(_small_text(), method=method, effort=0.1, progress=False).main_parts()


STEPS: list[Callable[[], object]] = [
    partial(_fit, "grid"),
    partial(_fit, "cohesion"),
    lambda: segment_by(_small_text(), "part", effort=0.1, progress=False),
    partial(modernised, "greatest"),  # This loads the dictionary.
    partial(import_module, "sklearn.decomposition"),
    partial(import_module, "scipy.signal"),
]


@cache
def start_warming() -> None:
    """It runs once, and ends early if a notebook's cell is run."""
    is_stopped = threading.Event()

    def stop(_: object) -> None:
        is_stopped.set()
        with between_steps:
            pass

    def run() -> None:
        for step in STEPS:
            # The pause lets waiting work have the lock first.
            if is_stopped.wait(0.1):
                return
            with between_steps:
                try:
                    step()
                except Exception:  # The real fit will meet the same fault, and show it.
                    logging.getLogger("segexplore").debug("Warming failed", exc_info=True)

    if shell := get_ipython():
        shell.events.register("pre_run_cell", stop)
        threading.Thread(target=run, daemon=True).start()
