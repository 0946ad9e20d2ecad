"""Finding topics, working with them, and claiming no more than the dates show."""

import numpy as np
import pandas as pd
import pytest

import segexplore as sx
from segexplore.exploration import events
from segexplore.methods.topics import scores
from segexplore.text import sentence_model
from segexplore.views.exports.tables import tables_of
from segexplore.views.sidebar.vocabulary import vocabulary_view
from tests.samples import dated, frame_of, subjects

MODEL = "Xenova/all-MiniLM-L6-v2"


def timeline(corpus, **options):
    return sx.segment_topics(corpus, progress=False, **options)


def purity(result, truth):
    return pd.crosstab(result.doc_topics.idxmax(axis=1), truth).max(axis=1).sum() / len(truth)


@pytest.fixture(scope="module")
def four():
    return timeline(subjects()[0])


@pytest.mark.parametrize("model", ["auto", "nmf", "lda"])
@pytest.mark.parametrize("count", [1, 3, 6])
def test_planted_topics_and_their_number_are_found(model, count):
    corpus, truth = subjects(count)
    result = timeline(corpus, model=model)
    assert result.n_topics == count
    assert purity(result, truth) > 0.8
    assert result.doc_topics.sum(axis=1).to_numpy() == pytest.approx(1, abs=1e-5)


def test_fewer_topics_than_were_asked_for_are_announced():
    corpus = sx.Corpus.from_texts(
        ["oil barrel crude", "wheat corn grain"] * 20, times=range(1900, 1940)
    )
    with pytest.warns(sx.SegexploreWarning, match="Only 2 of the 5"):
        result = timeline(corpus, n_topics=5)
    assert "Only 2 of the 5" in frame_of(sx.explore(result))["html"]


def test_a_topic_is_named_by_its_phrases_and_not_by_vague_words():
    texts = [
        "They said health care is likewise dear. Doctors get paid.",
        "The crude oil price fell.",
    ]
    result = timeline(sx.Corpus.from_texts(texts * 9, times=range(1900, 1918)), topics=[0, 1] * 9)
    assert not {"said", "likewise", "get"} & set(result.topics.label[0].split(", "))
    assert not {"said", "likewise", "get"} & set(result.segments.keywords[0][:4])
    assert result.topics.label[1].startswith("crude oil")


@pytest.mark.parametrize("copies", [1, 5])
def test_random_dates_give_no_periods(copies):
    samples = [subjects(6, copies=copies, seed=seed) for seed in range(10)]
    results = [timeline(corpus, topics=truth) for corpus, truth in samples]
    assert sum(result.segments.query("segment == 1").topic.size for result in results) <= 3
    assert "no change" in frame_of(sx.explore(results[0]))["html"]
    assert "always cuts" in frame_of(sx.explore(results[0].resegment(method="baseline")))["html"]


def test_a_planted_change_gets_one_cut_even_among_copies():
    texts = ["oil barrel crude price tanker"] * 100 + ["wheat corn grain price harvest"] * 100
    result = timeline(sx.Corpus.from_texts(texts, times=range(1800, 2000)), n_topics=1)
    assert result.segments.start.dt.year.tolist() == [1800, 1900]
    assert len(timeline(dated(), n_topics=1).segments) == 3


@pytest.mark.parametrize("method", ["citcc", "trinmf"])
def test_only_the_constraints_find_a_weak_change_under_two_strong_subjects(method):
    """Left free, the documents cluster by subject. A lull in the dates marks the change."""
    random = np.random.default_rng(0)
    days = np.r_[0:130, 170:340]
    units = [
        [f"subject{own}w{word}" for word in random.integers(8, size=14)]
        + [f"era{day > 130}w{word}" for word in random.integers(60, size=1)]
        for day, own in zip(days, random.integers(2, size=300), strict=True)
    ]
    corpus = sx.Corpus.from_tokens(units, times=np.datetime64("2000-01-01") + days)

    def n_found(weight):
        options = {"method": method, "n_segments": 2, "n_topics": 1, "weight": weight}
        sizes = [
            timeline(corpus, seed=seed, **options).segments.n_documents[0] for seed in range(5)
        ]
        return sum(abs(size - 130) <= 2 for size in sizes)

    assert n_found(50) >= 4
    assert n_found(0) <= 1


def test_missing_every_boundary_is_no_better_than_any_cut():
    visual = np.array([0.3])
    none = np.array([])
    assert scores.alignment(visual, none, none) == pytest.approx(0.7)


def test_merging_shares_and_stability(four, tmp_path):
    merged = four.with_names(topics={3: "Last", 2: "Kept"}).merge(3, 1)
    assert merged.topics.name.tolist() == ["", "Last", "Kept"]
    assert merged.doc_topics[1].to_numpy() == pytest.approx(
        four.doc_topics[[1, 3]].sum(axis=1), abs=1e-6
    )
    assert set(merged.documents(1).index) == {*four.documents(1).index, *four.documents(3).index}
    assert merged.shares("Y").index.astype(str).tolist() == ["2020", "2021", "2022"]
    assert merged.shares().sum(axis=1).to_numpy() == pytest.approx(1, abs=1e-5)
    tested = merged.with_stability(n_refits=2, progress=False)
    assert tested.topics.support.min() > 0.9
    assert (
        timeline(subjects(1)[0], n_topics=8)
        .with_stability(n_refits=2, progress=False)
        .topics.support.median()
        < 0.7
    )
    loaded = sx.load(tested.save(tmp_path / "a.segx"))
    assert loaded == tested
    assert loaded.doc_topics.equals(tested.doc_topics)
    with pytest.raises(sx.SegexploreError, match="two different"):
        four.merge(1, 1)
    with pytest.raises(sx.SegexploreError, match="freq"):
        four.shares("often")


