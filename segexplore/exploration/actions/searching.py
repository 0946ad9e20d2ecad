"""Looking up words and places, and moving about in what was found."""

import re
from dataclasses import replace
from typing import Any

from segexplore.errors import SegexploreError
from segexplore.exploration.state import Anchor, Exploration, Now
from segexplore.exploration.timeline import TimelineExploration
from segexplore.text.search.query import search
from segexplore.text.words.vocabulary import find_term

_DATE = r"(\d{4}(?:-\d\d){0,2})"
_DATES = re.compile(rf"{_DATE}\s*(?:-|–|to|until)\s*{_DATE}")


def term_of(now: Exploration[Any], word: str) -> int:
    return find_term(now.text.tokens, now.text.analyzer, word)


def finding(now: Now, query: str) -> Now:
    """Look up words, or else go to a name or a place. "Job" is both, and then the word wins."""
    query = query.strip()
    dates = _DATES.fullmatch(query)
    if dates and isinstance(now, TimelineExploration) and not len(search(now.text, query)):
        return now.zoomed_to_dates(*dates.groups())
    themes = {name.casefold(): words for name, words in now.bookmark.themes}
    if query.casefold() in themes and not len(search(now.text, query)):
        return looking_up(now, themes[query.casefold()])
    remark = now.remarks.named(query)
    place = now.text.locate(query)
    has_number = any(map(str.isdigit, query))
    if has_number and not place:
        place = now.text.locate_loosely(query)
    is_surely_a_place = (remark or place) and (has_number or not any(map(str.isalpha, query)))
    if not is_surely_a_place and len(search(now.text, query)):
        return looking_up(now, query)
    if remark:
        return now.going_to(remark) if remark.place else replace(now, panel="names")
    if place:
        moved = now.reading_at(place.start)
        return replace(moved, anchor=replace(moved.anchor, query="", term=None))
    raise SegexploreError(f"“{query}” does not occur in this text, and names no place in it.")


def looking_up(now: Now, query: str, unit: int | None = None) -> Now:
    """Show the concordance, from ``unit`` on."""
    try:
        term = term_of(now, query)
    except SegexploreError:  # A phrase or a stop word has no term.
        term = None
    # Only in the order of the text can the list open at a place.
    order = now.order if unit is None else "text"
    return replace(now, order=order).in_reader(Anchor(unit, now.group_of(term), term, query=query))


def looking_everywhere(now: Now) -> Now:
    """The same matches, with no selection, zoom or value to narrow them."""
    anchor = Anchor(None, now.group_of(now.anchor.term), now.anchor.term, query=now.anchor.query)
    return replace(now.zoomed(), narrowed_to=None).in_reader(anchor)


def sorting_hits(now: Now, order: str) -> Now:
    return replace(now, order=order, anchor=replace(now.anchor, page=None))


def turning_to(now: Now, first: int) -> Now:
    return replace(now, anchor=replace(now.anchor, page=max(0, first)))


def going_back(now: Now) -> Now:
    if not now.trail:
        return now
    return replace(now, anchor=now.trail[-1], trail=now.trail[:-1]).with_paused_suggestions()
