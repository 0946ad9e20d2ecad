"""The typical words of the selected cluster."""

from segexplore.figures import markup
from segexplore.figures.headings import part_heading
from segexplore.figures.heatmap import telling_clusters
from segexplore.widgets.canvas import Panel
from segexplore.widgets.grid.state import GridState

_SHOWN = 40


def words_view(state: GridState) -> Panel:
    def html() -> str:
        level, focus, tokens = state.level, state.focus, state.level.contents.tokens
        cluster, advice = focus.cluster, ""
        if cluster is None and focus.segment is not None:
            cluster, advice = (
                int(level.cmi[focus.segment].argmax()),
                "Most in excess in this segment.",
            )
        elif cluster is None:
            cluster = int(telling_clusters(level, focus, 1)[0])
            advice = "Click a cell to see its words and passages. Drag across to zoom."
        terms = level.typical_terms[cluster][:_SHOWN].tolist()
        if focus.term is not None and focus.term not in terms:
            terms.append(focus.term)
        rows = [
            (
                markup.link(tokens.words[term], "term", term),
                markup.bar(level.typicality[term], f"{level.typicality[term]:.2f}"),
                f"{tokens.term_totals[term]:,}",
            )
            for term in terms
        ]
        chosen = None if focus.term is None else terms.index(focus.term)
        words = markup.scroller([markup.table(("word", "typicality", "count"), rows, chosen)])
        return markup.hint(advice) + part_heading(level, "cluster", cluster) + words

    return state.panel(html, {"term": state.select_term}, "sx-words")
