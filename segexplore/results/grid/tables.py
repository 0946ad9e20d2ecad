"""A level as DataFrames and as text."""

import numpy as np
import pandas as pd

from segexplore.methods.information import contributions
from segexplore.results.grid.level import FIRM, Level
from segexplore.results.grid.main_parts import part_supports
from segexplore.results.grid.settings import MAIN_PARTS, WITH_CUTS
from segexplore.results.remarks import Remark
from segexplore.text.tokenized import Span
from segexplore.text.wording import plural


def parts_table(level: Level, axis: str) -> pd.DataFrame:
    """A row per segment or per cluster."""
    nodes = level.nodes(axis)
    numbers = range(len(nodes))
    remarks = [level.remarks.on(axis, node) for node in nodes]
    table = pd.DataFrame(
        {
            "label": [level.label(axis, number) for number in numbers],
            "words": [level.words(axis, number) for number in numbers],
            "name": [remark.name for remark in remarks],
            "note": [remark.note for remark in remarks],
            "count": level.counts.sum(axis=int(axis == "segment")),
        }
    ).rename_axis(axis)
    if axis == "cluster":
        table["n_terms"] = level.sizes
        table["background"] = table.index == level.background
        if level.support:
            table["support"] = [level.support.clusters[node] for node in nodes]
        if level.cores is not None:
            table["core"] = [level.text.tokens.words[core].tolist() for core in level.cores]
        return table
    table["label"] = [level.fit.kind.full_label(level, number) for number in numbers]
    table.insert(0, "start", level.edges[:-1].copy())
    table.insert(1, "stop", level.edges[1:].copy())
    if level.fit.kind.has_cuts and not np.isnat(level.text.times).all():
        table["start_time"] = level.text.times[level.edges[:-1]]
        table["end_time"] = level.text.times[level.edges[1:] - 1]
    return table.assign(**level.fit.kind.segment_columns(level))


def words_table(level: Level, terms: np.ndarray) -> pd.DataFrame:
    tokens = level.text.tokens
    table = pd.DataFrame(
        {
            "term": tokens.terms[terms],
            "word": tokens.words[terms],
            "typicality": level.typicality[terms],
            "count": tokens.term_totals[terms],
        }
    )
    return table if level.word_support is None else table.assign(support=level.word_support[terms])


def claim(level: Level) -> str:
    """What the stability test allows one to say of this level, and of the main parts."""
    shares = list(part_supports(level).values())
    if not shares or level.fit.settings.has_revision(MAIN_PARTS):
        return _claim_of_level(level)
    n_firm = sum(share >= FIRM for share in shares)
    cuts = plural(len(shares), "cut")
    of_parts = f"At least {FIRM:.0%} of refits find {n_firm} of {cuts} between the main parts."
    return f"{_claim_of_level(level)} {of_parts}"


def _claim_of_level(level: Level) -> str:
    of_segments = level.fit.kind.segment_claim(level)
    n_cores = sum(map(level.is_firm, range(level.n_clusters)))
    if not of_segments and not n_cores:
        return "Nothing at this level comes back in the refits, so none of it should be claimed."
    if not n_cores:
        return f"{of_segments} No word group has a core of words that stay together."
    groups = plural(level.n_clusters, "word group")
    of_words = f"You may claim the cores of {n_cores} of {groups}, but not their loose words."
    if of_segments:
        return f"{of_segments} {of_words}"
    if level.n_segments > level.fewest("segment") and level.fit.kind.has_cuts:
        return f"No cut comes back in {FIRM:.0%} of refits. {of_words}"
    return of_words


