"""A split by a column: who uses what, and whose words are whose."""

from typing import Any

import numpy as np
from markupsafe import Markup

from segexplore.errors import SegexploreError
from segexplore.exploration.state import Exploration
from segexplore.text.search.keyness import keyness
from segexplore.views.templating import render

_USERS = 6
_KEY_WORDS = 12
_MENU = 300  # values


def users_view(
    now: Exploration[Any], per_unit: np.ndarray, units: np.ndarray, what: str = "words"
) -> Markup:
    """Who has these counts in these units, against their share of the words or the documents."""
    if now.split is None:
        return Markup()
    sizes = {
        "words": np.diff(now.text.tokens.offsets),
        "counted words": np.diff(now.text.tokens.counted_before),
        "documents": np.ones(len(now.text)),
    }
    uses = now.split.uses(per_unit, units, sizes[what])
    return render("users", now=now, uses=uses[:_USERS], rest=uses[_USERS:], what=what)


def keyness_view(now: Exploration[Any], segment: range | None = None) -> Markup:
    """One value against another or the rest; with no split, the selected segment against the rest."""
    every_unit = np.arange(len(now.text))
    is_in_view = np.isin(every_unit, now.within_zoom(every_unit))
    names: list[str] = []
    value: str | None = None
    against: str | None = None
    if now.split and len(now.split.ranked) > 1:
        names = now.split.ranked[:_MENU]
        value = now.contrast[0] if now.contrast[0] in names else names[0]
        against = now.contrast[1] if now.contrast[1] in set(names) - {value} else None
        mine = now.split.units_of(value)
        theirs = now.split.units_of(against) if against else ~mine
    elif segment is not None:
        mine = np.isin(np.arange(len(now.text)), segment)
        theirs = ~mine
        is_in_view = np.ones(len(now.text), dtype=bool)
    else:
        return render("keyness", now=now, names=names, sides=[])
    try:
        table = keyness(now.text, mine & is_in_view, theirs & is_in_view, now.sample)
    except SegexploreError:  # One side is empty, so there is nothing to compare.
        return render("keyness", now=now, names=names, sides=[])
    table["number"] = table["term"].map(now.text.tokens.term_numbers)
    # Half an occurrence stands in for none, which must not credit a small side with the word.
    is_mine = (table["log_ratio"] > 0) & (table["count"] > 0)
    is_theirs = (table["log_ratio"] < 0) & (table["count_against"] > 0)
    sides = [
        (value or "this segment", value, table[is_mine].head(_KEY_WORDS)),
        (against or "the rest", against, table[is_theirs][::-1].head(_KEY_WORDS)),
    ]
    return render(
        "keyness",
        now=now,
        names=names,
        sides=sides,
        value=value,
        against=against,
        n_tested=len(table),
        sample=table.attrs["sample"],
    )
