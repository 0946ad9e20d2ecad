"""What is counted, and the edits that change it."""

from typing import Any

import numpy as np
from markupsafe import Markup

from segexplore.exploration.state import Exploration
from segexplore.results.topics.topic_set import TopicSet
from segexplore.text.corpus import Corpus, text_of
from segexplore.text.words.analyzer import dictionary
from segexplore.text.words.tokens import IGNORED, TokenTable
from segexplore.views.templating import render

_SHOWN = 60


def vocabulary_view(now: Exploration[Any], script: str = "") -> Markup:
    edited = text_of(now.edited_corpus)
    methods = dict(now.bookmark.edits)
    by_count = np.argsort(-edited.tokens.term_totals, kind="stable")
    phrases = []
    if "join_phrases" in methods:
        is_new = ~np.isin(edited.tokens.terms[by_count], now.text.tokens.terms)
        phrases = edited.tokens.words[by_count[is_new]].tolist()
    analyzer = edited.analyzer
    return render(
        "vocabulary",
        now=now,
        script=script,
        loses_merges=isinstance(now.result, TopicSet) and now.result.loses_merges_in_refit,
        commonest=edited.tokens.words[by_count[:16]],
        names=Corpus(now.text).names["word"].tolist() if "ignore_names" in methods else None,
        kept=methods.get("ignore_names", ()),
        ignored=_ignored_words(now.text.tokens, edited.tokens),
        phrases=phrases,
        most=_SHOWN,
        is_by_subject=not any(edit.startswith(".commonest") for edit in edited.edits),
        has_dictionary=not analyzer.uses_dictionary
        and dictionary(analyzer.language or "") is not None,
    )


def _ignored_words(tokens: TokenTable, edited: TokenTable) -> list[str]:
    """Those that no waiting edit brings back. The commonest come first."""
    is_ignored = (tokens.term_ids == IGNORED) & (edited.term_ids == IGNORED)
    uses = np.bincount(tokens.spelling_ids[is_ignored])
    return tokens.spellings[np.argsort(-uses, kind="stable")[: np.count_nonzero(uses)]].tolist()
