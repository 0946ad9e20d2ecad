"""Scenes as figures that stand alone: on white, with a title and a key, and with no selection."""

from dataclasses import replace

from segexplore.exploration.cases import CasesExploration
from segexplore.exploration.grid import GridExploration
from segexplore.exploration.timeline import TimelineExploration
from segexplore.views.pictures import look
from segexplore.views.pictures.heatmap import trees_figure
from segexplore.views.pictures.look import Figure, Size
from segexplore.views.scene import Picture, Scene, scene_of
from segexplore.views.strips.strip import AnyExploration

TITLE_SIZE = 12.5
LINE = 16  # pixels
_MOST_LINES = 6


def figure_names(now: AnyExploration) -> tuple[str, ...]:
    if isinstance(now, CasesExploration):
        return ("heatmap",)
    return ("heatmap", "trees", "timeline") if isinstance(now, GridExploration) else ("timeline",)


def scene_named(now: AnyExploration, name: str) -> Scene:
    """The name "figure" means what is on screen. The others are those of `figure_names`."""
    # Among lines, the chosen value has one of its own. Elsewhere it only narrows the reader.
    if not (isinstance(now, TimelineExploration) and now.shows_lines):
        now = replace(now, narrowed_to=None)
    if name == "figure" or not isinstance(now, GridExploration):
        return scene_of(now)
    if name == "timeline":
        return scene_of(replace(now, picture="segments"))
    if name == "heatmap" and now.picture != "segments":
        return scene_of(now)
    scene = scene_of(replace(now, picture="heatmap"))
    if name == "trees":
        key = [line for line in scene.key if line.startswith("?")]
        picture = Picture(trees_figure, scene.picture.view)
        return replace(scene, picture=picture, key=key, key_on_paper=())
    return scene


def heading_of(scene: Scene, width: int) -> tuple[list[str], list[str]]:
    """The lines of the title, and those of the key."""
    room = width - 12
    title = look.wrapped(scene.title, room * look.FONT_SIZE / TITLE_SIZE, _MOST_LINES)
    keys = [" · ".join(key) for key in (scene.key, scene.key_on_paper) if key]
    lines = [line for key in keys for line in look.wrapped(key, room, _MOST_LINES)]
    return (title if scene.title else []), lines


def heading_height(scene: Scene, width: int) -> int:
    return LINE * sum(map(len, heading_of(scene, width))) + 8


def standalone_figure(scene: Scene, width: int, height: int | None = None) -> Figure:
    top = heading_height(scene, width)
    size = Size(width, scene.height if height is None else height - top)
    figure = scene.without_selection().picture.figure(size, for_print=True)
    layout = figure["layout"]
    title, key = ("<br>".join(map(look.plain, lines)) for lines in heading_of(scene, width))
    heading: Figure = {"text": title, "font": {"size": TITLE_SIZE}}
    heading |= {"subtitle": {"text": key, "font": {"size": look.FONT_SIZE}}}
    heading |= {"x": 4 / width, "y": 1 - LINE / (size.height + top), "yanchor": "top"}
    changes = {
        "paper_bgcolor": "white",
        "title": heading,
        "height": size.height + top,
        "margin": layout["margin"] | {"t": layout["margin"]["t"] + top},
    }
    return {"data": figure["data"], "layout": layout | changes}
