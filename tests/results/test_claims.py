"""Samples, intervals, the start of a period, style and chapters."""

import io
import re

import numpy as np
import pandas as pd
import pytest

import segexplore as sx
from benchmarks.claims import speeches
from segexplore.exploration import events
from segexplore.methods.intervals import rate_interval
from segexplore.text.corpus import text_of
from segexplore.text.units.samples import samples_of
from segexplore.views.pictures import rate_lines
from tests.samples import frame_of, send


def changing(strength, seed=0):
    shares = np.ones((40, 200))
    shares[25:, :30] += strength
    return speeches(np.random.default_rng(seed), shares / shares.sum(axis=1, keepdims=True), 100)


def timeline_of(corpus, **options):
    return sx.segment_topics(corpus, topics=[0] * len(corpus), progress=False, **options)


def test_paragraphs_of_one_speech_are_not_taken_for_independent_evidence():
    timelines = [timeline_of(changing(0, seed)) for seed in range(5)]
    assert [len(timeline.segments) for timeline in timelines] == [1] * 5
    assert "Each section was taken as one independent sample" in timelines[0].methods_record()


def test_the_sample_can_be_corrected_and_is_saved(tmp_path):
    timeline = sx.load(timeline_of(changing(0), sample="label").save(tmp_path / "a.segx"))
    assert timeline.resegment(seed=1).settings["sample"][0] == "value of “label”"
    with pytest.raises(sx.SegexploreError, match="party"):
        timeline_of(changing(0), sample="party")


def test_a_planted_change_is_dated_and_its_words_are_named():
    timeline = timeline_of(changing(4))
    start = timeline.explain_cut(0, 1)
    assert timeline.segments.start[1] == pd.Timestamp("1975")
    assert pd.Timestamp("1972") <= start.earliest < pd.Timestamp("1975") <= start.latest
    assert start.support > 0.8
    assert all(int(word[1:]) < 30 for word in start.words.word[:5])
    assert start.before.time.max() < pd.Timestamp("1975") <= start.after.time.min()
    with pytest.raises(sx.SegexploreError, match="first period"):
        timeline.explain_cut(0, 0)


def test_intervals_hold_the_truth_about_as_often_as_they_say():
    random = np.random.default_rng(0)
    holds = []
    for _ in range(1000):
        sizes = random.integers(200, 2000, 20)
        low, high = rate_interval(random.poisson(sizes * random.gamma(1, 0.01, 20)), sizes)
        holds.append(low <= 0.01 <= high)
    assert 0.9 <= np.mean(holds) <= 0.98


def test_a_trend_has_the_parts_that_were_asked_for_and_no_interval_from_few_samples():
    corpus = changing(4)
    decades = sx.trend(corpus, {"w": "w1"}, parts="10Y")
    assert decades.part.tolist() == ["1950", "1960", "1970", "1980"]
    assert ((decades.low < decades.rate) & (decades.rate < decades.high)).all()
    assert sx.trend(corpus, {"w": "w1"}, parts=1)["count"].tolist() == [decades["count"].sum()]
    assert sx.trend(corpus, {"w": "w1"}, parts="Y").low.isna().all()


def test_the_chart_shows_the_numbers_of_the_trend():
    corpus = changing(4)
    explorer = sx.explore(timeline_of(corpus))
    now = explorer._now.with_bookmark(themes=(("w", "w1"),))
    point = rate_lines.lines_view(now, ()).charts[0].lines[0].points[0]
    row = sx.trend(
        corpus[point.first : point.last + 1], {"w": "w1"}, parts=1, sample="section"
    ).iloc[0]
    assert (point.rate, point.low, point.high) == pytest.approx((row.rate, row.low, row.high))
    figure = explorer.timeline.plot(lines=True, themes={"w": "w1"})
    assert any("per 10,000 words" in text.get_text() for text in figure.texts)


def test_with_three_samples_a_side_p_is_never_below_a_tenth():
    texts = [f"{'whale' if n < 30 else 'ship'} sea" for n in range(60)]
    frame = pd.DataFrame(
        {
            "text": texts,
            "section": [f"s{n // 10}" for n in range(60)],
            "side": ["a"] * 30 + ["b"] * 30,
        }
    )
    table = sx.Corpus.from_frame(frame, text="text", language="english").keyness("side", "a")
    assert table.p.min() == pytest.approx(0.1)
    assert (table.word[0], table.spread[0], table.attrs["sample"]) == ("whale", 1, "section")


