"""The bytes of each file that an explorer can have the browser save."""

import io
import re
import warnings
import zipfile
from typing import Any

from segexplore.errors import check_choice
from segexplore.exploration.cases import CasesExploration
from segexplore.exploration.comparison import ComparisonExploration
from segexplore.exploration.grid import GridExploration
from segexplore.garbage import uncollected
from segexplore.page.writing import page_bytes
from segexplore.results.comparison.comparison import Comparison
from segexplore.results.quotations import quotations_markdown
from segexplore.storage.files import csv_bytes
from segexplore.storage.qdpx import qdpx_bytes
from segexplore.storage.segx import segx_bytes
from segexplore.views.exports.figures import scene_named
from segexplore.views.exports.headers import with_headers_in_words
from segexplore.views.exports.tables import public_result, tables_of
from segexplore.views.scene import scores_scene
from segexplore.views.screens.comparison import comparison_tables
from segexplore.views.sidebar.export import downloads_of
from segexplore.views.sidebar.overview import contents_markdown
from segexplore.views.strips.strip import AnyExploration

_PRINT_DPI = 300
_PLAIN_FILES = (".csv", ".md", ".txt")
_LONGEST_STEM = 40


def file_name(title: str, name: str) -> str:
    """The files of several texts end up in one folder, so each bears its text's title."""
    words = re.findall(r"[^\s\\/:*?\"<>|.,]+", re.sub(r"\.[a-z]{2,5}$", "", title))
    stem = "-".join(words)[:_LONGEST_STEM].strip("-")
    return f"{stem}-{name}" if stem else name


def content_of(now: Any, name: str) -> bytes:
    if isinstance(now, ComparisonExploration):
        return _of_comparison(now, name)
    return _of_text(now, name)


def _of_comparison(now: ComparisonExploration, name: str) -> bytes:
    """While a text is open, its own files are offered too. Save is always of the whole comparison."""
    if name == "result.segx":
        return segx_bytes(Comparison(now.study))
    tables = {f"{stem}.csv": table for stem, table in comparison_tables(now.study).items()}
    if name in tables:
        return csv_bytes(tables[name]())
    if now.inner is not None:
        return _of_text(now.inner, name)
    figures = [f"figure.{ending}" for ending in ("pdf", "svg", "png")]
    check_choice("name", name, ["result.segx", "tables.zip", "methods.txt", *tables, *figures])
    if name == "tables.zip":
        return _archive(now, [*tables, "methods.txt"])
    if name == "methods.txt":
        return Comparison(now.study).methods_record().encode()
    return figure_bytes(now, "figure", name.removeprefix("figure."), _PRINT_DPI)


def _of_text(now: AnyExploration, name: str) -> bytes:
    if name == "result.segx":  # Saving must work even if nothing else can be worked out.
        return segx_bytes(public_result(now.for_saving()))
    stem, ending = check_choice("name", name, downloads_of(now)).split(".")
    if ending == "csv":
        return csv_bytes(with_headers_in_words(tables_of(now)[stem](), stem))
    if ending == "zip":
        return _archive(now, [own for own in downloads_of(now) if own.endswith(_PLAIN_FILES)])
    if ending == "qdpx":
        return qdpx_bytes(now.result)
    if name == "quotations.md":
        return quotations_markdown(now.text, now.bookmark).encode()
    if ending == "html" and not isinstance(now, CasesExploration):
        return page_bytes(now, include_text=stem == "page")
    if ending == "md" and isinstance(now, GridExploration):
        return contents_markdown(now.level).encode()
    if ending == "txt":
        return public_result(now.for_saving()).methods_record().encode()
    return figure_bytes(now, stem, ending, _PRINT_DPI)


@uncollected()
def figure_bytes(now: Any, name: str, ending: str, dpi: int) -> bytes:
    from segexplore.figures.printing import printed  # Matplotlib is slow to import.

    # Matplotlib warns once for each letter that no installed font has.
    with warnings.catch_warnings(action="ignore"):
        is_of_scores = isinstance(now, ComparisonExploration)
        scene = scores_scene(now.entries) if is_of_scores else scene_named(now, name)
        return printed(scene).as_bytes(ending, dpi)


def _archive(now: Any, names: list[str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, content_of(now, name))
    return buffer.getvalue()
