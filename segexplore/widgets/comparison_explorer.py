"""The explorer of a comparison, as Python sees it."""

from segexplore.errors import check_choice
from segexplore.exploration import events
from segexplore.exploration.actions.comparing import handled_in_comparison, opening, with_inner
from segexplore.exploration.comparison import ComparisonExploration
from segexplore.results.comparison.comparison import Comparison, study_of
from segexplore.views.screens.comparison import comparison_frame
from segexplore.widgets.slider import DetailSlider
from segexplore.widgets.workplace import Workplace


class ComparisonExplorer(Workplace[ComparisonExploration]):
    """The scores of a comparison, and each of its texts as a grid. Made by `segexplore.explore`."""

    def __init__(self, comparison: Comparison) -> None:
        self._slider = DetailSlider()
        exploration = ComparisonExploration.of(study_of(comparison))
        super().__init__(exploration, comparison_frame, self._slider.control.model_id)
        self._slider.tie_to(self._store, lambda now: now.inner, with_inner)
        self._parts.append(self._slider)
        self.children = [self._slider, self._screen]

    @property
    def comparison(self) -> Comparison:
        """The comparison, with your verdicts."""
        return Comparison(self._now.study)

    def open_text(self, name: str | None) -> None:
        """Show the text of this name as a grid. None returns to the scores."""
        names = [text.name for text in self._now.entries.texts]
        number = None if name is None else names.index(check_choice("name", str(name), names))
        self._change(lambda now: opening(now, number, self._store.report))

    def _next(
        self, now: ComparisonExploration, event: events.Event, stamp: int
    ) -> ComparisonExploration:
        return handled_in_comparison(now, event, stamp, self._store.report)
