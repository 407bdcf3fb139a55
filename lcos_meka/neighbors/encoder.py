"""Features as points whose plain Euclidean distance is Weka's."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from scipy import sparse

from lcos_meka._utils.state import Stored, named_alike
from lcos_meka.data.matrices import (
    Matrix,
    by_density,
    column,
    column_ranges,
    stack_columns,
    stored,
    take_columns,
)

HALF_ROOT = np.sqrt(0.5)
_HUGE = 1e290
_FARTHEST = 1e12  # A new row far outside the training range must not overflow float32.


class Encoder(Stored):
    """Learns ranges, means and nominal values from training rows.

    A number is divided by its range, and a missing one is the mean. A nominal with two values is one
    0/1 column. Any other is one-hot, scaled so that two values are 1 apart and shifted so that the
    lowest is all zeros. Zeros stay zeros throughout, so sparse data stays sparse.
    """

    _kind = "encoder"
    _state = named_alike(
        "_linear", "_two_valued", "_mean", "_range", "_shift", "_levels", "offset", "gain", "_shrink"
    )
    _added: ClassVar[Mapping[str, object]] = {"_shrink": 1.0}

    def __init__(self, X: Matrix, nominal: Sequence[int]) -> None:
        X = by_density(X)
        low, high = np.nan_to_num(column_ranges(X))
        is_nominal = np.isin(np.arange(X.shape[1]), nominal)
        many_valued = is_nominal & (is_nominal.any() and _has_a_third_value(X, low, high))

        self._linear = linear = np.flatnonzero(~many_valued)
        # A power of two changes no digit, and keeps the range and the sum of numbers near 1e308 finite.
        shrink = np.where(np.maximum(-low, high) > _HUGE, 2.0**-64, 1.0)
        self._two_valued = is_nominal[linear]
        self._mean = _means(X, shrink)[linear]
        self._shrink: Any = shrink[linear] if (shrink < 1).any() else 1.0
        low = low[linear] * self._shrink
        high = high[linear] * self._shrink
        self._range = np.where(high > low, high - low, np.inf)
        self._shift = np.where((low > 0) | (high < 0) | self._two_valued, low, 0.0)
        by_column = X.tocsc() if sparse.issparse(X) and many_valued.any() else X
        self._levels = {
            j: np.unique(_missing_last(column(by_column, j))) for j in np.flatnonzero(many_valued).tolist()
        }

        firsts = [np.arange(len(levels)) == 0 for levels in self._levels.values()]
        # points * gain + offset is in [0, 1], with plain one-hot columns: what a model takes as input.
        self.offset = np.concatenate([(self._shift - low) / self._range, *firsts])
        self.gain = np.where(np.arange(len(self.offset)) < len(linear), 1.0, 1 / HALF_ROOT)

    def encode(self, X: Matrix) -> Matrix:
        X = by_density(X)
        by_column = X.tocsc() if sparse.issparse(X) and self._levels else X
        one_hot = [
            _one_hot(_missing_last(column(by_column, j)), levels) for j, levels in self._levels.items()
        ]
        points = self._scaled(take_columns(X, self._linear))
        return by_density(stack_columns([sparse.csr_matrix(points), *one_hot]) if one_hot else points)

    def _scaled(self, X: Matrix) -> Matrix:
        if np.ndim(self._shrink):
            stored(X)[:] *= per_value(X, self._shrink)
        if sparse.issparse(X):
            X = X - sparse.csr_matrix(np.ones((X.shape[0], 1))) @ sparse.csr_matrix(self._shift)
        else:
            X -= self._shift
        values = stored(X)
        missing = np.isnan(values)
        if missing.any():
            typical = np.where(self._two_valued, 0.5 * np.nan_to_num(self._range), self._mean - self._shift)
            np.copyto(values, per_value(X, typical), where=missing)
        with np.errstate(over="ignore"):
            values /= per_value(X, self._range)
        if self._two_valued.any():  # A value unseen in training is equally far from both that were seen.
            values[per_value(X, self._two_valued) & (values != 0) & (values != 1)] = 0.5
        np.clip(values, -_FARTHEST, _FARTHEST, out=values)
        return X


def per_value(X: Matrix, per_column: np.ndarray) -> np.ndarray:
    """A value a column, lined up with `stored(X)`."""
    if sparse.issparse(X):
        return per_column[X.indices]
    return per_column


def _column_sums(X: Matrix, values: np.ndarray) -> np.ndarray:
    if sparse.issparse(X):
        return np.bincount(X.indices, values, X.shape[1])
    return values.sum(axis=0)


def _has_a_third_value(X: Matrix, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    values = stored(X)
    return _column_sums(X, (values != per_value(X, low)) & (values != per_value(X, high))) > 0


def _means(X: Matrix, factors: np.ndarray) -> np.ndarray:
    """The mean of each column's known values, times its factor; 0 where it has none."""
    missing = np.isnan(stored(X))
    values = stored(X) * per_value(X, factors)
    values[missing] = 0
    known = np.maximum(X.shape[0] - (_column_sums(X, missing) if missing.any() else 0), 1)
    return _column_sums(X, values) / known


def _missing_last(cells: np.ndarray) -> np.ndarray:
    return np.where(np.isnan(cells), np.inf, cells)


def _one_hot(cells: np.ndarray, levels: np.ndarray) -> Matrix:
    level = np.minimum(np.searchsorted(levels, cells), len(levels) - 1)
    moved = np.flatnonzero(cells != levels[0])
    seen = moved[levels[level[moved]] == cells[moved]]
    values = np.repeat([-HALF_ROOT, HALF_ROOT], [len(moved), len(seen)])
    positions = np.concatenate([moved, seen]), np.concatenate([np.zeros_like(moved), level[seen]])
    return sparse.csr_matrix((values, positions), shape=(len(cells), len(levels)))
