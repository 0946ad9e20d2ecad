import datetime as dt
import json
import zipfile
from pathlib import Path

import pandas as pd
import pytest

import segexplore as sx
from segexplore.cli import main
from tests.samples import MARKUP, dated, fit, planted_tokens

SAVED = Path(__file__).parent / "saved"


@pytest.fixture(scope="module")
def grid():
    frame = pd.DataFrame({"text": map(" ".join, planted_tokens()[0]), "n": range(120)})
    frame["odd"] = [None, dt.date(1500, 1, 1), {"array": ["x"]}, 1.5] * 30
    frame["kind"] = pd.Categorical(["a", "b"] * 60)
    frame["when"] = pd.Timestamp("2020-01-01", tz="UTC")
    fitted = fit(sx.Corpus.from_frame(frame).ignore("common1")).coarsen(n_segments=3, n_clusters=4)
    named = fitted.with_names(
        segments={0: MARKUP}, cluster_notes={1: "é"}, ranges={"Start": (0, 9)}
    )
    return named.with_stability(n_refits=2, n_jobs=1, progress=False)


def test_a_saved_grid_loads_equal(grid, tmp_path):
    loaded = sx.load(grid.save(tmp_path / "a.segx"))
    assert loaded == grid
    assert loaded.segments.equals(grid.segments)
    assert loaded.merges.equals(grid.merges)
    assert loaded.methods_record() == grid.methods_record()


def test_a_saved_timeline_loads_equal_and_can_be_cut_again(tmp_path):
    links = [sx.Links(documents=[(0, 1)])]
    timeline = sx.segment_topics(dated(), n_topics=2, links=links, progress=False).with_names(
        topics={1: "B"}
    )
    loaded = sx.load(timeline.save(tmp_path / "a.segx"))
    assert loaded == timeline
    assert loaded.resegment(weight=3) == timeline.resegment(weight=3)


def test_files_of_format_1_still_open():
    grid = sx.load(SAVED / "grid-1.segx")
    timeline = sx.load(SAVED / "timeline-1.segx")
    assert grid.coarsen(ratio=1).boundaries.tolist() == [30, 50, 90]
    assert (grid.segments.name[0], grid.clusters.note[1], grid.segments.support[1]) == (
        "Opening",
        "A note",
        1,
    )
    assert (timeline.topics.name[0], timeline.topics.note[0], len(timeline.segments)) == (
        "All",
        "A note",
        3,
    )
    assert timeline.resegment(method="baseline").n_topics == 1


def test_files_of_format_2_still_open():
    grid = sx.load(SAVED / "grid-2.segx")
    timeline = sx.load(SAVED / "timeline-2.segx")
    assert grid.segments.name.tolist() == ["Opening", "", ""]
    assert grid.segments.margin.notna().sum() == 2
    assert grid.clusters.core.map(len).max() > 3
    assert sx.explore(grid)._now.bookmark.themes == (("first", "s0w*"),)
    assert sx.load(SAVED / "speakers-2.segx").groups.nunique() == 4
    assert timeline.topics.name.tolist() == ["Both", "", ""]
    assert timeline.doc_topics.shape == (120, 3)
    assert timeline.topics.support.min() > 0.5
    assert len(sx.explore(timeline).open_grid(1).grid.notes) == 1


def test_merged_texts_and_main_parts_of_own_cuts_from_format_2_open_as_they_were_saved():
    texts = sx.load(SAVED / "texts-2.segx")
    assert texts.segments.name.tolist() == ["Left", "Right"]
    assert "some texts are merged" in repr(texts)
    explorer = sx.explore(SAVED / "own-parts-2.segx")
    explorer.refit()
    assert explorer.grid.boundaries.tolist() == [50, 90]
    assert explorer.grid.segments.name[0] == "Opening"


def test_a_timeline_of_format_1_gets_shares_and_can_be_refitted():
    explorer = sx.explore(sx.load(SAVED / "timeline-1.segx"))
    assert (explorer.timeline.doc_topics[0] == 1).all()
    explorer.refit()
    assert explorer.timeline.topics.name[0] == "All"


