"""The shape of a topic over time. Times here are positions: 0 is the first date and 1 the last."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.signal import find_peaks

BINS = 200
CENTRES = (np.arange(BINS) + 0.5) / BINS


@dataclass(frozen=True, eq=False)
class Clock:
    """The dated units' times."""

    times: np.ndarray

    @property
    def span(self) -> np.timedelta64:
        return self.times[-1] - self.times[0]

    @cached_property
    def positions(self) -> np.ndarray:
        return self.position(self.times)

    @cached_property
    def usual_gap(self) -> float:
        return float(np.median(np.diff(np.unique(self.positions))))

    def position(self, times: np.ndarray) -> np.ndarray:
        return (times - self.times[0]) / self.span

    def time(self, position: float) -> np.datetime64:
        return self.times[0] + self.span * position

    def layer(self, documents: np.ndarray) -> np.ndarray:
        """Documents per bin, smoothed over at least the usual gap between two dates."""
        counts = np.histogram(self.positions[documents], BINS, (0, 1))[0]
        return gaussian_filter1d(counts.astype(float), self._smoothing, mode="reflect")

    def visual_boundaries(self, documents: np.ndarray) -> np.ndarray:
        """The valleys of a layer that are deep to the eye, and deeper than chance would dig."""
        layer = self.layer(documents)
        noise = np.sqrt(layer.mean() / (2 * np.sqrt(np.pi) * self._smoothing))
        return CENTRES[find_peaks(-layer, prominence=max(0.2 * layer.max(), 5 * noise))[0]]

    @property
    def _smoothing(self) -> float:
        return BINS * max(0.015, 0.7 * self.usual_gap)
