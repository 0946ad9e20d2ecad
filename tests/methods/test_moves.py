"""Every predicted change of cost is held to the cost computed afresh."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from segexplore.methods import paths
from segexplore.methods.grid import cut_moves, term_moves
from segexplore.methods.grid.criterion import has_background, log_partitions, partition_prior
from segexplore.methods.grid.draft import Draft, Problem
from segexplore.methods.grid.typicality import mean_move_costs
from segexplore.text.words.tokens import sum_rows
from tests.methods.formula import ln_b, plain_cost


@st.composite
def drafts(draw):
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    n_blocks = draw(st.integers(2, 12))
    n_terms = draw(st.integers(3, 40))
    counts = random.poisson(random.exponential(0.8, n_terms), (n_blocks, n_terms))
    counts[random.integers(n_blocks, size=n_terms), np.arange(n_terms)] += 1
    counts[:, 0] += 1
    cluster_of = random.integers(draw(st.integers(2, 6)), size=n_terms)
    cluster_of[random.random(n_terms) < draw(st.sampled_from([0, 0.8]))] = 0
    cluster_of[:2] = 0, 1
    edges = np.flatnonzero(np.concatenate([[True], random.random(n_blocks - 1) < 0.4, [True]]))
    return Draft(Problem(sparse.csr_array(counts.astype(np.int32))), edges, cluster_of, random)


def afresh(draft, edges=None, cluster_of=None):
    edges = draft.edges if edges is None else np.asarray(edges)
    cluster_of = draft.cluster_of if cluster_of is None else cluster_of
    return Draft(draft.problem, edges, cluster_of, np.random.default_rng(0))


def moved(draft, term, cluster):
    cluster_of = draft.cluster_of.copy()
    cluster_of[term] = cluster
    return afresh(draft, cluster_of=cluster_of)


@pytest.mark.parametrize(("n", "k"), [(1, 1), (5, 2), (7, 7), (4, 9), (60, 13), (200, 150)])
def test_partitions_are_counted_exactly(n, k):
    assert log_partitions(n, k) == pytest.approx(ln_b(n, k), abs=1e-9)


def test_a_large_cluster_becomes_the_background():
    assert has_background(40, 4, 34)
    assert not has_background(40, 4, 12)
    assert not has_background(40, 2, 39)


@given(drafts())
def test_cost_is_the_plain_formula(draft):
    rows = draft.problem.block_counts.toarray()
    units = [np.repeat(np.arange(len(row)), row).tolist() for row in rows]
    assert draft.cost() == pytest.approx(plain_cost(units, draft.edges[1:-1], draft.cluster_of))


@given(drafts())
def test_merges_change_the_cost_as_predicted(draft):
    for gap, change in enumerate(draft.problem.criterion.segment_merge_costs(draft.counts)):
        assert afresh(draft, np.delete(draft.edges, gap + 1)).cost() == pytest.approx(
            draft.cost() + change
        )
    changes = draft.cluster_merge_costs()
    for first, second in combinations(range(draft.n_clusters), 2):
        merged = moved(draft, draft.cluster_of == second, first)
        assert merged.cost() == pytest.approx(draft.cost() + changes[first, second])


@given(drafts())
def test_term_moves_change_the_cost_as_predicted(draft):
    """The sweep rounds to steps, and takes the partition's prior as linear."""

    def without_prior(grid):
        return grid.cost() - partition_prior(
            len(grid.cluster_of), grid.n_clusters, int(grid.sizes.max())
        )

    state = draft.clustering()
    rests = np.zeros(draft.problem.n_terms)
    state.listing[:] = 0
    for term in np.flatnonzero(draft.sizes[draft.cluster_of] > 1)[:6].astype(np.uint32):
        before = afresh(draft)
        home = draft.cluster_of[term]
        changes = [
            without_prior(moved(before, term, c)) - without_prior(before)
            for c in range(draft.n_clusters)
        ]
        if draft.sizes[home] > 1:
            term_moves.sweep_terms(
                draft.problem.points, state, np.array([term]), 0.0, np.full(1, 0.5), rests
            )
            is_rare = draft.problem.term_totals[term] <= term_moves.RARE
            rest = min(np.delete(changes, home).min() / 2, 12) + 2 * is_rare
            assert rests[term] == pytest.approx(rest, abs=0.01)
            assert changes[draft.cluster_of[term]] == pytest.approx(min(changes), abs=0.04)


@given(drafts())
def test_typicality_rests_on_the_exact_cost_of_each_move(draft):
    term_counts = sum_rows(draft.problem.block_counts, draft.edges)
    counts = draft.counts.astype(int)
    cluster_of = draft.cluster_of.astype(int)
    predicted = mean_move_costs(draft.problem.criterion, term_counts, counts, cluster_of)
    for term, home in enumerate(cluster_of[:12]):
        costs = [moved(draft, term, c).cost() for c in range(draft.n_clusters) if c != home]
        assert predicted[term] == pytest.approx(np.mean(costs) - draft.cost(), abs=1e-8)


@given(drafts(), st.sampled_from([0.0, 3.0]))
def test_cut_sweeps_change_the_cost_as_predicted(draft, temperature):
    before = draft.cost()
    change = draft.sweep_cuts(temperature)
    assert afresh(draft).cost() == pytest.approx(before + change)
    assert temperature or change <= 0


@given(drafts())
def test_best_splits_are_the_cheapest(draft):
    splits = np.empty(draft.n_segments, dtype=np.int64)
    cut_moves.best_splits(draft.problem.points, draft.edges, draft.cluster_of, draft.counts, splits)
    for split, start, stop in zip(splits, draft.edges, draft.edges[1:], strict=False):
        costs = {
            c: afresh(draft, np.union1d(draft.edges, [c])).cost() for c in range(start + 1, stop)
        }
        assert costs[split] == pytest.approx(min(costs.values())) if costs else split == start


@given(drafts())
def test_moves_keep_the_counts_true(draft):
    n_segments = draft.n_segments
    before = draft.cost()
    draft.resegment(n_segments=n_segments)
    assert draft.n_segments == n_segments
    assert draft.cost() <= before + 1e-9
    for move in (
        lambda: draft.sweep(2.0),
        lambda: draft.seed_clusters(2),
        lambda: draft.merge_clusters(1, forced=True),
        draft.resegment,
    ):
        move()
        assert np.array_equal(draft.counts, afresh(draft).counts)
        assert np.array_equal(draft.sizes, afresh(draft).sizes)


@given(st.integers(0, 1000), st.integers(1, 7))
def test_paths_are_the_cheapest_by_enumeration(seed, n):
    costs = np.random.default_rng(seed).normal(size=(n, n))

    def total(edges, price=0.0):
        return sum(costs[b - 1, b - 1 - a] + price for a, b in pairwise(edges))

    every = [(0, *cuts, n) for k in range(n) for cuts in combinations(range(1, n), k)]
    assert total(paths.cheapest_edges(costs, 0.5), 0.5) == pytest.approx(
        min(total(e, 0.5) for e in every)
    )
    for k in range(1, n + 1):
        best = min(total(edges) for edges in every if len(edges) == k + 1)
        assert total(paths.cheapest_edges_of(costs, k)) == pytest.approx(best)
