"""The scripts and styles that a browser needs, all from installed files."""

import posixpath
import re
from importlib.resources import files

_IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";\n', re.MULTILINE)
_NAMED_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)


def _asset(package: str, name: str) -> str:
    return (files(package) / name).read_text(encoding="utf-8")


def plotly_script() -> str:
    return _asset("plotly", "package_data/plotly.min.js")


def bundled(entry: str) -> str:
    """A script after those that it imports, as one module, so that nobody needs Node to run it."""
    sources: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in sources:
            source = _asset("segexplore", name)
            for imported in _IMPORT.findall(source):
                add(posixpath.normpath(f"{name}/../{imported}"))
            sources[name] = _NAMED_EXPORT.sub("", _IMPORT.sub("", source))

    add(entry)
    return "\n".join(sources.values())


STYLE = _asset("segexplore.views", "style.css")
