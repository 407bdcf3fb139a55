"""The few operations that must work alike on dense and sparse rows."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

Matrix: TypeAlias = Any
"""A two-dimensional float64 array, or a CSR matrix with sorted indices."""

_SPARSE_BELOW = 0.25  # The share of filled cells below which CSR is used.
_CELLS_OF_A_BLOCK = 2**18


def dense(matrix: Matrix) -> np.ndarray:
    if sparse.issparse(matrix):
        return matrix.toarray()
    return matrix


def stored(matrix: Matrix) -> np.ndarray:
    """The values that the matrix holds in memory, as a view."""
    if sparse.issparse(matrix):
        return matrix.data
    return matrix


def tidy(matrix: Matrix) -> Matrix:
    """A float64 CSR copy with sorted indices and neither repeated cells nor stored zeros."""
    result = sparse.csr_matrix(matrix, dtype=np.float64, copy=True)
    result.sum_duplicates()
    result.eliminate_zeros()
    return result


def by_density(matrix: Matrix) -> Matrix:
    """The form that suits the values, so that sparse and dense input go through the same sums."""
    if np.count_nonzero(stored(matrix)) < _SPARSE_BELOW * matrix.shape[0] * matrix.shape[1]:
        return tidy(matrix)
    return np.ascontiguousarray(dense(matrix), dtype=np.float64)


def stack_rows(parts: Sequence[Matrix]) -> Matrix:
    """Stack in the form of the first part."""
    if sparse.issparse(parts[0]):
        return sparse.vstack([sparse.csr_matrix(part) for part in parts], format="csr")
    return np.vstack([dense(part) for part in parts])


def stack_columns(parts: Sequence[Matrix]) -> Matrix:
    """Join side by side in the form of the first part."""
    if sparse.issparse(parts[0]):
        return sparse.hstack([sparse.csr_matrix(part) for part in parts], format="csr")
    return np.hstack([dense(part) for part in parts])


def beside(left: Matrix, right: Matrix) -> Matrix:
    """Join side by side, sparse if either is."""
    return stack_columns([sparse.csr_matrix(left) if sparse.issparse(right) else left, right])


def take_columns(matrix: Matrix, positions: Sequence[int] | np.ndarray) -> Matrix:
    """A copy of some columns."""
    positions = np.asarray(positions, dtype=np.intp)
    if sparse.issparse(matrix):
        return matrix[:, positions].sorted_indices()
    if len(positions) and np.all(np.diff(positions) == 1):
        return matrix[:, positions[0] : positions[-1] + 1].copy()
    return matrix.take(positions, axis=1)


def column(matrix: Matrix, position: int) -> np.ndarray:
    return dense(matrix[:, [position]]).ravel()


def cells(matrix: Matrix, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    if len(rows):
        return np.asarray(matrix[rows, columns]).ravel()
    return np.empty(0)


def with_columns(matrix: Matrix, replacements: dict[int, np.ndarray]) -> Matrix:
    """A copy of the matrix with some columns replaced, or the matrix itself if there are none."""
    if not replacements:
        return matrix
    order = np.arange(matrix.shape[1])
    order[list(replacements)] = matrix.shape[1] + np.arange(len(replacements))
    return take_columns(stack_columns([matrix, np.column_stack(list(replacements.values()))]), order)


def squared_norms(matrix: Matrix) -> np.ndarray:
    if sparse.issparse(matrix):
        squares = sparse.csr_matrix((matrix.data**2, matrix.indices, matrix.indptr), shape=matrix.shape)
        return squares @ np.ones(matrix.shape[1])
    return np.einsum("ij,ij->i", matrix, matrix)


def unit_rows(matrix: Matrix) -> Matrix:
    """Scale a sparse matrix's rows to length 1, in place. One too short to be squared stays short."""
    lengths = np.maximum(np.sqrt(squared_norms(matrix)), 1e-100)
    matrix.data /= np.repeat(lengths, matrix.getnnz(axis=1))
    return matrix


def column_ranges(X: Matrix) -> np.ndarray:
    """Each column's lowest known value above its highest; NaN where it has none."""
    if not sparse.issparse(X):
        return np.array([extreme.reduce(X, axis=0, initial=np.nan) for extreme in (np.fmin, np.fmax)])
    low = np.where(np.bincount(X.indices, minlength=X.shape[1]) < X.shape[0], 0.0, np.nan)
    high = low.copy()
    values = X.data.astype(float)  # `at` is many times slower on the dtype that an unpickled array has.
    np.fmin.at(low, X.indices, values)
    np.fmax.at(high, X.indices, values)
    return np.array([low, high])


def values_per_row(matrix: Matrix) -> float:
    return max(1.0, stored(matrix).size / max(1, matrix.shape[0]))


def chunks(count: int, size: float) -> list[slice]:
    """Consecutive slices of about `size` that cover `count` items."""
    step = max(1, int(size))
    return [slice(start, min(start + step, count)) for start in range(0, count, step)]


def row_blocks(shape: tuple[int, ...]) -> list[slice]:
    """Of a large array, so that the steps on each block take little memory."""
    return chunks(shape[0], _CELLS_OF_A_BLOCK / max(shape[1], 1))


def in_blocks(
    of_rows: Callable[[slice], np.ndarray], shape: tuple[int, int], dtype: type = np.float64
) -> np.ndarray:
    """Fill a large array some rows at a time."""
    result: np.ndarray = np.empty(shape, dtype)
    for rows in row_blocks(shape):
        result[rows] = of_rows(rows)
    return result
