"""Which columns of a table hold the text, the date and the label."""

import re
import unicodedata
from itertools import takewhile
from typing import Any

import pandas as pd

from segexplore.errors import OptionError, SegexploreError
from segexplore.text.units.columns import as_text, column_key, find_column
from segexplore.text.units.dates import parse_times
from segexplore.text.wording import listed

# In tiers: a column of the first is taken before any of the second.
_TEXT_NAMES = [
    {"text"},
    {
        "body",
        "content",
        "fulltext",
        "message",
        "speech",
        "transcript",
        "texte",
        "texto",
        "testo",
        "tekst",
    },
    {"abstract", "abstractnote", "ab", "selftext", "tweet", "utterance"},
]
_TIME_NAMES = [
    {
        "date",
        "time",
        "datetime",
        "timestamp",
        "published",
        "createdat",
        "createdutc",
        "ts",
        "timestampms",
        "datum",
        "fecha",
    },
    {"year", "publicationyear", "py", "jahr", "année", "año", "created", "recordeddate"},
]
# Such a column gives the dates only if no other does, and if it holds nothing but years.
_YEAR_NAMES = {"jaar", "annee", "ano", "anno", "år", "rok", "vuosi", "год"}
_YEAR = re.compile(r"\d\W?\d{3}")
_NO_TEXT = re.compile(r"(?i)referenc|^cr$|author|affiliation|address|url|link|funding")
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\d]+")
_PROSE = re.compile(r"\S \S|[\u0e00-\u0eff\u3040-\u9fff]")
_NO_TIME = re.compile(r"(?i)birth|retrieved|modified|updated|edited|access|added")
_LABEL_NAMES = ("label", "title", "subject", "headline", "id")
_LOOKS_DATED = re.compile(
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|.{0,20}[^\W\d]{3}.{0,9}[ -]\d{4}\b"
)
_CLOCK = re.compile(r"[\[(]?\d\d?:\d\d[\d:.,]*( ?[APap][Mm])?[\])]?")
# In a chat's records, the first of these that is there says who wrote each.
_SPEAKER_NAMES = (
    *"speaker speaker.name author.name from sendername user.name".split(),
    *"sprecher redner spreker locuteur orateur hablante orador".split(),
)
_FAR_MORE = 4  # times
_MOST_NAMED = 30  # columns
_Samples = dict[str, pd.Series]


def with_roles(
    table: pd.DataFrame, text: str | None, time: str | bool | None
) -> tuple[pd.DataFrame, dict[str, Any]]:
    """The table, and the arguments of `Corpus.from_frame` that name its columns."""
    if table.empty:
        raise SegexploreError("The table has no rows.")
    text = find_column(table, text, "text") if text else _text_column(table)
    others, dated = with_time_column(table.drop(columns=text), time)
    others = _with_speakers(others)
    samples = _samples(others)
    label = next((n for key in _LABEL_NAMES for n in samples if column_key(n) == key), None)
    roles = {"text": text, "time": dated, "label": label}
    return pd.concat([table[[text]], others], axis=1), roles


def _with_speakers(table: pd.DataFrame) -> pd.DataFrame:
    """A transcript that was made into a table may still have the colon of each cue."""
    named = (name for name in table if column_key(name) in _SPEAKER_NAMES)
    by_key = {column_key(name): name for name in named if table[name].notna().any()}
    column = next((by_key[key] for key in _SPEAKER_NAMES if key in by_key), None)
    if column is None:
        return table
    names = table[column].map(_as_name)
    # All that deals with speakers looks for this very name, so "Speaker" is copied too.
    if column_key(column) == "speaker":
        table = table.assign(**{column: names})
    return table.assign(speaker=names)


def _as_name(cell: Any) -> Any:
    """An accent may be typed as a mark of its own, and the name is the same."""
    return unicodedata.normalize("NFC", cell.rstrip(": ")) if isinstance(cell, str) else cell


def with_time_column(
    table: pd.DataFrame, time: str | bool | None
) -> tuple[pd.DataFrame, str | None]:
    """The table and the name of its date column, which may be made of a year, a month and a day."""
    dated = find_column(table, time, "time") if isinstance(time, str) else None
    if time is None or time is True:
        samples = _samples(table)
        dated = _time_column(samples)
        by_key = {column_key(name): name for name in samples}
        parts = [by_key[key] for key in ("year", "month", "day") if key in by_key]
        if "month" in by_key and dated == by_key.get("year", ""):
            dated = " + ".join(parts)
            table = table.assign(**{dated: [_date_of(row) for row in table[parts].to_numpy()]})
    return table if dated == "time" else table.rename(columns={"time": "time_"}), dated


def _date_of(parts: Any) -> str:
    written = list(takewhile(bool, map(as_text, parts)))
    return ("-" if "".join(written).isdecimal() else " ").join(written)


def _samples(table: pd.DataFrame) -> _Samples:
    samples = {name: table[name].dropna().head(300).map(str) for name in table}
    return {name: sample for name, sample in samples.items() if "".join(sample).strip()}


