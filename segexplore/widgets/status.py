"""The line in which an explorer speaks: messages, errors and progress."""

from html import escape

from segexplore.views import markup
from segexplore.widgets.canvas import Panel
from segexplore.widgets.state import State


def status_view(state: State) -> Panel:
    panel = Panel("sx-status")

    def redraw(_: object) -> None:
        text, is_error = state.notice
        style = (
            'class="sx-notice sx-error" role="alert"'
            if is_error
            else 'class="sx-notice" role="status"'
        )
        html = f"<div {style}>{escape(text)}</div>" if text else ""
        if state.progress:
            fraction, stage = state.progress
            html += (
                f'<div role="progressbar">{markup.bar(fraction, f"{stage}… {fraction:.0%}")}</div>'
            )
        panel.html = html

    state.observe(redraw, ["notice", "progress"])
    state.listen(panel, {})
    redraw(None)
    return panel
