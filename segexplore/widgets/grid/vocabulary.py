"""Ignoring, merging and joining words."""

import ipywidgets

from segexplore.errors import SegexploreError
from segexplore.figures import markup
from segexplore.widgets.grid.state import GridState
from segexplore.widgets.state import row, text_box


def vocabulary_view(state: GridState) -> ipywidgets.VBox:
    box = text_box("Words", "Words, with commas between them, or a phrase", 380)

    def words() -> list[str]:
        typed = [word.strip() for word in box.value.split(",") if word.strip()]
        if not typed:
            raise SegexploreError("Type a word or a phrase first, or click one in the text.")
        return typed

    def offer_selected_word() -> None:
        if state.focus.term is not None:
            box.value = state.level.contents.tokens.words[state.focus.term]

    def script() -> str:
        advice = "Edits show after a refit. This Python repeats them on the grid that was opened:"
        return markup.hint(advice) + markup.code(state.script())

    state.follow(offer_selected_word)
    buttons = (
        state.button("Ignore", lambda: state.edit(state.scene.corpus.ignore(*words()))),
        state.button("Merge", lambda: state.edit(state.scene.corpus.merge_words(*words()))),
        state.button(
            "Join phrase", lambda: state.edit(state.scene.corpus.join_phrase(" ".join(words())))
        ),
        state.button("Refit now", state.refit),
    )
    return ipywidgets.VBox([row(box, *buttons), state.panel(script, style="sx-script")])
