"""A table as the fields of a message; lcosmeka.data.Tables is the other side."""

from itertools import islice

import numpy as np
from scipy import sparse

from lcos_meka.data.matrices import tidy
from lcos_meka.data.table import Column, Kind, Table
from lcos_meka.messages.message import Message

_KINDS: tuple[Kind, ...] = ("numeric", "nominal", "string", "date", "relational")  # In Weka's numbering.


def table_fields(table: Table) -> Message:
    columns = table.columns
    return {
        "relation": [table.relation],
        "class_index": np.array([table.class_index]),
        "names": table.names,
        "types": np.array([_KINDS.index(column.kind) for column in columns]),
        "patterns": [column.pattern for column in columns],
        "column_weights": np.array([column.weight for column in columns], dtype=float),
        "value_counts": np.array([len(column.values) for column in columns]),
        "values": [value for column in columns for value in column.values],
        **row_fields(table),
    }


def row_fields(table: Table) -> Message:
    fields = {"row_weights": table.weights.astype(float), "sparse_rows": table.sparse_rows}
    if not sparse.issparse(table.matrix):
        return {**fields, "cells": np.asarray(table.matrix, dtype=float)}
    matrix = tidy(table.matrix)  # Weka reads wrong values from unsorted indices.
    return {**fields, "cells": matrix.data, "row_starts": matrix.indptr, "cell_columns": matrix.indices}


def read_table(message: Message) -> Table:
    """A dense matrix is a read-only view of the message's bytes."""
    values = iter(message["values"])
    described = (message[field].tolist() for field in ("types", "value_counts", "column_weights"))
    columns = tuple(
        Column(name, _KINDS[kind], tuple(islice(values, count)), "feature", pattern, weight)
        for name, pattern, kind, count, weight in zip(
            message["names"], message["patterns"], *described, strict=True
        )
    )
    weights = message["row_weights"].copy()
    sparse_rows = message["sparse_rows"] == 1
    shape = len(weights), len(columns)
    if "row_starts" in message:
        parts = message["cells"], message["cell_columns"], message["row_starts"]
        matrix = tidy(sparse.csr_matrix(parts, shape=shape))
    else:
        matrix = message["cells"].reshape(shape)
    return Table(
        message["relation"][0], columns, matrix, weights, sparse_rows, int(message["class_index"][0])
    )
