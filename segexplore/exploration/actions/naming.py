"""Writing names, notes and themes, and removing them."""

from dataclasses import replace

from segexplore.errors import SegexploreError
from segexplore.exploration.actions.history import recorded, with_work_of
from segexplore.exploration.grid import GridExploration
from segexplore.exploration.state import Now
from segexplore.methods.grid.tree import Node
from segexplore.results.bookmark import Theme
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
    if now.remarks.range_named(name):
        raise SegexploreError(f"A range is called “{name}” already. Choose another name.")
    return now.with_result(remarks=now.remarks.with_range(now.text, name, now.window))


def pinning(now: Now, name: str, query: str | None) -> Now:
    """With no query, the theme is removed."""
    name = _theme_name(name)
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
    search(now.text, query)
    edited = Theme(_theme_name(name), as_text(query))
    if edited.name != old_name and edited.name in dict(now.bookmark.themes):
        raise SegexploreError(f"A theme is called “{edited.name}” already. Choose another name.")
    themes = tuple(edited if theme.name == old_name else theme for theme in now.bookmark.themes)
    if themes == now.bookmark.themes:
        return now
    return recorded(now, now.with_bookmark(themes=themes), f"editing the theme “{old_name}”")


def _theme_name(name: str) -> str:
    if not isinstance(name, str) or not as_text(name).strip():
        raise SegexploreError("Give the theme a name.")
    return as_text(name)
