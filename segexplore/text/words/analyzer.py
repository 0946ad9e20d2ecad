"""From a string to spellings, and from a spelling to its term."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property

from segexplore.text.words.boundaries import NO_WORD, fold, split_words
from segexplore.text.words.language import language_code
from segexplore.text.words.stemming import snowball
from segexplore.text.words.stopwords import default_stopwords

Tokenizer = Callable[[str], list[str]]

_POINTS = re.compile(
    "[\u0591-\u05bd\u05bf-\u05c7\u064b-\u0652\u0670\u0640\u200c]"
)  # optional in writing
_RUSSIAN_BEFORE_1918 = str.maketrans("ѣіѳѵ", "еифи")
_OLD_ENDING = re.compile(r"(\w+?)(i?)(eth|est|'st)")
_OLD_FORM = re.compile(
    r"(?i:thou|saith|th['’].+|.+['’](?:st|(?<!n.)t)|(?!(?:i|you|s?he|it|we|they|who|that|there).d).+['’]d)"
    r"|(?!teeth)[a-z]+(?<!ti)eth"
)


@cache
def dictionary(language: str) -> Callable[[str], str | None] | None:
    """A function from a word to its dictionary form, or to None if it is unknown."""
    import simplemma
    from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

    code = language_code(language)
    if code not in SUPPORTED_LANGUAGES:
        return None
    return lambda word: simplemma.lemmatize(word, code) if simplemma.is_known(word, code) else None


def modernised(word: str) -> str:
    """Early Modern English in today's spelling: "believeth" becomes "believing"."""
    if "'" not in word and not word.endswith(("th", "est")):
        return word
    word = re.sub(r"^th'|'t$(?<!n't)", "", word) or word
    if word == "saith":
        return "say"
    old = _OLD_ENDING.fullmatch(word)
    look_up = dictionary("english") if old or word.endswith("'d") else None
    if look_up and not old and look_up(f"{word[:-2]}ed"):
        return f"{word[:-2]}ed"
    if look_up and old:
        participle = f"{old[1]}{'y' if old[2] else ''}ing"
        # "Forest" and "greatest" only look old, and so does "teeth".
        is_modern = (
            word == "teeth" if old[3] == "eth" else look_up(word) not in (None, look_up(participle))
        )
        if not is_modern and len(participle) > 4 and look_up(participle):
            return participle
    return word


def has_old_forms(spellings: Iterable[str]) -> bool:
    """Without "thou" no word in -est is a verb, and a name such as Elizabeth is none either."""
    return any(map(_OLD_FORM.fullmatch, spellings))


@dataclass(frozen=True)
class Analyzer:
    """The tokenising settings of a corpus. With no language, tokens are used as given.

    A corpus that ``has_old_rules`` was counted by the first release, with stop lists that are gone.
    """

    language: str | None = None
    stem: bool = False
    stopwords: frozenset[str] | None = None
    lemmas: Mapping[str, str] = field(default_factory=dict)
    uses_dictionary: bool = False
    is_spaced: bool = False
    has_old_rules: bool = False
    acronyms: frozenset[str] = frozenset()  # Spellings such as "US" count, though "us" does not.
    has_own_stopwords: bool = False  # The stop words are the text's own commonest.

    def split(self, text: str) -> list[str]:
        if self.language is None:
            return text.split()
        return split_words(text, self.language, is_spaced=self.is_spaced)

    def fold(self, spelling: str) -> str:
        if self.language == "turkish":
            return fold(spelling.replace("I", "ı"))
        word = fold(spelling)
        if word.isascii():
            return word
        # The grave accent is only the form that the acute takes before another word.
        if self.language == "ancient greek":
            return unicodedata.normalize(
                "NFC", unicodedata.normalize("NFD", word).replace("\u0300", "\u0301")
            )
        # Greek capitals have no accents.
        if self.language == "greek":
            return unicodedata.normalize(
                "NFC", unicodedata.normalize("NFD", word).replace("\u0301", "")
            )
        if self.language == "russian":
            return word.translate(_RUSSIAN_BEFORE_1918).removesuffix("ъ") or word
        return _POINTS.sub("", word.replace("œ", "oe") if self.language == "french" else word)

    def term(self, spelling: str) -> str | None:
        """The term of a spelling, or None for a stop word, a number or a link."""
        if self.language is None:
            return spelling
        if spelling in self.acronyms:
            return spelling.lower()
        word = self._lemma(spelling)
        if self._is_dropped(word) or word[:1].isdigit() or not any(map(str.isalpha, word)):
            return None
        return None if NO_WORD.fullmatch(spelling) else self._root_of_lemma(word)

    def root(self, spelling: str) -> str:
        """What all inflections of a word have in common."""
        return self._root_of_lemma(self._lemma(spelling))

    def _root_of_lemma(self, word: str) -> str:
        if self.uses_dictionary and (look_up := dictionary(self.language or "")):
            return self.fold(look_up(word) or word)
        stemmer = snowball(self.language) if self.stem and self.language else None
        return (stemmer(word) or word) if stemmer else word

    def dictionary_form(self, spelling: str) -> str | None:
        look_up = dictionary(self.language or "")
        entry = look_up(self._lemma(spelling)) if look_up else None
        return self.fold(entry).casefold() if entry else None

    @property
    def lacks_stopwords(self) -> bool:
        return bool(self.language) and self.stopwords is None and not self._dropped

    def describe(self) -> str:
        if self.language is None:
            return "tokens used as given"
        source = "built-in" if self.stopwords is None else "user's"
        stopwords = f"{len(self._dropped)} {source} stop words"
        if self.stopwords is None and self.has_old_rules:
            stopwords = "the built-in stop words of segexplore 1.0"
        elif self.has_own_stopwords:
            stopwords = f"no list of stop words, so its {len(self._dropped)} commonest, evenly spread words serve"
        elif self.lacks_stopwords:
            stopwords = "no list of stop words"
        forms = "Snowball stems" if self.stem and snowball(self.language) else "no stemming"
        parts = [self.language, stopwords, "dictionary forms" if self.uses_dictionary else forms]
        if self.lemmas:
            parts.append(f"{len(self.lemmas)} lemmas")
        if self.is_spaced:
            parts.append("words as spaced in the text")
        return ", ".join(parts)

    def _lemma(self, spelling: str) -> str:
        word = self.fold(spelling)
        if self.language == "turkish":
            word = word.partition("'")[0]
        elif self.language == "english" and word not in self._dropped:
            word = word.removesuffix("'s")
            is_inflected = self.stem or self.uses_dictionary
            if is_inflected and not self.has_old_rules and word not in self.lemmas:
                word = modernised(word)
        return self.lemmas.get(word, word)

    def _is_dropped(self, word: str) -> bool:
        return self._unaccented(word) in self._dropped

    def _unaccented(self, word: str) -> str:
        """The accents of Greek particles change with their neighbours, and Latin's mark length."""
        if self.language not in ("ancient greek", "latin"):
            return word
        return "".join(
            c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c)
        )

    @cached_property
    def _dropped(self) -> frozenset[str]:
        words = default_stopwords(self.language or "") if self.stopwords is None else self.stopwords
        return frozenset(self._unaccented(self.fold(word)) for word in words)
