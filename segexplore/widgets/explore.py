"""The one call that opens an explorer."""

from typing import Any

from segexplore.grid.fitting import segment
from segexplore.text.corpus import Corpus
from segexplore.widgets.grid.explorer import GridExplorer


def explore(source: Any, **options: Any) -> GridExplorer:
    return GridExplorer(segment(source, **options) if isinstance(source, Corpus) else source)
