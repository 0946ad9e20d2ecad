"""The one look of all figures, and measuring the text that goes in them.

A figure is a plain dictionary in plotly's schema: building plotly's objects would take longer than
a slider step may. Backgrounds are transparent, so that it suits light and dark pages.
"""

import base64
import colorsys
import html
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

Figure = dict[str, Any]


class Size(NamedTuple):
    width: int
    height: int


FONT = "Arial, Helvetica, 'Liberation Sans', sans-serif"
FONT_SIZE = 11
CROWD = 100  # marks
INK = "#222222"
GREY = "#8a8a8a"
FAINT = "rgba(138,138,138,0.35)"
CLEAR = "rgba(0,0,0,0)"
# Red against blue, and the hues of Okabe and Ito, stay apart in the common colour blindnesses.
RED = (208, 52, 44)
BLUE = (40, 116, 196)
ACCENT = "#e69f00"
HUES = [
    (86, 180, 233),
    (230, 159, 0),
    (0, 158, 115),
    (204, 121, 167),
    (0, 114, 178),
    (213, 94, 0),
    (220, 208, 60),
    (150, 150, 150),
    (136, 84, 208),
    (140, 86, 50),
    (128, 190, 40),
    (220, 30, 100),
]

# Upper bounds on Arial's advance widths, in ems.
_WIDTHS = dict.fromkeys("ijl'’", 0.23) | dict.fromkeys("ftI .,:;!/", 0.28)
_WIDTHS |= dict.fromkeys("r()-", 0.34) | dict.fromkeys("cksvxyz", 0.5)
_WIDTHS |= dict.fromkeys("abdeghnopqu0123456789–¶", 0.56) | {"w": 0.73, "m": 0.84, "M": 0.84}
_WIDTHS |= {"W": 0.95, "…": 1.0}


def rgba(colour: tuple[int, int, int], opacity: float = 1.0) -> str:
    return "rgba({},{},{},{})".format(*colour, opacity)


def hue(number: int) -> tuple[int, int, int]:
    """Beyond the listed hues, each next one lies a golden angle further round the colour circle."""
    if number < len(HUES):
        return HUES[number]
    red, green, blue = colorsys.hls_to_rgb(0.618034 * number % 1, 0.42 + 0.1 * (number % 3), 0.65)
    return round(255 * red), round(255 * green), round(255 * blue)


def plain(text: object) -> str:
    """Plotly reads a subset of HTML, so users' text is escaped."""
    return html.escape(str(text), quote=False)


def text_width(text: str, size: float = FONT_SIZE) -> float:
    def other(letter: str) -> float:
        return 1.0 if unicodedata.east_asian_width(letter) in "WF" else 0.7 + 0.1 * letter.isupper()

    return size * sum(_WIDTHS.get(letter) or other(letter) for letter in text)


@lru_cache(maxsize=4096)
def shortened(text: str, room: float) -> str:
    """The text on one line, cut to fit so many pixels."""
    text = " ".join(text.split())
    if text_width(text) <= room:
        return text
    text = text[: int(room / 2.5)]
    while text and text_width(text + "…") > room:
        text = text[:-1]
    return text.rstrip(" ,") + "…"


def wrapped(text: str, room: float, most: int) -> list[str]:
    """At most so many lines. The last ends in an ellipsis if words are lost."""
    lines = [""]
    for word in text.split():
        if lines[-1] and len(lines) < most and text_width(f"{lines[-1]} {word}") > room:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".strip()
    return [shortened(line, room) for line in lines]


