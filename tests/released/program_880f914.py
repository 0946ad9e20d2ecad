"""A user's program, written against the release 880f914. It is never rewritten.

It makes every public call in an empty folder, and asserts what the manual promised.
"""

import subprocess
import sys
import warnings
from pathlib import Path

import ipywidgets
import numpy as np
import pandas as pd

import segexplore as sx

QUIET = {"progress": False}


def refused(call, *arguments, **options):
    try:
        call(*arguments, **options)
    except sx.SegexploreError as error:
        return isinstance(error, ValueError)
    return False


def corpora():
    bible = sx.datasets.bible()
    assert len(bible) == 31_102
    assert {"president", "party"} <= set(sx.datasets.state_of_the_union().units)
    genesis = bible.between("Genesis")
    assert (len(genesis), genesis.language, genesis.left_out) == (1533, "english", ())
    assert genesis == bible[:1533] == bible.where(section="Genesis")
    assert len(bible.between("Genesis", "Exodus").without(section="Genesis")) == 1213
    assert list(genesis.units)[:4] == ["text", "label", "section", "time"]
    assert list(genesis.vocabulary) == ["term", "word", "count"]
    assert genesis.tokens(0) == ["begin", "god", "creat", "heaven", "earth"]
    edited = genesis.ignore("God").merge_words("Abraham", "Abram").join_phrase("came to pass")
    terms = set(edited.vocabulary.term)
    assert "came to pass" in terms and not {"god", "abram"} & terms
    assert genesis.with_sections({0: "A", "Genesis 12": "B"}).units.section.nunique() == 2

    texts = sx.Corpus.from_texts(
        ["He spake twice", "Cats ran"],
        times=["02/01/2001", "01/01/2001"],
        labels=["b", "a"],
        sections=["B", "A"],
        language="english",
        stopwords=["twice"],
        stem=False,
        lemmas={"spake": "speak"},
        tokenizer=str.split,
        dayfirst=True,
    )
    assert [texts.tokens(0), texts.tokens(1)] == [["cats", "ran"], ["he", "speak"]]
    tokens = sx.Corpus.from_tokens([["A", "b"]], times=[1900], labels=["x"], sections=["s"])
    assert tokens.tokens(0) == ["A", "b"]
    frame = pd.DataFrame({"Body": ["cats", "dogs"], "Sent": [1991, 1990], "Id": ["x", "y"]})
    table = sx.Corpus.from_frame(frame, text="Body", time="Sent", label="Id", section="Id")
    assert table.units.label.tolist() == ["y", "x"]
    assert sx.write_csv(frame, "table.csv").exists()
    assert sx.read("table.csv", text="Body", time="Sent", dayfirst=True).units.text[0] == "dogs"
    assert sx.read("table.csv", text="Body", time=False).units.text[0] == "cats"
    Path("ruth.txt").write_text("\n\n".join(bible.between("Ruth").units.text), encoding="utf-8")
    ruth = sx.read("ruth.txt", unit="paragraph", language="english", encoding="utf-8", stem=True)
    assert len(ruth) == 85
    assert refused(sx.read, "missing.txt")
    return genesis


