"""A fit's main parts: as a grid of their own, and as a table of contents."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from segexplore.errors import check_integer
from segexplore.methods import paths
from segexplore.methods.cohesion.cuts import Cohesion
from segexplore.methods.cohesion.model import presence_of
from segexplore.methods.parts import Margin, best_parts, margins_of
from segexplore.methods.shared_words import PIECES, SharedWords
from segexplore.results.grid.fitted import GridFit
from segexplore.results.grid.level import Level
from segexplore.results.grid.method_choice import AUTO
from segexplore.results.grid.method_table import COHESION, GRID
from segexplore.results.grid.settings import MAIN_PARTS, Revision
from segexplore.text.files.splitting import sentences
from segexplore.text.files.structure.shapes import ends_sentence
from segexplore.text.tokenized import TokenizedText
from segexplore.text.units.grouping import blocks_with
from segexplore.text.units.wholes import paragraphs_of
from segexplore.text.wording import plural
from segexplore.text.words.tokens import sum_rows
from segexplore.text.words.vagueness import is_vague

# docs/methods.md says how these were chosen.
_PRICE = 16.0  # By cohesion, a main part costs this many nats.
_FEW_WORDS = 10_000  # Below this many counted words, cohesion finds better parts than the grid.
_CONCENTRATIONS = (0.25, 0.5, 1.0, 2.0, 4.0)
MOST_PARTS = 100
_SENTENCE = 240  # A sentence of more characters than this is seldom chosen.
_MOST_LINES = 12  # A sentence of verse is followed for so many lines each way.


class Part(NamedTuple):
    """``margin`` is that of the cut before it. ``sentence`` is from the passage ``unit``."""

    start: int
    stop: int
    margin: Margin
    words: list[str]
    unit: int
    sentence: str


class PartCuts(NamedTuple):
    """The edges of the main parts, and a margin for each cut between two."""

    edges: np.ndarray
    margins: list[Margin]


_CONTENTS = WeakKeyDictionary[GridFit, list[Part]]()


def main_parts(level: Level, count: int | None) -> Level:
    fit = level.fit
    text = level.text
    fit.kind.check_has_cuts()
    edges, margins = best_cuts(fit, count)
    reason = " ".join([_verdict(len(edges) - 1, count), *near_ties(text, edges, margins)])
    settings = replace(fit.settings, reason=reason).revised(
        Revision(MAIN_PARTS, count and int(count))
    )
    order = Cohesion(presence_of(text), None).merge_order(edges)
    parts = replace(
        GridFit.build(text, edges, fit.cluster_of, settings, order, fit.vectors),
        margins=tuple(margins),
    )
    return replace(
        Level.finest(parts), remarks=level.remarks.placed_on(parts), bookmark=level.bookmark
    )


def contents(fit: GridFit) -> list[Part]:
    """Empty if the text has no large parts."""
    if fit not in _CONTENTS:
        edges, margins = fit.kind.main_part_cuts()
        spans = zip(pairwise(edges.tolist()), [Margin(None), *margins], strict=True)
        _CONTENTS[fit] = [part_of(fit, *span, margin) for span, margin in spans if margins]
    return _CONTENTS[fit]


def part_supports(level: Level) -> dict[int, float]:
    """By the unit that opens a main part, the share of refits that open one near it."""
    shares = level.support.parts if level.support else ()
    starts = [part.start for part in contents(level.fit)[1:]] if shares else []
    # Another release may find other parts than the one that tested them.
    if len(starts) != len(shares):
        return {}
    walls = level.fit.kind.walls
    return {start: share for start, share in zip(starts, shares, strict=True) if start not in walls}


def no_cuts(fit: GridFit) -> PartCuts:
    return PartCuts(fit.edges[[0, -1]], [])


def by_cohesion(fit: GridFit) -> bool:
    """Whether cohesion chooses the main parts. If a grid was asked for, it does not."""
    settings = fit.settings
    is_short = fit.text.tokens.term_totals.sum() < _FEW_WORDS
    is_chosen_grid = (settings.method, settings.requested) == (GRID, AUTO)
    return bool(settings.method == COHESION or (is_chosen_grid and is_short))


def how_chosen(fit: GridFit) -> str:
    cost = "lexical cohesion" if by_cohesion(fit) else "the words that their pieces share"
    return f"The main parts were chosen by dynamic programming, by {cost}."


def near_ties(text: TokenizedText, edges: np.ndarray, margins: list[Margin]) -> list[str]:
    return [
        f"The cut before {text.places[cut]} is a near tie: {alternative_words(text, edges, margin)}."
        for cut, margin in zip(edges[1:-1], margins, strict=True)
        if margin.alternative
    ]


def alternative_words(text: TokenizedText, edges: np.ndarray, margin: Margin) -> str:
    others = [text.places[cut] for cut in margin.alternative if cut not in edges]
    return f"an answer that is almost as good has no cut there, but one before {' and one before '.join(others)}"


def _verdict(n_parts: int, count: int | None) -> str:
    if count is not None:
        return f"These are the best {plural(n_parts, 'part')}."
    return (
        f"The text bears out {plural(n_parts, 'main part')}."
        if n_parts > 1
        else "The text has no large parts."
    )


def best_cuts(fit: GridFit, count: int | None) -> PartCuts:
    walls = fit.kind.walls
    blocks = blocks_with(fit.text, walls)
    cohesion = None
    if by_cohesion(fit):
        presence = presence_of(fit.text)
        cohesion = Cohesion(presence[:, np.flatnonzero(~is_vague(fit.text))], fit.vectors, walls)
        places = cohesion.candidates_from(blocks, fit.edges)
    else:
        before = fit.text.tokens.offsets[blocks]
        even = np.searchsorted(before, np.linspace(0, before[-1], PIECES + 1).round())
        places = np.union1d(fit.edges, blocks[even])
    if count is not None:
        most = min(len(places) - 1, MOST_PARTS + len(walls))
        count = check_integer(
            "n", count, len(walls) + 1, most, " For more, use sx.segment with n_segments=."
        )
    elif len(fit.edges) == len(walls) + 2:
        return PartCuts(fit.edges, [Margin(None)] * len(walls))
    inner_walls = np.searchsorted(places, walls)
    if cohesion:
        costs, concentration = cohesion.costs(places, count, _CONCENTRATIONS, _PRICE)
        paths.forbid_crossing(costs, inner_walls)
        # A strong prior shrinks what any cut saves, so a part is charged less under it.
        price = _PRICE / np.sqrt(max(1.0, concentration)) + 2 * cohesion.price
        edges = best_parts(costs, count, price, len(walls) + 1)
    else:
        shared = _shared_words(fit.text, places)
        costs = shared.costs()
        paths.forbid_crossing(costs, inner_walls)
        if count is None:
            edges = paths.cheapest_edges(costs, shared.price(costs, len(walls) + 1))
        else:
            edges = paths.cheapest_edges_of(costs, count)
    return PartCuts(places[edges], margins_of(costs, edges, places))


def _shared_words(text: TokenizedText, places: np.ndarray) -> SharedWords:
    """A very long unit is taken in several pieces, though no part can begin inside it."""
    tokens = text.tokens
    offsets = tokens.offsets
    marks = np.linspace(0, offsets[-1], PIECES, endpoint=False).astype(np.int64)
    inside = marks[np.diff(offsets)[tokens.unit_of(marks)] > 2 * offsets[-1] / PIECES]
    if len(inside):
        text = replace(text, tokens=replace(tokens, offsets=np.union1d(offsets, inside)))
    edges = np.union1d(offsets[places], inside)
    pieces = sum_rows(presence_of(text), np.searchsorted(text.tokens.offsets, edges))
    return SharedWords(pieces, edges, np.searchsorted(edges, offsets[places[:-1]]))


def _lasting_terms(text: TokenizedText, start: int, stop: int) -> np.ndarray:
    """The words in excess all through a part: by the middle half of their scores in its eighths."""
    before = text.tokens.counted_before
    inner = np.searchsorted(before, np.linspace(before[start], before[stop], 9)[1:-1])
    edges = np.unique(np.clip([start, *inner, stop], start, stop))
    counts = sum_rows(text.tokens.counts[start:stop], edges - start).toarray()
    totals = text.tokens.term_totals
    terms = np.flatnonzero(counts.sum(axis=0))
    expected = np.outer(counts.sum(axis=1), totals[terms] / totals.sum())
    scores = np.sort(np.sqrt(counts[:, terms] + 0.375) - np.sqrt(expected + 0.375), axis=0)
    quarter = len(scores) // 4
    lasting = scores[quarter : len(scores) - quarter].mean(axis=0)
    lasting = np.where(is_vague(text)[terms], np.minimum(lasting, 0), lasting)
    return terms[np.argsort(-lasting, kind="stable")[:30]]


def _whole_sentences(text: TokenizedText, unit: int) -> list[str]:
    """Those of a unit. In verse, they may begin before it and end after it."""
    first = last = unit
    if text.source.unit in ("line", "verse"):
        wholes = paragraphs_of(text)

        def runs_on(line: int) -> bool:
            is_one_speech = text.source.unit == "verse" or wholes[line] == wholes[line + 1]
            return is_one_speech and not ends_sentence(text.texts[line])

        while first > max(0, unit - _MOST_LINES) and runs_on(first - 1):
            first -= 1
        while last < min(len(text) - 1, unit + _MOST_LINES) and runs_on(last):
            last += 1
    lines = [" ".join(line[:5000].split()) for line in text.texts[first : last + 1]]
    start = sum(len(line) + 1 for line in lines[: unit - first])
    stop = start + len(lines[unit - first])
    found = []
    position = 0
    for sentence in sentences(" ".join(lines)):
        if position < stop and position + len(sentence) > start:
            found.append(sentence)
        position += len(sentence) + 1
    return found


def part_of(fit: GridFit, start: int, stop: int, margin: Margin) -> Part:
    text = fit.text
    counts = fit.text.tokens.counts[start:stop]
    terms = _lasting_terms(text, start, stop)
    weights = 1 / np.sqrt(np.arange(len(terms)) + 3)
    scores = counts[:, terms].minimum(1) @ weights / np.sqrt(counts.sum(axis=1) + 30)
    weight_of = dict(zip(terms.tolist(), weights, strict=True))
    # The tokens know each spelling's term already, and stemming them again would hold up the picture.
    tokens = text.tokens
    term_ids = np.full(len(tokens.spellings), -1)
    own = np.arange(tokens.offsets[start], tokens.offsets[stop])
    telling = own[np.isin(tokens.term_ids[own], terms)]
    term_ids[tokens.spelling_ids[telling]] = tokens.term_ids[telling]
    term_of = {tokens.spellings[n]: int(term_ids[n]) for n in np.flatnonzero(term_ids >= 0)}

    def tells(sentence: str) -> float:
        words = text.analyzer.split(sentence)
        found = {term_of[word] for word in words if word in term_of}
        return float(sum(weight_of[term] for term in sorted(found)) / np.sqrt(len(words) + 30))

    _, unit, sentence = max(
        (
            tells(candidate[:_SENTENCE]) * min(1, _SENTENCE / max(1, len(candidate))) ** 2,
            unit,
            candidate,
        )
        for unit in (start + np.argsort(-scores, kind="stable")[:12]).tolist()
        for candidate in _whole_sentences(text, unit) or [""]
    )
    return Part(start, stop, margin, text.tokens.words[terms[:8]].tolist(), unit, sentence)
