"""Writing names, notes and themes, and removing them."""

from dataclasses import replace

from segexplore.errors import SegexploreError
from segexplore.exploration.actions.history import recorded, with_work_of
from segexplore.exploration.grid import GridExploration
from segexplore.exploration.state import Now
from segexplore.methods.grid.tree import Node
from segexplore.results.bookmark import Quotation, Theme
from segexplore.results.remarks import Remark
from segexplore.text.search.query import search
from segexplore.text.units.columns import as_text


def writing(now: Now, kind: str, node: Node, **texts: str) -> Now:
    return replace(now, result=now.result.writing(kind, node, **texts))


def writing_on(now: Now, stamp: int, kind: str, node: Node, **texts: str) -> Now:
    """Write on a part of this fit, or of one that was replaced while the person typed."""
    if stamp == now.stamp:
        return writing(now, kind, node, **texts)
    for change in (*now.history, *now.future):
        if change.before.stamp == stamp and change.before.subject == now.subject:
            return with_work_of(now, writing(with_work_of(change.before, now), kind, node, **texts))
    raise SegexploreError(
        f"The picture changed first, so “{' '.join(texts.values())}” was not kept."
    )


def removing_remark(now: Now, remark: Remark) -> Now:
    removed = now.with_result(remarks=now.remarks.without(remark))
    return recorded(now, removed, f"removing “{remark.title}”")


def placing(now: Now, remark: Remark) -> Now:
    """Put a remark that has no place on the selected part."""
    node = now.selected_node(remark.kind)
    if node is None:
        what = "Zoom into a range" if remark.kind == "range" else "Click a part of the picture"
        raise SegexploreError(f"{what} first, to say where “{remark.title}” belongs.")
    if holder := now.remarks.on(remark.kind, node).title:
        raise SegexploreError(f"This part already has “{holder}”. Remove that first.")
    footprint = range(*node) if remark.kind == "range" else now.fit.footprint(remark.kind, node)
    remarks = now.remarks.storing(replace(remark, place=node, footprint=footprint))
    return recorded(now, now.with_result(remarks=remarks), f"placing “{remark.title}”")


def naming_range(now: GridExploration, name: str) -> GridExploration:
    now.fit.kind.check_has_cuts()
    name = as_text(name).strip()
    if now.window is None or not name:
        raise SegexploreError("Zoom into a range and type a name for it first.")
    old = now.remarks.on("range", Node(now.window.start, now.window.stop))
    if name.casefold() != old.name.casefold() and now.remarks.range_named(name):
        raise SegexploreError(f"A range is called “{name}” already. Choose another name.")
    if old.name:
        return now.with_result(remarks=now.remarks.storing(replace(old, name=name)))
    return now.with_result(remarks=now.remarks.with_range(now.text, name, now.window))


def pinning(now: Now, name: str, query: str | None) -> Now:
    """With no query, the theme is removed. Its quotations stay."""
    name = theme_name(name)
    names = [theme.name for theme in now.bookmark.themes]
    if query is None:
        others = tuple(theme for theme in now.bookmark.themes if theme.name != name)
        removed = now.with_bookmark(themes=others)
        return recorded(now, removed, f"removing the theme “{name}”") if name in names else now
    if name in names:
        return editing_theme(now, name, name, query)
    search(now.text, query)  # This refuses what is no query.
    return now.with_bookmark(themes=(*now.bookmark.themes, Theme(name, as_text(query))))


def editing_theme(now: Now, old_name: str, name: str, query: str) -> Now:
    """A theme that has quotations needs no query. With the name of another, it joins that one."""
    bookmark = now.bookmark
    if query.strip() or all(own.theme != old_name for own in bookmark.quotations):
        search(now.text, query)
    name = theme_name(name)
    is_merge = name != old_name and name in bookmark.all_themes
    if is_merge:
        query = " | ".join(dict.fromkeys(filter(None, [bookmark.all_themes[name], query.strip()])))
    queries = {name if own == old_name else own: words for own, words in bookmark.themes}
    queries[name] = as_text(query)
    edited = now.with_bookmark(
        themes=tuple(Theme(*theme) for theme in queries.items() if theme[1].strip()),
        quotations=_renamed(bookmark.quotations, old_name, name),
    )
    if edited.bookmark == bookmark:
        return now
    later = recorded(now, edited, f"editing the theme “{old_name}”")
    return later.saying(f"“{old_name}” is merged into “{name}”.") if is_merge else later


def _renamed(quotations: tuple[Quotation, ...], old_name: str, name: str) -> tuple[Quotation, ...]:
    """Words that both themes had become one quotation, with both notes."""
    by_key: dict[object, Quotation] = {}
    for old in quotations:
        new = old._replace(theme=name) if old.theme == old_name else old
        notes = [by_key.get(new.key, new).note, new.note]
        by_key[new.key] = new._replace(note="; ".join(dict.fromkeys(filter(None, notes))))
    return tuple(by_key.values())


def removing_theme(now: Now, name: str) -> Now:
    bookmark = now.bookmark
    if name not in bookmark.all_themes:
        return now
    removed = now.with_bookmark(
        themes=tuple(theme for theme in bookmark.themes if theme.name != name),
        quotations=tuple(own for own in bookmark.quotations if own.theme != name),
    )
    said = f"“{name}” is removed. Undo brings it back."
    return recorded(now, removed, f"removing the theme “{name}”").saying(said)


def theme_name(name: str) -> str:
    if not isinstance(name, str) or not as_text(name).strip():
        raise SegexploreError("Give the theme a name.")
    return as_text(name)
