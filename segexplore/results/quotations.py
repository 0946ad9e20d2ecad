"""Finding quotations in a text, and tables of them."""

import re

import numpy as np
import pandas as pd

from segexplore.results.bookmark import Bookmark, Quotation
from segexplore.text.search.query import search
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.grouping import Grouping

_COLUMNS = ["theme", "unit", "start", "stop", "text", "label", "note"]


def quotation_of(
    text: TokenizedText, theme: str, unit: int, start: int, stop: int, note: str
) -> Quotation:
    passage = text.texts[unit]
    label = text.labels[unit]
    return Quotation(
        theme, passage, label, _twins(text, passage, label).index(unit), start, stop, note
    )


def unit_of(text: TokenizedText, quotation: Quotation) -> int | None:
    """None while the text lacks the passage, as after a part of it is refitted."""
    twins = _twins(text, quotation.passage, quotation.label)
    # A label changes when the sections are corrected, and then the words alone must do.
    twins = twins or text.units_by_text.get(quotation.passage, [])
    return twins[min(quotation.nth, len(twins) - 1)] if twins else None


def _twins(text: TokenizedText, passage: str, label: str) -> list[int]:
    return [unit for unit in text.units_by_text.get(passage, ()) if text.labels[unit] == label]


def placed_quotations(text: TokenizedText, bookmark: Bookmark) -> list[tuple[int, Quotation]]:
    """With their units, in the order of the text."""
    found = [(unit_of(text, quotation), quotation) for quotation in bookmark.quotations]
    placed = [(unit, quotation) for unit, quotation in found if unit is not None]
    return sorted(placed, key=lambda pair: (pair[0], pair[1].start))


def quotations_table(text: TokenizedText, bookmark: Bookmark) -> pd.DataFrame:
    rows = [
        (own.theme, unit_of(text, own), own.start, own.stop, own.words, own.label, own.note)
        for own in bookmark.quotations
    ]
    table = pd.DataFrame(rows, columns=_COLUMNS, dtype=object)
    others = text.units.drop(columns=["text", "label"]).reindex(
        [-1 if row[1] is None else row[1] for row in rows]
    )
    others = others.rename(columns=lambda name: f"{name}_" if name in _COLUMNS else name)
    table = table.astype(
        {"unit": "Int64" if table["unit"].isna().any() else int, "start": int, "stop": int}
    )
    return pd.concat([table, others.reset_index(drop=True)], axis=1)


def cases_by_themes(text: TokenizedText, bookmark: Bookmark, cases: Grouping) -> pd.DataFrame:
    """For each theme, a column of each case's quotations, and one of the matches of its query."""
    placed = placed_quotations(text, bookmark)
    columns = {}
    for name, query in bookmark.all_themes.items():
        units = [unit for unit, quotation in placed if quotation.theme == name]
        if units:
            columns[f"{name}: quotations"] = np.bincount(cases.codes[units], minlength=len(cases))
        if query:
            columns[f"{name}: matches"] = cases.sums(search(text, query).per_unit()).astype(int)
    columns["running words"] = cases.sums(np.diff(text.tokens.offsets)).astype(int)
    return cases.table(np.arange(len(cases)), columns)


def as_markdown(text: str) -> str:
    """On one line, and with no character that Markdown would act on."""
    return re.sub(r"([\\`*_\[\]<>#|~&$!])", r"\\\1", " ".join(text.split()))


def quotations_markdown(text: TokenizedText, bookmark: Bookmark) -> str:
    lines = [f"# {as_markdown(text.source.name or 'Your text')}: quotations"]
    for theme in dict.fromkeys(quotation.theme for quotation in bookmark.quotations):
        lines += ["", f"## {as_markdown(theme)}"]
        for quotation in bookmark.quotations:
            if quotation.theme == theme:
                unit = unit_of(text, quotation)
                source = quotation.label if unit is None else text.citation(unit)
                lines += [
                    "",
                    f"> “{as_markdown(quotation.words)}”",
                    ">",
                    f"> — {as_markdown(source)}",
                ]
                lines += ["", f"Note: {as_markdown(quotation.note)}"] if quotation.note else []
    return "\n".join([*lines, ""])
