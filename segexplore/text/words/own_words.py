"""What a text shows about its own small words: which are grammar, and which are acronyms."""

import re
from collections import Counter
from collections.abc import Sequence

from segexplore.text.words.analyzer import Analyzer

_SLICES = 10
_SAMPLE = 200_000  # characters
_SEARCHED = 20_000_000  # An acronym that matters in a longer text is in so many characters of it.
_MOST_STOPWORDS = 100
_GRAMMAR = 0.45  # About this share of running words is grammar, in most languages.
_LONGEST = 5  # letters
_FEWEST_USES = 5
_EVEN = 0.8  # A word is evenly spread if this share of the slices have it.
_TWO_CAPITALS = re.compile(r"[A-Z][A-Z]")
_AFTER_ARTICLE = re.compile(
    r"\b(?:[Tt]he|[Dd](?:er|ie|as|e[nm])|[Ll](?:es?|a|os)|[EeIi]l) ([A-Z]{2,4})\b(?! [A-Z]{2})"
)


def commonest_even_words(texts: Sequence[str], analyzer: Analyzer) -> frozenset[str]:
    """Stop words for a language that has no list: short, common, and used all through the text."""
    step = max(1, sum(map(len, texts)) // _SAMPLE)
    words = [
        analyzer.fold(word) for text in texts[::step] for word in analyzer.split(text[:_SAMPLE])
    ]
    n_slices = min(_SLICES, max(1, len(words) // 30))
    spread = Counter(
        word
        for part in range(n_slices)
        for word in set(words[part * len(words) // n_slices : (part + 1) * len(words) // n_slices])
    )
    found: list[str] = []
    covered = 0
    for word, count in sorted(Counter(words).items(), key=lambda item: (-item[1], len(item[0]))):
        covered += count
        if count < _FEWEST_USES or covered > _GRAMMAR * len(words) or len(found) == _MOST_STOPWORDS:
            break
        if len(word) <= _LONGEST and word.isalpha() and spread[word] >= _EVEN * n_slices:
            found.append(word)
    return frozenset(found)


def acronyms_among_stopwords(texts: Sequence[str], analyzer: Analyzer) -> frozenset[str]:
    """In "the US" and "the WHO", an article shows that the capitals are a name and no emphasis."""
    step = max(1, sum(map(len, texts)) // _SEARCHED)
    with_capitals = filter(_TWO_CAPITALS.search, texts[::step])  # This is far quicker to find.
    uses = {word for text in with_capitals for word in _AFTER_ARTICLE.findall(text)}
    return frozenset(word for word in uses if analyzer.term(word) is None)
