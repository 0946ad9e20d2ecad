"""Results as records of JSON values and numeric arrays, and back.

These keys are the file format: change them only with a new format version and a migration.
Users' strings are never keys, so none can be mistaken for part of the format.
"""

import datetime as dt
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd

from segexplore.methods.grid.hierarchy import Hierarchy
from segexplore.methods.grid.tree import Node, Tree
from segexplore.methods.topics.constraints import Links
from segexplore.methods.topics.extraction import Topic
from segexplore.methods.topics.segmenting import Segmentation
from segexplore.methods.topics.settings import TopicSettings, UsedSettings
from segexplore.results.grid.annotations import Annotations, Remark
from segexplore.results.grid.fitted import GridFit, Settings
from segexplore.results.grid.level import Level, Support
from segexplore.results.timeline.fitted import TopicFit
from segexplore.text.analyzer import Analyzer
from segexplore.text.dates import is_missing
from segexplore.text.tokenized import Source, Span, TokenizedText
from segexplore.text.tokens import TokenTable

Record = dict[str, Any]

_TIMES: dict[str, Any] = {"datetime": dt.datetime, "date": dt.date, "time": dt.time}


def grid_record(level: Level) -> Record:
    fit, notes, support = level.fit, level.annotations, level.support
    return {
        "corpus": _corpus_record(level.text),
        "settings": asdict(fit.settings),
        "edges": fit.edges,
        "cluster_of": fit.cluster_of,
        "vectors": fit.vectors,
        "segment_steps": fit.hierarchy.segments.steps,
        "cluster_steps": fit.hierarchy.clusters.steps,
        "costs": fit.hierarchy.costs,
        "information": fit.hierarchy.information,
        "segment_edges": level.segment_edges,
        "cluster_edges": level.cluster_edges,
        "remarks": [[axis, node, remark] for (axis, node), remark in notes.remarks.items()],
        "unplaced": notes.unplaced,
        "ranges": notes.ranges,
        "support": support
        and [support.cuts, list(support.clusters.items()), support.n_refits, support.tolerance],
    }


def grid_from(record: Record) -> Level:
    trees = Tree(record["segment_steps"]), Tree(record["cluster_steps"])
    fit = GridFit(
        _corpus_from(record["corpus"]),
        record["edges"],
        record["cluster_of"],
        Hierarchy(*trees, record["costs"], record["information"]),
        Settings(**record["settings"]),
        record["vectors"],
    )
    annotations = Annotations(
        {(axis, Node(*node)): Remark(*remark) for axis, node, remark in record["remarks"]},
        tuple((axis, Remark(*remark)) for axis, remark in record["unplaced"]),
        tuple(Span(*span) for span in record["ranges"]),
    )
    support = None
    if record["support"]:
        cuts, clusters, n_refits, tolerance = record["support"]
        support = Support(
            tuple(cuts), {Node(*node): share for node, share in clusters}, n_refits, tolerance
        )
    return Level(fit, record["segment_edges"], record["cluster_edges"], annotations, support)


def timeline_record(collection: TopicFit) -> Record:
    topics = [
        {
            "documents": topic.documents,
            "top_terms": topic.top_terms.tolist(),
            "settings": asdict(own.settings),
            "used": asdict(own.used),
            "edges": own.edges.tolist(),
            "keywords": [terms.tolist() for terms in own.keywords],
            "name": collection.names.get(number, ""),
            "note": collection.notes.get(number, ""),
        }
        for number, (topic, own) in enumerate(
            zip(collection.topics, collection.segmentations, strict=True)
        )
    ]
    corpus = _corpus_record(collection.text)
    return {
        "corpus": corpus,
        "topics": topics,
        "origin": collection.origin,
        "version": collection.version,
    }


def timeline_from(record: Record) -> TopicFit:
    def segmentation(topic: Record) -> Segmentation:
        links = tuple(Links(**link) for link in topic["settings"]["links"])
        keywords = [np.array(terms, dtype=int) for terms in topic["keywords"]]
        return Segmentation(
            TopicSettings(**topic["settings"] | {"links": links}),
            UsedSettings(**topic["used"]),
            np.array(topic["edges"]),
            keywords,
        )

    topics = record["topics"]
    names, notes = (
        {n: topic[key] for n, topic in enumerate(topics) if topic[key]} for key in ("name", "note")
    )
    return TopicFit(
        _corpus_from(record["corpus"]),
        [Topic(topic["documents"], np.array(topic["top_terms"], dtype=int)) for topic in topics],
        [segmentation(topic) for topic in topics],
        record["origin"],
        names,
        notes,
        record["version"],
    )


def _corpus_record(text: TokenizedText) -> Record:
    tokens, analyzer = text.tokens, text.analyzer
    return {
        "columns": [
            [name, str(column.dtype), _column_values(column)] for name, column in text.units.items()
        ],
        "spellings": tokens.spellings.tolist(),
        "spelling_ids": tokens.spelling_ids,
        "terms": tokens.terms.tolist(),
        "term_ids": tokens.term_ids,
        "offsets": tokens.offsets,
        "language": analyzer.language,
        "stem": analyzer.stem,
        "stopwords": None if analyzer.stopwords is None else sorted(analyzer.stopwords),
        "lemmas": list(analyzer.lemmas.items()),
        "source": asdict(text.source),
        "edits": text.edits,
    }


def _corpus_from(record: Record) -> TokenizedText:
    spellings, terms = (np.array(record[key], dtype=object) for key in ("spellings", "terms"))
    stopwords = None if record["stopwords"] is None else frozenset(record["stopwords"])
    return TokenizedText(
        pd.DataFrame(
            {name: _column_from(dtype, values) for name, dtype, values in record["columns"]}
        ),
        TokenTable(spellings, record["spelling_ids"], terms, record["term_ids"], record["offsets"]),
        Analyzer(record["language"], record["stem"], stopwords, dict(record["lemmas"])),
        Source(**record["source"] | {"left_out": tuple(record["source"]["left_out"])}),
        tuple(record["edits"]),
    )


def _column_values(column: pd.Series) -> Any:
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biufMm":
        return column.to_numpy()
    return [_cell(value) for value in column.astype(object)]


def _column_from(dtype: str, values: Any) -> pd.Series:
    if isinstance(values, np.ndarray):
        return pd.Series(values)
    return pd.Series([_cell_from(value) for value in values], dtype=object).astype(dtype)


def _cell(value: Any) -> Any:
    """A JSON scalar as it is, anything else as [kind, content]; unknown kinds become text."""
    if isinstance(value, str | int | float | None):
        return value
    if is_missing(value):
        return None
    if isinstance(value, np.bool_ | np.integer | np.floating):
        return value.item()
    if isinstance(value, list | tuple):
        return ["list", [_cell(item) for item in value]]
    if isinstance(value, dict):
        return ["dict", [[str(key), _cell(item)] for key, item in value.items()]]
    return next(
        ([name, value.isoformat()] for name, kind in _TIMES.items() if isinstance(value, kind)),
        str(value),
    )


def _cell_from(value: Any) -> Any:
    if not isinstance(value, list):
        return value
    kind, content = value
    if kind == "list":
        return [_cell_from(item) for item in content]
    if kind == "dict":
        return {key: _cell_from(item) for key, item in content}
    return _TIMES[kind].fromisoformat(content)
