"""The bytes of each file that an explorer can have the browser save."""

import io
import warnings
import zipfile

from segexplore.errors import check_choice
from segexplore.exploration.grid import GridExploration
from segexplore.page.writing import page_bytes
from segexplore.storage.files import csv_bytes
from segexplore.storage.segx import segx_bytes
from segexplore.views.exports.figures import scene_named
from segexplore.views.exports.headers import with_headers_in_words
from segexplore.views.exports.tables import public_result, tables_of
from segexplore.views.sidebar.export import downloads_of
from segexplore.views.sidebar.overview import contents_markdown
from segexplore.views.strips.strip import AnyExploration

_PRINT_DPI = 300


def content_of(now: AnyExploration, name: str) -> bytes:
    if name == "result.segx":  # Saving must work even if nothing else can be worked out.
        return segx_bytes(public_result(now.with_bookmark(zoom=now.zoom)))
    stem, ending = check_choice("name", name, downloads_of(now)).split(".")
    if ending == "csv":
        return csv_bytes(with_headers_in_words(tables_of(now)[stem](), stem))
    if ending == "zip":
        return _archive(now)
    if ending == "html":
        return page_bytes(now, include_text=stem == "page")
    if ending == "md" and isinstance(now, GridExploration):
        return contents_markdown(now.level).encode()
    if ending == "txt":
        return public_result(now).methods_record().encode()
    return figure_bytes(now, stem, ending, _PRINT_DPI)


def figure_bytes(now: AnyExploration, name: str, ending: str, dpi: int) -> bytes:
    from segexplore.figures.printing import printed  # Matplotlib is slow to import.

    # Matplotlib warns once for each letter that no installed font has.
    with warnings.catch_warnings(action="ignore"):
        return printed(scene_named(now, name)).as_bytes(ending, dpi)


def _archive(now: AnyExploration) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in downloads_of(now):
            if name.endswith((".csv", ".md", ".txt")):
                archive.writestr(name, content_of(now, name))
    return buffer.getvalue()
