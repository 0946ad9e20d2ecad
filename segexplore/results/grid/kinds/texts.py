"""A grid of several texts side by side. They share the word groups, and a wall parts each two."""

from functools import cached_property
from itertools import pairwise

import numpy as np

from segexplore.results.grid import main_parts
from segexplore.results.grid.kinds.one_text import OneText
from segexplore.results.grid.level import Level
from segexplore.text.tokenized import Span
from segexplore.text.units.grouping import grouping_by, interleaving_notice, walls_of


class SeveralTexts(OneText):
    @property
    def introduction(self) -> str:
        return "Each text runs from left to right, cut where its vocabulary changes"

    def methods_sentences(self) -> list[str]:
        return [
            *super().methods_sentences(),
            f"No fitted segment crosses a change of “{self.column}”.",
        ]

    def caveats(self, level: Level) -> list[str]:
        said = super().caveats(level)
        if notice := interleaving_notice(self.text, self.column):
            said.append(notice)
        # An earlier release could save such a level.
        if not np.isin(self.walls, level.edges).all():
            said.append("At this saved level, some texts are merged. More detail parts them.")
        return said

    @property
    def column(self) -> str:
        return self.settings.within

    @cached_property
    def walls(self) -> np.ndarray:
        return walls_of(self.text, self.column)

    @cached_property
    def texts(self) -> list[Span]:
        grouping = grouping_by(self.text, self.column)
        counted_before = self.text.tokens.counted_before
        texts = []
        for start, stop in pairwise([0, *self.walls.tolist(), len(self.text)]):
            first_with_words = np.searchsorted(counted_before, counted_before[start], "right") - 1
            texts.append(Span(grouping.names[grouping.codes[first_with_words]], start, stop))
        return texts

    @property
    def pictures(self) -> tuple[str, ...]:
        return ("heatmap", "panels", "segments") if len(self.texts) > 1 else super().pictures

    def main_part_cuts(self) -> main_parts.PartCuts:
        if len(self.texts) > main_parts.MOST_PARTS:
            return main_parts.no_cuts(self.fit)
        return super().main_part_cuts()
