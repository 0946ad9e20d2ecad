"""Changing topics: merges, refits, how a timeline cuts them, and their grids."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from segexplore.errors import SegexploreError
from segexplore.exploration.actions import history, splitting
from segexplore.exploration.grid import GridExploration
from segexplore.exploration.timeline import TimelineExploration
from segexplore.exploration.topics import InnerGrid, TopicsExploration
from segexplore.methods.grid.tree import Node
from segexplore.methods.topics.settings import TopicSettings
from segexplore.progress import Report, silent
from segexplore.results.grid.grid import level_of
from segexplore.results.grid.level import FIRM
from segexplore.results.grid.segment import check_has_terms, segment
from segexplore.results.remarks import SAME_PART
from segexplore.results.timeline.fitted import TopicFit
from segexplore.results.timeline.segment_topics import check_has_dates
from segexplore.results.topics.across_cases import CaseFit
from segexplore.results.topics.find_topics import check_topic_count
from segexplore.results.topics.topic_set import KeptGrid, TopicSet
from segexplore.results.topics.with_topics import WithTopics
from segexplore.text.corpus import Corpus, text_of
from segexplore.text.tokenized import TokenizedText
from segexplore.text.wording import plural

Now = TypeVar("Now", bound=TopicsExploration[Any])
_REFITS = 5


def showing(now: Now, fit: TopicSet) -> Now:
    """Other cuts or names for these topics, or another timeline altogether."""
    fresh = type(now).of(fit)
    is_same_fit = fit.text is now.text and fit.shares is now.fit.shares
    shown = history.showing_result(now, replace(fit, grids=now.fit.grids), fresh, is_same_fit)
    return shown if is_same_fit else replace(shown, open_topic=None)


def resegmented(
    now: TimelineExploration, changes: Mapping[str, Any], report: Report = silent
) -> TimelineExploration:
    """The open topic, or else all of them."""
    topics = range(len(now.fit.topics)) if now.open_topic is None else [now.open_topic]
    later = replace(now, result=now.fit.resegmented(topics, dict(changes), report))
    return history.recorded(now, later, "the change of a setting")


def merging(now: Now, topic: int, other: int) -> Now:
    merged = now.fit.merged([topic, other])
    later = _with_topics(now, merged).with_result(remarks=merged.remarks)
    names = [f"“{name}”" for n in sorted((topic, other)) if (name := now.fit.remark(n).name)]
    said = f"The merged topic keeps the name {names[0]}. Check that it still fits." if names else ""
    said += f" {names[1]} is kept under Names." if names[1:] else ""
    later = later.selecting(min(topic, other)).saying(said)
    return history.recorded(now, later, "the merge")


def merging_values(now: Now, value: str, into: str) -> Now:
    text = splitting.text_with_values_merged(now, value, into)
    merged = history.with_another_fit(now, replace(now.fit, text=text))
    return splitting.recording_merge(now, merged, value, into)


def hiding(now: Now, number: int, is_hidden: bool) -> Now:
    topics = list(now.fit.topics)
    topics[number] = replace(topics[number], is_hidden=is_hidden)
    if all(topic.is_hidden for topic in topics):
        raise SegexploreError("This is the last topic in the picture, so it stays.")
    later = replace(now.with_result(topics=topics), open_topic=None).selecting()
    return history.recorded(now, later, f"{'hiding' if is_hidden else 'showing'} topic {number}")


def refitted(now: Now, report: Report = silent, n_topics: int | None = None) -> Now:
    """Find the topics anew with the waiting edits. The user's own matrix gets new words."""
    fit = now.fit
    text = text_of(now.edited_corpus)
    found, said = _found_anew(fit, text, n_topics, report)
    if fit.loses_merges_in_refit:
        said.append("The topics were found anew, so none is merged.")
    if any(topic.is_hidden for topic in fit.topics):
        said.append("Hidden topics show again.")
    later = _with_topics(now, found).with_bookmark(edits=())
    return history.recorded(
        now, later.saying(" ".join([*said, later.message.text]).strip()), "the refit"
    )


