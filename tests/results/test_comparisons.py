import numpy as np
import pytest

import segexplore as sx
from segexplore.exploration.actions.grid_fits import merging_values
from segexplore.exploration.actions.history import undone
from segexplore.exploration.actions.splitting import splitting_by
from segexplore.exploration.grid import GridExploration
from segexplore.exploration.script import script_of
from segexplore.results.grid.grid import Grid, level_of
from tests.samples import dated, fit, planted


@pytest.fixture(scope="module")
def gospels(bible):
    corpus = sx.Corpus.concat({name: bible.between(name) for name in ("Mark", "Luke")})
    return sx.segment(corpus, within="source", progress=False)


@pytest.mark.parametrize(
    "options",
    [{}, {"n_segments": 5}, {"method": "cohesion"}, {"method": "cohesion", "n_segments": 3}],
)
def test_no_segment_crosses_from_one_text_into_the_next(options):
    corpus = planted()[0]
    grid = fit(
        sx.Corpus.concat({"a": corpus[:13], "b": corpus[13:71], "c": corpus[71:]}),
        within="source",
        **options,
    )
    assert grid.n_segments == options.get("n_segments", grid.n_segments)
    assert grid.coarsen(n_segments=3).boundaries.tolist() == [13, 71]


def test_parallels_join_two_texts(gospels, tmp_path):
    pairs = gospels.parallels()
    first_of_luke = 678
    assert (gospels.segments.stop[pairs.segment] <= first_of_luke).all()
    assert (gospels.segments.start[pairs.other] >= first_of_luke).all()
    supper = int(
        np.searchsorted(
            gospels.boundaries, gospels.corpus.search("my blood of the new").unit[0], "right"
        )
    )
    assert "Luke 22" in gospels.segments.label[gospels.parallels(segment=supper).other[0]]
    assert sx.load(gospels.save(tmp_path / "a.segx")).parallels().equals(pairs)


def test_a_split_adds_up_to_the_grid():
    corpus = planted()[0]
    grid = fit(corpus.with_columns({"who": ["A", "B", None] * 40}))
    table = grid.by("who")
    assert (
        table.groupby(["segment", "cluster"])["count"].sum().unstack(fill_value=0) == grid.counts
    ).all(axis=None)
    assert table.who.isna().any()
    assert table.expected[0] == pytest.approx(grid.counts[0, table.cluster[0]] / 3)
    timeline = sx.segment_topics(
        dated(size=60).with_columns({"who": ["A", "B"] * 30}), n_topics=1, progress=False
    )
    assert (timeline.by("who").n_documents.sum(), set(timeline.by("who").share)) == (60, {1})


def test_keyness_is_calibrated_on_bursty_words_and_finds_a_planted_one(bible):
    units = bible.between("Genesis", "Ruth").units
    chapters = units.label.str.rpartition(":")[0]
    names = chapters.unique()
    chosen = chapters.isin(np.random.default_rng(0).choice(names, len(names) // 3, replace=False))
    texts = units.text.where(~chosen | (units.index % 9 > 0), units.text + " zebra")
    table = (
        sx.Corpus.from_texts(texts, sections=chapters)
        .with_columns({"side": chosen})
        .keyness("side", True)
    )
    assert (table.word[0], table.count_against[0]) == ("zebra", 0)
    common = table[table["count"] + table.count_against >= 30]
    assert (common.p < 0.01).mean() <= 0.02 < (common.g2 > 6.63).mean()


def test_merging_two_spellings_is_undone_and_scripted():
    grid = fit(planted()[0].with_columns({"who": ["Ham.", "Hamlet", "Ghost"] * 40}))
    split = splitting_by(GridExploration.of(level_of(grid)), "who")
    merged = merging_values(split, "Ham.", "Hamlet")
    assert merged.split.ranked == ["Hamlet", "Ghost"]
    assert len(undone(merged).split.ranked) == 3
    names = {"sx": sx, "grid": grid}
    exec(script_of(merged), names)
    assert names["grid"].by("who").equals(Grid(merged.level).by("who"))
