"""A grid of a column's values by terms. The units are sorted by value, so a group is a segment."""

from dataclasses import replace

import numpy as np

from segexplore.methods.cohesion.evidence import values_matter
from segexplore.methods.grid.criterion import Criterion
from segexplore.methods.grid.hierarchy import build_paired_hierarchy
from segexplore.methods.grid.paired import search_pairs
from segexplore.methods.information import cell_counts
from segexplore.progress import Report
from segexplore.results.grid.fitted import GridFit
from segexplore.results.grid.settings import Settings
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.grouping import grouping_by
from segexplore.text.wording import plural


def fit_values(text: TokenizedText, settings: Settings, report: Report) -> GridFit:
    grouping = grouping_by(text, settings.by)
    tokens = text.tokens
    totals = grouping.sums(np.diff(tokens.counted_before)).astype(np.int64)
    # By name, so that the result does not depend on the order of the units.
    values = np.array(sorted(np.flatnonzero(totals), key=grouping.names.__getitem__))
    counts = (grouping.membership @ tokens.counts)[values]
    if values_matter(tokens.counts, grouping.codes):
        group_of, cluster_of, is_interrupted = search_pairs(
            counts, seed=settings.seed, effort=settings.effort, report=report
        )
        reason = f"The values of {grouping.column!r} are grouped by the words that they use."
    else:
        group_of = np.zeros_like(values)
        cluster_of = np.zeros(len(tokens.terms), dtype=int)
        is_interrupted = False
        reason = f"Units with the same {grouping.column} are no more alike than with the values shuffled."
    cells = np.zeros((int(group_of.max()) + 1, int(cluster_of.max()) + 1), dtype=np.int64)
    np.add.at(cells, group_of, cell_counts(counts, cluster_of))
    hierarchy, groups, clusters = build_paired_hierarchy(
        Criterion(tokens.term_totals),
        Criterion(totals[values]),
        cells,
        np.bincount(cluster_of),
        np.bincount(group_of),
    )

    segment_of = np.full(len(grouping), -1)
    segment_of[values] = np.argsort(groups)[group_of]
    codes = grouping.codes
    units = np.lexsort((codes, -totals[codes], segment_of[codes]))
    units = units[segment_of[codes[units]] >= 0]
    source = text.source
    if n_silent := len(grouping) - len(values):
        source = replace(
            source, left_out=(*source.left_out, f"{plural(n_silent, 'value')} with no counted word")
        )
    arranged = replace(
        text.take(units, ""), edits=text.edits, sorted_by=grouping.column, source=source
    )
    edges = np.searchsorted(segment_of[codes[units]], np.arange(len(groups) + 1))
    settings = replace(settings, reason=reason, interrupted=is_interrupted)
    return GridFit(arranged, edges, np.argsort(clusters)[cluster_of], hierarchy, settings)
