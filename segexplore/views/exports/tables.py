"""The tables that can be taken away from an exploration."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd

from segexplore.exploration.cases import CasesExploration
from segexplore.exploration.grid import GridExploration
from segexplore.exploration.timeline import TimelineExploration
from segexplore.results.grid.grid import Grid
from segexplore.results.grid.main_parts import contents
from segexplore.results.grid.tables import notes_table, words_table
from segexplore.results.quotations import cases_by_themes
from segexplore.results.timeline.fitted import TopicFit
from segexplore.results.timeline.period_starts import dates_of_start
from segexplore.results.timeline.timeline import Timeline
from segexplore.results.topics.across_cases import study_cases
from segexplore.results.topics.topic_set import TopicSet
from segexplore.results.topics.topics import Topics
from segexplore.results.trends import trend
from segexplore.views.pictures.rate_lines import lines_table, lines_view
from segexplore.views.sidebar.concordance import hits_shown
from segexplore.views.sidebar.disagreement import verdicts_table
from segexplore.views.sidebar.overview import contents_table
from segexplore.views.sidebar.rates import rates_table
from segexplore.views.strips.strip import AnyExploration


def public_result(now: AnyExploration) -> Grid | Timeline | Topics:
    if isinstance(now, CasesExploration):
        return Topics(now.fit)
    return Grid(now.level) if isinstance(now, GridExploration) else Timeline(now.fit)


def tables_of(now: AnyExploration) -> dict[str, Callable[[], pd.DataFrame]]:
    tables = _result_tables(now)
    if isinstance(now.result, TopicSet) and any(grid.level.remarks for grid in now.result.grids):
        tables["notes-in-grids"] = partial(_notes_in_grids, now.result)
    if now.bookmark.themes:
        tables["themes"] = partial(_themes_table, now)
    if now.bookmark.themes or now.anchor.query:
        tables["rates"] = partial(rates_table, now)
    if now.bookmark.all_themes:
        tables["cases-by-themes"] = lambda: cases_by_themes(
            now.text, now.bookmark, study_cases(now.result)
        )
    if now.bookmark.quotations:
        tables["quotations"] = lambda: public_result(now).quotations
    if now.split:
        tables["split"] = partial(public_result(now).by, now.bookmark.split)
    if now.anchor.query or now.anchor.term is not None:
        tables["concordance"] = partial(_concordance, now)
    return tables


def _result_tables(now: AnyExploration) -> dict[str, Callable[[], pd.DataFrame]]:
    if isinstance(now, CasesExploration):
        topics = Topics(now.fit)
        return {
            "topics": lambda: topics.topics,
            "cases": topics.by,
            "documents": partial(_documents, now.fit),
        }
    if isinstance(now, TimelineExploration):
        names = ("segments", "topics", "scores", "settings")
        timeline = Timeline(now.fit)
        return {
            **{name: partial(getattr, timeline, name) for name in names},
            "changes": partial(_changes, now.fit),
            "lines": lambda: lines_table(lines_view(now, tuple(now.topics_in_view)), now.text),
            "documents": partial(_documents, now.fit),
            "shares": timeline.shares,
        }
    grid = Grid(now.level)
    level = now.level

    def words() -> pd.DataFrame:
        terms = np.concatenate(level.typical_terms)
        return words_table(level, terms).assign(cluster=level.cluster_of[terms])

    tables = {
        "segments": lambda: grid.segments,
        "clusters": lambda: grid.clusters,
        "words": words,
        "cmi": lambda: pd.DataFrame(grid.cmi).rename_axis("segment"),
        "counts": lambda: pd.DataFrame(grid.counts).rename_axis("segment"),
        "merges": lambda: grid.merges,
        "notes": lambda: grid.notes,
        "parallels": lambda: grid.parallels(n=100),
    }
    if now.bookmark.verdicts:
        tables["verdicts"] = partial(verdicts_table, now)
    if contents(level.fit):
        tables["contents"] = partial(contents_table, level)
    if level.text.sections or level.remarks.ranges:
        tables["sections"] = grid.by_section
    return tables


def _concordance(now: AnyExploration) -> pd.DataFrame:
    table = hits_shown(now).table()
    if now.split:
        values = now.text.units[now.bookmark.split].to_numpy()[table["unit"].to_numpy(dtype=int)]
        table[f"split by {now.bookmark.split}"] = values
    return table


def _notes_in_grids(fit: TopicSet) -> pd.DataFrame:
    tables = [notes_table(grid.level) for grid in fit.grids]
    return pd.concat(tables, keys=[grid.title for grid in fit.grids], names=["grid"]).droplevel(1)


def _changes(fit: TopicFit) -> pd.DataFrame:
    """A row for each period that starts with a cut, with the 95% range of that start."""
    rows = []
    for topic, cutting in enumerate(fit.segmentations):
        for segment in range(1, len(cutting.keywords)):
            first, last, support = dates_of_start(fit, topic, segment)
            rows.append(
                (topic, fit.title(topic), segment, *fit.text.places[[first, last]], support)
            )
    columns = ["topic", "topic name", "segment", "earliest date", "latest date", "support"]
    return pd.DataFrame(rows, columns=columns)


def _documents(fit: TopicSet) -> pd.DataFrame:
    """Each unit with its main topic; on a timeline, also with its segment of that topic."""
    table = fit.text.units.rename_axis("unit")
    # After a merge, two small weights may add up to the largest, in a topic that lacks the document.
    weights = np.full(fit.shares.shape, -1.0, dtype=np.float32)
    for number, topic in enumerate(fit.topics):
        weights[topic.documents, number] = fit.shares[topic.documents, number]
    main = weights.argmax(axis=1)
    topics = pd.Series(main, dtype="Int64").where(weights.max(axis=1) >= 0)
    found = {
        "topic": topics,
        "topic name": topics.map(dict(enumerate(map(fit.title, range(len(fit.topics)))))),
        "share": pd.Series(weights.max(axis=1), dtype=float).round(4).where(topics.notna()),
    }
    if isinstance(fit, TopicFit):
        found["segment"] = _segments_of_documents(fit, main)
    return table.rename(columns=lambda name: f"{name} (yours)" if name in found else name).assign(
        **found
    )


def _segments_of_documents(fit: TopicFit, main: np.ndarray) -> pd.Series:
    segments = pd.Series(index=fit.text.units.index, dtype="Int64")
    for topic, cutting in enumerate(fit.segmentations):
        documents = fit.documents(topic)
        numbers = np.repeat(np.arange(len(cutting.keywords)), np.diff(cutting.edges))
        segments[documents[main[documents] == topic]] = numbers[main[documents] == topic]
    return segments


def _themes_table(now: AnyExploration) -> pd.DataFrame:
    queries = dict(now.bookmark.themes)
    table = trend(public_result(now), queries, by=now.bookmark.split or None, sample=now.sample)
    if isinstance(now, GridExploration):
        titles = [now.level.title("segment", segment) for segment in table["part"]]
        table = table.rename(columns={"part": "segment"})
        table.insert(2, "segment's name or range", titles)
    return table.assign(query=table["theme"].map(queries))
