"""Which of a cluster's words, and which of a group's values, stay together in refits."""

from typing import NamedTuple

import numpy as np

from segexplore.methods.grid.tree import Tree

_ANCHORS = 10  # A cluster is recognised in a refit by this many of its typical terms.
_JUDGED = 30  # A core is sought among this many typical terms.
_SMALLEST_CORE = 4
_LARGER = 1.5
IN_CORE = 0.8  # From this support on, a term belongs to the core.


class Regrouping(NamedTuple):
    """A refit's leaf for each of the fit's terms or values, or -1, and the steps of its tree."""

    leaves: np.ndarray
    steps: np.ndarray


def word_support(
    typical_terms: list[np.ndarray], refits: list[Regrouping], n_terms: int
) -> np.ndarray:
    """Per term, the share of refits that put it in one group with its cluster's anchors.

    That group is the node of the refit's tree with the most anchors, among those that are not
    much larger than the cluster itself, or than a usual one.
    """
    votes = np.zeros(n_terms)
    usual = float(np.median(list(map(len, typical_terms))))
    for leaves, steps in refits:
        first, stop = np.array(Tree(steps).nodes).T
        terms_before = np.bincount(leaves + 1, minlength=len(steps) + 2).cumsum()
        sizes = terms_before[stop] - terms_before[first]
        for terms in typical_terms:
            anchors = leaves[terms[:_ANCHORS], None]
            held = ((anchors >= first) & (anchors < stop)).sum(axis=0)
            held[(sizes > _LARGER * max(len(terms), usual)) | (stop - first > len(steps))] = 0
            # Of the nodes that hold as many anchors, the largest wins.
            best = np.lexsort((sizes, held))[-1]
            if held[best] >= min(2, len(terms)):
                votes[terms] += (leaves[terms] >= first[best]) & (leaves[terms] < stop[best])
    return votes / len(refits)


def core_of(terms: np.ndarray, support: np.ndarray) -> np.ndarray:
    """The typical terms that nearly always stay together; none if they are too few to mean much."""
    core = terms[:_JUDGED][support[terms[:_JUDGED]] >= IN_CORE - 1e-9]
    return core if len(core) >= min(_SMALLEST_CORE, len(terms)) else core[:0]


def member_support(groups: list[slice], refits: list[Regrouping]) -> np.ndarray:
    """Per value, the share of refits that keep it with its fellows, or alone if it has none.

    Each refit is cut into as many groups as there are here. One with a single group parts
    nothing, so it supports nothing.
    """
    votes = np.zeros(groups[-1].stop)
    for leaves, steps in refits:
        if not len(steps):
            continue
        tree = Tree(steps)
        edges = tree.edges_after(tree.merges_to_reach(min(len(groups), tree.n_leaves)))
        homes = np.searchsorted(edges, leaves, side="right")  # A value with no word gets 0.
        for group in groups:
            members = homes[group]
            fellows = np.bincount(members)[members] * (members > 0)
            if len(members) == 1:
                votes[group] += (members > 0) & (np.count_nonzero(homes == members[0]) == 1)
            elif fellows.max() > 1:
                votes[group] += members == members[fellows.argmax()]
    return votes / len(refits)
