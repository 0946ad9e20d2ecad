"""From a string to spellings, and from a spelling to its term."""

import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property

import regex

from segexplore.text.stopwords import default_stopwords

Tokenizer = Callable[[str], list[str]]

_LETTERS = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}\u00ad\u200c\u200d]*"
_WORD = regex.compile(_LETTERS)
# Only English keeps apostrophes inside words; elsewhere they end an elided article.
_ENGLISH_WORD = regex.compile(rf"{_LETTERS}(?:['’]\p{{L}}+)*")
_SAME_LETTER = str.maketrans({"’": "'", "ʼ": "'", "\u00ad": None})


def fold(word: str) -> str:
    """The form in which two spellings of one word are equal."""
    return unicodedata.normalize("NFKC", word).translate(_SAME_LETTER).lower()


@cache
def snowball(language: str) -> Callable[[str], str] | None:
    from nltk.stem.snowball import SnowballStemmer

    return SnowballStemmer(language).stem if language in SnowballStemmer.languages else None


@dataclass(frozen=True)
class Analyzer:
    """The tokenising settings of a corpus. With no language, tokens are used as given."""

    language: str | None = None
    stem: bool = False
    stopwords: frozenset[str] | None = None
    lemmas: Mapping[str, str] = field(default_factory=dict)

    def split(self, text: str) -> list[str]:
        if self.language is None:
            return text.split()
        if self.language == "chinese":
            import rjieba

            return [word for word in rjieba.cut(text) if _WORD.match(word)]
        return (_ENGLISH_WORD if self.language == "english" else _WORD).findall(text)

    def term(self, spelling: str) -> str | None:
        """The term of a spelling, or None for a stop word or a number."""
        if self.language is None:
            return spelling
        word = self._lemma(spelling)
        if word in self._dropped or word[:1].isdigit() or not any(map(str.isalpha, word)):
            return None
        return self.root(spelling)

    def root(self, spelling: str) -> str:
        """What all inflections of a word have in common."""
        word = self._lemma(spelling)
        stemmer = snowball(self.language) if self.stem and self.language else None
        return (stemmer(word) or word) if stemmer else word

    def describe(self) -> str:
        if self.language is None:
            return "tokens used as given"
        stemmed = self.stem and snowball(self.language)
        source = "built-in" if self.stopwords is None else "user's"
        parts = [
            self.language,
            f"{len(self._dropped)} {source} stop words",
            "Snowball stems" if stemmed else "no stemming",
        ]
        if self.lemmas:
            parts.append(f"{len(self.lemmas)} lemmas")
        return ", ".join(parts)

    def _lemma(self, spelling: str) -> str:
        word = fold(spelling)
        if self.language == "english":
            word = word.removesuffix("'s") if word not in self._dropped else word
        return self.lemmas.get(word, word)

    @cached_property
    def _dropped(self) -> frozenset[str]:
        words = default_stopwords(self.language or "") if self.stopwords is None else self.stopwords
        return frozenset(map(fold, words))
