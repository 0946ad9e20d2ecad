"""nltk's Snowball stemmers, without the rest of nltk.

Importing any part of nltk imports all of it, with scipy.stats and scikit-learn, which takes longer
than fitting a novel. PyStemmer would be quicker still, but its newer rules give other terms than
those in people's saved files. So the stemmers' few files are loaded on their own.
"""

import builtins
from collections.abc import Callable, Sequence
from functools import cache
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any


@cache
def snowball(language: str) -> Callable[[str], str] | None:
    stemmer = _private_copy("nltk.stem.snowball").SnowballStemmer
    return stemmer(language).stem if language in stemmer.languages else None


@cache
def _private_copy(name: str) -> ModuleType:
    """Of one module of nltk. The user's own nltk is not touched."""
    spec = spec_from_file_location(name, _place_of(name).with_suffix(".py"))
    assert spec and spec.loader
    module = module_from_spec(spec)
    vars(module)["__builtins__"] = vars(builtins) | {"__import__": _import}
    spec.loader.exec_module(module)
    return module


def _place_of(name: str) -> Path:
    package = find_spec("nltk")
    assert package and package.origin
    return Path(package.origin).parents[1].joinpath(*name.split("."))


def _import(
    name: str, scope: Any = None, local: Any = None, members: Sequence[str] = (), level: int = 0
) -> Any:
    if name == "nltk.corpus":
        return SimpleNamespace(stopwords=None)  # Only an option that we never set reads it.
    if name.partition(".")[0] == "nltk" and members:
        if _place_of(name).with_suffix(".py").is_file():
            return _private_copy(name)
        if all(_place_of(f"{name}.{own}").with_suffix(".py").is_file() for own in members):
            return SimpleNamespace(**{own: _private_copy(f"{name}.{own}") for own in members})
    return builtins.__import__(name, scope, local, members, level)
