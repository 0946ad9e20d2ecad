"""Whether the parts of a loaded result agree. The kernels trust their indices, so this comes first."""

from dataclasses import fields, replace
from typing import Any

import msgspec
import numpy as np

from segexplore.errors import SegexploreError
from segexplore.methods.grid.tree import Node, Tree
from segexplore.methods.information import contributions
from segexplore.methods.topics.extraction import GIVEN
from segexplore.methods.topics.models import MODELS
from segexplore.methods.topics.settings import METHODS, TopicSettings
from segexplore.results.bookmark import EDITS, FINDINGS
from segexplore.results.comparison.study import Study
from segexplore.results.grid import method_table as grid_methods
from segexplore.results.grid.fitted import GridFit
from segexplore.results.grid.level import Level, Support
from segexplore.results.grid.settings import MAIN_PARTS, WITH_CUTS
from segexplore.results.remarks import Remarks
from segexplore.results.timeline.fitted import TopicFit
from segexplore.results.topics.across_cases import CaseFit
from segexplore.results.topics.topic_set import TopicSet
from segexplore.text.tokenized import TokenizedText
from segexplore.text.words.tokens import PHRASE_TAIL


def check_grid(level: Level) -> Level:
    fit = level.fit
    path = fit.hierarchy
    _check_text(level.text)
    _check_types(level.bookmark)
    _check_settings(fit)
    _check_cuts(fit)
    if fit.unedited:
        _check_cuts(replace(fit, **fit.unedited._asdict()))
    for axis in ("segment", "cluster"):
        _check_edges(level.leaf_edges(axis), level.tree(axis).n_leaves, "the level")
        _need(set(level.nodes(axis)) <= set(level.tree(axis).nodes), "the level and the trees")
    _check_vectors(fit.vectors, len(level.text))
    if level.support:
        _check_support(fit, level.support)
    _check_work(level, {"segment": path.segments.nodes, "cluster": path.clusters.nodes})
    return level


def _check_settings(fit: GridFit) -> None:
    settings = fit.settings
    if settings.method not in grid_methods.METHODS:
        raise SegexploreError(
            f"This file was made by the method “{settings.method:.40}”, which this segexplore "
            "does not have. Update segexplore to open it."
        )
    _need({settings.by, settings.within} <= {"", *fit.text.units}, "the columns")
    revisions = [revision.method for revision in settings.revisions]
    _need(set(revisions) <= {MAIN_PARTS, WITH_CUTS}, "the revisions")
    _need((fit.unedited is not None) == (revisions[-1:] == [WITH_CUTS]), "the revisions")
    cuts = [*settings.given_cuts, *settings.last_edit.add, *settings.last_edit.remove]
    _need(all(0 < cut < len(fit.text) for cut in cuts), "the cuts")


def _check_cuts(fit: GridFit) -> None:
    text = fit.text
    path = fit.hierarchy
    _check_edges(fit.edges, len(text), "the cuts")
    _need(np.isin(fit.kind.walls, fit.edges).all(), "the cuts between texts")
    n_segments = len(fit.edges) - 1
    n_clusters = path.clusters.n_leaves
    _check_numbers(fit.cluster_of, 0, n_clusters, "the word groups", len(text.tokens.terms))
    _need(np.bincount(fit.cluster_of, minlength=n_clusters).all(), "the cells")
    _need(fit.counts.any(axis=1).all(), "the cells")
    n_merges = n_segments + n_clusters - 2
    _check_numbers(path.segments.steps, 0, n_merges, "the tree of segments", n_segments - 1)
    _check_numbers(path.clusters.steps, 0, n_merges, "the tree of word groups")
    _need(len(np.union1d(path.segments.steps, path.clusters.steps)) == n_merges, "the trees")
    for values in (path.costs, path.information):
        _need(values.shape == (n_merges + 1,) and np.isfinite(values).all(), "the merges")
    information = contributions(fit.counts).sum()
    _need(np.isclose(path.information[0], information), "the counts and the merges")
    n_margins = n_segments - 1 if fit.settings.has_revision(MAIN_PARTS) else 0
    _need(len(fit.margins) == n_margins, "the main parts")
    for lead, alternative in fit.margins:
        _need(isinstance(lead, float | None), "the main parts")
        _check_numbers(np.array([1, *alternative]), 1, len(text), "the main parts")


