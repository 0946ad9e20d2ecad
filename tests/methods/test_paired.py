"""The grid of values by words, against its formula and against enumeration."""

import itertools
from collections import Counter
from math import log

import numpy as np
import pytest
from scipy import sparse

import segexplore as sx
from segexplore.methods.grid.draft import Problem
from segexplore.methods.grid.paired import PairedDraft, search_pairs
from tests.methods.formula import ln_b, ln_factorial
from tests.samples import planted_tokens


def plain_side(items, group_of):
    totals = Counter(group_of[item] for item in items)
    sizes = Counter(group_of[item] for item in set(items))
    v = len(set(items))
    j = len(sizes)
    prior = ln_b(v, j)
    if j >= 3:
        m = v - max(sizes.values())
        prior = min(prior, log(v) + m * log(v) - ln_factorial(m) + ln_b(m, j - 1))
    cost = (
        log(v)
        + prior
        + sum(ln_factorial(totals[g] + sizes[g] - 1) - ln_factorial(sizes[g] - 1) for g in sizes)
    )
    return cost - sum(map(ln_factorial, Counter(items).values()))


def plain_cost(points, group_of, cluster_of):
    values, terms = zip(*points, strict=True)
    n_cells = len({group_of[v] for v in values}) * len({cluster_of[t] for t in terms})
    cells = Counter((group_of[value], cluster_of[term]) for value, term in points)
    cost = (
        ln_factorial(len(points) + n_cells - 1)
        - ln_factorial(n_cells - 1)
        - sum(map(ln_factorial, cells.values()))
    )
    return cost + plain_side(values, group_of) + plain_side(terms, cluster_of)


def table(seed, shape):
    counts = 1 + np.random.default_rng(seed).poisson(
        np.random.default_rng(seed).choice([0.2, 9], shape)
    )
    return counts, [cell for cell in np.ndindex(shape) for _ in range(counts[cell])]


def partitions(n):
    every = itertools.product(range(n), repeat=n)
    return [own for own in every if all(own[k] <= max(own[:k], default=-1) + 1 for k in range(n))]


@pytest.mark.parametrize("seed", range(4))
def test_the_search_finds_the_best_of_all_small_grids(seed):
    counts, points = table(seed, (4, 4))
    best = min(
        plain_cost(points, groups, clusters)
        for groups in partitions(4)
        for clusters in partitions(4)
    )
    assert plain_cost(
        points, *search_pairs(sparse.csr_array(counts), seed=seed)[:2]
    ) == pytest.approx(best)


def test_every_move_keeps_the_cost_true():
    counts, points = table(0, (8, 12))
    problems = Problem(sparse.csr_array(counts)), Problem(sparse.csr_array(counts.T))
    draft = PairedDraft(*problems, np.arange(8) % 4, np.arange(12) % 5, np.random.default_rng(0))
    moves = [
        lambda: draft.sweep(3.0),
        draft.resegment,
        lambda: draft.resegment(n_segments=5),
        draft.merge_segments,
    ]
    for move in [
        *moves,
        lambda: draft.seed_clusters(2),
        lambda: draft.merge_clusters(1, forced=True),
        *moves,
    ]:
        move()
        assert draft.cost() == pytest.approx(
            plain_cost(points, draft.values.cluster_of, draft.cluster_of)
        )
    before = draft.cost()
    draft.sweep_cuts(0.0)
    assert draft.cost() <= before + 0.01


@pytest.fixture(scope="module")
def talk():
    units, _ = planted_tokens(lengths=(60, 60, 60))
    speakers = [f"{'ABC'[unit // 60]}{unit % 3}" for unit in range(180)]
    return sx.Corpus.from_tokens(units).with_columns({"speaker": speakers})


def test_planted_groups_are_found_and_every_level_has_the_formulas_cost(talk, tmp_path):
    grid = sx.segment_by(talk, "speaker", progress=False)
    assert sorted(
        "".join(sorted(own)) for own in grid.groups.groupby(grid.groups).groups.values()
    ) == [
        "A0A1A2",
        "B0B1B2",
        "C0C1C2",
    ]
    points = [
        (who, term) for unit, who in enumerate(talk.units.speaker) for term in talk.tokens(unit)
    ]
    for level in (grid, grid.coarsen(n_segments=2), grid.coarsen(ratio=0)):
        assert level.cost == pytest.approx(
            plain_cost(points, dict(level.groups), dict(level.word_clusters))
        )
    assert grid.merges.dissimilarity.sum() == pytest.approx(grid.null_cost - grid.cost)
    named = grid.with_names(segments={0: "First"}).with_stability(
        n_refits=2, n_jobs=1, progress=False
    )
    assert sx.load(named.save(tmp_path / "a.segx")).groups.equals(grid.groups)
    explorer = sx.explore(named)
    explorer.ignore("common1")
    explorer.refit()
    groups = explorer.grid.groups
    names = explorer.grid.segments.name
    assert set(groups.index[names[groups].to_numpy() == "First"]) == set(
        grid.groups.index[grid.groups == 0]
    )


def test_speakers_dealt_at_random_are_one_group(talk):
    for seed in range(5):
        dealt = talk.with_columns(
            {"speaker": np.random.default_rng(seed).permutation(talk.units.speaker)}
        )
        assert "every speaker falls in one group" in repr(
            sx.segment_by(dealt, "speaker", progress=False)
        )


def test_a_useless_column_is_answered_with_the_usable_ones(talk):
    for column in ("missing", "section"):
        with pytest.raises(sx.SegexploreError, match="usable columns are 'speaker'"):
            sx.segment_by(talk, column)
