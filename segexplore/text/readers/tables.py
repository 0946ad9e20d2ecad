"""CSV, TSV, XLSX and JSON Lines: cells in, a table with a header out."""

import csv
import io
import json
import re
from collections import Counter
from itertools import islice
from typing import Any

import pandas as pd

from segexplore.errors import SegexploreError
from segexplore.text.readers.base import MAX_FILE_BYTES, Document, File, optional

_SEPARATORS = ",;\t|"


def read_csv(file: File) -> Document:
    text = file.text()
    # Excel names the separator on a first line of its own.
    declared = re.match(r"sep=(.)\n", text)
    text = text[declared.end() :] if declared else text
    csv.field_size_limit(MAX_FILE_BYTES)

    def rows(separator: str, strict: bool = False) -> Any:
        return csv.reader(
            io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
        )

    def regularity(separator: str) -> tuple[float, bool]:
        widths = [len(row) for row in islice(rows(separator), 200) if any(row)]
        width, count = max(Counter(widths).items(), key=lambda w: (w[0] > 1, w[1]), default=(0, 0))
        # The header is near the top, and the separator must divide it too.
        return (count / len(widths) if width > 1 and width in widths[:8] else 0), separator == "\t"

    separator = declared[1] if declared else max(_SEPARATORS, key=regularity)
    if regularity(separator)[0] < 0.5 and not declared:
        separator = "\0"  # one column
    reader = rows(separator, strict=separator in _SEPARATORS)
    try:
        cells = list(reader)
    except csv.Error as error:
        if separator != "\t":
            raise SegexploreError(
                f"{file.name} has a stray or unclosed quotation mark by line {reader.line_num} ({error})."
            ) from error
        cells = [line.split("\t") for line in text.split("\n")]  # tab-separated text need not quote
    return _table(file, cells)


def read_xlsx(file: File) -> Document:
    file.archive().close()  # checks its size
    book = optional("python_calamine").load_workbook(io.BytesIO(file.data))
    sheets = {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}
    fullest = max(
        sheets, key=lambda name: sum(len(str(cell)) for row in sheets[name] for cell in row)
    )
    document = _table(file, sheets.pop(fullest))
    document.left_out += [
        f"the sheet {name!r} ({fullest!r} has more text)" for name in sheets if sheets[name]
    ]
    return document


def read_json_lines(file: File) -> Document:
    records = []
    for number, line in enumerate(file.text().split("\n"), start=1):
        try:
            records += [dict(json.loads(line).items())] if line.strip() else []
        except (ValueError, AttributeError) as error:
            raise SegexploreError(
                f"Line {number} of {file.name} is no JSON object; JSON Lines has one on each line."
            ) from error
    return Document(table=pd.DataFrame(records, dtype=object))


def _table(file: File, cells: list[list[Any]]) -> Document:
    """Find the header: the first row about as full as the others."""
    numbered = [
        (number, [None if (value := _trimmed(cell)) == "" else value for cell in row])
        for number, row in enumerate(cells, start=1)
    ]
    numbered = [(number, row) for number, row in numbered if any(cell is not None for cell in row)]
    if not numbered:
        raise SegexploreError(f"{file.name} is empty.")
    filled = [sum(cell is not None for cell in row) for _, row in numbered]
    usual = max(Counter(filled[:200]).items(), key=lambda item: (item[0] > 1, item[1], item[0]))[0]
    top = next(
        place for place, count in enumerate(filled) if count >= usual or count >= max(3, usual - 1)
    )
    header, rows = numbered[top][1], []
    for number, row in numbered[top + 1 :]:
        if any(cell is not None for cell in row[len(header) :]):
            raise SegexploreError(
                f"Row {number} of {file.name} has {len(row)} cells, but the header has {len(header)}. "
                "Put texts that hold the separator in quotation marks."
            )
        if row != header:
            rows.append(row[: len(header)] + [None] * (len(header) - len(row)))
    if any(
        len(str(name)) > 120 or re.fullmatch(r"\d{4}-\d\d-\d\d.*", str(name)) for name in header
    ):
        raise SegexploreError(f"{file.name} has no header. Add a first row that names the columns.")
    names = [str(name or f"column {place}") for place, name in enumerate(header, start=1)]
    names = [f"{n} ({place + 1})" if n in names[:place] else n for place, n in enumerate(names)]
    table = pd.DataFrame(rows, columns=names, dtype=object)
    unused = [
        n for n, given in zip(names, header, strict=True) if given is None and table[n].isna().all()
    ]
    return Document(
        table=table.drop(columns=unused), left_out=[f"{top} rows above the header"] * bool(top)
    )


def _trimmed(cell: Any) -> Any:
    return cell.strip() if isinstance(cell, str) else cell
