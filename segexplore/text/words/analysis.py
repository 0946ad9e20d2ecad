"""From a table of units and a user's options to a tokenised text."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import pandas as pd

from segexplore.errors import SegexploreError
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.columns import as_list
from segexplore.text.words.analyzer import Analyzer, Tokenizer, dictionary, has_old_forms
from segexplore.text.words.boundaries import fold, han_spacing, without_letter_spacing
from segexplore.text.words.language import language_code, resolve_language
from segexplore.text.words.numbering import NumberedWords
from segexplore.text.words.own_words import acronyms_among_stopwords, commonest_even_words
from segexplore.text.words.tokens import TokenTable

Lemmas = Mapping[str, str] | str | None

_SPACED_WORDS = 0.2
_SPACED_LETTERS = 0.95  # shares of the gaps between Chinese characters


def analysed(
    units: pd.DataFrame,
    language: str,
    stopwords: Iterable[str] | None,
    stem: bool,
    lemmas: Lemmas,
    tokenizer: Tokenizer | None,
) -> TokenizedText:
    is_automatic = isinstance(lemmas, str) and lemmas == "auto"
    if not is_automatic and not isinstance(lemmas, Mapping | pd.Series | None):
        raise SegexploreError('lemmas must be "auto" or a dict, such as {"spake": "speak"}.')
    if tokenizer is not None and not callable(tokenizer):
        raise SegexploreError("tokenizer must be a function from a string to a list of words.")
    texts = units["text"].tolist()
    language = resolve_language(language, texts)
    if is_automatic:
        check_has_dictionary(language)
    spacing = han_spacing(texts) if tokenizer is None else 0
    if spacing > _SPACED_LETTERS:
        texts = list(map(without_letter_spacing, texts))
        units = units.assign(text=pd.Series(texts, index=units.index, dtype=object))
    pairs = () if lemmas is None or isinstance(lemmas, str) else lemmas.items()
    analyzer = Analyzer(
        language=language,
        stem=bool(stem),
        stopwords=None
        if stopwords is None
        else frozenset(map(str, as_list("stopwords", stopwords))),
        lemmas={fold(str(spelling)): fold(str(word)) for spelling, word in pairs},
        uses_dictionary=is_automatic,
        is_spaced=_SPACED_WORDS < spacing <= _SPACED_LETTERS,
    )
    if analyzer.lacks_stopwords and language_code(language) != "und":
        commonest = commonest_even_words(texts, analyzer)
        analyzer = (
            replace(analyzer, stopwords=commonest, has_own_stopwords=True)
            if commonest
            else analyzer
        )
    if stopwords is None:
        analyzer = replace(analyzer, acronyms=acronyms_among_stopwords(texts, analyzer))
    if tokenizer is None:
        words = NumberedWords.of_texts(texts, analyzer.split)
    else:  # The user's function may hold a model, which cannot be sent to a worker.
        words = NumberedWords.of_lists(map(tokenizer, texts))
    # The dictionary that tells old forms from new ones is slow to load, so a modern text does without.
    counting = analyzer if has_old_forms(words.spellings) else replace(analyzer, has_old_rules=True)
    table = TokenTable.build(words, counting.term)
    return TokenizedText(units.reset_index(drop=True), table, analyzer)


def check_has_dictionary(language: str | None) -> None:
    if dictionary(language or "") is None:
        raise SegexploreError(
            f"There is no dictionary of word forms for {language or 'given tokens'}."
        )
