"""The slider through a grid's levels, with a caption that says where it stands."""

from collections.abc import Callable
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

    def tie_to(
        self,
        store: Store[Any],
        grid_in: Callable[[Any], GridExploration | None] = lambda now: now,
        with_grid: Callable[[Any, GridExploration], Any] = lambda _, grid: grid,
    ) -> None:
        """The two functions are for a store whose grid is only a part of it, and may be absent."""

        def follow() -> None:
            grid = grid_in(store.state)
            self.layout.display = "none" if grid is None else None
            if grid is None:
                return
            level = grid.level
            control = self.control
            self._is_following = True
            try:
                control.max = level.last_step
                control.value = slider_value(level)
                control.disabled = not control.max
            finally:
                self._is_following = False
            self._caption.value = level.caption()

        def at_step(now: Any, step: int) -> Any:
            grid = grid_in(now)
            if grid is None:
                return now
            return with_grid(now, grid.saying().at_level(grid.level.at_step(step)))

        def moved(change: Any) -> None:
            if not self._is_following:
                store.act(lambda now: at_step(now, self.control.max - change.new))

        follow()
        # Before the screens, so that a frame finds the slider where the frame expects it.
        store.listeners.insert(0, follow)
        self.control.observe(moved, "value")
