"""What the reader shows while nothing is selected: a table of contents. Also as files."""

import numpy as np
import pandas as pd
from markupsafe import Markup

from segexplore.exploration.grid import GridExploration
from segexplore.results.grid.level import Level
from segexplore.results.grid.main_parts import Part, alternative_words, contents, part_supports
from segexplore.results.quotations import as_markdown
from segexplore.text.search.query import search
from segexplore.views.sidebar.passages import Page
from segexplore.views.templating import render

_INSIDE = 12  # So many segments are listed under a part.


def overview(now: GridExploration) -> Markup:
    _, start, stop = now.in_view
    parts = [
        (number, part, segments_in(now.level, part))
        for number, part in enumerate(contents(now.fit), start=1)
        if part.start < stop and part.stop > start
    ]
    segments = now.focus.segments(now.level)
    page = Page.of(len(segments), now.anchor.page)
    return render(
        "grid/overview",
        now=now,
        parts=parts,
        firmness=lambda part: firmness(now.level, part),
        n_inside=_INSIDE,
        segments=segments[page.entries].tolist(),
        page=page,
    )


def segments_in(level: Level, part: Part) -> list[int]:
    """Those of this level whose middle is in the part."""
    middles = (level.edges[:-1] + level.edges[1:] - 1) // 2
    return np.flatnonzero((middles >= part.start) & (middles < part.stop)).tolist()


def firmness(level: Level, part: Part) -> str:
    """What there is to say of the cut before a part."""
    said = []
    if part.margin.alternative:
        edges = np.array([other.start for other in contents(level.fit)])
        said.append(
            f"Its start is a near tie: {alternative_words(level.text, edges, part.margin)}."
        )
    elif part.margin.lead is not None:
        said.append("No other start comes close.")
    if (share := part_supports(level).get(part.start)) is not None:
        said.append(f"{share:.0%} of refits start a part here.")
    return " ".join(said)


def contents_table(level: Level) -> pd.DataFrame:
    text = level.text
    uses = {name: search(text, query).per_unit() for name, query in level.bookmark.themes}
    rows = [
        {
            "range": text.range_label(part.start, part.stop),
            "start": part.start,
            "stop": part.stop,
            "key words": part.words,
            "telling sentence": part.sentence,
            "from": text.labels[part.unit],
            "its first cut": firmness(level, part),
            "segments": "; ".join(
                level.title("segment", segment) for segment in segments_in(level, part)
            ),
            "name": level.remarks.name_of_range(part.start, part.stop),
            "running words": text.tokens.offsets[part.stop] - text.tokens.offsets[part.start],
            **{
                f"occurrences of {name}": own[part.start : part.stop].sum()
                for name, own in uses.items()
            },
        }
        for part in contents(level.fit)
    ]
    return pd.DataFrame(rows, index=pd.RangeIndex(1, len(rows) + 1, name="part"))


def contents_markdown(level: Level) -> str:
    lines = [f"# {as_markdown(level.text.source.name or 'Your text')}: main parts"]
    for number, part in enumerate(contents(level.fit), start=1):
        name = level.remarks.name_of_range(part.start, part.stop)
        title = ", ".join(filter(None, [name, level.text.range_label(part.start, part.stop)]))
        lines += ["", f"## Part {number}: {as_markdown(title)}"]
        lines += ["", f"Key words: {as_markdown(', '.join(part.words))}."]
        if verdict := firmness(level, part):
            lines.append(as_markdown(verdict))
        lines += [
            "",
            f"> {as_markdown(part.sentence)} ({as_markdown(level.text.labels[part.unit])})",
            "",
        ]
        for segment in segments_in(level, part):
            words = as_markdown(", ".join(level.words("segment", segment, 6)))
            lines.append(
                f"- Segment {segment}, {as_markdown(level.title('segment', segment))}: {words}"
            )
    return "\n".join([*lines, ""])
