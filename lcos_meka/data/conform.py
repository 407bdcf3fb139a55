"""Bring new rows into the columns and nominal codes that a model was trained on. No kind is guessed."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
from scipy import sparse

from lcos_meka._utils.errors import DataError, LcosMekaWarning, listing
from lcos_meka.data.arrays import as_matrix, check_finite, is_frame
from lcos_meka.data.cells.vectors import read_vectors, vector_places
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.labels import find_columns, fold, truth_of
from lcos_meka.data.matrices import Matrix, column, stack_columns, stored, take_columns, with_columns
from lcos_meka.data.table import MISSING_WORDS, Column, Table, number_text


def conform(X: Any, features: Sequence[Column], *, by_name: bool, owner: str) -> Matrix:
    """The matrix of `features` in X. A nominal value that they do not declare becomes missing."""
    if by_name and has_names(X):
        matrix = _by_name(X, features)
    else:
        matrix = _all_columns(X)
        if matrix.shape[1] != len(features):
            raise DataError(
                f"X has {matrix.shape[1]} features, but {owner} is expecting {len(features)} "
                "features as input."
            )
        matrix = _by_position(matrix, features)
    check_finite(matrix, [feature.name for feature in features])
    return matrix


def has_names(X: Any) -> bool:
    return isinstance(X, Table | Dataset) or is_frame(X)


def texts(X: Any, columns: Sequence[Column]) -> list[np.ndarray]:
    """Each of a model's carried columns in a Dataset, Table or frame, with "" for a missing cell."""
    if not columns:
        return []
    if not has_names(X):
        raise DataError(
            f"The model needs {listing(c.name for c in columns)}, which an array of numbers lacks. "
            "Give it a Dataset, a frame or the texts."
        )
    given, matrix = _named(X, [Column(c.name, "string") for c in columns])
    return [one.texts(column(matrix, j)) for j, one in enumerate(given)]


def own_columns(features: Sequence[Column], names: Sequence[str]) -> list[Column]:
    """The features that are columns of their own in rows with these `names`, and no places in a vector."""
    folded = set(map(fold, names))
    return [f for f in features if f.made_of != "vector" or fold(f.source) not in folded]


def find_needed(names: Sequence[str], wanted: Sequence[Column]) -> list[int]:
    """Where a model's columns are among `names`."""
    folded = set(map(fold, names))
    if missing := [c.name for c in wanted if fold(c.name) not in folded]:
        raise DataError(
            f"The model needs {listing(missing)}, which the new rows lack. Add or rename columns."
        )
    return find_columns(names, [c.name for c in wanted], patterns=False)


def _all_columns(X: Any) -> Matrix:
    if isinstance(X, Table | Dataset):
        return X.matrix if isinstance(X, Table) else X.X
    if not is_frame(X):
        return as_matrix(X)
    from lcos_meka.data.cells.kinds import read_columns

    stated = {j: "numeric" for j, dtype in enumerate(X.dtypes) if dtype.name != "category"}
    return read_columns(X, stated).table.matrix


def _named(X: Any, wanted: Sequence[Column]) -> tuple[list[Column], Matrix]:
    """The columns of X that have the wanted names, and their cells."""
    if is_frame(X):
        return _from_frame(X, wanted)
    if isinstance(X, Table):
        positions = find_needed(X.names, wanted)
        return [X.columns[j] for j in positions], take_columns(X.matrix, positions)
    columns = [*X.features, *(c for role in ("carried", "label") for c in X.columns if c.role == role)]
    positions = find_needed([c.name for c in columns], wanted)
    whole = X.X if max(positions, default=-1) < len(X.features) else stack_columns([X.X, X.carried, X.Y])
    given = [Column(c.name) if c.role == "label" else c for c in (columns[j] for j in positions)]
    matrix = take_columns(whole, positions)
    # A model that takes a column as words, such as "None" or "01", must not get what `load` guessed of them.
    guessed = [j for j, own in enumerate(given) if wanted[j].kind != "numeric" and own.kind != "string"]
    guessed = [j for j in guessed if given[j] != wanted[j]]
    if guessed and X.sheet is not None and X.sheet.describes(X):
        typed, cells = _from_frame(X.sheet.rows_of(X), [wanted[j] for j in guessed], X.sheet.origin)
        for j, as_typed in zip(guessed, typed, strict=True):
            given[j] = as_typed
        matrix = with_columns(matrix, dict(zip(guessed, cells.T, strict=True)))
    return given, matrix


def _from_frame(frame: Any, wanted: Sequence[Column], origin: Any = None) -> tuple[list[Column], Matrix]:
    from lcos_meka.data.cells.kinds import USERS_FRAME, frame_names, read_columns

    stated = {j: "numeric" if c.kind == "numeric" else "verbatim" for j, c in enumerate(wanted)}
    needed = frame.iloc[:, find_needed(frame_names(frame), wanted)]
    table = read_columns(needed, stated, origin or USERS_FRAME).table
    return list(table.columns), table.matrix


