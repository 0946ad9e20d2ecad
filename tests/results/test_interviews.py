"""Topics across cases, uncounted questions, quotations, and the project that is handed on."""

import io
import re
import zipfile
from xml.etree import ElementTree

import pandas as pd
import pytest

import segexplore as sx
from segexplore.exploration import events as ev
from segexplore.exploration.actions.quoting import picking
from segexplore.widgets.start import Start
from tests.samples import MARKUP, dated, fit, frame_of, interviews, send, subjects

AWKWARD = "We 👩‍👩‍👧 went\r\ndown the mi\u0323\u0300ne, <b>aged</b> nine 😀."


@pytest.fixture(scope="module")
def topics():
    return sx.find_topics(interviews().ignore_units(speaker="Q"), n_topics=3, progress=False)


def test_topics_are_subjects_that_people_share(topics):
    table = topics.topics
    assert sorted(words[0][:-1] for words in table.words) == ["church", "mine", "school"]
    assert table.n_cases.tolist() == [8, 8, 8]
    assert table.largest_case_share.max() < 0.2
    assert "in 8 of 8" in repr(topics)
    assert topics.by().groupby("source").share.sum().min() >= 1


def test_rows_get_the_same_topics_with_and_without_their_dates():
    corpus, _ = subjects()
    timeline = sx.segment_topics(corpus, n_topics=4, progress=False)
    assert sx.find_topics(corpus, n_topics=4, progress=False).doc_topics.equals(timeline.doc_topics)


def test_a_topic_opens_on_different_people_with_their_questions(topics):
    explorer = sx.explore(topics)
    explorer.select(topic=0)
    html = frame_of(explorer)["html"]
    first = re.findall(r'sx-label"[^>]*>talk (\d)', html)[:6]
    assert len(set(first)) == 6
    assert "And what about thing" in html
    assert "Right." not in html


def test_a_cell_shows_the_explorer_and_keeps_a_picture_of_it(topics):
    shown = sx.explore(topics)._repr_mimebundle_()
    assert {"application/vnd.jupyter.widget-view+json", "image/png"} <= set(shown)


@pytest.mark.parametrize("word", ["didn't", "didn’t", "aujourd’hui", "colliery"])
def test_a_selection_that_ends_inside_a_word_takes_all_of_it(word):
    talk = sx.Corpus.from_texts([f"So '{word}' it was."])
    now = sx.explore(fit(sx.Corpus.concat({"first": talk, "rest": interviews()})))._now
    (stretch,) = picking(now, [(0, 5, 7)]).picked
    assert talk.units.text[0][stretch.start : stretch.stop] == word


def test_a_title_that_nobody_says_comes_after_what_people_say():
    title = "On minea, mineb, minec, mined, minee, minef, mineg and mineh"
    talks = {
        name: sx.Corpus.from_texts([title, *talk.text]).with_columns(
            {"speaker": [None, *talk.speaker]}
        )
        for name, talk in interviews().units.groupby("source")
    }
    corpus = sx.Corpus.concat(talks).ignore_units(speaker="Q")
    found = sx.find_topics(corpus, n_topics=3, progress=False)
    mining = [words[0][:-1] for words in found.topics.words].index("mine")
    explorer = sx.explore(found)
    explorer.select(topic=mining)
    _, suggested = explorer._now.to_suggest()
    is_title = (corpus.units.text[suggested] == title).tolist()
    assert sum(is_title) == 8
    assert not any(is_title[:24])


def test_uncounted_units_stay_in_the_text_and_out_of_every_count(tmp_path):
    whole = interviews()
    ignored = whole.ignore_units(speaker="Q")
    removed = whole.without(speaker="Q")
    assert ignored.units.equals(whole.units)
    assert ignored.vocabulary.equals(removed.vocabulary)
    assert ignored.commonest(20).vocabulary.equals(removed.commonest(20).vocabulary)
    rates = [sx.trend(corpus, {"right": "right"}, parts=1).rate[0] for corpus in (ignored, removed)]
    assert rates[0] == rates[1]
    assert sx.load(fit(ignored).save(tmp_path / "a.segx")).corpus == ignored


