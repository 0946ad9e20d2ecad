"""Odd input and failures leave a screen that works, and what it says is so."""

import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

import segexplore as sx
from segexplore.exploration import events as ev
from segexplore.exploration.form import Form
from segexplore.views.pictures.look import Size
from segexplore.views.scene import scene_of
from segexplore.widgets.downloads import file_name
from tests.exploration.test_random_walk import PYTHON_WORDS, play, timeline
from tests.samples import fit, frame_of, send, subjects
from tests.text.test_untidy import FOLDER, REFUSED


def test_a_failure_to_draw_leaves_the_work_on_a_screen_that_works(genesis, monkeypatch):
    explorer = sx.explore(genesis.with_names(segments={0: "Eden"}))
    frame_of(explorer)
    monkeypatch.setattr("segexplore.views.sidebar.grid_reader.concordance_view", lambda *_: 1 / 0)
    explorer.find("ark")
    html = frame_of(explorer)["html"]
    assert "ZeroDivisionError" in html and "Export" in html
    assert explorer.grid.notes.name.tolist() == ["Eden"]


def test_with_no_good_screen_at_all_the_work_can_still_be_saved(genesis, monkeypatch):
    monkeypatch.setattr("segexplore.views.pictures.heatmap.row_ticks", lambda *_: 1 / 0)
    explorer = sx.explore(genesis)
    assert ">Save<" in frame_of(explorer)["html"]
    assert explorer._content("result.segx").startswith(b"PK")


def test_a_cell_shows_the_explorer_even_if_its_preview_cannot_be_printed(genesis, monkeypatch):
    monkeypatch.setattr("segexplore.figures.printing.printed", lambda *_: 1 / 0)
    assert "application/vnd.jupyter.widget-view+json" in sx.explore(genesis)._repr_mimebundle_()


@pytest.mark.parametrize(
    ("title", "wanted"),
    [
        ("My book.txt", "My-book-figure.pdf"),
        ("../a/b: c?", "a-b-c-figure.pdf"),
        ("西遊記", "西遊記-figure.pdf"),
        ("???", "figure.pdf"),
    ],
)
def test_a_download_is_named_after_its_text(title, wanted):
    assert file_name(title, "figure.pdf") == wanted


def test_a_word_of_a_row_with_a_stray_date_is_found_and_dates_no_period():
    stray = timeline()
    explorer = sx.explore(stray)
    explorer.find(stray.corpus.tokens(0)[0])
    assert "1900" in frame_of(explorer)["html"] and not explorer._now.message.is_error
    assert stray.segments.start.min().year >= 2020


def test_undo_after_narrowing_refitting_and_another_split():
    explorer = sx.explore(fit(play()))
    for event in (ev.SplitBy("who"), ev.Narrow("B"), ev.Refit(), ev.SplitBy("book"), ev.Undo()):
        send(explorer, event)
    assert "sx-error" not in frame_of(explorer)["html"]


def test_half_an_emoji_and_control_characters_are_cleaned_where_they_enter(tmp_path):
    rows = [
        {"text": text, "who\x01": f"A\ud83d{number % 2}", "tags": ["\ud83d"]}
        for number, text in enumerate(play().units.text)
    ]
    (tmp_path / "a.json").write_text(json.dumps(rows))
    explorer = sx.explore(tmp_path / "a.json", progress=False)
    send(explorer, ev.SplitBy("who"))
    explorer.grid = explorer.grid.with_names(segments={0: "Bell\x07"}, clusters={0: "\udc00"})
    explorer.pin("a\x00b", "Ann")
    assert "A?0" in json.dumps(frame_of(explorer)["figures"])
    assert b"A?1" in explorer._content("split.csv")
    assert "Bell" in "".join(ElementTree.fromstring(explorer._content("figure.svg")).itertext())


def test_a_table_with_one_date_opens_as_a_grid():
    corpus = play().with_columns({"time": ["2020-05-01"] * 72})
    assert sx.explore(corpus, progress=False).grid.n_segments == 5


@pytest.mark.parametrize("seed", range(4))
def test_a_timeline_of_a_dozen_words(seed):
    words = np.random.default_rng(seed).choice(list("abcdefghijkl"), (400, 6)).tolist()
    corpus = sx.Corpus.from_tokens(words, times=range(1600, 2000))
    assert sx.segment_topics(corpus, progress=False).n_topics >= 1


def test_a_fit_with_progress_bars_turned_off():
    program = (
        "from segexplore.progress import reporting\nwith reporting(True) as say: say(0.5, 'a')"
    )
    run = subprocess.run([sys.executable, "-c", program], env=os.environ | {"TQDM_DISABLE": "1"})
    assert run.returncode == 0


