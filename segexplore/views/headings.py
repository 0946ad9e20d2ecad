"""How a segment or a cluster is introduced."""

from html import escape

from segexplore.results.grid.level import Level
from segexplore.text.wording import plural
from segexplore.views import markup


def part_heading(level: Level, axis: str, number: int, *extras: str) -> str:
    """The number of a segment or cluster, with all that has been said about it."""
    node, remark = level.node(axis, number), level.remark(axis, number)
    if axis == "segment":
        title = f"Segment {number}: {level.title(axis, number)}"
        facts = [level.label(axis, number)] * bool(remark.name)
    else:
        title = f"Word group {number}" + f": {remark.name}" * bool(remark.name)
        facts = [plural(int(level.sizes[number]), "word")]
        if number == level.background:
            facts.append("the background, where rare and evenly spread words gather")
        if level.support:
            facts.append(f"{level.support.clusters[node]:.0%} support")
    facts += [
        f"{how} “{other.name}”"
        for how, other in level.annotations.related(axis, node)
        if other.name
    ]
    return markup.heading(title, *extras) + markup.hint("; ".join(facts)) + markup.hint(remark.note)


def word_table(level: Level, terms: list[int], chosen: int | None = None, live: bool = True) -> str:
    tokens = level.text.tokens
    rows = [
        (
            markup.link(tokens.words[term], "term", term) if live else escape(tokens.words[term]),
            markup.bar(level.typicality[term], f"{level.typicality[term]:.2f}"),
            f"{tokens.term_totals[term]:,}",
        )
        for term in terms
    ]
    return markup.table(
        ("word", "typicality", "count"), rows, None if chosen is None else terms.index(chosen)
    )