def test_names_pass_through_merging_hiding_refitting_and_undoing(four):
    explorer = sx.explore(four.with_names(topics={0: "A", 1: "B", 3: "D"}))
    for event in (events.MergeTopics(0, "1"), events.HideTopic(2)):
        explorer._handle(event, explorer._now.stamp, [])
    assert explorer.timeline.topics.name.tolist() == ["A", "", "D"]
    assert explorer._now.topics_in_view == [0, 1]
    explorer.ignore("t0w0")
    explorer.refit()
    assert "t0w0" not in {word for words in explorer.timeline.topics.words for word in words}
    assert set(explorer.timeline.topics.name) == {"A", "B", "D", ""}
    for _ in range(4):
        explorer.undo()
    assert explorer.timeline.topics.name.tolist() == ["A", "B", "", "D"]
    table = tables_of(explorer._now)["documents"]()
    assert table.topic.tolist() == four.doc_topics.idxmax(axis=1).tolist()
    assert table.segment.notna().all()


def drawn(corpus, **options):
    frame = frame_of(sx.explore(timeline(corpus, **options)), size=(700, 470))
    words = frame["figures"]["timeline"]["data"][-1]
    return (
        words["text"],
        np.array(words["x"]) / frame["figures"]["timeline"]["layout"]["xaxis"]["range"][1],
        frame["html"],
    )


@pytest.mark.parametrize("year", [1900, 1970, 9999])
def test_a_placeholder_date_is_named_and_leaves_the_picture_alone(year):
    units = subjects()[0].units
    times = [f"{year}-01-01", *units.time[1:].astype(str)]
    words, _, html = drawn(sx.Corpus.from_texts(units.text, times=times), n_topics=4)
    assert len(words) >= 0.8 * len(
        drawn(sx.Corpus.from_texts(units.text, times=units.time), n_topics=4)[0]
    )
    assert str(year) in html


def test_no_keyword_stands_in_a_gap():
    units = subjects()[0].units
    years = np.repeat([1990, 1991, 2005, 2020], 100)
    words, places, _ = drawn(sx.Corpus.from_texts(units.text, times=years.tolist()), n_topics=4)
    assert words
    assert np.abs(1990 + 30 * places[:, None] - np.unique(years)).min(axis=1).max() < 2.5


def test_a_named_model_finds_topics_by_meaning_and_encodes_nothing_twice():
    food = [
        "The soup needs salt",
        "Bake bread slowly",
        "Fry onions in butter",
        "Dinner was delicious",
    ]
    space = [
        "Rockets reach orbit",
        "A comet passed Jupiter",
        "Astronauts left the moon",
        "Distant galaxies shine",
    ]
    corpus = sx.Corpus.from_texts(food + space, times=range(2000, 2008))
    stages = []
    for _ in range(2):
        stages.clear()
        result = sx.segment_topics(
            corpus, n_topics=2, embeddings=MODEL, progress=lambda _, stage: stages.append(stage)
        )
    assert result.doc_topics.idxmax(axis=1).tolist() == [0] * 4 + [1] * 4
    assert "Reading with the model" not in stages
    folder = sentence_model.folder_of(MODEL)
    grid = sx.segment(
        sx.Corpus.from_texts(food + space), embeddings=folder, n_segments=2, progress=False
    )
    assert grid.boundaries.tolist() == [4]


def test_a_model_that_cannot_be_had_fails_clearly(four, tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(sx.SegexploreError, match="Check the network"):
        timeline(four.corpus, embeddings="some/model")
    with pytest.raises(sx.SegexploreError, match=r"needs tokenizer\.json"):
        timeline(four.corpus, embeddings=tmp_path)


@pytest.mark.parametrize("seed", range(4))
def test_no_sequence_of_work_on_topics_loses_a_name(four, seed, tmp_path):
    random = np.random.default_rng(seed)
    explorer = sx.explore(four)
    written = set()
    for step in range(20):
        now = explorer._now
        topic, other = random.integers(len(now.fit.topics), size=2).tolist()
        choices = [
            events.Write("topic", topic, topic + 1, "name", f"name {step}"),
            events.MergeTopics(topic, str(other)),
            events.HideTopic(topic),
            events.EditWords("ignore", f"common{step}"),
            events.Refit(),
            events.Undo(),
        ]
        event = choices[random.choice(6, p=[0.3, 0.15, 0.1, 0.1, 0.15, 0.2])]
        if isinstance(event, events.Write):
            written = written - {now.fit.remark(topic).name} | {event.text}
        explorer._handle(event, now.stamp, [])
        assert "went wrong" not in explorer._now.message.text
        assert {remark.name for remark in explorer._now.remarks} == written
    reopened = sx.explore(explorer.timeline.save(tmp_path / "a.segx"))
    assert {remark.name for remark in reopened._now.remarks} == written


@pytest.mark.parametrize("is_given", [False, True])
def test_a_refit_says_truly_whether_merges_are_gone(is_given):
    corpus, truth = subjects()
    explorer = sx.explore(timeline(corpus, topics=truth if is_given else None).merge(0, 1))
    assert ("come apart" in vocabulary_view(explorer._now)) != is_given
    explorer.refit()
    assert "come apart" not in vocabulary_view(explorer._now)
    assert explorer.timeline.n_topics == (3 if is_given else 4)
    assert ("none is merged" in explorer._now.message.text) != is_given
