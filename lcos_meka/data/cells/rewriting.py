"""A frame's rows with new values, in the types and spellings of its own cells."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from lcos_meka.data.cells.kinds import frame_names
from lcos_meka.data.cells.numerals import unit_of
from lcos_meka.data.cells.tags import series_tags
from lcos_meka.data.cells.texts import text_of
from lcos_meka.data.cells.vectors import vector_places, vector_text
from lcos_meka.data.table import EXACT_INTEGERS, Column


def tags_like(given: Any, Y: np.ndarray) -> Any:
    """The labels as tags, written as the `given` ones are."""
    style = series_tags(given).style
    if any(isinstance(cell, str) for cell in given):
        cells: list[Any] = [style.write(row)[0] for row in Y]
    elif style.form.absent:
        cells = Y.astype(int).tolist()
    else:
        typed = {str(tag).strip(): tag for cell in given if pd.api.types.is_list_like(cell) for tag in cell}
        cells = [[typed.get(style.tags[j], style.tags[j]) for j in np.flatnonzero(row == 1)] for row in Y]
    return pd.Series(cells, name=given.name) if isinstance(given, pd.Series) else cells


def frame_like(
    given: pd.DataFrame,
    features: Sequence[Column],
    old: np.ndarray,
    new: np.ndarray,
    rows: np.ndarray,
    decimal: str = ".",
) -> pd.DataFrame:
    """These `rows` of the frame, with each cell replaced whose value in `new` is not that in `old`."""
    named = given.set_axis(frame_names(given), axis=1)
    columns = dict(named.iloc[rows].reset_index(drop=True).items())
    differs = (old[rows] != new) & ~(np.isnan(old[rows]) & np.isnan(new))
    for name, places in vector_places(features).items():
        changed = differs[:, places].any(axis=1)
        columns[name] = with_written(columns[name], changed, list(map(vector_text, new[changed][:, places])))
    for feature, before, after, changed in zip(features, old.T, new.T, differs.T, strict=True):
        if feature.made_of or not changed.any():
            continue
        name = feature.name
        if feature.kind == "nominal":
            spelled: dict[float, Any] = dict(enumerate([None, *feature.values], -1))
            spelled |= spellings(named[name], before)
            cells = [spelled[code] for code in np.nan_to_num(after[changed], nan=-1).tolist()]
            columns[name] = with_cells(columns[name], changed, cells)
        else:
            example = text_of(named[name].iloc[np.argmax(~np.isnan(before))])
            columns[name] = _with_numbers(columns[name], after, changed, example, decimal)
    return pd.DataFrame(columns).set_axis(given.columns, axis=1)


def spellings(cells: pd.Series, codes: np.ndarray) -> dict[float, Any]:
    """The first cell that was read as each code, with -1 for missing."""
    seen, first = np.unique(np.nan_to_num(codes, nan=-1), return_index=True)
    return dict(zip(seen.tolist(), cells.iloc[first].tolist(), strict=True))


def with_cells(cells: pd.Series, changed: np.ndarray, new: Sequence[Any]) -> pd.Series:
    """In the column's own type, if that holds the new cells."""
    if not len(new):
        return cells
    result = np.fromiter(cells.tolist(), object)
    result[changed] = np.fromiter(new, object)
    dtype = cells.dtype
    if dtype.name == "category":
        dtype = cells.cat.add_categories(pd.Index(new).dropna().difference(dtype.categories)).dtype
    try:
        return pd.Series(result, dtype=dtype)
    except (TypeError, ValueError, OverflowError, NotImplementedError):
        return pd.Series(result, dtype=object)


def with_written(cells: pd.Series, changed: np.ndarray, texts: list[str]) -> pd.Series:
    """`with_cells` for lists and objects as JSON, which are such again if the column holds such."""
    example = next(filter(pd.api.types.is_list_like, cells), None) if cells.dtype.kind == "O" else None
    if example is None:
        return with_cells(cells, changed, texts)
    values = [text or None if text in ("", "?") else json.loads(text) for text in texts]
    if isinstance(example, np.ndarray):
        values = list(map(np.array, values))
    return with_cells(cells, changed, values)


def _with_numbers(
    cells: pd.Series, values: np.ndarray, changed: np.ndarray, example: str, decimal: str
) -> pd.Series:
    new = values[changed].tolist()
    if pd.api.types.infer_dtype(cells) == "string":
        before, after = unit_of(example)
        texts = (text_of(value).replace(".", decimal) for value in new)
        return with_cells(cells, changed, [before + text + after if text else None for text in texts])
    is_integer = pd.api.types.is_integer_dtype(cells.infer_objects())
    is_long = is_integer and np.any(np.abs(values) >= EXACT_INTEGERS)
    if is_integer and np.all(values[changed] % 1 == 0):
        # A float near the end of the type's range may have been rounded past it.
        highest = int(cells.max()) if is_long else np.inf
        return with_cells(cells, changed, [min(int(value), highest) for value in new])
    if pd.api.types.is_numeric_dtype(cells) and not is_long:
        return pd.Series(values, dtype=cells.dtype if cells.dtype.kind == "f" else float)
    # No numeric type holds both long integers and fractions.
    return with_cells(cells.astype(object), changed, new)
