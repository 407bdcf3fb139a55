"""A data set as one table, in the order of columns that Weka, MEKA and files want."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from lcos_meka.data.dataset import Dataset
from lcos_meka.data.kinship import marks
from lcos_meka.data.matrices import stack_columns, take_columns
from lcos_meka.data.relation import meka_count, relation_with_count
from lcos_meka.data.table import Column, Role, Table, label_column


def positions(data: Dataset, role: Role) -> list[int]:
    return [position for position, column in enumerate(data.columns) if column.role == role]


def as_table(data: Dataset) -> Table:
    """All columns in their order, with every label declared {0,1} and any provenance up to date."""
    columns = list(data.columns)
    carried = data.carried.copy()
    provenance = {} if data.lineage is None else marks.provenance_cells(data.lineage)
    for place, position in enumerate(positions(data, "carried")):
        name = columns[position].name
        if marks.snake_case(name) in provenance:
            columns[position] = Column(name, role="carried", content="ignored")
            carried[:, place] = provenance[marks.snake_case(name)]
    for position in positions(data, "label"):
        columns[position] = replace(label_column(columns[position].name), weight=columns[position].weight)

    matrix = stack_columns([data.X, data.Y, carried])
    order = np.argsort(positions(data, "feature") + positions(data, "label") + positions(data, "carried"))
    if np.any(np.diff(order) != 1):
        matrix = take_columns(matrix, order)
    sparse_rows = data.origin.sparse_rows
    if sparse_rows is None:
        sparse_rows = np.full(len(data), sparse.issparse(matrix))
    return Table(data.origin.relation, tuple(columns), matrix, data.weights, sparse_rows)


def with_labels_first(data: Dataset) -> Dataset:
    return replace(data, columns=tuple(sorted(data.columns, key=lambda column: column.role != "label")))


def meka_table(data: Dataset) -> Table:
    """The labels move to the front unless they are all first or all last. The relation counts them."""
    count = meka_count(positions(data, "label"), len(data.columns))
    if count is None:
        return meka_table(with_labels_first(data))
    relation = marks.marked_relation(relation_with_count(data.origin.relation, count), data.lineage, data.Y)
    class_index = count if 0 < count < len(data.columns) else -1
    return replace(as_table(data), relation=relation, class_index=class_index)
