"""Many dated records in one file, each between two rules and with the same labelled fields."""

import re
from collections import Counter
from itertools import groupby

import pandas as pd

from segexplore.text.files.readers.base import Document, Paragraph
from segexplore.text.files.structure.articles import FIELD, date_of
from segexplore.text.files.structure.shapes import ends_sentence

_RULE = re.compile(r"\s*([_=-])\1{9,}\s*")
_FEWEST_RECORDS = 3
_FEWEST_FIELDS = 5
_MOST = 0.8  # A field is the form's if this share of the records have it.


def split_records(document: Document) -> bool:
    """Whether the text is such an export. Its longest field is the text, and its first line the title."""
    runs = groupby(document.paragraphs, lambda paragraph: bool(_RULE.fullmatch(paragraph.text)))
    parts = [list(run) for is_rule, run in runs if not is_rule]
    if len(parts) < _FEWEST_RECORDS:
        return False
    labels = [Counter(filter(None, map(_label_of, part))) for part in parts]
    # A speaker's name comes again and again, but a field only once in a record.
    uses = Counter(label for own in labels for label, count in own.items() if count == 1)
    least = max(_FEWEST_RECORDS, _MOST * sum(len(own) >= _FEWEST_FIELDS for own in labels))
    usual = {label for label, count in uses.items() if count >= least}
    if len(usual) < _FEWEST_FIELDS:
        return False
    n_characters = sum(len(paragraph.text) for paragraph in document.paragraphs)
    n_parts = len(parts)
    parts = [part for part, own in zip(parts, labels, strict=True) if usual & own.keys()]
    records = [_fields_of(part, usual) for part in parts]
    sizes = Counter[str]()
    for record in records:
        sizes.update({label: len(value) for label, value in record.items()})
    body, size = sizes.most_common(1)[0]
    if not body or size < sizes.total() / 2 or sizes.total() < _MOST * n_characters:
        return False
    table = pd.DataFrame(records).fillna("")
    dates = (table[label].map(date_of) for label in table if label in usual)
    date = next((own for own in dates if (own != "").mean() >= _MOST), None)
    # In a round of questions too each name comes once, but what follows it is a sentence.
    n_spoken = sum(table[label].map(ends_sentence).mean() > 0.5 for label in usual)
    if date is None or n_spoken > len(usual) / 2:
        return False
    titles = [part[0].text.strip() for part in parts]
    document.table = pd.DataFrame(
        {"text": table[body], "title": titles, "date": date}, dtype=object
    )
    document.paragraphs = []
    document.unit = "article"
    document.leave_out(len(sizes) - 1, f"the records' fields other than “{body}”")
    document.leave_out(n_parts - len(parts), "parts with no fields, such as a cover")
    return True


def _label_of(paragraph: Paragraph) -> str:
    field = FIELD.match(paragraph.text.replace("\xa0", " "))
    return field[1] if field else ""


def _fields_of(paragraphs: list[Paragraph], usual: set[str]) -> dict[str, str]:
    """A field runs on to the next. Rarer ones are known by standing right before a usual one."""
    labels = list(map(_label_of, paragraphs))
    opens_field = [label in usual for label in labels]
    for place in reversed(range(len(labels) - 1)):
        opens_field[place] |= bool(labels[place]) and opens_field[place + 1]
    values: dict[str, list[str]] = {}
    current = ""
    for paragraph, label, opens in zip(paragraphs, labels, opens_field, strict=True):
        current = label if opens else current
        text = paragraph.text[len(label) + 1 :] if opens else paragraph.text
        values.setdefault(current, []).append(text.strip())
    return {label: "\n\n".join(texts) for label, texts in values.items()}
