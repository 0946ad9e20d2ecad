"""The form in which a text is chosen."""

from collections.abc import Sequence
from typing import Any

from segexplore.exploration.form import AS_A_TEXT, DEMOS, NO_DATES, NO_REFERENCE, Form
from segexplore.exploration.messages import READING_CONTROLS
from segexplore.storage.kept import Kept
from segexplore.text.corpus import Corpus, text_of
from segexplore.text.files.formats import ENDINGS
from segexplore.text.files.splitting import UNITS
from segexplore.text.limits import UPLOADED_BYTES
from segexplore.text.words.stopwords import ready_made_languages
from segexplore.views.screens.as_read import as_read_view
from segexplore.views.screens.frame import Frame
from segexplore.views.templating import render

_NUMBERS = {
    "cuts": "cuts",
    "sizes": "sizes of segments",
    "starts": "flags on first units",
    "ends": "flags on last units",
    "offsets": "character offsets",
}


def form_frame(
    form: Form, earlier: Sequence[tuple[int, str, str]], recent: Sequence[Kept], is_open: bool
) -> Frame:
    """``earlier`` numbers and names the explorers that hold work and are not on screen.
    ``recent`` is the work that was kept on this computer.

    Once the chosen text ``is_open``, its summary makes room for the explorer.
    """
    choices: dict[str, Sequence[Any]] = {"language": [*sorted(ready_made_languages()), "other"]}
    choices["dayfirst"] = ["day first", "month first"]
    if form.columns:
        choices["text"] = form.columns
        choices["time"] = [NO_DATES, *form.columns]
    else:
        choices["unit"] = [unit for unit in UNITS if unit not in ("auto", "row")]
        choices["time"] = [NO_DATES]
    if form.systems:
        choices = {"reference": [*form.systems, NO_REFERENCE], "form": list(_NUMBERS.items())}
    if form.systems is not None:
        choices["kind"] = ["segmentations", AS_A_TEXT]
    first_units = []
    name = ""
    if isinstance(form.chosen, Corpus):
        text = text_of(form.chosen)
        name = text.source.name
        first_units = [(text.citation(unit), text.texts[unit]) for unit in range(len(text))[:3]]
    html = render(
        "form",
        now=form,
        name=name,
        demos=DEMOS,
        controls=READING_CONTROLS,
        choices=choices,
        first_units=first_units,
        as_read=as_read_view(form) if first_units else "",
        earlier=earlier,
        recent=recent,
        is_open=is_open,
        endings=[*ENDINGS, ".gz", ".zip", ".segx"],
        limit=UPLOADED_BYTES.most,
    )
    return Frame(html)
