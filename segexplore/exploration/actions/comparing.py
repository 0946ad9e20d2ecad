"""Opening the texts of a comparison, and taking what is done in them back into it."""

import warnings
from contextlib import suppress
from dataclasses import replace

from segexplore.errors import SegexploreError
from segexplore.exploration import events as ev
from segexplore.exploration.actions import judging
from segexplore.exploration.actions.rivals import rival_name
from segexplore.exploration.comparison import ComparisonExploration
from segexplore.exploration.grid import GridExploration
from segexplore.exploration.handling import handled
from segexplore.progress import Report, silent
from segexplore.results.bookmark import Rival
from segexplore.results.comparison.baselines import with_main_parts
from segexplore.results.grid.grid import level_of
from segexplore.results.grid.level import Level
from segexplore.results.grid.segment import segment, segment_at


def handled_in_comparison(
    now: ComparisonExploration, event: ev.Event, stamp: int, report: Report = silent
) -> ComparisonExploration:
    # The second half of a double click was meant for a screen that is gone.
    if stamp != now.stamp and not isinstance(event, ev.Write):
        return now
    now = now.saying()
    inner = now.inner
    match event:
        case ev.OpenText(number):
            return opening(now, number, report)
        case ev.Step(step) if inner and judging.next_disagreement(inner, step) is None:
            return _in_next_text(now, step, report)
        case _ if inner:
            return with_inner(now, handled(inner, event, stamp, report))
        case ev.Failure(text):
            raise SegexploreError(text)
        case ev.OrderTexts(system, by):
            return replace(now, system=system, by=by, page=0)
        case ev.TurnPage(first):
            return replace(now, page=first)
        case ev.OpenPanel(panel):
            return replace(now, panel=panel)
        case ev.AddMainParts():
            entries = with_main_parts(now.entries, 1, report)
            return replace(now, study=replace(now.study, entries=entries))
    return now


def opening(
    now: ComparisonExploration, number: int | None, report: Report = silent
) -> ComparisonExploration:
    """A text is fitted only now. Those that were only looked at are let go."""
    worked_on = {*now.study.verdicts, *now.study.grids}
    opened = {other: inner for other, inner in now.opened.items() if other in worked_on}
    if number is None:
        return replace(now, opened=opened, shown=None)
    inner = opened.get(number) or _exploration_of(now, number, report)
    pair = (now.system, now.other_system)
    is_pair = pair[0] != pair[1] and all(name in now.entries.systems for name in pair)
    inner = replace(
        inner.saying(), between=tuple(rival_name(str(name)) for name in pair) if is_pair else ()
    )
    return replace(now, opened=opened | {number: inner}, shown=number, last_shown=number)


def with_inner(now: ComparisonExploration, inner: GridExploration) -> ComparisonExploration:
    number = now.shown
    assert number is not None
    verdicts = {**now.study.verdicts, number: inner.bookmark.verdicts}
    grids = dict(now.study.grids)
    has_own_rivals = any(rival.name not in inner.systems for rival in inner.bookmark.rivals)
    if (
        inner.remarks
        or inner.history
        or inner.bookmark.all_themes
        or has_own_rivals
        or number in grids
    ):
        grids[number] = inner.level
    study = replace(now.study, verdicts={n: own for n, own in verdicts.items() if own}, grids=grids)
    return replace(now, study=study, opened={**now.opened, number: inner})


def _in_next_text(now: ComparisonExploration, step: int, report: Report) -> ComparisonExploration:
    assert now.shown is not None
    place = now.order.index(now.shown) + step
    if not 0 <= place < len(now.order):
        return now.saying(f"This is the {'last' if step > 0 else 'first'} text in the list.")
    later = opening(now, now.order[place], report)
    assert later.inner
    inner = later.inner.without_selection()
    unit = judging.next_disagreement(inner, step)
    if unit is None:
        return with_inner(later, inner.saying("In this text they agree everywhere."))
    return with_inner(later, judging.at_place(inner, unit))


def _exploration_of(now: ComparisonExploration, number: int, report: Report) -> GridExploration:
    entries = now.entries
    text = entries.texts[number]
    rivals = [
        Rival(rival_name(name), (0, *text.placed[name].cuts, len(text)))
        for name in sorted(entries.systems, key=lambda name: name != entries.reference)
        if name in text.placed
    ]
    systems = tuple(rival.name for rival in rivals)
    verdicts = now.study.verdicts.get(number, ())
    if number in now.study.grids:
        inner = GridExploration.of(now.study.grids[number], systems=systems, tolerance=1)
        return inner.with_bookmark(verdicts=verdicts)
    inner = GridExploration.of(_evidence(now, number, report), systems=systems, tolerance=1)
    return inner.with_bookmark(
        rivals=tuple(rivals),
        reference=rival_name(entries.reference or ""),
        verdicts=verdicts,
    )


def _evidence(now: ComparisonExploration, number: int, report: Report) -> Level:
    """Our own fit. If that finds no cut, the words are grouped for the reference's cuts."""
    text = now.entries.texts[number]
    corpus = text.corpus(now.entries.language)
    reference = text.placed.get(now.entries.reference or "")
    with warnings.catch_warnings(action="ignore"):
        grid = segment(corpus, progress=report)
        if grid.n_segments == 1 and reference:
            # One of the reference's segments may have no counted word.
            with suppress(SegexploreError):
                grid = segment_at(corpus, reference.cuts, progress=report)
    return level_of(grid)
