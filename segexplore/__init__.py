"""See the structure of a long text or a dated collection.

The names in ``__all__`` are the public API; every module but ``datasets`` is internal. Each name is
loaded on first use, so that importing the package is quick.
"""

from importlib import import_module as _import_module

from segexplore._version import __version__
from segexplore.errors import SegexploreError, SegexploreWarning
from segexplore.garbage import uncollected as _uncollected
from segexplore.notices import show_warnings_as_notes as _show_warnings_as_notes

_show_warnings_as_notes()

_HOMES = {
    "Corpus": "text.corpus",
    "read": "text.files.reading",
    "Grid": "results.grid.grid",
    "Cut": "results.grid.explanations",
    "segment": "results.grid.segment",
    "segment_at": "results.grid.segment",
    "segment_by": "results.grid.segment",
    "segment_many": "results.grid.many",
    "Timeline": "results.timeline.timeline",
    "Links": "methods.topics.constraints",
    "segment_topics": "results.timeline.segment_topics",
    "find_topics": "results.topics.find_topics",
    "Topics": "results.topics.topics",
    "trend": "results.trends",
    "evaluate": "results.evaluation",
    "Scores": "results.evaluation",
    "compare": "results.comparison.compare",
    "Comparison": "results.comparison.comparison",
    "load": "storage.segx",
    "write_csv": "storage.files",
    "explore": "widgets.explore",
    "ComparisonExplorer": "widgets.comparison_explorer",
    "GridExplorer": "widgets.grid_explorer",
    "Selection": "widgets.grid_explorer",
    "TopicsExplorer": "widgets.topics_explorer",
    "TimelineExplorer": "widgets.timeline_explorer",
    "TopicSelection": "widgets.with_topics",
}

__all__ = ["SegexploreError", "SegexploreWarning", "__version__"]
__all__ += ["datasets", *_HOMES]


def __getattr__(name: str) -> object:
    if name == "datasets":
        return _import_module("segexplore.datasets")
    if name in _HOMES:
        with _uncollected():
            return getattr(_import_module(f"segexplore.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'segexplore' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(__all__)
