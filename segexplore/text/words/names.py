"""Proper names: the words that have a capital in the middle of a sentence, and seldom lack it."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from segexplore.errors import SegexploreError
from segexplore.text.tokenized import TokenizedText
from segexplore.text.words.analyzer import dictionary
from segexplore.text.words.boundaries import fold
from segexplore.text.words.tokens import IGNORED, TokenTable

_MORE_OFTEN = 3  # A name has a capital this many times as often as it has none.
_TITLES = {"mr", "mrs", "ms", "dr", "st", "m", "mme", "sr", "sra"}
_GERMAN_ARTICLE = re.compile(
    r"d(?:er|ie|as|en|em|es)|(?:[kmsd]?ein|ihr|dies|jed)(?:e[mnrs]?)?|[aiz]u?[mr]|vom|beim|ins"
)


def names_table(text: TokenizedText) -> pd.DataFrame:
    is_name = _name_tokens(text)
    tokens = text.tokens
    words = pd.Series(
        list(map(_bare, tokens.spellings[tokens.spelling_ids[is_name]])), dtype=object
    )
    names = words.groupby(words.map(fold), sort=False).agg(
        word=lambda spellings: spellings.mode()[0], count="size"
    )
    return names.sort_values("count", ascending=False, kind="stable", ignore_index=True)


def without_names(text: TokenizedText, kept: Sequence[str]) -> TokenTable:
    """Only the tokens with a capital go, so "Flask" does and "flask" stays."""
    tokens = text.tokens
    is_name = _name_tokens(text)
    if not any(map(str.istitle, tokens.spellings)):
        raise SegexploreError(
            "Names are told by their capitals, and this text has none. Ignore them one by one."
        )
    keys = {fold(_bare(word)) for word in kept}
    is_kept = np.array([fold(_bare(spelling)) in keys for spelling in tokens.spellings], dtype=bool)
    return tokens.relabelled(
        tokens.terms, np.where(is_name & ~is_kept[tokens.spelling_ids], IGNORED, tokens.term_ids)
    )


def _bare(spelling: str) -> str:
    return re.sub(r"['’](?:s|\w*[ıiuü]n|\w{0,2}[ae]n?)$", "", spelling)


def _name_tokens(text: TokenizedText) -> np.ndarray:
    tokens = text.tokens
    word_of, words = pd.factorize(
        np.array([fold(_bare(s)) for s in tokens.spellings], dtype=object)
    )
    ids = word_of[tokens.spelling_ids]
    size = len(words)
    has_capital = np.array([s[:1].isupper() for s in tokens.spellings], dtype=bool)[
        tokens.spelling_ids
    ]
    capitals = np.flatnonzero(has_capital & (tokens.term_ids >= 0))
    gaps = np.array(text.gaps_before(capitals), dtype=object)
    after_title = np.isin(words, list(_TITLES))[ids[capitals - 1]] & (gaps == ". ")
    # A line or a title in capitals says nothing.
    is_shouted = np.array([s.isupper() for s in tokens.spellings], dtype=bool)[tokens.spelling_ids]
    is_inside = (after_title | (gaps == " ") | (gaps == ", ")) & ~(
        is_shouted[capitals] & is_shouted[capitals - 1]
    )
    inside = np.bincount(ids[capitals[is_inside]], minlength=size)
    is_name = (inside > 0) & (
        inside >= _MORE_OFTEN * np.bincount(ids[~has_capital], minlength=size)
    )
    if text.analyzer.language == "german" and (look_up := dictionary("german")):
        # Every noun has a capital there, but names take no article.
        is_article = np.array([bool(_GERMAN_ARTICLE.fullmatch(word)) for word in words], dtype=bool)
        with_article = np.bincount(ids[capitals[is_article[ids[capitals - 1]]]], minlength=size)
        is_unknown = np.array([look_up(word.title()) is None for word in words], dtype=bool)
        is_name &= (with_article <= 0.15 * inside) & (inside >= np.where(is_unknown, 2, 12))
    return has_capital & (tokens.term_ids >= 0) & is_name[ids]
