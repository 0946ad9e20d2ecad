"""The numbers of segments and clusters, folding one node, and the measure."""

import ipywidgets

from segexplore.views import markup
from segexplore.views.heatmap import MEASURES
from segexplore.widgets.grid.state import GridState
from segexplore.widgets.state import row

_NAMES = {"segment": "segment", "cluster": "word group"}


def detail_view(state: GridState) -> ipywidgets.VBox:
    def count_box(axis: str) -> ipywidgets.BoundedIntText:
        return state.control(
            ipywidgets.BoundedIntText(
                1, min=1, description=f"{_NAMES[axis].capitalize()}s", layout={"width": "160px"}
            ),
            lambda: {
                "max": state.level.tree(axis).n_leaves,
                "value": len(state.level.leaf_edges(axis)) - 1,
            },
            lambda count: state.change(level=state.level.with_count(axis, count)),
        )

    def folding() -> str:
        buttons = [
            markup.button(f"{verb.capitalize()} {name} {number}", verb, {axis: number})
            for axis, name in _NAMES.items()
            if (number := getattr(state.focus, axis)) is not None
            for verb in ("fold", "unfold")
        ]
        return "".join(buttons) + markup.hint(
            "Click a node of either tree to fold or unfold it alone."
        )

    measure = state.control(
        ipywidgets.Dropdown(
            options=[(label, key) for key, label in MEASURES.items()], description="Colour by"
        ),
        lambda: {"value": state.scene.measure},
        lambda key: state.change(measure=key),
    )
    actions = {
        "fold": lambda part: state.show(state.grid.fold(**part)),
        "unfold": lambda part: state.show(state.grid.unfold(**part)),
    }
    return ipywidgets.VBox([row(*map(count_box, _NAMES), measure), state.panel(folding, actions)])
