import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import segexplore as sx

WORDS = st.sampled_from(["ab", "Ab", "abc", "bc", "the", "é", "Éb", "c1"])
GAPS = st.sampled_from([" ", ", ", ". ", "—", " (", "\n", "'"])
TEXTS = st.lists(
    st.lists(st.tuples(WORDS, GAPS), max_size=12).map(lambda t: "".join(map("".join, t))),
    min_size=1,
)
PHRASES = st.lists(
    st.lists(WORDS | st.sampled_from(["a*", "*c", "a*c"]), min_size=1, max_size=3),
    min_size=1,
    max_size=3,
)


@given(TEXTS, PHRASES)
def test_search_agrees_with_a_regular_expression(texts, phrases):
    longest_first = sorted(phrases, key=len, reverse=True)
    pattern = "|".join(r"\W+".join(words).replace("*", r"\w*") for words in longest_first)
    expected = [
        (unit, match[0])
        for unit, text in enumerate(texts)
        for match in re.finditer(rf"(?i)\b(?:{pattern})\b", text)
    ]
    found = sx.Corpus.from_texts(texts).search(
        " | ".join(f'"{" ".join(words)}"' for words in phrases)
    )
    assert list(zip(found.unit, found.match, strict=True)) == expected


def test_phrases_inflections_and_stop_words(bible):
    assert len(bible.search("Holy Ghost")) == 90
    assert set(bible.containing("kingdom of heaven").units.section) == {"Matthew"}
    assert {"believeth", "believest", "believed"} <= set(bible.search("believe").match)
    assert set(bible.search('"believe"').match.str.lower()) == {"believe"}
    assert bible.search("in the beginning").iloc[0].tolist()[:4] == [
        0,
        "Genesis 1:1",
        "",
        "In the beginning",
    ]
    with pytest.raises(sx.SegexploreError, match="no letters"):
        bible.search(" | ")


def test_any_run_of_chinese_is_found_and_can_be_joined():
    corpus = sx.Corpus.from_texts(["那孫悟空道：我是孫悟空。"], language="zh")
    assert corpus.search("孫悟空").match.tolist() == ["孫悟空"] * 2
    assert corpus.join_phrase("孫悟空").tokens(0).count("孫悟空") == 2


def test_early_modern_english_and_what_is_no_word():
    corpus = sx.Corpus.from_texts(
        [
            "believe believeth believest",
            "Th' teeth of Elizabeth's forest (Applause.) a@b.org",
            "lov'd loved",
        ]
    )
    assert [corpus.tokens(n) for n in range(3)] == [
        ["believ"] * 3,
        ["teeth", "elizabeth", "forest"],
        ["love"] * 2,
    ]
    assert len(corpus.search("applause")) == 1


def test_languages_by_name_or_code():
    names = [
        sx.Corpus.from_texts(["x"], language=name).language
        for name in ("de", "pt-BR", "Français", "grc", "deu")
    ]
    assert names == ["german", "portuguese", "french", "ancient greek", "german"]
    with pytest.warns(sx.SegexploreWarning, match="unknown"):
        sx.Corpus.from_texts(["x"], language="qqqq")
    assert "corpus.ignore('yr'" in repr(sx.Corpus.from_texts(["yr afon yr haul"], language="welsh"))


def test_names_phrases_and_dictionary_forms(bible):
    corpus = sx.Corpus.from_texts(
        ["Then Flask met Mr. Darcy and Flask's dog.", "Dogs saw Flask, Flask and a flask."]
    )
    assert corpus.names.word.tolist() == ["Flask", "Mr", "Darcy"]
    assert corpus.ignore_names(keep=["Darcy"]).tokens(0) == ["met", "darci", "dog"]
    assert "flask" in corpus.ignore_names().tokens(1)
    assert "Holy Ghost" in bible.between("Matthew", "Acts").join_phrases().vocabulary.word.tolist()
    latin = ["Rex regem regis amat"]
    assert (
        sx.Corpus.from_texts(latin, language="la", lemmas="auto")
        == sx.Corpus.from_texts(latin, language="la").with_lemmas()
    )
    assert sx.Corpus.from_texts(["The mice went"], lemmas="auto").tokens(0) == ["mouse", "go"]


def test_a_trend_counts_per_part_and_value():
    corpus = sx.Corpus.from_texts(["war and peace", "war, war", "no"], times=[1990, 1990, 1991])
    table = sx.trend(corpus.with_columns({"party": ["A", None, "A"]}), {"war": "war"}, by="party")
    assert table[["part", "count", "words"]].to_numpy().tolist() == [
        ["1990", 1, 3],
        ["1990", 2, 2],
        ["1991", 0, 1],
    ]
    assert table.rate[1] == 10_000


def test_a_phrase_runs_over_the_lines_of_a_speech_but_not_into_the_next(tmp_path):
    play = "HAMLET: Let me see. Alas, poor\nYorick! I knew him.\n\nHORATIO: Even so.\n\n" * 3
    (tmp_path / "play.txt").write_text(play)
    for unit in ("line", "sentence"):
        corpus = sx.read(tmp_path / "play.txt", unit=unit, language="english")
        assert corpus.search("poor Yorick I knew").match.tolist() == ["poor Yorick! I knew"] * 3
        assert corpus.search("him even").empty


@pytest.mark.parametrize(
    ("query", "matches"),
    [
        ("child", ["child", "Children"]),
        ('child -"children"', ["child"]),
        ("evening", ["evening", "evenings"]),
        ("#harbour", ["#harbour"]),
        ("C++", ["C++"]),
        ("US", ["US"]),
        ("child OR harbour", ["child", "Children", "harbour", "harbour"]),
        ("wom?n", ["woman", "women"]),
        ("the child?", ["The child"]),
    ],
)
def test_a_query_finds_what_was_meant(query, matches):
    texts = [
        "The child came. Children play in the evening, even on cold evenings.",
        "A woman and two women met us at the harbour. #harbour",
        "They write C and C++ in the US now. ",
    ]
    assert sx.Corpus.from_texts(texts, language="english").search(query).match.tolist() == matches


def test_an_operator_that_is_not_understood_gets_a_hint():
    with pytest.warns(sx.SegexploreWarning, match="“AND” is no operator"):
        sx.Corpus.from_texts(["War and peace."], language="english").search("war AND peace")


def test_a_name_is_no_form_of_the_word_that_has_its_stem():
    corpus = sx.Corpus.from_texts(
        ["She rose and went to Rosings.", "The roses at Rosings were out.", "Tweeted? We tweet."],
        language="english",
    )
    assert corpus.search("Rosings").match.tolist() == ["Rosings", "Rosings"]
    assert "Rosings" not in corpus.search("roses").match.tolist()
    assert corpus.search("tweet").match.tolist() == ["Tweeted", "tweet"]
