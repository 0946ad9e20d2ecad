"""This segmentation beside others, and how far its cuts can be trusted."""

from html import escape

import ipywidgets

from segexplore.figures import markup
from segexplore.figures.strips import strips_figure
from segexplore.widgets.grid.state import GridState
from segexplore.widgets.state import row, text_box


def comparison_view(state: GridState) -> ipywidgets.VBox:
    plot = state.plot(
        lambda width: strips_figure(
            state.level.contents, state.scene.strips, state.scene.scores, state.scene.window, width
        ),
        {"passage": state.go_to},
        "sx-comparison",
        "Segmentations as aligned strips.",
    )

    def details() -> str:
        rows = [
            [escape(name), str(len(s.hits)), str(len(s.near_misses))]
            + [
                f"{value:.3f}".replace("nan", "–")
                for value in (s.precision, s.recall, s.pk, s.window_diff)
            ]
            for name, s in state.scene.scores.items()
        ]
        header = ("", "hits", "near misses", "precision", "recall", "Pk", "WindowDiff")
        html = (
            markup.table(header, rows)
            if rows
            else markup.hint("Add another segmentation to compare with.")
        )
        unit, contents = state.scene.anchor.unit, state.level.contents
        if unit is None or not state.scene.anchor.at_unit:
            return html + markup.hint(
                "Lower Pk and WindowDiff are better. Click a mark to read the passage."
            )
        around = range(max(0, unit - 2), min(len(contents), unit + 2))
        passages = markup.scroller(markup.passage(contents, u, (), u == unit) for u in around)
        return (
            html
            + passages
            + markup.button("Cut here", "add", unit) * (unit not in state.level.edges)
        )

    actions = {"term": state.select_term, "unit": state.go_to, "add": state.add_cut}
    panel = state.panel(details, actions, "sx-agreement")

    def add_typed() -> None:
        places = [place.strip() for place in typed.value.split(",") if place.strip()]
        state.compare("your cuts", [int(place) if place.isdecimal() else place for place in places])

    typed = text_box("Your cuts", "Labels or unit numbers, with commas", 330)
    reference = state.control(
        ipywidgets.Dropdown(description="Reference", layout={"width": "240px"}),
        lambda: {"options": tuple(state.scene.strips), "value": state.scene.reference_name},
        lambda name: state.change(reference=name),
    )
    tolerance = state.control(
        ipywidgets.BoundedIntText(
            max=10**6, description="Near means within", layout={"width": "200px"}
        ),
        lambda: {"value": state.scene.tolerance},
        lambda units: state.change(tolerance=units),
    )
    buttons = row(
        state.button("Add another seed", lambda: state.compare_refit(other_method=False)),
        state.button("Add the other method", lambda: state.compare_refit(other_method=True)),
        state.button("Test stability", state.test_stability),
    )
    return ipywidgets.VBox(
        [
            row(reference, tolerance),
            plot,
            panel,
            buttons,
            row(typed, state.button("Add", add_typed)),
        ]
    )
