"""Fitting a shelf of texts at once."""

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from inspect import signature
from typing import Any

from segexplore.errors import SegexploreError, SegexploreWarning
from segexplore.parallel import in_parallel
from segexplore.progress import Progress
from segexplore.results.grid.grid import Grid, level_of
from segexplore.results.grid.segment import segment
from segexplore.text.corpus import Corpus, text_of
from segexplore.text.units.columns import as_list


def segment_many(
    corpora: Iterable[Corpus] | Mapping[Any, Corpus],
    *,
    n_jobs: int | None = None,
    progress: Progress = True,
    **options: Any,
) -> list[Grid | SegexploreError] | dict[Any, Grid | SegexploreError]:
    """Fit many corpora in parallel, each as `segment` would with these options.

    Parameters
    ----------
    n_jobs
        Worker processes. By default all cores, or the workers of the backend chosen with
        ``joblib.parallel_config``, such as ``"dask"``.

    Returns
    -------
    list or dict
        The grids, in order or under the same keys. A corpus that fails has its error in its
        place, and a warning names it.
    """
    if isinstance(corpora, Corpus):
        raise SegexploreError("segment_many takes a list of corpora. For one, use sx.segment.")
    # A misspelt option then fails once, here, and not in each worker.
    signature(segment).bind(None, **options)
    named = dict(
        corpora if isinstance(corpora, Mapping) else enumerate(as_list("corpora", corpora))
    )
    jobs = [(corpus, options) for corpus in named.values()]
    results = dict(zip(named, in_parallel(_attempt, jobs, n_jobs, progress), strict=True))
    for name, result in results.items():
        if isinstance(result, SegexploreError):
            warnings.warn(f"Corpus {name!r} failed: {result}", SegexploreWarning, stacklevel=2)
        else:  # The grid shares the caller's corpus, and lets go of the worker's copy.
            level = level_of(result)
            text = text_of(named[name]).with_dates_of_texts(level.text.dates_are_of_texts)
            fit = replace(level.fit, text=text)
            results[name] = Grid(replace(level, fit=fit))
    return results if isinstance(corpora, Mapping) else list(results.values())


def _attempt(corpus: Corpus, options: dict[str, Any]) -> Grid | SegexploreError:
    try:
        grid = segment(corpus, progress=False, **options)
    except SegexploreError as error:
        return error
    except Exception as error:  # Even a bug or a lack of memory must not lose the other grids.
        return SegexploreError(f"{type(error).__name__}: {error}")
    if grid.interrupted:
        raise KeyboardInterrupt
    return grid
