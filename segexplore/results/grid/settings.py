"""How a grid was made, in enough detail to make it again."""

from dataclasses import dataclass, replace

from segexplore._version import __version__

MAIN_PARTS = "main_parts"
WITH_CUTS = "with_cuts"


@dataclass(frozen=True)
class Revision:
    """A call of `Grid.main_parts` or `Grid.with_cuts`, which makes one fit of another."""

    method: str
    n: int | None = None
    add: tuple[int, ...] = ()
    remove: tuple[int, ...] = ()


@dataclass(frozen=True)
class Settings:
    """``method`` is the one that was used, and ``reason`` says why."""

    method: str = "grid"
    requested: str = "auto"
    reason: str = ""
    n_segments: int | None = None
    seed: int = 0
    effort: float = 1.0
    embedded: bool = False
    interrupted: bool = False
    version: str = __version__
    by: str = ""  # This column's values are grouped, in place of cutting the text.
    within: str = ""  # No segment crosses a change of this column.
    given_cuts: tuple[int, ...] = ()  # These are the cuts that `segment_at` was given.
    revisions: tuple[Revision, ...] = ()

    def revised(self, revision: Revision) -> "Settings":
        return replace(self, revisions=(*self.revisions, revision))

    def has_revision(self, method: str) -> bool:
        return any(revision.method == method for revision in self.revisions)

    @property
    def last_edit(self) -> Revision:
        """The cuts that were added and removed by hand, if that was the last thing done."""
        if self.revisions and self.revisions[-1].method == WITH_CUTS:
            return self.revisions[-1]
        return Revision(WITH_CUTS)
