"""Floors under the tuned constants, on packaged texts. The benchmarks measure far more.

Each floor lies a little below what was measured, so a careless change of a constant fails here.
"""

import numpy as np
from sklearn.metrics import normalized_mutual_info_score

import segexplore as sx

BOOKS = ["Leviticus", "Proverbs", "Joshua", "Romans", "Ezekiel", "Mark"]


def spliced(bible, random):
    """Ten short passages from different books, and the cuts between them."""
    passages = []
    for number in range(10):
        verses = bible.between(BOOKS[number % len(BOOKS)]).units.text
        start = random.integers(len(verses) - 20)
        passages.append(verses[start : start + random.integers(6, 16)].tolist())
    cuts = np.cumsum([len(passage) for passage in passages])[:-1]
    return sx.Corpus.from_texts([verse for passage in passages for verse in passage]), cuts


def test_the_search_gains_as_much_as_it_did(genesis):
    assert genesis.null_cost - genesis.cost > 6080


def test_cohesion_finds_spliced_passages(bible):
    random = np.random.default_rng(0)
    errors = []
    for _ in range(12):
        corpus, cuts = spliced(bible, random)
        errors.append(sx.evaluate(sx.segment(corpus, method="cohesion", progress=False), cuts).pk)
    assert np.mean(errors) < 0.15


def test_main_parts_are_few_and_find_where_one_book_ends(bible):
    corpus = sx.Corpus.concat({book: bible.between(book) for book in BOOKS[:4]})
    parts = sx.segment(corpus, progress=False).main_parts()
    assert parts.n_segments <= 12
    assert sx.evaluate(parts, tolerance=len(corpus) // 100).recall > 0.6


def test_topics_tell_books_apart(bible):
    units = sx.Corpus.concat({book: bible.between(book) for book in BOOKS}).units
    passages = units.groupby([units.source, units.index // 10]).text.agg(" ".join).reset_index()
    corpus = sx.Corpus.from_frame(
        passages.assign(time=1000 + passages.index)[["text", "time", "source"]]
    )
    topics = sx.segment_topics(corpus, n_topics=6, progress=False).doc_topics.idxmax(axis=1)
    assert normalized_mutual_info_score(corpus.units.source, topics) > 0.72
