"""Results as records of JSON values and numeric arrays, and back.

These keys are the file format: change them only with a new format version and a migration.
Users' strings are never keys, so none can be mistaken for part of the format.
"""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import msgspec
import numpy as np

from segexplore.methods.grid.agreement import Regrouping
from segexplore.methods.grid.hierarchy import Hierarchy
from segexplore.methods.grid.tree import Node, Tree
from segexplore.methods.parts import Margin
from segexplore.methods.topics.constraints import Links
from segexplore.methods.topics.extraction import Recipe, Topic
from segexplore.methods.topics.segmenting import Segmentation
from segexplore.methods.topics.settings import TopicSettings, UsedSettings
from segexplore.results.bookmark import Bookmark
from segexplore.results.grid.fitted import GridFit, UneditedCuts
from segexplore.results.grid.level import Level, Support
from segexplore.results.grid.settings import Settings
from segexplore.results.remarks import Remark, Remarks
from segexplore.results.timeline.fitted import TopicFit
from segexplore.results.topics.across_cases import CaseFit
from segexplore.results.topics.topic_set import KeptGrid, TopicSet
from segexplore.storage.text_records import Record, text_from, text_record
from segexplore.text.units.columns import cleaned

# It is given the large part of a result, which kept work writes only once.
TextRecorder = Callable[[Any], Record]


def grid_record(level: Level, record_of: TextRecorder = text_record) -> Record:
    fit = level.fit
    return {
        "corpus": record_of(level.text),
        "settings": asdict(fit.settings),
        **_cuts_record(fit),
        "unedited": _cuts_record(fit.unedited) if fit.unedited else None,
        "cluster_of": fit.cluster_of,
        "vectors": fit.vectors,
        "segment_edges": level.segment_edges,
        "cluster_edges": level.cluster_edges,
        "is_chosen": level.is_chosen,
        "remarks": [_remark_record(remark) for remark in level.remarks],
        "support": _support_record(level.support) if level.support else None,
        "bookmark": asdict(level.bookmark),
    }


def grid_from(record: Record) -> Level:
    fit = GridFit(
        text=text_from(record["corpus"]),
        cluster_of=record["cluster_of"],
        settings=msgspec.convert(record["settings"], Settings),
        vectors=record["vectors"],
        unedited=_cuts_from(record["unedited"]) if record["unedited"] else None,
        **_cuts_from(record)._asdict(),
    )
    return Level(
        fit,
        record["segment_edges"],
        record["cluster_edges"],
        Remarks(tuple(map(_remark_from, record["remarks"]))),
        _support_from(record["support"]) if record["support"] else None,
        msgspec.convert(record["bookmark"], Bookmark),
        record["is_chosen"],
    )


def topics_record(fit: CaseFit, record_of: TextRecorder = text_record) -> Record:
    return _topic_set_record(fit, record_of) | {"by": fit.by}


def topics_from(record: Record) -> CaseFit:
    return CaseFit(**_topic_set_from(record), by=record["by"])


def timeline_record(fit: TopicFit, record_of: TextRecorder = text_record) -> Record:
    record = _topic_set_record(fit, record_of)
    for topic, cutting in zip(record["topics"], fit.segmentations, strict=True):
        topic["settings"] = asdict(cutting.settings)
        topic["used"] = asdict(cutting.used)
        topic["edges"] = cutting.edges.tolist()
        topic["keywords"] = [terms.tolist() for terms in cutting.keywords]
    return record


def timeline_from(record: Record) -> TopicFit:
    segmentations = [_segmentation_from(topic) for topic in record["topics"]]
    return TopicFit(**_topic_set_from(record), segmentations=segmentations)


def _topic_set_record(fit: TopicSet, record_of: TextRecorder) -> Record:
    topics = [
        {
            "documents": topic.documents,
            "top_terms": topic.top_terms.tolist(),
            "n_merged": topic.n_merged,
            "is_hidden": topic.is_hidden,
            "support": topic.support,
            "colour": topic.colour,
        }
        for topic in fit.topics
    ]
    return {
        "corpus": record_of(fit.text),
        "topics": topics,
        "recipe": asdict(fit.recipe),
        "shares": fit.shares,
        "vectors": fit.vectors,
        "version": fit.version,
        "remarks": [_remark_record(remark) for remark in fit.remarks],
        "bookmark": asdict(fit.bookmark),
        "grids": [
            [title, units, grid_record(level, record_of)] for title, units, level in fit.grids
        ],
    }


def _topic_set_from(record: Record) -> dict[str, Any]:
    return {
        "text": text_from(record["corpus"]),
        "topics": [_topic_from(topic) for topic in record["topics"]],
        "recipe": Recipe(**record["recipe"]),
        "shares": record["shares"],
        "vectors": record["vectors"],
        "remarks": Remarks(tuple(map(_remark_from, record["remarks"]))),
        "version": record["version"],
        "bookmark": msgspec.convert(record["bookmark"], Bookmark),
        "grids": tuple(
            KeptGrid(title, units, grid_from(grid)) for title, units, grid in record["grids"]
        ),
    }


def _cuts_record(cuts: GridFit | UneditedCuts) -> Record:
    return {
        "edges": cuts.edges,
        "margins": cuts.margins,
        "segment_steps": cuts.hierarchy.segments.steps,
        "cluster_steps": cuts.hierarchy.clusters.steps,
        "costs": cuts.hierarchy.costs,
        "information": cuts.hierarchy.information,
    }


def _cuts_from(record: Record) -> UneditedCuts:
    segments = Tree(record["segment_steps"])
    clusters = Tree(record["cluster_steps"])
    return UneditedCuts(
        record["edges"],
        Hierarchy(segments, clusters, record["costs"], record["information"]),
        tuple(Margin(lead, tuple(alternative)) for lead, alternative in record["margins"]),
    )


def _topic_from(record: Record) -> Topic:
    terms = np.array(record["top_terms"], dtype=int)
    return Topic(
        record["documents"],
        terms,
        record["n_merged"],
        record["is_hidden"],
        record["support"],
        record["colour"],
    )


def _segmentation_from(topic: Record) -> Segmentation:
    links = tuple(Links(**link) for link in topic["settings"]["links"])
    return Segmentation(
        TopicSettings(**topic["settings"] | {"links": links}),
        UsedSettings(**topic["used"]),
        np.array(topic["edges"]),
        [np.array(terms, dtype=int) for terms in topic["keywords"]],
    )


def _remark_record(remark: Remark) -> Record:
    record = {key: getattr(remark, key) for key in ("kind", "name", "note", "about", "place")}
    if isinstance(remark.footprint, range):
        return record | {"units": [remark.footprint.start, remark.footprint.stop]}
    return record | {"members": sorted(remark.footprint)}


def _remark_from(record: Record) -> Remark:
    return Remark(
        record["kind"],
        cleaned(record["name"]),
        cleaned(record["note"]),
        record["about"],
        Node(*record["place"]) if record["place"] else None,
        range(*record["units"]) if "units" in record else frozenset(record["members"]),
    )


def _support_record(support: Support) -> Record:
    return vars(support) | {"clusters": list(support.clusters.items())}


def _support_from(record: Record) -> Support:
    clusters = {Node(*node): share for node, share in record["clusters"]}
    cuts = tuple(record["cuts"])
    seed = record["seed"]
    return Support(
        cuts,
        clusters,
        record["n_refits"],
        record["tolerance"],
        seed,
        [Regrouping(*refit) for refit in record["regroupings"]],
        [Regrouping(*refit) for refit in record["members"]],
        tuple(record.get("parts", ())),
    )
