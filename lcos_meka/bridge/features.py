"""The feature step, for the classifiers that train in Java."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from lcos_meka._utils.errors import DataError
from lcos_meka.classifiers.base import nothing_to_learn_from
from lcos_meka.data.matrices import beside, take_columns
from lcos_meka.data.schema import Schema
from lcos_meka.features.step import FeatureStep
from lcos_meka.folds.related import related
from lcos_meka.messages.features import step_fields
from lcos_meka.messages.kept import FITTED
from lcos_meka.messages.kinship import kinship_bytes, with_kinship
from lcos_meka.messages.message import Message
from lcos_meka.messages.tables import read_table, table_fields
from lcos_meka.models.saved import part_from_bytes
from lcos_meka.schema import remarks
from lcos_meka.schema.declared import declared_data
from lcos_meka.schema.inputs import new_rows


def fit_features(request: Message) -> Message:
    """The step as data, which Java applies."""
    labels = _label_columns(request)
    table = read_table(request)
    data = with_kinship(declared_data(table, [table.names[j] for j in labels], request["ignore"][0]), request)
    step = FeatureStep.fitted_to(data)
    if not (data.features or step.columns):
        raise DataError(nothing_to_learn_from(data))
    return {
        **step_fields(data.features, step, table.names, data.schema.decimal),
        "notes": [remarks.column_uses(data.columns, advice="")],
        "kinship": kinship_bytes(related(data) if data.sources else data),
    }


def encode(request: Message) -> Message:
    """For the Weka models of releases up to 0.2, which hold the step as Python stores it.

    The reply has the labels as they came, and the features. An empty one asks Java to send the step too.
    """
    step = FITTED.recall(request, step=part_from_bytes)
    if step is None:
        return {}
    table = read_table(request)
    labels = _label_columns(request)
    own = [column for column in step.inputs if column.role == "feature"]
    rows = new_rows(table, Schema.of_model(step.inputs))
    X = beside(rows.X, step.made(rows)) if step.makers else rows.X
    matrix = beside(X, take_columns(table.matrix, labels))
    joined = replace(
        table,
        columns=(*own, *step.columns, *(table.columns[position] for position in labels)),
        matrix=matrix,
        sparse_rows=np.full(len(table.weights), sparse.issparse(matrix)),
    )
    places = list(range(matrix.shape[1]))
    order = _laid_out(places[X.shape[1] :], places[: X.shape[1]], _are_first(labels))
    return table_fields(joined.select(order))


def _label_columns(request: Message) -> list[int]:
    return sorted(request["label_columns"].tolist())


def _are_first(labels: list[int]) -> bool:
    return labels == list(range(len(labels)))


def _laid_out(labels: list[int], features: list[int], labels_first: bool) -> list[int]:
    if labels_first:
        return labels + features
    return features + labels
