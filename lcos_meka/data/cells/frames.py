"""pandas frames as typed columns, and resampled rows as a frame again."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from lcos_meka._utils.errors import DataError, listing
from lcos_meka.data.cells.contents import is_id_name
from lcos_meka.data.cells.kinds import Origin, read_columns
from lcos_meka.data.cells.tags import Tags, read_tags
from lcos_meka.data.cells.vectors import vector_places, vector_text
from lcos_meka.data.table import EXACT_INTEGERS, Column, Table, number_text


def frame_names(frame: pd.DataFrame) -> list[str]:
    names = pd.Index([str(name) for name in frame.columns])
    if names.has_duplicates:
        raise DataError(f"The frame repeats {listing(names[names.duplicated()])}. Rename them.")
    return names.tolist()


def frame_table(frame: pd.DataFrame, stated: Mapping[int, str]) -> tuple[Table, list[str]]:
    """A frame's columns and notes. Categories and booleans are nominal; the rest go as in a file."""
    names = frame_names(frame)
    series = [column.infer_objects() if column.dtype == object else column for _, column in frame.items()]
    declared = {
        j: _as_nominal(names[j], cells)
        for j, cells in enumerate(series)
        if stated.get(j, "nominal") in ("nominal", "verbatim") and _is_nominal(cells, stated.get(j))
    }
    others = [j for j in range(len(names)) if j not in declared]
    # Real numbers that happen to rise by 1 are measurements: a row number would be of whole numbers.
    reals = [j for j in others if pd.api.types.is_float_dtype(series[j]) and not is_id_name(names[j])]
    kinds = {**dict.fromkeys(reals, "numeric"), **stated}
    typed = read_columns(
        [names[j] for j in others],
        [_cells(series[j]) for j in others],
        {place: kinds[j] for place, j in enumerate(others) if j in kinds},
        Origin(refuses=False),
    )
    columns, matrix = dict(zip(others, typed.columns, strict=True)), typed.matrix
    if declared or not others:
        matrix = np.empty(frame.shape, order="F")
        matrix[:, others] = typed.matrix.reshape(len(frame), len(others))
        for j, read in declared.items():
            columns[j], matrix[:, j] = read
    ordered = tuple(columns[j] for j in range(len(names)))
    return Table("data", ordered, matrix, np.ones(len(frame)), np.zeros(len(frame), dtype=bool)), typed.notes


def _is_nominal(cells: pd.Series, stated: str | None) -> bool:
    if stated == "nominal" or cells.dtype.name in ("category", "bool", "boolean"):
        return True
    return stated == "verbatim" and pd.api.types.is_numeric_dtype(cells)


def _as_nominal(name: str, cells: pd.Series) -> tuple[Column, np.ndarray]:
    categories = pd.Categorical(cells)
    values = tuple(number_text(v) if isinstance(v, float) else str(v) for v in categories.categories)
    return Column(name, "nominal", values), np.where(categories.codes < 0, np.nan, categories.codes)


def _cells(cells: pd.Series) -> Any:
    if cells.dtype == object:
        cells = cells.map(_collection_as_text)
    if not pd.api.types.is_numeric_dtype(cells):
        return pa.chunked_array(pa.table({"": cells.astype("string").fillna("")})[0].cast(pa.string()))
    if pd.api.types.is_integer_dtype(cells) and not cells.hasnans:
        return np.asarray(cells)  # An ID keeps all its digits.
    return cells.to_numpy(dtype=float, na_value=np.nan)


def _collection_as_text(cell: Any) -> Any:
    """As JSON, since NumPy cuts a long array short when it prints it."""
    if isinstance(cell, set | frozenset):
        cell = sorted(cell, key=str)
    if isinstance(cell, np.ndarray):
        cell = cell.tolist()
    return json.dumps(cell, ensure_ascii=False, default=str) if isinstance(cell, list | tuple) else cell


