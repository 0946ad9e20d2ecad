"""The public face of topics across cases."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from segexplore.errors import SegexploreError, check_index
from segexplore.methods.intervals import rate_interval
from segexplore.results.methods_text import topics_methods
from segexplore.results.topics.across_cases import CaseFit
from segexplore.results.topics.with_topics import WithTopics
from segexplore.text.units.grouping import grouping_by
from segexplore.text.units.samples import samples_of
from segexplore.text.wording import plural

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LISTED = 12


class Topics(WithTopics[CaseFit]):
    """Topics across interviews, answers or books. Made by `segexplore.find_topics`."""

    def __init__(self, _fit: CaseFit, /) -> None:
        if not isinstance(_fit, CaseFit):
            raise SegexploreError(
                "Make topics with sx.find_topics(corpus), or open them with sx.load."
            )
        super().__init__(_fit)

    @property
    def topics(self) -> pd.DataFrame:
        """A row per topic, as `Timeline.topics`; with ``n_cases``, and its ``largest_case_share`` of words."""
        numbers = range(self.n_topics)
        return super().topics.assign(
            n_cases=[self._fit.n_cases(number) for number in numbers],
            largest_case_share=[self._fit.largest_case(number)[1] for number in numbers],
        )

    def documents(self, topic: int) -> pd.DataFrame:
        """The units of a topic."""
        units = self._fit.documents(check_index("topic", topic, self.n_topics))
        return self._fit.text.units.iloc[units].rename_axis("unit").copy()

    def by(self, column: str | None = None) -> pd.DataFrame:
        """A row per value of a column, or per case, and ``topic`` that occur together.

        ``n_documents`` are the value's in that topic, and ``share`` is their part of all that the
        value has in any topic. ``low`` and ``high`` are its 95% interval, from whole samples; with
        fewer than four, there is none. ``n_words`` are the running words of those documents.
        """
        fit = self._fit
        grouping = fit.cases if column is None else grouping_by(fit.text, column)
        is_member = np.zeros(fit.shares.shape, dtype=bool)
        for topic in range(self.n_topics):
            is_member[fit.documents(topic), topic] = True
        placed = np.flatnonzero(is_member.any(axis=1))
        sizes = np.diff(fit.text.tokens.offsets)
        rows = []
        for code, units in pd.Series(placed).groupby(grouping.codes[placed]):
            samples = np.unique(samples_of(fit.text).codes[units], return_inverse=True)[1]
            for topic in np.flatnonzero(is_member[units].any(axis=0)).tolist():
                own = is_member[units, topic]
                interval = np.minimum(
                    1, rate_interval(np.bincount(samples, own), np.bincount(samples))
                )
                rows.append((code, topic, own.sum(), own.mean(), *interval, sizes[units] @ own))
        codes, *columns = map(np.array, zip(*rows, strict=True))
        names = ("topic", "n_documents", "share", "low", "high", "n_words")
        return grouping.table(codes, dict(zip(names, columns, strict=True)))

    def plot(
        self,
        *,
        width: float = 170,
        height: float | None = None,
        rows: int | Iterable[int] | None = None,
        themes: Mapping[str, str] | None = None,
        greyscale: bool = False,
        title: str | None = None,
    ) -> "Figure":
        """The topics by the cases, as a matplotlib figure. The options are those of `Timeline.plot`."""
        from segexplore.figures.printing import PrintOptions, plot_of

        return plot_of(self._fit, PrintOptions(width, height, rows, None, themes, greyscale, title))

    def methods_record(self) -> str:
        """A methods paragraph with its references, followed by every setting."""
        return topics_methods(self._fit)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Topics):
            return NotImplemented
        return self.corpus == other.corpus and self.topics.equals(other.topics)

    def __hash__(self) -> int:
        return hash((self.n_topics, len(self._fit.text)))

    def __repr__(self) -> str:
        fit = self._fit
        cases = plural(len(fit.table.codes), fit.case_noun)
        lines = [f"{plural(self.n_topics, 'topic')} across {cases} (by {fit.cases.column})"]
        lines += [*(f"left out: {what}" for what in fit.left_out()), *fit.caveats()]
        for topic in range(min(self.n_topics, _LISTED)):
            lines.append(f"{topic:>3}  {fit.marked_title(topic)}: {fit.spread(topic)}")
        return "\n  ".join([*lines, "…"] if self.n_topics > _LISTED else lines)


def case_fit_of(topics: Topics) -> CaseFit:
    """The inside of some topics, for this package's other layers."""
    if not isinstance(topics, Topics):
        raise SegexploreError(f"Expected Topics from sx.find_topics, not {type(topics).__name__}.")
    return topics._fit
