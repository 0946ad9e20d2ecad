"""Setting other segmentations beside the one on screen."""

import warnings
from dataclasses import replace
from itertools import count
from typing import Any

from segexplore.errors import SegexploreError, SegexploreWarning, check_choice
from segexplore.exploration.actions.history import recorded
from segexplore.exploration.grid import GridExploration
from segexplore.exploration.rivalry import SECTIONS, THIS_GRID
from segexplore.progress import Report, silent
from segexplore.results.bookmark import Rival
from segexplore.results.comparison.forms import AUTO, FORMS, Placed, Target, placed_in
from segexplore.results.grid.grid import Grid
from segexplore.results.grid.method_table import methods_to_choose
from segexplore.results.grid.segment import segment
from segexplore.text.corpus import Corpus
from segexplore.text.units.columns import as_list, as_text


def comparing(
    now: GridExploration, name: str, cuts: Any, form: str = AUTO, *, is_reference: bool = False
) -> GridExploration:
    name = rival_name(name)
    target = Target(now.text.texts, tokenized=now.text)
    placed = _placed(target, cuts, check_choice("form", form, FORMS))
    if placed.flaws:
        warnings.warn(" ".join(placed.flaws), SegexploreWarning, stacklevel=2)
    if placed.n_inside:
        now = now.saying(f"Boundaries inside a unit ({placed.n_inside:,}) went to its nearer end.")
    if is_reference:
        now = now.with_bookmark(reference=name)
    rival = Rival(name, (0, *placed.cuts, len(now.text)))
    others = _others(now, name)
    later = now.with_bookmark(rivals=(*others, rival))
    return later if others == now.bookmark.rivals else recorded(now, later, f"changing “{name}”")


def rival_name(name: str) -> str:
    return f"{name} (yours)" if name in (THIS_GRID, SECTIONS) else as_text(name)


def _placed(target: Target, cuts: Any, form: str) -> Placed:
    """Strings are labels if they all name places, and else chunks."""
    if callable(cuts):
        cuts = cuts(list(target.units))
    if form != AUTO or isinstance(cuts, Grid):
        return placed_in(target, cuts, form)
    values = as_list("cuts", cuts)
    try:
        return placed_in(target, values, "cuts")
    except SegexploreError:
        if sum(len(str(value)) for value in values) < len(target.letters) / 2:
            raise
    return placed_in(target, values, "chunks")


def comparing_typed(now: GridExploration, places: str) -> GridExploration:
    """Labels or unit numbers, with commas between them."""
    typed = [place.strip() for place in places.split(",") if place.strip()]
    if not typed:
        raise SegexploreError("Type where your cuts fall first, with commas between them.")
    return comparing(
        now, "your cuts", [int(place) if place.isdecimal() else place for place in typed]
    )


def comparing_another_seed(now: GridExploration, report: Report = silent) -> GridExploration:
    settings = now.fit.settings
    if not now.fit.method.depends_on_seed:
        raise SegexploreError("These cuts do not depend on a seed. Test their stability instead.")
    seeds = count(settings.seed + 1)
    seed = next(seed for seed in seeds if f"seed {seed}" not in now.rivalry.segmentations)
    other = replace(now.fit, settings=replace(settings, seed=seed, requested=settings.method))
    level = other.kind.refitted_freely(Corpus(now.text), report)
    cuts = level.with_count("segment", now.level.n_segments).edges
    return _adding_fitted(now, f"seed {seed}", cuts)


def comparing_method(now: GridExploration, method: str, report: Report = silent) -> GridExploration:
    other = segment(
        Corpus(now.text),
        method=check_choice("method", method, methods_to_choose()),
        n_segments=max(now.level.n_segments, now.level.fewest("segment")),
        within=now.fit.kind.column or None,
        progress=report,
    )
    return _adding_fitted(now, method, other.boundaries)


def removing_rival(now: GridExploration, name: str) -> GridExploration:
    return recorded(now, now.with_bookmark(rivals=_others(now, name)), f"removing “{name}”")


def _adding_fitted(now: GridExploration, name: str, cuts: Any) -> GridExploration:
    """Nobody wrote these cuts, so Undo may take them away."""
    return recorded(now, comparing(now, name, cuts), f"adding “{name}”")


def _others(now: GridExploration, name: str) -> tuple[Rival, ...]:
    return tuple(rival for rival in now.bookmark.rivals if rival.name != name)
