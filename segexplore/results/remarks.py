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

# What a part is made of: a run of units, or a set of terms, values or documents.
Footprint = range | frozenset[str] | frozenset[int]

_SAME_PART = 0.5  # the Jaccard index from which a part of another fit takes a remark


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

    def __len__(self) -> int:
        return len(self.written)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Remarks) and self._as_seen() == other._as_seen()

    def __hash__(self) -> int:
        return len(self.written)

    def _as_seen(self) -> Counter[tuple[object, ...]]:
        return Counter((own.kind, own.place, own.name, own.note) for own in self)

    @cached_property
    def _by_place(self) -> dict[tuple[str, Node | None], Remark]:
        return {(own.kind, own.place): own for own in self if own.place}

    @cached_property
    def ranges(self) -> tuple[Span, ...]:
        return tuple(
            Span(own.name, *own.place) for own in self if own.kind == "range" and own.place
        )

    @property
    def unplaced(self) -> list[Remark]:
        return [own for own in self if own.place is None]

    def on(self, kind: str, node: Node) -> Remark:
        return self._by_place.get((kind, node), _BLANK)

    def with_id(self, number: int) -> Remark | None:
        return next((own for own in self if own.id == number), None)

    def related(self, kind: str, node: Node) -> list[tuple[str, Remark]]:
        """The named remarks on the nodes above and below this one."""
        found = []
        for own in self:
            if own.kind == kind and own.name and own.place and own.place != node:
                if node.contains(own.place):
                    found.append(("includes", own))
                elif own.place.contains(node):
                    found.append(("part of", own))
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
        others = Remarks(tuple(own for own in self if (own.kind, own.name) != ("range", name)))
        if span is None:
            return others
        _, start, stop = span
        about = text.range_label(start, stop)
        return others.storing(
            Remark("range", name, "", about, Node(start, stop), range(start, stop))
        )

    def storing(self, remark: Remark) -> "Remarks":
        by_id = {own.id: own for own in (*self, remark)}
        return Remarks(tuple(own for own in by_id.values() if own.name or own.note))

    def without(self, remark: Remark) -> "Remarks":
        return Remarks(tuple(own for own in self if own.id != remark.id))

    def placed_on(self, fit: Parts, offset: int = 0) -> "Remarks":
        """Give each remark the part most like its footprint. Of two rivals the closer one wins.

        The fit's text starts at this one's unit ``offset``.
        """
        moved = [
            replace(own, footprint=_shifted(own.footprint, offset), place=None) for own in self
        ]
        claims = [(*_claim(own, fit), number) for number, own in enumerate(moved)]
        taken = set()
        for node, likeness, number in sorted(claims, key=lambda claim: claim[1:], reverse=True):
            kind = moved[number].kind
            if likeness >= _SAME_PART and (kind == "range" or (kind, node) not in taken):
                taken.add((kind, node))
                moved[number] = replace(moved[number], place=node)
        return Remarks(tuple(moved))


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
