"""How an exploration is being looked at, as plain values to keep, and an exploration from them."""

from dataclasses import replace
from typing import Any

import msgspec

from segexplore.exploration.actions.comparing import opening, with_inner
from segexplore.exploration.actions.topics import with_grid
from segexplore.exploration.cases import CasesExploration
from segexplore.exploration.comparison import ComparisonExploration
from segexplore.exploration.grid import GridExploration
from segexplore.exploration.state import Anchor
from segexplore.exploration.timeline import TimelineExploration
from segexplore.exploration.topics import TopicsExploration
from segexplore.results.comparison.comparison import Comparison, study_of
from segexplore.results.grid.grid import Grid, level_of
from segexplore.results.timeline.timeline import Timeline, fit_of
from segexplore.results.topics.topics import Topics, case_fit_of
from segexplore.storage.segx import AnyResult
from segexplore.text.tokenized import SUBSETS, Span
from segexplore.text.wording import plural
from segexplore.text.words.tokens import IGNORED

_OF_A_GRID = {"anchor": Anchor, "window": Span | None, "measure": str, "picture": str}
_OF_TOPICS = {"anchor": Anchor, "window": tuple[float, float], "open_topic": int | None}
_OF_A_COMPARISON = {"system": str, "by": str, "page": int, "last_shown": int | None}
_VIEWS: dict[type, dict[str, Any]] = {
    GridExploration: _OF_A_GRID,
    TimelineExploration: _OF_TOPICS | {"shows_lines": bool, "narrowed_to": str | None},
    CasesExploration: _OF_TOPICS,
    ComparisonExploration: _OF_A_COMPARISON,
}


def result_in(now: Any) -> AnyResult:
    if isinstance(now, ComparisonExploration):
        return Comparison(now.study)
    if isinstance(now, CasesExploration):
        return Topics(now.fit)
    return Grid(now.level) if isinstance(now, GridExploration) else Timeline(now.fit)


def exploration_of(result: AnyResult) -> Any:
    if isinstance(result, Comparison):
        return ComparisonExploration.of(study_of(result))
    if isinstance(result, Grid):
        return GridExploration.of(level_of(result))
    if isinstance(result, Topics):
        return CasesExploration.of(case_fit_of(result))
    return TimelineExploration.of(fit_of(result))


def view_of(now: Any) -> dict[str, Any]:
    names = _VIEWS[type(now)]
    view = {name: msgspec.to_builtins(getattr(now, name), enc_hook=int) for name in names}
    if isinstance(now, ComparisonExploration) and now.inner is not None:
        view["inner"] = view_of(now.inner)
    if isinstance(now, TopicsExploration) and now.shown_grid is not None:
        view["grid"] = [now.shown_grid, view_of(now.grids[now.shown_grid].exploration)]
    return view


def resumed(result: AnyResult, view: dict[str, Any]) -> Any:
    now = _looking(exploration_of(result), view)
    if "grid" in view:
        number, inside = view["grid"]
        looking = _looking(now.grids[number].exploration, inside)
        return replace(with_grid(now, number, looking), shown_grid=number)
    if "inner" not in view:
        return now
    now = opening(now, now.last_shown)
    return with_inner(now, _looking(now.inner, view["inner"]))


def _looking(now: Any, view: dict[str, Any]) -> Any:
    kinds = {name: kind for name, kind in _VIEWS[type(now)].items() if name in view}
    return replace(now, **{name: msgspec.convert(view[name], kind) for name, kind in kinds.items()})


def summary_of(now: Any) -> str:
    """What a person would know this work by."""
    if isinstance(now, ComparisonExploration):
        n_verdicts = sum(map(len, now.study.verdicts.values()))
        return f"{', '.join(now.entries.systems)}; {plural(n_verdicts, 'verdict')}"
    if isinstance(now, GridExploration):
        size = plural(now.level.n_segments, now.fit.kind.segment_noun)
        if any(edit.startswith(SUBSETS) for edit in now.text.edits):
            size += f" of the part {now.fit.kind.whole_label}"
    else:
        size = plural(len(now.fit.topics), "topic")
    if IGNORED in now.text.tokens.term_ids:
        size += ", with ignored words"
    if any(edit.startswith(".ignore_units") for edit in now.text.edits):
        size += ", with uncounted passages"
    titles = [f"“{remark.title}”" for remark in now.remarks]
    titles += [f"“{name}”" for name in now.bookmark.all_themes]
    if now.bookmark.quotations:
        size += f", {plural(len(now.bookmark.quotations), 'quotation')}"
    more = f" and {len(titles) - 3} more" if len(titles) > 3 else ""
    return ", ".join([size, *titles[:3]]) + more
