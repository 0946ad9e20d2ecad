"""From rows of cells, as people lay them out, to a table with a header."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd

from segexplore.errors import SegexploreError
from segexplore.text.files.readers.base import Document
from segexplore.text.limits import ROWS

_TOTAL = re.compile(
    r"(?i)(?:grand |sub)?(?:totals?|sum|summe|gesamt|totaal|totale|suma|итого|合计|合計)\W*"
)
_RULE = re.compile(r"[-=_`~:+]+")
_Row = list[Any]


def from_cells(
    name: str, cells: Iterable[Sequence[Any]], *, allows_strays: bool = False
) -> Document:
    """A cell beyond the header is an error, unless the format has no separator to be confused."""
    numbers = []
    rows = []
    for number, row in enumerate(cells, start=1):
        trimmed = [(cell.strip() or None) if isinstance(cell, str) else cell for cell in row]
        if trimmed.count(None) < len(trimmed):
            numbers.append(number)
            rows.append(trimmed)
    if not rows:
        raise SegexploreError(f"{name} is empty.")
    ROWS.check(len(rows) - 1)
    top = _header_place(rows)
    header = rows[top]
    document = Document()
    document.leave_out(top, "rows above the header")
    if _lacks_row_names(header, rows[top + 1 : top + 200]):
        header = [None, *header]
    if _is_like_its_columns(header, rows[top + 1 : top + 500]):
        document.doubts.append("The first row looks like the others, so the columns get numbers.")
        header = [None] * len(header)
        top -= 1
    # A survey's columns are named by its questions and tasks, however long.
    is_survey = any("?" in str(cell) for cell in header)
    if any((len(str(cell)) > 120 and not is_survey) or _is_date(cell) for cell in header):
        raise SegexploreError(f"{name} has no header. Add a first row that names the columns.")

    body = []
    width = len(header)
    n_strays = 0
    for number, row in zip(numbers[top + 1 :], rows[top + 1 :], strict=True):
        beyond = len(row) - width - row[width:].count(None)
        if beyond > 0 and not allows_strays:
            raise SegexploreError(
                f"Row {number} of {name} has {len(row)} cells, but the header has {width}. "
                "Put texts that hold the separator in quotation marks."
            )
        n_strays += max(0, beyond)
        row = row if len(row) == width else row[:width] + [None] * (width - len(row))
        if row != header and row.count(None) < width:
            body.append(row)
    document.leave_out(n_strays, "cells beside the table")
    if width > 1:
        n_rows = len(body)
        body = [row for row in body if not _is_rule(row)]
        document.leave_out(n_rows - len(body), "rows of nothing but dashes or the like")
    if len(body) > 1 and str(body[1][0]).startswith('{"ImportId"'):
        del body[:2]
        document.left_out.append("the survey's two further header rows")
    if len(body) > 1 and width > 1 and _is_total(body[-1]):
        del body[-1]
        document.left_out.append("the totals row")

    names = [str(cell or f"column {place}") for place, cell in enumerate(header, start=1)]
    names = [f"{n} ({place + 1})" if n in names[:place] else n for place, n in enumerate(names)]
    table = pd.DataFrame(body, columns=names, dtype=object)
    unused = [
        n for n, given in zip(names, header, strict=True) if given is None and table[n].isna().all()
    ]
    document.table = table.drop(columns=unused)
    return document


def _filled(row: _Row) -> int:
    return len(row) - row.count(None)


def _header_place(rows: list[_Row]) -> int:
    """The first row about as full as the others. An index column has no name."""
    counts = Counter(map(_filled, rows[:200]))
    usual = max(counts, key=lambda count: (count > 1, counts[count], count))
    for place, row in enumerate(rows):
        filled = _filled(row)
        below = rows[place + 1 : place + 200]
        # A title is short too, but a row of names comes after it, and not a row of values.
        is_no_title = row[0] is None or filled >= 3 or any(map(_holds_values, below[:1]))
        lacks_one = filled == usual - 1 and is_no_title
        if filled >= usual or lacks_one or _lacks_row_names(row, below):
            return place
    return 0


def _holds_values(row: _Row) -> bool:
    """Whether a cell is a date or a small number. A year may well be a column's name."""
    return any(_is_date(cell) or re.fullmatch(r"\d{1,3}", str(cell)) for cell in row)


def _lacks_row_names(header: _Row, rows: list[_Row]) -> bool:
    """R writes a first column of row names, and no cell for it in the header."""
    if not rows or any(len(row) != len(header) + 1 for row in rows) or None in header:
        return False
    names = [str(row[0]) for row in rows]
    is_column = any(row[-1] is not None for row in rows) and len(set(names)) == len(names)
    return is_column and all(
        re.fullmatch(r"\S*\d\S*", name) and not _is_date(name) for name in names
    )


def _is_like_its_columns(header: _Row, rows: list[_Row]) -> bool:
    """A column's name does not come again among its values. A category does."""
    others = [row for row in rows if row != header]
    n_recurring = sum(
        name is not None and sum(row[place : place + 1] == [name] for row in others) > 1
        for place, name in enumerate(header)
    )
    return n_recurring > 1


def _is_date(cell: Any) -> bool:
    return bool(re.fullmatch(r"\d{4}-\d\d-\d\d.*", str(cell)))


def _is_rule(row: _Row) -> bool:
    return all(cell is None or _RULE.fullmatch(str(cell)) for cell in row)


def _is_total(row: _Row) -> bool:
    words = [str(cell) for cell in row if cell is not None and any(map(str.isalpha, str(cell)))]
    return len(words) == 1 and bool(_TOTAL.fullmatch(words[0]))
