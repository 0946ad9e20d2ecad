"""Where a person is looking in a comparison: the scores, or one of its texts as a grid."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from segexplore.exploration.actions.carrying import joined_with
from segexplore.exploration.grid import GridExploration
from segexplore.exploration.state import Change, Message, new_stamp
from segexplore.results.comparison.study import Entries, Study
from segexplore.results.comparison.tables import ERROR_RATES, MEASURES
from segexplore.results.grid.level import Level

AGAINST = "system:"  # With a system's name after it, texts are ordered by their difference from it.


@dataclass(frozen=True, eq=False, kw_only=True)
class ComparisonExploration:
    """``opened`` has the explorations of the text that is ``shown``, and of those that were worked on.

    The texts are listed by the score ``by`` of ``system``, the worst first.
    """

    study: Study
    system: str
    by: str
    opened: Mapping[int, GridExploration] = field(default_factory=dict)
    shown: int | None = None
    last_shown: int | None = None
    page: int = 0
    panel: str = "read"
    message: Message = field(default_factory=Message)
    history: tuple[Change, ...] = ()
    future: tuple[Change, ...] = ()
    own_stamp: int = field(default_factory=new_stamp)
    subject: int = field(default_factory=new_stamp)

    @classmethod
    def of(cls, study: Study) -> Self:
        entries = study.entries
        system = [*entries.contenders, *reversed(entries.baselines)][0]
        return cls(study=study, system=system, by="pk" if entries.reference else "cohesion")

    @property
    def entries(self) -> Entries:
        return self.study.entries

    @property
    def inner(self) -> GridExploration | None:
        return None if self.shown is None else self.opened[self.shown]

    @property
    def stamp(self) -> int:
        return self.own_stamp if self.inner is None else self.inner.stamp

    @property
    def title(self) -> str:
        return self.entries.title

    @property
    def identity(self) -> Iterable[str]:
        """A verdict says what is right for a text, so it holds for any run of any systems."""
        for text in self.entries.texts:
            yield from text.target.units
            yield ""

    def going_on_with(self, earlier: Self) -> Self:
        """The earlier work and this; or, if the systems cut otherwise now, these with its verdicts."""
        verdicts = dict(earlier.study.verdicts)
        for number, own in self.study.verdicts.items():
            by_unit = {verdict.unit: verdict for verdict in (*verdicts.get(number, ()), *own)}
            verdicts[number] = tuple(sorted(by_unit.values()))
        if all(
            old.placed.get(system) == new.placed.get(system)
            for old, new in zip(earlier.entries.texts, self.entries.texts, strict=True)
            for system in {*earlier.entries.systems, *self.entries.systems}
        ):
            if not self.holds_work:
                return earlier
            grids = _joined(earlier.study.grids, self.study.grids)
            study = replace(earlier.study, verdicts=verdicts, grids=grids)
            return replace(earlier, study=study, opened={}, shown=None)
        study = replace(self.study, verdicts=verdicts)
        return replace(self, study=study, opened={}, shown=None).saying(
            "The systems have changed, so only your verdicts are taken over. "
            "Names and quotations stay with the earlier work."
        )

    @property
    def holds_work(self) -> bool:
        return bool(self.study.verdicts or self.study.grids)

    @property
    def measures(self) -> list[str]:
        return [name for name in MEASURES if (name == "cohesion") == (not self.entries.reference)]

    @property
    def other_system(self) -> str | None:
        """The one whose cuts `system`'s are set against."""
        return (
            self.by.removeprefix(AGAINST) if self.by.startswith(AGAINST) else self.entries.reference
        )

    @cached_property
    def values(self) -> np.ndarray:
        """What each text is listed by; NaN if it has none."""
        entries = self.entries
        if self.by.startswith(AGAINST):
            return entries.similarity(self.system, self.by.removeprefix(AGAINST))
        values = np.full(len(entries.texts), np.nan)
        values[entries.has(self.system)] = entries.scores[self.by][
            entries.scores["system"] == self.system
        ]
        return values

    @cached_property
    def order(self) -> list[int]:
        sign = -1 if self.by in ERROR_RATES else 1
        return np.argsort(sign * self.values, kind="stable").tolist()

    def saying(self, text: str = "", *, is_error: bool = False) -> Self:
        if self.shown is None:
            return replace(self, message=Message(text, is_error))
        inner = self.opened[self.shown].saying(text, is_error=is_error)
        return replace(self, opened={**self.opened, self.shown: inner})

    def without_selection(self) -> Self:
        return replace(self, shown=None, panel="read")


def _joined(earlier: Mapping[int, Level], later: Mapping[int, Level]) -> dict[int, Level]:
    """A text that both have worked on keeps its earlier grid, and all that was written."""
    grids = {**later, **earlier}
    for number in earlier.keys() & later.keys():
        both = (GridExploration.of(own[number]) for own in (earlier, later))
        grids[number] = joined_with(*both).level
    return grids
