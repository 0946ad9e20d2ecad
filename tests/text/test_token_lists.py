"""Token lists as people give them."""

from itertools import repeat

from segexplore.text.limits import UNITS, WORDS
from segexplore.text.units import columns


def test_a_unit_with_more_tokens_than_a_corpus_may_have_units_is_taken_whole(monkeypatch):
    monkeypatch.setattr(columns, "WORDS", WORDS._replace(bytes_each=1))
    length = UNITS.ceiling + 5
    (tokens,) = columns.as_token_lists([repeat("word", length)])
    assert len(tokens) == length
