"""What a page knows of its result. All that does not change with the level is worked out here."""

from dataclasses import replace
from typing import Any

from segexplore.exploration.grid import GridExploration
from segexplore.exploration.timeline import TimelineExploration
from segexplore.results.grid.level import FIRM
from segexplore.results.grid.main_parts import contents
from segexplore.views.pictures import look
from segexplore.views.pictures.cells import all_levels, slider_value
from segexplore.views.screens.timeline import timeline_pictures
from segexplore.views.sidebar.overview import firmness

# A page stretches the nearest of these pictures to its own size.
_SIZES = [look.Size(420, 400), look.Size(860, 560), look.Size(1250, 860)]


def grid_data(now: GridExploration, include_text: bool) -> dict[str, Any]:
    level, fit, text = now.level, now.fit, now.text
    counts, support = fit.term_counts.sorted_indices(), level.support
    nodes = {
        f"{node.first},{node.stop}": {
            "label": text.range_label(fit.edges[node.first], fit.edges[node.stop]),
            "words": text.tokens.words[fit.keywords(node)].tolist(),
        }
        for node in fit.hierarchy.segments.nodes
    }
    parts = [
        part._asdict()
        | {
            "label": text.range_label(part.start, part.stop),
            "firmness": firmness(level, part),
            "sentence": part.sentence if include_text else "",
        }
        for part in contents(fit)
    ]
    return {
        "levels": all_levels(fit) | {"counts": fit.counts.ravel()},
        "readings": [level.at_step(step).reading() for step in reversed(range(len(fit.shares)))],
        "opening": {
            "value": slider_value(level),
            "reading": level.reading(),
            "segmentEdges": level.segment_edges,
            "clusterEdges": level.cluster_edges,
        },
        "noun": level.segment_noun,
        "leafOf": fit.cluster_of,
        "termCounts": {"starts": counts.indptr, "terms": counts.indices, "amounts": counts.data},
        "segments": nodes,
        "parts": parts,
        "texts": fit.texts,
        "remarks": _remarks(now),
        "isFirmCut": [share >= FIRM for share in support.cuts] if support else None,
        "refits": [own._asdict() for own in support.regroupings] if support else [],
    }


def timeline_data(now: TimelineExploration) -> dict[str, Any]:
    fit = now.fit
    plain = replace(now, result=replace(fit, bookmark=replace(now.bookmark, split="")))
    views = {"": (plain, now.focus, _SIZES)}
    views |= {
        f"topic {n}": (plain, replace(now.focus, opened=n), _SIZES[1:2]) for n in now.topics_in_view
    }
    if now.split:
        views["split"] = now, now.focus, _SIZES
    figures = {}
    for name, (shown, focus, sizes) in views.items():
        pictures = timeline_pictures(shown, focus).values()
        figures[name] = [
            [look.packed(own.figure(look.Size(width, height // len(pictures)))) for own in pictures]
            for width, height in sizes
        ]
    topics = [
        {
            "title": fit.marked_title(number),
            "colour": look.rgba(look.hue(number), 0.6),
            "documents": topic.documents,
            "terms": topic.top_terms,
            "hasNoChange": fit.has_no_change(number),
            "edges": own.edges,
            "keywords": own.keywords,
            "dates": [fit.dates(number, segment) for segment in range(len(own.keywords))],
        }
        for number, (topic, own) in enumerate(zip(fit.topics, fit.segmentations, strict=True))
    ]
    return {
        "figures": figures,
        "topics": topics,
        "positions": fit.clock.positions.round(6),
        "remarks": _remarks(now),
    }


def _remarks(now: GridExploration | TimelineExploration) -> list[dict[str, Any]]:
    return [
        {"kind": own.kind, "name": own.name, "note": own.note, "place": own.place}
        for own in now.remarks
    ]