def test_the_form_offers_topics_and_leaves_out_whoever_asks_in_each_file():
    form = Start()
    talks = interviews().units.groupby("source")
    for number, (name, talk) in enumerate(talks):
        cues = ["Ann", "Bob"] if number % 2 else ["Bob", "Ann"]
        lines = [f"{cues[turn.speaker != 'Q']}: {turn.text}" for turn in talk.itertuples()]
        send(form, ev.Upload(f"{name}.txt", not number, number == 7), "\n\n".join(lines).encode())
    send(form, ev.Explore())
    corpus = form.explorer.topics.corpus
    assert corpus.search("what about").empty
    assert corpus.search("well").label.str[:6].nunique() == 8


def test_quotations_last_through_refits_undo_a_topics_grid_and_a_save(topics, tmp_path):
    explorer = sx.explore(topics)
    explorer.ignore("minea")
    explorer.quote("Work", 1, start=6, stop=11, note=MARKUP)
    explorer.quote("Work", 1, start=8)
    explorer.refit()
    explorer.open_grid(0).quote("Other", 0)
    explorer.undo()
    explorer.undo()
    send(explorer, ev.EditTheme("Work", "Labour", "mine*"))
    kept = sx.load(explorer.topics.save(tmp_path / "a.segx")).quotations
    assert kept.theme.tolist() == ["Labour", "Labour", "Other"]
    assert (kept.text[0], kept.note[0], kept.speaker[0]) == (
        topics.corpus.units.text[1][6:11],
        MARKUP,
        "P0",
    )
    table = pd.read_csv(io.BytesIO(explorer._content("cases-by-themes.csv")), index_col=0)
    assert table["Labour: quotations"].tolist() == [2] + [0] * 7
    assert table["Labour: matches"].tolist() == [56] * 8
    assert "<img" not in explorer._content("quotations.md").decode().replace("\\<", "")


def test_the_tables_hold_what_was_written_in_a_topics_grid(topics):
    explorer = sx.explore(topics)
    for topic in (0, 1):
        send(explorer.open_grid(topic), ev.Write("cluster", 0, 1, "name", f"=words {topic}"))
        explorer.close_grid()
    with zipfile.ZipFile(io.BytesIO(explorer._content("tables.zip"))) as archive:
        notes = pd.read_csv(archive.open("notes-in-grids.csv"))
    assert notes.name.tolist() == ["'=words 0", "'=words 1"]
    assert notes.grid.str.contains(topics.topics.words[1][0]).tolist() == [False, True]


def test_a_quotation_outside_a_refitted_part_waits_for_undo():
    explorer = sx.explore(fit(dated(size=120)))
    explorer.quote("Early", 3)
    explorer.quote("Late", 100)
    explorer.zoom(60, 120)
    explorer.refit(part=True)
    assert explorer.grid.quotations.unit.tolist() == [pd.NA, 40]
    explorer.undo()
    assert explorer.grid.quotations.unit.tolist() == [3, 100]


def test_suggestions_count_only_once_they_are_kept(topics):
    explorer = sx.explore(topics)
    explorer.select(topic=1)
    send(explorer, ev.Suggest())
    first, second = explorer._now.suggestions.units[:2]
    assert explorer.topics.quotations.empty
    for event in (ev.Decide(first, False), ev.Decide(second, True), ev.Decide(second, True)):
        send(explorer, event)
    assert explorer.topics.quotations.unit.tolist() == [second]


@pytest.mark.parametrize("way_back", [[ev.Back()], [ev.SelectPart(None, 1), ev.Suggest()]])
def test_suggestions_go_on_after_a_look_at_something_else(topics, way_back):
    explorer = sx.explore(topics)
    explorer.select(topic=1)
    for event in (ev.Suggest(), ev.Suggest("Mine")):
        send(explorer, event)
    first, second = explorer._now.suggestions.units[:2]
    send(explorer, ev.Decide(first, True))
    run = explorer._now.suggestions
    for event in (ev.Read(second), *way_back):
        send(explorer, event)
    assert explorer._now.suggestions == run


