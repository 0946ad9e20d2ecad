"""The text behind a grid's selection: its segments, a cell's passages, a word, or a cut."""

from dataclasses import replace

import numpy as np
from markupsafe import Markup

from segexplore.exploration.grid import GridExploration
from segexplore.methods.likeness import closest_rows
from segexplore.results.grid.explanations import explain_cut, telling_units
from segexplore.results.grid.level import Level
from segexplore.results.trends import PER
from segexplore.views.sidebar.concordance import concordance_view
from segexplore.views.sidebar.disagreement import disagreement_view
from segexplore.views.sidebar.overview import overview
from segexplore.views.sidebar.passages import PAGE, Page, passages
from segexplore.views.sidebar.split import users_view
from segexplore.views.sidebar.suggestion import suggestion_view
from segexplore.views.templating import render

_WORDS = 40


def words_view(now: GridExploration) -> Markup:
    """The typical words of the selected cluster, or else of the most telling one."""
    level = now.level
    focus = now.focus
    cluster = now.focus.cluster
    if now.anchor.parallel is not None or now.anchor.place is not None or now.suggestions:
        return Markup()
    if cluster is None and (now.anchor.query or now.narrowed_to or focus.cut is not None):
        return Markup()
    if cluster is None and focus.segment is not None:
        cluster = int(level.cmi[focus.segment].argmax())
    elif cluster is None:
        cluster = int(focus.telling_clusters(level, 1)[0])
    terms, n_core = listed_terms(level, cluster)
    core = terms[:n_core]
    counts = level.text.tokens.term_totals
    if now.window:
        counts = level.text.tokens.counts[now.window.start : now.window.stop].sum(axis=0)
    if focus.segment is not None:
        counts = level.term_counts[[focus.segment]].toarray().ravel()
        # The segment may use words of the group that are too rare elsewhere to be typical of it.
        used_here = [term for term in level.typical_terms[cluster].tolist() if counts[term]]
        terms = list(dict.fromkeys([*core, *used_here[:_WORDS], *terms]))[:_WORDS]
        terms.sort(key=lambda term: (term not in core, not counts[term]))
    if now.anchor.term is not None and now.anchor.term not in terms:
        terms.append(now.anchor.term)
    node = level.node("cluster", cluster)
    return render(
        "grid/words",
        now=now,
        level=level,
        is_selected=focus.cluster is not None or focus.segment is not None,
        cluster=cluster,
        node=node,
        terms=terms,
        core=core,
        counts=counts,
    )


def listed_terms(level: Level, cluster: int) -> tuple[list[int], int]:
    """A cluster's most typical terms, with its core first; and how many are in that core."""
    core = level.cores[cluster].tolist() if level.cores else []
    loose = [term for term in level.typical_terms[cluster][:_WORDS].tolist() if term not in core]
    return core + loose, len(core)


def reader_view(now: GridExploration) -> Markup:
    focus = now.focus
    anchor = now.anchor
    if now.suggestions:
        terms = () if focus.cluster is None else now.level.typical_terms[focus.cluster].tolist()
        return suggestion_view(now, set(terms))
    if anchor.place is not None:
        return disagreement_view(now, anchor.place)
    if focus.cut is not None:
        return _why_this_cut(now, focus.cut)
    if focus.segment is not None and anchor.parallel is not None:
        return _side_by_side(now, focus.segment, now.level.segment_at(anchor.parallel))
    if now.hits is not None and anchor.passage is None:
        return concordance_view(now, anchor.unit if anchor.query else None)
    if focus.segment is None and focus.cluster is None and now.narrowed_to is None:
        return overview(now)
    return _passages(now)


def _passages(now: GridExploration) -> Markup:
    level = now.level
    segment = now.focus.segment
    cluster = now.focus.cluster
    start, stop = (
        (now.in_view.start, now.in_view.stop)
        if segment is None
        else level.edges[segment : segment + 2].tolist()
    )
    in_order = np.arange(start, stop)
    chosen = now.anchor.passage
    units = now.narrowed(in_order)
    marked: set[int] = set()
    is_ranked = False
    users = Markup()
    if cluster is not None:
        marked = set(level.typical_terms[cluster].tolist())
    if cluster is not None and chosen is None:
        if len(telling := now.narrowed(telling_units(level, cluster, start, stop))):
            units = telling
            is_ranked = True
        if now.split:
            users = users_view(
                now,
                now.text.tokens.counts @ (level.cluster_of == cluster),
                in_order,
                "counted words",
            )
    # Two passages lead in to the chosen one, unless it opens a section.
    lead_in = 0 if any(section.start == chosen for section in now.text.sections) else 2
    opens_at = 0 if chosen is None else int(np.searchsorted(units, chosen)) - lead_in
    page = Page.of(len(units), now.anchor.page, opens_at)
    return render(
        "grid/passages",
        now=now,
        level=level,
        segment=segment,
        cluster=cluster,
        start=start,
        is_ranked=is_ranked,
        users=users,
        page=page,
        passages=passages(now, units[page.entries], marked, chosen, now.hits),
        subject=(replace(now.anchor, page=page.first), start, stop, now.narrowed_to),
    )


def _side_by_side(now: GridExploration, segment: int, other: int) -> Markup:
    """Both segments from their two closest passages on, or from the one being read and its match."""
    level = now.level
    mine = np.array(level.units_of(segment))
    theirs = np.array(level.units_of(other))
    first, second = closest_rows(now.text.tokens.counts, mine, theirs, now.anchor.passage)
    shared = level.likeness.shared_terms(segment, other)[:_WORDS]
    # The page is counted from the closest pair, so both sides stay aligned as it is turned.
    before_mine = first - int(mine[0])
    before_theirs = second - int(theirs[0])
    lead = max(before_mine, before_theirs)
    length = lead + max(len(mine) - before_mine, len(theirs) - before_theirs)
    page = Page.of(length, now.anchor.page, lead)

    def side(units: np.ndarray, n_before: int) -> Markup:
        start = page.first - lead + n_before
        return passages(now, units[max(0, start) : max(0, start + PAGE)], set(shared.tolist()))

    sides = [(segment, side(mine, before_mine)), (other, side(theirs, before_theirs))]
    return render("grid/beside", now=now, sides=sides, page=page)


def _why_this_cut(now: GridExploration, number: int) -> Markup:
    level = now.level
    text = now.text
    cut = explain_cut(level, number, n=400)
    sides = []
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
                "passages": passages(now, units, terms),
            }
        )
    sizes = np.diff(text.tokens.offsets[level.edges[number : number + 3]])
    rank = np.count_nonzero(level.cut_strengths > cut.strength) + 1
    return render(
        "grid/cut",
        now=now,
        level=level,
        number=number,
        cut=cut,
        rank=rank,
        sides=sides,
        per_word=PER / sizes,
    )
