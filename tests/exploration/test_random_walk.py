"""A person does things at random in every kind of result, and nothing ever goes wrong.

The events are those that each frame offers, and the results are made from the tables of methods.
So a new event or method joins without being listed, and a kind that no result has fails a test.
"""

import base64
import gzip
import html
import json
import os
import re
import warnings
from collections import Counter
from functools import cache, partial

import numpy as np
import pytest
from matplotlib.text import Text

import segexplore as sx
from segexplore.exploration import events
from segexplore.exploration.actions.history import redone, undone
from segexplore.exploration.resuming import resumed, view_of
from segexplore.figures.printing import printed
from segexplore.results.grid.grid import level_of
from segexplore.results.grid.kinds.one_text import OneText
from segexplore.results.grid.method_table import METHODS
from segexplore.views.exports.figures import scene_named, standalone_figure
from segexplore.views.exports.tables import public_result
from segexplore.views.sidebar.export import downloads_of
from tests.exploration.offers import SCREEN, offers_of
from tests.samples import interviews, planted_study, planted_tokens, subjects

N_STEPS = 120
SEEDS = range(int(os.environ.get("WALKS", 1)))
PYTHON_WORDS = re.compile(r"\bsx\.\w|\b[Cc]orpus\.\w|\w=|\b[a-z]+_[a-z]+\b")


@cache
def play():
    units, _ = planted_tokens(lengths=(14, 10, 20, 12, 16), words=6)
    corpus = sx.Corpus.from_texts(
        [" ".join(unit).replace("common0", "Ann") for unit in units],
        labels=[f"line {number}" for number in range(72)],
        sections=np.repeat(["One", "Two", "Three"], 24),
    )
    speakers = np.repeat(list("ABCDEFGH"), 9)
    speakers[::7] = "A"
    return corpus.with_columns({"who": speakers, "book": np.repeat(list("xyz"), [17, 30, 25])})


def grid_by(method, within, has_main_parts):
    options = {"within": within, "progress": False}
    if METHODS[method].seeks_cuts:
        grid = sx.segment(play(), method=method, **options)
    else:
        grid = sx.segment_at(play(), [9, 14, 24, 44, 60], **options)
    return grid.main_parts() if has_main_parts else grid


def timeline(**options):
    corpus = subjects(n_topics=3, size=90)[0]
    times = ["1900-01-01", *corpus.units.time[1:].astype(str)]
    dated = corpus.with_columns({"time": times, "who": list("AABCD") * 18})
    return sx.segment_topics(dated, n_topics=3, progress=False, **options)


RESULTS = {
    f"{method}-{within}-{has_main_parts}": partial(grid_by, method, within, has_main_parts)
    for method in METHODS
    for within in (None, "book")
    for has_main_parts in (False, True)
} | {
    "values": lambda: sx.segment_by(play(), "who", progress=False),
    "topics": lambda: sx.find_topics(
        interviews().ignore_units(speaker="Q"), n_topics=3, progress=False
    ),
    "timeline": timeline,
    "timeline-citcc": partial(timeline, method="citcc", model="nmf"),
}


def written_in(now):
    texts = [text for remark in now.remarks for text in (remark.name, remark.note) if text]
    return Counter([*texts, *now.bookmark.themes, *(own.key for own in now.bookmark.quotations)])


def findings_of(now):
    """All that Undo restores."""
    result = public_result(now)
    if isinstance(result, sx.Grid):
        fitted = result.coarsen(ratio=1)
        found = [fitted.boundaries.tolist(), fitted.counts.tolist(), now.level.support]
    else:
        table = result.segments if isinstance(result, sx.Timeline) else result.by()
        found = [table.to_json(), [(t.is_hidden, t.support) for t in now.fit.topics]]
    return [result.corpus, now.bookmark.edits, *found]


def labels_of(figure):
    """The names of a figure's rows and strips."""
    layout = figure["layout"]
    axes = [axis for name, axis in layout.items() if name.startswith("yaxis")]
    labels = [label for axis in axes for label in axis.get("ticktext", ())]
    labels += [note["text"] for note in layout.get("annotations", ()) if "xshift" in note]
    # A long name is cut or wrapped to suit the width, so its beginning is compared.
    return Counter(html.unescape(label)[:9] for label in labels)


