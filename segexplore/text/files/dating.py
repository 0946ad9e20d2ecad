"""The dates of a collection's files: from the table beside them, or else from their names."""

import datetime as dt
import re

import pandas as pd

from segexplore.errors import SegexploreError
from segexplore.text.files.folders import Folder
from segexplore.text.units.dates import parse_times
from segexplore.text.units.table_roles import with_time_column

_DATE_IN_NAME = re.compile(
    r"(?<!\d)(1\d{3}|20\d\d)(?:([-_.]?)(0[1-9]|1[0-2])\2(0[1-9]|[12]\d|3[01])|[-_.](0[1-9]|1[0-2]))?(?!\d)"
)
_YEAR_LAST = re.compile(r"(?<!\d)([0-3]?\d)([-_.])([0-3]?\d)\2(1[5-9]\d\d|20\d\d)(?![\d]|\2\d\d\b)")
_BEFORE_A_NUMBER = re.compile(
    r"(?i)(?:(?<![a-z])[a-z]{1,2}|(?:\b|_)(?:p|id|no|nr|case|participant|subject)[\W_]*)$"
)
_FIRST_PRINTED = 1450


def about_files(
    folder: Folder, time: str | bool | None, dayfirst: bool | None
) -> tuple[pd.DataFrame, list[str]]:
    """A row per file, with the columns of the table beside them and perhaps ``time``; and any doubt."""
    about = pd.DataFrame(index=list(folder.texts)) if folder.table is None else folder.table
    about, column = with_time_column(about, time)
    if column is not None:
        return about.assign(time=about[column]), []
    dates = list(map(_date_in_name, folder.texts))
    if time is not None or not all(dates):
        return about, []
    written = ["/".join(own.group(1, 3, 4)) for own in map(_YEAR_LAST.search, folder.texts) if own]
    if len(written) < len(dates):
        return about.assign(time=dates), []
    try:
        return about.assign(time=parse_times(written, dayfirst)), []
    except SegexploreError as error:
        return about.assign(time=dates), [f"Only the years in the files' names are used. {error}"]


def _date_in_name(title: str) -> str | None:
    """A year on its own must be one in which it could be printed, and no participant's number."""
    for match in _DATE_IN_NAME.finditer(title):
        if match[3] or match[5]:
            return f"{match[1]}-{match[3] or match[5]}-{match[4] or '01'}"
        is_year = _FIRST_PRINTED <= int(match[1]) <= dt.date.today().year + 1
        if is_year and not _BEFORE_A_NUMBER.search(title[: match.start()]):
            return f"{match[1]}-01-01"
    return None
