"""What the reader shows while nothing is selected."""

from markupsafe import Markup

from segexplore.exploration.grid import GridExploration
from segexplore.views.passages import Page
from segexplore.views.templating import render


def overview(now: GridExploration) -> Markup:
    segments = now.focus.segments(now.level)
    page = Page.of(len(segments), now.anchor.page)
    return render("grid/overview", now=now, segments=segments[page.entries].tolist(), page=page)
