"""The text behind the selection: a segment, a cell's passages, a word, or a cut."""

import numpy as np

from segexplore.results.grid.explanations import explain_cut, telling_units
from segexplore.results.grid.level import Level
from segexplore.text.concordance import occurrence_units
from segexplore.text.wording import plural
from segexplore.views import markup
from segexplore.views.headings import part_heading
from segexplore.widgets.canvas import Panel
from segexplore.widgets.grid.scene import Scene
from segexplore.widgets.grid.state import GridState
from segexplore.widgets.reader import Pages, passages, reader_view, snippets


def grid_reader_view(state: GridState) -> Panel:
    actions = {
        "term": state.select_term,
        "unit": state.go_to,
        "add": state.add_cut,
        "remove": state.remove_cut,
        "cut": lambda cut: state.select(cut=cut),
        "cell": lambda cell: state.select(*cell),
    }
    return reader_view(
        state,
        lambda: (state.focus, state.scene.anchor, state.level.edges.tobytes()),
        lambda: _pages(state.scene),
        actions,
    )


def _pages(scene: Scene) -> Pages:
    level, focus, contents = scene.level, scene.focus, scene.level.text
    if focus.cut is not None:
        why = _why_this_cut(level, focus.cut)
        return Pages(lambda _: why)
    if focus.term is not None:
        return _occurrences(level, focus.term)

    segment, cluster = focus.segment, focus.cluster
    name, start, stop = scene.window or ("The text", 0, len(contents))
    marked = set() if cluster is None else set(level.typical_terms[cluster].tolist())
    units, advice, links = np.arange(start, stop), "Click any word to see where else it occurs.", []
    if segment is not None:
        start, stop = level.edges[segment : segment + 2].tolist()
        units = np.arange(start, stop)
        advice = "Key words: " + ", ".join(level.words("segment", segment))
        if segment:
            links.append(markup.button("Why this cut?", "cut", segment - 1))
    if cluster is not None and not scene.anchor.at_unit:
        telling, title = telling_units(level, cluster, start, stop), level.title("cluster", cluster)
        if len(telling):
            units, advice = telling, f"The most telling passages for “{title}” come first."
            links.append(markup.button("Read in order", "unit", start))
        else:
            advice = f"No word of “{title}” occurs here."
    elif cluster is not None:
        links.append(markup.button("Most telling first", "cell", [segment, cluster]))

    if scene.anchor.at_unit and scene.anchor.unit not in level.edges:
        links.append(markup.button("Cut before this passage", "add", scene.anchor.unit))

    def heading(pager: str) -> str:
        if segment is None:
            return markup.heading(name, *links, pager) + markup.hint(advice)
        return part_heading(level, "segment", segment, *links, pager) + markup.hint(advice)

    return passages(
        contents, units, marked, heading, scene.anchor.unit if scene.anchor.at_unit else None
    )


def _occurrences(level: Level, term: int) -> Pages:
    contents = level.text
    units = occurrence_units(contents, term)
    title = f"“{contents.tokens.words[term]}” occurs {plural(len(units), 'time')}"
    chart = markup.dispersion(units, len(contents))
    return snippets(contents, term, units, lambda pager: markup.heading(title, pager) + chart)


def _why_this_cut(level: Level, number: int) -> str:
    cut, contents = explain_cut(level, number, n=400), level.text
    strengths = level.cut_strengths
    rank = np.count_nonzero(strengths > cut.strength) + 1
    verdict = (
        f"Strength: removing it would change the cost by {cut.strength:+,.0f} nats. "
        f"It ranks {rank} of {plural(len(strengths), 'cut')} at this level."
    )
    if not level.fit.follows_criterion:
        verdict += " (That is by the grid criterion, which did not make these cuts.)"
    if level.cut_support is not None:
        verdict += f" {level.cut_support[number]:.0%} of refits found it."
    sides = []
    for segment, side, sign in ((number, "Before", -1), (number + 1, "After", 1)):
        words = cut.words[sign * cut.words["change"] > 0].head(8)
        terms = [contents.tokens.term_numbers[term] for term in words["term"]]
        word_links = [
            f"{markup.link(row.word, 'term', term)} ({row.before}→{row.after})"
            for term, row in zip(terms, words.itertuples(), strict=True)
        ]
        groups = cut.clusters[sign * cut.clusters["change"] > 0].head(3)["label"]
        group_links = [markup.link(label, "cell", [segment, c]) for c, label in groups.items()]
        start, stop = level.edges[segment : segment + 2].tolist()
        units = (
            range(max(start, stop - 3), stop) if sign < 0 else range(start, min(stop, start + 3))
        )
        sides.append(
            markup.heading(side, markup.link(level.title("segment", segment), "cell", [segment]))
            + f"<div>Words that {'fade' if sign < 0 else 'rise'}: {', '.join(word_links)}</div>"
            + f"<div>Word groups: {'; '.join(group_links) or 'none'}</div>"
            + markup.scroller(markup.passage(contents, unit, terms) for unit in units)
        )
    columns = "".join(f"<div>{side}</div>" for side in sides)
    heading = markup.heading(
        f"Why this cut? Cut {number}, before {cut.label}",
        markup.button("Remove this cut", "remove", number),
    )
    return f'{heading}{markup.hint(verdict)}<div class="sx-columns">{columns}</div>'
