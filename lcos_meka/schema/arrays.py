"""Arrays and sparse matrices of numbers, whose columns have no names and need no guessing."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from lcos_meka._utils.errors import DataError, ParameterError, unknown
from lcos_meka._utils.types import Columns, TableLike
from lcos_meka.data.matrices import Matrix, column, dense, stored, tidy, with_columns
from lcos_meka.data.table import Column, Table, number_text
from lcos_meka.schema.cells import Declared
from lcos_meka.schema.frames import as_frame

_MOST_IMPLIED_VALUES = 1000  # Larger codes are taken as names, and not as places in a list of values.


def as_matrix(X: TableLike) -> Matrix:
    from sklearn.utils import check_array

    try:
        matrix = check_array(X, accept_sparse="csr", dtype=np.float64, ensure_all_finite=False)
    except ValueError as error:
        raise DataError(f"X must be a table of numbers with one row an example: {error}") from None
    if sparse.issparse(matrix):
        return tidy(matrix)
    return matrix


def label_values(Y: TableLike) -> np.ndarray:
    frame = None if isinstance(Y, np.ndarray | list | tuple) else as_frame(Y)
    if frame is None or np.ndim(Y) == 1:
        return np.asarray(dense(Y)).astype(np.float64)
    return frame.to_numpy(dtype=float, na_value=np.nan, copy=True)


def as_labels(Y: TableLike, n_rows: int, n_labels: int | None = None) -> np.ndarray:
    if Y is None:
        raise DataError("This requires y to be passed, but the target y is None. Pass Y, or a Dataset.")
    expected = "Y must have one column a label, holding 0, 1, or NaN where unknown"
    try:
        labels = label_values(Y)
    except (TypeError, ValueError) as error:
        raise DataError(f"{expected}: {error}. Tags go in one series or list.") from None
    if labels.ndim != 2 or labels.shape[1] == 0 or n_labels not in (None, labels.shape[1]):
        raise DataError(f"{expected}; got shape {labels.shape}. For one label, use Y.reshape(-1, 1).")
    check_row_count(labels, n_rows)
    if not np.any(labels == 0):
        labels[labels == -1] = 0
    wrong = np.argwhere((labels != 0) & (labels != 1) & ~np.isnan(labels))
    if wrong.size:
        row, j = wrong[0]
        name = j if (frame := as_frame(Y)) is None else repr(frame.columns[j])
        raise DataError(f"{expected}; label {name} has {labels[row, j]:g} in row {row}. Recode it.")
    return labels


def check_row_count(Y: np.ndarray, n_rows: int) -> None:
    if len(Y) != n_rows:
        raise DataError(f"X has {n_rows} rows and Y has {len(Y)}. Pass the same rows in both.")


def choose(wanted: Any, names: Sequence[str], parameter: str) -> list[int]:
    """Sorted column numbers, from numbers, names or a mask."""
    items: list[Any] = [] if wanted is None else [wanted] if np.isscalar(wanted) else list(wanted)
    if len(items) == len(names) and all(isinstance(item, bool | np.bool_) for item in items):
        return np.flatnonzero(items).tolist()
    chosen = set()
    for item in items:
        if isinstance(item, str):
            if item not in names:
                raise ParameterError(f"{parameter}: {unknown('column', item, names)}")
            chosen.add(names.index(item))
        elif np.issubdtype(type(item), np.integer) and 0 <= item < len(names):
            chosen.add(int(item))
        else:
            raise ParameterError(
                f"{parameter} takes names or numbers from 0 to {len(names) - 1}; got {item}."
            )
    return sorted(chosen)


def array_features(matrix: Matrix, categorical_features: Columns) -> list[Column]:
    """Small whole numbers are a nominal's positions as they stand; any others are its `codes`."""
    features = [Column(f"x{j}") for j in range(matrix.shape[1])]
    nominal = choose(categorical_features, [feature.name for feature in features], "categorical_features")
    by_column = matrix.tocsc() if nominal and sparse.issparse(matrix) else matrix
    for j in nominal:
        seen = np.unique(column(by_column, j))
        seen = seen[np.isfinite(seen)]
        if np.all((seen >= 0) & (seen < _MOST_IMPLIED_VALUES) & (seen % 1 == 0)):
            features[j] = Column(f"x{j}", "nominal", tuple(map(str, range(int(seen.max(initial=1)) + 1))))
        else:
            features[j] = Column(
                f"x{j}", "nominal", tuple(map(number_text, seen)), codes=tuple(seen.tolist())
            )
    return features


def array_cells(matrix: Matrix, features: Sequence[Column]) -> Declared:
    """Under the features' names. A number that is no position among a nominal's values is missing."""
    sizes = np.array([0 if feature.codes else len(feature.values) for feature in features])
    if sizes.any():
        matrix = matrix.copy()
        values = stored(matrix)
        size = sizes[matrix.indices] if sparse.issparse(matrix) else sizes
        values[(size > 0) & ((values < 0) | (values >= size) | (values != np.floor(values)))] = np.nan
    return Declared(Table.of((Column(f.name) if f.codes else f for f in features), matrix))


def array_like(given: Any, X: Matrix, features: Sequence[Column]) -> Any:
    """X as the `given` array has its nominal codes, and in its type if that holds every value."""
    codes = {
        j: np.append(feature.codes, np.nan)[np.nan_to_num(column(X, j), nan=-1).astype(int)]
        for j, feature in enumerate(features)
        if feature.codes
    }
    X = with_columns(X, codes)
    dtype = (given if sparse.issparse(given) else np.asarray(given)).dtype
    with np.errstate(invalid="ignore"):
        if dtype.kind in "fO" or (dtype.kind in "iub" and np.all(stored(X).astype(dtype) == stored(X))):
            X = X.astype(dtype, copy=False)
    if isinstance(given, list | tuple):
        return type(given)(X.tolist())
    if sparse.issparse(given):
        return type(given)(X)
    return X
