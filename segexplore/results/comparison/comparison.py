"""The public face of a comparison."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from segexplore.errors import SegexploreError
from segexplore.results.comparison.methods_text import comparison_methods
from segexplore.results.comparison.study import Problem, Study
from segexplore.results.comparison.tables import disagreements_table
from segexplore.text.wording import plural

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PROBLEMS_SHOWN = 3


class Comparison:
    """Several segmentations of many texts, scored. Made by `segexplore.compare`."""

    def __init__(self, _study: Study, /) -> None:
        if not isinstance(_study, Study):
            raise SegexploreError("Make a comparison with sx.compare, or open one with sx.load.")
        self._study = _study

    @property
    def scores(self) -> pd.DataFrame:
        """A row for each ``text`` and ``system``, the baselines included.

        Against the reference: ``pk`` and ``window_diff`` (lower is better), ``boundary_similarity``,
        and the ``precision``, ``recall`` and ``f1`` of exact matches. With no reference:
        ``cohesion``, which is 0.5 by chance and 1 at best. ``mean_length`` is in units, and
        ``n_inside`` counts the boundaries that fell inside a unit.
        """
        return self._study.entries.scores.copy()

    @property
    def summary(self) -> pd.DataFrame:
        """A row for each system, with the means of `scores`.

        For ``pk`` and each other measure, ``pk_low`` and ``pk_high`` are its 95% interval over the
        texts, and ``pk_p`` is from a paired test against the best system. Both need four texts.
        """
        return self._study.entries.summary.copy()

    @property
    def agreement(self) -> float:
        """Fleiss' pi on boundary similarity, among the systems that you gave (Fournier 2013)."""
        return self._study.entries.agreement

    @property
    def disagreements(self) -> pd.DataFrame:
        """A row for each place where your systems differ, with any ``verdict`` and ``note``.

        The place is before ``unit``. ``cut_by`` and ``not_cut_by`` list systems, and ``before``
        and ``after`` are the two passages.
        """
        return disagreements_table(self._study)

    @property
    def problems(self) -> pd.DataFrame:
        """What could not be scored, and chunks that leave text out or are not in it."""
        return pd.DataFrame(list(self._study.entries.problems), columns=list(Problem._fields))

    def plot(
        self,
        *,
        width: float = 170,
        height: float | None = None,
        greyscale: bool = False,
        title: str | None = None,
    ) -> "Figure":
        """The means with their intervals, as a matplotlib figure. The options are `Grid.plot`'s."""
        from segexplore.figures.printing import PrintOptions, plot_of

        return plot_of(self._study, PrintOptions(width, height, greyscale=greyscale, title=title))

    def methods_record(self) -> str:
        """A methods paragraph with its references."""
        return comparison_methods(self._study.entries)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the texts, the segmentations and your verdicts to one ``.segx`` file."""
        from segexplore.storage.segx import save

        return save(self, path)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Comparison):
            return NotImplemented
        return self.scores.equals(other.scores) and self.disagreements.equals(other.disagreements)

    def __hash__(self) -> int:
        return hash(self._study.entries.systems)

    def __repr__(self) -> str:
        entries = self._study.entries
        against = f", against “{entries.reference}”" if entries.reference else ""
        measures = ["pk", "window_diff", "boundary_similarity", "f1"] if against else ["cohesion"]
        table = self.summary[["n_texts", *measures, "n_segments", "n_inside"]].rename_axis(None)
        lines = [
            f"Comparison of {plural(len(entries.systems), 'system')} on {plural(len(entries.texts), 'text')}{against}",
            *table.round(3).to_string(na_rep="–").splitlines(),
        ]
        if not np.isnan(self.agreement):
            lines.append(f"agreement: {self.agreement:.3f}")
        lines += [f"problem: {problem}" for problem in entries.problems[:_PROBLEMS_SHOWN]]
        if len(entries.problems) > _PROBLEMS_SHOWN:
            lines.append(f"and {len(entries.problems) - _PROBLEMS_SHOWN:,} more problems")
        return "\n  ".join(lines)


def study_of(comparison: Comparison) -> Study:
    """The inside of a comparison, for this package's other layers."""
    if not isinstance(comparison, Comparison):
        raise SegexploreError(
            f"Expected a Comparison from sx.compare, not {type(comparison).__name__}."
        )
    return comparison._study