class Person:
    def __init__(self, name, seed):
        self.random = np.random.default_rng([seed, *name.encode()])
        self.opened = RESULTS[name]()
        self.outer = sx.explore(self.opened)
        self.done = Counter()
        self.log = []

    @property
    def explorer(self):
        return getattr(self.outer, "grid_explorer", None) or self.outer

    def pick(self, options):
        return options[self.random.integers(len(options))]

    def typed(self, name, present):
        now = self.explorer._now
        word = self.pick(now.text.tokens.words)
        place = str(self.pick(now.text.places))
        number = str(self.pick(range(1, 6)))
        sensible = {"text": f"text {len(self.log)}", "name": f"name {len(self.log)}"}
        sensible |= dict.fromkeys(["query", "words"], word)
        sensible |= dict.fromkeys(["first", "last", "places"], place)
        odd = [
            word,
            place,
            f"{word}, {self.pick(now.text.tokens.words)}",
            "",
            "-1",
            "?",
            present or "",
        ]
        return sensible.get(name, number) if self.random.random() < 0.7 else self.pick(odd)

    def frame(self):
        return self.explorer._screen._frame_of(self.explorer._now)

    def act(self):
        explorer = self.explorer
        before = explorer._now
        if hasattr(explorer, "slider") and self.random.random() < 0.06:
            explorer.slider.control.value = self.pick(range(explorer.slider.control.max + 1))
            self.log.append("slider")
            return
        frame = self.frame()
        assert not PYTHON_WORDS.search(" ".join(re.findall('"sx-notice">([^<]*)', frame.html)))
        offers = offers_of(frame, self.typed, self.pick)
        # What has been done least is likeliest, so that rare events get their turn.
        weights = np.array(
            [1 if kind == "OpenPanel" else 1 / (1 + self.done[kind]) ** 2 for kind in offers]
        )
        kind = self.random.choice(list(offers), p=weights / weights.sum())
        event = self.pick(offers[kind])
        self.done[kind] += 1
        self.log.append(event)
        explorer._handle(events.decoded(event), before.stamp, [])
        self.check_event(event, before, explorer._now)

    def check_event(self, event, before, now):
        assert "went wrong" not in now.message.text
        assert not PYTHON_WORDS.search(now.message.text), now.message.text
        removes = (
            event["type"] in ("Write", "Redo", "EditTheme", "RemoveQuotation", "RemoveTheme")
            or event.get("action") == "remove"
        )
        removes |= event["type"] == "NameRange" and len(now.remarks.ranges) == len(
            before.remarks.ranges
        )
        removes |= event["type"] == "Pin" and event["query"] is None
        removes |= event["type"] == "Undo" and "editing the theme" in before.history[-1].what
        lost = written_in(before) - written_in(now)
        assert removes or not lost
        if event["type"] not in ("Undo", "Redo", "EditTheme", "RemoveTheme"):
            assert lost.total() <= 2  # A remark has a name and a note.
        if event["type"] == "Undo":
            assert findings_of(now) == findings_of(before.history[-1].before)
        elif now.history and before.history[-1:] != now.history[-1:] and event["type"] != "Redo":
            earlier = undone(now)
            assert findings_of(earlier) == findings_of(before)
            assert (earlier.remarks, earlier.bookmark) == (before.remarks, before.bookmark)

    def check_state(self):
        now = self.explorer._now
        if now.history:
            again = redone(undone(now))
            assert public_result(again) == public_result(now)
            assert (again.remarks, again.bookmark) == (now.remarks, now.bookmark)
        if hasattr(now, "level"):
            assert np.isin(now.fit.kind.walls, now.level.edges).all()
            assert now.fit.kind.column == now.origin.fit.kind.column

    def check_script(self):
        if not hasattr(self.explorer, "script"):
            return
        names = {"sx": sx, "grid": sx.Grid(self.explorer._now.origin)}
        exec(self.explorer.script, names)
        screen = self.explorer.grid
        assert names["grid"].corpus == screen.corpus
        assert names["grid"].word_clusters.equals(screen.word_clusters)
        assert names["grid"].segments.equals(screen.segments)
        assert names["grid"].clusters.equals(screen.clusters)
        assert set(level_of(names["grid"]).remarks.ranges) == set(level_of(screen).remarks.ranges)

    def check_outputs(self, folder):
        explorer = self.explorer
        now = explorer._now
        (picture,) = self.frame().pictures.values()
        wanted = labels_of(picture.figure(SCREEN._replace(height=1200)))
        assert wanted
        scene = scene_named(now, "figure")
        assert labels_of(standalone_figure(scene, 1000)) == wanted
        on_paper = Counter(text.get_text()[:9] for text in printed(scene).findobj(Text))
        assert not wanted - on_paper
        if "page.html" in downloads_of(now):
            assert labels_of(self.first_figure_of_page()) == wanted
        quotations = public_result(now).quotations.dropna(subset="unit")
        assert all(
            now.text.texts[q.unit][q.start : q.stop] == q.text for q in quotations.itertuples()
        )
        assert explorer._content(self.pick(downloads_of(now)))
        (folder / "work.segx").write_bytes(self.outer._content("result.segx"))
        loaded = sx.explore(folder / "work.segx")._now
        assert public_result(loaded) == public_result(self.outer._now)
        assert loaded.bookmark == self.outer._now.bookmark
        assert loaded.for_saving().bookmark == self.outer._now.for_saving().bookmark

    def first_figure_of_page(self):
        page = self.explorer._content("page.html").decode()
        data = json.loads(
            gzip.decompress(base64.b64decode(re.search('id="data">([^<]*)', page)[1]))
        )
        if "stops" in data:
            scenes = data["stops"][data["firstStop"]]["scenes"][data["picture"]]
        elif data["showsLines"]:
            scenes = data["lines"]
        else:
            scenes = data["scenes"]["all" if data["openTopic"] is None else str(data["openTopic"])]
        return scenes["exported" if data["window"] else "whole"]["figure"]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", RESULTS)