def test_a_word_clicked_in_a_cell_is_counted_and_shown_in_that_segment(genesis):
    explorer = sx.explore(genesis)
    uses = explorer.grid.occurrences("Abraham").segment.value_counts()
    explorer.select(segment=uses.index[0], term="Abraham")
    html = frame_of(explorer)["html"]
    assert f"occurs {uses.iloc[0]} times here" in html
    assert f"Abraham <small>{uses.iloc[0]}</small>" in html
    send(explorer, ev.LookUpEverywhere())
    assert f"occurs {uses.sum()} times, in 2 forms<" in frame_of(explorer)["html"]


@pytest.fixture(scope="module")
def presidents():
    addresses = sx.datasets.state_of_the_union()
    years = addresses.units.time.dt.year
    return sx.segment_topics(
        addresses[(years >= 1961) & (years <= 1992)], n_topics=3, progress=False
    )


@pytest.mark.parametrize(
    ("first", "last", "wanted"),
    [
        ("1961", "1965", {1961, 1962, 1963, 1964, 1965}),
        ("1982", "1982", {1982}),
        ("1984-01", "1984-01", {1984}),
    ],
)
def test_a_typed_zoom_includes_its_last_year(presidents, first, last, wanted):
    explorer = sx.explore(presidents)
    send(explorer, ev.ZoomTo(first, last))
    now = explorer._now
    assert set(presidents.corpus.units.time[now.units_in_view()].dt.year) == wanted
    for _ in range(9):
        send(explorer, ev.Move(1, 0))
    assert len(explorer._now.units_in_view())


def test_a_president_is_drawn_only_in_his_own_time_and_a_keyword_there_is_his(presidents):
    explorer = sx.explore(presidents)
    send(explorer, ev.SplitBy("president"))
    figure = scene_of(explorer._now).picture.figure(Size(1000, 600))
    lattice = figure["data"][-2]
    xs = [
        x
        for x, click in zip(lattice["x"], lattice["customdata"], strict=True)
        if click[3] == "Jimmy Carter"
    ]
    years = 1961 + 31 * np.array(xs) / figure["layout"]["xaxis"]["range"][1]
    assert 1977 < years.min() < years.max() < 1982
    assert sum("bgcolor" in note for note in figure["layout"]["annotations"]) == 3
    click = next(click for click in figure["data"][-1]["customdata"] if click[3] == "Jimmy Carter")
    send(explorer, ev.SelectKeyword(*click))
    assert "Only Jimmy Carter" in frame_of(explorer)["html"]


def test_undo_takes_back_one_thing_in_a_timeline_and_a_refit_keeps_a_topics_settings():
    explorer = sx.explore(sx.segment_topics(subjects()[0], progress=False))
    for event in (
        ev.HideTopic(0),
        ev.OpenTopic(1),
        ev.SetSetting("method", "citcc"),
        ev.TestStability(),
    ):
        send(explorer, event)
    explorer.undo()
    assert "support" not in explorer.timeline.topics
    assert explorer.timeline.settings.method[1] == "citcc" and explorer._now.fit.topics[0].is_hidden
    explorer.refit()
    assert explorer.timeline.settings.method.tolist() == ["grid", "citcc", "grid", "grid"]


def test_names_move_to_another_fit_of_the_same_documents():
    corpus = subjects()[0]
    explorer = sx.explore(sx.segment_topics(corpus, progress=False).with_names(topics={2: "Mine"}))
    documents = explorer.timeline.documents(2).index
    explorer.timeline = sx.segment_topics(corpus.ignore("common1"), seed=3, progress=False)
    (topic,) = np.flatnonzero(explorer.timeline.topics.name == "Mine")
    assert explorer.timeline.documents(topic).index.equals(documents)


def test_the_form_names_no_python():
    uploads = [{name: (FOLDER / name).read_bytes()} for name in REFUSED]
    uploads += [
        {"a.segx": b"x"},
        {"a.json": b'[{"text": ["a", "b"]}]'},
        {"a.csv": b"text,date\na,01/02/2020"},
    ]
    forms = list(map(Form.of_files, uploads))
    forms.append(Form.of_files({"a.txt": b"A whale."}).with_option("unit", "speech"))
    forms.append(Form.of_files({"a.txt": b"A whale."}).with_option("encoding", "nonsense"))
    assert all(form.message.is_error for form in forms)
    assert [form.message.text for form in forms if PYTHON_WORDS.search(form.message.text)] == []