def grids(genesis):
    grid = sx.segment(genesis, method="auto", seed=0, effort=1.0, **QUIET)
    assert isinstance(grid, sx.Grid) and grid.corpus == genesis
    assert (grid.method, grid.interrupted) == ("grid", False) and grid.reason
    assert grid.cost < grid.null_cost
    assert grid.information_ratio == grid.information_kept == 1
    assert grid.counts.shape == grid.cmi.shape == (grid.n_segments, grid.n_clusters)
    assert len(grid.boundaries) == grid.n_segments - 1
    assert len(grid.merges) == grid.n_segments + grid.n_clusters - 2
    assert grid.word_clusters["noah"] == grid.cluster_of("Noah")
    assert {"term", "word", "typicality", "count"} <= set(grid.typical_words(0, n=3))
    assert grid.coarsen(ratio=0.5).information_ratio >= 0.5
    small = grid.coarsen(n_segments=5, n_clusters=4)
    assert small.unfold(segment=2).n_segments == 6 and small.fold(cluster=0).n_clusters < 4
    named = small.with_names(
        segments={0: "Start"},
        clusters={1: "Kin"},
        segment_notes={0: "A note"},
        cluster_notes={1: "Another"},
        ranges={"Flood": ("Genesis 6", "Genesis 9")},
    )
    assert (named.segments.name[0], named.clusters.note[1]) == ("Start", "Another")
    assert list(named.notes) == ["kind", "name", "note", "about", "where"]
    assert sorted(named.notes.name) == ["Flood", "Kin", "Start"]
    assert list(named.by_section().index) == ["Genesis", "Flood"]
    cut = named.explain_cut(0)
    assert isinstance(cut, sx.Cut) and cut.unit == named.boundaries[0] and cut.strength > 0
    assert cut.label and len(cut.words) and len(cut.clusters)
    assert len(named.passages(segment=0)) == cut.unit and len(named.passages(cluster=1))
    assert set(named.occurrences("ark").word) == {"ark"}
    tested = named.with_stability(n_refits=2, tolerance=3, seed=1, n_jobs=1, **QUIET)
    assert "support" in tested.segments and "support" in tested.clusters
    assert "seed: 0" in tested.methods_record()
    assert sx.load(tested.save("grid.segx")) == tested
    assert "In the beginning" in tested.to_html("a.html").read_text(encoding="utf-8")
    bare = tested.to_html("a.html", include_text=False)
    assert "In the beginning" not in bare.read_text(encoding="utf-8")

    given = sx.segment_at(genesis, ["Genesis 12", 1000], seed=1, **QUIET)
    assert (given.method, given.boundaries.tolist()) == ("given", [299, 1000])
    vectors = np.repeat(np.eye(2), 30, axis=0)
    embedded = sx.segment(genesis[:60], n_segments=2, embeddings=vectors, progress=lambda *_: None)
    assert (embedded.method, embedded.n_segments) == ("cohesion", 2)
    scores = sx.evaluate([4], [5], n_units=10, tolerance=1, window=2)
    assert isinstance(scores, sx.Scores) and (scores.near_misses, scores.f1) == ((4,), 1)
    assert sx.evaluate(given, given).pk == 0
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        many = sx.segment_many({"a": genesis[:300], "b": genesis[:0]}, n_jobs=1, seed=1, **QUIET)
    assert isinstance(many["a"], sx.Grid) and isinstance(many["b"], sx.SegexploreError)
    assert sx.SegexploreWarning in [warning.category for warning in caught]
    return grid


def timelines():
    recent = sx.datasets.state_of_the_union()[-900:]
    timeline = sx.segment_topics(recent, n_topics=2, threshold=0.3, seed=0, **QUIET)
    assert isinstance(timeline, sx.Timeline) and timeline.corpus == recent
    assert (timeline.n_topics, timeline.n_undated, len(timeline.scores)) == (2, 0, 2)
    assert {"topic", "segment", "start", "end", "keywords"} <= set(timeline.segments)
    assert len(timeline.documents(0)) == len(timeline.topic_corpus(0))
    assert len(timeline.documents(0, 0)) == timeline.segments.n_documents[0]
    own = sx.segment_topics(
        recent,
        topics=np.arange(900) % 2,
        method="citcc",
        boundary_rule="radius",
        weight=0.5,
        n_segments=3,
        n_word_clusters=4,
        near=30,
        far="900D",
        window=5,
        radius_share=0.7,
        links=[sx.Links(kind="cannot", documents=[(0, 2)], strength=2.0), sx.Links(column="party")],
        **QUIET,
    )
    assert own.resegment(topic=1, method="trinmf").settings.method.tolist() == ["citcc", "trinmf"]
    named = timeline.with_names(topics={0: "First"}, topic_notes={1: "A note"})
    assert (named.topics.name[0], named.topics.note[1]) == ("First", "A note")
    assert sx.load(named.save("timeline.segx")) == named
    assert named.to_html("b.html", include_text=False).exists() and named.methods_record()
    return named


