"""The slider through the levels, with its curve and a plain reading."""

import ipywidgets

from segexplore.views import markup
from segexplore.widgets.grid.state import GridState
from segexplore.widgets.state import row


def slider_view(state: GridState) -> ipywidgets.Box:
    def last() -> int:
        return len(state.level.fit.shares) - 1

    def curve() -> str:
        level, path = state.level, state.level.fit.hierarchy
        cells = path.sizes[path.merges_at_step].prod(axis=1)
        return markup.ratio_curve(cells, level.fit.shares, (level.counts.size, level.share))

    slider = state.control(
        ipywidgets.IntSlider(description="Detail", readout=False, layout={"width": "98%"}),
        lambda: {
            "max": last(),
            "value": last() - state.level.nearest_step(),
            "disabled": not last(),
        },
        lambda value: state.change(level=state.level.at_step(last() - value)),
    )
    reading = state.panel(lambda: markup.heading(state.level.reading()), style="sx-reading")
    column = ipywidgets.VBox([reading, slider], _dom_classes=["sx-grow"])
    return row(column, state.panel(curve)).add_class("sx-ratio").add_class("sx-grow")
