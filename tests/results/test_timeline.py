import numpy as np
import pandas as pd
import pytest

import segexplore as sx
from tests.samples import dated, frame_of

METHODS = [("grid", "smoothed"), ("baseline", "smoothed")]
METHODS += [(method, rule) for method in ("citcc", "trinmf") for rule in ("smoothed", "radius")]


def timeline(corpus, **options):
    return sx.segment_topics(corpus, progress=False, **options)


@pytest.mark.parametrize("method", ["citcc", "trinmf", "grid"])
@pytest.mark.parametrize(
    ("seed", "changes"), list(enumerate([(0.27, 0.62), (0.33, 0.67), (0.18, 0.8), (0.45, 0.7)]))
)
def test_planted_changes_are_found(method, seed, changes):
    segments = timeline(dated(changes, seed=seed), n_topics=1, method=method, seed=seed).segments
    starts = (segments.start - pd.Timestamp("2000-01-01")).dt.days / 1000
    assert len(segments) <= 8
    assert all((starts - change).abs().min() <= 0.02 for change in changes)


@pytest.mark.parametrize(("method", "rule"), METHODS)
def test_untidy_time(method, rule):
    times = [1540] * 30 + [1541, 1542, 1600, None, 1789, 1789] + [1990] * 5
    texts = (
        ["abbey monk"] * 30
        + ["", "king monk", "king crown", "lost", "vote crown", "vote"]
        + ["net vote"] * 5
    )
    shares = np.array([[1, 0, 0]] * 39 + [[0, 1, 0]] * 2)
    with pytest.warns(sx.SegexploreWarning, match="1 document without a date"):
        result = timeline(
            sx.Corpus.from_texts(texts, times=times),
            topics=shares,
            method=method,
            boundary_rule=rule,
        )
    first = result.segments.query("topic == 0")
    assert (first.start.iloc[0].year, first.end.iloc[-1].year) == (1540, 1990)
    assert (first.start.to_numpy()[1:] > first.end.to_numpy()[:-1]).all()
    assert first.n_documents.sum() == 38
    assert result.topics.n_documents.tolist() == [38, 1, 0]
    assert result.scores.shape == (3, 3)
    assert "1 document with no counted word" in repr(result)
    assert frame_of(sx.explore(result))["figures"]["timeline"]["data"]


@pytest.mark.parametrize("times", [None, [1900, 1900]])
def test_a_timeline_needs_two_dates(times):
    with pytest.raises(sx.SegexploreError, match="two dates"):
        timeline(sx.Corpus.from_texts(["whale", "ship"], times=times))


def test_a_word_that_leads_most_topics_names_none():
    subjects = ["oil barrel crude", "bank loan rate", "wheat corn grain"]
    texts = [f"minister minister {subject}" for subject in subjects] * 2
    result = timeline(sx.Corpus.from_texts(texts, times=range(1980, 1986)), topics=[0, 1, 2] * 2)
    assert [words[0] for words in result.topics.words] == ["minister"] * 3
    assert "minister" not in repr(result)
    assert all(word in repr(result) for word in " ".join(subjects).split())


def test_the_same_seed_gives_the_same_timeline_and_resegmenting_keeps_the_topics():
    first = timeline(dated(), n_topics=3)
    assert first == timeline(dated(), n_topics=3)
    changed = first.resegment(topic=1, method="citcc", near="48h", n_segments=2)
    assert changed.topics.equals(first.topics)
    assert changed.settings.method.tolist() == ["grid", "citcc", "grid"]
    assert changed.settings.near[1] == 2


def test_topics_from_other_tools():
    corpus = dated(size=40)
    numbers = np.arange(40) % 2
    forms = [numbers, np.eye(2)[numbers], [[(number, 0.9)] for number in numbers]]
    assert all(
        timeline(corpus, topics=form).documents(1).index.tolist() == list(range(1, 40, 2))
        for form in forms
    )
    with pytest.raises(sx.SegexploreError, match="40 units"):
        timeline(corpus, topics=np.ones((39, 2)))


def test_links_by_a_column_move_the_cut():
    frame = pd.DataFrame(
        {"text": "same words", "time": range(1900, 1960), "place": ["A"] * 20 + ["B"] * 40}
    )
    options = {"n_topics": 1, "n_segments": 2, "method": "citcc", "far": 10**6}
    corpus = sx.Corpus.from_frame(frame)
    links = [sx.Links(column="place", strength=5)]
    assert timeline(corpus, links=links, **options).segments.start[1].year == 1920
    assert timeline(corpus, **options).segments.start[1].year != 1920
    with pytest.raises(sx.SegexploreError, match="does not occur"):
        timeline(corpus, links=[sx.Links(words=[("words", "whale")])], **options)
