"""HTML from templates, which escape everything that they are given."""

import time
from typing import Any

import jinja2
import msgspec
import numpy as np
from markupsafe import Markup

from segexplore.exploration import events
from segexplore.exploration.actions.quoting import opening_of
from segexplore.results.quotations import unit_of
from segexplore.text.units.grouping import usable_columns
from segexplore.text.wording import plural, readable_number


def _built_in(value: Any) -> Any:
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"{type(value).__name__} has no JSON form.")


def as_json(value: Any) -> str:
    return msgspec.json.encode(value, enc_hook=_built_in).decode()


_ENVIRONMENT = jinja2.Environment(
    loader=jinja2.PackageLoader("segexplore.views"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    bytecode_cache=jinja2.FileSystemBytecodeCache(),
)
_ENVIRONMENT.globals |= {"ev": events, "plural": plural, "usable_columns": usable_columns}
_ENVIRONMENT.globals |= {"unit_of": unit_of, "opening_of": opening_of}
_ENVIRONMENT.filters |= {
    "json": as_json,
    "count": "{:,}".format,
    "rate": readable_number,
    "when": lambda seconds: time.strftime("%d %b %Y, %H:%M", time.localtime(seconds)),
    "percent": "{:.0%}".format,
    "score": lambda value: "–" if np.isnan(value) else f"{value:.2f}",
}
_ENVIRONMENT.globals["ui"] = _ENVIRONMENT.get_template("controls.html").module


def render(template: str, /, **values: Any) -> Markup:
    return Markup(_ENVIRONMENT.get_template(f"{template}.html").render(values))
