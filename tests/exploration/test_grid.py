import subprocess
import sys

import pytest

import segexplore as sx
from segexplore.exploration import events as ev
from segexplore.exploration.actions import grid_fits, naming, rivals
from segexplore.exploration.actions.history import redone, undone
from segexplore.exploration.actions.searching import finding
from segexplore.exploration.actions.vocabulary import editing
from segexplore.exploration.form import Form
from segexplore.exploration.grid import GridExploration
from segexplore.exploration.handling import handled
from segexplore.results.bookmark import Edit
from segexplore.results.grid.grid import Grid, level_of
from segexplore.views.sidebar.concordance import hits_shown
from tests.samples import fit


@pytest.fixture
def now(genesis):
    return GridExploration.of(level_of(genesis))


def on_segment(now, number, **texts):
    return naming.writing(now, "segment", now.level.node("segment", number), **texts)


def test_undo_takes_back_one_thing_and_keeps_what_was_written_since(now):
    now = on_segment(on_segment(now, 0, note="first"), 5, name="doomed")
    now = grid_fits.refitted(editing(now, Edit("ignore", ("Lamech",))))
    now = naming.removing_remark(rivals.comparing(now, "mine", [7]), now.remarks.named("doomed"))
    now = on_segment(now, 9, note="second")
    once = undone(now)
    assert [remark.title for remark in once.remarks] == ["first", "doomed", "second"]
    assert "lamech" not in once.text.tokens.terms
    twice = undone(once)
    assert "lamech" in twice.text.tokens.terms
    assert [remark.title for remark in twice.remarks] == ["first", "doomed", "second"]
    assert Grid(twice.level).segments.note[0] == "first"
    assert twice.rivalry.segmentations["mine"].tolist() == [7]
    assert Grid(redone(redone(twice)).level) == Grid(now.level)


def test_a_removed_theme_comes_back(now):
    removed = naming.pinning(naming.pinning(now, "water", "flood"), "water", None)
    assert undone(removed).bookmark.themes == (("water", "flood"),)


def test_cuts_that_were_made_for_a_part_are_not_scored_against_the_whole(now):
    part = grid_fits.refitted_part(now.zoomed("Genesis 12", "Genesis 25"))
    part = rivals.comparing_another_seed(rivals.comparing(part, "mine", [7]))
    assert list(part.rivalry.scores) == ["mine", "seed 1"]
    whole = undone(undone(part))
    assert len(whole.text) == len(now.text)
    assert list(whole.rivalry.scores) == []
    assert redone(whole).rivalry.segmentations["mine"].tolist() == [7]


def test_a_name_without_a_place_is_tried_again_and_can_be_placed(now):
    last = now.level.n_segments - 1
    named = on_segment(now, last, name="Egypt")
    part = grid_fits.refitted_part(named.zoomed("Genesis 1", "Genesis 20"))
    assert "“Egypt”" in part.message.text
    assert Grid(undone(part).level).segments.name[last] == "Egypt"
    placed = naming.placing(part.selecting(segment=2), part.remarks.unplaced[0])
    assert Grid(placed.level).segments.name[2] == "Egypt"


def test_a_click_on_a_replaced_fit_is_dropped_but_typing_is_kept(now):
    cut = int(now.level.edges[3])
    node = now.level.node("segment", 0)
    once = handled(now, ev.RemoveCut(cut), now.stamp)
    assert handled(once, ev.RemoveCut(cut), now.stamp) is once
    typed = handled(once, ev.Write("segment", *node, "name", "Eden"), now.stamp)
    assert Grid(typed.level).segments.name[0] == "Eden"
    assert "seed 1" in rivals.comparing_another_seed(once).rivalry.segmentations


def test_the_level_and_the_waiting_edits_are_saved(now, tmp_path):
    finest = editing(now.at_level(now.level.at_step(0)), Edit("ignore", ("Joseph",)))
    again = GridExploration.of(level_of(sx.load(Grid(finest.level).save(tmp_path / "a.segx"))))
    assert again.level.is_finest
    assert "joseph" not in grid_fits.refitted(again).text.tokens.terms


def test_the_form_names_its_own_controls_and_forgets_options():
    german = Form.of_files({"a.txt": b"Der Hund und die Katze."}).with_option("language", "german")
    assert german.chosen.language == "german"
    assert Form.of_files({"b.txt": b"The whale swam to the ship."}).chosen.language == "english"
    for files in ({"a.segx": b"broken"}, {"a.png": b"x", "b.png": b"y"}):
        message = Form.of_files(files).message
        assert message.is_error and "/" not in message.text


def test_fitting_from_the_command_line_loads_no_widget_library(tmp_path):
    (tmp_path / "a.txt").write_text("The whale swam. The ship sank. " * 20)
    program = """
import sys
from segexplore.cli import main
assert main(["fit", "a.txt", "-o", "a.segx", "-o", "a.html"]) == 0
assert not {"ipywidgets", "anywidget", "traitlets"} & set(sys.modules)
"""
    run = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr


@pytest.mark.parametrize(
    ("query", "unit"),
    [("Mark 14", 1), ("mark 14:22", 2), ("Act 3.2", 3), ("Chapter 5", None), ("14", None)],
)
def test_a_place_is_found_without_the_word_for_what_its_number_counts(query, unit):
    labels = ["Mark, Chapter 1 ¶14", "Mark, Chapter 14 ¶1", "Mark, Chapter 14 ¶22"]
    labels += ["ACT 3, Scene 2 line 1", "Chapter I ¶5"]
    text = level_of(fit(sx.Corpus.from_texts(["one word"] * 5, labels=labels))).text
    found = text.locate_loosely(query)
    assert (found and found.start) == unit


def test_find_knows_phrases_names_and_loose_places(now, tmp_path):
    assert len(finding(now, "the").hits) > 2000
    assert finding(now, "gen 12.3").anchor.passage == 301
    assert finding(on_segment(now, 4, name="My part"), "my part").focus.segment == 4
    zoomed = finding(now.zoomed("Genesis 1"), "Noah | Joseph")
    assert len(hits_shown(zoomed)) == 0 < len(zoomed.hits)
    saved = sx.load(
        Grid(naming.pinning(now, "water", "flood | rain*").level).save(tmp_path / "a.segx")
    )
    assert level_of(saved).bookmark.themes == (("water", "flood | rain*"),)