def test_a_project_has_the_same_characters_at_its_positions(tmp_path):
    corpus = sx.Corpus.concat(
        {"odd": sx.Corpus.from_texts([AWKWARD, AWKWARD]), "talk": interviews(1)}
    )
    explorer = sx.explore(
        sx.segment_at(corpus, [2], progress=False).with_names(segments={1: "Talk"})
    )
    passage = corpus.units.text[1]
    explorer.quote("Age", 1, start=passage.index("down"), note="a note")
    explorer.quote("Age", 3, start=6, stop=11)
    with zipfile.ZipFile(explorer.grid.to_qdpx(tmp_path / "a.qdpx")) as archive:
        project = ElementTree.fromstring(archive.read("project.qde"))
        codes = {code.get("guid"): code.get("name") for code in project.findall(".//{*}Code")}
        found = []
        for source in project.findall(".//{*}TextSource"):
            content = archive.read(
                source.get("plainTextPath").replace("internal:/", "sources")
            ).decode()
            for part in source.findall("{*}PlainTextSelection"):
                words = content[int(part.get("startPosition")) : int(part.get("endPosition"))]
                found.append((codes[part.find(".//{*}CodeRef").get("targetGUID")], words))
    assert found[:2] == [("Age", text) for text in explorer.grid.quotations.text]
    assert found[2][0] == "Talk"
    assert found[2][1].endswith("Oh yes, right.")
    assert [case.get("name") for case in project.findall(".//{*}Case")] == ["odd", "talk"]


def test_anothers_project_is_not_replaced_and_a_bare_page_has_no_quotation(tmp_path):
    explorer = sx.explore(fit(dated(size=120)))
    bare = explorer._content("page-without-text.html")
    explorer.quote("Secret", 3, note="private")
    assert explorer._content("page-without-text.html") == bare
    with zipfile.ZipFile(tmp_path / "theirs.qdpx", "w") as archive:
        archive.writestr("project.qde", "<Project/>")
    with pytest.raises(sx.SegexploreError, match="not replaced"):
        explorer.grid.to_qdpx(tmp_path / "theirs.qdpx")


def test_themes_are_merged_and_removed_and_undo_brings_them_back(topics):
    explorer = sx.explore(topics)
    explorer.quote("Pits", 1, note="first")
    explorer.quote("Work", 1, note="second")
    explorer.quote("Pits", 5)
    explorer.pin("Pits", "mine*")
    before = explorer.topics.quotations
    send(explorer, ev.EditTheme("Pits", "Work", "mine*"))
    merged = explorer.topics.quotations
    assert merged[["theme", "unit", "note"]].values.tolist() == [
        ["Work", 1, "first; second"],
        ["Work", 5, ""],
    ]
    assert explorer._now.bookmark.all_themes == {"Work": "mine*"}
    send(explorer, ev.RemoveTheme("Work"))
    assert not explorer._now.bookmark.all_themes
    explorer.undo()
    assert explorer.topics.quotations.equals(merged)
    explorer.undo()
    assert sorted(explorer.topics.quotations.note) == sorted(before.note)


def test_a_stray_line_in_a_pooled_passage_does_not_make_a_case():
    units = interviews().units
    is_silent = (units.source == "talk 0") & units.text.str.contains("mine")
    units.loc[is_silent, "text"] = "We spoke of churcha."
    units.loc[1, "text"] = "It was minea in the rain."
    corpus = sx.Corpus.from_frame(units).ignore_units(speaker="Q")
    found = sx.find_topics(corpus, topics=units.text.str.contains("mine") * 1, progress=False)
    assert "talk 0" in found.documents(1).source.tolist()
    assert found.topics.n_cases[1] == 7
