"""What any segmenter should beat: no cuts, equal slices, and our own main parts."""

import warnings
from dataclasses import replace

from segexplore.errors import SegexploreError
from segexplore.parallel import in_parallel
from segexplore.progress import Progress
from segexplore.results.comparison.forms import Placed
from segexplore.results.comparison.study import (
    EQUAL_SLICES,
    MAIN_PARTS,
    NO_CUTS,
    ComparedText,
    Entries,
)
from segexplore.results.grid.segment import segment


def with_plain_baselines(entries: Entries) -> Entries:
    """There are as many slices as the reference has segments, or else as the systems have."""
    slices = []
    for text in entries.texts:
        reference = text.placed.get(entries.reference or "")
        models = [reference] if reference else [*text.placed.values()]
        count = round(sum(len(model.cuts) + 1 for model in models) / len(models))
        slices.append(Placed(tuple(part * len(text) // count for part in range(1, count))))
    uncut = _with_baseline(entries, NO_CUTS, [Placed(())] * len(entries.texts))
    return _with_baseline(uncut, EQUAL_SLICES, slices)


def with_main_parts(entries: Entries, n_jobs: int | None, progress: Progress) -> Entries:
    jobs = [(text, entries.language) for text in entries.texts]
    found = in_parallel(_main_parts, jobs, n_jobs, progress, unless_configured=1)
    return _with_baseline(entries, MAIN_PARTS, list(found))


def _main_parts(text: ComparedText, language: str) -> Placed:
    try:
        with warnings.catch_warnings(action="ignore"):
            grid = segment(text.corpus(language), progress=False)
    except SegexploreError:  # A text with no counted word has no parts.
        return Placed(())
    if grid.interrupted:
        raise KeyboardInterrupt
    return Placed(tuple(grid.main_parts().boundaries.tolist()))


def _with_baseline(entries: Entries, name: str, placed: list[Placed]) -> Entries:
    """A system of the user's that has this name stands in its place."""
    if name in (*entries.systems, *entries.baselines):
        return entries
    texts = [
        ComparedText(text.name, text.target, {**text.placed, name: own})
        for text, own in zip(entries.texts, placed, strict=True)
    ]
    return replace(entries, texts=tuple(texts), baselines=(*entries.baselines, name))
