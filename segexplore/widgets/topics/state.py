"""The state of a timeline explorer, and everything that can be done to it."""

from dataclasses import dataclass, replace
from typing import Any

from segexplore.results.grid.grid import Grid
from segexplore.results.grid.segment import segment
from segexplore.results.timeline.fitted import TopicFit
from segexplore.results.timeline.timeline import Timeline
from segexplore.views.topic_layers import TimelineView
from segexplore.widgets.state import State


@dataclass(frozen=True)
class TopicSelection:
    """What is selected in a timeline. ``segment`` counts within the topic; ``document`` is a unit."""

    topic: int | None = None
    segment: int | None = None
    term: str | None = None
    document: int | None = None


@dataclass(frozen=True, eq=False)
class Scene:
    collection: TopicFit
    view: TimelineView
    document: int | None = None
    baseline: TopicFit | None = None
    grid: Grid | None = None


class TimelineState(State):
    scene: Scene

    def __init__(self, collection: TopicFit) -> None:
        super().__init__(Scene(collection, TimelineView()))

    @property
    def collection(self) -> TopicFit:
        return self.scene.collection

    @property
    def view(self) -> TimelineView:
        return self.scene.view

    def look(self, document: int | None = None, **changes: Any) -> None:
        self.change(view=replace(self.view, **changes), document=document)

    def select(
        self, topic: int | None, segment: int | None = None, term: int | None = None
    ) -> None:
        self.look(topic=topic, segment=segment, term=term)

    def open(self, topic: int | None) -> None:
        if topic in (None, self.view.topic):
            self.look(opened=topic)
        else:
            self.look(opened=topic, topic=topic, segment=None, term=None)

    def show(self, collection: TopicFit) -> None:
        """Keep what is in view as far as it still exists."""
        old, view = self.collection, self.view
        if collection.topics is not old.topics:
            self.scene = Scene(collection, TimelineView())
            return
        baseline = self.scene.baseline
        if collection.segmentations is not old.segmentations:
            view = replace(view, segment=None, term=None)
        if baseline:
            changed = [
                t
                for t, own in enumerate(collection.segmentations)
                if own is not old.segmentations[t]
            ]
            baseline = replace(baseline, names=collection.names)
            for topic in changed:
                count = collection.segmentations[topic].used.n_segments
                baseline = baseline.resegmented([topic], {"n_segments": count})
        self.change(collection=collection, view=view, baseline=baseline)

    def resegment(self, **changes: Any) -> None:
        """The open topic, or else all of them."""
        topics = (
            range(len(self.collection.topics)) if self.view.opened is None else [self.view.opened]
        )
        with self.working() as report:
            self.show(self.collection.resegmented(topics, changes, report))

    def compare(self, wanted: bool) -> None:
        topics = range(len(self.collection.topics))
        self.change(
            baseline=self.collection.resegmented(topics, {"method": "baseline"}) if wanted else None
        )

    def fit_grid(self, topic: int | None) -> None:
        timeline = Timeline(self.collection)
        with self.working() as report:
            corpus = timeline.corpus if topic is None else timeline.topic_corpus(topic)
            self.change(grid=segment(corpus, progress=report))
