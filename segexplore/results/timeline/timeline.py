"""The public face of a segmented collection."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from segexplore.errors import SegexploreError, check_index
from segexplore.methods.topics.scores import SCORED_KEYWORDS
from segexplore.progress import reporting
from segexplore.results.methods_text import timeline_methods
from segexplore.results.timeline.fitted import TopicFit
from segexplore.results.timeline.lines import point_of
from segexplore.results.timeline.period_starts import PeriodStart, period_start
from segexplore.results.topics.with_topics import WithTopics
from segexplore.text.units.dates import calendar_periods
from segexplore.text.units.grouping import grouping_by
from segexplore.text.units.samples import samples_of
from segexplore.text.wording import plural

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SLOW = 15_000  # From this many documents on, cutting takes seconds.


class Timeline(WithTopics[TopicFit]):
    """Topics over time, each cut into segments with keywords.

    Made by `segexplore.segment_topics`. A timeline never changes: its methods return new ones.
    """

    def __init__(self, _fit: TopicFit, /) -> None:
        if not isinstance(_fit, TopicFit):
            raise SegexploreError(
                "Make a timeline with sx.segment_topics(corpus), or open one with sx.load."
            )
        super().__init__(_fit)

    @property
    def n_undated(self) -> int:
        """How many documents are left out for want of a date."""
        text = self._fit.text
        return len(text) - text.n_dated

    def shares(self, freq: str | None = None) -> pd.DataFrame:
        """Periods x topics: the mean of ``doc_topics`` in each period that has documents.

        ``freq`` is a pandas period, such as ``"Y"``, ``"Q"``, ``"M"``, ``"W"`` or ``"10Y"``. By
        default it is the longest of year, month, day and hour that gives five periods.
        """
        fit = self._fit
        units = np.flatnonzero(fit.shares[: fit.text.n_dated].any(axis=1))
        periods = calendar_periods(fit.text.times[units], freq)
        return self.doc_topics.iloc[units].groupby(periods).mean().rename_axis("period")

    @property
    def segments(self) -> pd.DataFrame:
        """A row per segment: ``topic``, ``start``, ``end``, ``n_documents``, ``keywords``.

        ``segment`` counts within the topic. The times are those of its first and last document.
        """
        fit = self._fit
        rows = []
        for topic, segmentation in enumerate(fit.segmentations):
            for segment, terms in enumerate(segmentation.keywords):
                times = fit.text.times[fit.dated_documents(topic, segment)]
                n_documents = len(fit.documents(topic, segment))
                keywords = fit.words(terms[:SCORED_KEYWORDS])
                rows.append((topic, segment, times[0], times[-1], n_documents, keywords))
        return pd.DataFrame(
            rows, columns=["topic", "segment", "start", "end", "n_documents", "keywords"]
        )

    @property
    def scores(self) -> pd.DataFrame:
        """A row per topic: ``completeness``, ``distinctiveness`` and ``alignment`` (lower is better)."""
        rows = [self._fit.scores(topic) for topic in range(self.n_topics)]
        return pd.DataFrame(
            rows, columns=["completeness", "distinctiveness", "alignment"]
        ).rename_axis("topic")

    @property
    def settings(self) -> pd.DataFrame:
        """A row per topic with every value that was used, given or derived."""
        return pd.DataFrame(
            [asdict(cutting.used) for cutting in self._fit.segmentations]
        ).rename_axis("topic")

    def documents(self, topic: int, segment: int | None = None) -> pd.DataFrame:
        """The units of a topic, or of one of its segments."""
        fit = self._fit
        topic = check_index("topic", topic, self.n_topics)
        if segment is not None:
            check_index("segment", segment, len(fit.segmentations[topic].keywords))
        return fit.text.units.iloc[fit.documents(topic, segment)].rename_axis("unit").copy()

    def by(self, column: str) -> pd.DataFrame:
        """A row per value of a column, ``topic`` and ``segment`` that occur together.

        ``n_documents`` are the value's in that segment, and ``share`` is their part of all that the
        value has in the segment's time. ``low`` and ``high`` are its 95% interval, from whole
        samples; with fewer than four, there is none.
        """
        fit = self._fit
        rows: list[tuple[int, int, int, int, float, float, float]] = []
        grouping = grouping_by(fit.text, column)
        times = fit.clock.times
        ones = np.ones(len(fit.text))
        for topic, cutting in enumerate(fit.segmentations):
            samples = samples_of(fit.text, cutting.settings.sample).codes
            for segment in range(len(cutting.keywords)):
                documents = fit.documents(topic, segment)
                start = np.searchsorted(times, times[documents[0]])
                stop = np.searchsorted(times, times[documents[-1]], "right")
                meanwhile = np.arange(start, stop)
                is_member = np.bincount(documents, minlength=len(fit.text))
                for code in np.unique(grouping.codes[documents]).tolist():
                    units = meanwhile[grouping.codes[meanwhile] == code]
                    point = point_of(units, is_member, ones, samples, fit.clock.positions)
                    low, high = np.minimum(1, [point.low, point.high])
                    count = int(is_member[units].sum())
                    rows.append((code, topic, segment, count, point.rate, low, high))
        codes, *columns = map(np.array, zip(*sorted(rows), strict=True))
        return grouping.table(
            codes,
            dict(
                zip(
                    ("topic", "segment", "n_documents", "share", "low", "high"),
                    columns,
                    strict=True,
                )
            ),
        )

    def explain_cut(self, topic: int, segment: int) -> PeriodStart:
        """The start of a topic's period: its range of dates, its support, and what changes there."""
        topic = check_index("topic", topic, self.n_topics)
        count = len(self._fit.segmentations[topic].keywords)
        if check_index("segment", segment, count) == 0:
            raise SegexploreError("A topic's first period does not start with a cut.")
        return period_start(self._fit, topic, segment)

    def resegment(self, *, topic: int | None = None, **options: Any) -> "Timeline":
        """Cut one topic, or all, again with other options of `segment_topics`. The topics stay."""
        numbers = (
            range(self.n_topics) if topic is None else [check_index("topic", topic, self.n_topics)]
        )
        with reporting(len(self._fit.text) >= _SLOW) as report:
            return Timeline(self._fit.resegmented(numbers, options, report))

    def plot(
        self,
        *,
        width: float = 170,
        height: float | None = None,
        rows: int | Iterable[int] | None = None,
        between: tuple[Any, Any] | None = None,
        themes: Mapping[str, str] | None = None,
        greyscale: bool = False,
        title: str | None = None,
        lines: bool = False,
        by: str | None = None,
    ) -> "Figure":
        """A matplotlib figure for print, as `Grid.plot`. ``rows`` are topics; ``between``, two dates.

        With ``lines``, it shows the themes' rates, or else the topics' shares, with 95% bands.
        ``by`` is a column whose values are drawn apart.
        """
        from segexplore.figures.printing import PrintOptions, plot_of

        return plot_of(
            self._fit,
            PrintOptions(
                width, height, rows, between, themes, greyscale, title, lines=lines, by=by
            ),
        )

    def methods_record(self) -> str:
        """A methods paragraph with its references, followed by every setting."""
        return timeline_methods(self._fit, self.settings)

    def to_html(self, path: str | os.PathLike[str], *, include_text: bool = True) -> Path:
        """Write one page that needs no network and no Python, with or without the snippets."""
        from segexplore.page.writing import to_html

        return to_html(self, path, include_text)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Timeline):
            return NotImplemented
        tables = ("topics", "segments", "settings")
        return self.corpus == other.corpus and all(
            getattr(self, t).equals(getattr(other, t)) for t in tables
        )

    def __hash__(self) -> int:
        return hash((self.n_topics, len(self._fit.text)))

    def __repr__(self) -> str:
        fit = self._fit
        methods = ", ".join(np.unique([cutting.used.method for cutting in fit.segmentations]))
        dates = fit.text.range_label(fit.clock.bulk.start, fit.clock.bulk.stop)
        lines = [f"Timeline of {plural(self.n_topics, 'topic')}, {dates} (method: {methods})"]
        lines += [*(f"left out: {what}" for what in fit.left_out()), *fit.caveats()]
        for topic, cutting in enumerate(fit.segmentations[:12]):
            sizes = (
                plural(len(fit.documents(topic)), "document"),
                plural(len(cutting.keywords), "segment")
                + (" (no change)" if fit.has_no_change(topic) else ""),
            )
            lines.append(f"{topic:>3}  {fit.marked_title(topic)}: {' in '.join(sizes)}")
        if self.n_topics > 12:
            lines.append("…")
        return "\n  ".join(lines)


def fit_of(timeline: Timeline) -> TopicFit:
    """The inside of a timeline, for this package's other layers."""
    if not isinstance(timeline, Timeline):
        raise SegexploreError(
            f"Expected a Timeline from sx.segment_topics, not {type(timeline).__name__}."
        )
    return timeline._fit
