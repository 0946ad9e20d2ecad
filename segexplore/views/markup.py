"""Text and small charts as HTML. Every string from a user passes through `escape` here."""

import json
from collections.abc import Container, Iterable, Sequence
from html import escape
from typing import Any

import numpy as np

from segexplore.text.tokenized import TokenizedText
from segexplore.text.wording import plural

_LONGEST_PASSAGE = 60_000  # characters


def action(kind: str, value: Any = None) -> str:
    """The attribute that makes a click on an element reach Python."""
    return f'data-sx="{escape(json.dumps({"kind": kind, "value": value}))}"'


def link(text: object, kind: str, value: Any = None, style: str = "sx-link") -> str:
    return f'<button class="{style}" {action(kind, value)}>{escape(str(text))}</button>'


def button(text: str, kind: str, value: Any = None) -> str:
    return link(text, kind, value, "sx-button")


def heading(text: str, *extras: str) -> str:
    return f'<div class="sx-heading"><b>{escape(text)}</b>{"".join(extras)}</div>'


def hint(text: str) -> str:
    return f'<div class="sx-hint">{escape(text)}</div>' if text else ""


def code(text: str) -> str:
    return f'<pre class="sx-code">{escape(text)}</pre>'


def scroller(parts: Iterable[str]) -> str:
    return f'<div class="sx-scroll" tabindex="0">{"".join(parts)}</div>'


def table(header: Sequence[str], rows: Iterable[Sequence[str]], chosen: int | None = None) -> str:
    """The cells are HTML already."""
    head = "".join(f"<th>{escape(name)}</th>" for name in header)
    body = "".join(
        f"<tr{' class=sx-chosen' * (number == chosen)}><td>{'</td><td>'.join(cells)}</td></tr>"
        for number, cells in enumerate(rows)
    )
    return f'<table class="sx-table"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'


def bar(share: float, text: str) -> str:
    return f'<span class="sx-bar" style="--share:{100 * share:.0f}%">{escape(text)}</span>'


def pager(first: int, size: int, total: int) -> str:
    if total <= size and not first:
        return ""
    back = button("‹ Previous", "page", max(0, first - size)) if first else ""
    forward = button("Next ›", "page", first + size) if first + size < total else ""
    place = f"{first + 1:,}–{min(first + size, total):,} of {total:,}"
    return f'<span class="sx-pager">{back}<span>{place}</span>{forward}</span>'


def passage(
    contents: TokenizedText, unit: int, marked: Container[int], chosen: bool = False
) -> str:
    """A unit under its label. Each counted word can be clicked; the ``marked`` terms stand out."""
    text, parts, position = contents.texts[unit], [], 0
    for start, stop, term in contents.tokens.spans(unit, text):
        if stop > _LONGEST_PASSAGE:
            break
        tag = "mark" if term in marked else "span"
        word = f'<{tag} data-term="{term}">{escape(text[start:stop])}</{tag}>'
        parts += [escape(text[position:start]), word]
        position = stop
    parts.append(escape(text[position:]))
    label = link(citation(contents, unit), "unit", unit, "sx-link sx-label")
    return f'<p class="sx-passage{" sx-chosen" * chosen}">{label} <span dir="auto">{"".join(parts)}</span></p>'


def citation(contents: TokenizedText, unit: int) -> str:
    """The label, with the date and the speaker where there are any."""
    parts = [contents.labels[unit], contents.places[unit]]
    if "speaker" in contents.units:
        parts.append(contents.units["speaker"].iat[unit])
    return " · ".join(dict.fromkeys(part for part in parts if part and isinstance(part, str)))


def snippet(contents: TokenizedText, unit: int, before: str, word: str, after: str) -> str:
    label = f'<span class="sx-label">{escape(citation(contents, unit))}</span>'
    text = escape(before) + f"<mark>{escape(word)}</mark>" * bool(word) + escape(after)
    return f'<button class="sx-snippet" {action("unit", unit)}>{label} {text}</button>'


def dispersion(units: np.ndarray, n_units: int) -> str:
    """Where occurrences fall along the text. A click on a bar turns to them."""
    n_bars = min(120, n_units)
    counts = np.bincount(units * n_bars // n_units, minlength=n_bars)
    before = np.cumsum(counts) - counts
    bars = "".join(
        f'<rect x="{x}" width="0.9" y="{0.85 - 0.85 * count / counts.max():.2f}" height="1" '
        f"{action('page', int(before[x]))}><title>{count}</title></rect>"
        for x, count in enumerate(counts.tolist())
        if count
    )
    label = 'role="img" aria-label="Where the word falls, from the start of the text to its end"'
    box = f'viewBox="0 0 {n_bars} 1" preserveAspectRatio="none"'
    return f'<svg class="sx-dispersion" {box} {label}>{bars}</svg>'


def ratio_curve(cells: np.ndarray, shares: np.ndarray, here: tuple[int, float]) -> str:
    """The share kept against the number of cells, on a log scale, with a dot for this level."""

    def point(count: float, share: float) -> tuple[float, float]:
        x = np.log(count) / np.log(max(2, cells.max()))
        return round(34 + 126 * x, 1), round(29 - 24 * min(1.0, max(-0.1, share)), 1)

    some = np.unique(np.geomspace(1, len(cells), 50).round().astype(int))
    path = " ".join("{},{}".format(*point(cells[-k], shares[-k])) for k in some)
    x, y = point(*here)
    return (
        '<svg class="sx-curve" width="166" height="44" role="img" '
        'aria-label="Information against grid size"><path d="M34 3V29H162"/>'
        f'<polyline points="{path}"/><circle cx="{x}" cy="{y}" r="3.5"/>'
        '<text x="31" y="10" text-anchor="end">100%</text><text x="31" y="31" text-anchor="end">0</text>'
        f'<text x="34" y="41">1</text><text x="164" y="41" text-anchor="end">{plural(cells.max(), "cell")}</text></svg>'
    )
