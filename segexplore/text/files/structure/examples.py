"""A user's corrections: lines of the file that are headings, speakers' cues, or to be left out."""

import re
from dataclasses import dataclass, field
from typing import Any

import regex

from segexplore.errors import OptionError

Example = str | re.Pattern[str]
Examples = Example | list[Example] | tuple[Example, ...] | bool | None


@dataclass
class Corrections:
    """For each, None leaves it to what recurs in the text, and no examples mean that there are none."""

    headings: list[Example] | None = None
    speakers: list[Example] | None = None
    skip: list[Example] | None = None
    # These examples have found a line in some file. In a folder, each file may have its own style.
    used: set[tuple[str, Example]] = field(default_factory=set)

    @classmethod
    def of(cls, headings: Examples, speakers: Examples, skip: Examples) -> "Corrections":
        return cls(
            _listed("headings", headings), _listed("speakers", speakers), _listed("skip", skip)
        )

    @property
    def given(self) -> dict[str, list[Example]]:
        options = {"headings": self.headings, "speakers": self.speakers, "skip": self.skip}
        return {name: examples for name, examples in options.items() if examples is not None}

    def check_all_were_used(self, name: str) -> None:
        for option, examples in self.given.items():
            for example in examples:
                if (option, example) not in self.used:
                    written = getattr(example, "pattern", example)
                    raise OptionError(
                        f"No line of {name} is like “{written}”.",
                        option,
                        f"Give {option}= an example as it stands in the file.",
                    )


def _listed(option: str, examples: Any) -> list[Example] | None:
    if examples is None or examples is True:
        return None
    if examples is False:
        return []
    listed = list(examples) if isinstance(examples, list | tuple) else [examples]
    for example in listed:
        is_line = isinstance(example, str) and example.strip()
        if not is_line and not isinstance(example, re.Pattern | regex.Pattern):
            raise OptionError(
                f"{example!r:.60} is no example of a line.",
                option,
                f"{option}= takes a line from the file, a compiled pattern, a list of those, or False.",
            )
    return listed
