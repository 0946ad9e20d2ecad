"""Keeping an explorer's work as it is done, in the background, so that no click waits for the disk."""

import logging
import threading
import time
from dataclasses import dataclass, field, replace
from typing import Any

from segexplore.exploration import events as ev
from segexplore.exploration.actions.carrying import joined_with
from segexplore.exploration.comparison import ComparisonExploration
from segexplore.exploration.grid import GridExploration
from segexplore.exploration.resuming import result_in, resumed, summary_of, view_of
from segexplore.storage import kept
from segexplore.storage.kept import Kept
from segexplore.views.screens.frame import Keeping
from segexplore.widgets.store import Store

_DELAY = 0.5  # Changes within this many seconds are written together.
_JOINED = (
    "This is your earlier work, with the names, themes and quotations that you have added since."
)


@dataclass
class _Entry:
    """Where the work on one text goes. ``earlier`` is what it continues, and takes the place of."""

    text_id: str
    lineage: str = field(default_factory=kept.new_key)
    key: str = field(default_factory=kept.new_key)
    earlier: Kept | None = None
    written: Kept | None = None
    holds_work: bool = False


class Keeper:
    """It starts only once a browser shows the explorer, so a script leaves nothing behind."""

    def __init__(self, store: Store[Any]) -> None:
        self.keeps_untouched = False
        self._store = store
        self._entries: dict[tuple[int, int], _Entry] = {}
        self._writer = kept.Writer()
        self._writing = threading.RLock()
        self._timer: threading.Timer | None = None
        self._is_started = False
        self._is_paused = False
        self._failure = ""
        self._offer: Kept | None = None
        self._last_seen: Any = None
        self._left_behind: list[Any] = []  # These were replaced before they could be written.

    @property
    def keeping(self) -> Keeping:
        is_on = self._is_started and not self._is_paused and kept.is_keeping_on()
        lineage = self._entry(self._store.state).lineage if self._is_started else ""
        return Keeping(is_on, self._failure, self._offer, lineage, str(kept.kept_folder()))

    @property
    def keys(self) -> set[str]:
        entries = self._entries.values()
        return {entry.key for entry in entries} | {e.earlier.key for e in entries if e.earlier}

    def start(self) -> None:
        if self._is_started:
            return
        self._is_started = True
        now = self._store.state
        entry = self._entry(now)
        if entry.earlier is None:
            wanted = (entry.text_id, _kind(now), True)
            alike = (k for k in kept.all_kept() if (k.text_id, k.kind, k.holds_work) == wanted)
            # A file that was saved from the kept work holds the same, so there is nothing to offer.
            latest = next(alike, None)
            is_same = latest and now.holds_work and latest.summary == summary_of(now)
            self._offer = None if is_same else latest
        self._store.listeners.append(self._schedule)
        self._schedule()

    def continuing(self, earlier: Kept, result: Any, view: dict[str, Any]) -> Any:
        """The exploration of kept work. It gets a folder of its own, so two tabs never share one."""
        now = resumed(result, view)
        entry = _Entry(
            earlier.text_id, earlier.lineage, earlier=earlier, holds_work=earlier.holds_work
        )
        self._entries[_place(now)] = entry
        return now

    def handled(self, now: Any, event: ev.Keep) -> Any:
        offer = self._offer
        self._offer = None
        match event.action:
            case "continue" if offer:
                # The other explorer may have gone on since the offer was made.
                latest = next((k for k in kept.all_kept() if k.lineage == offer.lineage), offer)
                earlier = self.continuing(latest, *kept.read(latest))
                if isinstance(now, ComparisonExploration):  # It has no Undo of its own.
                    return now.going_on_with(earlier)
                if isinstance(now, GridExploration):
                    earlier = earlier.scripted_from(now.origin)
                # This is no change to undo, since that would take all the earlier work away.
                if not now.holds_work:
                    return earlier
                return joined_with(earlier, now).saying(_JOINED)
            case "delete":
                with self._writing:
                    self._is_paused = True
                    for entry in self._entries.values():
                        for copy in filter(None, [entry.written, entry.earlier]):
                            kept.delete(copy)
                return now.saying("The kept copy is deleted, and this work is no longer kept.")
            case "off":
                kept.turn_keeping(False)
                return now.saying(
                    "From now on no work is kept. Copies kept so far stay until deleted."
                )
            case "on":
                kept.turn_keeping(True)
                self._is_paused = False
        return replace(now)

    def flush(self) -> None:
        """Write what is waiting, now."""
        with self._writing:
            timer = self._timer
            self._timer = None
            if timer is None:
                return
            timer.cancel()
            try:
                while self._left_behind:
                    self._write(self._left_behind.pop(0))
                self._write(self._store.state)
                self._failure = ""
            except Exception as error:  # Whatever fails here, the person must go on and be told.
                logging.getLogger("segexplore").debug("Keeping failed", exc_info=True)
                self._failure = str(error)

    def _schedule(self) -> None:
        left = self._last_seen
        now = self._last_seen = self._store.state
        if self._timer and left is not None and _place(left) != _place(now):
            self._left_behind.append(left)
        if self._timer is None:
            # Python waits for this thread before it exits, so the last change is not lost.
            self._timer = threading.Timer(_DELAY, self.flush)
            self._timer.daemon = False
            self._timer.start()

    def _entry(self, now: Any) -> _Entry:
        if _place(now) not in self._entries:
            wholes = [own for (subject, _), own in self._entries.items() if subject == now.subject]
            text_id = wholes[0].text_id if wholes else kept.id_of(now.identity)
            self._entries[_place(now)] = _Entry(text_id)
        return self._entries[_place(now)]

    def _write(self, now: Any) -> None:
        entry = self._entry(now)
        entry.holds_work |= now.holds_work
        if (
            self._is_paused
            or not kept.is_keeping_on()
            or not (entry.holds_work or self.keeps_untouched)
        ):
            return
        about = Kept(
            key=entry.key,
            lineage=entry.lineage,
            text_id=entry.text_id,
            kind=_kind(now),
            title=now.title,
            summary=summary_of(now),
            holds_work=entry.holds_work,
            time=time.time(),
        )
        self._writer.write(about, result_in(now), view_of(now))
        entry.written = about
        if entry.earlier:
            kept.delete(entry.earlier)
        # Undo has brought all that was written in a part back to the whole.
        for (subject, size), part in self._entries.items():
            if subject == now.subject and size < _place(now)[1] and part.written:
                kept.delete(part.written)


def _place(now: Any) -> tuple[int, int]:
    """A part that is refitted alone is kept apart, so that the work on the whole text stays."""
    return now.subject, len(now.text) if isinstance(now, GridExploration) else 0


def _kind(now: Any) -> str:
    return type(result_in(now)).__name__.lower()
