"""Rows as the user's own table again, for a scikit-learn `Pipeline` that picks among its columns."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import ColumnTransformer

from lcos_meka._utils.errors import DataError
from lcos_meka._utils.estimators import tags_of
from lcos_meka._utils.types import Estimator, TableLike
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix, dense
from lcos_meka.data.table import LEARNED_FROM, Column
from lcos_meka.schema.dates import DAY_FIRST, days_of

_TRUTHS = {"False": False, "True": True}


def picks_columns(estimator: Estimator) -> bool:
    """Whether its first step is a `ColumnTransformer`, or reads texts as `TfidfVectorizer` does."""
    first = _first_step(estimator)
    return isinstance(first, ColumnTransformer) or _reads_texts(first)


def with_ids_as_categories(data: Dataset) -> Dataset:
    """Whether a column is an ID is our guess. Leaving it out would move every column after it."""
    columns = tuple(replace(c, content="category") if c.content == "id" else c for c in data.columns)
    return replace(data, columns=columns)


def user_table(rows: Dataset) -> pd.DataFrame:
    """The columns that are neither labels nor ignored, in their order, with their own names and values."""
    features = dict(zip(rows.feature_names, dense(rows.X).T, strict=True))
    table = {}
    for column in rows.columns:
        if column.role == "feature":
            table[column.name] = _feature_values(column, features[column.name])
        elif column.content in LEARNED_FROM:
            table[column.name] = _carried_values(column, rows.texts(column))
    return pd.DataFrame(table)


def as_input_of(estimator: Estimator, X: pd.DataFrame | Matrix, features: Sequence[Column]) -> TableLike:
    """A `user_table`, or the matrix of these features, as the estimator's first step takes it."""
    if not isinstance(X, pd.DataFrame):
        X = user_table(Dataset.from_columns(X, np.empty((X.shape[0], 0)), features, ()))
    first = _first_step(estimator)
    if _reads_texts(first):
        if X.shape[1] != 1:
            raise DataError(
                f"{type(first).__name__} takes one column of texts, and there are {X.shape[1]} columns. "
                "Pick the text with a ColumnTransformer."
            )
        return X.iloc[:, 0]
    was_array = list(X.columns) == [f"x{j}" for j in range(X.shape[1])]
    if was_array:
        return X.to_numpy()
    return X


def _first_step(estimator: Estimator) -> Estimator:
    """Through pipelines, searches and wrappers such as `OneVsRestClassifier`."""
    if hasattr(estimator, "steps"):
        return _first_step(estimator.steps[0][1])
    inner = getattr(estimator, "estimator", None)
    if inner is None:
        return estimator
    return _first_step(inner)


def _reads_texts(step: Estimator) -> bool:
    takes = tags_of(step).input_tags
    return takes.string and not takes.two_d_array


def _feature_values(column: Column, cells: np.ndarray) -> pd.Series:
    if column.kind != "nominal":
        return pd.Series(cells)
    return pd.Series(cells).map(dict(enumerate(column.codes or _typed(column.values))))


def _carried_values(column: Column, texts: np.ndarray) -> Any:
    if column.content == "date":
        return pd.to_datetime(days_of(texts, column.notation == DAY_FIRST), unit="D").round("ms")
    return texts


def _typed(values: Sequence[str]) -> list[object]:
    """A frame's categories may have been truths or numbers."""
    if set(values) <= _TRUTHS.keys():
        return [_TRUTHS[value] for value in values]
    with suppress(ValueError):
        numbers = pd.to_numeric(list(values)).tolist()
        if list(map(str, numbers)) == list(values):
            return numbers
    return list(values)
