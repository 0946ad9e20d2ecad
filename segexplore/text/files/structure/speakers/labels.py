"""Whether the label of a cue could be a person's name."""

import re

from segexplore.text.files.structure import shapes
from segexplore.text.files.structure.speakers.cues import COURTESY_TITLES, Style

# These labels seldom name a person. One that takes a good share of the turns does all the same.
SELDOM_NAMES = re.compile(
    r"n\.?b\.?|p\.?s\.?|(?:foot|end)?notes?|source|date|time|title|subject|re|from|to|cc|section|length|language|"
    r"keywords?|abstract|author|location|place|duration|example|warning|caution|tip|summary|edit|"
    r"links?|todo|isbn|doi|rt @.*|"
    r"update|e-?mail|tel|url|present|topic|mrs?|ms|dr|mme|mlle|int|ext|.* (?:to|in|out)|(?:fade|cut to|on) .*|.*['’]s|"
    r"(?-i:Ja|Nein|Genau|Oui|Non|Sí|Sim|Да|Нет)|"
    r"yes|yeah|no|oh|well|okay|right|sure|thanks|[mhu]+[ -]?[mhu]{2,}|"
    r"(?:end (?:of )?)?(?:figure|table|step|chap(?:ter)?|act|scene|part|book|day)(?: \S+)?|page \S+|"
    r"applause|laughter|laughs|music|"
    r"pause|silence|crosstalk|inaudible.*|exit.*|exeunt.*|(?:re-)?enter(?: .*)?|to .*|reads|sings|aside|"
    r".* (?:said|says|asked|replied|wrote)",
    re.IGNORECASE,
)
_PARTICLES = {"van", "von", "de", "del", "di", "da", "du", "la", "le", "al", "el", "ten", "ter"}
# The full stop of "As Mr. Lee said" ends no cue.
_BROKEN_OFF = re.compile(rf"\S (?:{'|'.join(COURTESY_TITLES)})$")
_SENTENCE_OR_YEAR = re.compile(r"[a-z]{4}\. |\b\d{4} ")


def is_name(label: str) -> bool:
    """Particles may be in lower case, as in "Head of Research", but not the last word."""
    words = re.sub(r"\s*\(.*", "", label).split() or label.split()
    if not words or SELDOM_NAMES.fullmatch(label) or shapes.is_caption_or_item(label):
        return False
    if _SENTENCE_OR_YEAR.search(label) or label.count(")") > label.count("("):
        return False
    if _BROKEN_OFF.search(label):
        return False
    if any(word.islower() and len(word) > 4 for word in words):
        return False
    starts_well = not words[0][0].islower() or words[0] in _PARTICLES
    return len(words) == 1 or (starts_well and not words[-1][0].islower())


def is_numbered_title(label: str, style: Style) -> bool:
    numbering = shapes.numbering_of(label)
    if numbering is None:
        return False
    is_bare = not (numbering.label or numbering.title)  # Before a colon, "I" is the interviewer.
    return numbering.label in shapes.KNOWN_LABELS or (is_bare and style.looks_like_text)
