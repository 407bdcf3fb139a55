"""Rows as the Java learners take them, and their answers."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from lcos_meka._utils.types import JavaObject
from lcos_meka.data.matrices import Matrix, stack_columns
from lcos_meka.data.table import Column, Table
from lcos_meka.java.instances import to_java
from lcos_meka.java.jvm import java_class
from lcos_meka.java.model import JavaModel


def learner_rows(
    features: Sequence[Column],
    X: Matrix,
    targets: Sequence[Column],
    Y: np.ndarray | None = None,
    weights: np.ndarray | None = None,
    for_meka: bool = False,
    name: str = "data",
) -> JavaObject:
    """Targets last and no class index, as Mulan needs; or first and counted by it, as MEKA does."""
    n_rows = X.shape[0]
    is_sparse = sparse.issparse(X)
    Y = np.zeros((n_rows, len(targets))) if Y is None else Y.astype(float)
    if weights is None:
        weights = np.ones(n_rows)
    sparse_rows = np.full(n_rows, is_sparse)
    if not for_meka:
        return to_java(Table(name, (*features, *targets), stack_columns([X, Y]), weights, sparse_rows))
    matrix = stack_columns([sparse.csr_matrix(Y) if is_sparse else Y, X])
    count = len(targets)
    return to_java(Table(f"{name}: -C {count}", (*targets, *features), matrix, weights, sparse_rows, count))


def distributions(model: JavaModel, rows: JavaObject, width: int) -> np.ndarray:
    return np.array(java_class("lcosmeka.data.Models").distributions(model.jobject, rows, width)).reshape(
        -1, width
    )
