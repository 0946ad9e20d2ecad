"""What the page of a timeline shows. Its scripts only look this up."""

from dataclasses import replace
from typing import Any

from segexplore.exploration.timeline import TimelineExploration
from segexplore.page.scenes import scene_data
from segexplore.results.remarks import Remark
from segexplore.results.timeline.fitted import TopicFit
from segexplore.views.pictures import look
from segexplore.views.scene import scene_of


def timeline_data(now: TimelineExploration) -> dict[str, Any]:
    fit = now.fit
    everything = replace(now, open_topic=None)
    topics = list(dict.fromkeys([None, now.open_topic, *everything.topics_in_view]))
    stream = replace(now, shows_lines=False)
    return {
        "scenes": {
            "all" if topic is None else str(topic): _scenes(replace(stream, open_topic=topic))
            for topic in topics
        },
        "lines": _scenes(replace(now, shows_lines=True)),
        "showsLines": now.shows_lines,
        "openTopic": now.open_topic,
        "window": now.window if now.is_zoomed else None,
        "wholeLabel": now.zoomed().in_view.name,
        "topics": [_topic(fit, number) for number in range(len(fit.topics))],
        "positions": fit.clock.positions.round(9),
        "remarks": list(map(_remark, now.remarks)),
    }


def _scenes(now: TimelineExploration) -> dict[str, Any]:
    drawn = {"whole": scene_data(scene_of(now.zoomed()))}
    if now.is_zoomed:
        drawn["exported"] = scene_data(scene_of(now))
    return drawn


def _topic(fit: TopicFit, number: int) -> dict[str, Any]:
    topic = fit.topics[number]
    cutting = fit.segmentations[number]
    return {
        "title": fit.marked_title(number),
        "name": fit.remark(number).name,
        "note": fit.remark(number).note,
        "colour": look.rgba(look.hue(fit.colour(number)), 0.6),
        "isHidden": topic.is_hidden,
        "documents": topic.documents,
        "terms": topic.top_terms,
        "hasNoChange": fit.has_no_change(number),
        "edges": cutting.edges,
        "keywords": cutting.keywords,
        "dates": [fit.dates(number, segment) for segment in range(len(cutting.keywords))],
    }


def _remark(remark: Remark) -> dict[str, Any]:
    texts = {"name": remark.name, "note": remark.note}
    if remark.place is None:
        return texts
    return texts | {"about": f"topic {remark.place.first}", "goal": {"group": remark.place.first}}
