"""Running jobs through joblib, so that all cores, or the workers of a cluster, share them."""

from collections.abc import Callable, Iterator
from typing import Any

from segexplore.progress import Progress, reporting


def in_parallel(
    function: Callable[..., Any],
    jobs: list[tuple[Any, ...]],
    n_jobs: int | None,
    progress: Progress,
    prefer: str | None = None,
    *,
    stage: str = "Fitting",
    unless_configured: int = -1,
) -> Iterator[Any]:
    """With no ``n_jobs``, those of ``joblib.parallel_config`` work, or else ``unless_configured``."""
    import joblib

    if n_jobs is None:
        n_jobs = joblib.parallel.get_active_backend()[1] or unless_configured
    parallel = joblib.Parallel(n_jobs=n_jobs, return_as="generator", max_nbytes=None, prefer=prefer)
    with reporting(progress) as report:
        report(0.0, stage)
        for done, result in enumerate(parallel(joblib.delayed(function)(*job) for job in jobs), 1):
            report(done / len(jobs), stage)
            yield result
