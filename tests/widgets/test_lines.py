"""A timeline's two pictures say only what is so, and the chosen one is saved."""

import io

import numpy as np
import pandas as pd

import segexplore as sx
from segexplore.exploration import events as ev
from segexplore.storage import kept
from segexplore.views.pictures.look import Size
from segexplore.views.scene import scene_of
from tests.samples import frame_of, send, subjects

SIZE = Size(1000, 600)


def explorer_of(corpus):
    return sx.explore(sx.segment_topics(corpus, n_topics=4, progress=False))


def figure_of(explorer):
    return scene_of(explorer._now).picture.figure(SIZE)


def test_saved_and_kept_work_opens_on_the_lines(tmp_path, monkeypatch):
    monkeypatch.setenv("SEGEXPLORE_KEPT", str(tmp_path / "kept"))
    explorer = explorer_of(subjects()[0])
    frame_of(explorer)
    explorer.pin("first", "t0w0")
    send(explorer, ev.ShowLines(True))
    explorer._keeper.flush()
    (tmp_path / "work.segx").write_bytes(explorer._content("result.segx"))
    assert sx.explore(tmp_path / "work.segx")._now.shows_lines
    form = sx.explore()
    send(form, ev.OpenKept(kept.all_kept()[0].key))
    assert form.explorer._now.shows_lines


def test_no_line_runs_through_a_time_without_documents():
    corpus = subjects()[0]
    is_quiet = corpus.units.time.between(pd.Timestamp("2021-02-01"), pd.Timestamp("2021-10-01"))
    explorer = explorer_of(corpus[~is_quiet])
    send(explorer, ev.ShowLines(True))
    figure = figure_of(explorer)
    middle = figure["layout"]["xaxis"]["range"][1] / 2
    lines = [trace["x"] for trace in figure["data"] if trace.get("line", {}).get("width") == 2]
    assert len(lines) == 2 * 4
    assert not any(xs[0] < middle < xs[-1] for xs in lines)


def test_the_values_of_a_split_share_one_scale_and_their_lines_are_named_in_colour():
    explorer = explorer_of(subjects()[0].with_columns({"who": (["many"] * 9 + ["few"]) * 40}))
    send(explorer, ev.SplitBy("who"))
    ys = np.concatenate([trace["y"] for trace in figure_of(explorer)["data"] if "fill" in trace])
    middle = figure_of(explorer)["layout"]["yaxis"]["range"][0] / 2
    assert np.ptp(ys[ys > middle]) < 0.7 * np.ptp(ys[ys < middle])

    send(explorer, ev.ShowLines(True))
    names = [note for note in figure_of(explorer)["layout"]["annotations"] if "bgcolor" in note]
    assert [note["text"] for note in names] == ["● many", "▽ few"]
    assert names[0]["bgcolor"] != names[1]["bgcolor"]
    assert explorer._content("figure.svg").startswith(b"<?xml")


def test_a_chosen_line_is_saved_and_a_zoom_keeps_the_colours(tmp_path):
    who = [f"writer {number % (7 if number < 200 else 5)}" for number in range(400)]
    explorer = explorer_of(subjects()[0].with_columns({"who": who}))
    send(explorer, ev.SplitBy("who"))
    send(explorer, ev.ShowLines(True))
    smallest = explorer._now.split.ranked[-1]
    send(explorer, ev.Narrow(smallest))

    def names(shown):
        return [line.name for line in scene_of(shown._now).picture.view.charts[0].lines]

    before = names(explorer)
    explorer.zoom("2021-01-01", "2022-02-15")
    assert names(explorer) == before and smallest in before
    (tmp_path / "work.segx").write_bytes(explorer._content("result.segx"))
    assert names(sx.explore(tmp_path / "work.segx")) == before


def test_after_a_merge_each_document_is_listed_under_a_topic_that_has_it():
    corpus = subjects()[0]
    shares = np.tile(np.eye(4) * 0.6 + 0.1, (100, 1))
    shares[:40] = [0.44, 0.28, 0.28, 0]
    timeline = sx.segment_topics(corpus, topics=shares, progress=False).merge(1, 2)
    explorer = sx.explore(timeline)
    table = pd.read_csv(io.BytesIO(explorer._content("documents.csv")))
    assert table.segment.notna().all()
    for topic, rows in table.groupby("topic"):
        assert set(rows.index) <= set(explorer._now.fit.documents(topic))


def test_the_methods_of_a_topics_grid_say_that_it_is_of_a_part():
    inner = explorer_of(subjects()[0]).open_grid(1)
    assert inner.grid.methods_record().startswith("A part of the text (")
