"""Main parts, the cores of word groups, and claiming nothing in noise."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import segexplore as sx
from segexplore.methods import paths
from segexplore.methods.parts import best_parts, margins_of
from segexplore.results.grid.grid import level_of
from segexplore.views.sidebar.overview import contents_markdown, contents_table
from tests.samples import MARKUP, fit, frame_of, noise, planted, planted_tokens


@given(st.integers(0, 10**6), st.integers(2, 4))
def test_parts_and_margins_are_those_of_enumeration(seed, count):
    costs = 30 * np.random.default_rng(seed).random((7, 7))
    units = np.arange(8)
    every = {
        cuts: paths.cost_of(costs, np.array([0, *cuts, 7]))
        for cuts in combinations(range(1, 7), count - 1)
    }
    edges = best_parts(costs, count, 0, 1)
    assert tuple(edges[1:-1]) == min(every, key=every.get)
    for cut, margin in zip(edges[1:-1], margins_of(costs, edges, units), strict=True):
        rival = min((cuts for cuts in every if cut not in cuts), key=every.get)
        assert margin.lead == pytest.approx(every[rival] - min(every.values()))
        assert margin.alternative in (rival, ())


def test_the_parts_of_a_long_text_hardly_depend_on_the_seed(bible):
    gospels = bible.between("Matthew", "John")
    one, other = (fit(gospels, seed=seed).main_parts().boundaries for seed in (0, 1))
    assert len(one) >= 3
    assert abs(len(one) - len(other)) <= 1
    assert np.mean(np.abs(one[:, None] - other).min(axis=1) <= 0.01 * len(gospels)) >= 0.8


@pytest.mark.parametrize("method", ["grid", "cohesion"])
def test_planted_parts_are_firm_and_an_arbitrary_choice_names_its_rival(method, tmp_path):
    corpus, cuts = planted(lengths=(40, 40, 40))
    grid = fit(corpus, method=method)
    assert grid.main_parts().boundaries.tolist() == cuts
    assert not any(grid.main_parts().segments.rival)
    halves = grid.main_parts(2)
    assert sorted([*halves.boundaries, *halves.segments.rival[1]]) == pytest.approx(cuts, abs=2)
    assert "almost as good has no cut there, but one before" in repr(halves)
    assert sx.load(halves.save(tmp_path / "a.segx")).segments.equals(halves.segments)
    with pytest.raises(sx.SegexploreError, match="n must be"):
        grid.main_parts(1000)


def test_the_parts_of_a_short_text_do_not_depend_on_the_seed(genesis):
    corpus = sx.Corpus.from_texts(genesis.corpus.units.text[:700])
    grids = [fit(corpus, method="auto", seed=seed) for seed in range(3)]
    assert len({tuple(grid.boundaries) for grid in grids}) > 1
    assert "by lexical cohesion. " in grids[0].main_parts().methods_record()
    parts = {tuple(grid.main_parts().boundaries) for grid in grids}
    assert parts == {tuple(fit(corpus, method="cohesion").main_parts().boundaries)} != {()}


def test_no_main_part_crosses_from_one_text_into_the_next():
    one = planted(lengths=(30,))[0]
    grid = fit(sx.Corpus.concat({"a": one, "b": one, "c": planted()[0]}), within="source")
    assert {30, 60} <= set(grid.main_parts().boundaries)


def test_the_contents_are_on_screen_and_in_files(genesis):
    parts = genesis.main_parts()
    level = level_of(genesis.coarsen(n_segments=20))
    table = contents_table(level)
    assert table.start.tolist() == parts.segments.start.tolist()
    assert all(
        row["telling sentence"] in " ".join(genesis.corpus.units.text[row.start : row.stop])
        for _, row in table.iterrows()
    )
    assert contents_markdown(level).count("\n- Segment") == 20
    assert f"{parts.n_segments} main parts" in frame_of(sx.explore(genesis))["html"]
    marked = fit(sx.Corpus.from_tokens([[MARKUP, *unit] for unit in planted_tokens()[0]]))
    assert "<" not in contents_markdown(level_of(marked)).replace("\\<", "")


def test_planted_words_are_a_core_and_label_their_row(tmp_path):
    tested = fit(planted()[0]).with_stability(progress=False)
    cluster = tested.cluster_of("s2w0")
    assert (tested.typical_words(cluster).support == 1).all()
    assert tested.clusters.label[cluster] == ", ".join(tested.clusters.core[cluster][:3])
    assert "At least 70% of refits find 3 of 3 cuts" in repr(tested)
    assert sx.load(tested.save(tmp_path / "a.segx")).clusters.equals(tested.clusters)


def test_shuffled_text_has_no_parts_and_no_cores(genesis):
    chapters = genesis.corpus.units.groupby(np.arange(len(genesis.corpus)) // 4).text.agg(" ".join)
    tested = fit(sx.Corpus.from_texts(chapters.sample(frac=1, random_state=0))).with_stability(
        n_refits=3, progress=False
    )
    assert not any(tested.clusters.core)
    assert "none of it should be claimed" in repr(tested)
    assert sx.segment(noise(), progress=False).main_parts().n_segments == 1


def test_short_shuffled_texts_are_seldom_cut_and_shorter_ones_say_that_they_cannot_tell(genesis):
    random = np.random.default_rng(0)
    verses = genesis.corpus.units.text.to_numpy()
    paragraphs = np.array([" ".join(verses[start : start + 4]) for start in range(0, 1500, 4)])
    samples = [
        random.permutation(paragraphs[20 * n : 20 * n + 8 + n % 8])
        for n in range(18)
        for _ in range(3)
    ]
    assert (
        np.mean(
            [sx.segment(sx.Corpus.from_texts(s), progress=False).n_segments > 1 for s in samples]
        )
        <= 0.1
    )
    corpus, cuts = planted(lengths=(5, 5), purity=1)
    assert sx.segment(corpus, progress=False).boundaries.tolist() == cuts
    assert "too short to tell" in repr(
        sx.segment(planted(lengths=(3, 3), purity=1)[0], progress=False)
    )


def test_threads_do_not_change_the_grid(bible, monkeypatch):
    monkeypatch.setattr("segexplore.methods.grid.search._LONG", 0)
    grids = []
    for cores in (1, 2):
        monkeypatch.setattr(
            "segexplore.methods.grid.search._count_cores", lambda cores=cores: cores
        )
        grids.append(fit(bible.between("Genesis")))
    assert grids[0] == grids[1]


def test_a_text_of_a_few_very_long_units_has_parts_of_one_unit():
    units, _ = planted_tokens(lengths=(1, 1, 2, 1, 1), words=60, per_unit=3000)
    assert fit(sx.Corpus.from_tokens(units)).main_parts().boundaries.tolist() == [1, 2, 4, 5]


def test_a_telling_sentence_is_whole_in_verse_too(tmp_path):
    units, _ = planted_tokens(lengths=(30, 30, 30), per_unit=6)
    lines = ["And " + " ".join(unit) + (",", ",", ".")[n % 3] for n, unit in enumerate(units)]
    (tmp_path / "poem.txt").write_text("\n".join(lines))
    poem = sx.read(tmp_path / "poem.txt", unit="line", language="english")
    whole = {" ".join(lines[first : first + 3]) for first in range(0, 90, 3)}
    found = fit(poem).main_parts(3).segments.sentence
    assert len(set(found)) == 3
    assert set(found) <= whole
