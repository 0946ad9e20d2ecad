from itertools import combinations, pairwise
from math import lgamma, log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import segexplore as sx
from segexplore.methods import paths
from segexplore.methods.cohesion import model as cohesion
from tests.samples import fit, noise, planted, planted_tokens


def short_text():
    return planted(lengths=(8, 12, 6, 10), words=14, per_unit=7)


@given(st.integers(0, 10**6), st.integers(1, 4))
def test_the_programme_is_exact_by_enumeration(seed, count):
    random = np.random.default_rng(seed)
    counts = random.poisson(0.7, (7, 5))
    vectors = random.normal(size=(7, 3))
    directions = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    spread = directions.var(axis=0).sum()
    prior = random.uniform(0.05, 2, 5)

    def cost(edges):
        total = 0.0
        for start, stop in pairwise(edges):
            own = counts[start:stop].sum(axis=0)
            total += (
                lgamma(own.sum() + prior.sum())
                - lgamma(prior.sum())
                - sum(lgamma(n + a) - lgamma(a) for n, a in zip(own, prior, strict=True))
            )
            total += (stop - start) * directions[start:stop].var(axis=0).sum() / spread
        return total

    costs = cohesion.word_costs(sparse.csr_array(counts), prior, recency=0.0)
    costs += cohesion.vector_costs(vectors, np.arange(8))
    best = min(cost((0, *cuts, 7)) for cuts in combinations(range(1, 7), count - 1))
    assert cost(paths.cheapest_edges_of(costs, count)) == pytest.approx(best)


@given(st.integers(0, 10**6))
def test_costs_with_recency_follow_the_plain_formula(seed):
    random = np.random.default_rng(seed)
    counts = random.poisson(0.7, (7, 5))
    prior = random.uniform(0.05, 2, 5)

    def cost(rows):
        total = 0.0
        seen = prior.copy()
        for place, row in enumerate(rows):
            recent = 0.7 ** np.arange(place, 0, -1) @ rows[:place]
            for term in np.repeat(np.arange(5), row):
                echo = 0.4 * recent / (recent.sum() + 3)
                total -= log((1 - echo.sum()) * seen[term] / seen.sum() + echo[term])
                seen[term] += 1
        return total

    costs = cohesion.word_costs(sparse.csr_array(counts), prior, recency=0.4)
    for start, stop in combinations(range(8), 2):
        assert costs[stop - 1, stop - 1 - start] == pytest.approx(cost(counts[start:stop]))


def test_a_piece_of_many_words_does_not_underflow():
    costs = cohesion.word_costs(sparse.csr_array(np.ones((1, 900), dtype=int)), np.ones(900), 0.4)
    assert costs[0, 0] == pytest.approx(lgamma(1800) - lgamma(900))


def test_words_that_the_whole_text_shares_do_not_hide_its_subjects():
    random = np.random.default_rng(0)
    zipf = 1 / np.arange(1, 601)
    units = [
        [
            *(f"w{n}" for n in random.choice(600, 10, p=zipf / zipf.sum())),
            f"s{unit // 50}x{unit % 4}",
        ]
        for unit in range(300)
    ]
    grid = fit(sx.Corpus.from_tokens(units), method="cohesion")
    assert sx.evaluate(grid, range(50, 300, 50), tolerance=3).recall == 1


def test_auto_chooses_by_the_evidence_and_says_why():
    corpus, cuts = short_text()
    grid = fit(corpus, method="auto")
    assert (grid.method, grid.boundaries.tolist()) == ("cohesion", cuts)
    assert "too seldom" in grid.reason
    assert len(set(grid.cmi.argmax(axis=1))) == 4
    assert grid.coarsen(ratio=0.6).information_kept >= 0.6
    assert "of the mutual information" in repr(grid)
    assert fit(planted()[0], method="auto").method == "grid"


@pytest.mark.parametrize("chapters", [("Genesis 1", "Genesis 4"), ("Genesis",)])
def test_shuffled_text_has_no_structure(bible, chapters):
    part = bible.between(*chapters)
    assert fit(part, method="auto").n_segments > 2
    grid = fit(sx.Corpus.from_texts(part.units.text.sample(frac=1, random_state=0)), method="auto")
    assert grid.n_segments == 1
    assert "No structure" in repr(grid)


def test_embeddings_cut_where_the_words_show_nothing():
    corpus = noise(n_units=40)
    vectors = np.repeat(np.eye(8)[:2], [15, 25], axis=0) + np.random.default_rng(0).normal(
        0, 0.2, (40, 8)
    )

    class Model:
        def encode(self, texts):
            return vectors[: len(texts)]

    for embeddings in (vectors, Model()):
        assert fit(corpus, method="auto", embeddings=embeddings).boundaries.tolist() == [15]
    with pytest.raises(sx.SegexploreError, match="40 units"):
        fit(corpus, method="auto", embeddings=vectors[1:])


def test_own_cuts_become_a_grid(bible):
    part = bible.between("Ruth")
    grid = sx.segment_at(part, ["Ruth 3", 22, len(part)], progress=False)
    assert (grid.method, grid.boundaries.tolist()) == ("given", [22, 45])
    assert grid.n_clusters >= 3
    with pytest.raises(sx.SegexploreError, match="unit number"):
        sx.segment_at(part, [999])


@pytest.mark.parametrize("method", ["grid", "cohesion"])
def test_planted_cuts_are_firm_and_forced_ones_shaky(method):
    options = {"n_refits": 5, "n_jobs": 1, "progress": False}
    firm = fit(planted()[0], method=method).with_stability(**options)
    assert firm.segments.support[1:].min() >= 0.8
    assert firm.clusters.support.median() >= 0.8
    assert (
        fit(noise(), method=method, n_segments=5).with_stability(**options).segments.support.max()
        <= 0.4
    )


def test_scores_worked_by_hand():
    # Of the 8 pairs two apart, (2, 4) and (4, 6) are judged differently.
    scores = sx.evaluate([4], [5], n_units=10, window=2, tolerance=1)
    assert (scores.pk, scores.window_diff, scores.precision, scores.near_misses) == (
        0.25,
        0.25,
        1,
        (4,),
    )
    doubled = sx.evaluate([4, 5], [5], n_units=10, window=2, tolerance=1)
    assert (doubled.pk, doubled.window_diff, doubled.precision, doubled.recall) == (
        0.125,
        0.25,
        0.5,
        1,
    )
    assert sx.evaluate([], [1], n_units=2).pk == 1
    with pytest.raises(sx.SegexploreError, match="One unit"):
        sx.evaluate([], [], n_units=1)


def test_a_grid_is_scored_against_its_sections():
    corpus = sx.Corpus.from_tokens(planted_tokens()[0], sections=["A"] * 30 + ["B"] * 90)
    scores = sx.evaluate(fit(corpus))
    assert (scores.hits, scores.recall, scores.window) == ((30,), 1, 30)
