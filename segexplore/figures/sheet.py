"""A matplotlib figure whose text stays text, and the fonts that it uses."""

import io
from functools import cache
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.figure import Figure

_LIKE_ARIAL = ("Arial", "Liberation Sans", "Helvetica", "Arimo")
_OTHER_SCRIPTS = (
    "DejaVu Sans",
    "Noto Sans CJK JP",
    "Microsoft YaHei",
    "Malgun Gothic",
    "Nirmala UI",
    "Leelawadee UI",
    "Noto Sans Thai",
    "Noto Sans Devanagari",
    "Arial Unicode MS",
)
# The views measure text as Arial. Hinting widens it a little, and DejaVu is wider still.
_ARIAL_SCALE = 0.94
_DEJAVU_SCALE = 0.82


class Sheet(Figure):
    def savefig(self, *arguments: Any, **options: Any) -> None:
        # Publishers refuse the Type 3 fonts that matplotlib embeds by default.
        with matplotlib.rc_context({"pdf.fonttype": 42, "ps.fonttype": 42, "svg.fonttype": "none"}):
            super().savefig(*arguments, **options)

    def as_bytes(self, kind: str, dpi: int = 130) -> bytes:
        buffer = io.BytesIO()
        self.savefig(buffer, format=kind, dpi=dpi)
        return buffer.getvalue()

    def _repr_png_(self) -> bytes:
        return self.as_bytes("png")


@cache
def fonts() -> tuple[list[str], float]:
    """The installed families to try for each letter, and the scale at which the first fits."""
    installed = {font.name for font in font_manager.fontManager.ttflist}
    first = [name for name in _LIKE_ARIAL if name in installed][:1]
    others = [name for name in _OTHER_SCRIPTS if name in installed]
    return first + others, _ARIAL_SCALE if first else _DEJAVU_SCALE