def test_nothing_fails_and_nothing_is_lost(name, seed, tmp_path):
    person = Person(name, seed)
    try:
        with warnings.catch_warnings(action="ignore", category=sx.SegexploreWarning):
            for step in range(1, N_STEPS + 1):
                person.act()
                person.check_state()
                if step % 10 == 0:
                    person.check_script()
                if step % 60 == 0:
                    person.check_outputs(tmp_path)
    except Exception as error:
        error.add_note(f"The last events: {person.log[-6:]}")
        raise
    assert len(person.done) >= 20


def test_every_kind_of_grid_is_walked():
    def with_subclasses(kind):
        return {kind}.union(*map(with_subclasses, kind.__subclasses__()))

    results = [make() for make in RESULTS.values()]
    walked = {type(level_of(grid).fit.kind) for grid in results if isinstance(grid, sx.Grid)}
    assert walked == with_subclasses(OneText)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("reference", ["gold", None])
def test_a_comparison_loses_no_verdict(reference, seed, tmp_path):
    texts, systems = planted_study(3)
    systems["halves"] = lambda units: [len(units) // 2]
    comparison = sx.compare(texts, systems, reference=reference, main_parts=False, progress=False)
    explorer = sx.explore(comparison)
    random = np.random.default_rng(seed)
    done = Counter()

    def pick(options):
        return options[random.integers(len(options))]

    for step in range(1, 2 * N_STEPS):
        before = explorer._now
        offers = offers_of(explorer._screen._frame_of(before), lambda *_: pick(["s1w1", "2"]), pick)
        weights = np.array([1 / (1 + done[kind]) for kind in offers])
        event = pick(offers[random.choice(list(offers), p=weights / weights.sum())])
        done[event["type"]] += 1
        explorer._handle(events.decoded(event), before.stamp, [])
        now = explorer._now
        assert "went wrong" not in (now.inner or now).message.text, event
        assert event["type"] == "Judge" or now.study.verdicts == before.study.verdicts
        if step % 60 == 0:
            (tmp_path / "work.segx").write_bytes(explorer._content("result.segx"))
            assert sx.load(tmp_path / "work.segx") == explorer.comparison
            assert resumed(explorer.comparison, view_of(now)).shown == now.shown
    assert {"Judge", "Step", "OpenText", "OrderTexts"} <= set(done)
