"""Names and notes, on any kind of part, and how they follow their part into another fit."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Protocol

import numpy as np

from segexplore.methods.grid.tree import Node, best_matches
from segexplore.text.tokenized import Span, TokenizedText
from segexplore.text.units.columns import cleaned

# What a part is made of: a run of units, or a set of terms, values or documents.
Footprint = range | frozenset[str] | frozenset[int]

SAME_PART = 0.5  # From this Jaccard index on, a part of another fit counts as the same one.


class Parts(Protocol):
    """A fit, as far as remarks need it."""

    @property
    def text(self) -> TokenizedText: ...

    def footprint(self, kind: str, node: Node) -> Footprint: ...

    def most_like(self, kind: str, footprint: Footprint) -> tuple[Node, float]: ...


@dataclass(frozen=True)
class Remark:
    """A name and a note on a ``kind`` of part: a segment, cluster, topic or range.

    ``about`` says in words what it was written on. ``place`` is a node of this fit (for a range,
    its units), or None while the fit has no part like the footprint.
    """

    kind: str
    name: str = ""
    note: str = ""
    about: str = ""
    place: Node | None = None
    footprint: Footprint = frozenset[str]()
    id: int = field(default_factory=count().__next__, compare=False)

    @property
    def title(self) -> str:
        return self.name or self.note[:30]


_BLANK = Remark("")


@dataclass(frozen=True, eq=False)
class Remarks:
    """In the order in which they were first written."""

    written: tuple[Remark, ...] = ()

    def __iter__(self) -> Iterator[Remark]:
        return iter(self.written)

    def __contains__(self, remark: Remark) -> bool:
        return self.with_id(remark.id) == remark

    def __len__(self) -> int:
        return len(self.written)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Remarks) and self._as_seen() == other._as_seen()

    def __hash__(self) -> int:
        return len(self.written)

    def _as_seen(self) -> Counter[tuple[object, ...]]:
        return Counter((remark.kind, remark.place, remark.name, remark.note) for remark in self)

    @cached_property
    def _by_place(self) -> dict[tuple[str, Node | None], Remark]:
        return {(remark.kind, remark.place): remark for remark in self if remark.place}

    @cached_property
    def ranges(self) -> tuple[Span, ...]:
        return tuple(
            Span(remark.name, *remark.place)
            for remark in self
            if remark.kind == "range" and remark.place
        )

    @property
    def unplaced(self) -> list[Remark]:
        return [remark for remark in self if remark.place is None]

    def on(self, kind: str, node: Node) -> Remark:
        return self._by_place.get((kind, node), _BLANK)

    def with_id(self, number: int) -> Remark | None:
        return next((remark for remark in self if remark.id == number), None)

    def related(self, kind: str, node: Node) -> list[tuple[str, Remark]]:
        """The named remarks on the nodes above and below this one."""
        found = []
        for remark in self:
            if remark.kind == kind and remark.name and remark.place and remark.place != node:
                if node.contains(remark.place):
                    found.append(("includes", remark))
                elif remark.place.contains(node):
                    found.append(("part of", remark))
        return found

    def writing(self, fit: Parts, kind: str, node: Node, about: str, **texts: str) -> "Remarks":
        """Set the ``name`` or the ``note`` of a part. A remark with neither is gone."""
        old = self.on(kind, node)
        if old is _BLANK:
            old = Remark(kind, about=about, place=node, footprint=fit.footprint(kind, node))
        return self.storing(
            replace(old, name=texts.get("name", old.name), note=texts.get("note", old.note))
        )

    def with_range(self, text: TokenizedText, name: str, span: Span | None) -> "Remarks":
        """Name a stretch of units, in place of any other of that name."""
        others = Remarks(
            tuple(remark for remark in self if (remark.kind, remark.name) != ("range", name))
        )
        if span is None:
            return others
        _, start, stop = span
        about = text.range_label(start, stop)
        return others.storing(
            Remark("range", name, "", about, Node(start, stop), range(start, stop))
        )

    def storing(self, remark: Remark) -> "Remarks":
        clean = replace(remark, name=cleaned(remark.name), note=cleaned(remark.note))
        by_id = {remark.id: remark for remark in (*self, clean)}
        return Remarks(tuple(remark for remark in by_id.values() if remark.name or remark.note))

    def without(self, remark: Remark) -> "Remarks":
        return Remarks(tuple(other for other in self if other.id != remark.id))

    def range_named(self, name: object) -> Span | None:
        wanted = str(name).strip().casefold()
        return next((span for span in self.ranges if span.name.casefold() == wanted), None)

    def name_of_range(self, start: int, stop: int) -> str:
        return self.on("range", Node(start, stop)).name

    def named(self, name: str) -> Remark | None:
        wanted = name.casefold()
        return next(
            (remark for remark in self if wanted and remark.name.casefold() == wanted), None
        )

    def placed_on(self, fit: Parts, offset: int = 0) -> "Remarks":
        """Give each remark the part most like its footprint. If two want one part, the closer wins.

        The fit's text starts at this one's unit ``offset``.
        """
        moved = [
            replace(remark, footprint=_shifted(remark.footprint, offset), place=None)
            for remark in self
        ]
        claims = [(*_claim(remark, fit), number) for number, remark in enumerate(moved)]
        taken = set()
        for node, likeness, number in sorted(claims, key=lambda claim: claim[1:], reverse=True):
            kind = moved[number].kind
            if likeness >= SAME_PART and (kind == "range" or (kind, node) not in taken):
                taken.add((kind, node))
                moved[number] = replace(moved[number], place=node)
        return Remarks(tuple(moved))

    def joined_by(self, others: "Remarks") -> "Remarks":
        """These, and the others that are not among them. One whose part is taken has no place."""
        ids = {remark.id for remark in self}
        texts = {(remark.kind, remark.name, remark.note, remark.footprint) for remark in self}
        joined = list(self)
        for remark in others:
            if (
                remark.id in ids
                or (remark.kind, remark.name, remark.note, remark.footprint) in texts
            ):
                continue
            is_taken = remark.kind != "range" and (remark.kind, remark.place) in self._by_place
            joined.append(replace(remark, place=None) if is_taken else remark)
        return Remarks(tuple(sorted(joined, key=lambda remark: remark.id)))


def _shifted(footprint: Footprint, offset: int) -> Footprint:
    if isinstance(footprint, range):
        return range(footprint.start - offset, footprint.stop - offset)
    return footprint


def _claim(remark: Remark, fit: Parts) -> tuple[Node, float]:
    footprint = remark.footprint
    if not footprint:
        return Node(0, 0), 0.0
    if remark.kind == "range" and isinstance(footprint, range):
        is_inside = footprint.start >= 0 and footprint.stop <= len(fit.text)
        return Node(footprint.start, footprint.stop), float(is_inside)
    return fit.most_like(remark.kind, footprint)


def closest_node(
    nodes: list[Node], shared: np.ndarray, sizes: np.ndarray, size: float
) -> tuple[Node, float]:
    """The node most like a footprint of ``size``, given what each leaf holds and shares with it."""
    (best,), (likeness,) = best_matches([Node(0, 1)], nodes, shared[None], np.array([size]), sizes)
    return nodes[best], float(likeness)
