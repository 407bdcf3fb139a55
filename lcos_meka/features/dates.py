"""A date as its place in time, in the year, in the week and in the day."""

import warnings
from typing import Any

import numpy as np
import pandas as pd

from lcos_meka._utils.errors import LcosMekaWarning, listing
from lcos_meka._utils.state import named_alike
from lcos_meka.data.table import MISSING_WORDS
from lcos_meka.features.maker import Cells, Maker
from lcos_meka.schema.dates import is_date

_DAY_MILLISECONDS, _YEAR_DAYS, _WEEK_DAYS = 86_400_000, 365.2425, 7
# Counting Monday as 0, and days from 1 January 1970.
_FIRST_WEEKDAY, _SATURDAY = 3, 5
_OF_THE_DAY = ["days", "season_sin", "season_cos", "weekday", "weekend"]
_OF_THE_HOUR = ["hour_sin", "hour_cos"]


class Dates(Maker):
    """The season and the hour are points on a circle, so that December is next to January."""

    _kind, made_of = "dates", "date"
    _state = named_alike("day_first", "has_hours")

    def __init__(self, source: str, texts: np.ndarray, day_first: bool) -> None:
        self.source = source
        self.day_first = day_first
        self.has_hours = bool(np.any(self._days(texts) % 1 > 0))

    def names(self) -> list[str]:
        return [f"{self.source}:{part}" for part in _OF_THE_DAY + (_OF_THE_HOUR if self.has_hours else [])]

    def make(self, cells: Cells) -> np.ndarray:
        texts = cells.texts[self.source]
        days = self._days(texts)
        if odd := [text for text in set(texts[np.isnan(days)]) if text.strip().lower() not in MISSING_WORDS]:
            message = f"In {self.source!r}, what is no date was taken as missing: {listing(sorted(odd), 3)}."
            warnings.warn(message, LcosMekaWarning, stacklevel=2)
        weekday = (np.floor(days) + _FIRST_WEEKDAY) % _WEEK_DAYS
        weekend = np.where(np.isnan(days), np.nan, weekday >= _SATURDAY)
        parts = [days, *_on_a_circle(days / _YEAR_DAYS), weekday, weekend]
        return np.column_stack(parts + (_on_a_circle(days % 1) if self.has_hours else []))

    def _days(self, texts: np.ndarray) -> np.ndarray:
        """Since 1970, in UTC where a date names its zone."""
        places, distinct = pd.factorize(texts)
        dates = pd.Series(
            [text.strip() if is_date(text.strip()) else None for text in distinct], dtype=object
        )
        days = _as_days(dates, format="ISO8601")
        others = np.isnan(days)
        days[others] = _as_days(dates[others], format="mixed", dayfirst=self.day_first)
        return days[places]


def _as_days(dates: Any, **form: object) -> np.ndarray:
    with warnings.catch_warnings(action="ignore"):  # Of zones such as EST, which it does not know.
        moments = pd.to_datetime(dates, errors="coerce", utc=True, **form).dt.tz_localize(None)
    milliseconds = moments.to_numpy().astype("datetime64[ms]").astype(float)
    return np.where(moments.isna(), np.nan, milliseconds / _DAY_MILLISECONDS)


def _on_a_circle(turns: np.ndarray) -> list[np.ndarray]:
    return [np.sin(2 * np.pi * turns), np.cos(2 * np.pi * turns)]
