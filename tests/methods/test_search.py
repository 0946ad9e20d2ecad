import os
import subprocess
import sys
from itertools import combinations

import numpy as np
import pytest

import segexplore as sx
from tests.methods.formula import plain_cost
from tests.samples import fit, noise, planted


def partitions(items):
    if not items:
        yield {}
        return
    for rest in partitions(items[1:]):
        for cluster in range(len(set(rest.values())) + 1):
            yield {items[0]: cluster, **rest}


@pytest.mark.parametrize("seed", range(12))
def test_finds_the_optimum_of_tiny_texts(seed):
    random = np.random.default_rng(seed)
    mixes = random.dirichlet([0.3] * 5, size=3)[np.sort(random.integers(3, size=5))]
    units = [
        random.choice(list("abcde"), size=random.integers(2, 16), p=mix).tolist() for mix in mixes
    ]
    best = min(
        plain_cost(units, cuts, cluster_of)
        for cluster_of in partitions(sorted(set().union(*units)))
        for count in range(5)
        for cuts in combinations(range(1, 5), count)
    )
    assert fit(sx.Corpus.from_tokens(units), seed=seed).cost == pytest.approx(best)


@pytest.mark.parametrize("seed", range(3))
def test_recovers_a_planted_grid(seed):
    corpus, cuts = planted(seed=seed)
    grid = fit(corpus, seed=seed)
    assert grid.boundaries.tolist() == cuts
    families = grid.word_clusters.groupby(lambda term: term[:2]).unique()
    assert sorted(cluster for clusters in families for cluster in clusters) == list(range(5))


@pytest.mark.parametrize("n_segments", [1, 2, 9, 120])
def test_holds_the_number_of_segments(n_segments):
    assert fit(planted()[0], n_segments=n_segments).n_segments == n_segments


def test_noise_has_no_structure_though_it_has_gain():
    grid = fit(noise(n_units=600, n_terms=600))
    assert grid.n_segments == 1
    assert grid.cost < grid.null_cost
    assert "No structure" in repr(grid)


def test_an_interrupt_returns_the_best_so_far():
    def interrupt(fraction, stage):
        if fraction > 0.05:
            raise KeyboardInterrupt

    with pytest.warns(sx.SegexploreWarning, match="interrupted"):
        grid = fit(planted()[0], progress=interrupt)
    assert grid.interrupted
    assert "interrupted" in repr(grid)
    assert grid.cost < grid.null_cost


def test_progress_rises_to_the_end():
    seen = []
    fit(
        planted()[0],
        progress=lambda fraction, stage: stage == "Searching" and seen.append(fraction),
    )
    assert seen == sorted(seen)
    assert seen[-1] > 0.9


def test_cuts_fall_between_times_and_at_section_starts():
    units = [["a"] * 9] * 4 + [[], []] + [["b"] * 9] * 4
    assert fit(sx.Corpus.from_tokens(units, sections=[*"xxxxxyyyyy"])).boundaries.tolist() == [5]
    years = [1600] * 3 + [1700] * 4 + [1800] * 3
    assert set(fit(sx.Corpus.from_tokens(units, times=years)).boundaries) <= {3, 7}


def test_the_papers_findings_in_the_bible(bible):
    labels = bible.units.label.tolist()
    n_at_job = 0
    for seed in range(5):
        grid = fit(bible, seed=seed)
        poetry, new_testament = grid.coarsen(n_segments=3).boundaries
        n_at_job += abs(poetry - labels.index("Job 1:1")) <= 5
        assert labels[new_testament] == "Matthew 1:1"
        assert "begat" in grid.typical_words(grid.cluster_of("begat"), 5).word.tolist()
        assert grid.cluster_of("disciples") == grid.cluster_of("Peter")
    # The last merges are near a tie, so about one seed in twelve keeps another cut.
    assert n_at_job >= 4


def test_compiles_aloud_with_nowhere_to_cache_and_gives_the_same_grid_on_any_threads():
    script = """
import sys, segexplore as sx
assert not {"numba", "pandas", "plotly", "ipywidgets", "nltk"} & set(sys.modules)
from numba.core import caching
caching.CacheImpl._locator_classes = []  # as when no folder can be written
from tests.samples import fit, planted
stages = set()
grid = fit(planted(purity=0.2)[0], progress=lambda fraction, stage: stages.add(stage))
assert any("Compiling" in stage for stage in stages), stages
print(grid.cost)
"""
    threads = dict.fromkeys(["NUMBA_NUM_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
    printed = subprocess.check_output([sys.executable, "-c", script], env=os.environ | threads)
    assert float(printed) == fit(planted(purity=0.2)[0]).cost


@pytest.mark.parametrize(
    ("texts", "message"),
    [([], "empty"), ([None, float("nan")], "Every unit is empty"), (["the of and"], "stop words")],
)
def test_nothing_to_count_is_explained(texts, message):
    with pytest.raises(sx.SegexploreError, match=message):
        sx.segment(sx.Corpus.from_texts(texts))


@pytest.mark.parametrize("method", ["auto", "grid"])
@pytest.mark.parametrize("texts", [["whale"], ["whale ship sea"], ["whale", "whale"]])
def test_next_to_nothing_gives_one_cell(texts, method):
    grid = fit(sx.Corpus.from_texts(texts), method=method)
    assert grid.counts.shape == (1, 1)
    assert grid.coarsen(ratio=0.5).information_ratio == 1
    assert grid.typical_words(0).word.tolist().count("whale") == 1


@pytest.mark.parametrize(
    "options",
    [{"n_segments": 0}, {"n_segments": 999}, {"seed": -1}, {"effort": 0}, {"method": "x"}],
)
def test_bad_options_are_named(options):
    with pytest.raises(sx.SegexploreError, match=next(iter(options))):
        fit(planted()[0], **options)
