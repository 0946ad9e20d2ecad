"""A text's few large parts: the exact best way to cut it, and how far each cut leads its best alternative.

Costs are as in `paths`, and all places are numbers of pieces.
"""

from typing import NamedTuple

import numpy as np

from segexplore.methods import paths

SAME_PLACE = 0.01  # Two cuts within this share of the text are at the same place.
_FEW = 16  # parts
# These are numbers of cuts. The first and the last serve only for comparison.
_CHOICES = range(2, 11)
_LEAST_LEAD = 3.0  # nats


class Margin(NamedTuple):
    """``lead`` is what the best answer without this cut loses, in nats; None if there is none.

    Where that is a near tie, ``alternative`` has that answer's cuts, as units.
    """

    lead: float | None
    alternative: tuple[int, ...] = ()


def best_parts(costs: np.ndarray, count: int | None, price: float, least: int) -> np.ndarray:
    """The best ``count`` parts; or as many as are each worth their ``price``.

    If those are no longer few, the number is the one after which a further part gains least, beside
    what the last one gained. Walls may force ``least`` parts.
    """
    if count is not None:
        return paths.cheapest_edges_of(costs, count)
    edges = paths.cheapest_edges(costs, price)
    if len(edges) - least <= _FEW:
        return edges
    answers = [paths.cheapest_edges_of(costs, least + n_cuts) for n_cuts in _CHOICES]
    gains = -np.diff([paths.cost_of(costs, answer) for answer in answers])
    return answers[1 + int((gains[:-1] / np.maximum(gains[1:], 1e-9)).argmax())]


def margins_of(costs: np.ndarray, edges: np.ndarray, units: np.ndarray) -> list[Margin]:
    """``units`` are the edges of all pieces.

    A lead is a near tie below the root of what the cut saves, which is how such a
    sum of many words' evidence varies.
    """
    best = paths.cost_of(costs, edges)
    margins = []
    for number, cut in enumerate(units[edges[1:-1]], start=1):
        saving = paths.cost_of(costs, np.delete(edges, number)) - best
        without = costs.copy()
        without[:-1][np.abs(units[1:-1] - cut) <= SAME_PLACE * units[-1]] = np.inf
        other = paths.cheapest_edges_of(without, len(edges) - 1)
        lead = paths.cost_of(without, other) - best if (np.diff(other) > 0).all() else np.inf
        is_near = np.isfinite(lead) and lead < max(_LEAST_LEAD, np.sqrt(max(0, saving)))
        cuts = tuple(units[other[1:-1]].tolist()) if is_near else ()
        margins.append(Margin(float(lead) if np.isfinite(lead) else None, cuts))
    return margins
