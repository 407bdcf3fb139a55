"""A date as its place in time, in the year, in the week and in the day."""

import warnings
from collections.abc import Mapping
from typing import ClassVar

import numpy as np
import pandas as pd

from lcos_meka._utils.errors import LcosMekaWarning, listing
from lcos_meka._utils.state import named_alike
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.kinship.bursts import come_in_bursts
from lcos_meka.data.table import MISSING_WORDS, Column
from lcos_meka.features.maker import Cells, Maker
from lcos_meka.schema.dates import DAY_FIRST, days_of

_YEAR_DAYS = 365.2425  # The mean Gregorian year.
_WEEK_DAYS = 7
# Counting Monday as 0, and days from 1 January 1970.
_FIRST_WEEKDAY = 3
_SATURDAY = 5
_OF_THE_SEASON = ["season_sin", "season_cos"]
_OF_THE_DAY = ["days", *_OF_THE_SEASON, "weekday", "weekend"]
_OF_THE_HOUR = ["hour_sin", "hour_cos"]
PARTS = _OF_THE_DAY + _OF_THE_HOUR
# Above it a date tells a row's place in time, which later rows never share.
_LEAST_CORRELATION_WITH_TIME = 0.9


class Dates(Maker):
    """The season and the hour are points on a circle, so that December is next to January.

    Of a date that tells the rows' place in time, only the cycles that have come round twice are used.
    """

    _kind = "dates"
    made_of = "date"
    _revision = 2
    _state = named_alike("day_first", "has_hours", "unused")
    _added: ClassVar[Mapping[str, object]] = {"unused": ()}

    def __init__(self, source: Column, data: Dataset) -> None:
        self.source = source.name
        self.day_first = source.notation == DAY_FIRST
        days = days_of(data.texts(source), self.day_first)
        self.has_hours = bool(np.any(days % 1 > 0))
        self.unused: list[str] = []
        if _is_a_clock(days, data):
            span = np.nanmax(days) - np.nanmin(days)
            self.unused = ["days", *(_OF_THE_SEASON if span < 2 * _YEAR_DAYS else [])]

    def names(self) -> list[str]:
        return [f"{self.source}:{part}" for part in self.parts()]

    def parts(self) -> list[str]:
        parts = _OF_THE_DAY + (_OF_THE_HOUR if self.has_hours else [])
        return [part for part in parts if part not in self.unused]

    def make(self, cells: Cells) -> np.ndarray:
        texts = cells.texts[self.source]
        days = days_of(texts, self.day_first)
        if odd := [text for text in set(texts[np.isnan(days)]) if text.strip().lower() not in MISSING_WORDS]:
            message = f"In {self.source!r}, what is no date was taken as missing: {listing(sorted(odd), 3)}."
            warnings.warn(message, LcosMekaWarning, stacklevel=2)
        weekday = (np.floor(days) + _FIRST_WEEKDAY) % _WEEK_DAYS
        weekend = np.where(np.isnan(days), np.nan, weekday >= _SATURDAY)
        columns = [days, *_on_a_circle(days / _YEAR_DAYS), weekday, weekend, *_on_a_circle(days % 1)]
        made = dict(zip(PARTS, columns, strict=True))
        return np.column_stack([made[part] for part in self.parts()])


def _is_a_clock(days: np.ndarray, data: Dataset) -> bool:
    """Whether it runs with the stated time, or labels come and go along it. A birthday does neither."""
    rows = np.intersect1d(data.original_rows, np.flatnonzero(~np.isnan(days)))
    rows = np.random.default_rng(0).permutation(rows)
    # One row for each date, or the rows of one person would pass for a burst.
    rows = rows[np.unique(days[rows], return_index=True)[1]]
    if data.times is not None and len(rows) > 1:
        ranks = pd.DataFrame({"days": days[rows], "times": data.times[rows]}).corr("spearman")
        if ranks.iat[0, 1] > _LEAST_CORRELATION_WITH_TIME:
            return True
    return not data.independent_rows and come_in_bursts(data.Y[rows] == 1)


def _on_a_circle(turns: np.ndarray) -> list[np.ndarray]:
    return [np.sin(2 * np.pi * turns), np.cos(2 * np.pi * turns)]
