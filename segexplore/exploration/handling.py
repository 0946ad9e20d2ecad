"""From a browser's event to the next exploration."""

from dataclasses import replace
from math import ceil, floor
from typing import Any, TypeVar

from segexplore.errors import SegexploreError, check_integer
from segexplore.exploration import events as ev
from segexplore.exploration.actions import (
    grid_fits,
    history,
    judging,
    moving,
    naming,
    quoting,
    rivals,
    searching,
    splitting,
    topics,
    vocabulary,
)
from segexplore.exploration.cases import CasesExploration
from segexplore.exploration.grid import GridExploration
from segexplore.exploration.state import Anchor
from segexplore.exploration.timeline import TimelineExploration
from segexplore.methods.grid.tree import Node
from segexplore.progress import Report, silent

Either = TypeVar("Either", GridExploration, TimelineExploration, CasesExploration)
_EDGE = 0.01  # of the picture's width


def handled(now: Either, event: ev.Event, stamp: int, report: Report = silent) -> Either:
    """``stamp`` is that of the fit on screen when the event was made."""
    if isinstance(event, ev.Write):
        node = Node(event.first, event.stop)
        return naming.writing_on(now, stamp, event.kind, node, **{event.field: event.text.strip()})
    # A click on a fit that is gone, such as the second half of a double click, means nothing now.
    if stamp != now.stamp and not isinstance(event, ev.OpenPanel | ev.Find | ev.NoteQuotation):
        return now
    now = now.saying()
    match event:
        case ev.Dismiss():
            return now
        case ev.Failure(text):
            raise SegexploreError(text)
        case ev.OpenPanel(panel):
            return replace(now, panel=panel)
        case ev.SelectPart(column, topic) if isinstance(now, CasesExploration):
            return now.selecting(topic, column)
        case ev.SelectPart(unit, group):
            return now.selecting_part(unit, group)
        case ev.SelectTerm(term):
            return now.selecting_term(term)
        case ev.Read(unit):
            return now.reading_at(unit)
        case ev.ZoomOut():
            return now.zoomed()
        case ev.TurnPage(first):
            return searching.turning_to(now, first)
        case ev.Back():
            return searching.going_back(now)
        case ev.Find(query):
            return searching.finding(now, query)
        case ev.LookUp(query, unit, value):
            narrowed = now if value is None else splitting.narrowing_to(now, value)
            return searching.looking_up(narrowed, query, unit)
        case ev.LookUpEverywhere():
            return searching.looking_everywhere(now)
        case ev.SortHits(order):
            return searching.sorting_hits(now, order)
        case ev.Pin(name, query):
            return naming.pinning(now, name, query)
        case ev.RemoveTheme(name):
            return naming.removing_theme(now, name)
        case ev.EditTheme(old_name, name, query):
            return naming.editing_theme(now, old_name, name.strip(), query)
        case ev.Pick(stretches):
            return quoting.picking(now, stretches)
        case ev.Quote(theme, note):
            return quoting.keeping_picked(now, theme, note)
        case ev.NoteQuotation(number, note):
            return quoting.noting(now, number, note)
        case ev.RemoveQuotation(number, words):
            return quoting.removing_quotation(now, number, words)
        case ev.Suggest(theme):
            return quoting.suggesting(now, theme)
        case ev.Decide(unit, is_kept):
            return quoting.deciding(now, unit, is_kept)
        case ev.StopSuggesting():
            return replace(now, suggestions=None, picked=())
        case ev.HandleRemark(action, number):
            return _with_remark_handled(now, action, number)
        case ev.SplitBy(column):
            return splitting.splitting_by(now, column)
        case ev.Narrow(value):
            return splitting.narrowing_to(now, value)
        case ev.Contrast(value, against):
            return replace(now, contrast=(value, against))
        case ev.ReadKeyWord(term, value):
            return splitting.narrowing_to(
                now.selecting_part(None, None).selecting_term(term), value
            )
        case ev.KeepName(word):
            return vocabulary.keeping_name(now, word)
        case ev.EditWords("refit", words):
            vocabulary.check_nothing_is_typed(words)
            return handled(now, ev.Refit(), stamp, report)
        case ev.EditWords(method, words):
            return vocabulary.editing_as_typed(now, method, words)
        case ev.DropEdits():
            return vocabulary.dropping_edits(now)
        case ev.Undo():
            return history.undone(now)
        case ev.Redo():
            return history.redone(now)
    if isinstance(now, GridExploration):
        return _in_grid(now, event, report)
    if isinstance(now, CasesExploration):
        return _among_cases(now, event, report)
    return _in_timeline(now, event, report)


