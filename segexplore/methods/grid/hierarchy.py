"""The path of merges from the fitted grid to a single cell."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from segexplore.methods.grid.criterion import Criterion
from segexplore.methods.grid.term_moves import add_overlaps
from segexplore.methods.grid.tree import Tree
from segexplore.methods.information import contributions, merge_loss


@dataclass(frozen=True, eq=False)
class Hierarchy:
    """``costs[m]`` and ``information[m]`` describe the grid after m merges."""

    segments: Tree
    clusters: Tree
    costs: np.ndarray
    information: np.ndarray

    @cached_property
    def merges_at_step(self) -> np.ndarray:
        """The number of merges made at each step of the slider. From 2 x 2 to 1 x 1 is a single step."""
        merges = np.arange(len(self.costs))
        has_both_trees = len(self.segments.steps) and len(self.clusters.steps)
        return np.delete(merges, -2) if has_both_trees else merges

    @cached_property
    def sizes(self) -> np.ndarray:
        """The numbers of segments and of clusters after each number of merges."""
        done = np.arange(len(self.costs))
        trees = (self.segments, self.clusters)
        return np.array([t.n_leaves - np.searchsorted(np.sort(t.steps), done) for t in trees]).T


def build_hierarchy(
    criterion: Criterion,
    counts: np.ndarray,
    sizes: np.ndarray,
    segment_order: Sequence[int] | None = None,
    walls: Sequence[int] = (),
) -> tuple[Hierarchy, np.ndarray]:
    """Repeat the cheapest merge. Also returns the clusters in the order of their tree.

    With ``segment_order``, the gaps between segments close in that order, and all else is chosen
    to lose the least mutual information: on a short text the criterion is mostly its prior.
    The gaps ``walls`` close last.
    """
    grid = _MergingInOrder(criterion, counts, sizes)
    is_wall = np.isin(np.arange(len(counts)), walls)
    if segment_order is not None:
        segment_order = sorted(segment_order, key=lambda gap: is_wall[gap])
    costs = [criterion.cost(counts, sizes)]
    information = [float(contributions(counts).sum())]
    segment_steps = np.zeros(len(counts) - 1, dtype=np.int64)
    cluster_merges = []
    for step in range(sum(counts.shape) - 2):
        n_segments, n_clusters = grid.counts.shape
        floor = 2 if max(n_segments, n_clusters) > 2 else 1
        gap = 0
        gap_cost = np.inf
        gap_rank = np.inf
        pair = (0, 0)
        pair_cost = np.inf
        pair_rank = np.inf
        if n_segments > floor:
            changes = grid.segment_merge_costs()
            must_wait = is_wall[grid.gaps] & (n_segments > len(walls) + 1)
            gap = int(np.where(must_wait, np.inf, changes).argmin())
            gap_rank = changes[gap]
            if segment_order is not None:
                gap = grid.gaps.index(segment_order[len(counts) - n_segments])
                gap_rank = merge_loss(grid.counts[gap : gap + 2])
            gap_cost = changes[gap]
            if is_wall[grid.gaps[gap]] and n_clusters > floor:
                gap_rank = np.inf
        if n_clusters > floor:
            changes = grid.cluster_merge_costs()
            ranks = changes if segment_order is None else grid.cluster_merge_losses()
            pair = divmod(int(ranks.argmin()), n_clusters)
            pair_cost = changes[pair]
            pair_rank = ranks[pair]

        if gap_rank <= pair_rank:
            segment_steps[grid.gaps[gap]] = step
            change = gap_cost
            loss = grid.merge_segments(gap)
        else:
            cluster_merges.append((step, grid.leaders[pair[0]], grid.leaders[pair[1]]))
            change = pair_cost
            loss = grid.merge_clusters(*pair)
        costs.append(costs[-1] + change)
        information.append(max(0.0, information[-1] - loss / criterion.n_points))

    order, cluster_steps = _diagonal_order(counts, cluster_merges)
    trees = Tree(segment_steps), Tree(np.array(cluster_steps, dtype=np.int64))
    return Hierarchy(*trees, np.array(costs), np.array(information)), np.array(order)


def replay_hierarchy(
    criterion: Criterion, counts: np.ndarray, sizes: np.ndarray, segments: Tree, clusters: Tree
) -> Hierarchy:
    """The costs along a path whose merges are given. The clusters are in tree order already."""
    grid = _MergingInOrder(criterion, counts, sizes)
    costs = [criterion.cost(counts, sizes)]
    information = [float(contributions(counts).sum())]
    for merge in np.argsort(np.concatenate([segments.steps, clusters.steps])).tolist():
        if merge < len(segments.steps):
            gap = grid.gaps.index(merge)
            change = grid.segment_merge_costs()[gap]
            loss = grid.merge_segments(gap)
        else:
            second = grid.leaders.index(merge - len(segments.steps) + 1)
            change = grid.cluster_merge_costs()[second - 1, second]
            loss = grid.merge_clusters(second - 1, second)
        costs.append(costs[-1] + change)
        information.append(max(0.0, information[-1] - loss / criterion.n_points))
    return Hierarchy(segments, clusters, np.array(costs), np.array(information))


def build_paired_hierarchy(
    terms: Criterion,
    values: Criterion,
    counts: np.ndarray,
    sizes: np.ndarray,
    value_sizes: np.ndarray,
) -> tuple[Hierarchy, np.ndarray, np.ndarray]:
    """The same where any two rows may merge. Also returns the rows and the clusters in tree order."""
    sides = [_Merging(values, counts.T, value_sizes), _Merging(terms, counts, sizes)]
    costs = [terms.paired_cost(values, counts, sizes, value_sizes)]
    information = [float(contributions(counts).sum())]
    merges: list[list[tuple[int, int, int]]] = [[], []]
    for step in range(sum(counts.shape) - 2):
        floor = 2 if max(sides[1].counts.shape) > 2 else 1
        changes = {
            n: side.cluster_merge_costs() for n, side in enumerate(sides) if len(side.sizes) > floor
        }
        chosen = min(changes, key=lambda n: changes[n].min())
        side = sides[chosen]
        pair = divmod(int(changes[chosen].argmin()), len(changes[chosen]))
        merges[chosen].append((step, side.leaders[pair[0]], side.leaders[pair[1]]))
        sides[1 - chosen].join_rows(*pair)
        costs.append(costs[-1] + changes[chosen][pair])
        information.append(max(0.0, information[-1] - side.merge_clusters(*pair) / terms.n_points))
    row_order, row_steps = _tree_order(len(counts), merges[0], lambda rows: -counts[rows].sum())
    order, cluster_steps = _diagonal_order(counts[row_order], merges[1])
    trees = Tree(np.array(row_steps, dtype=np.int64)), Tree(np.array(cluster_steps, dtype=np.int64))
    return (
        Hierarchy(*trees, np.array(costs), np.array(information)),
        np.array(row_order),
        np.array(order),
    )


class _Merging:
    """A shrinking grid that keeps what the costs of its merges are made of up to date."""

    def __init__(self, criterion: Criterion, counts: np.ndarray, sizes: np.ndarray) -> None:
        self.criterion = criterion
        self.counts = counts.astype(np.uint32, order="C")
        self.sizes = sizes.copy()
        self.totals = self.counts.sum(axis=0, dtype=np.int64)
        self.leaders = list(range(len(sizes)))
        self.overlaps = np.zeros((len(sizes), len(sizes)))
        add_overlaps(self.counts, criterion.log_factorial, 1.0, self.overlaps)
        self._without_overlaps: tuple[np.ndarray, int] | None = None

    def cluster_merge_costs(self) -> np.ndarray:
        # Merging segments changes only the overlaps and the price of a cluster.
        n_segments, n_clusters = self.counts.shape
        if self._without_overlaps is None:
            fresh = self.criterion.cluster_merge_costs(
                n_segments, self.totals, self.sizes, np.zeros(1)
            )
            self._without_overlaps = fresh, n_segments
        costs, priced_for = self._without_overlaps
        price = self.criterion.segment_price
        changes = costs - self.overlaps
        changes += price(n_clusters, priced_for) - price(n_clusters, n_segments)
        return changes

    def cluster_merge_losses(self) -> np.ndarray:
        """The information that each merge would lose, as a code length: exact for small counts."""
        table = self.criterion.log_factorial
        totals = self.totals
        joint = table.take(totals[:, None] + totals, mode="clip")
        losses = joint - table[totals][:, None] - table[totals] - self.overlaps
        losses[np.tri(len(totals), dtype=bool)] = np.inf
        return losses

    def join_rows(self, first: int, second: int) -> None:
        table = self.criterion.log_factorial
        add_overlaps(self.counts[[first, second]], table, -1.0, self.overlaps)
        self.counts[first] += self.counts[second]
        self.counts[second:-1] = self.counts[second + 1 :]
        self.counts = self.counts[:-1]
        add_overlaps(self.counts[first : first + 1], table, 1.0, self.overlaps)

    def merge_clusters(self, first: int, second: int) -> float:
        table = self.criterion.log_factorial
        loss = merge_loss(self.counts.T.take([first, second], axis=0))
        for values in (self.counts.T, self.totals, self.sizes):
            values[first] += values[second]
        stays = np.arange(len(self.sizes)) != second
        self.counts = self.counts.compress(stays, axis=1)
        self.totals = self.totals[stays]
        self.sizes = self.sizes[stays]
        self.overlaps = self.overlaps.compress(stays, axis=0).compress(stays, axis=1)
        del self.leaders[second]

        rows = self.counts[self.counts[:, first] > 0]
        alone = table.take(rows).sum(axis=0)
        saved = table.take(rows + rows[:, [first]], mode="clip").sum(axis=0) - alone - alone[first]
        self.overlaps[first, first + 1 :] = saved[first + 1 :]
        self.overlaps[:first, first] = saved[:first]
        self._without_overlaps = None
        return loss


class _MergingInOrder(_Merging):
    """Its rows are segments, of which only neighbours merge."""

    def __init__(self, criterion: Criterion, counts: np.ndarray, sizes: np.ndarray) -> None:
        super().__init__(criterion, counts, sizes)
        self.gaps = list(range(len(counts) - 1))
        self.gap_costs = criterion.gap_costs(self.counts)

    def segment_merge_costs(self) -> np.ndarray:
        return self.gap_costs - self.criterion.segment_price(*self.counts.shape)

    def merge_segments(self, gap: int) -> float:
        loss = merge_loss(self.counts[gap : gap + 2])
        self.join_rows(gap, gap + 1)
        del self.gaps[gap]
        self.gap_costs = np.concatenate([self.gap_costs[:gap], self.gap_costs[gap + 1 :]])
        before = max(0, gap - 1)
        self.gap_costs[before : gap + 1] = self.criterion.gap_costs(self.counts[before : gap + 2])
        return loss

    def merge_clusters(self, first: int, second: int) -> float:
        # Only these two columns change, so the gaps' costs need not be worked out anew.
        self.gap_costs -= self._cells_of_gaps(self.counts[:, [first, second]])
        loss = super().merge_clusters(first, second)
        self.gap_costs += self._cells_of_gaps(self.counts[:, [first]])
        return loss

    def _cells_of_gaps(self, columns: np.ndarray) -> np.ndarray:
        """What these clusters add to the cost of closing each gap."""
        table = self.criterion.log_factorial
        alone = table.take(columns)
        return (alone[:-1] + alone[1:] - table.take(columns[:-1] + columns[1:])).sum(axis=1)


def _diagonal_order(
    counts: np.ndarray, merges: list[tuple[int, int, int]]
) -> tuple[list[int], list[int]]:
    """Turn each node so that the child whose excess comes earlier in the text comes first."""
    shares = counts.sum(axis=1) / counts.sum()
    middles = np.cumsum(shares) - shares / 2

    def centre(leaves: list[int]) -> float:
        column = counts[:, leaves].sum(axis=1)
        surplus = np.maximum(0.0, column - column.sum() * shares)
        return float(surplus @ middles / max(surplus.sum(), 1e-12))

    return _tree_order(counts.shape[1], merges, centre)


def _tree_order(
    n_leaves: int, merges: list[tuple[int, int, int]], rank: Callable[[list[int]], float]
) -> tuple[list[int], list[int]]:
    """The leaves, with the child of lower rank first at each node, and the step of each gap."""
    branches = {leaf: ([leaf], list[int]()) for leaf in range(n_leaves)}
    for step, first, second in merges:
        early, late = sorted((branches[first], branches.pop(second)), key=lambda b: rank(b[0]))
        branches[first] = (early[0] + late[0], [*early[1], step, *late[1]])
    return branches[0]
