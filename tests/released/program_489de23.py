"""A user's program, written against the release 489de23. It is never rewritten.

It makes every public call that this release added, in an empty folder, and asserts what the manual
promised.
"""

import subprocess
import sys
from pathlib import Path

import pandas as pd

import segexplore as sx

QUIET = {"progress": False}
BIBLE = sx.datasets.bible()


def command(*arguments):
    program = "import sys; from segexplore.cli import main; sys.exit(main())"
    return subprocess.run([sys.executable, "-c", program, *arguments], capture_output=True)


def replayed(explorer, opened):
    names = {"sx": sx, "grid": opened}
    exec(explorer.script, names)
    return names["grid"]


def words_and_search():
    mark = BIBLE.between("Mark")
    matches = mark.search('kingdom of God | "parables" | baptiz*')
    assert list(matches) == ["unit", "label", "left", "match", "right"]
    assert {"kingdom of God", "parables", "baptized"} <= set(matches.match)
    assert len(mark.containing("Pilate")) == mark.search("Pilate").unit.nunique()
    assert len(mark[mark.units.label.str.startswith("Mark 1:")]) == 45
    assert {"Peter", "Galilee"} <= set(mark.names.word)
    unnamed = set(mark.ignore_names(keep=["Peter"]).vocabulary.word)
    assert "Peter" in unnamed and "Galilee" not in unnamed
    assert any(" " in term for term in mark.join_phrases().vocabulary.term)
    assert sx.Corpus.from_texts(["The geese flew."]).with_lemmas().tokens(0)[0].startswith("goos")
    assert sx.Corpus.from_texts(["Les chevaux"], language="fr", lemmas="auto").tokens(0)
    spellings = sx.Corpus.from_texts(["Aye.", "No."]).with_columns({"speaker": ["Ham.", "Hamlet"]})
    merged = spellings.with_columns({"speaker": {"Ham.": "Hamlet"}}, on="speaker")
    assert merged.units.speaker.tolist() == ["Hamlet", "Hamlet"]


def several_texts():
    corpus = sx.Corpus.concat({name: BIBLE.between(name) for name in ("Mark", "John")})
    key_words = corpus.keyness("source", "John", against="Mark")
    assert list(key_words)[:4] == ["term", "word", "count", "count_against"]
    assert {"log_ratio", "g2", "p"} <= set(key_words) and "Jews" in key_words.word[:30].tolist()
    grid = sx.segment(corpus, within="source", **QUIET)
    assert grid.coarsen(n_segments=2).boundaries.tolist() == [678]
    assert grid.coarsen(ratio=0).n_segments <= 2 and grid.coarsen(n_segments=1).n_segments <= 2
    assert grid.coarsen(n_segments=2).fold(segment=0).n_segments <= 2
    assert list(grid.parallels(n=3)) == ["segment", "other", "similarity", "words"]
    assert set(grid.parallels(segment=0).segment) == {0}
    assert grid.by("source")["count"].sum() == grid.counts.sum()
    rates = sx.trend(grid, {"bread": "bread | loaves"}, by="source")
    assert {"theme", "part", "source", "count", "words", "rate"} <= set(rates)
    assert sx.trend(corpus, {"bread": "bread"})["count"].sum() == len(corpus.search("bread"))
    parts = grid.main_parts(4)
    assert parts.n_segments == 4 and 678 in parts.boundaries
    assert {"margin", "rival"} <= set(parts.segments) and grid.main_parts().n_segments >= 2
    assert sx.load(parts.save("parts.segx")) == parts
    figure = grid.plot(width=120, height=150, rows=5, themes={"bread": "bread"}, panels=True)
    figure.savefig("panels.pdf")
    assert round(figure.get_figwidth() * 25.4) == 120
    grid.plot(between="John", greyscale=True, title="John", trees=False).savefig("john.svg")
    tested = grid.coarsen(n_clusters=5).with_stability(n_refits=2, n_jobs=1, **QUIET)
    assert "core" in tested.clusters and "support" in tested.typical_words(0)
    assert "References" in tested.methods_record()
    return grid


