"""Live settings of the segmentation, and the topics' names."""

from typing import Any

import ipywidgets

from segexplore.methods.topics.settings import METHODS, RULES
from segexplore.results.timeline.timeline import Timeline, collection_of
from segexplore.views import markup
from segexplore.widgets.state import row, text_box
from segexplore.widgets.topics.state import TimelineState


def settings_view(state: TimelineState) -> ipywidgets.VBox:
    def used() -> dict[str, Any]:
        return vars(state.collection.segmentations[state.view.opened or 0].used)

    def setting(
        name: str, kind: Any, description: str, *, of_every_method: bool = False, **traits: Any
    ) -> Any:
        def read() -> dict[str, Any]:
            value = used()[name]
            idle = not of_every_method and used()["method"] in ("grid", "baseline")
            return {
                "value": float(f"{value:.4g}") if isinstance(value, float) else value,
                "disabled": idle,
            }

        widget = kind(description=description, layout={"width": "220px"}, **traits)
        return state.control(widget, read, lambda value: state.resegment(**{name: value}))

    def scope() -> str:
        opened = state.view.opened
        return markup.hint(
            f"Changes apply to topic {opened}."
            if opened is not None
            else "Changes apply to every topic; the values shown are topic 0's. Open one to change it alone."
        )

    baseline = state.control(
        ipywidgets.Checkbox(description="Show the baseline and the scores", indent=False),
        lambda: {"value": state.scene.baseline is not None},
        state.compare,
    )
    controls = row(
        setting("method", ipywidgets.Dropdown, "Method", of_every_method=True, options=METHODS[1:]),
        setting("n_segments", ipywidgets.IntText, "Most segments", of_every_method=True),
        setting("boundary_rule", ipywidgets.Dropdown, "Boundary rule", options=RULES),
        setting("weight", ipywidgets.FloatText, "Constraint weight", step=0.1),
        setting("near", ipywidgets.FloatText, "Near, in days"),
        setting("far", ipywidgets.FloatText, "Far, in days"),
    )
    return ipywidgets.VBox([state.panel(scope), controls, baseline])


def topic_names_view(state: TimelineState) -> ipywidgets.Box:
    def field(what: str, argument: str) -> ipywidgets.Text:
        def read() -> dict[str, Any]:
            topic, texts = state.view.topic, getattr(state.collection, f"{what}s")
            waiting = topic is None
            return {
                "value": texts.get(topic, ""),
                "disabled": waiting,
                "placeholder": "Click a topic first" * waiting,
            }

        def write(text: str) -> None:
            named = Timeline(state.collection).with_names(
                **{argument: {state.view.topic or 0: text}}
            )
            state.show(collection_of(named))

        box = text_box(f"Topic {what}", width=370)
        box.continuous_update = False
        return state.control(box, read, write)

    return row(field("name", "topics"), field("note", "topic_notes"))
