"""How a topic is segmented: what the user asked for, and what the data made of the rest."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from segexplore.errors import (
    BadValueError,
    SegexploreError,
    check_choice,
    check_integer,
    check_number,
    check_seed,
)
from segexplore.methods.topics.clock import Clock
from segexplore.methods.topics.constraints import Links

METHODS = ("auto", "grid", "citcc", "trinmf", "baseline")
RULES = ("smoothed", "radius")
DAY = np.timedelta64(1, "D")


@dataclass(frozen=True)
class UsedSettings:
    """Every value, as it was used for one topic."""

    method: str
    boundary_rule: str
    weight: float
    n_segments: int
    n_word_clusters: int
    near: float
    far: float
    window: int
    radius_share: float
    seed: int
    sample: str = "document"  # This names what the test of change took for one observation.


@dataclass(frozen=True)
class TopicSettings:
    """None means "from the data". ``near`` (δ) and ``far`` (Δ) are in days."""

    method: str = "auto"
    boundary_rule: str = "smoothed"
    weight: float | None = None
    n_segments: int | None = None
    n_word_clusters: int | None = None
    near: float | None = None
    far: float | None = None
    window: int | None = None
    radius_share: float | None = None
    links: tuple[Links, ...] = ()
    seed: int = 0
    sample: str | None = None  # This is a column.

    def changed(self, **changes: Any) -> "TopicSettings":
        checks = {
            "method": lambda value: check_choice("method", value, METHODS),
            "boundary_rule": lambda value: check_choice("boundary_rule", value, RULES),
            "weight": lambda value: check_number("weight", value, 0),
            "n_segments": lambda value: check_integer("n_segments", value, 1, 100),
            "n_word_clusters": lambda value: check_integer("n_word_clusters", value, 1, 200),
            "near": lambda value: _days("near", value),
            "far": lambda value: _days("far", value),
            "window": lambda value: check_integer("window", value, 1),
            "radius_share": lambda value: check_number("radius_share", value, 0, 1),
            "links": _links,
            "seed": check_seed,
            "sample": lambda value: f"{value}",
        }
        for name, value in changes.items():
            check = checks[check_choice("An option", name, checks)]
            changes[name] = getattr(TopicSettings, name) if value is None else check(value)
        new = replace(self, **changes)
        if new.near is not None and new.far is not None and new.near > new.far:
            raise SegexploreError(
                f"Near ({new.near:g} days) may not be more than far ({new.far:g} days)."
            )
        return new

    def resolved(self, clock: Clock, documents: np.ndarray) -> UsedSettings:
        size = len(documents)
        span = float(clock.span / DAY)
        wanted = max(
            min(8, round(np.sqrt(size) / 1.5)), len(clock.visual_boundaries(documents)) + 1
        )
        n_segments = max(
            1, min(self.n_segments or wanted, len(np.unique(clock.positions[documents])))
        )
        near = span * max(0.25 / n_segments, clock.usual_gap) if self.near is None else self.near
        far = max(near, span * 1.5 / n_segments) if self.far is None else self.far
        # Links are constraints, which the grid method does not take.
        automatic_method = "citcc" if self.links else "grid"
        odd_window = max(1, size // (4 * n_segments)) | 1
        return UsedSettings(
            method=automatic_method if self.method == "auto" else self.method,
            boundary_rule=self.boundary_rule,
            weight=0.5 if self.weight is None else self.weight,
            n_segments=n_segments,
            n_word_clusters=self.n_word_clusters or 2 * n_segments,
            near=min(near, far),
            far=far,
            window=self.window or odd_window,
            radius_share=0.8 if self.radius_share is None else self.radius_share,
            seed=self.seed,
        )


def _days(name: str, value: Any) -> float:
    if not isinstance(value, int | float | np.integer | np.floating) or isinstance(
        value, np.timedelta64
    ):
        try:
            value = pd.Timedelta(value) / pd.Timedelta(days=1)
        except (ValueError, TypeError) as error:
            raise BadValueError(name, 'must be days, or a duration such as "12h".') from error
    return check_number(name, value, 0)


def _links(value: Any) -> tuple[Links, ...]:
    links = tuple(value) if isinstance(value, list | tuple) else (value,)
    if not all(isinstance(link, Links) for link in links):
        raise SegexploreError("links must be a list of sx.Links.")
    return links
