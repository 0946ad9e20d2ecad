"""The plain grid: one text, cut along its length."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from segexplore.methods.cohesion.evidence import FEWEST_BLOCKS, order_matters
from segexplore.progress import Report
from segexplore.results.grid import main_parts
from segexplore.results.grid.fitted import GridFit
from segexplore.results.grid.grid import Grid, level_of
from segexplore.results.grid.level import FIRM, Level, Support
from segexplore.results.grid.method_choice import AUTO, fit_text
from segexplore.results.grid.method_table import Task
from segexplore.results.grid.segment import segment, segment_at
from segexplore.results.grid.settings import WITH_CUTS
from segexplore.results.remarks import Footprint
from segexplore.text.corpus import Corpus
from segexplore.text.tokenized import Span
from segexplore.text.units.grouping import grouping_by
from segexplore.text.wording import plural

# A person can take in about this many segments by this many clusters.
READABLE_SEGMENTS = 24
READABLE_CLUSTERS = 18
_MOST_SEGMENTS = 40
_MOST_CLUSTERS = 24
_NEAR = 2  # Segments this close are alike as a matter of course.
_FEW_SEGMENTS = 12  # Among so few, only direct neighbours count as near.
_WIDEST_TOLERANCE = 10  # units


class Call(NamedTuple):
    """A public function with all that follows its corpus. Refits run it, and scripts print it."""

    function: Callable[..., Grid]
    arguments: tuple[Any, ...]
    options: dict[str, Any]

    def run(self, corpus: Corpus, report: Report) -> Level:
        return level_of(self.function(corpus, *self.arguments, **self.options, progress=report))


class OneText:
    # Whether the columns are stretches of text, so that cuts, ranges and main parts make sense.
    has_cuts = True
    title_note = ""
    lists_every_segment = False

    def __init__(self, fit: GridFit) -> None:
        self.fit = fit
        self.text = fit.text
        self.settings = fit.settings

    # What it is called.

    @property
    def segment_noun(self) -> str:
        return "segment"

    @property
    def whole_label(self) -> str:
        return self.text.range_label(0, len(self.text))

    @property
    def introduction(self) -> str:
        return "The text runs from left to right, cut where its vocabulary changes"

    def full_label(self, level: Level, segment: int) -> str:
        """A segment's label where there is room for all of it."""
        return level.label("segment", segment)

    def segment_columns(self, level: Level) -> dict[str, Any]:
        """What this kind adds to the table of segments, or puts in place of a column."""
        return {} if level.cut_support is None else {"support": [np.nan, *level.cut_support]}

    def methods_sentences(self) -> list[str]:
        settings = self.settings
        said = [f"{self.fit.method.description}, with the random seed {settings.seed}."]
        if settings.embedded:
            said.append("Sentence vectors were weighed beside the words.")
        if settings.n_segments:
            said.append(f"The number of segments was fixed at {settings.n_segments}.")
        for revision in settings.revisions:
            if revision.method == WITH_CUTS:
                added = plural(len(revision.add), "cut")
                said.append(f"Editing by hand added {added} and removed {len(revision.remove)}.")
        return said

    def caveats(self, level: Level) -> list[str]:
        if self.fit.found_nothing:
            return [
                "No structure was found: no cut explains the words better than one segment does. "
                "The text may be too short or too even, or its order may not matter."
            ]
        if self.fit.was_free and len(self.text.block_edges) <= FEWEST_BLOCKS:
            return ["The text is too short to tell these cuts from chance."]
        return []

    # What it is made of.

    @property
    def column(self) -> str:
        """The column that the fit depends on, if any."""
        return ""

    @cached_property
    def walls(self) -> np.ndarray:
        return np.empty(0, dtype=np.int64)

    @cached_property
    def texts(self) -> list[Span]:
        """The texts that lie side by side, if there are several."""
        return []

    @property
    def pictures(self) -> tuple[str, ...]:
        return ("heatmap", "segments")

    @property
    def follows_criterion(self) -> bool:
        return self.fit.method.follows_criterion

    def check_has_cuts(self) -> None:
        """Raise unless the columns are stretches of text."""

    def cost_of(self, counts: np.ndarray, sizes: np.ndarray, edges: np.ndarray) -> float:
        return self.fit.criterion.cost(counts, sizes)

    def cut_strengths(self, level: Level) -> np.ndarray:
        return self.fit.criterion.segment_merge_costs(level.counts)

    def footprint_of(self, units: range) -> Footprint:
        return units

    def overlaps(self, footprint: Footprint) -> tuple[np.ndarray, float]:
        """The units that each fitted segment shares with a footprint, and the footprint's size."""
        if not isinstance(footprint, range):
            return np.zeros(len(self.fit.edges) - 1), 1
        return np.diff(self.fit.edges.clip(footprint.start, footprint.stop)), len(footprint)

    def are_apart(self, level: Level, firsts: np.ndarray) -> np.ndarray:
        """Which segments may count as parallels of each of ``firsts``."""
        text = self.text
        middles = (level.edges[:-1] + level.edges[1:]) // 2
        column = self.column or ("source" if "source" in text.units and not text.n_dated else "")
        if column:
            owners = grouping_by(text, column).codes[middles]
            if len(np.unique(owners)) > 1:
                return owners[firsts, None] != owners
        nearness = _NEAR if level.n_segments > _FEW_SEGMENTS else 1
        is_apart = np.abs(firsts[:, None] - np.arange(level.n_segments)) > nearness
        if len(text.sections) > 2:
            owners = np.searchsorted([span.start for span in text.sections], middles, side="right")
            is_apart &= owners[firsts, None] != owners
        return is_apart

    def readable(self, level: Level) -> Level:
        """The finest level that a person can take in."""
        n_segments, n_clusters = self.fit.hierarchy.sizes[self.fit.hierarchy.merges_at_step].T
        is_small = n_segments * n_clusters <= READABLE_SEGMENTS * READABLE_CLUSTERS
        is_small &= (n_clusters <= _MOST_CLUSTERS) & (n_segments <= _MOST_SEGMENTS)
        step = int(is_small.argmax())
        return level.with_count("segment", n_segments[step]).with_count("cluster", n_clusters[step])

    def main_part_cuts(self) -> main_parts.PartCuts:
        """What the band above the heatmap and the table of contents show."""
        return main_parts.best_cuts(self.fit, None)

    # How it is made again.

    def first_call(self) -> Call:
        """The call that made this fit, before any of its revisions."""
        settings = self.settings
        if not self.fit.method.seeks_cuts:
            return self._call_at(settings.given_cuts)
        return self._search_call(settings.n_segments, self.fit.vectors)

    def refitted(self, level: Level, corpus: Corpus, report: Report) -> Level:
        """Once a person has edited the cuts, those on screen stay and only the words regroup."""
        if not self.settings.has_revision(WITH_CUTS):
            return self.refitted_freely(corpus, report)
        cuts = {*level.edges[1:-1].tolist(), *self.settings.last_edit.add}
        return self._call_at(sorted(cuts)).run(corpus, report)

    def refitted_freely(self, corpus: Corpus, report: Report) -> Level:
        """As this fit was made, but with no cut added or removed by hand."""
        return self.first_call().run(corpus, report)

    def refitted_part(self, corpus: Corpus, units: slice, report: Report) -> Level:
        self.check_has_cuts()
        vectors = None if self.fit.vectors is None else self.fit.vectors[units]
        return self._search_call(None, vectors).run(corpus[units], report)

    def _search_call(self, n_segments: int | None, vectors: np.ndarray | None) -> Call:
        options = {
            "method": self.settings.requested,
            "n_segments": n_segments,
            "embeddings": vectors,
            "within": self.column or None,
            "seed": self.settings.seed,
            "effort": self.settings.effort,
        }
        return Call(segment, (), options)

    def _call_at(self, cuts: Sequence[int]) -> Call:
        options = {"within": self.column or None, "seed": self.settings.seed}
        return Call(segment_at, (list(cuts),), options)

    # How it is tested.

    @cached_property
    def method_for_samples(self) -> str:
        # Unlike passages in a random order can be cut apart again and again, which shows nothing.
        # The automatic choice tests the order first.
        if self.fit.method.seeks_cuts and order_matters(self.text, self.fit.vectors):
            return self.settings.method
        return AUTO

    def fit_sample(self, task: Task) -> GridFit:
        return fit_text(task)

    def usual_tolerance(self, refits: list[GridFit]) -> int:
        """A tenth of a usual segment, so that few cuts agree by chance."""
        lengths = np.concatenate([np.diff(fit.edges) for fit in (self.fit, *refits)])
        return int(np.clip(np.median(lengths) // 10, 1, _WIDEST_TOLERANCE))

    def with_segment_support(self, support: Support, refits: list[GridFit]) -> Support:
        cuts = self.fit.edges[1:-1, None]
        is_found = [
            (np.abs(cuts - refit.edges[1:-1]) <= support.tolerance).any(axis=1) for refit in refits
        ]
        return replace(support, cuts=tuple(np.mean(is_found, axis=0).tolist()))

    def tolerance_words(self, support: Support) -> str:
        return f"; cuts agree within {plural(support.tolerance, 'unit')}"

    def segment_claim(self, level: Level) -> str:
        """What the stability test allows one to say of the columns. Empty if nothing."""
        assert level.cut_support is not None
        # Every refit has the walls, so finding them again shows nothing.
        support = level.cut_support[~np.isin(level.edges[1:-1], self.walls)]
        n_firm = np.count_nonzero(support >= FIRM)
        if not n_firm:
            return ""
        cuts = plural(len(support), "cut")
        return f"At least {FIRM:.0%} of refits find {n_firm} of {cuts}, which you may claim."
