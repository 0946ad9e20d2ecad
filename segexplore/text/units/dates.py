"""Reading a column of dates as people write them."""

import datetime as dt
import re
from collections.abc import Sequence
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from dateutil import parser

from segexplore.errors import OptionError, SegexploreError
from segexplore.text.units.months import in_english

# Microseconds reach from year 1 to 9999; nanoseconds only from 1677.
TIME_DTYPE = "datetime64[us]"

_NUMBER = re.compile(r"-?\d+(\.\d*)?([eE]\+?\d+)?")
_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d{1,2}) ?([/.-]) ?(\d{1,2}) ?\2 ?(\d{4}|\d{2})(?!\d)")
_YEAR_MONTH = re.compile(r"(\d{4})[-/.](\d{1,2})(?:[-/.]00)?")
_MONTH_YEAR = re.compile(r"(\d{1,2})[-/.](\d{4})")
_QUARTER = re.compile(r"(?i)(\d{4})[- ]?Q([1-4])")
_CJK_DATE = re.compile(r"(\d+)\s*[年년]\s*(?:(\d+)\s*[月월]\s*(?:(\d+)\s*[日일])?)?")
# "GMT+9" is nine hours ahead, as people mean it. POSIX, and so the parser, has it behind.
_OFFSET = re.compile(r"(?:GMT|UTC) ?([+−-])(\d{1,2}?)(?::?(\d\d))?\b(?:\s*\(.*\))?")
_ZONE_HOURS = {"UTC": 0, "GMT": 0, "Z": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2}
_ZONE_HOURS |= {"MEZ": 1, "MESZ": 2, "EET": 2, "EEST": 3, "MSK": 3, "JST": 9, "KST": 9, "HKT": 8}
_ZONE_HOURS |= {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8}
_ZONE_HOURS |= {"PDT": -7, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13}
_PACKED = {6: "%Y%m", 8: "%Y%m%d", 12: "%Y%m%d%H%M", 14: "%Y%m%d%H%M%S"}
_PACKED_DATE = re.compile(
    r"[12]\d{3}(0[1-9]|1[0-2])((0[1-9]|[12]\d|3[01])([0-2]\d[0-5]\d(\d\d)?)?)?"
)
_EPOCH = dt.datetime(1970, 1, 1)


class UnreadableDateError(SegexploreError):
    """One value of a column is no date."""


class _Column(NamedTuple):
    """What no single value shows. ``per_second`` is 0 unless numbers count from 1970."""

    dayfirst: bool
    per_second: int


def is_missing(value: Any) -> bool:
    return value is None or (pd.api.types.is_scalar(value) and bool(pd.isna(value)))


def parse_times(values: Sequence[Any], dayfirst: bool | None = None) -> np.ndarray:
    """Naive timestamps, in UTC where a zone was given. A value with no digit is no date."""
    texts = {value for value in values if isinstance(value, str)}
    column = _Column(_day_comes_first(texts) if dayfirst is None else dayfirst, _per_second(values))
    known: dict[Any, dt.datetime | None] = {}
    for row, value in enumerate(values):
        try:
            if value not in known:
                known[value] = _naive(_parse(value, column))
        except (ValueError, OverflowError, TypeError) as error:
            reason = f" ({error})" if isinstance(error, SegexploreError) else ""
            raise UnreadableDateError(
                f"Cannot read {value!r}, value {row + 1} of the column, as a date{reason}. "
                "Write it like 1987-02-26, or leave it empty."
            ) from error
    return np.array([known.get(value) for value in values], dtype=TIME_DTYPE)


def _per_second(values: Sequence[Any]) -> int:
    """Unix times come in seconds, or in thousandths and less. The column's largest shows which."""
    numbers = [
        abs(float(value))
        for value in values
        if (isinstance(value, Real) and np.isfinite(float(value)))
        or (isinstance(value, str) and _NUMBER.fullmatch(value.strip()))
    ]
    largest = max((n for n in set(numbers) if not _PACKED_DATE.fullmatch(f"{n:.0f}")), default=0)
    if largest < 1e8:
        return 0
    return next((scale for scale in (1, 10**3, 10**6) if largest < 1e10 * scale), 10**9)


