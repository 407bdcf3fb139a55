"""How a study's data set is parted into training and test rows."""

import warnings
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from lcos_meka._utils.errors import DataError, LcosMekaWarning, listing
from lcos_meka._utils.records import Record
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.names import find_columns, fold
from lcos_meka.folds.related import kinship_of, related
from lcos_meka.folds.splitting import Split, fold_groups, folds_of

NEVER_TESTED = 0
MOST_FOLDS = 1000  # A column with more values is more likely an ID than a column of folds.


@dataclass(frozen=True, eq=False)
class SplitData:
    """A data set, and its folds if they are given rather than drawn."""

    data: Dataset
    given_folds: np.ndarray | None = None
    """The fold that tests each row, from 1, or `NEVER_TESTED`."""
    has_test_file: bool = False
    kept: np.ndarray | None = None
    """Which of the file's rows these are, as its preparation may drop some."""
    repeats: int | None = None
    """Instead of the study's."""
    _drawn: dict[tuple[int, int], list[Split]] = field(default_factory=dict, init=False)

    @property
    def row_numbers(self) -> np.ndarray:
        if self.kept is None:
            return np.arange(len(self.data))
        return np.flatnonzero(self.kept)

    def described(self, n_folds: int, repeats: int) -> Record:
        """By default given folds, and those in time, run once, as only the methods' seeds would differ."""
        if self.given_folds is None and self.data.times is not None:
            return {"by": "time", "folds": n_folds, "repeats": self.repeats or 1}
        if self.given_folds is None:
            by = "labels" if fold_groups(self.data) is None else "groups"
            return {"by": by, "folds": n_folds, "repeats": self.repeats or repeats}
        by = "test" if self.has_test_file else "fold_column"
        return {"by": by, "folds": int(self.given_folds.max()), "repeats": self.repeats or 1}

    def folds(self, n_folds: int, seed: int) -> np.ndarray:
        """The fold that tests each row."""
        if self.given_folds is not None:
            return self.given_folds
        folds = np.full(len(self.data), NEVER_TESTED)
        for number, (_, test) in enumerate(self.splits(n_folds, seed), 1):
            folds[test] = number
        return folds

    def splits(self, n_folds: int, seed: int) -> list[Split]:
        """Each fold's training and test rows. In time and in runs, some rows are neither."""
        given = self.given_folds
        if given is not None:
            numbers = range(1, given.max() + 1)
            return [(np.flatnonzero(given != number), np.flatnonzero(given == number)) for number in numbers]
        if (n_folds, seed) not in self._drawn:
            self._drawn[n_folds, seed] = folds_of(self.data, n_folds, seed)
        return self._drawn[n_folds, seed]


def taken_out(data: Dataset, key: str, wanted: Any) -> tuple[Dataset, np.ndarray]:
    """A column's cells as text, with None for a missing one, and the data that no longer learns from it.

    `wanted` is its name, or else the cells themselves. `key` is what the user called it.
    """
    if not isinstance(wanted, str):
        if np.shape(wanted) != (len(data),):
            raise DataError(f"{key} must name a column, or have one value for each of the {len(data)} rows.")
        return data, np.array([None if pd.isna(cell) else str(cell) for cell in wanted], dtype=object)
    (position,) = find_columns([c.name for c in data.columns], [wanted])
    found = data.columns[position]
    if found.role == "label":
        raise DataError(f"{found.name!r} is a label, so it cannot be the {key} too. Name another column.")
    texts = np.array([text.strip() or None for text in data.texts(found)], dtype=object)
    if found.role == "feature":
        return data.without([found.name]), texts
    ignored = replace(found, content="ignored", reason=f"it is the {key}")
    return replace(data, columns=tuple(ignored if c is found else c for c in data.columns)), texts


def numbered_folds(cells: np.ndarray) -> np.ndarray:
    """From a fold column's cells, in the order of their values. Rows marked train or -1 are never tested."""
    if missing := np.flatnonzero(pd.isna(cells)).tolist():
        raise DataError(
            f"The fold column is empty in {len(missing)} row(s), first in data row {missing[0] + 1}. "
            "Give each row a fold, or -1 for one that is only to be trained on."
        )
    values = pd.Series(cells).map(fold)
    tested = ~values.isin(["train", "training", "-1", "-1.0"]).to_numpy()
    numbers = pd.to_numeric(values[tested], errors="coerce")
    codes, names = (numbers if numbers.notna().all() else values[tested]).factorize(sort=True)
    if len(names) < (2 if tested.all() else 1) or len(names) > MOST_FOLDS:
        raise DataError(
            f"The fold column has {values.nunique()} different value(s): {listing(values.unique(), 3)}. "
            f"It needs 2 to {MOST_FOLDS} folds, or train and test. To keep rows together, use groups."
        )
    folds = np.full(len(cells), NEVER_TESTED)
    folds[tested] = codes + 1
    return folds


def warn_of_parted_groups(name: str, data: Dataset, folds: np.ndarray) -> None:
    data = related(data)
    groups = fold_groups(data)
    if groups is None or data.times is not None:
        return
    parted = np.flatnonzero(pd.Series(folds).groupby(groups).transform("nunique") > 1)
    cuts = folds.max() if kinship_of(data).gap else 0  # A run has to be cut somewhere.
    if len(np.unique(groups[parted])) <= cuts:
        return
    if data.groups is None or data.read_by.grouped_by:
        stated = []
    else:
        stated = pd.Series(data.groups[parted]).dropna().unique()
    count = len(stated) or len(np.unique(groups[parted]))
    which = listing(sorted(stated), 3) or "rows that share an ID or a run, or are copies of each other"
    warnings.warn(
        f"The given split of {name} has {count} group(s) among both training and "
        f"test rows, which flatters the scores: {which}.",
        LcosMekaWarning,
        stacklevel=2,
    )
