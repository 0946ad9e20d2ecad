import csv
import io
import json
import subprocess
import sys

import ipywidgets
import pandas as pd
import pytest

import segexplore as sx
from segexplore.exploration import events as ev
from segexplore.results.grid.main_parts import contents
from segexplore.storage.files import csv_bytes
from tests.samples import fit, frame_of, noise, send


@pytest.fixture
def explorer(genesis):
    explorer = sx.explore(genesis)
    yield explorer
    assert not explorer._now.message.is_error
    explorer.close()


def test_opens_at_a_readable_level_or_at_the_one_it_is_given(explorer, genesis):
    assert explorer.grid.counts.size < 450 < genesis.counts.size
    assert sx.explore(genesis.coarsen(n_segments=3)).grid.n_segments == 3


def test_a_selection_survives_coarsening(explorer):
    explorer.ratio = 1
    explorer.select(segment=20, term="flood")
    before = explorer.selection
    start = explorer.grid.segments.start[20]
    explorer.ratio = 0.3
    segment = explorer.grid.segments.loc[explorer.selection.segment]
    assert segment.start <= start < segment.stop
    assert explorer.selection.cluster == explorer.grid.cluster_of("flood")
    explorer.ratio = 1
    assert explorer.selection == before


def test_every_level_draws(explorer):
    explorer.select(cut=2)
    slider = explorer.slider.control
    for value in [*range(4), slider.max]:
        slider.value = value
        cells = frame_of(explorer)["figures"]["heatmap"]["cells"]
        assert (len(cells["segmentTitles"]), len(cells["rows"])) == explorer.grid.counts.shape
    assert explorer.ratio == 1


def test_without_a_front_end_there_is_a_summary(explorer):
    text = explorer._repr_mimebundle_()["text/plain"]
    assert "word groups keep" in text
    assert "Genesis" in text.splitlines()[4]


def test_no_structure_is_said():
    explorer = sx.explore(fit(noise()))
    assert "No structure" in frame_of(explorer)["html"]
    explorer.grid = fit(noise(), n_segments=3)
    assert "No structure" not in frame_of(explorer)["html"]


def test_the_script_repeats_the_edits(explorer, genesis):
    explorer.ignore("Joseph")
    explorer.join_phrase("came to pass")
    explorer.merge_words("Abraham", "Abram")
    explorer.undo()
    explorer.zoom("Genesis 12", "Genesis 36")
    explorer.refit(part=True)
    names = {"sx": sx, "grid": genesis}
    exec(explorer.script, names)
    assert names["grid"] == explorer.grid
    assert {"abram", "came to pass"} <= set(explorer.grid.word_clusters.index)
    assert "joseph" not in explorer.grid.word_clusters


def test_a_refit_keeps_the_detail_on_screen(explorer):
    explorer.grid = explorer.grid.coarsen(n_segments=5, n_clusters=7)
    explorer.ignore("Joseph")
    explorer.refit()
    assert explorer.grid.counts.shape == (5, 7)


def test_refits_and_undoing_them_lose_no_names(explorer):
    grid = explorer.grid.coarsen(ratio=0.9)
    lineage = grid.cluster_of("begat")
    last = grid.n_segments - 1
    explorer.grid = grid.with_names(clusters={lineage: "Lineage"}, segments={last: "Egypt"})
    explorer.ignore("Lamech")
    explorer.refit()
    assert "begat" in explorer.grid.notes.set_index("name").about["Lineage"]
    assert "no match" not in explorer.grid.notes.set_index("name").loc["Lineage", "where"]
    explorer.undo()
    explorer.zoom("Genesis 1", "Genesis 20")
    explorer.refit(part=True)
    assert "Egypt" in explorer._now.message.text
    assert "no match" in explorer.grid.notes.set_index("name").loc["Egypt", "where"]
    explorer.grid = explorer.grid.with_names(segment_notes={0: "Written on the part"})
    explorer.undo()
    assert explorer.grid.segments.name[last] == "Egypt"
    assert "Written on the part" in explorer.grid.notes.note.tolist()
    assert len(explorer.grid.notes) == 3


@pytest.mark.parametrize("name", ["heatmap", "trees", "timeline"])
def test_figures_are_valid_plotly(explorer, name):
    assert "word groups keep" in explorer.figure(name).layout.title.text


def test_closing_lets_go_of_every_widget(explorer, genesis):
    before = len(ipywidgets.widgets.widget._instances)
    sx.explore(genesis).close()
    assert len(ipywidgets.widgets.widget._instances) == before


def test_text_stays_text_in_a_spreadsheet(genesis):
    named = genesis.with_names(segments={0: "=1+1", 1: "Élan"}, segment_notes={0: " @x"})
    rows = list(
        csv.DictReader(io.StringIO(csv_bytes(named.segments.assign(n=-1)).decode("utf-8-sig")))
    )
    assert (rows[0]["name"], rows[0]["note"], rows[0]["n"], rows[1]["name"]) == (
        "'=1+1",
        "' @x",
        "-1",
        "Élan",
    )


def test_removing_one_name_leaves_the_others(genesis):
    explorer = sx.explore(genesis.with_names(segments={0: "Eden", 1: "Flood", 2: "Babel"}))
    send(explorer, ev.HandleRemark("remove", explorer._now.remarks.named("Flood").id))
    assert explorer.grid.notes.name.tolist() == ["Eden", "Babel"]


