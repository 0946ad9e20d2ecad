"""CSV, TSV and XLSX."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from segexplore.errors import SegexploreError
from segexplore.text.files.readers.base import Document, File, optional
from segexplore.text.files.readers.cells import from_cells
from segexplore.text.limits import FILE_BYTES, ROWS

_SEPARATORS = ",;\t|"
_WIDEST = 1000  # columns


def read_csv(file: File) -> Document:
    text = file.text()
    # Excel names the separator on a first line of its own.
    declared = re.match(r'"?sep=(.)"?\n', text)
    text = text[declared.end() :] if declared else text
    csv.field_size_limit(FILE_BYTES.ceiling)
    separator = declared[1] if declared else _separator_of(text)
    if text.count("\n") > ROWS.most:
        ROWS.check(sum(1 for row in _rows(text, separator) if row) - 1)
    if separator == "\t" and (cells := _line_by_line(text, separator)):
        return from_cells(file.name, cells)
    reader = _rows(text, separator, strict=separator in _SEPARATORS)
    try:
        cells = list(reader)
    except csv.Error as error:
        cells = _line_by_line(text, f'"{separator}"')
        if not cells:
            raise SegexploreError(
                f"{file.name} has a stray or unclosed quotation mark by line {reader.line_num} ({error})."
            ) from error
    document = from_cells(file.name, cells)
    if separator not in _SEPARATORS and 2 * sum("\t" in "".join(row) for row in cells) >= len(
        cells
    ):
        document.doubts.append("Most rows have tabs, but not equally many, so each is one cell.")
    return document


def _rows(text: str, separator: str, strict: bool = False) -> Any:
    lines = (match[0] for match in re.finditer(r"[^\n]*\n|[^\n]+", text))
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _separator_of(text: str) -> str:
    def regularity(separator: str) -> tuple[float, bool]:
        widths = [len(row) for row in islice(_rows(text, separator), 200) if any(row)]
        width, count = max(Counter(widths).items(), key=lambda w: (w[0] > 1, w[1]), default=(0, 0))
        # The header is near the top, and the separator must divide it too.
        return (count / len(widths) if width > 1 and width in widths[:8] else 0), separator == "\t"

    best = max(_SEPARATORS, key=regularity)
    return best if regularity(best)[0] >= 0.5 else "\0"  # one column


def _line_by_line(text: str, separator: str) -> list[list[str]]:
    """The cells, if every line has as many: then quotation marks inside them need no escape."""
    lines = [line for line in text.split("\n") if line.strip()]
    if len({line.count(separator) for line in lines}) != 1 or separator not in lines[0]:
        return []
    if separator.startswith('"'):
        return [line.strip().removeprefix('"').removesuffix('"').split(separator) for line in lines]
    return [list(map(_unquoted, line.split(separator))) for line in lines]


def _unquoted(cell: str) -> str:
    is_quoted = re.fullmatch(r'"(?:[^"]|"")*"', cell)
    return cell[1:-1].replace('""', '"') if is_quoted else cell


def read_xlsx(file: File) -> Document:
    with file.archive() as archive, warnings.catch_warnings():
        # The warnings are about styles and extensions, which are not read.
        warnings.simplefilter("ignore")
        book = optional("openpyxl").load_workbook(
            io.BytesIO(file.data), read_only=True, data_only=True
        )
        shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        sheets = {
            sheet.title: list(_cells(sheet, archive.read(sheet._worksheet_path))) for sheet in shown
        }
    fullest = max(
        sheets, key=lambda name: sum(len(str(c)) for row in sheets[name] for c in row if c)
    )
    document = from_cells(file.name, sheets.pop(fullest), allows_strays=True)
    document.left_out += [
        f"the sheet {name!r} ({fullest!r} has more text)" for name in sheets if sheets[name]
    ]
    document.leave_out(len(book.worksheets) - len(shown), "hidden sheets")
    return document


def _cells(sheet: Any, markup: bytes) -> Iterator[list[Any]]:
    """The rows that hold anything. A cell that is merged downwards counts in each of its rows."""
    bounds = optional("openpyxl.utils").range_boundaries
    unescape = optional("openpyxl.utils.escape").unescape
    merged: dict[int, list[tuple[int, int]]] = {}
    for area in re.findall(rb'mergeCell ref="([A-Z\d:]+)"', markup):
        left, top, _, bottom = bounds(area.decode())
        merged.setdefault(top, []).append((left - 1, bottom))
    sheet.reset_dimensions()  # Otherwise one stray cell far away would make every row that wide.
    lasting: dict[int, tuple[Any, int]] = {}
    for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        if not values or values.count(None) == len(values):
            continue
        # Excel writes a carriage return as _x000D_.
        row = [unescape(value) if isinstance(value, str) else value for value in values[:_WIDEST]]
        for column, (value, bottom) in lasting.items():
            if number <= bottom:
                row += [None] * (column + 1 - len(row))
                row[column] = value
        lasting |= {c: (row[c], bottom) for c, bottom in merged.get(number, ()) if c < len(row)}
        yield row
