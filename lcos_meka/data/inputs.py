"""The arguments of `fit`, `predict` and `score`, each brought into one form."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from lcos_meka._utils.errors import DataError, LcosMekaWarning, ParameterError, listing
from lcos_meka.data.arrays import (
    as_frame,
    as_labels,
    choose,
    holds_tags,
    holds_texts,
    is_frame,
    named_labels,
)
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.labels import fold
from lcos_meka.data.matching import default_label_names, matched_labels


def is_instances(X: Any) -> bool:
    """Whether it is python-weka-wrapper3's `Instances`, or Java's. Asking must not import either."""
    return hasattr(type(X), "num_instances") or hasattr(type(X), "numInstances")


def from_weka(X: Any) -> Any:
    """Weka's rows as a `Dataset`, and anything else as it is."""
    return Dataset.from_instances(X) if is_instances(X) else X


def as_dataset(X: Any, y: Any, categorical_features: Any = None) -> Dataset:
    """A `Dataset` of whatever was passed to `fit` or `fit_resample`. A frame's has notes."""
    if not isinstance(X, Dataset):
        return Dataset.from_arrays(X, y, categorical_features)
    _check_nominal(X, categorical_features)
    return X if y is None else replace(X, Y=true_labels(X, y, X.label_names, len(X)))


def as_rows(X: Any, names: Sequence[str]) -> Any:
    """New rows for a model whose columns have these `names`. Records and texts become a frame."""
    import pandas as pd

    X = from_weka(X)
    if isinstance(X, pd.Series) and set(map(fold, names)) <= set(map(fold, X.index)):
        X = X.to_dict()
    if isinstance(X, Mapping | str):
        X = [X]
    if isinstance(X, list | tuple) and X and all(isinstance(record, Mapping) for record in X):
        return pd.DataFrame(list(X))
    if not isinstance(X, pd.Series) and not holds_texts(X):
        return X
    frame = as_frame(X)
    return frame.set_axis(names, axis=1) if frame.shape[1] == len(names) else frame


def true_labels(X: Any, y: Any, wanted: Sequence[str], n_rows: int) -> np.ndarray:
    """The labels in y, or else X's own, in the order of `wanted`. An array has the names of X's labels."""
    names = X.label_names if isinstance(X, Dataset) else None
    if y is None and names is None:
        raise DataError("The true labels are needed. Give a Dataset, or X and y.")
    if holds_tags(y) or is_frame(y):
        Y, names, _ = named_labels(y, n_rows, wanted)
    else:
        Y = as_labels(X.Y if y is None else y, n_rows, len(names or wanted))
    if names is None:
        return Y
    matched, notes = matched_labels(Y, names, wanted, are_tags=holds_tags(y))
    if default_label_names(len(wanted)) not in (list(names), list(wanted)):
        for note in notes:
            warnings.warn(note, LcosMekaWarning, stacklevel=3)
    return matched


def _check_nominal(data: Dataset, categorical_features: Any) -> None:
    """Numbers count a Dataset's features, or all the columns of the frame that it was made from."""
    if categorical_features is None:
        return
    others = [column for column in data.columns if column.role != "label"]
    for columns in (others, data.features):
        try:
            nominal = choose(categorical_features, [c.name for c in columns], "categorical_features")
        except ParameterError:
            if columns is others:
                continue
            raise
        if not (numeric := [columns[j].name for j in nominal if columns[j].kind != "nominal"]):
            return
    raise ParameterError(
        f"categorical_features names {listing(numeric)}, which the Dataset declares numeric. "
        "Leave it out, since a Dataset brings its own types, or pass data.X and data.Y."
    )
