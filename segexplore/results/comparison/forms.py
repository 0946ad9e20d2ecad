"""The forms in which people have a segmentation, each turned into cuts between units."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from segexplore.errors import OptionError, SegexploreError
from segexplore.results.grid.grid import Grid
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.columns import as_list, as_text
from segexplore.text.units.cuts import as_cuts, check_are_no_flags
from segexplore.text.wording import plural

AUTO = "auto"
_QUOTED = 40  # A message quotes this many characters of a chunk.


class Placed(NamedTuple):
    """``n_inside`` boundaries fell inside a unit. ``flaws`` are sentences on what was amiss."""

    cuts: tuple[int, ...]
    n_inside: int = 0
    flaws: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Target:
    """What is segmented. ``written`` is the string that the units were split from, if any."""

    units: Sequence[str] | np.ndarray
    written: str | None = None
    tokenized: TokenizedText | None = None

    @cached_property
    def _unit_letters(self) -> list[str]:
        return [_letters(unit) for unit in self.units]

    @cached_property
    def letters(self) -> str:
        """Places are counted in this, because chunkers lose and change white space."""
        return "".join(self._unit_letters)

    @cached_property
    def letters_before(self) -> list[int]:
        return [0, *accumulate(map(len, self._unit_letters))]

    def placed(self, places: Sequence[int], flaws: Sequence[str] = ()) -> Placed:
        """Each place among the letters goes to the nearest edge of a unit, or in a tie the earlier."""
        edges = self.letters_before
        cuts = set()
        n_inside = 0
        for place in set(places):
            cut = bisect_left(edges, place)
            if edges[cut] != place:
                n_inside += 1
                if place - edges[cut - 1] <= edges[cut] - place:
                    cut -= 1
            if 0 < edges[cut] < edges[-1]:
                cuts.add(cut)
        return Placed(tuple(sorted(cuts)), n_inside, tuple(flaws))


def placed_in(target: Target, segmentation: Any, form: str) -> Placed:
    if isinstance(segmentation, Grid):
        if len(segmentation.corpus) != len(target.units):
            raise SegexploreError("That grid is of a text of another length.")
        return Placed(tuple(segmentation.boundaries.tolist()))
    if isinstance(segmentation, str) and form in ("starts", "ends"):
        segmentation = [int(flag) if flag in "01" else flag for flag in segmentation]
    if isinstance(segmentation, np.ndarray):
        segmentation = segmentation.tolist()
    values = segmentation if type(segmentation) is list else as_list("It", segmentation)
    # One form may be given for all systems, and some of them may still be chunks.
    if values and form not in (AUTO, "cuts", "starts", "ends") and isinstance(values[0], str):
        form = "chunks"
    placed = FORMS[form](target, values)
    counts_units = form in (AUTO, "cuts") and values and isinstance(values[0], Real)
    if counts_units and target.written is not None:
        n_lines = len(target.written.strip().splitlines())
        if n_lines not in (1, len(target.units)):
            flaw = (
                f"Its cuts were taken to count the text's {plural(len(target.units), 'sentence')}. "
                f"If they count its {n_lines:,} lines, give the text as a list of those."
            )
            return placed._replace(flaws=(flaw,))
    return placed


def _from_either(target: Target, values: list[Any]) -> Placed:
    if values and not isinstance(values[0], Real | np.bool_):
        return _from_chunks(target, values)
    placed = _from_cuts(target, values)
    is_in_order = all(first < second for first, second in pairwise(values))
    if not is_in_order and sum(values) == len(target.units):
        raise OptionError(
            "These look like the sizes of segments, and not like cuts.",
            "form",
            'Give form="sizes", or form="cuts" if they are cuts.',
        )
    return placed


def _from_cuts(target: Target, values: list[Any]) -> Placed:
    n_units = len(target.units)
    # Nearly all lists are plain, and need none of the slower checks.
    if (
        values
        and set(map(type, values)) == {int}
        and min(values) >= 0
        and 1 < max(values) <= n_units
    ):
        return Placed(tuple(sorted(set(values) - {0, n_units})))
    check_are_no_flags(values)
    if any(isinstance(value, Real) and float(value) > n_units for value in values):
        raise OptionError(
            f"It has a cut beyond the text's {plural(n_units, 'unit')}.",
            "form",
            'If these count characters, give form="offsets".',
        )
    return Placed(tuple(as_cuts(values, n_units, target.tokenized).tolist()))


def _from_sizes(target: Target, values: list[Any]) -> Placed:
    sizes = _whole_numbers(values, "A size")
    if sum(sizes) != len(target.units):
        raise SegexploreError(
            f"Its sizes add up to {sum(sizes):,}, but the text has {plural(len(target.units), 'unit')}."
        )
    return Placed(tuple(sorted(set(accumulate(sizes)) - {0, len(target.units)})))


def _from_starts(target: Target, values: list[Any]) -> Placed:
    # A flag for each gap between two units leaves out only that of the first unit.
    is_of_gaps = len(values) == len(target.units) - 1
    return _from_flags(target, values, int(is_of_gaps))


def _from_ends(target: Target, values: list[Any]) -> Placed:
    return _from_flags(target, values, 1)


def _from_flags(target: Target, flags: list[Any], first_cut: int) -> Placed:
    n_units = len(target.units)
    if len(flags) not in (n_units, n_units - 1):
        raise SegexploreError(f"It has {plural(len(flags), 'flag')} for {plural(n_units, 'unit')}.")
    for flag in flags:
        if not isinstance(flag, int | Real | np.bool_) or flag not in (0, 1):
            raise SegexploreError(f"A flag is 0 or 1, not {flag!r:.40}.")
    return Placed(
        tuple(cut for cut, flag in enumerate(flags, first_cut) if flag and 0 < cut < n_units)
    )


def _from_offsets(target: Target, values: list[Any]) -> Placed:
    """Of a pair of a start and a stop, the start counts."""
    written = "\n".join(target.units) if target.written is None else target.written
    starts = [value[0] if isinstance(value, list | tuple) and value else value for value in values]
    offsets = sorted(_whole_numbers(starts, "An offset"))
    # Those who add up lengths often count a separator after the last unit too.
    if offsets and offsets[-1] > len(written) + 1:
        raise SegexploreError(
            f"The offset {offsets[-1]:,} lies beyond the text's {plural(len(written), 'character')}."
        )
    lengths = [len(_letters(written[start:stop])) for start, stop in pairwise([0, *offsets])]
    return target.placed([min(place, len(target.letters)) for place in accumulate(lengths)])


def _from_chunks(target: Target, values: list[Any]) -> Placed:
    """A boundary is where a chunk starts, so an overlap belongs to the later chunk."""
    letters = target.letters
    chunks = [chunk for chunk in map(_chunk_text, values) if chunk.strip()]
    starts: list[int] = []
    strangers = []
    covered_to = 0
    n_left_out = 0
    for chunk in chunks:
        sought = _letters(chunk)
        start = _found(letters, sought, starts[-1] if starts else -1, covered_to)
        if start < 0:
            strangers.append(" ".join(chunk.split())[:_QUOTED])
            continue
        starts.append(start)
        n_left_out += max(0, start - covered_to)
        covered_to = max(covered_to, start + len(sought))
    if not starts:
        example = f", such as “{strangers[0]}…”" if strangers else ""
        raise SegexploreError(f"None of its chunks is in the text{example}.")
    flaws = []
    if strangers:
        flaws.append(
            f"Not in the text, or out of order: {len(strangers):,} of {plural(len(chunks), 'chunk')}, "
            f"such as “{strangers[0]}…”."
        )
    if n_left_out := n_left_out + len(letters) - covered_to:
        flaws.append(f"Its chunks leave out {n_left_out:,} of {plural(len(letters), 'character')}.")
    return target.placed(starts, flaws)


def _found(letters: str, chunk: str, last_start: int, covered_to: int) -> int:
    """A text may repeat itself, so the place nearest to the last chunk's end is taken."""
    overlapping = letters.rfind(chunk, last_start + 1, covered_to + len(chunk))
    if overlapping >= 0 and overlapping + len(chunk) > covered_to:
        return overlapping
    later = letters.find(chunk, covered_to)
    if later >= 0:
        return later
    if overlapping >= 0:
        return overlapping
    # A chunk that overlaps the whole of a short one starts where that does.
    return last_start if last_start >= 0 and letters.startswith(chunk, last_start) else -1


def _chunk_text(chunk: Any) -> str:
    """Chunkers return strings, lists of sentences, or objects that hold a string."""
    if isinstance(chunk, list | tuple):
        return " ".join(map(_chunk_text, chunk))
    text = getattr(chunk, "page_content", getattr(chunk, "text", chunk))
    if not isinstance(text, str):
        raise OptionError(
            f"A chunk is a string, not {chunk!r:.40}.",
            "form",
            'For characters, give form="offsets".',
        )
    return text


def _letters(text: str) -> str:
    return re.sub(r"\s+", "", as_text(text))


def _whole_numbers(values: list[Any], what: str) -> list[int]:
    for value in values:
        if not isinstance(value, int | Real) or not float(value) >= 0 or float(value) % 1:
            raise SegexploreError(f"{what} is a whole number, not {value!r:.40}.")
    return [int(value) for value in values]


FORMS: dict[str, Callable[[Target, list[Any]], Placed]] = {
    AUTO: _from_either,
    "cuts": _from_cuts,
    "sizes": _from_sizes,
    "starts": _from_starts,
    "ends": _from_ends,
    "offsets": _from_offsets,
    "chunks": _from_chunks,
}
