"""Undo and Redo, and going on with another fit.

What a person writes is no change in this sense: names, notes, themes, quotations, verdicts and
typed cuts. Undo never takes those away. Removing one is a change, so Undo brings it back.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from segexplore.errors import SegexploreError
from segexplore.exploration.state import Anchor, Change, Now, new_stamp
from segexplore.results.bookmark import Quotation, Rival, Theme
from segexplore.results.remarks import Remarks

_MOST_CHANGES = 100  # Each may hold a whole fit in memory.
_Named = TypeVar("_Named", bound=Rival | Theme | Quotation)


def recorded(before: Now, after: Now, what: str) -> Now:
    """``what`` completes the words "Undo" and "Redo"."""
    change = Change(what, _without_history(before), _without_history(after))
    return replace(after, history=(*before.history[-_MOST_CHANGES:], change), future=())


def with_another_fit(now: Now, result: Any, start: int = 0) -> Now:
    """The work moves to a fit whose text begins at this one's unit ``start``."""
    later = replace(
        now,
        result=result,
        anchor=Anchor(),
        trail=(),
        picked=(),
        suggestions=None,
        narrowed_to=None,
        stamp=new_stamp(),
        offset=now.offset + start,
    )
    return announcing_losses(with_work_of(later, now), now)


def with_work_of(now: Now, other: Now) -> Now:
    shift = now.offset - other.offset
    remarks = other.remarks.placed_on(now.fit, shift)
    return now.with_result(remarks=remarks, bookmark=other.bookmark.shifted(shift))


def announcing_losses(now: Now, earlier: Now) -> Now:
    known = {remark.id for remark in earlier.remarks.unplaced}
    lost = [f"“{remark.title}”" for remark in now.remarks.unplaced if remark.id not in known]
    if not lost:
        return now.saying()
    return now.saying(f"Nothing here matches {', '.join(lost)}. See Names, where all is kept.")


def showing_result(now: Now, result: Any, fresh: Now, is_same_fit: bool) -> Now:
    """Show a result that was set from Python. ``fresh`` is a new exploration of it."""
    if is_same_fit:
        shown = replace(now, result=replace(result, bookmark=now.bookmark))
        if not all(shown.remarks.with_id(remark.id) for remark in now.remarks):
            return recorded(now, shown, "removing names")
        return (
            shown if result.has_findings_of(now.result) else recorded(now, shown, "the new result")
        )
    if not result.text.has_units_of(now.text):
        return recorded(now, fresh, "showing another text")
    later = with_another_fit(now, result)
    later = later.with_result(remarks=result.remarks.joined_by(later.remarks))
    later = later.with_bookmark(
        quotations=_merged(result.bookmark.quotations, (), now.bookmark.quotations)
    )
    return recorded(now, announcing_losses(later, now), "showing another fit")


def undone(now: Now) -> Now:
    if not now.history:
        raise SegexploreError("There is nothing to undo.")
    earlier, reversal = _reversed(now, now.history[-1])
    if earlier.subject != now.subject:
        earlier = earlier.saying("This is what was open before. Redo returns to the other work.")
    return replace(earlier, history=now.history[:-1], future=(*now.future, reversal))


def redone(now: Now) -> Now:
    if not now.future:
        raise SegexploreError("There is nothing to redo.")
    later, reversal = _reversed(now, now.future[-1])
    return replace(later, history=(*now.history, reversal), future=now.future[:-1])


def _reversed(now: Now, change: Change) -> tuple[Now, Change]:
    """The exploration from before the change, and the change that leads back to this one."""
    restored: Now = change.before
    if restored.subject == now.subject:
        restored = _with_later_writing(now.restored(change.before), now, change)
        restored = announcing_losses(replace(restored, panel=now.panel), now)
    return restored, Change(change.what, _without_history(now), _without_history(restored))


def _with_later_writing(restored: Now, now: Now, change: Change) -> Now:
    before = change.before
    after = change.after
    shift = restored.offset - now.offset
    written_since = Remarks(tuple(remark for remark in now.remarks if remark not in after.remarks))
    if restored.stamp != now.stamp:
        written_since = written_since.placed_on(restored.fit, shift)
    deleted_since = {remark.id for remark in after.remarks} - {remark.id for remark in now.remarks}
    untouched = Remarks(
        tuple(remark for remark in before.remarks if remark.id not in deleted_since)
    )
    rivals_after = after.bookmark.shifted(shift).rivals
    rivals_now = now.bookmark.shifted(shift).rivals
    bookmark = replace(
        before.bookmark,
        rivals=_merged(before.bookmark.rivals, rivals_after, rivals_now),
        themes=_merged(before.bookmark.themes, after.bookmark.themes, now.bookmark.themes),
        quotations=_merged(
            before.bookmark.quotations, after.bookmark.quotations, now.bookmark.quotations
        ),
        split=now.bookmark.split,
        reference=now.bookmark.reference,
        verdicts=now.bookmark.shifted(shift).verdicts,
    )
    if bookmark.split != before.bookmark.split or restored.text is not now.text:
        restored = replace(restored, narrowed_to=None, contrast=("", ""))
    return restored.with_result(remarks=written_since.joined_by(untouched), bookmark=bookmark)


def _merged(
    before: Iterable[_Named], after: tuple[_Named, ...], now: tuple[_Named, ...]
) -> tuple[_Named, ...]:
    """Those from before a change, and those that were written after it."""
    written_since = [item for item in now if item not in after]
    by_key = {item.key: item for item in [*before, *written_since]}
    return tuple(by_key.values())


def _without_history(now: Now) -> Now:
    return replace(now, history=(), future=())