def thinned(pixels: Iterable[float], priorities: np.ndarray, gap: float) -> list[int]:
    """Which labels to show so that none is within ``gap`` of another, in their own order."""
    places = list(pixels)
    shown: list[int] = []
    taken: dict[int, float] = {}
    for label in np.argsort(-np.asarray(priorities, dtype=float), kind="stable").tolist():
        slot = int(places[label] // gap)
        if all(abs(taken.get(slot + step, np.inf) - places[label]) >= gap for step in (-1, 0, 1)):
            taken[slot] = places[label]
            shown.append(label)
    return sorted(shown)


def axis(domain: Iterable[float], limits: Iterable[Any], anchor: str, **options: Any) -> Figure:
    """A bare axis that cannot be dragged."""
    bare = {"showgrid": False, "zeroline": False, "showticklabels": False, "fixedrange": True}
    place = {"domain": list(domain), "range": list(limits), "anchor": anchor}
    return {"type": "linear", **bare, **place, **options}


def ticks(values: Iterable[Any], labels: Iterable[str]) -> Figure:
    return {
        "showticklabels": True,
        "tickmode": "array",
        "tickvals": list(values),
        "ticktext": [plain(label) for label in labels],
        "ticklabeloverflow": "allow",
    }


def layout(width: float, height: float, margins: tuple[float, ...], **options: Any) -> Figure:
    """``margins`` are top, right, bottom and left, as in CSS."""
    return {
        "width": width,
        "height": height,
        "margin": {**dict(zip("trbl", margins, strict=True)), "autoexpand": False},
        "font": {"family": FONT, "size": FONT_SIZE, "color": INK},
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "showlegend": False,
        "hovermode": "closest",
        "hoverlabel": {
            "bgcolor": "white",
            "bordercolor": GREY,
            "align": "left",
            "font": {"color": INK},
        },
        **options,
    }


def outline(x: Iterable[float], y: Iterable[float], **options: Any) -> Figure:
    """The frame around a selection."""
    (x0, x1) = x
    (y0, y1) = y
    box = {"x0": x0, "x1": x1, "y0": y0, "y1": y1}
    return {"type": "rect", **box, "line": {"color": ACCENT, "width": 1.5}, **options}


def note(text: str, x: float, y: float, **options: Any) -> Figure:
    """An annotation; ``text`` must be escaped already."""
    return {"text": text, "x": x, "y": y, "showarrow": False, **options}


def lines(x: Any, y: Any, colour: str, **options: Any) -> Figure:
    """Strokes that take no part in hovering. NaN lifts the pen."""
    line = {"color": colour, "width": options.pop("width", 1), "dash": options.pop("dash", "solid")}
    points = {"x": np.asarray(x, dtype=float).ravel(), "y": np.asarray(y, dtype=float).ravel()}
    return {
        "type": "scatter",
        "mode": "lines",
        **points,
        "line": line,
        "hoverinfo": "skip",
        **options,
    }


def no_trace() -> Figure:
    """Plotly lays out only those axes that have a trace."""
    return lines([], [], CLEAR)


def strokes(x: np.ndarray, low: Any, high: Any, colour: str, **options: Any) -> Figure:
    """A vertical stroke at each x."""
    ends = np.column_stack(np.broadcast_arrays(low, high, np.full(len(x), np.nan)))
    return lines(np.repeat(x, 3), ends, colour, **options)


def marks_or_unseen(is_seen: bool) -> Figure:
    """Each mark is an element, and a crowd of them holds up the slider. Unseen, they take clicks still."""
    return {"mode": "markers"} if is_seen else {"mode": "lines", "line": {"width": 0}}


def clicks(event: type, **fields: Iterable[Any]) -> Figure:
    """The part of a trace that makes a click on a point an event. Each field has a value per point."""
    values = [list(point) for point in zip(*fields.values(), strict=True)]
    return {"customdata": values, "meta": {"event": event.__name__, "fields": list(fields)}}


def packed(value: Any) -> Any:
    """Ready for JSON, with numeric arrays in the binary form that plotly.js reads."""
    if isinstance(value, dict):
        return {key: item if key == "customdata" else packed(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [item if type(item) in (str, int, float) else packed(item) for item in value]
    if isinstance(value, np.ndarray) and value.size:
        kind = "f4" if value.dtype == np.float32 else "f8"
        if value.dtype.kind in "iu":
            kind = "u2" if value.min() >= 0 and value.max() < 2**16 else "i4"
        data = base64.b64encode(value.astype(f"<{kind}").tobytes()).decode()
        return {"dtype": kind, "bdata": data, "shape": ",".join(map(str, value.shape))}
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else value
