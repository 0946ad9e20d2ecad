from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from segexplore.methods.topics import boundaries, constraints, scores
from segexplore.methods.topics.citcc import citcc, word_ranks
from segexplore.methods.topics.coclustering import Task, starting_labels
from segexplore.methods.topics.trinmf import trinmf

seeds = st.integers(0, 10**6)


def random_links(random, size, weight):
    """The implicit penalties, and Θ⁻ and Θ⁺ written out pair by pair."""
    positions = np.sort(random.integers(20, size=size)) / 20
    visual = np.array([0.42])
    pairs = [(0, size - 1, -2.0), (1, 2, 0.5)]
    groups = random.integers(3, size=size)
    ranges = constraints.time_ranges(positions, visual, 0.1, 0.3)
    theta = constraints.penalties(size, weight, ranges, pairs, [(groups, -1.0)])
    must, cannot = np.zeros((2, size, size))
    for a, b in product(range(size), repeat=2):
        apart = round(abs(positions[a] - positions[b]), 6)
        if (positions[a] < 0.42) != (positions[b] < 0.42) or apart > 0.3:
            cannot[a, b] = theta.cannot_weight
        elif apart <= 0.1 and a != b:
            must[a, b] = theta.must_weight
        must[a, b] -= theta.group_weights[0] * (a != b and groups[a] == groups[b])
    for a, b, strength in pairs:
        (must if strength < 0 else cannot)[[a, b], [b, a]] += weight * abs(strength)
    return theta, must, cannot


@given(seeds)
def test_implicit_penalties_are_the_explicit_matrices(seed):
    random = np.random.default_rng(seed)
    theta, must, cannot = random_links(random, 14, 2.0)
    members = random.random((14, 3))
    labels = random.integers(3, size=14)
    costs = random.random((14, 3))
    pull, push = constraints.pull_and_push(theta, members)
    assert pull == pytest.approx(must @ members)
    assert push == pytest.approx(cannot @ members)
    same = labels[:, None] == labels
    assert constraints.energy(theta, labels) == pytest.approx(
        (must * ~same + cannot * same).sum() / 2
    )

    expected = labels.copy()
    for item in range(14):
        expected[item] = (costs[item] + (cannot - must)[item] @ np.eye(3)[expected]).argmin()
    constraints.relabel(theta, costs, labels)
    assert labels.tolist() == expected.tolist()


@pytest.mark.parametrize("method", [citcc, trinmf])
@given(seeds, st.sampled_from([0.0, 0.3, 30.0]))
def test_the_objective_never_rises(method, seed, weight):
    random = np.random.default_rng(seed)
    counts = sparse.csr_array(random.poisson(0.6, (25, 18)) + np.eye(25, 18))
    word_links = constraints.penalties(18, weight, pairs=[(0, 1, -1.0), (2, 3, 1.0)])
    task = Task(
        counts,
        random_links(random, 25, weight)[0],
        word_links,
        *starting_labels(counts, 3, 5, random),
    )
    assert (np.diff(method(task).objectives) <= 1e-7).all()


def test_equation_3():
    # Centres 2 and 12 with radii 2 and 3: the cut is 2/5 of the way.
    positions = np.array([0, 2, 4, 9, 12, 15.0])
    labels = np.array([1, 1, 1, 0, 0, 0])
    assert boundaries.radius_moments(positions, labels, 1.0).tolist() == [6.0]
    assert boundaries.radius_moments(np.array([1, 1, 5.0]), np.array([0, 0, 1]), 0.8).tolist() == [
        3.0
    ]
    lone = np.array([0] * 20 + [1] + [2] * 20)
    assert len(boundaries.radius_moments(np.arange(41.0), lone, 0.8)) == 1


def test_smoothed_labels():
    labels = np.array([0, 0, 1, 0, 0, 1, 1, 1, 0, 1, 1])
    assert boundaries.smoothed_cuts(np.arange(11.0), labels, 3, 9).tolist() == [5]
    one_instant = np.array([0, 1, 2, 3, 4, 4, 4, 5, 6, 7, 8.0])
    assert boundaries.smoothed_cuts(one_instant, labels, 3, 9).tolist() == [4]


def test_the_baseline_fills_up_with_fixed_intervals():
    moments = boundaries.baseline_moments(np.array([0, 1.0]), np.array([0.25]), 4)
    assert moments == pytest.approx([0.25, 0.5, 0.75])


def test_equation_4():
    joint = np.array([[0.45, 0.05], [0.2, 0.3]])
    ranks = word_ranks(joint, np.array([3, 1, 2.0]), np.array([0, 0, 1]))
    assert ranks == pytest.approx(np.array([[0.3375, 0.1125, 0], [0.15, 0.05, 0.3]]))


def test_equation_5_rebuilds_the_rows_of_a_block_matrix():
    counts = sparse.csr_array(np.kron(np.eye(2), np.ones((3, 4))))
    free = constraints.penalties(6, 0), constraints.penalties(8, 0)
    labels, ranks, _ = trinmf(Task(counts, *free, np.repeat([0, 1], 3), np.repeat([0, 1], 4)))
    assert labels.tolist() == [0, 0, 0, 1, 1, 1]
    assert (1.05 * ranks[0] + 0.05 * ranks[1]) == pytest.approx([0.5] * 4 + [0] * 4, abs=1e-6)


def test_scores():
    keywords = [np.array([0, 1]), np.array([1, 2])]
    assert scores.completeness(keywords, np.array([1, 2, 7, 8, 9])) == pytest.approx(0.5)
    assert scores.distinctiveness(keywords, np.array([[4, 4, 9], [9, 1, 1]])) == pytest.approx(
        np.log(2) / 2
    )
    assert scores.alignment(
        np.array([0.2, 0.7]), np.array([0.1]), np.array([0.3])
    ) == pytest.approx(0.2)
    assert np.isnan(scores.distinctiveness(keywords[:1], np.ones((1, 3))))
    assert np.isnan(scores.alignment(np.array([]), np.array([0.1]), np.array([0.3])))
