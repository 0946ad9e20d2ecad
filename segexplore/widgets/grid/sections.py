"""How the selected cluster spreads over the text's own sections."""

from segexplore.results.grid.tables import section_table
from segexplore.views import markup
from segexplore.widgets.canvas import Panel
from segexplore.widgets.grid.state import GridState

_SHOWN = 12


def sections_view(state: GridState) -> Panel:
    def html() -> str:
        level, cluster, window = state.level, state.focus.cluster, state.focus.window
        spans = [
            span
            for span in [*level.annotations.ranges, *level.text.sections]
            if window is None or (span.start < window.stop and span.stop > window.start)
        ]
        if cluster is None or not spans:
            return ""
        sums = 1000 * section_table(level, spans)[cluster].nlargest(_SHOWN)
        scale = max(sums.max(), 1e-9)
        rows = [
            (markup.link(name, "zoom", name), markup.bar(max(0, value) / scale, f"{value:.2f}"))
            for name, value in sums.items()
        ]
        title = f"Where “{level.title('cluster', cluster)}” is most in excess"
        return markup.heading(title) + markup.table(("section", "summed CMI, millinats"), rows)

    return state.panel(html, {"zoom": state.zoom}, "sx-sections")
