"""The typical words of the selected cluster."""

from segexplore.views import markup
from segexplore.views.headings import part_heading, word_table
from segexplore.views.heatmap import telling_clusters
from segexplore.widgets.canvas import Panel
from segexplore.widgets.grid.state import GridState

_SHOWN = 40


def words_view(state: GridState) -> Panel:
    def html() -> str:
        level, focus = state.level, state.focus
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
        words = markup.scroller([word_table(level, terms, focus.term)])
        return markup.hint(advice) + part_heading(level, "cluster", cluster) + words

    return state.panel(html, {"term": state.select_term}, "sx-words")