def grid_explorer(grid):
    explorer = sx.explore(grid)
    assert isinstance(explorer, sx.GridExplorer) and isinstance(explorer, ipywidgets.VBox)
    views = ("heatmap", "trees", "slider", "words", "timeline", "reader", "comparison")
    assert len(ipywidgets.VBox([getattr(explorer, view) for view in views]).children) == 7
    explorer.ratio = 0.6
    assert explorer.ratio >= 0.6 and explorer.grid == grid.coarsen(ratio=0.6)
    explorer.measure = "count"
    assert explorer.measure == "count" and refused(setattr, explorer, "measure", "red")
    explorer.select(segment=1, cluster=2)
    assert explorer.selection == sx.Selection(segment=1, cluster=2)
    explorer.selection = sx.Selection(cut=1)
    assert explorer.selection == sx.Selection(None, None, None, 1)
    explorer.select(term="arks")
    assert explorer.selection == sx.Selection(cluster=explorer.grid.cluster_of("ark"), term="ark")
    explorer.find("flood")
    assert explorer.selection.term == "flood"
    explorer.find("Genesis 50")
    assert explorer.selection.segment == explorer.grid.n_segments - 1
    explorer.select()
    assert explorer.selection == sx.Selection()
    for name in ("heatmap", "trees", "timeline"):
        assert explorer.figure(name).data
        explorer.download(f"{name}.svg")
        explorer.download(f"{name}.png")
    for table in ("segments", "clusters", "words", "cmi", "counts", "merges", "notes", "sections"):
        explorer.download(f"{table}.csv")
    for name in ("result.segx", "page.html", "page-without-text.html", "methods.txt"):
        explorer.download(name)
    explorer.compare("mine", ["Genesis 12", 900])
    explorer.compare("coarse", grid.coarsen(n_segments=3))

    explorer.grid = explorer.grid.with_names(segments={0: "Start"})
    explorer.ignore("Joseph")
    explorer.join_phrase("came to pass")
    explorer.merge_words("Abraham", "Abram")
    explorer.undo()
    explorer.zoom("Genesis 12", "Genesis 36")
    assert explorer.window == (299, 1084)
    explorer.refit(part=True)
    assert explorer.window is None and len(explorer.grid.corpus) == 785
    assert "abram" in explorer.grid.word_clusters and "joseph" not in explorer.grid.word_clusters
    assert "Start" in explorer.grid.notes.name.tolist()
    names = {"sx": sx, "grid": grid}
    exec(explorer.script, names)
    assert names["corpus"] == explorer.grid.corpus
    assert names["grid"].coarsen(ratio=1).cost == explorer.grid.coarsen(ratio=1).cost
    explorer.undo()
    assert explorer.grid.segments.name[0] == "Start"
    explorer.zoom()
    explorer.refit()
    explorer.add_cut("Genesis 1:5")
    assert (explorer.grid.method, explorer.grid.boundaries[0]) == ("given", 4)
    explorer.remove_cut(0)
    assert explorer.grid.boundaries[0] > 4
    explorer.close()
    assert sx.GridExplorer(grid.coarsen(n_segments=3)).grid.n_segments == 3


def timeline_explorer(timeline):
    explorer = sx.explore(timeline)
    assert isinstance(explorer, sx.TimelineExplorer) and explorer.timeline == timeline
    assert len(ipywidgets.VBox([explorer.layers, explorer.reader]).children) == 2
    explorer.select(topic=1, segment=0, term="America", document=3)
    assert explorer.selection == sx.TopicSelection(topic=1, segment=0, term="america", document=3)
    explorer.open_topic(0)
    assert explorer.selection == sx.TopicSelection(topic=0)
    explorer.zoom(timeline.segments.start.min(), 2100)
    explorer.zoom()
    explorer.show_baseline()
    explorer.timeline = timeline.resegment(method="citcc")
    explorer.show_baseline(False)
    explorer.open_topic(None)
    assert explorer.figure("timeline").data
    for name in ("segments.csv", "topics.csv", "scores.csv", "settings.csv", "timeline.svg"):
        explorer.download(name)
    inner = explorer.open_grid(1)
    assert inner is explorer.grid_explorer and inner.grid.corpus == timeline.topic_corpus(1)
    explorer.close_grid()
    assert explorer.grid_explorer is None
    assert explorer.open_grid().grid.corpus == timeline.corpus
    explorer.close()
    assert sx.TimelineExplorer(timeline).selection == sx.TopicSelection()


def other_ways_in():
    assert sx.explore("ruth.txt", unit="paragraph", n_segments=3, **QUIET).grid.n_segments == 3
    assert sx.explore("timeline.segx").timeline.topics.name[0] == "First"
    form = sx.explore()
    assert isinstance(form, ipywidgets.Widget) and form.explorer is None

    def command(*arguments):
        program = "import sys; from segexplore.cli import main; sys.exit(main())"
        return subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True)

    assert command("--version").stdout.decode().strip() == sx.__version__
    assert command("lab", "--help").returncode == 0
    options = "--unit paragraph --language english --encoding utf-8 --method cohesion --seed 1"
    outputs = "--n-segments 4 -o ruth.segx -o ruth.csv --output a.html --force --no-text --quiet"
    assert command("fit", "ruth.txt", *options.split(), *outputs.split()).returncode == 0
    assert sx.load("ruth.segx").n_segments == len(pd.read_csv("ruth.csv")) == 4
    dated = "table.csv --text Body --time Sent --no-dayfirst --n-topics 1"
    assert command("fit", *dated.split()).returncode == 0
    assert sx.load("table.segx").n_topics == 1
    assert command("fit", "ruth.txt").returncode == 1


grid_explorer(grids(corpora()))
timeline_explorer(timelines())
other_ways_in()
print("The program ran to its end.")
