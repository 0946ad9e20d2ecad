"""The shape of a topic over time. Times here are positions: 0 is the first date and 1 the last."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

BINS = 200
CENTRES = (np.arange(BINS) + 0.5) / BINS
_MOST_STRAYS = 0.05  # At each end, at most this share of the documents can be strays.
_STRAY_GAP = 2  # A stray lies this many times the span of the rest away from it.
_OUTSIDE = 1e-3


@dataclass(frozen=True, eq=False)
class Clock:
    """The dated units' times. A few that lie far from the rest stand just outside 0 and 1."""

    times: np.ndarray

    @cached_property
    def bulk(self) -> range:
        """The units that set the axis: all but those with a stray date, such as a placeholder."""
        times = self.times
        size = len(self.times)
        few = max(int(_MOST_STRAYS * size), int(size >= 10))
        gaps = np.diff(times)
        span = times[size - 1 - few] - times[few]
        is_wide = (gaps > _STRAY_GAP * span) & (span > np.timedelta64(0))
        stops = np.flatnonzero(is_wide[size - 1 - few :]) + size - few
        return range(np.flatnonzero(is_wide[:few]).max(initial=-1) + 1, stops.min(initial=size))

    @property
    def strays(self) -> list[int]:
        return [*range(self.bulk.start), *range(self.bulk.stop, len(self.times))]

    @property
    def span(self) -> np.timedelta64:
        return self.times[self.bulk[-1]] - self.times[self.bulk[0]]

    @cached_property
    def positions(self) -> np.ndarray:
        return self.position(self.times).clip(-_OUTSIDE, 1 + _OUTSIDE)

    @cached_property
    def _gaps(self) -> np.ndarray:
        return np.diff(np.unique(self.positions[self.bulk]))

    @property
    def usual_gap(self) -> float:
        return float(np.median(self._gaps))

    def position(self, times: np.ndarray) -> np.ndarray:
        return (times - self.times[self.bulk[0]]) / self.span

    def time(self, position: float) -> np.datetime64:
        return self.times[self.bulk[0]] + self.span * position

    def layer(self, documents: np.ndarray, window: tuple[float, float] = (0, 1)) -> np.ndarray:
        """Documents per bin of the window, smoothed."""
        counts = np.histogram(self.positions[documents], BINS, window)[0]
        smoothing = self._smoothing(window[1] - window[0])
        return scipy.ndimage.gaussian_filter1d(
            counts.astype(float), smoothing, mode="reflect", truncate=3
        )

    def visual_boundaries(self, documents: np.ndarray) -> np.ndarray:
        """The valleys of a layer that are deep to the eye, and deeper than chance would dig."""
        layer = self.layer(documents)
        noise = np.sqrt(layer.mean() / (2 * np.sqrt(np.pi) * self._smoothing(1)))
        return CENTRES[
            scipy.signal.find_peaks(-layer, prominence=max(0.2 * layer.max(), 5 * noise))[0]
        ]

    def _smoothing(self, width: float) -> float:
        """In bins. It bridges the step from one date to the next, but never a real gap."""
        step = np.quantile(self._gaps, 0.25, method="lower") / width
        return BINS * float(np.clip(0.7 * step, 0.015, 0.04))
