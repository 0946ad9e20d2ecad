from itertools import combinations

import numpy as np
import pytest

import segexplore as sx
from tests.methods.formula import plain_cost
from tests.samples import fit, planted, planted_tokens


def test_each_merge_is_the_cheapest_and_costs_what_it_says():
    units, _ = planted_tokens(lengths=(8, 6, 9, 7, 8), words=4)
    grid = fit(sx.Corpus.from_tokens(units))
    for merge in grid.merges.iloc[:-2].itertuples():
        cuts = grid.boundaries.tolist()
        cluster_of = grid.word_clusters
        rivals = []
        if grid.n_segments > 2:
            rivals += [plain_cost(units, set(cuts) - {cut}, cluster_of) for cut in cuts]
        if grid.n_clusters > 2:
            pairs = combinations(range(grid.n_clusters), 2)
            rivals += [plain_cost(units, cuts, cluster_of.replace(b, a)) for a, b in pairs]
        merged = grid.coarsen(n_segments=merge.n_segments, n_clusters=merge.n_clusters)
        assert merged.cost == pytest.approx(min(rivals))
        assert merged.cost - grid.cost == pytest.approx(merge.dissimilarity)
        assert merged.information_ratio == pytest.approx(merge.ratio)
        assert merged.information_kept == pytest.approx(merge.information_kept)
        grid = merged
    assert grid.counts.shape == (2, 2)


def test_the_path_runs_from_a_local_optimum_to_the_null_model(genesis):
    merges = genesis.merges
    assert merges.dissimilarity[0] > 0
    assert genesis.cost + merges.dissimilarity.sum() == pytest.approx(genesis.null_cost)


@pytest.mark.parametrize("ratio", [0.05, 0.41, 0.9])
def test_a_ratio_gives_the_coarsest_grid_that_reaches_it(genesis, ratio):
    last = genesis.merges.iloc[:-2].query("ratio >= @ratio").iloc[-1]
    assert genesis.coarsen(ratio=ratio).counts.shape == (last.n_segments, last.n_clusters)


def test_coarsening_by_counts_and_back(genesis):
    assert genesis.coarsen(ratio=0).counts.shape == (1, 1)
    assert genesis.coarsen(n_segments=1).counts.shape == (1, 1)
    assert genesis.coarsen(n_segments=3).coarsen(ratio=1) == genesis
    first = genesis.merges.query("n_segments == 7").iloc[0]
    assert genesis.coarsen(n_segments=7).counts.shape == (7, first.n_clusters)
    assert genesis.coarsen(n_segments=1, n_clusters=30).counts.shape == (1, 30)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"ratio": 1.1},
        {"ratio": float("nan")},
        {"n_segments": 999},
        {"ratio": 1, "n_clusters": 2},
    ],
)
def test_bad_levels_are_refused(genesis, options):
    with pytest.raises(sx.SegexploreError, match=r"ratio|n_segments"):
        genesis.coarsen(**options)


def test_cmi_worked_by_hand():
    grid = fit(sx.Corpus.from_tokens([["a"] * 90 + ["b"] * 10, ["a"] * 10 + ["b"] * 90]))
    assert grid.counts.tolist() == [[90, 10], [10, 90]]
    assert grid.cmi[0] == pytest.approx([0.45 * np.log(1.8), 0.05 * np.log(0.2)])


def test_tables_agree_with_the_text(genesis):
    grid = genesis.coarsen(n_segments=6, n_clusters=5)
    corpus = genesis.corpus
    segment = grid.segments.loc[2]
    terms = [term for unit in range(segment.start, segment.stop) for term in corpus.tokens(unit)]
    assert np.bincount(grid.word_clusters[terms]).tolist() == grid.counts[2].tolist()
    assert segment.label.startswith(corpus.units.label[segment.start])
    assert grid.clusters["count"].tolist() == grid.counts.sum(axis=0).tolist()
    assert grid.typical_words(0).typicality.is_monotonic_decreasing
    assert grid.coarsen(ratio=0).typical_words(0)["count"].is_monotonic_decreasing


def test_results_cannot_be_changed_through_what_they_return(genesis):
    before = genesis.counts.sum(), genesis.boundaries[0], genesis.word_clusters.iloc[0]
    genesis.counts[:] = genesis.boundaries[:] = -1
    clusters = genesis.word_clusters
    clusters.iloc[0] = -1
    assert before == (genesis.counts.sum(), genesis.boundaries[0], genesis.word_clusters.iloc[0])


def test_names_survive_folding_and_coarsening(genesis):
    grid = genesis.coarsen(n_segments=4, n_clusters=4)
    widest = int((grid.segments.stop - grid.segments.start).argmax())
    named = grid.with_names(segments={widest: "Wide"}, cluster_notes={1: "Check"})
    unfolded = named.unfold(segment=widest)
    assert unfolded.counts.shape == (5, 4)
    assert unfolded.notes.set_index("name").loc["Wide", "where"] == "at another level"
    assert unfolded.fold(segment=widest) == named
    again = named.coarsen(ratio=0).coarsen(n_segments=4, n_clusters=4)
    assert again.segments.name[widest] == "Wide"
    assert again.clusters.note[1] == "Check"
    assert grid.notes.empty


def test_sections_share_out_the_cmi():
    units, cuts = planted_tokens()
    grid = fit(sx.Corpus.from_tokens(units, sections=["A"] * 30 + ["B"] * 45 + ["C"] * 45))
    table = grid.with_names(ranges={"Rest": ("B", "C")}).by_section()
    assert grid.boundaries.tolist() == cuts
    assert table.loc["A"].tolist() == pytest.approx(grid.cmi[0])
    assert table.loc["Rest"].tolist() == pytest.approx(grid.cmi[1:].sum(axis=0))
    assert (table.loc["B"] + table.loc["C"]).tolist() == pytest.approx(table.loc["Rest"].tolist())


def test_a_cut_is_explained():
    units, cuts = planted_tokens()
    grid = fit(planted()[0])
    cut = grid.explain_cut(1)
    assert cut.unit == cuts[1]
    without = plain_cost(units, [cuts[0], cuts[2]], grid.word_clusters)
    assert cut.strength == pytest.approx(without - grid.cost)
    assert set(cut.words.query("change > 0").word.head(5).str[:2]) == {"s2"}
    assert set(cut.words.query("change < 0").word.head(5).str[:2]) == {"s1"}


def test_passages_and_occurrences(genesis):
    assert "Noah" in genesis.passages(cluster=genesis.cluster_of("Noah")).text.head(5).str.cat()
    found = genesis.occurrences("bows")
    assert found.label[0] == "Genesis 9:13"
    assert found.before[0].endswith("I do set my ")
    assert len(found) == genesis.corpus.vocabulary.set_index("term")["count"]["bow"]
