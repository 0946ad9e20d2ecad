"""Laying strips under a picture, on its own axis."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from segexplore.views.pictures import look
from segexplore.views.pictures.look import Figure
from segexplore.views.strips.strip import Strip

_MOST_OF_THE_HEIGHT = 0.45


def room_for(strips: Sequence[Strip], height: float) -> float:
    wanted = sum(strip.height for strip in strips)
    return min(wanted + 4, _MOST_OF_THE_HEIGHT * height) if strips else 0


def add_strips(figure: Figure, strips: Sequence[Strip], share: float, scale: float = 1) -> None:
    """Lay the strips in the lowest ``share`` of the plot, and move the x axis under them."""
    if strips:
        lay_strips(figure, strips, (0, share), "9", scale)
        figure["layout"]["xaxis"]["anchor"] = "y9"


def lay_strips(
    figure: Figure,
    strips: Sequence[Strip],
    domain: tuple[float, float],
    axis: str,
    scale: float,
    origin: float = 0,
) -> None:
    """On a new y axis. Their x is counted from ``origin``, and multiplied by ``scale``."""
    layout = figure["layout"]
    top = sum(strip.height for strip in strips)
    bases = top - np.cumsum([strip.height for strip in strips])
    room = layout["margin"]["l"] - 8
    names = look.ticks(
        [base + strip.height / 2 for base, strip in zip(bases, strips, strict=True)],
        [look.shortened(strip.label, room) for strip in strips],
    )
    layout[f"yaxis{axis}"] = look.axis(domain, (0, top + 4), "x", **names, ticklabelstandoff=4)
    layout["barmode"] = "overlay"
    for base, strip in zip(bases, strips, strict=True):
        for trace in strip.traces:
            placed: dict[str, Any] = {
                "yaxis": f"y{axis}",
                "x": np.subtract(trace["x"], origin) * scale,
            }
            heights = np.asarray(trace["y"], dtype=float) * (strip.height - 3)
            if trace["type"] == "bar":
                placed |= {"y": heights, "base": base, "width": np.multiply(trace["width"], scale)}
            else:
                placed["y"] = base + heights
            figure["data"].append(trace | placed)
