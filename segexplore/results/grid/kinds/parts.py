"""A grid of main parts: the few large parts that were chosen from a finer fit."""

from itertools import pairwise
from typing import Any

import numpy as np

from segexplore.methods.parts import SAME_PLACE, Margin
from segexplore.progress import Report
from segexplore.results.grid import main_parts
from segexplore.results.grid.fitted import GridFit
from segexplore.results.grid.kinds.one_text import READABLE_CLUSTERS, OneText
from segexplore.results.grid.kinds.texts import SeveralTexts
from segexplore.results.grid.level import Level
from segexplore.results.grid.method_table import Task
from segexplore.results.grid.settings import MAIN_PARTS, WITH_CUTS
from segexplore.text.corpus import Corpus


class MainParts(OneText):
    title_note = "main parts"
    lists_every_segment = True

    def segment_columns(self, level: Level) -> dict[str, Any]:
        columns: dict[str, Any] = {}
        if self.fit.margins:
            margins = [self.fit.margins[edge - 1] for edge in level.segment_edges[1:-1]]
            leads = [np.nan if margin.lead is None else margin.lead for margin in margins]
            columns["margin"] = [np.nan, *leads]
            columns["rival"] = [[], *(list(margin.alternative) for margin in margins)]
        spans = pairwise(level.edges.tolist())
        parts = [main_parts.part_of(self.fit, *span, Margin(None)) for span in spans]
        columns["sentence"] = [part.sentence for part in parts]
        return columns | super().segment_columns(level)

    def methods_sentences(self) -> list[str]:
        choice = main_parts.how_chosen(self.fit)
        return [*super().methods_sentences(), choice, self.settings.reason]

    @property
    def follows_criterion(self) -> bool:
        return False

    def readable(self, level: Level) -> Level:
        return level.at_step(0).with_count("cluster", READABLE_CLUSTERS)

    def main_part_cuts(self) -> main_parts.PartCuts:
        return main_parts.PartCuts(self.fit.edges, list(self.fit.margins))

    def refitted(self, level: Level, corpus: Corpus, report: Report) -> Level:
        refit = super().refitted(level, corpus, report)
        if self.settings.has_revision(WITH_CUTS):
            return main_parts.main_parts(refit, refit.n_segments)
        return refit

    def refitted_freely(self, corpus: Corpus, report: Report) -> Level:
        return self._parts_of(super().refitted_freely(corpus, report))

    def refitted_part(self, corpus: Corpus, units: slice, report: Report) -> Level:
        return main_parts.main_parts(super().refitted_part(corpus, units, report), None)

    def fit_sample(self, task: Task) -> GridFit:
        """A cut comes back only if it is again one of the main parts."""
        return self._parts_of(Level.finest(super().fit_sample(task))).fit

    def usual_tolerance(self, refits: list[GridFit]) -> int:
        return max(1, round(SAME_PLACE * len(self.text)))

    def _parts_of(self, level: Level) -> Level:
        """As many parts as were asked for before, as far as the new fit has the cuts for them."""
        for revision in self.settings.revisions:
            if revision.method == MAIN_PARTS:
                count = revision.n and min(revision.n, level.n_segments)
                level = main_parts.main_parts(level, count and max(count, level.fewest("segment")))
        return level


class MainPartsOfTexts(MainParts, SeveralTexts):
    """The main parts of several texts keep the walls between them."""
