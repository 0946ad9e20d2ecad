"""Edits of the vocabulary. They wait for the next refit."""

from segexplore.errors import SegexploreError
from segexplore.exploration.actions.history import recorded
from segexplore.exploration.state import Now
from segexplore.results.bookmark import Edit

_WITHOUT_WORDS = ("ignore_names", "join_phrases", "with_lemmas", "commonest")


def editing(now: Now, edit: Edit) -> Now:
    edit.applied_to(now.edited_corpus)  # This refuses a word that does not occur.
    return recorded(now, now.with_bookmark(edits=(*now.bookmark.edits, edit)), edit.in_words())


def editing_as_typed(now: Now, method: str, typed: str) -> Now:
    """With nothing typed, the selected word is meant."""
    if method in _WITHOUT_WORDS or (method == "unignore" and not typed):
        return editing(now, Edit(method))
    words = [word.strip() for word in (typed.strip() or now.sought).split(",") if word.strip()]
    if not words:
        raise SegexploreError("Type a word or a phrase first, or click one in the text.")
    return editing(
        now, Edit(method, (" ".join(words),) if method == "join_phrase" else tuple(words))
    )


def keeping_name(now: Now, word: str) -> Now:
    """Take a word out of the names that wait to be ignored, or put it back."""
    edits = [
        Edit(method, tuple(sorted(set(words) ^ {word})) if method == "ignore_names" else words)
        for method, words in now.bookmark.edits
    ]
    return recorded(now, now.with_bookmark(edits=tuple(edits)), f"the choice about “{word}”")


def dropping_edits(now: Now) -> Now:
    return recorded(now, now.with_bookmark(edits=()), "dropping the edits")


def check_nothing_is_typed(words: str) -> None:
    if words.strip():
        raise SegexploreError(
            f"Nothing was done with “{words.strip()}” yet. "
            "Press Ignore, Merge or Join phrase first, or empty the box."
        )
