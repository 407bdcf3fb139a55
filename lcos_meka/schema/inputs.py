"""The arguments of `fit`, `predict` and `score`, each brought into one form."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse

from lcos_meka._utils.errors import DataError, LcosMekaWarning, ParameterError, listing
from lcos_meka._utils.records import Fields
from lcos_meka._utils.types import Columns, TableLike
from lcos_meka.data.dataset import Data, Dataset
from lcos_meka.data.layout import as_table
from lcos_meka.data.matrices import dense
from lcos_meka.data.names import default_label_names, fold, label_places
from lcos_meka.data.schema import Schema
from lcos_meka.data.table import LEARNED_FROM, Table
from lcos_meka.schema import arrays, remarks
from lcos_meka.schema.adapt import adapted
from lcos_meka.schema.cells import Cells, Declared, Frame
from lcos_meka.schema.flags import NO_JOIN, Flags, Names
from lcos_meka.schema.frames import as_frame, has_names, is_one_column, unnamed_frame
from lcos_meka.schema.infer import infer
from lcos_meka.schema.read import read
from lcos_meka.schema.rewriting import rewritten

_FOR_FRAMES = "For a frame, Dataset.from_arrays takes categorical_features, numeric, text and ignore."


def is_instances(X: TableLike) -> bool:
    """Whether it is python-weka-wrapper3's `Instances`, or Java's. Asking must not import either."""
    return hasattr(type(X), "num_instances") or hasattr(type(X), "numInstances")


def from_weka(X: Data) -> Any:
    """Weka's rows as a `Dataset`, and anything else as it is."""
    if is_instances(X):
        return Dataset.from_instances(X)
    return X


def as_dataset(X: Data, y: TableLike, categorical_features: Columns = None) -> Dataset:
    """A `Dataset` of whatever was passed to `fit` or `fit_resample`. A frame's has notes."""
    if not isinstance(X, Dataset):
        return dataset_of(X, y, categorical_features)
    _check_nominal(X, categorical_features)
    if y is None:
        return X
    return replace(X, Y=true_labels(X, y, X.label_names, len(X)))


def dataset_of(X: Any, y: TableLike, categorical_features: Columns, **kinds: Names) -> Dataset:
    """`Dataset.from_arrays`."""
    frame = as_frame(X)
    if frame is None and any(map(len, kinds.values())):
        frame = unnamed_frame(dense(X))
    if frame is None:
        matrix = arrays.as_matrix(X)
        features = tuple(arrays.array_features(matrix, categorical_features))
        data = read(arrays.array_cells(matrix, features), Schema(features))
        # The integers of an array of objects, as of frame.values, are whole numbers too.
        data = replace(data, keeps_whole=(X if sparse.issparse(X) else np.asarray(X)).dtype.kind in "iubO")
        labels = labels_of(y, len(data))
    else:
        labels = labels_of(y, len(frame))
        data = _of_frame(Frame.of(frame), labels, is_one_column(X), categorical_features, kinds)
    notes = (*data.notes, *labels.notes, *_other_orders(getattr(X, "index", None), getattr(y, "index", None)))
    return replace(data.with_labels(labels.Y, labels.label_names), notes=notes)


def _of_frame(cells: Frame, labels: Dataset, is_lone: bool, nominal: Any, kinds: Fields) -> Dataset:
    named = [cells.names[j] for j in arrays.choose(nominal, cells.names, "categorical_features")]
    flags = Flags(nominal=named or (), **kinds)
    if is_lone and not flags.stated and any(isinstance(cell, str) for cell in cells.frame.iloc[:, 0]):
        return read(cells, infer(cells, Flags(text=cells.names), given=labels).schema)
    try:
        inferred = infer(cells, flags, given=labels)
    except DataError as error:
        raise DataError(f"{error} {_FOR_FRAMES}") from None
    if inferred.notes:
        inferred.notes[-1] += f" {_FOR_FRAMES}"
    return inferred.read(cells)


def _other_orders(of_X: object, of_Y: object) -> list[str]:
    """A note if two pandas indexes name the same rows, but not in the same order."""
    if not (isinstance(of_X, pd.Index) and isinstance(of_Y, pd.Index)) or of_X.equals(of_Y):
        return []
    note = "X and Y have their indexes in different orders, and were paired by position, not index."
    if set(of_X) == set(of_Y):
        return [note]
    return []


def checked_weights(sample_weight: ArrayLike | None, n_rows: int) -> np.ndarray:
    weights = np.asarray(sample_weight, dtype=float)
    if weights.shape != (n_rows,) or not np.isfinite(weights).all() or weights.min() < 0:
        raise DataError(f"sample_weight must be {n_rows} numbers of at least 0, one for each row.")
    if not weights.any():
        raise DataError("Every sample_weight is zero. Give some row a weight above zero.")
    return weights


def tag_cells(y: Any) -> pd.Series | None:
    """y as a series, if it has a text or a collection of tags for each row, and is no table of 0 and 1."""
    if isinstance(y, list | tuple):
        try:
            if arrays.label_values(y).ndim > 1:
                return None
        except (TypeError, ValueError):
            pass
        cells = pd.Series(list(y), dtype=object)
    elif getattr(y, "ndim", 1) == 1 and not hasattr(y, "columns") and hasattr(y, "__len__"):
        frame = as_frame(y)
        cells = pd.Series(list(y), dtype=object) if frame is None else frame.iloc[:, 0]
    else:
        return None
    if any(isinstance(cell, str | list | tuple | set | np.ndarray) for cell in cells):
        return cells
    return None