def _in_grid(now: GridExploration, event: ev.Event, report: Report) -> GridExploration:
    match event:
        case ev.Move(across, down):
            return moving.moving_in_grid(now, across, down)
        case ev.Zoom(start, stop):
            return now.zoomed(max(0, floor(start)), min(len(now.text), ceil(stop)))
        case ev.ZoomTo(first, last):
            return now.zoomed(first, last or None)
        case ev.SelectCut(unit):
            return now.in_reader(Anchor(unit, at_cut=True))
        case ev.ReadBeside(unit):
            return now.in_reader(replace(now.anchor, parallel=unit, page=None))
        case ev.SetNode(axis, first, stop):
            return now.showing_node(axis, Node(first, stop))
        case ev.SetCount(axis, count):
            fewest = now.level.fewest(axis)
            wanted = check_integer(
                "The number", _number(count), fewest, now.level.tree(axis).n_leaves
            )
            return now.at_level(now.level.with_count(axis, wanted))
        case ev.SetPicture(picture):
            return replace(now, picture=picture) if picture in now.fit.kind.pictures else now
        case ev.SetMeasure(measure):
            return replace(now, measure=measure)
        case ev.NameRange(name):
            return naming.naming_range(now, name)
        case ev.Refit(True):
            return grid_fits.refitted_part(now, report)
        case ev.Refit():
            return grid_fits.refitted(now, report)
        case ev.AddCut(unit):
            return grid_fits.adding_cut(now, unit)
        case ev.RemoveCut(unit):
            return grid_fits.removing_cut(now, unit)
        case ev.MergeValues(value, into):
            return grid_fits.merging_values(now, value, into, report)
        case ev.TestStability():
            return grid_fits.testing_stability(now, report)
        case ev.CompareSeed():
            return rivals.comparing_another_seed(now, report)
        case ev.CompareMethod(method):
            return rivals.comparing_method(now, method, report)
        case ev.CompareTyped(places):
            return rivals.comparing_typed(now, places)
        case ev.RemoveRival(name):
            return rivals.removing_rival(now, name)
        case ev.SetReference(name):
            return replace(now.with_bookmark(reference=name), between=())
        case ev.ShowPlace(unit):
            return judging.at_place(now, unit)
        case ev.Step(step):
            return judging.stepping(now, step)
        case ev.StepThrough(name):
            return judging.stepping_through(now, name)
        case ev.Judge(unit, finding, note):
            return judging.judging(now, unit, finding, note)
        case ev.SetTolerance(units):
            return replace(now, tolerance=check_integer("The distance", _number(units), 0))
    raise TypeError(f"A grid has no use for {event}.")


def _in_timeline(now: TimelineExploration, event: ev.Event, report: Report) -> TimelineExploration:
    match event:
        case ev.Move(across, down):
            return moving.moving_in_timeline(now, across, down)
        case ev.Zoom(start, stop):
            # A drag seldom ends exactly on the picture's edge, though that is what was meant.
            first, last = now.window
            near = _EDGE * (last - first)
            return now.zoomed(
                first if start < first + near else start, last if stop > last - near else stop
            )
        case ev.ZoomTo(first, last):
            return now.zoomed_to_dates(first, last)
        case ev.SelectKeyword(unit, topic, term, value):
            return splitting.narrowing_to(now.selecting_part(unit, topic, term), value)
        case ev.OpenTopic(topic):
            return now.opening(topic)
        case ev.ShowBaseline(shown):
            return replace(now, shows_baseline=shown, shows_lines=False)
        case ev.ShowLines(shown):
            return replace(now, shows_lines=shown)
        case ev.SetSetting(name, value):
            return topics.resegmented(now, {name: _number(value) if value else None}, report)
    return _with_topics(now, event, report)


def _among_cases(now: CasesExploration, event: ev.Event, report: Report) -> CasesExploration:
    match event:
        case ev.Move(across, down):
            return moving.moving_among_cases(now, across, down)
        case ev.Zoom(start, stop):
            return now.zoomed(start / len(now.fit.table.codes), stop / len(now.fit.table.codes))
    return _with_topics(now, event, report)


def _with_topics(now: topics.Now, event: ev.Event, report: Report) -> topics.Now:
    match event:
        case ev.ShowGrid(number):
            return replace(now, shown_grid=number)
        case ev.FitGrid(topic):
            return topics.opening_grid(now, topic, report)
        case ev.MergeTopics(topic, other):
            return topics.merging(now, topic, int(other)) if other else now
        case ev.HideTopic(topic, is_hidden):
            return topics.hiding(now, topic, is_hidden)
        case ev.Refit():
            return topics.refitted(now, report)
        case ev.SetTopicCount(count):
            return topics.refitted(now, report, _number(count)) if count.strip() else now
        case ev.MergeValues(value, into):
            return topics.merging_values(now, value, into)
        case ev.TestStability():
            return topics.testing_stability(now, report)
    raise TypeError(f"Topics have no use for {event}.")


def _with_remark_handled(now: Either, action: str, number: int) -> Either:
    remark = now.remarks.with_id(number)
    if remark is None:
        return now
    if action == "remove":
        return naming.removing_remark(now, remark)
    return naming.placing(now, remark) if action == "place" else now.going_to(remark)


def _number(typed: str) -> Any:
    """What is no number stays text, for the check that follows to name."""
    try:
        number = float(typed)
    except ValueError:
        return typed
    return int(number) if number.is_integer() else number
