"""The axis that runs along the text: its sections, dates or labels."""

import numpy as np

from segexplore.text.tokenized import Span, TokenizedText
from segexplore.views.pictures import look
from segexplore.views.pictures.look import Figure

HEIGHT = 66  # pixels that the slanted labels need


def text_ticks(text: TokenizedText, window: Span, pixels: float) -> Figure:
    """A tick where each section starts, as far as there is room; else evenly spread places."""
    length = window.stop - window.start
    marks = [
        (max(start, window.start), name, min(stop, window.stop) - max(start, window.start))
        for name, start, stop in text.sections
        if start < window.stop and stop > window.start
    ]
    if len(marks) < 3 or text.n_dated:
        spread = np.linspace(window.start, window.stop, max(2, int(pixels // 45)), endpoint=False)
        marks = [(unit, text.places[unit], 0) for unit in np.unique(spread.astype(int)).tolist()]
    units, names, sizes = zip(*marks, strict=True)
    shown = look.thinned(np.array(units) * pixels / length, np.array(sizes), gap=17)
    labels = [look.shortened_place(names[mark], 76) for mark in shown]
    style = {"tickangle": -45, "ticks": "outside", "ticklen": 4, "tickcolor": look.GREY}
    return look.ticks([units[mark] for mark in shown], labels) | style
