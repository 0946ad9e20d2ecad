"""The Export panel, and the names of all that can be downloaded."""

from markupsafe import Markup

from segexplore.exploration.cases import CasesExploration
from segexplore.views.exports.figures import figure_names
from segexplore.views.exports.tables import public_result, tables_of
from segexplore.views.sidebar.concordance import hits_shown
from segexplore.views.strips.strip import AnyExploration
from segexplore.views.templating import render

_FILES = ("result.segx", "project.qdpx", "methods.txt", "tables.zip")
_PAGES = ("page.html", "page-without-text.html")


def downloads_of(now: AnyExploration) -> list[str]:
    """The panel offers the most useful of these."""
    tables = tables_of(now)
    figures = ("figure", *figure_names(now))
    return [
        *_FILES,
        *(() if isinstance(now, CasesExploration) else _PAGES),
        *(["quotations.md"] if "quotations" in tables else []),
        *(["contents.md"] if "contents" in tables else []),
        *(f"{name}.csv" for name in tables),
        *(f"{name}.{ending}" for name in figures for ending in ("pdf", "svg", "png")),
    ]


def export_view(now: AnyExploration) -> Markup:
    record = public_result(now.for_saving()).methods_record()
    return render(
        "export",
        now=now,
        tables=list(tables_of(now)),
        record=record,
        n_listed=0 if now.hits is None else len(hits_shown(now)),
        has_page=not isinstance(now, CasesExploration),
    )
