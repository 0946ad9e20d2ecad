"""What differs between the kinds of grid, where their features meet."""

import csv
import io
import zipfile

import numpy as np
import pytest

import segexplore as sx
from segexplore.exploration import events as ev
from segexplore.results.grid.grid import level_of
from segexplore.views.pictures.text_axis import tick_labels
from segexplore.views.strips.themes import theme_strips
from tests.samples import fit, frame_of, planted, send


@pytest.fixture(scope="module")
def texts():
    corpus = planted()[0]
    return fit(
        sx.Corpus.concat({"a": corpus[:13], "b": corpus[13:71], "c": corpus[71:]}), within="source"
    )


def replayed(explorer, grid):
    names = {"sx": sx, "grid": grid}
    exec(explorer.script, names)
    return names["grid"]


def test_a_cut_that_is_added_and_removed_changes_nothing(genesis):
    explorer = sx.explore(genesis)
    before = explorer.grid
    steps = explorer.slider.control.max
    explorer.ignore("Joseph")
    explorer.add_cut("Genesis 1:5")
    assert explorer.grid.boundaries.tolist() == [4, *before.boundaries]
    assert explorer.grid.word_clusters.equals(before.word_clusters)
    assert explorer.grid.main_parts().n_segments == genesis.main_parts().n_segments
    assert explorer.slider.control.max == steps + 1
    assert explorer.ratio == explorer.grid.information_ratio
    explorer.remove_cut(0)
    assert explorer.grid == before
    assert len(explorer._now.bookmark.edits) == 1


@pytest.mark.parametrize("seed", range(5))
def test_an_edited_grid_has_true_costs_and_shows_just_the_cuts_asked_for(genesis, seed, tmp_path):
    random = np.random.default_rng(seed)
    grid = genesis.coarsen(ratio=random.uniform(0.2, 1))
    added = random.choice(np.setdiff1d(level_of(grid).text.block_edges[1:-1], grid.boundaries), 2)
    removed = random.choice(grid.boundaries, 1)
    edited = grid.with_cuts(add=added, remove=removed)
    assert set(edited.boundaries) == {*grid.boundaries, *added} - {*removed}
    level = level_of(edited)
    costs = [level.at_step(step).cost for step in range(level.last_step + 1)]
    assert costs == pytest.approx(level.fit.hierarchy.costs[level.fit.merges_at_step])
    loaded = sx.load(edited.save(tmp_path / "a.segx"))
    assert loaded.with_cuts(add=removed, remove=added) == grid


def test_texts_stay_apart_whatever_is_done(texts):
    walls = {13, 71}
    assert set(texts.coarsen(ratio=0).boundaries) == walls
    with pytest.warns(sx.SegexploreWarning, match="3 texts"):
        assert set(texts.coarsen(n_segments=1).fold(segment=0).boundaries) == walls
    explorer = sx.explore(texts)
    with pytest.raises(sx.SegexploreError, match="parts two texts"):
        explorer.remove_cut(explorer.grid.boundaries.tolist().index(13))
    explorer.add_cut(5)
    explorer.refit()
    assert "Panels" in frame_of(explorer)["html"]
    assert walls <= set(explorer.grid.main_parts().boundaries)
    send(explorer, ev.CompareMethod("cohesion"))
    assert walls <= set(explorer._now.rivalry.segmentations["cohesion"])


def test_main_parts_stay_main_parts_and_are_tested_as_such(genesis):
    explorer = sx.explore(genesis.main_parts(3))
    explorer.ignore("Lamech")
    explorer.refit()
    assert explorer.grid.coarsen(ratio=1).n_segments == 3
    assert "margin" in explorer.grid.segments
    # Every fine cut comes back, but of the two equal candidates only one can be the main cut.
    halves = fit(planted(lengths=(40, 40, 40), seed=3)[0]).main_parts(2)
    assert halves.with_stability(n_refits=20, progress=False).segments.support[1] < 1


def test_the_script_gives_the_main_parts_of_ones_own_cuts(genesis):
    explorer = sx.explore(genesis)
    explorer.grid = sx.segment_at(
        genesis.corpus, range(100, 1500, 100), progress=False
    ).main_parts()
    assert replayed(explorer, genesis) == explorer.grid


def test_a_grid_of_speakers_says_which_members_stay_together():
    corpus = planted(lengths=(72, 18))[0]
    speakers = [f"S{unit // 9}" for unit in range(90)]
    grid = sx.segment_by(corpus.with_columns({"who": speakers}), "who", progress=False)
    tested = grid.with_stability(n_refits=3, progress=False)
    assert sorted(map(sorted, tested.segments.core)) == [[f"S{n}" for n in range(8)], ["S8", "S9"]]
    assert "these stay together" in repr(tested)
    assert "cut" not in repr(tested) + tested.methods_record()
    rows = csv.DictReader(io.StringIO(sx.explore(tested)._content("segments.csv").decode()))
    assert max(len(row["range"].split(", ")) for row in rows) == 8


def test_a_zip_of_books_with_years_opens_side_by_side_on_panels(bible):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as books:
        for name, year in (("Mark", 1611), ("Daniel", 1769)):
            books.writestr(f"{name} {year}.txt", "\n\n".join(bible.between(name).units.text))
    form = sx.explore()
    send(form, ev.Upload("books.zip", True, True), archive.getvalue())
    send(form, ev.Explore())
    assert form.explorer._now.picture == "panels"
    assert form.explorer.grid.coarsen(ratio=1).n_segments > 6
    assert "too short" not in repr(form.explorer)
    assert sx.segment_topics(form.explorer.grid.corpus, n_topics=2, progress=False).n_topics == 2


def test_values_that_take_turns_are_not_made_into_texts_without_a_word():
    corpus = planted()[0].with_columns({"who": ["A", "A", "B"] * 40})
    with pytest.warns(sx.SegexploreWarning, match="make 80 texts"):
        grid = fit(corpus, within="who")
    assert "make 80 texts" in frame_of(sx.explore(grid))["html"]


@pytest.mark.parametrize("picture", ["heatmap", "panels"])
def test_a_theme_shows_only_in_the_text_that_has_it(picture):
    first = sx.Corpus.from_texts(["ball dance sister"] * 333)
    second = sx.Corpus.from_texts(["Ahab whale"] * 200)
    explorer = sx.explore(fit(sx.Corpus.concat({"a": first, "b": second}), within="source"))
    explorer.pin("Ahab", "Ahab")
    send(explorer, ev.SetPicture(picture))
    bars = theme_strips(explorer._now)[0].traces[1]
    assert (bars["x"] - bars["width"] / 2).min() == 333


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["Genesis", "Exodus"], ["Genesis", "Exodus"]),
        (["CHAPTER XXXVIII.", "CHAPTER XLVIII."], ["XXXVIII.", "XLVIII."]),
        (["hamlet, ACT 1, Scene 2", "hamlet, ACT 3, Scene 1"], ["1, Scene 2", "3, Scene 1"]),
        (
            [
                "hamlet, ACT 1, Scene 2",
                "hamlet, ACT 1, Scene 5",
                "emma, CHAPTER II",
                "emma, CHAPTER IX",
            ],
            ["hamlet", "ACT 1, Sce. 5", "emma", "IX"],
        ),
    ],
)
def test_ticks_keep_the_part_that_differs(names, labels):
    assert tick_labels(names) == labels
