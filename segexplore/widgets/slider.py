"""The slider through a grid's levels, with a caption that says where it stands."""

from typing import Any

import ipywidgets

from segexplore.exploration.grid import GridExploration
from segexplore.views.pictures.cells import slider_value
from segexplore.widgets.store import Store


class DetailSlider(ipywidgets.Box):
    def __init__(self) -> None:
        self.control = ipywidgets.IntSlider(description="Detail", readout=False)
        self._caption = ipywidgets.Label(_dom_classes=["sx-reading"])
        self._is_following = False
        super().__init__([self.control, self._caption], _dom_classes=["sx-ratio"])

    def tie_to(self, store: Store[GridExploration]) -> None:
        def follow() -> None:
            level = store.state.level
            control = self.control
            self._is_following = True
            try:
                control.max = level.last_step
                control.value = slider_value(level)
                control.disabled = not control.max
            finally:
                self._is_following = False
            self._caption.value = level.caption()

        def moved(change: Any) -> None:
            if not self._is_following:
                step = self.control.max - change.new
                store.act(lambda now: now.saying().at_level(now.level.at_step(step)))

        follow()
        # Before the screens, so that a frame finds the slider where the frame expects it.
        store.listeners.insert(0, follow)
        self.control.observe(moved, "value")
