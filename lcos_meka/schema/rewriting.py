"""A data set's rows as the cells that they came from. Only those whose values differ are written anew."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from lcos_meka.data.dataset import Dataset
from lcos_meka.data.kinship.marks import provenance_cells
from lcos_meka.data.matrices import dense
from lcos_meka.data.names import find_columns, places_of
from lcos_meka.data.table import EXACT_INTEGERS, WEIGHT_COLUMN, Column
from lcos_meka.schema.cells import Frame
from lcos_meka.schema.label_columns import own_columns
from lcos_meka.schema.numerals import written_like
from lcos_meka.schema.read import read
from lcos_meka.schema.tag_cells import tag_writer
from lcos_meka.schema.texts import text_of
from lcos_meka.schema.vectors import vector_places, vector_text


def rewritten(data: Dataset) -> pd.DataFrame:
    """It has each row's line, in the types and spellings of the line's own cells."""
    cells = data.origin.cells
    lines = data.origin.lines
    assert cells is not None and lines is not None
    before = read(cells, replace(data.schema, joined_by=(), grouped_by=(), groups=None, time=None))
    frame = cells.frame.iloc[lines].reset_index(drop=True)
    columns = dict(frame.items())
    columns.update(_features(data, before, cells, frame))
    columns.update((_tags if data.read_by.tag_columns else _labels)(data, before, cells, frame))
    own = {WEIGHT_COLUMN: data.weights, **provenance_cells(data.full_lineage)}
    columns.update({name: numbers_or_integers(own[kind]) for kind, name in own_columns(cells.names).items()})
    return pd.DataFrame(columns)


def numbers_or_integers(values: np.ndarray) -> np.ndarray:
    known = values[~np.isnan(values)]
    is_whole = np.all((np.abs(known) < 2**63) & (known == np.round(known)))
    if is_whole:
        return pd.array(values, "Int64")
    return values


def _differs(old: np.ndarray, new: np.ndarray) -> Any:
    return (old != new) & ~(np.isnan(old) & np.isnan(new))


def _features(
    data: Dataset, before: Dataset, cells: Frame, frame: pd.DataFrame
) -> Iterator[tuple[str, pd.Series]]:
    X = dense(data.X)
    differs = _differs(before.X[data.origin.lines], X)
    for source, places in vector_places(data.features).items():
        name = cells.names[find_columns(cells.names, [source])[0]]
        changed = differs[:, places].any(axis=1)
        yield name, _with_written(frame[name], changed, list(map(vector_text, X[changed][:, places])))
    for j, place in enumerate(places_of(cells.names, data.feature_names)):
        if place is None or not differs[:, j].any():
            continue
        name = cells.names[place]
        feature = data.features[j]
        if feature.kind == "nominal":
            spelled = dict(enumerate([None, *feature.values], -1)) | _spellings(
                cells.frame[name], before.X[:, j]
            )
            yield name, _with_spelled(frame[name], differs[:, j], X[:, j], spelled)
        else:
            example = text_of(cells.frame[name].iloc[np.argmax(~np.isnan(before.X[:, j]))])
            yield (
                name,
                _with_numbers(frame[name], differs[:, j], X[:, j], example, data.read_by.decimal or "."),
            )


def _labels(
    data: Dataset, before: Dataset, cells: Frame, frame: pd.DataFrame
) -> Iterator[tuple[str, pd.Series]]:
    """Where a column never has a value, it is written as another column has it."""
    places = places_of(cells.names, [label.source or label.name for label in data.schema.labels])
    names = {j: cells.names[place] for j, place in enumerate(places) if place is not None}
    own = {j: _spellings(cells.frame[name], before.Y[:, j]) for j, name in names.items()}
    shared: dict[int, object] = {-1: "?", 0: "0", 1: "1"} if cells.is_text else {-1: None, 0: 0, 1: 1}
    shared |= {code: cell for spelled in own.values() for code, cell in spelled.items()}
    differs = _differs(before.Y[data.origin.lines], data.Y)
    for j, name in names.items():
        yield name, _with_spelled(frame[name], differs[:, j], data.Y[:, j], shared | own[j])


def _tags(
    data: Dataset, before: Dataset, cells: Frame, frame: pd.DataFrame
) -> Iterator[tuple[str, pd.Series]]:
    """Each column takes one tag, and the last those for which there is no other."""
    schema = data.schema
    tags = [label.source or label.name for label in schema.labels]
    changed = _differs(before.Y[data.origin.lines], data.Y).any(axis=1)
    names = [name for name in schema.tag_columns if name in frame and changed.any()]
    for place, name in enumerate(names):
        texts = cells[cells.names.index(name)].distinct.to_pylist()
        write = tag_writer(texts, tags, schema.tag_separators[0], schema.tag_layout)
        own = slice(place, None if name == names[-1] else place + 1)
        written = [
            "?" if np.isnan(row).any() else write([tags[j] for j in np.flatnonzero(row)][own])
            for row in data.Y[changed]
        ]
        yield name, _with_written(frame[name], changed, written)


def _spellings(cells: pd.Series, codes: np.ndarray) -> dict[int, object]:
    """The first cell that was read as each code, with -1 for missing."""
    seen, first = np.unique(np.nan_to_num(codes, nan=-1).astype(int), return_index=True)
    return dict(zip(seen.tolist(), cells.iloc[first].tolist(), strict=True))


def _with_spelled(
    cells: pd.Series, changed: np.ndarray, codes: np.ndarray, spelled: dict[int, object]
) -> pd.Series:
    new = np.nan_to_num(codes[changed], nan=-1).astype(int)
    return _with_cells(cells, changed, [spelled[code] for code in new.tolist()])


def _with_cells(cells: pd.Series, changed: np.ndarray, new: Sequence[object]) -> pd.Series:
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


def _with_written(cells: pd.Series, changed: np.ndarray, texts: list[str]) -> pd.Series:
    """`_with_cells` for lists and objects as JSON, which are such again if the column holds such."""
    if cells.dtype.kind == "O":
        example = next(filter(pd.api.types.is_list_like, cells), None)
    else:
        example = None
    if example is None:
        return _with_cells(cells, changed, texts)
    values = [json.loads(text) if text.startswith(("[", "{")) else text or None for text in texts]
    if isinstance(example, np.ndarray):
        values = list(map(np.array, values))
    return _with_cells(cells, changed, values)


def _with_numbers(
    cells: pd.Series, changed: np.ndarray, values: np.ndarray, example: str, mark: str
) -> pd.Series:
    new = values[changed]
    held = pd.api.types.infer_dtype(cells)
    if held == "string":
        return _with_cells(
            cells, changed, [None if np.isnan(v) else written_like(example, v, mark) for v in new]
        )
    if cells.dtype.kind == "m" or held == "timedelta":
        return _with_cells(cells, changed, pd.to_timedelta(new, "s").round("ms").tolist())
    is_long = held == "integer" and np.any(np.abs(values) >= EXACT_INTEGERS)
    if held == "integer" and np.all(new % 1 == 0):
        # A float near the end of the type's range may have been rounded past it.
        highest = int(cells.max()) if is_long else np.inf
        return _with_cells(cells, changed, [min(int(value), highest) for value in new])
    if pd.api.types.is_numeric_dtype(cells) and not is_long:
        return pd.Series(values, dtype=cells.dtype if cells.dtype.kind == "f" else float)
    # No numeric type holds both long integers and fractions.
    return _with_cells(cells.astype(object), changed, new.tolist())


def with_vectors_gathered(data: Dataset) -> Dataset:
    """Each vector's numbers go back into its one carried cell."""
    places = vector_places(data.features)
    carried = data.carried.copy()
    gathered: dict[str, Column] = {}
    for source in (column for column in data.columns if column.name in places):
        texts = [vector_text(numbers) or None for numbers in dense(data.X[:, places[source.name]])]
        codes, values = pd.factorize(np.array(texts, dtype=object))
        carried[:, data.carried_names.index(source.name)] = np.where(codes < 0, np.nan, codes)
        gathered[source.name] = replace(source, kind="string", values=tuple(values))
    if not gathered:
        return data
    data = replace(data, columns=tuple(gathered.get(c.name, c) for c in data.columns), carried=carried)
    return data.without([feature.name for feature in data.features if feature.source in gathered])
