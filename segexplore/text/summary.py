"""What was read and how it is counted, in words."""

import numpy as np

from segexplore.text.tokenized import TokenizedText
from segexplore.text.wording import plural, written_call


def describe(text: TokenizedText) -> list[str]:
    """What was read, a fact per line."""
    source = text.source
    tokens = text.tokens
    sections = text.sections
    lines = [
        f"Corpus of {plural(len(text), source.unit)}, {len(tokens.term_ids):,} words, "
        f"{len(tokens.terms):,} distinct terms"
    ]
    if source.name:
        lines.append(f"source: {source.name}" + (f" ({source.format})" if source.format else ""))
    lines += source.facts
    lines.append(f"tokenising: {text.analyzer.describe()}")
    if text.analyzer.lacks_stopwords:
        commonest = tokens.words[np.argsort(-tokens.term_totals, kind="stable")[:10]]
        lines.append(
            f"the commonest words may be grammar: corpus{written_call('ignore', *commonest)}"
        )
    if sections:
        lines.append(f"sections: {len(sections):,}, from {sections[0].name} to {sections[-1].name}")
    if "speaker" in text.units and text.units["speaker"].notna().any():
        names = text.units["speaker"].dropna().map(str).value_counts().index
        lines.append(f"speakers: {len(names):,}, such as {', '.join(names[:4])}")
    if text.n_dated:
        undated = len(text) - text.n_dated
        dates = text.range_label(0, text.n_dated)
        lines.append(f"dates: {dates}" + (f"; {undated:,} without a date" if undated else ""))
    lines += [f"left out: {what}" for what in source.left_out]
    lines += [f"doubt: {doubt}" for doubt in source.doubts]
    if source.call:
        lines.append(f"corrected: {source.call}")
    if text.edits:
        lines.append("edits: corpus" + "".join(text.edits))
    return lines
