"""The scripts and styles that a page needs in order to draw figures, all from installed files."""

from importlib.resources import files


def asset(package: str, name: str) -> str:
    return (files(package) / name).read_text(encoding="utf-8")


def plotly_script() -> str:
    return asset("plotly", "package_data/plotly.min.js")


DRAW_SCRIPT = asset("segexplore.views", "draw.js")
STYLE = asset("segexplore.views", "style.css")