def series_tags(y: Any, known: Sequence[str] = ()) -> Tags:
    """The labels of a series or list that has each row's tags. `known` are a model's labels."""
    table, _ = frame_table(pd.DataFrame({"y": pd.Series(list(y), dtype=object)}), {0: "tags"})
    return read_tags(table.columns[0], table.matrix[:, 0], known=known)


def tags_like(given: Any, Y: np.ndarray) -> Any:
    """The labels as tags, written as the `given` ones are."""
    style = series_tags(given).style
    if any(isinstance(cell, str) for cell in given):
        cells: list[Any] = list(map(style.write, Y))
    elif style.bits:
        cells = Y.astype(int).tolist()
    else:
        typed = {str(tag).strip(): tag for cell in given if pd.api.types.is_list_like(cell) for tag in cell}
        cells = [[typed.get(style.tags[j], style.tags[j]) for j in np.flatnonzero(row == 1)] for row in Y]
    return pd.Series(cells, name=given.name) if isinstance(given, pd.Series) else cells


def frame_like(
    given: pd.DataFrame, features: Sequence[Column], old: np.ndarray, new: np.ndarray, rows: np.ndarray
) -> pd.DataFrame:
    """These `rows` of the frame, with each cell replaced whose value in `new` is not that in `old`."""
    names = frame_names(given)
    columns = dict(
        zip(names, (cells for _, cells in given.iloc[rows].reset_index(drop=True).items()), strict=True)
    )
    differs = (old[rows] != new) & ~(np.isnan(old[rows]) & np.isnan(new))
    for name, places in vector_places(features).items():
        columns[name] = _with_vectors(columns[name], new[:, places], differs[:, places].any(axis=1))
    for feature, before, after, changed in zip(features, old.T, new.T, differs.T, strict=True):
        if feature.made_of or not changed.any():
            continue
        original = given.iloc[:, names.index(feature.name)]
        if feature.kind == "nominal":
            # A nominal value is taken from a row that has it, so it keeps its type and spelling.
            seen, first = np.unique(np.nan_to_num(before, nan=-1), return_index=True)
            holders = first[np.searchsorted(seen, np.nan_to_num(after, nan=-1))]
            columns[feature.name] = original.iloc[np.where(changed, holders, rows)].reset_index(drop=True)
        else:
            columns[feature.name] = _with_numbers(columns[feature.name], after, changed)
    return pd.DataFrame(columns).set_axis(given.columns, axis=1)


def _with_vectors(cells: pd.Series, vectors: np.ndarray, changed: np.ndarray) -> pd.Series:
    result = cells.to_numpy(dtype=object, copy=True)
    for row in np.flatnonzero(changed):
        if isinstance(result[row], str):
            result[row] = vector_text(vectors[row])
        else:
            result[row] = vectors[row] if isinstance(result[row], np.ndarray) else vectors[row].tolist()
    return pd.Series(result)


def _with_numbers(cells: pd.Series, values: np.ndarray, changed: np.ndarray) -> pd.Series:
    if pd.api.types.is_float_dtype(cells):
        return pd.Series(values, dtype=cells.dtype)
    is_integer, whole = pd.api.types.is_integer_dtype(cells.infer_objects()), np.all(values[changed] % 1 == 0)
    long = np.any(np.abs(values) >= EXACT_INTEGERS)
    if pd.api.types.is_numeric_dtype(cells) and not (is_integer and (whole or long)):
        return pd.Series(values)
    result = cells.to_numpy(dtype=object, copy=True)
    if pd.api.types.infer_dtype(cells) == "string":
        result[changed] = [None if np.isnan(v) else number_text(v) for v in values[changed]]
        return pd.Series(result, dtype=cells.dtype)
    if is_integer and whole:
        # A float near the end of the type's range may have been rounded past it.
        low, high = int(cells.min()), int(cells.max())
        result[changed] = [min(max(int(value), low), high) for value in values[changed]]
        return pd.Series(result, dtype=cells.dtype)
    result[changed] = values[changed]
    return pd.Series(result, dtype=object)  # No numeric type holds both long integers and fractions.
