"""A text's few large parts: the exact best way to cut it, and how far each cut leads its rival.

Costs are as in `paths`, and all places are numbers of pieces.
"""

from typing import NamedTuple

import numpy as np

from segexplore.methods import paths

_SAME_PLACE = 0.01  # of the text
_CHOICES = 7  # numbers of parts, up to the most
_LEAST_LEAD = 3.0  # nats


class Margin(NamedTuple):
    """``lead`` is what the best answer without this cut loses, in nats; None if there is none.

    Where that is a near tie, ``rival`` has that answer's cuts, as units.
    """

    lead: float | None
    rival: tuple[int, ...] = ()


def best_parts(costs: np.ndarray, count: int | None, price: float, most: int) -> np.ndarray:
    """The best ``count`` parts; or as many as are each worth their ``price``.

    If those are more than ``most``, the number is the one after which a further part gains least,
    beside what the last one gained.
    """
    if count is not None:
        return paths.cheapest_edges_of(costs, count)
    edges = paths.cheapest_edges(costs, price)
    if len(edges) - 1 <= most:
        return edges
    answers = [paths.cheapest_edges_of(costs, n) for n in range(most - _CHOICES, most + 2)]
    totals = [paths.cost_of(costs, own) if (np.diff(own) > 0).all() else np.inf for own in answers]
    gains = -np.diff(np.minimum(totals, 1e18))
    drops = np.where(np.less(totals[:-2], np.inf), gains[:-1] / np.maximum(gains[1:], 1e-9), 0)
    return answers[1 + int(drops.argmax()) if drops.any() else -2]


def margins_of(
    costs: np.ndarray, edges: np.ndarray, units: np.ndarray, doubt: float
) -> list[Margin]:
    """``units`` are the edges of all pieces.

    A lead is a near tie below ``doubt`` times the root of what the cut saves, which is how such a
    sum of many words' evidence varies.
    """
    best, margins = paths.cost_of(costs, edges), []
    for number, cut in enumerate(units[edges[1:-1]], start=1):
        saving = paths.cost_of(costs, np.delete(edges, number)) - best
        without = costs.copy()
        without[:-1][np.abs(units[1:-1] - cut) <= _SAME_PLACE * units[-1]] = np.inf
        rival = paths.cheapest_edges_of(without, len(edges) - 1)
        lead = paths.cost_of(without, rival) - best if (np.diff(rival) > 0).all() else np.inf
        is_near = np.isfinite(lead) and lead < max(_LEAST_LEAD, doubt * np.sqrt(max(0, saving)))
        cuts = tuple(units[rival[1:-1]].tolist()) if is_near else ()
        margins.append(Margin(float(lead) if np.isfinite(lead) else None, cuts))
    return margins