def test_after_warming_no_kind_of_text_needs_another_kernel():
    script = """
import sys, numba, segexplore as sx
from segexplore.widgets.warming import STEPS
from tests.samples import dated, frame_of

def compiled():
    modules = [own for name, own in sys.modules.items() if name.startswith("segexplore.methods")]
    values = [value for module in modules for value in vars(module).values()]
    return {(own, *own.signatures) for own in values if isinstance(own, numba.core.dispatcher.Dispatcher)}

for step in STEPS:
    step()
before = compiled()
for source in (sx.datasets.bible()[:3000], sx.datasets.bible()[:60], dated()):
    frame_of(sx.explore(source, progress=False))
assert compiled() == before, compiled() - before
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


def test_ignored_words_can_be_counted_again_after_reopening(genesis, tmp_path):
    corpus = genesis.corpus
    edited = corpus.join_phrase("burnt offering").ignore("burnt offering").ignore_names()
    assert edited.unignore().vocabulary.equals(corpus.vocabulary)
    sx.segment(edited, progress=False).save(tmp_path / "a.segx")
    explorer = sx.explore(tmp_path / "a.segx")
    send(explorer, ev.EditWords("unignore"))
    explorer.refit()
    assert explorer.grid.corpus.vocabulary.equals(corpus.vocabulary)
    assert "cuts between them stayed" in explorer._now.message.text


def test_one_ignored_word_is_counted_again_and_the_others_are_not(genesis):
    corpus = genesis.corpus
    edited = corpus.join_phrase("burnt offering").ignore("burnt offering", "son", "ark")
    wanted = corpus.ignore("ark").vocabulary
    assert edited.unignore("sons", "offering").vocabulary.equals(wanted)
    with pytest.raises(sx.SegexploreError, match="“flood” is not ignored"):
        edited.unignore("flood")

    explorer = sx.explore(corpus.ignore("son", "ark"), progress=False)
    send(explorer, ev.EditWords("unignore", "sons"))
    explorer.refit()
    assert explorer.grid.corpus.vocabulary.equals(wanted)


def test_an_explorer_that_is_opened_by_a_path_shows_the_doubts(bible, tmp_path):
    path = tmp_path / "plain.txt"
    path.write_text("\n\n".join(bible.units.text[:3000]))
    doubt = sx.read(path).doubts[0]
    assert doubt in frame_of(sx.explore(path, progress=False))["html"]
    assert "misread" not in frame_of(sx.explore(bible[:300], progress=False))["html"]


def test_a_main_part_is_named_renamed_and_counted(genesis):
    explorer = sx.explore(genesis)
    explorer.pin("flood", "ark | flood")
    part = contents(explorer._now.fit)[0]
    send(explorer, ev.Zoom(part.start, part.stop))
    send(explorer, ev.NameRange("Garden"))
    send(explorer, ev.NameRange("Eden"))
    assert explorer.grid.notes.name.tolist() == ["Eden"]
    assert "counts in the zoomed range" in frame_of(explorer)["html"]
    assert "Part 1: Eden" in explorer._content("contents.md").decode()
    parts = pd.read_csv(io.BytesIO(explorer._content("contents.csv")))
    segments = pd.read_csv(io.BytesIO(explorer._content("themes.csv")))
    assert parts.name[0] == "Eden"
    assert parts["occurrences of flood"].sum() == segments.occurrences.sum() > 0
    assert segments.segment.tolist() == list(range(explorer.grid.n_segments))


def test_a_clicked_word_shows_the_forms_that_it_counts(explorer):
    explorer.select(term="waters")
    html = frame_of(explorer)["html"]
    assert '<span dir="auto">water</span>' in html
    assert '<span dir="auto">waters</span>' in html


def test_a_range_can_be_named_while_a_search_is_open(explorer):
    explorer.zoom("Genesis 6", "Genesis 9")
    explorer.find("ark")
    assert "Name the zoomed range" in frame_of(explorer)["html"]


def test_the_stability_test_covers_the_main_parts_and_is_saved(explorer, tmp_path):
    segments = explorer.grid.segments.start.tolist()
    n_parts = len(contents(explorer._now.fit))
    send(explorer, ev.TestStability())
    assert explorer.grid.segments.start.tolist() == segments
    assert f"of {n_parts - 1} cuts between the main parts" in frame_of(explorer)["html"]
    assert f"There are {n_parts}." in explorer.grid.methods_record()
    assert "Of the cuts between main parts" in explorer.grid.methods_record()
    assert ".." not in explorer.grid.methods_record()
    reopened = sx.explore(explorer.grid.save(tmp_path / "tested.segx"))
    assert frame_of(reopened)["html"].count("of refits start a part here") == n_parts - 1


def test_a_printed_figure_names_every_main_part(explorer):
    key = explorer.figure("heatmap").layout.title.subtitle.text.replace("<br>", " ")
    for number, part in enumerate(contents(explorer._now.fit), start=1):
        assert f"part {number}: {part.words[0]}" in key


def test_a_grid_with_no_structure_offers_no_cell_to_click():
    assert "Click a cell" not in frame_of(sx.explore(fit(noise())))["html"]


def test_another_levels_picture_goes_ahead_and_the_passages_follow(explorer):
    first = frame_of(explorer)
    screen = explorer._screen
    sent = []
    screen.send = lambda _, buffers=(): sent.extend(map(json.loads, buffers))

    def watch(serial):
        watching = {"type": "Watch", "view": "", "sizes": {"heatmap": (620, 470)}, "insists": False}
        screen._receive(watching | {"serial": serial}, [])

    watch(first["serial"])
    explorer.ratio = 0.3
    watch(sent[-1]["serial"])
    watch(sent[-1]["serial"])
    assert [(bool(frame["html"]), bool(frame["figures"])) for frame in sent] == [
        (False, True),
        (True, False),
    ]
    assert sent[1]["html"] == frame_of(explorer)["html"]