def test_a_speakers_samples_are_speeches():
    speakers = ["a", "b", "c", "b", "c", "b", "c"] * 12
    texts = ["lord sea" if speaker == "a" else "ship sea" for speaker in speakers]
    corpus = sx.Corpus.from_frame(
        pd.DataFrame({"text": texts, "speaker": speakers}), text="text", language="english"
    )
    table = corpus.keyness("speaker", "a")
    assert (table.word[0], table.attrs["sample"]) == ("lord", "speech")
    assert table.p[0] < 0.001


def test_style_counts_the_commonest_spellings_with_the_stop_words(tmp_path):
    corpus = sx.Corpus.from_texts(
        ["The whales and the whale, 1 1 1.", "And the whales swam."], language="english"
    )
    counted = corpus.commonest(3)
    assert dict(counted.vocabulary[["term", "count"]].to_numpy()) == {
        "the": 3,
        "and": 2,
        "whales": 2,
    }
    grid = sx.segment_at(counted, [1], progress=False)
    assert sx.load(grid.save(tmp_path / "a.segx")).corpus == counted


def test_a_transcripts_segments_become_chapters_and_never_replace_it(tmp_path):
    cues = [
        f"00:0{n}:10.000 --> 00:0{n}:20.000\nThe {word} is here."
        for n, word in enumerate(["whale", "whale", "ship", "ship"])
    ]
    (tmp_path / "talk.vtt").write_text("WEBVTT\n\n" + "\n\n".join(cues))
    grid = sx.segment_at(sx.read(tmp_path / "talk.vtt", language="english"), [2], progress=False)
    grid = grid.with_names(segments={0: "Whales <b>", 1: "Ships"})
    assert (
        grid.to_chapters(tmp_path / "a.txt").read_text("utf-8")
        == "00:00:00 – Whales <b>\n00:02:10 – Ships\n"
    )
    assert (
        "00:00:10.000 --> 00:02:10.000\nWhales &lt;b&gt;"
        in grid.to_chapters(tmp_path / "a.vtt").read_text()
    )
    with pytest.raises(sx.SegexploreError, match="not replaced"):
        grid.to_chapters(tmp_path / "talk.vtt")


def test_verses_are_no_time_codes(bible, tmp_path):
    grid = sx.segment_at(bible.between("Ruth"), [22], progress=False)
    assert grid.to_chapters(tmp_path / "a.txt").read_text("utf-8").startswith("Ruth 1:1 – ")
    with pytest.raises(sx.SegexploreError, match="time codes"):
        grid.to_chapters(tmp_path / "a.vtt")


def test_a_party_has_no_point_where_it_did_not_speak_and_a_ratio_says_if_two_differ():
    years = np.repeat(np.arange(1950, 1998), 2)
    is_left = (years - 1950) // 8 % 2 == 0
    tokens = [["health"] * (6 if left else 2) + ["other"] * 20 for left in is_left]
    corpus = sx.Corpus.from_tokens(tokens, times=years, sections=years)
    corpus = corpus.with_columns({"party": np.where(is_left, "Left", "Right")})
    explorer = sx.explore(sx.segment_topics(corpus, topics=[0] * len(corpus), progress=False))
    explorer.pin("health", "health")
    send(explorer, events.SplitBy("party"))
    lines = pd.read_csv(io.BytesIO(explorer._content("lines.csv"))).query("line == 'Left'")
    assert lines[["first date", "last date"]].values.tolist() == [
        [1950, 1957],
        [1966, 1973],
        [1982, 1989],
    ]
    explorer.find("health")
    assert re.search(r"is 2.54 times .*differ beyond chance", frame_of(explorer)["html"])


def test_front_matter_is_one_sample():
    sections = [None] * 5 + [f"Chapter {number // 3}" for number in range(18)]
    corpus = sx.Corpus.from_texts(["apples and pears"] * 23, sections=sections)
    assert samples_of(text_of(corpus)).codes.max() + 1 == 7
