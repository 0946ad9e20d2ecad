"""Round dates along an axis. Plotly's own date axis would shift them to the browser's time zone."""

import numpy as np

from segexplore.methods.topics.clock import Clock

_STEPS = [
    ("s", 1),
    ("s", 15),
    ("m", 1),
    ("m", 15),
    ("h", 1),
    ("h", 6),
    ("D", 1),
    ("D", 7),
    ("M", 1),
    ("M", 3),
    ("M", 6),
]
_STEPS += [("Y", years) for years in (1, 2, 5, 10, 20, 50, 100, 200, 500, 2000)]


def date_ticks(
    clock: Clock, window: tuple[float, float], pixels: float
) -> tuple[np.ndarray, list[str]]:
    """Positions and labels."""
    for unit, step in _STEPS:
        first, last = (
            int(clock.time(end).astype(f"datetime64[{unit}]").astype(np.int64)) for end in window
        )
        if (last - first) / step <= pixels / {"Y": 55, "M": 75, "D": 95}.get(unit, 150):
            break
    start = first - (first + 1970 * (unit == "Y")) % step
    dates = np.arange(start, last + 1, step).astype(f"datetime64[{unit}]")
    positions = clock.position(dates.astype(clock.times.dtype))
    shown = (positions >= window[0]) & (positions <= window[1])
    labels = np.datetime_as_string(dates[shown], unit="m" if unit == "h" else None)
    return positions[shown], [label.replace("T", " ") for label in labels]
