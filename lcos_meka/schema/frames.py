"""Frames of any library, series, records and texts as a pandas frame, and back."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from lcos_meka._utils.types import TableLike
from lcos_meka.schema.texts import texts_of


def as_frame(X: TableLike) -> pd.DataFrame | None:
    """None for an array of numbers. Columns without names are x0, x1 and so on."""
    if isinstance(X, pd.DataFrame):
        return X
    if isinstance(X, pd.Series):
        return X.to_frame("x0" if X.name is None else X.name)
    if _speaks_arrow(X):
        return from_arrow(_as_arrow(X))
    if isinstance(X, list | tuple) and X and all(isinstance(record, Mapping) for record in X):
        return pd.DataFrame(list(X))
    if _holds_texts(X):
        return unnamed_frame(X)
    return None


def unnamed_frame(X: TableLike) -> pd.DataFrame:
    return pd.DataFrame(X if isinstance(X, np.ndarray) else np.asarray(X, dtype=object)).add_prefix("x")


def is_one_column(X: TableLike) -> bool:
    """Of something that `as_frame` takes: whether it is a series, or a flat list or array."""
    if isinstance(X, list | tuple):
        return not isinstance(X[0], Mapping | list | tuple | np.ndarray)
    if isinstance(X, np.ndarray):
        return X.ndim == 1
    return not hasattr(X, "columns")


def has_names(X: Any) -> bool:
    """Of something that `as_frame` takes: whether the names of its columns are its own."""
    return not is_one_column(X) and (hasattr(X, "columns") or isinstance(X[0], Mapping))


def frame_like(given: Any, frame: pd.DataFrame) -> Any:
    """The frame, which has the columns of `as_frame(given)`, in the type of what was given."""
    if isinstance(given, pd.DataFrame):
        return frame.set_axis(given.columns, axis=1)
    if isinstance(given, pd.Series):
        return frame.iloc[:, 0].rename(given.name)
    if _speaks_arrow(given):
        return _arrow_like(given, to_arrow(frame))
    if has_names(given):
        return type(given)(frame.to_dict("records"))
    cells = frame.to_numpy(dtype=None if frame.dtypes.nunique() == 1 else object)
    if is_one_column(given):
        cells = cells.ravel()
    if isinstance(given, np.ndarray):
        if given.dtype.kind == "U":
            return cells.astype(str)
        return cells
    return type(given)(cells.tolist())


def from_arrow(table: pa.Table) -> pd.DataFrame:
    """Arrow's own dictionaries list their values as they came, so those are sorted as any others are."""
    about = table.schema.pandas_metadata or {}
    of_pandas = {c.get("field_name") for c in about.get("columns", ()) if c["pandas_type"] == "categorical"}
    columns = []
    for name, cells in zip(table.column_names, table.columns, strict=True):
        is_coded = pa.types.is_dictionary(cells.type)
        if is_coded and (name in of_pandas or cells.type.ordered):
            columns.append(cells.cast(pa.dictionary(pa.int32(), _plain(cells.type.value_type))).to_pandas())
            continue
        if is_coded:
            cells = cells.cast(pa.dictionary(pa.int32(), _plain(cells.type.value_type)))
        plain = cells.cast(_plain(cells.type.value_type if is_coded else cells.type))
        is_category = is_coded or name in of_pandas
        columns.append(
            plain.to_pandas().astype("category")
            if is_category
            else plain.to_pandas(types_mapper=pd.ArrowDtype)
        )
    return pd.DataFrame(dict(enumerate(columns))).set_axis(table.column_names, axis=1)


def to_arrow(frame: pd.DataFrame) -> pa.Table:
    def typed(cells: pd.Series) -> Any:
        try:
            return pa.array(cells)
        except (pa.ArrowException, OverflowError):  # Only text holds cells of several types.
            return texts_of(cells)

    return pa.table({name: typed(cells) for name, cells in frame.items()})


def _plain(kind: pa.DataType) -> pa.DataType:
    """pandas cannot work on Arrow's views."""
    if kind == pa.string_view():
        return pa.string()
    return kind


def _speaks_arrow(X: TableLike) -> bool:
    return hasattr(type(X), "__arrow_c_stream__") or hasattr(type(X), "__arrow_c_array__")


def _as_arrow(X: TableLike) -> pa.Table:
    if hasattr(X, "columns"):
        return pa.table(X)
    return pa.table({getattr(X, "name", None) or "x0": pa.chunked_array(X)})


def _arrow_like(given: Any, table: pa.Table) -> Any:
    for j, field in enumerate(_as_arrow(given).schema):
        with suppress(pa.ArrowException):  # New rows may need fractions.
            table = table.set_column(j, field, table[j].cast(field.type))
    if isinstance(given, pa.Table):
        return table
    if isinstance(given, pa.Array | pa.ChunkedArray):
        if isinstance(given, pa.ChunkedArray):
            return table[0]
        return table[0].combine_chunks()
    if hasattr(given, "columns"):
        return type(given)(table)
    return type(given)(given.name, table[0])


def _holds_texts(X: TableLike) -> bool:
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
