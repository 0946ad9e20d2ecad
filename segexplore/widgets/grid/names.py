"""Naming and annotating segments, clusters and ranges."""

from html import escape
from typing import Any

import ipywidgets

from segexplore.errors import SegexploreError
from segexplore.results.grid.tables import notes_table
from segexplore.views import markup
from segexplore.widgets.grid.state import GridState
from segexplore.widgets.state import row, text_box


def names_view(state: GridState) -> ipywidgets.VBox:
    def field(axis: str, title: str, what: str) -> ipywidgets.Text:
        argument = f"{axis}s" if what == "name" else f"{axis}_notes"

        def read() -> dict[str, object]:
            number = getattr(state.focus, axis)
            if number is None:
                return {"value": "", "disabled": True, "placeholder": "Click a cell first"}
            value = getattr(state.level.remark(axis, number), what)
            return {
                "value": value,
                "disabled": False,
                "placeholder": state.level.label(axis, number) * (what == "name"),
            }

        def write(text: str) -> None:
            written: dict[str, Any] = {argument: {getattr(state.focus, axis): text}}
            state.show(state.grid.with_names(**written))

        box = text_box(f"{title} {what}", width=370)
        box.continuous_update = False
        return state.control(box, read, write)

    range_name = text_box("Name the zoomed range", "Pentateuch", 370)

    def name_range() -> None:
        window = state.scene.window
        if window is None or not range_name.value.strip():
            raise SegexploreError("Zoom into a range and type a name for it first.")
        state.show(
            state.grid.with_names(ranges={range_name.value.strip(): (window.start, window.stop)})
        )

    def listing() -> str:
        notes = notes_table(state.level)
        if notes.empty:
            return markup.hint("Names and notes stay with their part of the tree at every level.")
        rows = [
            [
                *map(escape, entry),
                markup.link("remove", "remove", entry[1]) * (entry[-1] == "on the axis"),
            ]
            for entry in notes.itertuples(index=False)
        ]
        return markup.scroller([markup.table([*notes.columns, ""], rows)])

    fields = [
        row(field(axis, title, "name"), field(axis, title, "note"))
        for axis, title in (("segment", "Segment"), ("cluster", "Word group"))
    ]
    actions = {"remove": lambda name: state.show(state.grid.with_names(ranges={name: None}))}
    ranges = row(range_name, state.button("Name range", name_range))
    return ipywidgets.VBox([*fields, ranges, state.panel(listing, actions, "sx-notes")])
