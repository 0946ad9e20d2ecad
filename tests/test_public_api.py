"""Programs lean on these names. `public_api.txt` may grow, but no line may go or narrow."""

import dataclasses
import inspect
import re
from pathlib import Path

import segexplore as sx

RECORD = Path(__file__).with_name("public_api.txt")


def call(function):
    signature = inspect.signature(function)
    bare = [
        p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"
    ]
    return str(signature.replace(parameters=bare, return_annotation=signature.empty))


def public_api():
    named = {name: getattr(sx, name) for name in sx.__all__}
    named |= {f"datasets.{name}": getattr(sx.datasets, name) for name in sx.datasets.__all__}
    for name, value in sorted(named.items()):
        if dataclasses.is_dataclass(value):
            yield name + call(value)
        elif inspect.isclass(value):
            yield name
            own = {
                m
                for base in value.__mro__
                if base.__module__.startswith("segexplore")
                for m in vars(base)
            }
            for member in sorted(m for m in own if not m.startswith("_")):
                attribute = getattr(value, member)
                yield f"{name}.{member}{call(attribute) if callable(attribute) else ''}"
        else:
            yield name + (call(value) if callable(value) else "")


def test_the_public_api_is_as_recorded():
    assert list(public_api()) == RECORD.read_text(encoding="utf-8").splitlines()


def rows_of(manual):
    """Each row of a table, and each other paragraph."""
    blocks = manual.split("\n\n")
    return [row for block in blocks for row in (block.splitlines() if block[0] == "|" else [block])]


def test_the_manual_names_all_of_it():
    manual = (Path(__file__).parent.parent / "docs" / "api.md").read_text(encoding="utf-8")
    rows = [
        set(re.findall(r"\w+", " ".join(re.findall("`(.*?)`", row)))) for row in rows_of(manual)
    ]
    names = [set(line.split("(")[0].split(".")) for line in public_api()]
    # A member counts only where it stands, as code, beside its own class.
    assert [name for name in names if not any(name <= row for row in rows)] == []