def tags_of(cells: pd.Series, known: Sequence[str] = ()) -> Dataset:
    """Labels alone. `known` are a model's, which are then the ones that are read."""
    frame = Frame(cells.to_frame("(tags)"))
    flags = Flags(tags=frame.names, join_by=NO_JOIN)
    if known:
        return adapted(Schema.of_model((), known), frame, flags).read(frame)
    inferred = infer(frame, flags)
    return inferred._replace(notes=inferred.notes[1:]).read(frame)  # The first says what is plain here.


def labels_of(y: TableLike, n_rows: int) -> Dataset:
    """Labels alone, by their own names if they have any."""
    cells = tag_cells(y)
    if cells is not None:
        arrays.check_row_count(cells, n_rows)
        return tags_of(cells)
    Y = arrays.as_labels(y, n_rows)
    frame = as_frame(y) if hasattr(y, "columns") else None
    if frame is None:
        names = default_label_names(Y.shape[1])
    else:
        names = list(map(str, frame.columns))
    if frame is None:
        notes = []
    else:
        notes = remarks.unknown_labels(Y, names, "If missing means absent, pass Y.fillna(0).")
    return replace(Dataset.from_columns(Y[:, :0], Y, (), names), notes=tuple(notes))


def true_labels(X: Any, y: Any, wanted: Sequence[str], n_rows: int) -> np.ndarray:
    """The labels in y, or else X's own, in the order of `wanted`. An array has the names of X's labels."""
    names = X.label_names if isinstance(X, Dataset) else None
    if y is None and names is None:
        raise DataError("The true labels are needed. Give a Dataset, or X and y.")
    cells = tag_cells(y)
    if cells is not None:
        arrays.check_row_count(cells, n_rows)
        tagged = tags_of(cells, wanted)
        _warn(tagged.notes)
        return tagged.Y
    if hasattr(y, "columns"):
        labels = labels_of(y, n_rows)
        Y = labels.Y
        names = labels.label_names
    else:
        Y = arrays.as_labels(X.Y if y is None else y, n_rows, len(names or wanted))
    if names is None:
        return Y
    places, notes = label_places(names, wanted)
    if default_label_names(len(wanted)) not in (list(names), list(wanted)):
        _warn(notes)
    return Y[:, places]


def new_rows(X: Data, schema: Schema, by_name: bool = True, owner: str = "the model") -> Dataset:
    """Rows with the schema's features as X, and with its sources. Unseen nominal values give a warning."""
    X = from_weka(X)
    if by_name and isinstance(X, Dataset) and _has_columns_of(X, schema):
        return X
    schema = schema.for_learners()
    if by_name and isinstance(X, Dataset):
        schema = replace(schema, decimal=X.read_by.decimal)
    cells = _named_cells(X, schema) if by_name else None
    if cells is None:
        cells = _cells_in_order(X, schema, owner)
    schema = replace(adapted(schema, cells, Flags()).schema, left_out=tuple(cells.names))
    data = read(cells, schema)
    _warn(data.notes)
    if isinstance(X, Dataset):
        return replace(data, embeddings=X.embeddings)
    return data


def _has_columns_of(data: Dataset, schema: Schema) -> bool:
    sources = {column.name for column in schema.columns if column.content in LEARNED_FROM}
    return data.features == schema.features and sources <= {column.name for column in data.sources}


def _named_cells(X: TableLike, schema: Schema) -> Cells | None:
    """A Dataset gives its cells as they were typed, since a model may take "None" or "01" for a word."""
    if isinstance(X, Table):
        return Declared(X)
    if isinstance(X, Dataset):
        if X.origin.cells is None:
            return Declared(as_table(X))
        return replace(X.origin.cells, frame=rewritten(X))
    names = schema.used_names
    if isinstance(X, pd.Series) and set(map(fold, names)) <= set(map(fold, X.index)):
        X = X.to_dict()
    if isinstance(X, Mapping | str):
        X = [X]
    frame = as_frame(X)
    if frame is None:
        return None
    if not has_names(X) and frame.shape[1] == len(names):
        frame = frame.set_axis(names, axis=1)
    return Frame.of(frame)


def _cells_in_order(X: TableLike, schema: Schema, owner: str) -> Cells:
    if sources := [column.name for column in schema.columns if column.content in LEARNED_FROM]:
        raise DataError(
            f"The model needs {listing(sources)}, which an array of numbers lacks. "
            "Give it a Dataset, a frame or the texts."
        )
    frame = as_frame(X)
    rows = X.X if isinstance(X, Dataset) else frame
    if rows is None:
        rows = arrays.as_matrix(X)
    features = schema.features
    if rows.shape[1] != len(features):
        raise DataError(
            f"X has {rows.shape[1]} features, but {owner} is expecting {len(features)} features as input."
        )
    if frame is None:
        return arrays.array_cells(rows, features)
    return Frame(frame.set_axis([feature.name for feature in features], axis=1))


def _warn(notes: Sequence[str]) -> None:
    for note in notes:
        warnings.warn(note, LcosMekaWarning, stacklevel=4)


def _check_nominal(data: Dataset, categorical_features: Columns) -> None:
    """Numbers count a Dataset's features, or all the columns of the frame that it was made from."""
    if categorical_features is None:
        return
    others = [column for column in data.columns if column.role != "label"]
    for columns in (others, data.features):
        try:
            nominal = arrays.choose(categorical_features, [c.name for c in columns], "categorical_features")
        except ParameterError:
            if columns is others:
                continue
            raise
        numeric = [columns[j].name for j in nominal if columns[j].kind != "nominal"]
        if not numeric:
            return
    raise ParameterError(
        f"categorical_features names {listing(numeric)}, which the Dataset declares numeric. "
        "Leave it out, since a Dataset brings its own types, or pass data.X and data.Y."
    )