def values():
    recent = sx.datasets.state_of_the_union()[-1200:]
    grid = sx.segment_by(recent, "president", seed=1, effort=0.5, **QUIET)
    assert set(grid.groups.index) == set(recent.units.president)
    assert grid.groups.nunique() == grid.n_segments > 1
    tested = grid.with_stability(n_refits=2, n_jobs=1, **QUIET)
    assert "support" in tested.segments and sx.load(tested.save("values.segx")) == tested
    assert sx.explore(recent, by="party", **QUIET).grid.n_segments == 2
    assert sx.segment(recent, within="party", **QUIET).n_segments >= 3
    return recent


def topics(recent):
    timeline = sx.segment_topics(recent, n_topics=4, model="nmf", **QUIET)
    assert timeline.doc_topics.shape == (len(recent), 4) and "label" in timeline.topics
    assert timeline.shares("Y").shape[1] == timeline.shares().shape[1] == 4
    assert {"party", "topic", "segment", "n_documents", "share"} <= set(timeline.by("party"))
    assert timeline.with_names(topics={2: "Kept"}).merge(1, 2).topics.name[1] == "Kept"
    assert "support" in timeline.with_stability(n_refits=2, seed=1, **QUIET).topics
    assert sx.segment_topics(recent[:400], n_topics=2, model="lda", **QUIET).n_topics == 2
    vectors = timeline.doc_topics.to_numpy()
    assert sx.segment_topics(recent, n_topics=3, embeddings=vectors, **QUIET).n_topics == 3
    assert len(sx.trend(timeline, {"jobs": "job*"}, by="party"))
    timeline.plot(rows=[0, 1], between=(2015, 2020), themes={"jobs": "job*"}).savefig("topics.png")

    explorer = sx.explore(timeline)
    explorer.find("health care")
    explorer.pin("health", "health*")
    for table in ("documents", "shares", "themes", "concordance"):
        explorer.download(f"{table}.csv")
    for name in ("figure.pdf", "timeline.png", "page.html", "page-without-text.html"):
        explorer.download(name)
    explorer.ignore("America")
    explorer.merge_words("job", "work")
    explorer.join_phrase("health care")
    explorer.refit()
    assert "america" not in set(explorer.timeline.corpus.vocabulary.term)
    explorer.undo()
    assert explorer.timeline == timeline
    explorer.close()


def grid_explorer(grid):
    explorer = sx.explore(grid)
    explorer.find("son of man")
    explorer.ignore("Jesus")
    explorer.refit()
    explorer.pin("water", "water* | river")
    explorer.compare("mine", [100, 678])
    for table in ("themes", "parallels", "contents"):
        explorer.download(f"{table}.csv")
    for name in ("contents.md", "figure.pdf", "trees.svg", "timeline.png"):
        explorer.download(name)
    assert replayed(explorer, grid).boundaries.tolist() == explorer.grid.boundaries.tolist()
    explorer.undo()
    assert "jesus" in explorer.grid.word_clusters
    explorer.download("themes.csv")
    explorer.pin("water", None)
    explorer.add_cut("Mark 1:9")
    assert explorer.grid.method == "given" and 8 in explorer.grid.boundaries
    own_cuts = explorer.grid.boundaries.tolist()
    explorer.refit()
    assert explorer.grid.boundaries.tolist() == own_cuts
    explorer.close()


def files():
    Path("shelf").mkdir()
    for name in ("Ruth", "Jonah"):
        verses = BIBLE.between(name).units.text
        Path(f"shelf/{name}.txt").write_text("\n\n".join(verses), encoding="utf-8")
    assert set(sx.read("shelf", unit="paragraph").units.source) == {"Ruth", "Jonah"}
    assert command("fit", "shelf", "--within", "source", "-o", "shelf.csv").returncode == 0
    assert len(pd.read_csv("shelf.csv")) >= 2
    assert command("fit", "shelf", "--by", "source", "--quiet").returncode == 0
    assert sorted(sx.load("shelf.segx").groups.index) == ["Jonah", "Ruth"]
    assert command("app", "--help").returncode == 0


words_and_search()
grid_explorer(several_texts())
topics(values())
files()
print("The program ran to its end.")
