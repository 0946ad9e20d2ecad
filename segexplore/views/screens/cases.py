"""The one screen of topics across cases."""

from collections.abc import Callable

import numpy as np
from markupsafe import Markup

from segexplore.exploration.cases import CasesExploration
from segexplore.text.units.grouping import grouping_by
from segexplore.text.wording import plural
from segexplore.views.scene import scene_of
from segexplore.views.screens.frame import Frame, Keeping
from segexplore.views.sidebar.concordance import concordance_view
from segexplore.views.sidebar.export import export_view
from segexplore.views.sidebar.passages import Page, passages
from segexplore.views.sidebar.split import keyness_view, users_view
from segexplore.views.sidebar.suggestion import suggestion_view, terms_of_topic
from segexplore.views.sidebar.vocabulary import vocabulary_view
from segexplore.views.templating import render

_WORDS = 16
_LEAD_IN = 2  # So many passages come before the one that is being read.


def cases_frame(now: CasesExploration, keeping: Keeping) -> Frame:
    is_reading = now.panel == "read"
    scene = scene_of(now)
    html = render(
        "topics/screen",
        now=now,
        key=scene.key,
        keeping=keeping,
        caveats=now.fit.caveats(),
        words=_words(now) if is_reading else "",
        reader=_reader(now) if is_reading else "",
        drawer="" if is_reading else _DRAWERS[now.panel](now),
    )
    return Frame(html, {"heatmap": scene.picture}, now.stamp, now.fit)


def part_frame(part: str, now: CasesExploration) -> Frame:
    html = render("part", now=now, part=part, inside=_reader(now), is_plot=False)
    return Frame(html, {}, now.stamp)


def _words(now: CasesExploration) -> Markup:
    topic = now.focus.topic
    if topic is None or now.suggestions:
        return Markup()
    terms = now.fit.topics[topic].top_terms[:_WORDS].tolist()
    return render("topics/words", now=now, topic=topic, terms=terms)


def _reader(now: CasesExploration) -> Markup:
    anchor = now.anchor
    focus = now.focus
    if now.suggestions:
        return suggestion_view(now, terms_of_topic(now))
    if anchor.passage is not None:
        return _in_context(now, anchor.passage)
    if now.hits is not None:
        return concordance_view(now, anchor.unit if anchor.query else None)
    if focus.topic is None and focus.segment is None and now.narrowed_to is None:
        return render("topics/overview", now=now)
    in_view = now.units_in_view()
    units = now.narrowed(in_view)
    users = Markup()
    if focus.topic is not None:
        units = now.telling_first(units)
    if focus.topic is not None and focus.segment is None:
        is_member = np.bincount(in_view, minlength=len(now.text))
        users = users_view(now, is_member, now.within_zoom(now.fit.material.documents), "documents")
    page = Page.of(len(units), anchor.page)
    title = plural(len(units), "passage")
    return render(
        "topics/passages",
        now=now,
        title=title if focus.segment is None else f"{now.case_name(focus.segment)}: {title}",
        page=page,
        is_ranked=focus.topic is not None,
        entries=users + passages(now, units[page.entries], terms_of_topic(now)),
    )


def _in_context(now: CasesExploration, unit: int) -> Markup:
    """The passage among the others of its file or case, in their order."""
    wholes = grouping_by(now.text, "source") if "source" in now.text.units else now.fit.cases
    units = np.flatnonzero(wholes.codes == wholes.codes[unit])
    page = Page.of(len(units), now.anchor.page, int(np.searchsorted(units, unit)) - _LEAD_IN)
    entries = passages(now, units[page.entries], terms_of_topic(now), unit, now.hits)
    title = f"{wholes.names[wholes.codes[unit]]}, in order"
    return render(
        "topics/passages", now=now, title=title, page=page, is_ranked=False, entries=entries
    )


_DRAWERS: dict[str, Callable[[CasesExploration], Markup]] = {
    "view": lambda now: render("topics/view", now=now),
    "compare": lambda now: render("topics/compare", now=now, keyness=keyness_view(now)),
    "vocabulary": vocabulary_view,
    "names": lambda now: render("topics/names", now=now),
    "export": export_view,
}
