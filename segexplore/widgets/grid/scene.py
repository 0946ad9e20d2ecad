"""All that a grid explorer shows at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from segexplore.results.evaluation import Scores, evaluate
from segexplore.results.grid.level import Level
from segexplore.text.corpus import Corpus, text_of
from segexplore.text.cuts import section_cuts
from segexplore.text.tokenized import Span
from segexplore.views.heatmap import Focus


@dataclass(frozen=True)
class Selection:
    """What is selected in a grid explorer. ``cut`` is an index into ``grid.boundaries``."""

    segment: int | None = None
    cluster: int | None = None
    term: str | None = None
    cut: int | None = None


class Anchor(NamedTuple):
    """A selection in units and terms, which mean the same at every level."""

    unit: int | None = None
    cluster_term: int | None = None
    term: int | None = None
    at_cut: bool = False  # the cut before ``unit``, while there is one
    at_unit: bool = False  # the passage itself, not just its segment


NOTHING = Anchor()


@dataclass(frozen=True, eq=False)
class Scene:
    level: Level
    # The corpus with the vocabulary edits that wait for a refit.
    corpus: Corpus
    anchor: Anchor = NOTHING
    window: Span | None = None
    measure: str = "cmi"
    # Where this text starts in the one that the explorer was opened on.
    offset: int = 0
    others: Mapping[str, np.ndarray] = field(default_factory=dict)
    reference: str = "sections"
    tolerance: int = 2

    @cached_property
    def focus(self) -> Focus:
        level, anchor = self.level, self.anchor
        segment = None if anchor.unit is None else level.segment_at(anchor.unit)
        cluster = (
            None if anchor.cluster_term is None else int(level.cluster_of[anchor.cluster_term])
        )
        if anchor.at_cut and segment and level.edges[segment] == anchor.unit:
            return Focus(cut=segment - 1, window=self.window)
        return Focus(segment, cluster, anchor.term, window=self.window)

    @property
    def pending_edits(self) -> tuple[str, ...]:
        return text_of(self.corpus).edits[len(self.level.text.edits) :]

    @cached_property
    def strips(self) -> dict[str, np.ndarray]:
        """The cuts of each segmentation that is being compared."""
        contents = self.level.text
        sections = {"sections": section_cuts(contents)} if len(contents.sections) > 1 else {}
        return {"this grid": self.level.edges[1:-1], **sections, **self.others}

    @property
    def reference_name(self) -> str:
        return self.reference if self.reference in self.strips else "this grid"

    @cached_property
    def scores(self) -> dict[str, Scores]:
        gold, size = self.strips[self.reference_name], len(self.level.text)
        return {
            name: evaluate(cuts, gold, n_units=size, tolerance=self.tolerance)
            for name, cuts in self.strips.items()
            if name != self.reference_name and size > 1
        }
