"""Drawing a view's figure with matplotlib: the small part of plotly's schema that the views use."""

import html
import re
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_rgba
from matplotlib.figure import Figure as MatplotlibFigure
from matplotlib.patches import Rectangle
from matplotlib.transforms import blended_transform_factory, offset_copy

from segexplore.figures.schema import MARKERS, check_drawable, kind_of
from segexplore.figures.sheet import fonts
from segexplore.views.exports.figures import LINE
from segexplore.views.pictures.look import CLEAR, FONT_SIZE, GREY, INK, Figure

POINT = 7 / FONT_SIZE  # A pixel of the views is this many points, so that labels are 7 points high.
_KEY = 90  # Half of the colour scale is this many pixels wide.
Colour = tuple[float, float, float, float]


class Drawing:
    """One figure, over the whole ``sheet``."""

    def __init__(self, sheet: MatplotlibFigure, figure: Figure, is_grey: bool) -> None:
        check_drawable(figure)
        self.sheet = sheet
        self.layout = figure["layout"]
        self.data = figure["data"]
        self.is_grey = is_grey
        self._axes: dict[tuple[str, str], Axes] = {}

    def draw(self) -> None:
        painters = {
            "heatmap": self.cells,
            "bar": self.bars,
            "lines": self.lines,
            "text": self.words,
            "markers": self.marks,
        }
        self.heading(self.layout["title"])
        for trace in self.data:
            axes = self.axes(trace.get("xaxis", "x"), trace.get("yaxis", "y"))
            painters[kind_of(trace)](axes, trace)
        for shape in self.layout.get("shapes", ()):
            self.rectangle(shape)
        for note in self.layout.get("annotations", ()):
            self.note(note)

    def heading(self, title: Figure) -> None:
        pixels_down = 3
        for part in (title, title["subtitle"]):
            if part["text"]:
                y = 1 - pixels_down / self.layout["height"]
                style = lettering(part["font"]["size"])
                self.sheet.text(title["x"], y, unmarked(part["text"]), va="top", **style)
                pixels_down += LINE * (1 + part["text"].count("<br>"))

    def rectangle(self, shape: Figure) -> None:
        patch = Rectangle(
            (shape["x0"], shape["y0"]),
            shape["x1"] - shape["x0"],
            shape["y1"] - shape["y0"],
            facecolor=self.colour(shape.get("fillcolor", CLEAR)),
            edgecolor=self.colour(shape["line"]["color"]),
            linewidth=0.4,
        )
        self.axes(shape.get("xref", "x"), shape.get("yref", "y")).add_patch(patch)

    def axes(self, x: str, y: str) -> Axes:
        if (x, y) not in self._axes:
            across, up = (self.layout[f"{name[0]}axis{name[1:]}"] for name in (x, y))
            axes = self._axes[x, y] = self.box(across["domain"], up["domain"])
            axes.set(xlim=across["range"], ylim=up["range"], autoscale_on=False)
            if across["showticklabels"] and across["anchor"] == y:
                self.ticks(axes.xaxis, across)
            if up["showticklabels"] and up["anchor"] == x:
                self.ticks(axes.yaxis, up)
        return self._axes[x, y]

    def box(self, across: list[float], up: list[float]) -> Axes:
        """Bare axes on these shares of the plot."""
        margin = self.layout["margin"]
        (width, height) = self.sheet.get_size_inches() * 72 / POINT
        inner = (
            self.layout["width"] - margin["l"] - margin["r"],
            self.layout["height"] - margin["t"] - margin["b"],
        )
        left, right = (margin["l"] + np.array(across) * inner[0]) / width
        bottom, top = 1 - (margin["t"] + (1 - np.array(up)) * inner[1]) / height
        axes = self.sheet.add_axes((left, bottom, right - left, top - bottom), frameon=False)
        axes.set(xticks=[], yticks=[])
        axes.grid(False)
        return axes

    def ticks(self, axis: Any, spec: Figure) -> None:
        slant = (
            {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
            if spec.get("tickangle")
            else {}
        )
        size = spec.get("tickfont", {}).get("size", FONT_SIZE)
        axis.set_ticks(
            spec["tickvals"], list(map(unmarked, spec["ticktext"])), **lettering(size), **slant
        )
        axis.set_tick_params(length=2 if spec.get("ticks") else 0, width=0.4, pad=2, color=GREY)

    def colour(self, written: str) -> Colour:
        if written.startswith("rgba"):
            *channels, opacity = map(float, written[5:-1].split(","))
            red, green, blue = (channel / 255 for channel in channels)
        else:
            red, green, blue, opacity = to_rgba(written)
        if self.is_grey:
            red = green = blue = 0.3 * red + 0.59 * green + 0.11 * blue
        return red, green, blue, opacity

    def cells(self, axes: Axes, trace: Figure) -> None:
        stops = [(place, _on_white(self.colour(colour))) for place, colour in trace["colorscale"]]
        # In grey, red and blue would look alike, so the scale runs from light to dark.
        if self.is_grey and trace["zmin"] < 0:
            stops = [(0, (1, 1, 1)), (0.5, (0.85,) * 3), (0.625, (0.5,) * 3), (1, (0.05,) * 3)]
        scale = LinearSegmentedColormap.from_list("cells", stops)
        limits = {"vmin": trace["zmin"], "vmax": trace["zmax"], "cmap": scale}
        left, right = axes.get_xlim()
        first, last = np.flatnonzero((trace["x"][1:] > left) & (trace["x"][:-1] < right))[[0, -1]]
        x = trace["x"][first : last + 2]
        z = trace["z"][:, first : last + 1]
        mesh = axes.pcolormesh(x, trace["y"], z, ec="face", lw=0.1, **limits)
        axes.add_patch(
            Rectangle(
                (0, 0), 1, 1, transform=axes.transAxes, fill=False, ec=GREY, lw=0.4, clip_on=False
            )
        )
        if bar := trace.get("colorbar"):
            margin = self.layout["margin"]
            pixel = 1 / (self.layout["height"] - margin["t"] - margin["b"])
            inner = self.layout["width"] - margin["l"] - margin["r"]
            middle = (self.layout["width"] / 2 - margin["l"]) / inner
            key = self.box(
                [middle - _KEY / inner, middle + _KEY / inner],
                [bar["y"] - 24 * pixel, bar["y"] - 17 * pixel],
            )
            key.set_frame_on(True)
            self.sheet.colorbar(mesh, key, orientation="horizontal").outline.set(ec=GREY, lw=0.4)
            self.ticks(key.xaxis, bar)
            key.set_title(bar["title"]["text"], pad=2, **lettering())

    def bars(self, axes: Axes, trace: Figure) -> None:
        colours = list(map(self.colour, np.atleast_1d(trace["marker"]["color"])))
        axes.bar(trace["x"], trace["y"], trace["width"], trace.get("base", 0), color=colours, lw=0)

    def lines(self, axes: Axes, trace: Figure) -> None:
        line = trace["line"]
        if not line["width"]:
            return
        style = {"lw": 0.7 * POINT * line["width"], "ls": ":" if line["dash"] == "dot" else "-"}
        if "fill" in trace:
            axes.fill(
                trace["x"],
                trace["y"],
                fc=self.colour(trace["fillcolor"]),
                ec=self.colour(line["color"]),
                **style,
            )
        else:
            axes.plot(trace["x"], trace["y"], color=self.colour(line["color"]), **style)

    def words(self, axes: Axes, trace: Figure) -> None:
        sizes = np.broadcast_to(
            trace.get("textfont", {}).get("size", FONT_SIZE), len(trace["text"])
        )
        for x, y, word, size in zip(trace["x"], trace["y"], trace["text"], sizes, strict=True):
            axes.text(x, y, unmarked(word), ha="center", va="center", **lettering(size, word))

    def marks(self, axes: Axes, trace: Figure) -> None:
        marker = trace["marker"]
        xs = np.asarray(trace["x"])
        ys = np.asarray(trace["y"])
        symbols = np.broadcast_to(marker.get("symbol", "circle"), len(xs))
        colours = np.broadcast_to(marker["color"], len(xs))
        areas = np.broadcast_to((0.8 * POINT * np.asarray(marker["size"])) ** 2, len(xs))
        for symbol, written in dict.fromkeys(zip(symbols, colours, strict=True)):
            chosen = (symbols == symbol) & (colours == written)
            style: dict[str, Any] = {"color": self.colour(written), "linewidth": 0.5}
            if symbol.endswith("open") and "thin" not in symbol:
                style["facecolors"] = "none"
            axes.scatter(xs[chosen], ys[chosen], areas[chosen], marker=MARKERS[symbol], **style)

    def note(self, note: Figure) -> None:
        x = note.get("xref", "x")
        y = note.get("yref", "y")
        if "paper" in (x, y) and ("paper", "paper") not in self._axes:
            self._axes["paper", "paper"] = self.box([0, 1], [0, 1])
        data = self.axes("x", "y" if y == "paper" else y)
        holders = [self._axes["paper", "paper"] if name == "paper" else data for name in (x, y)]
        place = blended_transform_factory(*(holder.transData for holder in holders))
        shift = note.get("xshift", 0)
        anchor = note.get("xanchor", "center")
        if note.get("align") == "left" and anchor == "right":  # Its box ends at its place.
            shift = shift - note["width"]
            anchor = "left"
        box = None
        if "bgcolor" in note:
            box = {"fc": self.colour(note["bgcolor"]), "lw": 0, "pad": 1}
        moved = offset_copy(place, self.sheet, shift * POINT, units="points")
        style = {
            "ha": anchor,
            "va": note.get("yanchor", "center"),
            "bbox": box,
            **lettering(marked=note["text"]),
        }
        self.sheet.text(note["x"], note["y"], unmarked(note["text"]), transform=moved, **style)


def lettering(size: float = FONT_SIZE, marked: str = "") -> dict[str, Any]:
    families, scale = fonts()
    return {
        "family": families,
        "size": size * POINT * scale,
        "weight": "bold" if marked.startswith("<b>") else "normal",
        "color": INK,
        "parse_math": False,  # Otherwise a "$" in the user's text would start a formula.
        "usetex": False,
    }


def unmarked(text: str) -> str:
    return html.unescape(re.sub("</?b>", "", text).replace("<br>", "\n"))


def _on_white(colour: Colour) -> tuple[float, ...]:
    return tuple(1 - colour[3] * (1 - channel) for channel in colour[:3])
