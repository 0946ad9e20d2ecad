"""One suggested passage, to keep under a theme or to skip."""

from collections.abc import Container
from typing import Any

from markupsafe import Markup

from segexplore.exploration.state import Exploration
from segexplore.exploration.topics import TopicsExploration
from segexplore.views.sidebar.passages import passages
from segexplore.views.templating import render

_MARKED = 24


def suggestion_view(now: Exploration[Any], marked: Container[int]) -> Markup:
    assert now.suggestions
    unit = now.suggestions.units[now.suggestions.place]
    passage = passages(now, [unit], marked if now.hits is None else (), hits=now.hits)
    return render("suggestion", now=now, unit=unit, passage=passage)


def terms_of_topic(now: TopicsExploration[Any]) -> set[int]:
    """Those that are marked in the passages of the selected topic."""
    topic = now.anchor.group
    return set() if topic is None else set(now.fit.topics[topic].top_terms[:_MARKED].tolist())
