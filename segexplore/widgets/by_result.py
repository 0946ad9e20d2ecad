"""The explorer that shows each kind of result."""

from segexplore.results.comparison.comparison import Comparison
from segexplore.results.grid.grid import Grid
from segexplore.results.topics.topics import Topics
from segexplore.storage.segx import AnyResult
from segexplore.widgets.comparison_explorer import ComparisonExplorer
from segexplore.widgets.grid_explorer import GridExplorer
from segexplore.widgets.timeline_explorer import TimelineExplorer
from segexplore.widgets.topics_explorer import TopicsExplorer

AnyExplorer = GridExplorer | TimelineExplorer | TopicsExplorer | ComparisonExplorer


def explorer_for(result: AnyResult) -> AnyExplorer:
    if isinstance(result, Comparison):
        return ComparisonExplorer(result)
    if isinstance(result, Topics):
        return TopicsExplorer(result)
    return GridExplorer(result) if isinstance(result, Grid) else TimelineExplorer(result)
