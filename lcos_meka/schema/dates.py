"""Dates as people and programs write them."""

import re
import warnings
from collections.abc import Iterable

import numpy as np
import pandas as pd

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_WEEKDAY = r"((mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_TIME = r"(,? ?(at )?[ T]\d.{0,30})?"
_FORMS = (
    r"\d{4}-\d\d",
    r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}",
    rf"{_WEEKDAY}(\d\d?(st|nd|rd|th|\.)?[- ])?{_MONTH},?[- ]\d\d(\d\d)?",
    rf"{_WEEKDAY}{_MONTH} \d\d?(st|nd|rd|th)?,? (\d\d:.{{0,16}} )?\d{{4}}",
)
DATE = re.compile(f"({'|'.join(_FORMS)}){_TIME}", re.IGNORECASE)
# A season such as 2019-20, and a version such as 2.0.13, which has neither a whole year nor padded parts.
_LOOK_ALIKE = re.compile(r"\d{4}-(?!0[1-9]|1[0-2])\d\d|(?!\d\d\.\d\d\.\d\d$)\d{1,3}\.\d\d?\.\d{1,3}")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.])(\d\d?)\2\d")
_MONTHS = 12  # A larger number cannot be a month, and so settles whether the day comes first.
_DAY_MILLISECONDS = 86_400_000
DAY_FIRST = "day first"
AS_NUMBERS = "numbers"
"""Notations of a column of dates or times."""


def is_date(text: str) -> bool:
    """In a column of dates."""
    return bool(DATE.fullmatch(text))


def is_plainly_a_date(text: str) -> bool:
    return is_date(text) and not _LOOK_ALIKE.fullmatch(text)


def day_comes_first(texts: Iterable[str]) -> bool:
    """In dates such as 03/04/2021. Where no day is past the 12th, only those with points have it first."""
    dates = [found for found in map(_YEAR_LAST.match, texts) if found]
    if any(int(date[1]) > _MONTHS for date in dates):
        return True
    if any(int(date[3]) > _MONTHS for date in dates):
        return False
    return any(date[2] == "." for date in dates)


def days_of(texts: np.ndarray, day_first: bool) -> np.ndarray:
    """Since 1970, in UTC where a date names its zone. What is no date is NaN."""
    places, distinct = pd.factorize(texts)
    dates = pd.Series([text.strip() if is_date(text.strip()) else None for text in distinct], dtype=object)
    days = _as_days(dates, format="ISO8601")
    others = np.isnan(days)
    days[others] = _as_days(dates[others], format="mixed", dayfirst=day_first)
    return days[places]


def _as_days(dates: pd.Series, **form: object) -> np.ndarray:
    with warnings.catch_warnings(action="ignore"):  # Of zones such as EST, which it does not know.
        moments = pd.to_datetime(dates, errors="coerce", utc=True, **form).dt.tz_localize(None)
    milliseconds = moments.to_numpy().astype("datetime64[ms]").astype(float)
    return np.where(moments.isna(), np.nan, milliseconds / _DAY_MILLISECONDS)
