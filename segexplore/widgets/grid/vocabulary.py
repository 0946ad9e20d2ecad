"""Ignoring, merging and joining words."""

from collections.abc import Callable

import ipywidgets

from segexplore.errors import SegexploreError
from segexplore.text.corpus import Corpus
from segexplore.views import markup
from segexplore.widgets.grid.state import GridState
from segexplore.widgets.state import row, text_box


def vocabulary_view(state: GridState) -> ipywidgets.VBox:
    box = text_box("Words", width=380)

    def selected_word() -> str:
        term = state.focus.term
        return "" if term is None else state.level.text.tokens.words[term]

    def offer_selected_word() -> None:
        # As the box's value, it would run into whatever is typed next.
        box.placeholder = selected_word() or "Words, with commas between them, or a phrase"

    def edit_button(text: str, edited: Callable[..., Corpus]) -> ipywidgets.Button:
        def edit() -> None:
            typed = (box.value or selected_word()).split(",")
            words = [word.strip() for word in typed if word.strip()]
            if not words:
                raise SegexploreError("Type a word or a phrase first, or click one in the text.")
            state.edit(edited(state.scene.corpus, *words))
            box.value = ""

        return state.button(text, edit)

    def refit() -> None:
        if box.value.strip():
            raise SegexploreError(
                f"Nothing was done with “{box.value.strip()}” yet. "
                "Press Ignore, Merge or Join phrase first, or empty the box."
            )
        state.refit()

    def script() -> str:
        advice = "Edits show after a refit. This Python repeats them on the grid that was opened:"
        return markup.hint(advice) + markup.code(state.script())

    state.follow(offer_selected_word)
    buttons = (
        edit_button("Ignore", Corpus.ignore),
        edit_button("Merge", Corpus.merge_words),
        edit_button("Join phrase", lambda corpus, *words: corpus.join_phrase(" ".join(words))),
        state.button("Refit now", refit),
    )
    return ipywidgets.VBox([row(box, *buttons), state.panel(script, style="sx-script")])
