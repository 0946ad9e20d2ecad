"""What a browser can ask for. An event names what was clicked, never its place in a list."""

from typing import Any, Literal

import msgspec

Axis = Literal["segment", "cluster"]


class Event(msgspec.Struct, tag=True, forbid_unknown_fields=True):
    pass


class OpenPanel(Event):
    panel: Literal["read", "view", "compare", "vocabulary", "names", "export"]


class Dismiss(Event):
    pass


class Failure(Event):
    text: str


class Download(Event):
    name: str


class Keep(Event):
    """What to do about the copy that is kept as the work is done."""

    action: Literal["continue", "decline", "delete", "off", "on"]


class SelectPart(Event):
    """The segment that holds ``unit``, and the word group or topic ``group``."""

    unit: int | None = None
    group: int | None = None


class SelectTerm(Event):
    term: int


class Read(Event):
    unit: int


class TurnPage(Event):
    first: int


class Back(Event):
    pass


class Move(Event):
    across: int
    down: int


class Find(Event):
    query: str = ""


class LookUp(Event):
    query: str
    unit: int | None = None
    value: str | None = None  # Only the matches of this value of the split are wanted.


class LookUpEverywhere(Event):
    pass


class SortHits(Event):
    order: Literal["text", "left", "right"]


class Pin(Event):
    """With no ``query``, the theme is removed."""

    name: str
    query: str | None = None


class RemoveTheme(Event):
    name: str


class EditTheme(Event):
    old_name: str
    name: str = ""
    query: str = ""


class Pick(Event):
    """Each stretch is a unit, a start and a stop, in code points. With none, nothing is selected."""

    stretches: tuple[tuple[int, int, int], ...] = ()


class Quote(Event):
    theme: str = ""
    note: str = ""


class NoteQuotation(Event):
    number: int
    note: str = ""


class RemoveQuotation(Event):
    number: int
    words: str


class Suggest(Event):
    """Start on the selection's passages. With a ``theme``, only change what they are for."""

    theme: str | None = None


class Decide(Event):
    unit: int
    is_kept: bool


class StopSuggesting(Event):
    pass


class KeepName(Event):
    word: str


class SplitBy(Event):
    column: str = ""


class Narrow(Event):
    value: str | None = None


class Contrast(Event):
    value: str = ""
    against: str = ""


class ReadKeyWord(Event):
    term: int
    value: str | None


class MergeValues(Event):
    value: str = ""
    into: str = ""


class ReadBeside(Event):
    unit: int


class Zoom(Event):
    """In the picture's own measure: units, or shares of the time span."""

    start: float
    stop: float


class ZoomTo(Event):
    first: str = ""
    last: str = ""


class ZoomOut(Event):
    pass


class Write(Event):
    kind: Literal["segment", "cluster", "topic"]
    first: int
    stop: int
    field: Literal["name", "note"]
    text: str = ""


class HandleRemark(Event):
    action: Literal["show", "place", "remove"]
    id: int


class EditWords(Event):
    """``action`` is a method of `Corpus`, or "refit"."""

    action: str = ""
    words: str = ""


class DropEdits(Event):
    pass


class Refit(Event):
    part: bool = False


class Undo(Event):
    pass


class Redo(Event):
    pass


class SelectCut(Event):
    unit: int


class AddCut(Event):
    unit: int


class RemoveCut(Event):
    unit: int


class SetNode(Event):
    """Make the leaves from ``first`` up to ``stop`` one part."""

    axis: Axis
    first: int
    stop: int


class SetCount(Event):
    axis: Axis
    count: str = ""


class SetPicture(Event):
    picture: Literal["heatmap", "segments", "panels"]


class SetMeasure(Event):
    measure: Literal["cmi", "count", "ratio"] = "cmi"


class NameRange(Event):
    name: str = ""


class CompareSeed(Event):
    pass


class CompareMethod(Event):
    method: str


class CompareTyped(Event):
    places: str = ""


class RemoveRival(Event):
    name: str


class SetReference(Event):
    name: str = ""


class SetTolerance(Event):
    units: str = ""


class ShowPlace(Event):
    """Who cuts before ``unit``."""

    unit: int


class Step(Event):
    """To the next disagreement, or to the one before."""

    step: Literal[1, -1]


class StepThrough(Event):
    name: str = ""


class Judge(Event):
    unit: int
    finding: Literal["", "cut", "no cut", "either"] | None = None
    note: str | None = None


class OpenText(Event):
    """With no ``number``, back to the scores."""

    number: int | None = None


class OrderTexts(Event):
    """``by`` is a measure, or "system:" and the name of another system."""

    system: str
    by: str


class AddMainParts(Event):
    pass


class TestStability(Event):
    __test__ = False


class SelectKeyword(Event):
    unit: int | None
    topic: int
    term: int | None
    value: str | None = None  # This value of the split has the picture that was clicked.


class OpenTopic(Event):
    topic: int | None = None


class MergeTopics(Event):
    topic: int
    other: str = ""


class HideTopic(Event):
    topic: int
    is_hidden: bool = True


class SetSetting(Event):
    """An empty ``value`` leaves the setting to the data."""

    name: str
    value: str = ""


class SetTopicCount(Event):
    count: str = ""


class ShowLines(Event):
    shown: bool = False


class ShowBaseline(Event):
    shown: bool = False


class FitGrid(Event):
    topic: int | None = None


class ShowGrid(Event):
    number: int | None = None


class ChooseDemo(Event):
    name: str


class Upload(Event):
    """One piece of a file, whose bytes travel beside it."""

    name: str
    is_first: bool
    is_last: bool


class SetOption(Event):
    name: str
    value: str = ""


class PickLine(Event):
    line: str


class Correct(Event):
    """Lines like ``example`` are headings, speakers' cues, or to be left out."""

    option: Literal["headings", "speakers", "skip"]
    example: str = ""


class Explore(Event):
    pass


class Reopen(Event):
    number: int


class OpenKept(Event):
    key: str


class Resume(Event):
    """After a reload, the browser names what its tab had open."""

    lineage: str


class DeleteKept(Event):
    key: str


_BY_NAME = {kind.__name__: kind for kind in Event.__subclasses__()}


def decoded(content: dict[str, Any]) -> Event:
    return msgspec.convert(content, _BY_NAME[content["type"]])
