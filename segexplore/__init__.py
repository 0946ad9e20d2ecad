"""See the structure of a long text or a dated collection.

The names in ``__all__`` are the public API. Each is loaded on first use, so that importing the
package is quick.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING, Any

from segexplore._version import __version__
from segexplore.errors import SegexploreError, SegexploreWarning

_HOMES = {
    "Corpus": "text.corpus",
    "read": "text.reading",
    "Grid": "grid.result",
    "segment": "grid.fitting",
    "segment_many": "grid.many",
    "explore": "widgets.explore",
    "GridExplorer": "widgets.grid.explorer",
    "Selection": "widgets.grid.state",
    "write_csv": "storage.files",
}
_MODULES = ("datasets",)

__all__ = ["SegexploreError", "SegexploreWarning", "__version__"]
__all__ += [*_HOMES, *_MODULES]


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return _import_module(f"segexplore.{name}")
    if name in _HOMES:
        return getattr(_import_module(f"segexplore.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'segexplore' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(__all__)
