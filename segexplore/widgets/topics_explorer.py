"""The explorer of topics across cases, as Python sees it."""

from segexplore.errors import SegexploreError
from segexplore.exploration.actions import topics
from segexplore.exploration.cases import CasesExploration
from segexplore.results.topics.topics import Topics, case_fit_of
from segexplore.views.screens.cases import cases_frame, part_frame
from segexplore.widgets.with_topics import ExplorerWithTopics


class TopicsExplorer(ExplorerWithTopics[CasesExploration]):
    """Topics by cases, with their passages. Made by `segexplore.explore`."""

    def __init__(self, topics: Topics) -> None:
        super().__init__(CasesExploration.of(case_fit_of(topics)), cases_frame, part_frame)

    @property
    def topics(self) -> Topics:
        """The topics on screen, with their names and quotations. Set it to show others."""
        return Topics(self._now.fit)

    @topics.setter
    def topics(self, others: Topics) -> None:
        self._change(lambda now: topics.showing(now, case_fit_of(others)))

    def select(self, *, topic: int | None = None, case: object = None) -> None:
        """Select a topic, a case by its name, or both, as a click would. With no argument, nothing."""
        fit = self._now.fit
        column = None
        if case is not None:
            if fit.cases.code_of(case) not in fit.table.codes:
                raise SegexploreError(f"“{case}” has no passage in any topic.")
            column = fit.table.codes.tolist().index(fit.cases.code_of(case))
        self._change(lambda now: now.selecting(self._checked(topic), column))