def _day_comes_first(texts: set[str]) -> bool:
    found = [match for text in texts if (match := _DAY_AND_MONTH.search(text))]
    found = [match for match in found if int(match[1]) <= 31]
    dashed = [match for match in found if match[2] == "-" and len(match[4]) == 2]
    if dashed and all(1 <= int(m[4]) <= 31 and int(m[3]) <= 12 for m in dashed):
        raise OptionError(
            f"In dates such as {min(m[0] for m in dashed)} the year may come first or last. "
            "If it comes first, write it with four digits.",
            "dayfirst",
            "If it comes last, say dayfirst=True or dayfirst=False.",
        )
    day_first = sorted(match[0] for match in found if int(match[1]) > 12)
    month_first = sorted(match[0] for match in found if int(match[3]) > 12)
    either = sorted(match[0] for match in found if int(match[1]) != int(match[3]))
    if day_first and month_first:
        raise SegexploreError(
            f"The dates mix day-first ({day_first[0]}) and month-first ({month_first[0]}) "
            "spellings. Write them all one way."
        )
    if either and not day_first and not month_first:
        raise OptionError(
            f"Dates such as {either[0]} can be read day-first or month-first.",
            "dayfirst",
            "Say which with dayfirst=True or dayfirst=False.",
        )
    return bool(day_first)


def _parse(value: Any, column: _Column) -> dt.datetime | None:
    if is_missing(value):
        return None
    if isinstance(value, pd.Period):
        value = value.start_time
    if isinstance(value, np.datetime64):
        value = value.astype(TIME_DTYPE).item()
    if isinstance(value, pd.Timestamp):
        return value.to_pydatetime(warn=False)
    if isinstance(value, dt.datetime):
        return value
    if isinstance(value, dt.date):
        return dt.datetime(value.year, value.month, value.day)
    if isinstance(value, Real):
        return _from_number(float(value), column)
    if not isinstance(value, str):
        raise TypeError(value)
    return _from_text(value.strip().removeprefix("'"), column)


def _from_number(number: float, column: _Column) -> dt.datetime | None:
    digits = f"{number:.0f}"
    if 1 <= number < 3000:
        start = dt.datetime(int(number), 1, 1)
        return start + (number % 1) * (start.replace(year=start.year + 1) - start)
    if _PACKED_DATE.fullmatch(digits) and column.per_second <= 1:
        return dt.datetime.strptime(digits, _PACKED[len(digits)])
    if column.per_second:
        return _EPOCH + dt.timedelta(seconds=number / column.per_second)
    if number == 0:
        return None
    raise SegexploreError(
        "it is no year; if it is a spreadsheet's day number, format the column as dates"
    )


def _from_text(text: str, column: _Column) -> dt.datetime | None:
    if not re.search(r"[^\D0]", text):  # also "0000-00-00"
        return None
    if _NUMBER.fullmatch(text) and not re.fullmatch(r"\d{4}\.(0[1-9]|1[0-2])|\d\d?\.\d{4}", text):
        return _from_number(float(text), column)
    text = _CJK_DATE.sub(lambda m: f"{m[1]}-{m[2] or '1':0>2}-{m[3] or '1':0>2} ", text).strip()
    if month := _YEAR_MONTH.fullmatch(text):
        return dt.datetime(int(month[1]), int(month[2]) or 1, 1)
    if month := _MONTH_YEAR.fullmatch(text):
        return dt.datetime(int(month[2]), int(month[1]), 1)
    if quarter := _QUARTER.fullmatch(text):
        return dt.datetime(int(quarter[1]), 3 * int(quarter[2]) - 2, 1)
    if re.fullmatch(r"\d{4} ?[-–/] ?\d{4}", text):
        raise SegexploreError("it is a range of years")
    try:
        return dt.datetime.fromisoformat(text)
    except ValueError:
        text = _OFFSET.sub(lambda m: f" {m[1].replace('−', '-')}{m[2]:0>2}{m[3] or '00'}", text)
    try:
        return _from_words(text, column.dayfirst)
    except parser.ParserError:
        return _from_words(in_english(text), column.dayfirst)


