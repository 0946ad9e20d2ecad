"""From whatever the user has to a result."""

import os
from inspect import signature
from typing import Any

from segexplore.errors import SegexploreError
from segexplore.results.grid.segment import segment, segment_by
from segexplore.results.timeline.segment_topics import segment_topics
from segexplore.storage.segx import AnyResult, load
from segexplore.text.corpus import Corpus, text_of
from segexplore.text.files.reading import read


def result_of(source: Any, **options: Any) -> AnyResult:
    if isinstance(source, str | os.PathLike):
        if str(source).lower().endswith(".segx"):
            source = load(source)
        else:
            reading = {
                name: options.pop(name) for name in signature(read).parameters if name in options
            }
            source = read(source, **reading)
    if isinstance(source, AnyResult):
        if options:
            raise SegexploreError(f"This is fitted already, so {', '.join(options)} cannot apply.")
        return source
    if not isinstance(source, Corpus):
        raise SegexploreError(
            f"Cannot explore a {type(source).__name__}. Give a path, or make a corpus with "
            "sx.Corpus.from_texts or sx.Corpus.from_frame."
        )
    fit: Any = (
        segment_topics if text_of(source).has_time_span and "within" not in options else segment
    )
    if "by" in options:
        fit = segment_by
        options["column"] = options.pop("by")
    if unknown := set(options) - set(signature(fit).parameters):
        raise SegexploreError(
            f"sx.{fit.__name__}, which fits this text, has no option {', '.join(unknown)}."
        )
    return fit(source, **options)
