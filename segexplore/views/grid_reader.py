"""The text behind a grid's selection: its segments, a cell's passages, a word, or a cut."""

from dataclasses import replace

import numpy as np
from markupsafe import Markup

from segexplore.exploration.grid import GridExploration
from segexplore.results.grid.explanations import explain_cut, telling_units
from segexplore.views.concordance import concordance_view
from segexplore.views.passages import Page, passages
from segexplore.views.templating import render

_WORDS = 40


def words_view(now: GridExploration) -> Markup:
    """The typical words of the selected cluster, or else of the most telling one."""
    level, focus, cluster = now.level, now.focus, now.focus.cluster
    if now.anchor.query and cluster is None:
        return Markup()
    if cluster is None and focus.segment is not None:
        cluster = int(level.cmi[focus.segment].argmax())
    elif cluster is None:
        cluster = int(focus.telling_clusters(level, 1)[0])
    terms = level.typical_terms[cluster][:_WORDS].tolist()
    if now.anchor.term is not None and now.anchor.term not in terms:
        terms.append(now.anchor.term)
    node = level.node("cluster", cluster)
    return render("grid/words", now=now, level=level, cluster=cluster, node=node, terms=terms)


def reader_view(now: GridExploration) -> Markup:
    focus = now.focus
    if focus.cut is not None:
        return _why_this_cut(now, focus.cut)
    if now.hits is not None and now.anchor.passage is None:
        if focus.segment is None or now.anchor.query:
            return concordance_view(now, now.anchor.unit)
        return concordance_view(now, int(now.level.edges[focus.segment]))
    if focus.segment is None and focus.cluster is None:
        segments = focus.segments(now.level)
        page = Page.of(len(segments), now.anchor.page)
        return render("grid/overview", now=now, segments=segments[page.entries].tolist(), page=page)
    return _passages(now)


def _passages(now: GridExploration) -> Markup:
    level, segment, cluster, chosen = (
        now.level,
        now.focus.segment,
        now.focus.cluster,
        now.anchor.passage,
    )
    start, stop = (
        now.in_view[1:] if segment is None else level.edges[segment : segment + 2].tolist()
    )
    units, marked, is_ranked = np.arange(start, stop), set[int](), False
    if cluster is not None:
        marked = set(level.typical_terms[cluster].tolist())
        if chosen is None and len(telling := telling_units(level, cluster, start, stop)):
            units, is_ranked = telling, True
    page = Page.of(len(units), now.anchor.page, 0 if chosen is None else chosen - start - 2)
    return render(
        "grid/passages",
        now=now,
        level=level,
        segment=segment,
        cluster=cluster,
        start=start,
        is_ranked=is_ranked,
        page=page,
        passages=passages(now.text, units[page.entries], marked, chosen, now.hits),
        subject=(replace(now.anchor, page=page.first), start, stop),
    )


def _why_this_cut(now: GridExploration, number: int) -> Markup:
    level, text = now.level, now.text
    cut, sides = explain_cut(level, number, n=400), []
    for segment, sign in ((number, -1), (number + 1, 1)):
        words = cut.words[sign * cut.words["change"] > 0].head(8)
        terms = [text.tokens.term_numbers[term] for term in words["term"]]
        start, stop = level.edges[segment : segment + 2].tolist()
        units = range(start, stop)[-2:] if sign < 0 else range(start, stop)[:2]
        sides.append(
            {
                "segment": segment,
                "start": start,
                "words": list(zip(terms, words.itertuples(), strict=True)),
                "clusters": cut.clusters[sign * cut.clusters["change"] > 0].head(3)["label"],
                "passages": passages(text, units, terms),
            }
        )
    rank = np.count_nonzero(level.cut_strengths > cut.strength) + 1
    return render("grid/cut", now=now, level=level, number=number, cut=cut, rank=rank, sides=sides)
