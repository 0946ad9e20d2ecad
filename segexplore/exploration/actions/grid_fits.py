"""Changing the grid itself: refits, one's own cuts, and the stability test."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from segexplore.errors import SegexploreError
from segexplore.exploration.actions import history, splitting
from segexplore.exploration.grid import GridExploration
from segexplore.exploration.state import Anchor
from segexplore.progress import Report, silent
from segexplore.results.grid.edited_cuts import with_cuts
from segexplore.results.grid.grid import Grid, level_of
from segexplore.results.grid.level import Level
from segexplore.results.grid.main_parts import contents
from segexplore.results.grid.settings import WITH_CUTS
from segexplore.text.corpus import Corpus
from segexplore.text.wording import plural

_SAME_START = 0.01  # This is a share of the text.


def showing(now: GridExploration, level: Level) -> GridExploration:
    """Another level of this fit, or another grid."""
    level = replace(level, is_chosen=True)
    fresh = GridExploration.of(
        level, measure=now.measure, topic_title=now.topic_title, home=now.home
    )
    shown = _with_legal_picture(history.showing_result(now, level, fresh, level.fit is now.fit))
    return shown.scripted_from(shown.origin)


def refitted(now: GridExploration, report: Report = silent) -> GridExploration:
    later = _refitted(now, now.edited_corpus, report).with_bookmark(edits=())
    news = [*_news_of_refit(now.level, later.level), later.message.text]
    return history.recorded(now, later.saying(" ".join(news).strip()), "the refit")


def _news_of_refit(old: Level, new: Level) -> Iterator[str]:
    if old.fit.settings.has_revision(WITH_CUTS):
        yield "You edited the cuts, so those on screen stayed, and the words were grouped for them."
    elif parts := contents(old.fit):
        starts = np.array([part.start for part in contents(new.fit)][1:])
        reach = max(1, _SAME_START * len(old.text))
        n_kept = sum(np.any(np.abs(starts - part.start) <= reach) for part in parts[1:])
        yield (
            f"There were {len(parts)} main parts, and now there are {len(starts) + 1}. {n_kept} of the "
            f"{plural(len(parts) - 1, 'cut')} between them stayed, to within {_SAME_START:.0%} of the text."
        )
    if new.n_clusters < old.n_clusters:
        yield f"This fit has only {plural(new.n_clusters, 'word group')}, where {old.n_clusters} were shown."


def refitted_part(now: GridExploration, report: Report = silent) -> GridExploration:
    if now.window is None:
        raise SegexploreError("Zoom into a part first, then refit it.")
    units = slice(now.window.start, now.window.stop)
    level = now.fit.kind.refitted_part(now.edited_corpus, units, report)
    later = _with_fit(now, level.to_open(), units.start).with_bookmark(edits=()).zoomed()
    later = history.recorded(now, later, "refitting a part")
    return later.saying(f"{later.message.text} Undo returns to the whole text.".strip())


def merging_values(
    now: GridExploration, value: str, into: str, report: Report = silent
) -> GridExploration:
    text = splitting.text_with_values_merged(now, value, into)
    if now.bookmark.split == now.fit.kind.column:
        merged = _refitted(now, Corpus(text), report)
    else:
        merged = _with_fit(now, replace(now.level, fit=replace(now.fit, text=text)))
    return splitting.recording_merge(now, merged, value, into)


def adding_cut(now: GridExploration, unit: int) -> GridExploration:
    now.fit.kind.check_has_cuts()
    if unit in now.level.edges:
        return now.anchored(Anchor(unit, at_cut=True))
    later = _with_fit(now, with_cuts(now.level, [unit], [])).anchored(Anchor(unit, at_cut=True))
    return history.recorded(now, later, f"the cut before {now.text.labels[unit]}")


def removing_cut(now: GridExploration, unit: int) -> GridExploration:
    later = _with_fit(now, with_cuts(now.level, [], [unit])).anchored(Anchor(unit, passage=unit))
    return history.recorded(now, later, f"removing the cut before {now.text.labels[unit]}")


def testing_stability(now: GridExploration, report: Report = silent) -> GridExploration:
    # On Binder, more than one process would share one core and too little memory.
    tested = level_of(Grid(now.level).with_stability(n_jobs=1, progress=report))
    # The Compare panel says what may be claimed.
    later = replace(now.at_level(tested), panel="compare")
    return history.recorded(now, later, "the stability test")


def _refitted(now: GridExploration, corpus: Corpus, report: Report) -> GridExploration:
    level = now.fit.kind.refitted(now.level, corpus, report)
    # With the same detail as before, the two pictures can be compared.
    if not now.level.is_finest:
        if not now.fit.settings.has_revision(WITH_CUTS):
            level = level.with_count("segment", now.level.n_segments)
        level = level.with_count("cluster", now.level.n_clusters)
    later = _with_fit(now, level)
    # A grid of values sorts its units anew, so the old window would show others.
    return later if now.fit.kind.has_cuts else later.zoomed()


def _with_fit(now: GridExploration, level: Level, start: int = 0) -> GridExploration:
    return _with_legal_picture(history.with_another_fit(now, replace(level, is_chosen=True), start))


def _with_legal_picture(now: GridExploration) -> GridExploration:
    return now if now.picture in now.fit.kind.pictures else replace(now, picture="heatmap")
