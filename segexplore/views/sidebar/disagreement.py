"""One place in a text: who cuts there, the words that change, and a person's verdict."""

import numpy as np
import pandas as pd
from markupsafe import Markup

from segexplore.exploration.grid import GridExploration
from segexplore.results.bookmark import FINDINGS, Verdict
from segexplore.results.grid.explanations import words_around
from segexplore.views.sidebar.passages import passages
from segexplore.views.templating import render

_AROUND = 6  # So many units are shown on each side.
_EVIDENCE = 80  # The words that change are sought among about this many counted ones on each side.
_WORDS = 6


def disagreement_view(now: GridExploration, unit: int) -> Markup:
    text = now.text
    rivalry = now.rivalry
    before = text.tokens.counted_before
    start, stop = np.searchsorted(before, before[unit] + np.array([-_EVIDENCE, _EVIDENCE]))
    start = min(start, unit - 1)
    stop = min(max(stop, unit + 1), len(text))
    fading, rising, shared = words_around(text, start, unit, stop, _WORDS)
    entries = [
        (own, rivalry.cutting_before(own), passages(now, [own], {*fading, *rising}, asks=False))
        for own in range(max(0, unit - _AROUND), min(len(text), unit + _AROUND))
    ]
    return render(
        "grid/disagreement",
        now=now,
        unit=unit,
        cutting=rivalry.cutting_before(unit),
        words={"Fade": fading, "Rise": rising, "Go on": shared},
        n_around=(unit - start, stop - unit),
        entries=entries,
        verdict=now.bookmark.verdict_at(unit),
        choices=_choices(now, unit),
    )


def _choices(now: GridExploration, unit: int) -> list[tuple[str, str]]:
    """Each finding with its words. The reference's comes first, so that a key always means the same."""
    reference = now.rivalry.reference_cuts
    choices = [(finding, Verdict(unit, finding).in_words(reference)) for finding in FINDINGS]
    return sorted(choices, key=lambda choice: choice[1] != "reference right")


def verdicts_table(now: GridExploration) -> pd.DataFrame:
    rows = [
        (
            verdict.unit,
            now.text.labels[verdict.unit],
            now.rivalry.cutting_before(verdict.unit),
            verdict.in_words(now.rivalry.reference_cuts),
            verdict.note,
        )
        for verdict in now.bookmark.verdicts
        if 0 < verdict.unit < len(now.text)
    ]
    return pd.DataFrame(rows, columns=["unit", "label", "cut_by", "verdict", "note"])
