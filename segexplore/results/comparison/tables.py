"""A comparison's means, its disagreements, and the verdicts on them."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import pandas as pd

from segexplore.methods.intervals import mean_interval, paired_p
from segexplore.results.comparison.study import Entries, Study, disputed_cuts
from segexplore.text.units.columns import as_text

ERROR_RATES = ("pk", "window_diff")
# These are the measures on which one system can be better than another, and their names on screen.
MEASURES = {
    "pk": "Pk",
    "window_diff": "WindowDiff",
    "boundary_similarity": "boundary similarity",
    "precision": "precision",
    "recall": "recall",
    "f1": "F1",
    "cohesion": "cohesion",
}
_SIZES = ("n_segments", "mean_length")


def summary_table(entries: Entries) -> pd.DataFrame:
    scores = entries.scores
    systems = list(entries.flags)
    by_system = scores.groupby("system", sort=False)
    columns = {"n_texts": by_system.size().reindex(systems, fill_value=0).to_numpy()}
    for measure in [name for name in (*MEASURES, *_SIZES) if name in scores]:
        values = np.full((len(systems), len(entries.texts)), np.nan)
        for system, own in by_system[measure]:
            values[systems.index(system), entries.has(system)] = own
        known = [row[~np.isnan(row)] for row in values]
        means = np.array([row.mean() if len(row) else np.nan for row in known])
        highest = np.inf if measure in _SIZES else 1
        low, high = np.clip([mean_interval(row) for row in known], 0, highest).T
        columns |= {measure: means, f"{measure}_low": low, f"{measure}_high": high}
        if measure in MEASURES:
            columns[f"{measure}_p"] = _against_the_best(entries, measure, values, means)
    columns["n_inside"] = by_system["n_inside"].sum().reindex(systems, fill_value=0).to_numpy()
    return pd.DataFrame(columns, index=pd.Index(systems, name="system"))


def best_system(entries: Entries, measure: str, means: np.ndarray) -> str | None:
    """Of the user's systems. ``means`` has a value for every system, the baselines included."""
    sign = 1 if measure in ERROR_RATES else -1
    ranked = pd.Series(sign * means, index=list(entries.flags))[entries.contenders].dropna()
    return str(ranked.idxmin()) if len(ranked) else None


def _against_the_best(
    entries: Entries, measure: str, values: np.ndarray, means: np.ndarray
) -> np.ndarray:
    systems = list(entries.flags)
    best = best_system(entries, measure, means)
    p = np.full(len(systems), np.nan)
    for number, system in enumerate(systems):
        if best is not None and system not in (best, entries.reference):
            differences = values[number] - values[systems.index(best)]
            p[number] = paired_p(differences[~np.isnan(differences)])
    return p


def disagreements_table(study: Study) -> pd.DataFrame:
    entries = study.entries
    rows = []
    for number, text in enumerate(entries.texts):
        cuts = {
            name: set(text.placed[name].cuts) for name in entries.systems if name in text.placed
        }
        verdicts = {verdict.unit: verdict for verdict in study.verdicts.get(number, ())}
        reference = cuts.get(entries.reference or "")
        # A baseline may be judged too, where the user's own systems all agree.
        judged = [unit for unit, verdict in verdicts.items() if verdict.finding or verdict.note]
        for unit in sorted({*disputed_cuts([list(own) for own in cuts.values()]), *judged}):
            verdict = verdicts.get(unit)
            rows.append(
                (
                    text.name,
                    unit,
                    [name for name, own in cuts.items() if unit in own],
                    [name for name, own in cuts.items() if unit not in own],
                    verdict.in_words(reference) if verdict else "",
                    verdict.note if verdict else "",
                    _first_with_words(text.target.units[unit - 1 :: -1]),
                    _first_with_words(text.target.units[unit:]),
                )
            )
    columns = ["text", "unit", "cut_by", "not_cut_by", "verdict", "note", "before", "after"]
    return pd.DataFrame(rows, columns=columns)


def _first_with_words(units: Iterable[str]) -> str:
    return next((as_text(unit) for unit in units if unit.strip()), "")


def count_idle_verdicts(study: Study) -> int:
    """Those at places where all systems now cut as the reference does."""
    entries = study.entries
    if not entries.reference:
        return 0
    n_idle = 0
    for number, verdicts in study.verdicts.items():
        placed = entries.texts[number].placed
        disputed = disputed_cuts([placed[name].cuts for name in entries.systems if name in placed])
        n_idle += sum(bool(own.finding) and own.unit not in disputed for own in verdicts)
    return n_idle


def verdict_counts(study: Study) -> dict[str, Counter[str]]:
    """For each system, the verdicts on the places where it differs from the reference.

    With no reference, a verdict finds each system "right" or "wrong", unless both ways are fine.
    """
    entries = study.entries
    counts = {system: Counter[str]() for system in entries.flags}
    for number, verdicts in study.verdicts.items():
        placed = entries.texts[number].placed
        reference = (
            placed[entries.reference].cuts
            if entries.reference and entries.reference in placed
            else None
        )
        for verdict in verdicts:
            for system, own in placed.items() if verdict.finding else ():
                has_cut = verdict.unit in own.cuts
                if reference is None:
                    counts[system][verdict.on_system(has_cut)] += 1
                elif has_cut != (verdict.unit in reference):
                    counts[system][verdict.in_words(reference)] += 1
    return {system: own for system, own in counts.items() if own and system in entries.systems}
