"""The one screen of a timeline, and each of its parts on its own."""

from collections.abc import Callable
from typing import Any

import numpy as np
from markupsafe import Markup

from segexplore.exploration.messages import TOPIC_CONTROLS
from segexplore.exploration.timeline import TimelineExploration
from segexplore.methods.topics.settings import METHODS, RULES
from segexplore.results.timeline.period_starts import dates_of_start
from segexplore.views.pictures.look import hue, rgba
from segexplore.views.scene import scene_of
from segexplore.views.screens.frame import Frame, Keeping
from segexplore.views.sidebar.concordance import concordance_view
from segexplore.views.sidebar.export import export_view
from segexplore.views.sidebar.passages import Page, openings, passages
from segexplore.views.sidebar.split import keyness_view, users_view
from segexplore.views.sidebar.suggestion import suggestion_view, terms_of_topic
from segexplore.views.sidebar.vocabulary import vocabulary_view
from segexplore.views.templating import render

_KEYWORDS = 24
_STRAYS = 100


def timeline_frame(now: TimelineExploration, keeping: Keeping) -> Frame:
    is_reading = now.panel == "read"
    scene = scene_of(now)
    html = render(
        "timeline/screen",
        now=now,
        key=scene.key,
        keeping=keeping,
        caveats=now.fit.caveats(),
        words=words_view(now) if is_reading else "",
        reader=reader_view(now) if is_reading else "",
        drawer="" if is_reading else _DRAWERS[now.panel](now),
    )
    return Frame(html, {"timeline": scene.picture}, now.stamp)


def part_frame(part: str, now: TimelineExploration) -> Frame:
    inside = reader_view(now) if part == "reader" else ""
    html = render("part", now=now, part=part, inside=inside, is_plot=not inside)
    return Frame(html, {} if inside else {"timeline": scene_of(now).picture}, now.stamp)


def words_view(now: TimelineExploration) -> Markup:
    topic = now.focus.topic
    segment = now.focus.segment
    if topic is None or now.suggestions:
        return Markup()
    fit = now.fit
    terms = (
        fit.topics[topic].top_terms
        if segment is None
        else fit.segmentations[topic].keywords[segment]
    )
    # The other methods always cut, so their cuts get no range that would suggest a change.
    is_tested = fit.segmentations[topic].used.method == "grid"
    return render(
        "timeline/words",
        now=now,
        topic=topic,
        segment=segment,
        terms=terms[:_KEYWORDS].tolist(),
        start=dates_of_start(fit, topic, segment) if segment and is_tested else None,
    )


def reader_view(now: TimelineExploration) -> Markup:
    anchor = now.anchor
    if now.suggestions:
        return suggestion_view(now, terms_of_topic(now))
    if anchor.passage is not None:
        whole = passages(now, [anchor.passage], (), hits=now.hits)
        return render(
            "timeline/documents", now=now, title="One document", page=Page(0, 1), entries=whole
        )
    if now.hits is not None:
        return concordance_view(now, anchor.unit if anchor.query else None)
    if now.focus.topic is None and now.narrowed_to is None:
        strays = openings(now.text, now.fit.clock.strays[:_STRAYS])
        return render(
            "timeline/overview",
            now=now,
            strays=strays,
            colour=lambda topic: rgba(hue(now.fit.colour(topic)), 0.6),
        )
    in_view = now.units_in_view()
    documents = now.narrowed(in_view)
    users = Markup()
    if len(in_view) and now.focus.topic is not None:
        meanwhile = np.arange(in_view[0], in_view[-1] + 1)
        users = users_view(
            now, np.bincount(in_view, minlength=len(now.text)), meanwhile, "documents"
        )
    page = Page.of(len(documents), anchor.page)
    entries = openings(now.text, documents[page.entries])
    return render("timeline/documents", now=now, title="", page=page, entries=users + entries)


def _view(now: TimelineExploration) -> Markup:
    cuttings = (
        now.fit.segmentations if now.open_topic is None else [now.fit.segmentations[now.open_topic]]
    )

    def setting(name: str) -> dict[str, Any]:
        """What was asked for, if all topics agree; and else what was used."""
        asked = {getattr(cutting.settings, name) for cutting in cuttings}
        used = {getattr(cutting.used, name) for cutting in cuttings}
        value = asked.pop() if len(asked) == 1 else "differs"
        if value == "differs" or len(used) > 1:
            hint = "differs by topic" if value == "differs" else "automatic"
        else:
            hint = f"automatic: {_short(used.pop())}"
        return {"value": "" if value in (None, "differs") else _short(value), "hint": hint}

    has_constraints = any(cutting.used.method in ("citcc", "trinmf") for cutting in cuttings)
    return render(
        "timeline/view",
        now=now,
        setting=setting,
        labels=TOPIC_CONTROLS,
        methods=METHODS,
        rules=RULES,
        has_constraints=has_constraints,
    )


def _short(value: object) -> str:
    return f"{value:.5g}" if isinstance(value, float) else str(value)


def _compare(now: TimelineExploration) -> Markup:
    scores = {}
    if now.shows_baseline:
        for name, fit in (("this timeline", now.fit), ("baseline", now.fit.baseline)):
            each = np.ma.masked_invalid([fit.scores(topic) for topic in now.topics_in_view])
            scores[name] = each.mean(axis=0).filled(np.nan)
    return render("timeline/compare", now=now, scores=scores, keyness=keyness_view(now))


_DRAWERS: dict[str, Callable[[TimelineExploration], Markup]] = {
    "view": _view,
    "compare": _compare,
    "vocabulary": vocabulary_view,
    "names": lambda now: render("topics/names", now=now),
    "export": export_view,
}
