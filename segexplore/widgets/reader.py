"""A paged reader. Each explorer says what goes on its pages."""

from collections.abc import Callable, Container, Hashable, Sequence
from typing import NamedTuple

import numpy as np

from segexplore.text.concordance import in_context
from segexplore.text.tokenized import TokenizedText
from segexplore.views import markup
from segexplore.widgets.canvas import Panel
from segexplore.widgets.state import Actions, State

PAGE = 20


class Pages(NamedTuple):
    """``heading`` gets the pager to place, and ``entries`` the slice to show."""

    heading: Callable[[str], str]
    total: int = 0
    entries: Callable[[slice], list[str]] = lambda _: []
    opens_at: int = 0


def reader_view(
    state: State, subject: Callable[[], Hashable], pages: Callable[[], Pages], actions: Actions
) -> Panel:
    """The page stays turned for as long as ``subject`` stays the same."""
    panel = Panel("sx-reader")
    turned_to: dict[Hashable, int] = {}

    def show() -> None:
        heading, total, entries, opens_at = pages()
        first = turned_to.get(subject(), opens_at // PAGE * PAGE)
        body = entries(slice(first, first + PAGE))
        panel.html = heading(markup.pager(first, PAGE, total)) + (
            markup.scroller(body) if body else ""
        )

    def turn(first: int) -> None:
        turned_to[subject()] = first
        show()

    def follow() -> None:
        if subject() not in turned_to:
            turned_to.clear()
        show()

    state.follow(follow)
    state.listen(panel, {**actions, "page": turn})
    return panel


def passages(
    contents: TokenizedText,
    units: Sequence[int] | np.ndarray,
    marked: Container[int],
    heading: Callable[[str], str],
    chosen: int | None = None,
) -> Pages:
    def entries(page: slice) -> list[str]:
        return [markup.passage(contents, int(u), marked, bool(u == chosen)) for u in units[page]]

    opens_at = 0 if chosen is None else int(np.searchsorted(units, chosen))
    return Pages(heading, len(units), entries, opens_at)


def snippets(
    contents: TokenizedText, term: int, units: np.ndarray, heading: Callable[[str], str]
) -> Pages:
    """``units`` has the unit of each occurrence, in order."""

    def entries(page: slice) -> list[str]:
        if not len(units[page]):
            return []
        # The page may begin in the middle of a unit's occurrences.
        skipped = page.start - int(np.searchsorted(units, units[page.start]))
        found = list(in_context(contents, term, np.unique(units[page]).tolist()))
        return [markup.snippet(contents, *hit) for hit in found[skipped : skipped + PAGE]]

    return Pages(heading, len(units), entries)
