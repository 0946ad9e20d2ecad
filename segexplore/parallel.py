"""Running jobs through joblib, so that all cores, or the workers of a cluster, share them."""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from segexplore.memory import MB, memory
from segexplore.progress import Progress, reporting

# With fewer characters, starting the workers takes as long as they save.
_WORTH_SHARING = 20_000_000
_PER_WORKER = 1000 * MB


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
    if n_jobs is None:
        n_jobs = _configured_jobs() or unless_configured
    with reporting(progress) as report:
        report(0.0, stage)
        for done, result in enumerate(_results(function, jobs, n_jobs, prefer), 1):
            report(done / len(jobs), stage)
            yield result


def shared_if_large(
    function: Callable[..., Any], jobs: Iterable[tuple[Any, ...]], n_characters: int
) -> Iterator[Any]:
    """The results in order. A small text is done in this process, unless joblib is configured."""
    n_jobs = _configured_jobs() or 1
    if not _configured_jobs() and n_characters >= _WORTH_SHARING:
        n_jobs = affordable_jobs(_PER_WORKER)
    return _results(function, jobs, n_jobs, None)


def affordable_jobs(bytes_each: int) -> int:
    """One for each core, as far as the memory allows."""
    import joblib

    return int(max(1, min(joblib.cpu_count(), memory().spare // max(1, bytes_each))))


def _configured_jobs() -> int | None:
    # Nobody can have configured joblib without importing it, and that takes a while.
    joblib = sys.modules.get("joblib")
    if joblib is None:
        return None
    backend, n_jobs = joblib.parallel.get_active_backend()
    is_cluster = backend.default_n_jobs != 1  # Naming Dask is enough to ask for all its workers.
    return int(n_jobs or backend.default_n_jobs) if n_jobs or is_cluster else None


def _results(
    function: Callable[..., Any], jobs: Iterable[tuple[Any, ...]], n_jobs: int, prefer: str | None
) -> Iterator[Any]:
    if n_jobs == 1:
        yield from (function(*job) for job in jobs)
        return
    import joblib

    parallel = joblib.Parallel(n_jobs=n_jobs, return_as="generator", max_nbytes=None, prefer=prefer)
    yield from parallel(joblib.delayed(function)(*job) for job in jobs)