def _from_words(text: str, dayfirst: bool) -> dt.datetime:
    numeric = _DAY_AND_MONTH.search(text)
    if numeric and int(numeric[1]) > 31:
        numeric = None  # The year comes first, so the order is not in doubt.
    if numeric:
        # The parser would quietly swap a day and a month that do not fit.
        month = int(numeric[3 if dayfirst else 1])
        if month > 12:
            raise SegexploreError(
                f"with the {'day' if dayfirst else 'month'} first, its month is {month}"
            )
        text = text.replace(numeric[0], "/".join(numeric.group(1, 3, 4)))
    text = re.sub(r"(?i)([ap])\.\s?m\.", r"\1m", text)
    # The parser takes what is missing from the default, so two defaults expose a missing year.
    first, second = (
        parser.parse(
            text,
            default=dt.datetime(year, 1, 1),
            dayfirst=dayfirst and bool(numeric),
            tzinfos=_zone,
        )
        for year in (2000, 2004)
    )
    if first != second:
        raise SegexploreError("it has no year")
    if first.year > dt.date.today().year and str(first.year) not in text:
        return first.replace(year=first.year - 100)  # A two-digit year is in the past.
    return first


def _zone(name: str | None, offset: int | None) -> int | None:
    if offset is not None or name is None:
        return offset
    if name not in _ZONE_HOURS:
        raise SegexploreError(f"{name} names no one time zone; give its offset, such as +05:30")
    return 3600 * _ZONE_HOURS[name]


def _naive(time: dt.datetime | None) -> dt.datetime | None:
    if time is None or time.tzinfo is None:
        return time
    return time.astimezone(dt.UTC).replace(tzinfo=None)


def format_times(times: np.ndarray) -> list[str]:
    """Dates as short as the whole column allows: years, days or minutes."""
    known = times[~np.isnat(times)]
    unit = next((u for u in "YD" if (known == known.astype(f"datetime64[{u}]")).all()), "m")
    written = np.datetime_as_string(times.astype(f"datetime64[{unit}]")).tolist()
    return ["undated" if text == "NaT" else text.replace("T", " ") for text in written]


def periods_of(times: np.ndarray) -> np.ndarray:
    """The year, month, day or hour of each time: the longest of them that gives five periods."""
    unit = _period_unit(times[~np.isnat(times)])
    written = np.datetime_as_string(times.astype(f"datetime64[{unit}]")).astype(object)
    return np.where(np.isnat(times), "undated", written)


def calendar_periods(times: np.ndarray, freq: str | None) -> pd.PeriodIndex:
    """By default, those of `periods_of`. A multiple, such as "10Y", counts from 1970."""
    try:
        # Pandas writes "YE" or "YS" for a year elsewhere, and only "Y" for a period.
        wanted = _period_unit(times) if freq is None else re.sub(r"(?<=[YQM])[ES]$", "", freq)
        periods = pd.DatetimeIndex(times).to_period(wanted)
    except (ValueError, TypeError) as error:
        raise SegexploreError(
            f'freq must be a period such as "Y", "M" or "W", not {freq!r}.'
        ) from error
    return pd.PeriodIndex.from_ordinals(
        periods.asi8 - periods.asi8 % periods.freq.n, freq=periods.freq
    )


def _period_unit(times: np.ndarray) -> str:
    counts = {unit: len(np.unique(times.astype(f"datetime64[{unit}]"))) for unit in "YMDh"}
    return next(unit for unit, count in counts.items() if count >= min(5, counts["h"]))


def last_moment(written: Any) -> np.datetime64:
    """The end of the year, month or day that is named. A time of day is itself."""
    start: np.datetime64 = parse_times([written])[0]
    if np.isnat(start) or start != start.astype("datetime64[D]"):
        return start
    try:
        unit = pd.Period(str(written)).freqstr[0]
    except ValueError:  # What pandas cannot read as a period was read above as a whole date.
        unit = "D"
    following = start.astype(f"datetime64[{unit if unit in 'YM' else 'D'}]") + 1
    last: np.datetime64 = following.astype(start.dtype) - 1
    return last
