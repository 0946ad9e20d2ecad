"""A scene, drawn ahead for a page."""

import json
from typing import Any

from segexplore.views.pictures import look
from segexplore.views.scene import Scene

# A page stretches its pictures, and scrolls where it is smaller.
SIZE = look.Size(780, 480)
_ANSWERED = {"SelectPart", "SelectKeyword", "Read", "LookUp", "Narrow", "Zoom", "OpenTopic"}


def scene_data(scene: Scene) -> dict[str, Any]:
    """Marks whose events only the explorer can answer take no clicks on a page."""
    size = SIZE._replace(height=max(SIZE.height, scene.least_height))
    figure = scene.without_selection().picture.figure(size)
    for trace in figure["data"]:
        if "meta" in trace and trace["meta"]["event"] not in _ANSWERED:
            for name in ("meta", "customdata", "text", "hovertext"):
                trace.pop(name, None)
            trace["hoverinfo"] = "skip"
    for note in figure["layout"].get("annotations", ()):
        assert "name" not in note or json.loads(note["name"])["type"] in _ANSWERED
    return {"figure": look.packed(figure), "key": scene.key}
