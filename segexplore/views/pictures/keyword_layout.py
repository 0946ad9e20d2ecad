"""Placing words inside a shape so that none overlap. All lengths are pixels, with y downwards."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import scipy

from segexplore.views.pictures.look import text_width

_SMALLEST = 9
_LINE = 1.25
_MOST_PASSED_OVER = 2
_NEAR = 12  # A word's end lies within this many pixels of one of its uses.


class Placed(NamedTuple):
    rank: int
    x: float
    y: float
    size: int
    half_width: float
    half_height: float


def place_words(
    top: np.ndarray, bottom: np.ndarray, words: Iterable[tuple[str, np.ndarray]], largest: int
) -> list[Placed]:
    """``top`` and ``bottom`` bound the shape at each x. Each word comes with the sorted x of its uses.

    Sizes never grow with rank, and a word for which there is no room is left out.
    After a few of those, the space stays empty.
    """
    placed: list[Placed] = []
    if len(top) < 12 or (bottom - top).max() < _SMALLEST * _LINE:
        return placed
    xs = np.arange(0, len(top), 3)
    ys = np.arange(top.min(), bottom.max(), 2)[:, None]
    for rank, (word, uses) in enumerate(words):
        wanted_x = uses[len(uses) // 2]
        to_a_use = np.abs(xs - np.unique(uses)[:, None]).min(axis=0)
        wanted = max(
            _SMALLEST, min(round(largest * 0.93**rank), placed[-1].size if placed else largest)
        )
        for size in dict.fromkeys([wanted, (wanted + _SMALLEST) // 2, _SMALLEST]):
            half_width = text_width(word, size) / 2 + 2
            half_height = size * _LINE / 2 + 0.5
            reach = 2 * int(half_width) + 1
            if reach > len(top):
                continue
            ceiling = scipy.ndimage.maximum_filter1d(top, reach, mode="constant", cval=1e9)[xs]
            floor = scipy.ndimage.minimum_filter1d(bottom, reach, mode="constant", cval=-1e9)[xs]
            free = (ys >= ceiling + half_height) & (ys <= floor - half_height)
            free &= to_a_use <= half_width + _NEAR
            for other in placed:
                free &= (abs(xs - other.x) >= half_width + other.half_width) | (
                    abs(ys - other.y) >= half_height + other.half_height
                )
            if free.any():
                distance = abs(xs - wanted_x) + 0.6 * abs(ys - (top[xs] + bottom[xs]) / 2)
                row, column = np.unravel_index(
                    np.where(free, distance, np.inf).argmin(), free.shape
                )
                placed.append(
                    Placed(
                        rank, float(xs[column]), float(ys[row, 0]), size, half_width, half_height
                    )
                )
                break
        else:
            # Otherwise weak words would be shown because they are short.
            if rank - len(placed) >= _MOST_PASSED_OVER:
                break
    return placed