def _by_name(X: Any, features: Sequence[Column]) -> Matrix:
    if isinstance(X, Dataset) and X.features == tuple(features):
        return X.X
    own = own_columns(features, _names(X))
    parts, names = [_recoded(X, own)], [feature.name for feature in own]
    found = set(names)
    packed = [feature for feature in features if feature.name not in found]
    for source, places in vector_places(packed).items():
        parts.append(read_vectors(texts(X, [Column(source)])[0], source, len(places)))
        names += [packed[place].name for place in places]
    if not packed:
        return parts[0]
    return take_columns(stack_columns(parts), find_needed(names, features))


def _names(X: Any) -> list[str]:
    """A Dataset has its vectors' numbers, which resampling may have changed, as features."""
    if is_frame(X):
        return list(map(str, X.columns))
    return [column.name for column in X.columns if column.content != "vector"]


def _recoded(X: Any, features: Sequence[Column]) -> Matrix:
    columns, matrix = _named(X, features)
    recoded = {
        j: _translate(column(matrix, j), given, wanted)
        for j, (given, wanted) in enumerate(zip(columns, features, strict=True))
        if (given.kind, given.values) != (wanted.kind, wanted.values)
    }
    return with_columns(matrix, recoded)


def _translate(cells: np.ndarray, given: Column, wanted: Column) -> np.ndarray:
    result, unseen = recode(cells, given, wanted)
    if unseen:
        message = f"{wanted.name!r} has values new to the model, taken as missing: {listing(unseen)}."
        warnings.warn(message, LcosMekaWarning, stacklevel=2)
    return result


def recode(cells: np.ndarray, given: Column, wanted: Column) -> tuple[np.ndarray, list[str]]:
    """The cells of one column as those of another, and the values that the other lacks."""
    if not given.values and wanted.kind == "numeric":
        return cells, []
    known = ~np.isnan(cells)
    distinct, inverse = np.unique(cells[known], return_inverse=True)
    found = [given.text_of(cell) for cell in distinct.tolist()]
    values = _numbers(found, wanted.name) if wanted.kind == "numeric" else _positions(found, wanted.values)
    result = np.full(len(cells), np.nan)
    result[known] = values[inverse]
    unmatched = (found[place] for place in np.flatnonzero(np.isnan(values)))
    return result, [text for text in unmatched if fold(text) not in MISSING_WORDS]


def _numbers(found: list[str], name: str) -> np.ndarray:
    import pandas as pd

    from lcos_meka.data.cells.kinds import Origin, read_columns

    return read_columns(pd.DataFrame({name: found}), {0: "numeric"}, Origin("the rows")).table.matrix[:, 0]


def _positions(found: list[str], values: Sequence[str]) -> np.ndarray:
    exact = {value: position for position, value in enumerate(values)}

    @cache
    def loose() -> dict[Any, int]:
        truths = {truth_of(value): position for value, position in exact.items()}
        by_text = {_loosely(value): position for value, position in exact.items()}
        return by_text if None in truths else {**truths, **by_text}

    def position(text: str) -> float:
        if text.strip() in exact or not text.strip():
            return exact.get(text.strip(), np.nan)
        return loose().get(_loosely(text), loose().get(truth_of(text), np.nan))

    return np.array([exact[text] if text in exact else position(text) for text in found], dtype=float)


def _loosely(text: str) -> str:
    for read in (lambda: str(int(text)), lambda: number_text(float(text))):
        try:
            return read()
        except ValueError:
            continue
    return fold(text)


def with_kinds(table: Table, stated: dict[int, str]) -> Table:
    """A table whose file declares its columns' kinds, with the kinds that the user stated instead."""
    columns, recoded = list(table.columns), {}
    for j, option in stated.items():
        given, kind = columns[j], "string" if option == "text" else option
        if option == "ignore" or given.kind == kind or (option, given.kind) == ("text", "nominal"):
            continue
        if given.kind == "relational":
            raise DataError(
                f"{given.name!r} is relational, so it cannot be {option}. Leave it out of --{option}."
            )
        cells = column(table.matrix, j)
        seen = () if kind == "numeric" else map(given.text_of, np.unique(cells[~np.isnan(cells)]))
        columns[j] = Column(given.name, kind, tuple(seen), weight=given.weight)  # type: ignore[arg-type]
        recoded[j] = recode(cells, given, columns[j])[0]
    return replace(table, columns=tuple(columns), matrix=with_columns(table.matrix, recoded))


def _by_position(matrix: Matrix, features: Sequence[Column]) -> Matrix:
    recoded = {j: _translate(column(matrix, j), Column(f.name), f) for j, f in enumerate(features) if f.codes}
    matrix = with_columns(matrix, recoded)
    sizes = np.array([len(feature.values) for feature in features])
    if not sizes.any():
        return matrix
    matrix = matrix.copy()
    values, size = stored(matrix), sizes[matrix.indices] if sparse.issparse(matrix) else sizes
    values[(size > 0) & ((values < 0) | (values >= size) | (values != np.floor(values)))] = np.nan
    return matrix
