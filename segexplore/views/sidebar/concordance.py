"""The matches of a query or a word, in either explorer."""

from typing import Any

import numpy as np
from markupsafe import Markup

from segexplore.exploration.state import Exploration
from segexplore.text.search.concordance import Hits
from segexplore.text.search.query import hint_for, without_form
from segexplore.views.sidebar.passages import Page
from segexplore.views.sidebar.rates import rates_view
from segexplore.views.sidebar.split import users_view
from segexplore.views.templating import render

_BARS = 80
_NEIGHBOURS = 8
_FORMS = 40
_SAMPLED = 200_000  # Passages with so many words are enough to show which are near the hits.


def hits_shown(now: Exploration[Any]) -> Hits:
    assert now.hits is not None
    hits = now.hits[np.isin(now.hits.units, now.narrowed(now.units_in_view()))]
    return hits if now.order == "text" else hits.sorted_by(now.order)


def concordance_view(now: Exploration[Any], opens_at: int | None) -> Markup:
    """In the order of the text, it opens at the unit ``opens_at``."""
    assert now.hits is not None
    hits = hits_shown(now)
    text = now.text
    first = int(np.searchsorted(hits.units, opens_at)) if opens_at and now.order == "text" else 0
    page = Page.of(len(hits), now.anchor.page, first)
    entries = [
        (unit, text.citation(unit), *rest) for unit, *rest in hits[page.entries].in_context()
    ]
    forms, n_forms = hits.commonest_forms(_FORMS)
    n_words = np.diff(text.tokens.offsets)[np.unique(hits.units)].sum()
    sample = hits[np.argsort(hits.firsts)[:: 1 + n_words // _SAMPLED]]
    return render(
        "concordance",
        now=now,
        n_everywhere=len(now.hits),
        page=page,
        bars=_spread(hits.units, now.searched_span.start, now.searched_span.stop),
        n_bars=_BARS,
        forms=[(form, count, without_form(now.sought, form)) for form, count in forms],
        n_forms=n_forms,
        hint=hint_for(now.anchor.query),
        neighbours=sample.neighbours(_NEIGHBOURS),
        n_sampled=len(sample),
        place=text.locate(now.anchor.query),
        remark=now.remarks.named(now.anchor.query),
        is_pinned=now.sought in [theme.query for theme in now.bookmark.themes],
        users=users_view(now, now.hits.per_unit(), now.units_in_view()),
        rates=rates_view(now, now.hits.per_unit(), now.units_in_view()),
        snippets=render("snippets", entries=entries),
    )


def _spread(units: np.ndarray, start: int, stop: int) -> list[tuple[int, int, float, int]]:
    """Each bar's place, count and height, and the number of its first hit."""
    # A document with a stray date lies outside the axis, so it goes in the nearest bar.
    bars = ((units - start) * _BARS // max(1, stop - start)).clip(0, _BARS - 1)
    counts = np.bincount(bars, minlength=_BARS)
    firsts = np.cumsum(counts) - counts
    return [
        (x, counts[x], counts[x] / counts.max(), firsts[x]) for x in np.flatnonzero(counts).tolist()
    ]
