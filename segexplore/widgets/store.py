"""The one changing thing behind a widget: which exploration, or which form, is the present one."""

import logging
import threading
import warnings
from collections.abc import Callable
from typing import Generic, Protocol, Self, TypeVar

from segexplore.errors import SegexploreError, SegexploreWarning
from segexplore.exploration.messages import in_an_explorer


class _Speaking(Protocol):
    def saying(self, text: str = "", *, is_error: bool = False) -> Self: ...


State = TypeVar("State", bound=_Speaking)


class Store(Generic[State]):
    def __init__(self, state: State) -> None:
        self.state = state
        self.listeners: list[Callable[[], object]] = []
        self.progress_listeners: list[Callable[[float, str], object]] = []
        # A browser's messages can come in another thread than the one that runs the cells.
        self._lock = threading.RLock()
        self._reported: tuple[float, str] | None = None

    def change(self, step: Callable[[State], State]) -> None:
        with self._lock:
            try:
                self.state = step(self.state)
            finally:
                if self._reported:
                    self.report(1.0, "")
                self._reported = None
            for listener in list(self.listeners):
                listener()

    def act(
        self,
        step: Callable[[State], State],
        wording: Callable[[SegexploreError], str] = in_an_explorer,
    ) -> None:
        """A change by mouse or keyboard. It has no cell to fail in, so its error goes on screen."""
        try:
            with warnings.catch_warnings():
                # Results carry their own caveats, which the screen shows.
                warnings.simplefilter("ignore", SegexploreWarning)
                self.change(step)
            return
        except SegexploreError as error:
            text = wording(error)
        except Exception as error:
            text = described(error)
        self.change(lambda state: state.saying(text, is_error=True))

    def report(self, fraction: float, stage: str) -> None:
        progress = round(fraction, 2), stage
        if progress != self._reported:
            self._reported = progress
            for listener in self.progress_listeners:
                listener(*progress)


def described(error: Exception) -> str:
    logging.getLogger("segexplore").exception("A callback failed")
    return f"Something went wrong: {type(error).__name__}: {error}"
