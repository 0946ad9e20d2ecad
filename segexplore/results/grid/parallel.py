"""Running fits through joblib."""

from collections.abc import Callable, Iterator
from typing import Any

import joblib

from segexplore.progress import Progress, reporting


def in_parallel(
    function: Callable[..., Any],
    jobs: list[tuple[Any, ...]],
    n_jobs: int | None,
    progress: Progress,
    prefer: str | None = None,
) -> Iterator[Any]:
    if n_jobs is None:
        n_jobs = joblib.parallel.get_active_backend()[1] or -1
    parallel = joblib.Parallel(n_jobs=n_jobs, return_as="generator", max_nbytes=None, prefer=prefer)
    with reporting(progress) as report:
        report(0.0, "Fitting")
        for done, result in enumerate(parallel(joblib.delayed(function)(*job) for job in jobs), 1):
            report(done / len(jobs), "Fitting")
            yield result