def _text_column(table: pd.DataFrame) -> str:
    samples = _samples(table)
    for name in table:
        if column_key(name) == "text" and name not in samples:
            problem = f"The column {name!r} is empty."
            raise OptionError(problem, "text", "Fill it, or name another with text=.")
    named = ([name for name in samples if column_key(name) in tier] for tier in _TEXT_NAMES)
    candidates = next(filter(None, named), [])
    # A well-named column may hold only a placeholder, while the text is in another.
    if (
        len(candidates) == 1
        and column_key(candidates[0]) != "text"
        and _repeats(samples[candidates[0]])
    ):
        candidates = []
    if len(candidates) != 1:
        candidates = _wordiest({name: samples[name] for name in candidates or samples})
    if len(candidates) != 1:
        names = listed(list(map(repr, candidates or samples)), _MOST_NAMED)
        raise OptionError("Which column holds the text?", "text", f"Give text= one of: {names}.")
    return candidates[0]


def wordier_column(table: pd.DataFrame, text: str) -> str | None:
    """A column with far more different words. One named "text" may hold only a verse's number."""
    samples = _samples(table)
    wordiest = _wordiest(samples)
    if text in wordiest or not wordiest or text not in samples:
        return None
    own = len(_words_in(samples[text]))
    other = len(_words_in(samples[wordiest[0]]))
    return wordiest[0] if other > _FAR_MORE * own else None


def _words_in(sample: pd.Series) -> set[str]:
    return set(_WORD.findall(" ".join(sample)))


def _repeats(sample: pd.Series) -> bool:
    return len(sample) >= 5 and sample.nunique() == 1


def _wordiest(samples: _Samples) -> list[str]:
    """Free text has more different words than names, codes or fixed choices have."""
    words = {name: _words_in(sample) for name, sample in samples.items()}
    names = [name for name in samples if words[name]]
    names = [
        name
        for name in names
        if len(name) > 30 or "text" in name.lower() or not _NO_TEXT.search(name)
    ] or names
    names = [name for name in names if samples[name].str.contains(_PROSE).mean() > 0.2] or names
    most = max((len(words[name]) for name in names), default=0)
    wordy = [name for name in names if len(words[name]) > most / 2]
    if len(wordy) > _MOST_NAMED:
        return wordy
    # A column may only repeat another's cells, as one with each row's previous line does.
    return [
        name
        for place, name in enumerate(wordy)
        if not any(samples[name].isin(samples[other]).mean() > 0.8 for other in wordy[:place])
    ]


def _time_column(samples: _Samples) -> str | None:
    def is_dated(name: str, sample: pd.Series) -> bool:
        if sample.str.fullmatch(_CLOCK).mean() > 0.8 or sample.str.len().mean() > 80:
            return False
        is_named = any(column_key(name) in tier for tier in _TIME_NAMES)
        if is_named or re.search(r"(?i)(\b|_)(date|year)(\b|_)", name):
            # "Year of study" and "time" in seconds hold small numbers, which are no dates.
            is_surely_dated = column_key(name) in ("date", "year")
            # A column such as "president_year" may hold names that only end in a year.
            if not is_named and "date" not in name.lower() and not _are_dates(sample.head(1)):
                return False
            return bool(
                sample.str.contains(r"\d" if is_surely_dated else r"\d{4}|\d\W+\w+\W+\d").any()
            )
        is_short = sample.str.len().mean() <= 40 and column_key(name) not in _LABEL_NAMES
        return is_short and sample.str.match(_LOOKS_DATED).mean() > 0.9 and _are_dates(sample)

    candidates = [name for name, sample in samples.items() if is_dated(name, sample)]
    candidates = [name for name in candidates if not _NO_TIME.search(name)] or candidates
    if len(candidates) > 1:
        candidates = [name for name in candidates if _are_dates(samples[name])] or candidates
    named = ([name for name in candidates if column_key(name) in tier] for tier in _TIME_NAMES)
    candidates = next(filter(None, named), candidates)
    if len(candidates) > 1:
        advice = f"Give time= one of: {', '.join(map(repr, candidates))}; or time=False."
        raise OptionError("Which column holds the date?", "time", advice)
    years = (name for name in samples if column_key(name) in _YEAR_NAMES)
    candidates += [name for name in years if _are_years(samples[name])]
    return candidates[0] if candidates else None


def unread_years(table: pd.DataFrame) -> str | None:
    """A column that is named for years and has some, in a table that gave no dates."""
    named = table[[name for name in table if column_key(name) in _YEAR_NAMES]]
    samples = _samples(named)
    return next((name for name in samples if samples[name].str.contains(_YEAR).any()), None)


def _are_years(sample: pd.Series) -> bool:
    """A cell with no digit, such as "n/a", is only a missing year."""
    given = sample[sample.str.contains(r"\d")]
    return len(given) > 0 and bool(given.str.fullmatch(r"[12]\d{3}(?:\.0+)?").all())


def _are_dates(sample: pd.Series) -> bool:
    """ "Soil Days 2010" only looks like a date. One that needs an option is one all the same."""
    try:
        parse_times(sample.head(5).tolist())
    except SegexploreError as error:
        return isinstance(error, OptionError)
    return True