def merges_table(level: Level) -> pd.DataFrame:
    fit = level.fit
    path = level.fit.hierarchy
    of_segments = np.isin(np.arange(len(path.costs) - 1), path.segments.steps)
    bounds = np.zeros((len(of_segments), 3), dtype=np.int64)
    for tree in (path.segments, path.clusters):
        for gap, (first, stop) in enumerate(tree.parents):
            bounds[tree.steps[gap]] = first, gap + 1, stop
    return pd.DataFrame(
        {
            "kind": np.where(of_segments, "segment", "cluster"),
            "first": bounds[:, 0],
            "middle": bounds[:, 1],
            "stop": bounds[:, 2],
            "dissimilarity": np.diff(path.costs),
            "ratio": [fit.ratio_of(cost) for cost in path.costs[1:]],
            "information_kept": [fit.kept_of(value) for value in path.information[1:]],
            "n_segments": path.sizes[1:, 0],
            "n_clusters": path.sizes[1:, 1],
        }
    ).rename_axis("merge")


def section_table(level: Level, spans: list[Span]) -> pd.DataFrame:
    """CMI per span and cluster. A segment's CMI is shared out by where the cell's words fall."""
    tokens = level.text.tokens
    rows: dict[str, np.ndarray] = {}
    cmi_per_point = contributions(level.counts) / np.maximum(level.counts, 1)
    for name, start, stop in spans:
        inside = slice(tokens.counts.indptr[start], tokens.counts.indptr[stop])
        lengths = np.diff(tokens.counts.indptr[np.clip(level.edges, start, stop)])
        segments = np.repeat(np.arange(level.n_segments), lengths)
        clusters = level.cluster_of[tokens.counts.indices[inside]]
        shares = cmi_per_point[segments, clusters] * tokens.counts.data[inside]
        rows[name] = rows.get(name, 0) + np.bincount(clusters, shares, level.n_clusters)
    table = pd.DataFrame.from_dict(rows, orient="index", columns=range(level.n_clusters))
    return table.rename_axis(index="section", columns="cluster")


def notes_table(level: Level) -> pd.DataFrame:
    rows = [(r.kind, r.name, r.note, r.about, whereabouts(level, r)) for r in level.remarks]
    return pd.DataFrame(rows, columns=["kind", "name", "note", "about", "where"])


def whereabouts(level: Level, remark: Remark) -> str:
    if remark.place is None:
        return "no match since a refit"
    if remark.kind == "range":
        return "on the axis"
    nodes = level.nodes(remark.kind)
    if remark.place in nodes:
        return f"{remark.kind} {nodes.index(remark.place)}"
    return "at another level"


def caveats(level: Level) -> list[str]:
    """What a reader must know before believing the grid."""
    if level.fit.settings.interrupted:
        return ["The search was interrupted: this is the best grid found so far."]
    return level.fit.kind.caveats(level)


def summary(level: Level, rows: int = 6) -> str:
    """A few lines for a notebook, also where widgets cannot run."""
    fit = level.fit
    name = f" of {fit.text.source.name}" if fit.text.source.name else ""
    lines = [f"Grid{name}: {level.caption()}"]
    if not level.is_finest:
        lines[0] += " (fitted: {} × {})".format(*fit.counts.shape)
    lines += [f"method: {fit.settings.method}. {fit.settings.reason}".strip(), *caveats(level)]
    if fit.settings.has_revision(WITH_CUTS):
        lines.append("Some cuts were then added or removed by hand.")
    if fit.found_nothing and fit.kind.has_cuts:
        lines.append("To force cuts, give n_segments=.")
    if level.support:
        lines.append(claim(level))
    for axis, sizes in (("segment", level.counts.sum(1)), ("cluster", level.counts.sum(0))):
        is_contents = axis == "segment" and fit.kind.lists_every_segment
        shown = np.sort(np.argsort(-sizes, kind="stable")[: None if is_contents else rows])
        lines.append(f"{axis}s:" if len(shown) == len(sizes) else f"largest {axis}s:")
        for number in shown.tolist():
            words = ", ".join(level.words(axis, number, 5))
            if axis == "segment" or level.remark(axis, number).name:
                words = f"{level.title(axis, number)}: {words}"
            elif number == level.background:
                words = f"background: {words}"
            lines.append(f"{number:>5}  {words}")
    return "\n  ".join(lines)
