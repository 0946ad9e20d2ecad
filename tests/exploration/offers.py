"""The events that a frame offers, found as a browser finds them: in its HTML and its figures."""

import json
from collections import defaultdict

import lxml.html

from segexplore.views.pictures.look import Size

SCREEN = Size(900, 640)


def offers_of(frame, typed, pick):
    """By their type. ``typed`` gives what a person might put in the box of that name."""
    found = defaultdict(list)
    pictures = [picture.figure(SCREEN) for picture in frame.pictures.values()]
    for event in _in_html(frame.html, typed, pick):
        found[event["type"]].append(event)
    for figure in pictures:
        for event in _in_figure(figure, pick):
            found[event["type"]].append(event)
    return found


def _in_html(html, typed, pick):
    def value_of(control):
        if control.tag == "select":
            return pick([option.get("value") for option in control.iter("option")])
        if control.get("type") == "checkbox":
            return control.get("checked") is None
        return typed(control.get("name"), control.get("value"))

    for element in lxml.html.fragment_fromstring(html, create_parent=True).iter("*"):
        if element.get("disabled") is not None:
            continue
        if written := element.get("data-click"):
            yield json.loads(written)
        if term := element.get("data-term"):
            yield {"type": "SelectTerm", "term": int(term)}
        if written := element.get("data-change") or element.get("data-input"):
            yield json.loads(written) | {element.get("name"): value_of(element)}
        if written := element.get("data-submit"):
            fields = {box.get("name"): value_of(box) for box in element.iter("input", "select")}
            button = pick(list(element.iter("button")))
            if button.get("name"):
                fields[button.get("name")] = button.get("value")
            yield json.loads(written) | fields


def _in_figure(figure, pick):
    for trace in figure["data"]:
        if "meta" in trace and trace["customdata"]:
            values = json.loads(json.dumps(pick(trace["customdata"]), default=int))
            fields = dict(zip(trace["meta"]["fields"], values, strict=True))
            yield {"type": trace["meta"]["event"], **fields}
    for note in figure["layout"].get("annotations", ()):
        if "name" in note:
            yield json.loads(note["name"])
    yield {"type": "Move", "across": pick([-1, 0, 1]), "down": pick([-1, 0, 1])}
    if cells := figure.get("cells"):
        pane = pick(cells["panes"])
        first, last = sorted(pick(range(pane["start"], pane["stop"])) for _ in range(2))
        yield {
            "type": "SelectPart",
            "unit": first,
            "group": cells["clusterEdges"][pick(cells["rows"])],
        }
        yield {"type": "Zoom", "start": first, "stop": last + 1}
    elif window := figure.get("window"):
        first, last = sorted(
            window[0] + (window[1] - window[0]) * pick(range(9)) / 8 for _ in range(2)
        )
        yield {"type": "Zoom", "start": first, "stop": last}
