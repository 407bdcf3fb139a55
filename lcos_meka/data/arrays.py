"""What users pass as X and y: arrays, sparse matrices, frames, texts and tags."""

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from lcos_meka._utils.errors import DataError, ParameterError, unknown
from lcos_meka.data import remarks
from lcos_meka.data.matching import default_label_names
from lcos_meka.data.matrices import Matrix, column, dense, stored, tidy, with_columns
from lcos_meka.data.table import Column, number_text

_MOST_IMPLIED_VALUES = 1000


def is_frame(value: Any) -> bool:
    """Without importing pandas, which is slow and which most commands do not need."""
    return "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].DataFrame)


def holds_texts(X: Any) -> bool:
    """Whether X is an array or list of rows in which some cell is text and no number."""
    if (
        not isinstance(X, list | tuple | np.ndarray)
        or getattr(X, "dtype", np.dtype(object)).kind not in "OUT"
    ):
        return False
    try:
        np.asarray(X, dtype=float)
    except (TypeError, ValueError):
        return any(isinstance(cell, str) for cell in np.asarray(X, dtype=object).flat)
    return False


def has_typed_columns(X: Any) -> bool:
    return is_frame(X) or hasattr(X, "to_frame") or holds_texts(X)


def is_one_column(X: Any) -> bool:
    """Whether X is a series, or a flat list or array of texts."""
    return hasattr(X, "to_frame") or (holds_texts(X) and np.asarray(X, dtype=object).ndim == 1)


def as_frame(X: Any) -> Any:
    """A series or a list of texts is one column. Columns without names are x0, x1 and so on."""
    import pandas as pd

    if is_frame(X):
        return X
    if isinstance(X, pd.Series):
        return X.to_frame("x0" if X.name is None else X.name)
    frame = pd.DataFrame(X if isinstance(X, np.ndarray) else np.asarray(dense(X), dtype=object))
    return frame.set_axis([f"x{j}" for j in range(frame.shape[1])], axis=1)


def as_matrix(X: Any) -> Matrix:
    from sklearn.utils import check_array

    try:
        matrix = check_array(X, accept_sparse="csr", dtype=np.float64, ensure_all_finite=False)
    except ValueError as error:
        raise DataError(f"X must be a table of numbers with one row an example: {error}") from None
    return tidy(matrix) if sparse.issparse(matrix) else matrix


def holds_integers(X: Any) -> bool:
    return (X if sparse.issparse(X) else np.asarray(X)).dtype.kind in "iub"


def label_values(Y: Any) -> np.ndarray:
    values = Y.to_numpy(dtype=float, na_value=np.nan) if is_frame(Y) else dense(Y)
    return np.asarray(values).astype(np.float64)


def holds_tags(y: Any) -> bool:
    """Whether y has a text or a collection of tags for each row, and is no table of 0 and 1."""
    if hasattr(y, "to_frame") or (isinstance(y, np.ndarray) and y.ndim == 1):
        return any(isinstance(cell, str | list | tuple | set | np.ndarray) for cell in y)
    if not isinstance(y, list | tuple):
        return False
    try:
        return label_values(y).ndim == 1 and any(isinstance(cell, str) for cell in y)
    except (TypeError, ValueError):
        return True


def as_labels(Y: Any, n_rows: int, n_labels: int | None = None) -> np.ndarray:
    if Y is None:
        raise DataError("This requires y to be passed, but the target y is None. Pass Y, or a Dataset.")
    expected = "Y must have one column a label, holding 0, 1, or NaN where unknown"
    try:
        labels = label_values(Y)
    except (TypeError, ValueError) as error:
        raise DataError(f"{expected}: {error}. Tags go in one series or list.") from None
    if labels.ndim != 2 or labels.shape[1] == 0 or n_labels not in (None, labels.shape[1]):
        raise DataError(f"{expected}; got shape {labels.shape}. For one label, use Y.reshape(-1, 1).")
    _check_row_count(labels, n_rows)
    if not np.any(labels == 0):
        labels[labels == -1] = 0
    if (wrong := np.argwhere((labels != 0) & (labels != 1) & ~np.isnan(labels))).size:
        row, j = wrong[0]
        name = repr(Y.columns[j]) if is_frame(Y) else j
        raise DataError(f"{expected}; label {name} has {labels[row, j]:g} in row {row}. Recode it.")
    return labels


def named_labels(y: Any, n_rows: int, known: Sequence[str] = ()) -> tuple[np.ndarray, list[str], list[str]]:
    """The labels, their names, and notes. `known` are a model's labels, which settle how tags are parted."""
    if holds_tags(y):
        from lcos_meka.data.cells.tags import series_tags

        Y, style, (_, *doubts) = series_tags(y, known)
        _check_row_count(Y, n_rows)
        return Y, list(style.tags), doubts
    Y = as_labels(y, n_rows)
    if not is_frame(y):
        return Y, default_label_names(Y.shape[1]), []
    names = list(map(str, y.columns))
    return Y, names, remarks.unknown_labels(Y, names, "If missing means absent, pass Y.fillna(0).")


def _check_row_count(Y: np.ndarray, n_rows: int) -> None:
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


def check_finite(X: Matrix, names: Sequence[str]) -> None:
    if np.isinf(stored(X)).any():
        rows, columns = (abs(X) == np.inf).nonzero()
        raise DataError(
            f"The feature {names[columns[0]]!r} holds infinity (inf) in data row {rows[0] + 1}. "
            "Replace it with a number or a missing value."
        )


def array_columns(matrix: Matrix, categorical_features: Any) -> tuple[list[Column], Matrix]:
    features = [Column(f"x{j}") for j in range(matrix.shape[1])]
    by_column = matrix.tocsc() if sparse.issparse(matrix) else matrix
    recoded = {}
    for j in choose(categorical_features, [feature.name for feature in features], "categorical_features"):
        seen = np.unique(
            by_column.data[slice(*by_column.indptr[j : j + 2])] if sparse.issparse(matrix) else matrix[:, j]
        )
        seen = seen[np.isfinite(seen)]
        if np.all((seen >= 0) & (seen < _MOST_IMPLIED_VALUES) & (seen % 1 == 0)):
            values = tuple(map(str, range(int(seen.max(initial=1)) + 1)))
            features[j] = Column(features[j].name, "nominal", values)
            continue
        cells = column(by_column, j)
        codes = np.unique(cells[~np.isnan(cells)])
        values = tuple(map(number_text, codes))
        features[j] = Column(features[j].name, "nominal", values, codes=tuple(codes.tolist()))
        recoded[j] = np.where(np.isfinite(cells), np.searchsorted(codes, cells), cells)
    return features, with_columns(matrix, recoded)
