"""Keeping quotations under themes, and going through suggested passages."""

from collections.abc import Iterable
from dataclasses import replace

import regex

from segexplore.errors import SegexploreError, check_index, check_integer
from segexplore.exploration.actions.history import recorded
from segexplore.exploration.actions.naming import theme_name
from segexplore.exploration.state import Now, Stretch, Suggestions
from segexplore.results.bookmark import Quotation
from segexplore.results.quotations import quotation_of
from segexplore.text.search.word_index import WORD
from segexplore.text.units.columns import as_text
from segexplore.text.wording import plural

_NAMED_BY = 30  # Undo calls a quotation by this many of its characters.
_WHOLE_WORD = regex.compile(f"(?V1)(?:{WORD})(?:['’](?:{WORD}))*")


def quoting(now: Now, theme: str, unit: int, start: int, stop: int | None, note: str) -> Now:
    """Keeping the same words under the same theme again only gives them the new note, if any."""
    length = len(now.text.texts[check_index("unit", unit, len(now.text))])
    if not length:
        raise SegexploreError("That passage is empty, so there is nothing to quote.")
    start = check_integer("start", start, 0, length - 1)
    stop = length if stop is None else check_integer("stop", stop, start + 1, length)
    new = quotation_of(now.text, theme_name(theme), int(unit), start, stop, as_text(note).strip())
    by_key = {own.key: own for own in now.bookmark.quotations}
    if new.note or new.key not in by_key:
        by_key[new.key] = new
    return now.with_bookmark(quotations=tuple(by_key.values()))


def picking(now: Now, stretches: Iterable[tuple[int, int, int]]) -> Now:
    """White space at either end is left out, and half a word becomes the whole."""
    picked = []
    for unit, start, stop in stretches:
        whole = now.text.texts[unit]
        words = whole[start:stop]
        if words.strip():
            start += len(words) - len(words.lstrip())
            stop = start + len(words.strip())
            for word in _WHOLE_WORD.finditer(whole):
                start = word.start() if word.start() < start < word.end() else start
                stop = word.end() if word.start() < stop < word.end() else stop
            picked.append(Stretch(unit, start, stop))
    return replace(now, picked=tuple(picked))


def keeping_picked(now: Now, theme: str, note: str) -> Now:
    if now.suggestions and not theme.strip():
        theme = now.suggestions.theme
    theme = theme_name(theme).strip()
    # A name that was typed in another case means the theme that is there.
    theme = {name.casefold(): name for name in now.bookmark.all_themes}.get(theme.casefold(), theme)
    later = now
    for stretch in now.picked:
        later = quoting(later, theme, *stretch, note)
    return replace(later, picked=())


def noting(now: Now, number: int, note: str) -> Now:
    quotations = list(now.bookmark.quotations)
    if number < len(quotations):
        quotations[number] = quotations[number]._replace(note=as_text(note).strip())
    return now.with_bookmark(quotations=tuple(quotations))


def removing_quotation(now: Now, number: int, words: str) -> Now:
    """``words`` make sure that a second click does not take the next one in the list."""
    quotations = list(now.bookmark.quotations)
    if number >= len(quotations) or opening_of(quotations[number]) != words:
        return now
    del quotations[number]
    return recorded(now, now.with_bookmark(quotations=tuple(quotations)), f"removing “{words}”")


def opening_of(quotation: Quotation) -> str:
    return quotation.words[:_NAMED_BY]


def suggesting(now: Now, theme: str | None = None) -> Now:
    """With a ``theme``, the suggestions go on from where they are, for that one."""
    if theme is not None:
        return replace(now, suggestions=now.suggestions and now.suggestions._replace(theme=theme))
    if (resumed := now.with_paused_suggestions()).suggestions:
        return resumed
    name, units = now.to_suggest()
    names = {query: own for own, query in now.bookmark.themes}
    name = names.get(name, name)
    kept = {unit for unit, quotation in now.quoted if quotation.theme == name}
    waiting = tuple(unit for unit in units.tolist() if unit not in kept)
    if not waiting:
        raise SegexploreError(f"There is no passage here that “{name}” does not have already.")
    return replace(now, suggestions=Suggestions(name, waiting), picked=(), panel="read")


def deciding(now: Now, unit: int, is_kept: bool) -> Now:
    """If words of the passage are selected, only they are kept."""
    suggestions = now.suggestions
    if suggestions is None or suggestions.units[suggestions.place] != unit:
        return now
    if is_kept and now.picked:
        now = keeping_picked(now, suggestions.theme, "")
    elif is_kept:
        now = quoting(now, suggestions.theme.strip(), unit, 0, None, "")
    if suggestions.place + 1 < len(suggestions.units):
        return replace(
            now, picked=(), suggestions=suggestions._replace(place=suggestions.place + 1)
        )
    count = sum(own.theme == suggestions.theme.strip() for own in now.bookmark.quotations)
    said = f"That was the last suggestion. “{suggestions.theme}” has {plural(count, 'quotation')}."
    return replace(now, picked=(), suggestions=None).saying(said)