def _check_support(fit: GridFit, support: Support) -> None:
    _need(len(support.cuts) == len(fit.edges) - 2 or not fit.kind.has_cuts, "the support")
    _need(set(support.clusters) == set(fit.hierarchy.clusters.nodes), "the support")
    _need(
        all(
            0 <= share <= 1 for share in [*support.cuts, *support.parts, *support.clusters.values()]
        ),
        "the support",
    )
    _need(support.n_refits > 0 and support.tolerance >= 0, "the support")
    for refits, n_items in (
        (support.regroupings, len(fit.cluster_of)),
        (support.members, len(fit.text.sections)),
    ):
        for leaves, steps in refits:
            _check_numbers(leaves, -1, len(steps) + 1, "the refits", n_items)
            _need(len(Tree(steps).nodes) and len(np.unique(steps)) == len(steps), "the refits")


def check_topics(fit: CaseFit) -> CaseFit:
    _check_topic_set(fit, len(fit.text))
    _need(fit.by in ("", *fit.text.units), "the cases")
    return fit


def check_timeline(fit: TopicFit) -> TopicFit:
    text = fit.text
    _check_topic_set(fit, text.n_dated)
    _need(
        text.n_dated and (np.diff(text.times[: text.n_dated].view(np.int64)) >= 0).all(),
        "the dates",
    )
    _need(text.times[0] < text.times[text.n_dated - 1], "the dates")
    for topic, cutting in zip(fit.topics, fit.segmentations, strict=True):
        _check_edges(cutting.edges, len(topic.documents), "a topic's cuts")
        _need(
            len(cutting.keywords) == len(cutting.edges) - 1 and cutting.used.method in METHODS[1:],
            "a topic's segments",
        )
        _check_types(cutting.used)
        TopicSettings().changed(**vars(cutting.settings))
        for terms in cutting.keywords:
            _check_numbers(terms, 0, len(text.tokens.terms), "the keywords")
    return fit


def _check_topic_set(fit: TopicSet, n_usable: int) -> None:
    text = fit.text
    _check_text(text)
    _check_types(fit.recipe, fit.bookmark)
    _need(fit.recipe.model in (*MODELS, GIVEN) and isinstance(fit.version, str), "the model")
    _need(
        fit.shares.shape == (len(text), len(fit.topics)) and np.isfinite(fit.shares).all(),
        "the shares",
    )
    _need(any(len(topic.documents) for topic in fit.topics), "the topics")
    _need(not all(topic.is_hidden for topic in fit.topics), "the topics")
    _check_vectors(fit.vectors, len(text))
    for topic in fit.topics:
        _check_numbers(topic.documents, 0, n_usable, "a topic's documents")
        _need((np.diff(topic.documents) > 0).all() and topic.n_merged >= 1, "a topic's documents")
        _need(
            0 <= (topic.support or 0) <= 1 and isinstance(topic.support, float | None),
            "the support",
        )
        _need(topic.colour is None or topic.colour in range(1000), "the colours")
        _check_numbers(topic.top_terms, 0, len(text.tokens.terms), "the keywords")
    _check_work(fit, {"topic": [Node(topic, topic + 1) for topic in range(len(fit.topics))]})
    for title, units, level in fit.grids:
        _check_numbers(units, 0, len(text), f"the grid of {title:.40}")
        # The grid may be of a part of these units, if that part was refitted.
        _need(len(check_grid(level).text) <= len(units), f"the grid of {title:.40}")


