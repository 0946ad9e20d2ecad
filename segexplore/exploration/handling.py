"""From a browser's event to the next exploration."""

from dataclasses import replace
from math import ceil, floor
from typing import Any, TypeVar

from segexplore.errors import SegexploreError, check_integer
from segexplore.exploration import events as ev
from segexplore.exploration.base import Anchor
from segexplore.exploration.grid import GridExploration
from segexplore.exploration.timeline import TimelineExploration
from segexplore.methods.grid.tree import Node
from segexplore.progress import Report, silent
from segexplore.results.bookmark import Edit

Either = TypeVar("Either", GridExploration, TimelineExploration)


def handled(now: Either, event: ev.Event, stamp: int, report: Report = silent) -> Either:
    """``stamp`` is that of the fit on screen when the event was made."""
    if isinstance(event, ev.Write):
        node = Node(event.first, event.stop)
        return now.writing_on(stamp, event.kind, node, **{event.field: event.text.strip()})
    if stamp != now.stamp and not isinstance(event, ev.OpenPanel | ev.Find):
        return now  # such as the second half of a double click
    now = now.saying()
    match event:
        case ev.Dismiss():
            return now
        case ev.Failure(text):
            raise SegexploreError(text)
        case ev.OpenPanel(panel):
            return now.opening_panel(panel)
        case ev.SelectPart(unit, group):
            return now.selecting_part(unit, group)
        case ev.SelectTerm(term):
            return now.selecting_term(term)
        case ev.Read(unit):
            return now.reading_at(unit)
        case ev.TurnPage(first):
            return now.turned_to(first)
        case ev.Back():
            return now.back()
        case ev.Move(across, down):
            return now.moved(across, down)
        case ev.Find(query):
            return now.finding(query)
        case ev.LookUp(query, unit):
            return now.looking_up(query, unit)
        case ev.SortHits(order):
            return now.sorted_by(order)
        case ev.Pin(name, query):
            return now.pinning(name, query)
        case ev.KeepName(word):
            return now.keeping_name(word)
        case ev.SplitBy(column):
            return now.splitting_by(column)
        case ev.Narrow(value):
            return now.narrowing_to(value)
        case ev.Contrast(value, against):
            return replace(now, contrast=(value, against))
        case ev.ReadKeyWord(term, value):
            return now.selecting_part(None, None).selecting_term(term).narrowing_to(value)
        case ev.MergeValues(value, into):
            return now.merging_values(value, into, report)
        case ev.ZoomOut():
            return now.zoomed()
        case ev.HandleRemark(action, number):
            return _with_remark_handled(now, action, number)
        case ev.EditWords("refit", words):
            _check_nothing_is_typed(words)
            return now.refitted(report=report)
        case ev.EditWords(method, words):
            return now.editing(_typed_edit(now, method, words))
        case ev.TestStability():
            return now.with_stability(report)
        case ev.DropEdits():
            return now.without_waiting_edits()
        case ev.Undo():
            return now.undone()
    if isinstance(now, GridExploration):
        return _in_grid(now, event, report)
    return _in_timeline(now, event, report)


def _in_grid(now: GridExploration, event: ev.Event, report: Report) -> GridExploration:
    match event:
        case ev.Zoom(start, stop):
            return now.zoomed(max(0, floor(start)), min(len(now.text), ceil(stop)))
        case ev.ZoomTo(first, last):
            return now.zoomed(first, last or None)
        case ev.Refit(part):
            return now.refitted(part=part, report=report)
        case ev.SelectCut(unit):
            return now.reading(Anchor(unit, at_cut=True))
        case ev.ReadBeside(unit):
            return now.reading_beside(unit)
        case ev.AddCut(unit):
            return now.with_cut(unit, report)
        case ev.RemoveCut(unit):
            return now.without_cut(unit, report)
        case ev.SetNode(axis, first, stop):
            return now.showing_node(axis, Node(first, stop))
        case ev.SetCount(axis, count):
            most = now.level.tree(axis).n_leaves
            wanted = check_integer("The number", _number(count), 1, most)
            return now.at_level(now.level.with_count(axis, wanted))
        case ev.SetPicture(picture):
            return replace(now, picture=picture)
        case ev.SetMeasure(measure):
            return replace(now, measure=measure)
        case ev.NameRange(name):
            return now.naming_range(name)
        case ev.AddRival("seed"):
            return now.comparing_another_seed(report)
        case ev.AddRival("method"):
            return now.comparing_other_method(report)
        case ev.AddRival("typed", places):
            return now.comparing_typed(places)
        case ev.RemoveRival(name):
            return now.without_rival(name)
        case ev.SetReference(name):
            return replace(now, reference=name)
        case ev.SetTolerance(units):
            return replace(now, tolerance=check_integer("The distance", _number(units), 0))
    raise TypeError(f"A grid has no use for {event}.")


def _in_timeline(now: TimelineExploration, event: ev.Event, report: Report) -> TimelineExploration:
    match event:
        case ev.Zoom(start, stop):
            return now.zoomed(start, stop)
        case ev.ZoomTo(first, last):
            return now.zoomed_to_dates(first, last)
        case ev.SelectKeyword(unit, topic, term):
            return now.selecting_part(unit, topic, term)
        case ev.OpenTopic(topic):
            return now.opening(topic)
        case ev.MergeTopics(topic, other):
            return now.merging(topic, int(other)) if other else now
        case ev.HideTopic(topic, is_hidden):
            return now.hiding(topic, is_hidden)
        case ev.Refit():
            return now.refitted(report)
        case ev.SetSetting(name, value):
            return now.resegmented({name: _number(value) if value else None}, report)
        case ev.ShowBaseline(shown):
            return now.with_baseline(shown)
        case ev.FitGrid(topic):
            return now.opening_grid(topic, report)
        case ev.ShowGrid(number):
            return now.showing_grid(number)
    raise TypeError(f"A timeline has no use for {event}.")


def _with_remark_handled(now: Either, action: str, number: int) -> Either:
    remark = now.remarks.with_id(number)
    if remark is None:
        return now
    if action == "remove":
        return now.without_remark(remark)
    return now.placing(remark) if action == "place" else now.going_to(remark)


def _typed_edit(now: Either, method: str, typed: str) -> Edit:
    """With nothing typed, the selected word is meant."""
    if method in ("ignore_names", "join_phrases", "with_lemmas"):
        return Edit(method)
    words = [word.strip() for word in (typed.strip() or now.sought).split(",") if word.strip()]
    if not words:
        raise SegexploreError("Type a word or a phrase first, or click one in the text.")
    return Edit(method, (" ".join(words),) if method == "join_phrase" else tuple(words))


def _check_nothing_is_typed(words: str) -> None:
    if words.strip():
        raise SegexploreError(
            f"Nothing was done with “{words.strip()}” yet. "
            "Press Ignore, Merge or Join phrase first, or empty the box."
        )


def _number(typed: str) -> Any:
    """What is no number stays text, for the check that follows to name."""
    try:
        number = float(typed)
    except ValueError:
        return typed
    return int(number) if number.is_integer() else number
