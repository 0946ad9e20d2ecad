"""The screen of a comparison: its scores and its texts, or one text as a grid."""

from collections.abc import Callable

import pandas as pd

from segexplore.exploration.comparison import AGAINST, ComparisonExploration
from segexplore.results.comparison.comparison import Comparison
from segexplore.results.comparison.study import MAIN_PARTS, Study
from segexplore.results.comparison.tables import (
    MEASURES,
    best_system,
    count_idle_verdicts,
    verdict_counts,
)
from segexplore.results.grid.level import Level
from segexplore.results.grid.tables import notes_table
from segexplore.results.quotations import quotations_table
from segexplore.views.pictures.scores import drawn_systems
from segexplore.views.scene import scores_scene
from segexplore.views.screens.frame import Frame, Keeping
from segexplore.views.screens.grid import grid_frame
from segexplore.views.sidebar.passages import Page
from segexplore.views.templating import render

_PROBLEMS = 50


def comparison_frame(now: ComparisonExploration, keeping: Keeping) -> Frame:
    if now.inner is not None:
        return grid_frame(now.inner, keeping)
    entries = now.entries
    scene = scores_scene(entries)
    systems = drawn_systems(entries)
    tested = now.by if now.by in MEASURES else now.measures[0]
    orders = [(measure, f"worst {MEASURES[measure]}") for measure in now.measures]
    orders += [
        (AGAINST + other, f"most unlike {other}")
        for other in systems
        if other != now.system or AGAINST + other == now.by
    ]
    page = Page.of(len(entries.texts), now.page)
    html = render(
        "comparison",
        now=now,
        keeping=keeping,
        key=scene.key,
        entries=entries,
        summary=entries.summary.to_dict("index"),
        systems=systems,
        names=MEASURES,
        tested=tested,
        best=best_system(entries, tested, entries.summary[tested].to_numpy()),
        lacks_main_parts=MAIN_PARTS not in entries.flags,
        orders=orders,
        page=page,
        texts=now.order[page.entries],
        verdicts=verdict_counts(now.study),
        n_idle=count_idle_verdicts(now.study),
        problems=entries.problems[:_PROBLEMS],
        tables=list(comparison_tables(now.study)),
        record=Comparison(now.study).methods_record() if now.panel == "export" else "",
    )
    return Frame(html, {"scores": scene.picture}, now.stamp)


def comparison_tables(study: Study) -> dict[str, Callable[[], pd.DataFrame]]:
    comparison = Comparison(study)
    tables = {
        "summary": lambda: comparison.summary,
        "scores": lambda: comparison.scores,
        "disagreements": lambda: comparison.disagreements,
        "problems": lambda: comparison.problems,
    }
    if any(level.remarks for level in study.grids.values()):
        tables["notes-in-texts"] = lambda: _of_every_text(study, notes_table)
    if any(level.bookmark.quotations for level in study.grids.values()):
        tables["quotations-in-texts"] = lambda: _of_every_text(study, _quotations)
    return tables


def _of_every_text(study: Study, table_of: Callable[[Level], pd.DataFrame]) -> pd.DataFrame:
    texts = study.entries.texts
    tables = {texts[number].name: table_of(study.grids[number]) for number in sorted(study.grids)}
    return pd.concat(tables, names=["text"]).droplevel(1)


def _quotations(level: Level) -> pd.DataFrame:
    """In a comparison's tables, the column "text" holds the name of the text."""
    return quotations_table(level.text, level.bookmark).rename(columns={"text": "quotation"})