def check_study(study: Study) -> Study:
    entries = study.entries
    systems = {*entries.systems, *entries.baselines}
    _need(entries.texts and entries.reference in (None, *entries.systems), "the systems")
    for text in entries.texts:
        _need(len(text) and set(text.placed) <= systems, "the systems")
        for placed in text.placed.values():
            _check_edges(np.array([0, *placed.cuts, len(text)]), len(text), "the cuts")
        if text.target.tokenized is not None and len(text.target.tokenized.tokens.terms):
            _check_text(text.target.tokenized)
    _need({*study.verdicts, *study.grids} <= set(range(len(entries.texts))), "the texts")
    for number, verdicts in study.verdicts.items():
        for unit, finding, _ in verdicts:
            _need(0 < unit < len(entries.texts[number]), "the verdicts")
            _need(finding in ("", *FINDINGS), "the verdicts")
    for number, level in study.grids.items():
        _need(len(check_grid(level).text) == len(entries.texts[number]), "the grids")
    return study


def _check_text(text: TokenizedText) -> None:
    tokens = text.tokens
    _need(
        {"text", "label", "section", "time"} <= set(text.units)
        and text.sorted_by in ("", *text.units),
        "the columns",
    )
    for strings in (text.texts, text.labels, tokens.spellings, tokens.terms, text.edits):
        _need(all(isinstance(string, str) for string in strings), "the text")
    _need(all(isinstance(section.name, str) for section in text.sections), "the sections")
    _check_numbers(tokens.term_ids, PHRASE_TAIL, len(tokens.terms), "the terms")
    _check_numbers(tokens.spelling_ids, 0, len(tokens.spellings), "the words", len(tokens.term_ids))
    _check_numbers(tokens.offsets, 0, len(tokens.term_ids) + 1, "the units", len(text) + 1)
    is_whole = tokens.offsets[0] == 0 and tokens.offsets[-1] == len(tokens.term_ids)
    _need(is_whole and (np.diff(tokens.offsets) >= 0).all(), "the units")
    _need(len(tokens.terms) == len(set(tokens.terms)) > 0 and tokens.term_totals.all(), "the terms")
    _check_types(text.source)
    _need(
        isinstance(text.analyzer.language, str | None) and text.analyzer.describe(), "the language"
    )


def _check_work(result: Level | TopicSet, nodes: dict[str, list[Node]]) -> None:
    remarks: Remarks = result.remarks
    _need(all(edit.method in EDITS for edit in result.bookmark.edits), "the edits")
    _need(all(len(rival.edges) > 1 for rival in result.bookmark.rivals), "the other segmentations")
    for quotation in result.bookmark.quotations:
        is_inside = 0 <= quotation.start < quotation.stop <= len(quotation.passage)
        _need(is_inside and quotation.nth >= 0, "the quotations")
    findings = {verdict.finding for verdict in result.bookmark.verdicts}
    _need(findings <= {"", *FINDINGS}, "the verdicts")
    for remark in remarks:
        _need(
            all(isinstance(text, str) for text in (remark.name, remark.note, remark.about)),
            "the names",
        )
        _need(
            remark.kind in (*nodes, "range")
            and all(type(end) is int for end in remark.place or ()),
            "the names",
        )
        if remark.place and remark.kind == "range":
            _need(0 <= remark.place.first < remark.place.stop <= len(result.text), "the ranges")
        elif remark.place:
            _need(remark.place in nodes[remark.kind], "the names")


def _check_types(*records: Any) -> None:
    """Of dataclasses that hold only plain values."""
    for record in records:
        values = {field.name: getattr(record, field.name) for field in fields(record)}
        msgspec.convert(msgspec.to_builtins(values), type(record))


def _check_vectors(vectors: np.ndarray | None, n_units: int) -> None:
    _need(
        vectors is None
        or (vectors.ndim == 2 and len(vectors) == n_units and np.isfinite(vectors).all()),
        "the vectors",
    )


def _check_edges(edges: np.ndarray, end: int, what: str) -> None:
    _check_numbers(edges, 0, end + 1, what)
    _need(edges[0] == 0 and edges[-1] == end and (np.diff(edges.astype(np.int64)) > 0).all(), what)


def _check_numbers(
    values: np.ndarray, low: int, stop: int, what: str, length: int | None = None
) -> None:
    _need(values.ndim == 1 and values.dtype.kind in "iu" and length in (None, len(values)), what)
    _need(((values >= low) & (values < stop)).all(), what)


def _need(holds: object, what: str) -> None:
    if not holds:
        raise ValueError(f"its parts disagree about {what}")