def test_a_failed_save_loses_nothing(grid, tmp_path, monkeypatch):
    path = grid.save(tmp_path / "a.segx")

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(sx.SegexploreError, match="No space"):
        grid.coarsen(ratio=0).save(path)
    assert sx.load(path) == grid
    assert list(tmp_path.iterdir()) == [path]


def test_damaged_and_newer_files_are_refused(grid, tmp_path):
    path = grid.save(tmp_path / "a.segx")
    path.write_bytes(path.read_bytes()[:-200])
    with pytest.raises(sx.SegexploreError, match="damaged"):
        sx.load(path)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("format.json", json.dumps({"version": 99}))
    with pytest.raises(sx.SegexploreError, match="newer"):
        sx.load(path)


def test_a_page_can_leave_the_text_out(genesis, tmp_path):
    for include_text in (True, False):
        page = genesis.to_html(tmp_path / "a.html", include_text=include_text).read_text(
            encoding="utf-8"
        )
        assert ("In the beginning God" in page) == include_text


def test_the_command_line(tmp_path, monkeypatch, capsys, bible):
    monkeypatch.chdir(tmp_path)
    Path("ruth.txt").write_text("\n\n".join(bible.between("Ruth").units.text), encoding="utf-8")
    assert main(["fit", "ruth.txt", "--quiet", "--n-segments", "4"]) == 0
    assert main(["fit", "ruth.segx", "-o", "a.csv", "-o", "a.html"]) == 0
    assert len(pd.read_csv("a.csv")) == sx.load("ruth.segx").n_segments == 4
    for arguments in (["missing.txt"], ["ruth.txt"], ["ruth.txt", "-o", "mine.ipynb"]):
        capsys.readouterr()
        assert main(["fit", *arguments]) == 1
        assert len(capsys.readouterr().err.splitlines()) == 1

    Path("explore-ruth.ipynb").write_text("mine")
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", lambda _: None)
    assert main(["lab", "ruth.txt"]) == 0
    assert Path("explore-ruth.ipynb").read_text() == "mine"
    assert "sx.explore('ruth.txt')" in Path("explore-ruth-2.ipynb").read_text(encoding="utf-8")


def test_files_of_format_3_still_open():
    grid = sx.load(SAVED / "grid-3.segx")
    assert grid.boundaries.tolist() == [30, 50, 70, 90]
    assert grid.segments.name[0] == "Opening"
    assert grid.corpus.units.section.unique().tolist() == ["tape 1", "tape 2"]
    assert "headings=" in sx.explore(grid).script
    timeline = sx.load(SAVED / "timeline-3.segx")
    assert timeline.topics.name[0] == "All"
    assert timeline.settings["sample"][0] == "value of “section”"
    assert timeline.explain_cut(0, 1).latest.year == 1962


def test_files_of_format_4_still_open():
    for kind in ("grid", "timeline", "topics"):
        quotations = sx.load(SAVED / f"{kind}-4.segx").quotations
        assert quotations[["theme", "unit", "start", "stop", "note"]].values.tolist() == [
            ["Work", 1, 6, 20, "A note"]
        ]
    assert sx.load(SAVED / "grid-4.segx").segments.name[0] == "Opening"
    assert sx.load(SAVED / "timeline-4.segx").topics.name[0] == "All"
    topics = sx.load(SAVED / "topics-4.segx")
    assert topics.topics.name[0] == "First"
    assert topics.topics.n_cases.tolist() == [8, 8, 8]
    assert topics.corpus.tokens(0) == []
    comparison = sx.load(SAVED / "comparison-4.segx")
    judged = comparison.disagreements.query("verdict != ''")
    assert judged[["text", "unit", "verdict", "note"]].values.tolist() == [
        ["t1", 8, "reference right", "A note"]
    ]
    assert comparison.scores.query("system == 'late'").f1.tolist() == [1, 0]
