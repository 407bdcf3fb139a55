"""Groups of rows, as a number for each row: given ones, and those of ID columns whose values repeat."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from lcos_meka._utils.errors import DataError

_FEWEST_GROUPS = 8  # Five folds, with five more inside each, need seven.
_LARGEST_SHARE = 1 / 3


def group_numbers(groups: ArrayLike, rows: int) -> np.ndarray:
    """From 0. A row with no group is one of its own."""
    if np.shape(groups) != (rows,):
        raise DataError(f"groups must have one value for each of the {rows} rows; got {np.shape(groups)}.")
    values = pd.Series(groups)
    if values.dtype == float and np.all(np.diff(values) > 0):  # As the cells of most ID columns do.
        return np.arange(rows)
    numbers, names = values.factorize()
    numbers[numbers < 0] = len(names) + np.arange(np.sum(numbers < 0))
    return numbers


def joined(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The smallest groups that part no group of either. They are numbered in the order of the rows."""
    size = len(first)
    links = sparse.coo_matrix((np.ones(size), (first, second + size)), shape=(2 * size, 2 * size))
    return group_numbers(connected_components(links, directed=False)[1][first], size)


def grouping_columns(numbered: Mapping[str, np.ndarray]) -> tuple[str, ...]:
    """Of columns with these `group_numbers`, the ones that are to give the groups.

    Finer columns come first, and one that would leave too few groups for folds is passed over.
    """
    groups = None
    names = []
    for name in sorted(numbered, key=lambda name: -numbered[name].max()):
        candidate = numbered[name] if groups is None else joined(groups, numbered[name])
        if numbered[name].max() + 1 < len(candidate) and can_fill_folds(candidate):
            groups = candidate
            names.append(name)
    return tuple(names)


def can_fill_folds(groups: np.ndarray) -> bool:
    sizes = np.bincount(groups)
    return bool(np.count_nonzero(sizes) >= _FEWEST_GROUPS and sizes.max() <= _LARGEST_SHARE * len(groups))
