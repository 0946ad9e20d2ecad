"""The public face of a fitted grid."""

import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from segexplore.errors import (
    SegexploreError,
    SegexploreWarning,
    check_index,
    check_integer,
    check_number,
    check_seed,
)
from segexplore.progress import Progress
from segexplore.results.grid import comparisons, edited_cuts, explanations, tables
from segexplore.results.grid.level import Level
from segexplore.results.grid.main_parts import main_parts
from segexplore.results.grid.method_table import GIVEN
from segexplore.results.grid.settings import WITH_CUTS
from segexplore.results.grid.stability import support_of
from segexplore.results.methods_text import grid_methods
from segexplore.results.quotations import quotations_table
from segexplore.text.corpus import Corpus
from segexplore.text.search.concordance import Hits
from segexplore.text.units.cuts import as_cuts
from segexplore.text.units.grouping import grouping_by
from segexplore.text.words.vocabulary import find_term

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Place = str | int


class Grid:
    """A text cut into segments, and its terms grouped into clusters, at one level of detail.

    Made by `segexplore.segment`. A grid never changes: its methods return new grids.

    Examples
    --------
    >>> import segexplore as sx
    >>> grid = sx.segment(sx.datasets.bible().between("Genesis"), progress=False)
    >>> grid.coarsen(n_segments=5, n_clusters=4).counts.shape
    (5, 4)
    """

    def __init__(self, _level: Level, /) -> None:
        if not isinstance(_level, Level):
            raise SegexploreError("Make a grid with sx.segment(corpus), or open one with sx.load.")
        self._level = _level

    @property
    def corpus(self) -> Corpus:
        """The corpus that was fitted."""
        return Corpus(self._level.text.with_dates_of_texts(False))

    @property
    def method(self) -> str:
        """What made the cuts: ``"grid"``, ``"cohesion"`` or ``"given"``, if you had a hand in them."""
        settings = self._level.fit.settings
        return GIVEN if settings.has_revision(WITH_CUTS) else settings.method

    @property
    def reason(self) -> str:
        """Why that method was used."""
        return self._level.fit.settings.reason

    @property
    def interrupted(self) -> bool:
        """Whether the search was stopped early."""
        return self._level.fit.settings.interrupted

    @property
    def n_segments(self) -> int:
        """The number of segments at this level."""
        return self._level.n_segments

    @property
    def n_clusters(self) -> int:
        """The number of word clusters at this level."""
        return self._level.n_clusters

    @property
    def boundaries(self) -> np.ndarray:
        """The first unit of every segment but the first."""
        return self._level.edges[1:-1].copy()

    @property
    def groups(self) -> pd.Series:
        """For a grid from `segexplore.segment_by`: the segment of each value."""
        level = self._level
        column = level.fit.kind.column
        if level.fit.kind.has_cuts:
            raise SegexploreError(
                "This grid cuts a text. To group a column's values, use sx.segment_by."
            )
        starts = [span.start for span in level.text.sections]
        values = pd.Index(level.text.units[column].iloc[starts], name=column)
        return pd.Series(
            np.searchsorted(level.edges, starts, side="right") - 1, index=values, name="segment"
        )

    @property
    def word_clusters(self) -> pd.Series:
        """The cluster number of every term."""
        terms = pd.Index(self._level.text.tokens.terms, name="term", copy=True)
        return pd.Series(self._level.cluster_of, index=terms, name="cluster", copy=True)

    @property
    def cost(self) -> float:
        """The criterion, in nats. Lower is better."""
        return self._level.cost

    @property
    def null_cost(self) -> float:
        """The cost of the 1 x 1 grid."""
        return self._level.fit.null_cost

    @property
    def information_ratio(self) -> float:
        """This level's gain over the 1 x 1 grid, as a share of the fitted grid's."""
        return self._level.information_ratio

    @property
    def information_kept(self) -> float:
        """This level's share of the fitted grid's mutual information."""
        return self._level.information_kept

    @property
    def counts(self) -> np.ndarray:
        """Word occurrences, segments x clusters."""
        return self._level.counts.copy()

    @property
    def cmi(self) -> np.ndarray:
        """Each cell's contribution to the mutual information: positive for an excess."""
        return self._level.cmi.copy()

    @property
    def segments(self) -> pd.DataFrame:
        """A row per segment: ``start``, ``stop``, ``label``, key ``words``, ``name``, ``note``.

        Main parts also have a telling ``sentence``.
        """
        return tables.parts_table(self._level, "segment")

    @property
    def clusters(self) -> pd.DataFrame:
        """A row per cluster: ``label``, typical ``words``, ``name``, ``note``, ``background``."""
        return tables.parts_table(self._level, "cluster")

    @property
    def merges(self) -> pd.DataFrame:
        """Each merge from the fitted grid to 1 x 1, with its ``dissimilarity`` and ``ratio``.

        It joins the fitted segments or clusters ``first:middle`` and ``middle:stop``.
        """
        return tables.merges_table(self._level)

    @property
    def notes(self) -> pd.DataFrame:
        """Every name and note, also those on other levels or left over from a refit."""
        return tables.notes_table(self._level)

    @property
    def quotations(self) -> pd.DataFrame:
        """A row for each quotation that was kept in an explorer, with its unit's columns.

        ``text`` is the characters from ``start`` up to ``stop`` of the ``unit``. It has a ``theme``,
        a ``label`` and a ``note``.
        """
        return quotations_table(self._level.text, self._level.bookmark)

    def typical_words(self, cluster: int, n: int = 10) -> pd.DataFrame:
        """A cluster's most typical terms: ``term``, ``word``, ``typicality``, ``count``.

        After `with_stability`, ``support`` is the share of refits that keep a word with the rest.
        """
        terms = self._level.typical_terms[check_index("cluster", cluster, self.n_clusters)]
        return tables.words_table(self._level, terms[: check_integer("n", n, 0)])

    def cluster_of(self, word: str) -> int:
        """The cluster of a word, in any inflection."""
        return int(self._level.cluster_of[self._term(word)])

    def coarsen(
        self,
        *,
        ratio: float | None = None,
        n_segments: int | None = None,
        n_clusters: int | None = None,
    ) -> "Grid":
        """Another level of the same fit, coarser or finer than this one.

        Parameters
        ----------
        ratio
            The coarsest grid with at least this information ratio (for a cohesion grid, this
            much information kept). 1 is the fitted grid, and 0 is 1 x 1. Texts side by side keep
            at least a segment each.
        n_segments, n_clusters
            One count gives the first grid on the path with it; both cut each tree on its own.
        """
        level = self._level
        counts = {"segment": n_segments, "cluster": n_clusters}
        given = {axis: count for axis, count in counts.items() if count is not None}
        if (ratio is None) == (not given):
            raise SegexploreError("Give either ratio, or n_segments and/or n_clusters.")
        if ratio is not None:
            return Grid(level.at_ratio(check_number("ratio", ratio, 0, 1)))
        for axis, count in given.items():
            tree = level.tree(axis)
            why = " Coarsening cannot go beyond the fitted count."
            count = check_integer(f"n_{axis}s", count, 1, tree.n_leaves, why)
            if count < level.fewest(axis):
                _warn_of_walls(level)
            step = np.searchsorted(level.fit.hierarchy.merges_at_step, tree.merges_to_reach(count))
            level = level.at_step(int(step)) if len(given) == 1 else level.with_count(axis, count)
        return Grid(level)

    def main_parts(self, n: int | None = None) -> "Grid":
        """The text's few large parts: the best ``n``, or as many as the text bears out.

        They are exactly optimal for this fit, and do not depend on its level. In ``segments``,
        ``margin`` is what the best answer without that cut loses, in nats. Where that is a near
        tie, ``rival`` has its cuts, and ``reason`` names them.
        """
        return Grid(main_parts(self._level, n))

    def with_cuts(self, *, add: Iterable[Place] = (), remove: Iterable[Place] = ()) -> "Grid":
        """Add or remove cuts by hand. The word groups and all other cuts stay as they are.

        Parameters
        ----------
        add, remove
            The first units after the cuts, as numbers or labels. An added cut shows at all but the
            coarsest levels. Removing it gives the grid as it was.

        Examples
        --------
        >>> import segexplore as sx
        >>> grid = sx.segment(sx.datasets.bible().between("Genesis"), progress=False)
        >>> int(grid.with_cuts(add=["Genesis 1:5"]).boundaries[0])
        4
        """
        text = self._level.text
        added = as_cuts(add, len(text), text).tolist()
        removed = as_cuts(remove, len(text), text).tolist()
        return Grid(edited_cuts.with_cuts(self._level, added, removed))

    def fold(self, *, segment: int | None = None, cluster: int | None = None) -> "Grid":
        """Merge one segment or cluster with its sibling in the tree, and leave the rest."""
        axis, number = _one_of(segment, cluster)
        level = self._level
        tree = self._level.tree(axis)
        parent = tree.parent(level.node(axis, number))
        if parent is None:
            raise SegexploreError(f"There is only one {axis}, so there is nothing to fold it into.")
        if axis == "segment" and level.fit.crosses_wall(parent):
            _warn_of_walls(level)
            return self
        return Grid(level.with_edges(axis, tree.folded(level.leaf_edges(axis), parent)))

    def unfold(self, *, segment: int | None = None, cluster: int | None = None) -> "Grid":
        """Split one segment or cluster into its two children, and leave the rest."""
        axis, number = _one_of(segment, cluster)
        level = self._level
        node = self._level.node(axis, number)
        if node.stop - node.first == 1:
            raise SegexploreError(f"This {axis} is as fine as the fit goes. Refit a part for more.")
        return Grid(level.with_edges(axis, level.tree(axis).unfolded(level.leaf_edges(axis), node)))

    def with_names(
        self,
        *,
        segments: Mapping[int, str] | None = None,
        clusters: Mapping[int, str] | None = None,
        segment_notes: Mapping[int, str] | None = None,
        cluster_notes: Mapping[int, str] | None = None,
        ranges: Mapping[str, tuple[Place, Place] | None] | None = None,
    ) -> "Grid":
        """Name or annotate parts by their numbers at this level. ``""`` removes a name or note.

        They stay with their tree nodes at every level. ``ranges`` names stretches of your own:
        ``{"Pentateuch": ("Genesis", "Deuteronomy")}``, or unit numbers as in a slice.
        """
        level = self._level
        for axis, field, texts in (
            ("segment", "name", segments),
            ("cluster", "name", clusters),
            ("segment", "note", segment_notes),
            ("cluster", "note", cluster_notes),
        ):
            for number, text in as_mapping(texts).items():
                level = level.writing(axis, level.node(axis, number), **{field: str(text or "")})
        remarks = level.remarks
        for name, ends in as_mapping(ranges).items():
            ends = (ends,) if isinstance(ends, str | int) else ends
            span = None if ends is None else level.text.span(*ends)
            remarks = remarks.with_range(level.text, str(name), span)
        return Grid(replace(level, remarks=remarks))

    def with_stability(
        self,
        *,
        n_refits: int = 10,
        tolerance: int | None = None,
        seed: int = 0,
        n_jobs: int | None = None,
        progress: Progress = True,
    ) -> "Grid":
        """Refit with other seeds on samples of the words; the tables then have ``support``.

        A segment's support is the share of refits with a cut within ``tolerance`` units of its
        start; for a group of values, how often its members stay together. A cluster's is
        its mean overlap with the most similar cluster of each refit.
        ``n_jobs`` is as in `segexplore.segment_many`.
        """
        tolerance = None if tolerance is None else check_integer("tolerance", tolerance, 0)
        n_refits = check_integer("n_refits", n_refits, 1)
        seed = check_seed(seed)
        support = support_of(self._level.fit, n_refits, tolerance, seed, n_jobs, progress)
        return Grid(replace(self._level, support=support))

    def by_section(self) -> pd.DataFrame:
        """CMI summed per section (rows) and cluster (columns); named ranges follow the sections."""
        level = self._level
        sections = {span.name for span in level.text.sections}
        spans = level.text.sections + [
            span._replace(name=f"{span.name} (range)") if span.name in sections else span
            for span in level.remarks.ranges
        ]
        if not spans:
            raise SegexploreError(
                "This text has no sections. Name ranges with with_names(ranges=)."
            )
        return tables.section_table(level, spans)

    def by(self, column: str) -> pd.DataFrame:
        """A row per value of a column, ``segment`` and ``cluster`` that occur together.

        ``count`` is the value's words in that cell, and ``expected`` what its share of the
        segment's words would give.
        """
        return comparisons.split_table(self._level, grouping_by(self._level.text, column))

    def parallels(self, *, segment: int | None = None, n: int = 20) -> pd.DataFrame:
        """The pairs of segments that are most alike: ``segment``, ``other``, ``similarity``, ``words``.

        Of several texts, only pairs from two of them count. In one, neighbours and segments of the
        same section are left out.
        """
        number = None if segment is None else check_index("segment", segment, self.n_segments)
        return comparisons.parallels_table(self._level, number, check_integer("n", n, 0))

    def explain_cut(self, cut: int) -> explanations.Cut:
        """What changes at ``boundaries[cut]``, and how much the cut is worth."""
        return explanations.explain_cut(self._level, cut)

    def passages(self, *, segment: int | None = None, cluster: int | None = None) -> pd.DataFrame:
        """A segment's units; with a cluster, those that use its words, most telling first."""
        level = self._level
        start = 0
        stop = len(self._level.text)
        if segment is not None:
            segment = check_index("segment", segment, self.n_segments)
            start, stop = level.edges[segment : segment + 2]
        units = np.arange(start, stop)
        if cluster is not None:
            cluster = check_index("cluster", cluster, self.n_clusters)
            units = explanations.telling_units(level, cluster, start, stop)
        return level.text.units.iloc[units].rename_axis("unit").copy()

    def occurrences(self, word: str) -> pd.DataFrame:
        """Every occurrence of a word, in any inflection, with the text before and after it."""
        level = self._level
        term = self._term(word)
        rows = [
            # A user's tokeniser may respell a word so that it cannot be found in the text.
            (
                unit,
                level.segment_at(unit),
                level.text.labels[unit],
                before,
                match or level.text.tokens.words[term],
                after,
            )
            for unit, before, match, after in Hits.of_term(level.text, term).in_context()
        ]
        return pd.DataFrame(rows, columns=["unit", "segment", "label", "before", "word", "after"])

    def plot(
        self,
        *,
        width: float = 170,
        height: float | None = None,
        rows: int | Iterable[int] | None = None,
        between: Place | tuple[Place, Place] | None = None,
        themes: Mapping[str, str] | None = None,
        greyscale: bool = False,
        title: str | None = None,
        trees: bool = True,
        panels: bool = False,
    ) -> "Figure":
        """A matplotlib figure for print. A fit that was not coarsened is drawn at a readable level.

        Parameters
        ----------
        width, height
            In millimetres. The height suits the rows by default.
        rows
            How many of the most telling clusters to draw, or their numbers.
        between
            A section or a label, or a first and a last place as in `GridExplorer.zoom`.
        themes
            Names and queries, in place of those that are pinned.
        title
            By default it says what is shown. ``""`` leaves it out.
        panels
            Stack the texts of a grid that was fitted with ``within``.
        """
        from segexplore.figures.printing import PrintOptions, plot_of

        # Numbers of rows are those of this level, so it must not be coarsened.
        has_numbers = isinstance(rows, Iterable)
        level = replace(self._level, is_chosen=self._level.is_chosen or has_numbers)
        return plot_of(
            level,
            PrintOptions(width, height, rows, between, themes, greyscale, title, trees, panels),
        )

    def methods_record(self) -> str:
        """A methods paragraph with its references, followed by every setting."""
        return grid_methods(self._level)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the grid, with its text, names and notes, to one ``.segx`` file for `segexplore.load`."""
        from segexplore.storage.segx import save

        return save(self, path)

    def to_chapters(self, path: str | os.PathLike[str]) -> Path:
        """Write the segments with their names: WebVTT chapters for ``.vtt``, and else a line each."""
        from segexplore.storage.chapters import write_chapters

        return write_chapters(self._level.text, self.segments, path)

    def to_qdpx(self, path: str | os.PathLike[str]) -> Path:
        """Write a REFI-QDA project, for MAXQDA, ATLAS.ti, NVivo or QualCoder.

        It has the whole texts, the cases with their columns, and the themes and named segments
        as codes, with their quotations and notes.
        """
        from segexplore.storage.qdpx import write_qdpx

        return write_qdpx(self._level, path)

    def to_html(self, path: str | os.PathLike[str], *, include_text: bool = True) -> Path:
        """Write one page that needs no network and no Python, with or without the text."""
        from segexplore.page.writing import to_html

        return to_html(self, path, include_text)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Grid):
            return NotImplemented
        mine = self._level
        theirs = other._level
        return (
            self.corpus == other.corpus
            and all(map(np.array_equal, _arrays(mine), _arrays(theirs)))
            and (mine.remarks, mine.support, mine.fit.settings)
            == (theirs.remarks, theirs.support, theirs.fit.settings)
        )

    def __hash__(self) -> int:
        return hash(self._level.edges.tobytes())

    def __repr__(self) -> str:
        return tables.summary(self._level)

    def _term(self, word: str) -> int:
        return find_term(self._level.text.tokens, self._level.text.analyzer, word)


def level_of(grid: Grid) -> Level:
    """The inside of a grid, for this package's other layers."""
    if not isinstance(grid, Grid):
        raise SegexploreError(f"Expected a Grid from sx.segment, not {type(grid).__name__}.")
    return grid._level


def as_mapping(texts: Any) -> Mapping[Any, Any]:
    if not isinstance(texts, Mapping | None):
        raise SegexploreError(
            f'Give names and notes as a dict, such as {{0: "Exile"}}, not {texts!r}.'
        )
    return texts or {}


def _warn_of_walls(level: Level) -> None:
    message = f"Each of the {level.fewest('segment')} texts keeps a segment of its own."
    warnings.warn(message, SegexploreWarning, stacklevel=3)


def _arrays(level: Level) -> list[np.ndarray]:
    fit = level.fit
    path = level.fit.hierarchy
    trees = [path.segments.steps, path.clusters.steps]
    return [fit.edges, fit.cluster_of, *trees, level.segment_edges, level.cluster_edges]


def _one_of(segment: int | None, cluster: int | None) -> tuple[str, int]:
    if segment is not None and cluster is None:
        return "segment", segment
    if cluster is not None and segment is None:
        return "cluster", cluster
    raise SegexploreError("Give either segment= or cluster=.")