def _found_anew(
    fit: TopicSet, text: TokenizedText, n_topics: int | None, report: Report
) -> tuple[TopicSet, list[str]]:
    check_has_terms(text)
    recipe = fit.recipe
    if n_topics is not None:
        material = replace(fit, text=text).material
        recipe = replace(recipe, n_topics=check_topic_count(material, n_topics))
    if isinstance(fit, CaseFit):
        return CaseFit.build(
            text, fit.by, recipe, report, vectors=fit.vectors, given=fit.shares
        ), []
    assert isinstance(fit, TopicFit)
    check_has_dates(text)
    usual = Counter(cutting.settings for cutting in fit.segmentations).most_common(1)[0][0]
    found = TopicFit.build(text, recipe, usual, report, vectors=fit.vectors, given=fit.shares)
    return _with_own_settings(found, fit, usual)


def _with_own_settings(
    found: TopicFit, earlier: TopicFit, usual: TopicSettings
) -> tuple[TopicFit, list[str]]:
    """A topic's own settings follow it, as its name does. Also returns what to say of the others."""
    said = []
    for number, cutting in enumerate(earlier.segmentations):
        if cutting.settings == usual:
            continue
        heir, likeness = found.most_like(
            "topic", earlier.footprint("topic", Node(number, number + 1))
        )
        if likeness >= SAME_PART:
            found = found.resegmented([heir.first], dict(vars(cutting.settings)))
        else:
            said.append(
                f"No new topic is like “{earlier.title(number)}”, so its settings are gone."
            )
    return found, said


def testing_stability(now: Now, report: Report = silent) -> Now:
    tested = now.fit.with_support(_REFITS, 0, report)
    n_firm = sum((topic.support or 0) >= FIRM for topic in tested.topics)
    said = (
        f"{n_firm} of {plural(len(tested.topics), 'topic')} came back in samples of the documents."
    )
    if n_firm < len(tested.topics):
        said += " The others have a question mark."
    return history.recorded(now, replace(now, result=tested).saying(said), "the stability test")


def _with_topics(now: Now, fit: TopicSet) -> Now:
    later = history.with_another_fit(now, replace(fit, grids=now.fit.grids))
    return replace(later, open_topic=None)


def opening_grid(now: Now, topic: int | None, report: Report = silent) -> Now:
    """Show a topic, or the whole collection, as a grid: as it was left, if it has been open."""
    units = np.arange(len(now.text)) if topic is None else now.fit.documents(topic)
    for number, grid in enumerate(now.grids):
        if np.array_equal(grid.units, units):
            return replace(now, shown_grid=number)
    corpus = Corpus(now.text) if topic is None else WithTopics(now.fit).topic_corpus(topic)
    title = "the whole collection" if topic is None else f"the topic “{now.fit.title(topic)}”"
    inner = GridExploration.of(
        level_of(segment(corpus, progress=report)), topic_title=title, home=now.home
    )
    inner = inner.with_bookmark(
        themes=now.bookmark.themes, quotations=now.bookmark.quotations, split=now.bookmark.split
    )
    start, stop = np.searchsorted(units, [now.in_view.start, now.in_view.stop]).tolist()
    if now.is_zoomed and start < stop:
        inner = inner.zoomed(start, stop)
    if any(grid.title == title for grid in now.fit.grids):
        inner = inner.saying(
            "This topic has other documents now, so its grid is new. "
            f"The earlier one, with its names, is under Names in {now.home}."
        )
    opened = replace(
        now, grids=(*now.grids, InnerGrid(title, units, inner)), shown_grid=len(now.grids)
    )
    return with_grid(opened, len(now.grids), inner)


def with_grid(now: Now, number: int, inner: GridExploration) -> Now:
    """A grid is saved with its timeline from when it is opened, so that a reload returns to it."""
    grids = list(now.grids)
    grids[number] = replace(grids[number], exploration=inner)
    kept = [KeptGrid(grid.title, grid.units, grid.exploration.level) for grid in grids]
    # A quotation belongs to the whole study, wherever it was kept.
    now = now.with_bookmark(quotations=inner.bookmark.quotations)
    return replace(now.with_result(grids=tuple(kept)), grids=tuple(grids))
