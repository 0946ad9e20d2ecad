"""Reading a column of dates as people write them."""

import datetime as dt
import re
from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from dateutil import parser

from segexplore.errors import OptionError, SegexploreError

# Microseconds reach from year 1 to 9999; nanoseconds only from 1677.
TIME_DTYPE = "datetime64[us]"

_NUMBER = re.compile(r"\d+(\.0*)?")
_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d{1,2}) ?([/.-]) ?(\d{1,2}) ?\2 ?(\d{4}|\d{2})(?!\d)")
_YEAR_MONTH = re.compile(r"(\d{4})[-/.](\d{1,2})")
_CJK_DATE = re.compile(r"(\d+)\s*[年년]\s*(\d+)\s*[月월]\s*(\d+)\s*[日일]")
_ZONE_HOURS = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8}
_ZONE_HOURS |= {"PDT": -7, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "JST": 9}
_ZONES = {name: hours * 3600 for name, hours in _ZONE_HOURS.items()}


def is_missing(value: Any) -> bool:
    return value is None or (pd.api.types.is_scalar(value) and bool(pd.isna(value)))


def parse_times(values: Sequence[Any], dayfirst: bool | None = None) -> np.ndarray:
    """Naive timestamps, in UTC where a zone was given. A value with no digit is no date."""
    texts = [value for value in values if isinstance(value, str)]
    dayfirst = _day_comes_first(texts) if dayfirst is None else dayfirst
    known: dict[Any, dt.datetime | None] = {}
    for row, value in enumerate(values):
        try:
            if value not in known:
                known[value] = _naive(_parse(value, dayfirst))
        except (ValueError, OverflowError, TypeError) as error:
            reason = f" ({error})" if isinstance(error, SegexploreError) else ""
            raise SegexploreError(
                f"Cannot read {value!r}, value {row + 1} of the column, as a date{reason}. "
                "Write it like 1987-02-26, or leave it empty."
            ) from error
    return np.array([known.get(value) for value in values], dtype=TIME_DTYPE)


def _day_comes_first(texts: Sequence[str]) -> bool:
    found = [match for text in set(texts) if (match := _DAY_AND_MONTH.search(text))]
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


def _parse(value: Any, dayfirst: bool) -> dt.datetime | None:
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
        return _from_number(float(value))
    if not isinstance(value, str):
        raise TypeError(value)
    return _from_text(value.strip().removeprefix("'"), dayfirst)


def _from_number(number: float) -> dt.datetime:
    if 1 <= number < 3000:
        start = dt.datetime(int(number), 1, 1)
        return start + (number % 1) * (start.replace(year=start.year + 1) - start)
    if 1e7 <= number < 3e7:
        return dt.datetime.strptime(str(int(number)), "%Y%m%d")
    if 1e8 <= number < 1e13:
        return dt.datetime.fromtimestamp(number if number < 1e10 else number / 1000, dt.UTC)
    raise SegexploreError(
        "it is no year; if it is a spreadsheet's day number, format the column as dates"
    )


def _from_text(text: str, dayfirst: bool) -> dt.datetime | None:
    if not any(map(str.isdigit, text)):
        return None
    if _NUMBER.fullmatch(text):
        return _from_number(float(text))
    if month := _YEAR_MONTH.fullmatch(text):
        return dt.datetime(int(month[1]), int(month[2]), 1)
    text = _CJK_DATE.sub(r"\1-\2-\3", text)
    try:
        return dt.datetime.fromisoformat(text)
    except ValueError:
        pass
    if numeric := _DAY_AND_MONTH.search(text):
        # The parser would quietly swap a day and a month that do not fit.
        month_number = int(numeric[3 if dayfirst else 1])
        if month_number > 12:
            order = "day" if dayfirst else "month"
            raise SegexploreError(f"with the {order} first, its month is {month_number}")
        text = text.replace(numeric[0], "/".join(numeric.group(1, 3, 4)))
    # The parser takes what is missing from the default, so two defaults expose a missing year.
    first, second = (
        parser.parse(
            text,
            default=dt.datetime(year, 1, 1),
            dayfirst=dayfirst and bool(numeric),
            tzinfos=_ZONES,
        )
        for year in (2000, 2004)
    )
    if first != second:
        raise SegexploreError("it has no year")
    if first.year > dt.date.today().year and str(first.year) not in text:
        return first.replace(year=first.year - 100)  # a two-digit year is in the past
    return first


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
