"""Columns that hold only whole numbers, and groups of columns that are one-hot."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix, by_density, dense, stored, take_columns

_MOST_FLAGS_COMPARED = 2000  # Among more, chance links them all anyway.


@dataclass(frozen=True)
class WholeColumns:
    """What `keep_whole` preserves. Each array has an entry for each column."""

    is_whole: np.ndarray
    is_flag: np.ndarray
    """Whether it holds only 0 and 1."""
    group: np.ndarray
    """A number shared by flags that exclude each other, as the columns of a one-hot code do."""

    @classmethod
    def of(cls, X: Matrix, among: np.ndarray | bool = True) -> "WholeColumns":
        """`among` is a mask of the columns that may count."""
        values = np.nan_to_num(stored(X))
        is_flag = among & (_count_in_column(X, (values != 0) & (values != 1)) == 0)
        ones = _ones(X)
        flags = np.flatnonzero(is_flag & (ones > 0) & (ones < X.shape[0]))
        group = np.arange(X.shape[1])
        group[flags] = X.shape[1] + _linked_by_exclusion(take_columns(X, flags))
        return cls(among & _is_whole(X), is_flag, group)

    @property
    def is_grouped(self) -> np.ndarray:
        return np.bincount(self.group)[self.group] > 1


def whole_columns(data: Dataset, keep_whole: bool | None) -> WholeColumns | None:
    """What new rows preserve, if anything. None leaves it to the data, and then covers its own columns."""
    if keep_whole:
        return WholeColumns.of(data.X)
    if keep_whole is not None or not data.keeps_whole:
        return None
    is_own = np.array([feature.made_of in (None, "vector") for feature in data.features], dtype=bool)
    whole = WholeColumns.of(data.X, is_own)
    has_whole_numbers = np.delete(whole.is_whole, data.categorical_features).any()
    if has_whole_numbers or whole.is_grouped.any():
        return whole
    return None


def broken_columns(data: Dataset, result: Dataset) -> list[str]:
    """The features that are whole or one-hot in `data` and no longer in `result`, its resampled form."""
    before = WholeColumns.of(data.X)
    broken = before.is_whole & ~_is_whole(result.X)
    for code in _one_hot_codes(data.X, before):
        broken[code] |= not _is_one_hot(result.X, code)
    return [data.features[j].name for j in np.flatnonzero(broken)]


def _one_hot_codes(X: Matrix, whole: WholeColumns) -> list[np.ndarray]:
    """The runs of columns with exactly one on in each row. Other flags can join their group by chance."""
    ones_before = np.concatenate([[0], np.cumsum(_ones(X))])
    starts = np.flatnonzero(whole.is_grouped)
    known_rows = X.shape[0] - _count_in_column(X, np.isnan(stored(X)))[starts]
    ends = np.searchsorted(ones_before, ones_before[starts] + known_rows)
    runs = [
        np.arange(start, end)
        for start, end in zip(starts, ends, strict=True)
        if start + 1 < end <= X.shape[1] and whole.group[start] == whole.group[end - 1]
    ]
    return [run for run in runs if _is_one_hot(X, run)]


def _is_whole(X: Matrix) -> np.ndarray:
    return _count_in_column(X, np.floor(stored(X)) < stored(X)) == 0


def _count_in_column(X: Matrix, mask: np.ndarray) -> np.ndarray:
    """`mask` is lined up with `stored(X)`."""
    if sparse.issparse(X):
        return np.bincount(X.indices[mask], minlength=X.shape[1])
    return mask.sum(axis=0)


def _ones(X: Matrix) -> np.ndarray:
    return _count_in_column(X, stored(X) == 1)


def _linked_by_exclusion(flags: Matrix) -> np.ndarray:
    """Two flags are linked if they are never both 1, or never both 0: a nominal may declare "yes" first."""
    if not 0 < flags.shape[1] <= _MOST_FLAGS_COMPARED:
        return np.zeros(flags.shape[1], dtype=int)
    on = by_density((flags == 1).astype(float))
    both = dense(on.T @ on)
    either = both.diagonal() + both.diagonal()[:, None] - both
    return connected_components((both == 0) | (either == flags.shape[0]), directed=False)[1]


def _is_one_hot(X: Matrix, columns: np.ndarray) -> bool:
    sums = take_columns(X, columns) @ np.ones(len(columns))
    return bool(np.all(sums[~np.isnan(sums)] == 1))
