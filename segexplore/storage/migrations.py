"""Bringing the record of an older file up to the present format."""

import re
from collections.abc import Callable

import numpy as np

from segexplore.storage.text_records import Record

FORMAT_VERSION = 4


def migrated(record: Record, kind: str, version: int) -> Record:
    for older in range(version, FORMAT_VERSION):
        record = _FROM[older, kind](record)
    return record


def _grid_from_1(record: Record) -> Record:
    _text_from_1(record["corpus"])
    edges = record["edges"]
    cluster_of = record["cluster_of"]
    terms = record["corpus"]["terms"]
    labels = next(values for name, _, values in record["corpus"]["columns"] if name == "label")
    remarks = []
    for kind, (first, stop), texts in record["remarks"]:
        if kind == "segment":
            footprint: Record = {"units": [int(edges[first]), int(edges[stop])]}
        else:
            pairs = zip(terms, cluster_of, strict=True)
            footprint = {"members": [term for term, cluster in pairs if first <= cluster < stop]}
        remarks.append(_remark(kind, *texts) | footprint | {"place": [first, stop]})
    for name, start, stop in record["ranges"]:
        about = f"{labels[start]} – {labels[stop - 1]}"
        units = [start, stop]
        remarks.append(_remark("range", name, "", about) | {"place": units, "units": units})
    # Version 1 did not keep what these were written on, so only a person can place them.
    remarks += [_remark(kind, *texts) for kind, texts in record["unplaced"]]

    support = record["support"]
    if support:
        support = dict(
            zip(("cuts", "clusters", "n_refits", "tolerance"), support, strict=True),
            seed=0,
            regroupings=[],
        )
    n_parts = len(record["segment_edges"]) + len(record["cluster_edges"]) - 2
    n_leaves = len(record["segment_steps"]) + len(record["cluster_steps"]) + 2
    changes = {
        "margins": [],
        "remarks": remarks,
        "support": support,
        "is_chosen": n_parts < n_leaves,
    }
    return record | changes | {"bookmark": _EMPTY_BOOKMARK}


def _timeline_from_1(record: Record) -> Record:
    _text_from_1(record["corpus"])
    remarks = [
        _remark("topic", topic["name"], topic["note"], f"topic {number}")
        | {"place": [number, number + 1], "members": topic["documents"].tolist()}
        for number, topic in enumerate(record["topics"])
        if topic["name"] or topic["note"]
    ]
    # Version 1 kept no shares, so a document's topics get equal ones.
    shares = np.zeros((len(record["corpus"]["offsets"]) - 1, len(record["topics"])), np.float32)
    for number, topic in enumerate(record["topics"]):
        shares[topic["documents"], number] = 1
        topic |= {"n_merged": 1, "is_hidden": False, "support": None}
    lda = re.match(r"LDA with (\d+) topics", record["origin"])
    recipe = {
        "model": "lda" if lda else "given",
        "n_topics": int(lda[1]) if lda else None,
        "threshold": float(record["origin"].split()[-1]),
        "seed": record["topics"][0]["settings"]["seed"],
    }
    return record | {
        "recipe": recipe,
        "shares": shares / np.maximum(1, shares.sum(axis=1, keepdims=True)),
        "vectors": None,
        "remarks": remarks,
        "bookmark": _EMPTY_BOOKMARK,
        "grids": [],
    }


def _grid_from_2(record: Record) -> Record:
    settings = dict(record["settings"])
    cuts = record["edges"][1:-1].tolist()
    if settings["method"] == "given":
        settings["given_cuts"] = cuts
    if settings.pop("is_main_parts", False):
        # Version 2 kept only in these words whether the number of parts was asked for.
        count = len(cuts) + 1 if settings["reason"].startswith("These are the best") else None
        settings["revisions"] = [{"method": "main_parts", "n": count}]
    support = record["support"] and record["support"] | {"members": []}
    return _common_from_2(record) | {"settings": settings, "support": support, "unedited": None}


def _timeline_from_2(record: Record) -> Record:
    grids = [[title, units, _grid_from_2(grid)] for title, units, grid in record["grids"]]
    return _common_from_2(record) | {"grids": grids}


def _common_from_2(record: Record) -> Record:
    n_units = len(record["corpus"]["offsets"]) - 1
    corpus = record["corpus"] | {
        "dates_are_of_texts": False,
        "acronyms": [],
        "has_own_stopwords": False,
    }
    corpus["source"] = corpus["source"] | {"doubts": [], "call": ""}
    rivals = [
        [name, [0, *(cut for cut in cuts if 0 < cut < n_units), n_units]]
        for name, cuts in record["bookmark"]["rivals"]
    ]
    return record | {
        "corpus": corpus,
        "bookmark": record["bookmark"] | {"rivals": rivals},
    }


def _grid_from_3(record: Record) -> Record:
    added: Record = {"zoom": None, "verdicts": [], "reference": "sections", "quotations": []}
    return record | {"bookmark": record["bookmark"] | added}


def _timeline_from_3(record: Record) -> Record:
    grids = [[title, units, _grid_from_3(grid)] for title, units, grid in record["grids"]]
    topics = [topic | {"colour": None} for topic in record["topics"]]
    return _grid_from_3(record) | {"grids": grids, "topics": topics}


def _text_from_1(record: Record) -> None:
    record["source"]["facts"] = []
    record |= {"uses_dictionary": False, "is_spaced": False, "has_old_rules": True, "sorted_by": ""}


def _remark(kind: str, name: str, note: str, about: str) -> Record:
    return {"kind": kind, "name": name, "note": note, "about": about, "place": None, "members": []}


_EMPTY_BOOKMARK: Record = {"edits": [], "rivals": [], "themes": [], "split": ""}
_FROM: dict[tuple[int, str], Callable[[Record], Record]] = {
    (1, "grid"): _grid_from_1,
    (1, "timeline"): _timeline_from_1,
    (2, "grid"): _grid_from_2,
    (2, "timeline"): _timeline_from_2,
    (3, "grid"): _grid_from_3,
    (3, "timeline"): _timeline_from_3,
}
