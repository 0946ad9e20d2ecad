"""What a search lets one claim, on screen, in the tables and in the methods paragraph."""

import io

import numpy as np
import pandas as pd
import pytest

import segexplore as sx
from segexplore.exploration import events as ev
from segexplore.methods.intervals import quantiles_of
from segexplore.methods.steps import clearest_steps
from segexplore.views.pictures.look import Size
from segexplore.views.scene import scene_of
from tests.samples import frame_of, send


@pytest.fixture
def explorer():
    """Forty yearly speeches of 500 words. "Harbour" has 5 uses in each, and from 1975 on 20."""
    random = np.random.default_rng(0)
    rows = []
    for year in range(1950, 1990):
        for paragraph in range(5):
            uses = 4 if year >= 1975 else 1
            words = ["harbour"] * uses + [f"w{n}" for n in random.integers(60, size=100 - uses)]
            rows.append((" ".join(words), f"{year}-03-01", str(year), "ab"[year % 2], paragraph))
    frame = pd.DataFrame(rows, columns=["text", "time", "section", "party", "paragraph"])
    corpus = sx.Corpus.from_frame(frame, language="english")
    return sx.explore(sx.segment_topics(corpus, n_topics=2, progress=False))


def test_a_rate_names_its_query_its_years_and_its_change(explorer):
    explorer.find("1960-1989")
    explorer.find("harbour")
    said = " ".join(frame_of(explorer)["html"].split())
    assert "“harbour” per 10,000 words, 1960-03-01 – 1989-03-01: <b>250.0</b>" in said
    assert "from 30 samples" in said
    assert "from 100.0 to 400.0 (likely between 1974-03-01 and 1975-03-01)" in said
    explorer.find("1950 to 1974")
    assert "No change over time stands out" in frame_of(explorer)["html"]


def test_the_tables_and_the_methods_hold_what_the_sentence_says(explorer):
    explorer.pin("Ports", "harbour")
    explorer.find("1960-1989")
    send(explorer, ev.SplitBy("party"))
    table = pd.read_csv(io.BytesIO(explorer._content("rates.csv")))
    assert table["occurrences per 10,000 words"][:2].tolist() == [240, 260]
    assert table["ratio to the next row"][0] == pytest.approx(240 / 260)
    assert table["the change likely came by"][2] == "1975-03-01"
    methods = explorer._content("methods.txt").decode()
    for fact in ("“harbour” (Ports)", "“party”", "jackknife", "1960-03-01 – 1989-03-01"):
        assert fact in methods


def test_a_point_of_a_line_opens_the_matches_that_it_counts(explorer):
    explorer.pin("Ports", "harbour")
    send(explorer, ev.SplitBy("party"))
    send(explorer, ev.ShowLines(True))
    traces = scene_of(explorer._now).picture.figure(Size(900, 500))["data"]
    marks = [trace for trace in traces if "meta" in trace][-1]
    fields = dict(zip(marks["meta"]["fields"], marks["customdata"][-1], strict=True))
    send(explorer, ev.decoded({"type": marks["meta"]["event"], **fields}))
    html = frame_of(explorer)["html"]
    assert "Only b" in html
    assert "“harbour” occurs 220 times here" in html


def steps_in(factor, raised, n_runs=200):
    """Bursty counts in 60 samples that grow forty times longer. Some have a higher rate."""
    random = np.random.default_rng(0)
    sizes = np.geomspace(500, 20_000, 60)
    for _ in range(n_runs):
        rates = 0.002 * random.gamma(4, 1 / 4, 60)
        rates[raised] *= factor
        yield clearest_steps(quantiles_of(random.poisson(rates * sizes), sizes), np.arange(60))


def test_a_steady_rate_seldom_has_a_step():
    assert np.mean([bool(steps) for steps in steps_in(1, slice(0))]) <= 0.04


@pytest.mark.parametrize("places", [(36,), (24, 36)])
def test_real_steps_lie_in_their_ranges(places):
    is_held = [
        len(steps) == len(places)
        and all(step.least <= place <= step.most for step, place in zip(steps, places, strict=True))
        for steps in steps_in(5, slice(*(*places, None)[:2]))
    ]
    assert np.mean(is_held) >= 0.85


def test_a_concordance_of_one_value_says_so(explorer):
    for event in (ev.SplitBy("party"), ev.LookUp("harbour", None, "b"), ev.OpenPanel("export")):
        send(explorer, event)
    assert "the 220 matches that Read lists, of b only" in frame_of(explorer)["html"]
    table = pd.read_csv(io.BytesIO(explorer._content("concordance.csv")))
    assert set(table["split by party"]) == {"b"}


def test_years_that_stand_in_the_text_are_found_and_not_zoomed_to():
    texts = [f"The ferry of 1941-1945 carried sack {number}." for number in range(40)]
    times = [f"{1930 + number}-01-01" for number in range(40)]
    corpus = sx.Corpus.from_texts(texts, times=times, language="english")
    explorer = sx.explore(sx.segment_topics(corpus, n_topics=1, progress=False))
    explorer.find("1941-1945")
    assert "“1941-1945” occurs 40 times" in frame_of(explorer)["html"]
