"""Trained trees as plain arrays, so that a saved model does not depend on the library that grew them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lcos_meka._utils.derived import derived
from lcos_meka._utils.errors import DataError
from lcos_meka._utils.records import Record
from lcos_meka._utils.state import Stored, named_alike
from lcos_meka._utils.threads import run_pieces
from lcos_meka.data.matrices import Matrix, chunks, dense

LEAF = -1


class Tree(NamedTuple):
    """Nodes in depth-first order: a row at or below the threshold goes on to the very next node."""

    columns: np.ndarray
    """`LEAF` for a leaf."""
    thresholds: np.ndarray
    right_steps: np.ndarray
    """How many nodes further on the right child is."""


class Trees(Stored):
    """`values` has a sparse row for each node of each tree, empty but for the leaves."""

    _kind = "trees"
    _state = named_alike("roots", "used", "columns", "thresholds", "right_steps", "values")
    _precise_values = derived(lambda trees: trees.values.astype(np.float64))

    def __init__(self, trees: Sequence[Tree], values: Matrix) -> None:
        columns, thresholds, right_steps = zip(*trees, strict=True)
        self.roots = np.cumsum([0, *map(len, columns)])[:-1]
        self.columns = np.concatenate(columns).astype(np.int32)
        splits = self.columns != LEAF
        self.used, self.columns[splits] = np.unique(self.columns[splits], return_inverse=True)
        self.thresholds = _rounded_down(np.concatenate(thresholds)[splits], splits)
        self.right_steps = np.where(splits, np.concatenate(right_steps), 0).astype(np.uint32)
        self.values = sparse.csr_matrix(values, dtype=np.float32)

    def __setstate__(self, state: Record) -> None:
        """A trial row walks only some of the nodes, so all are checked here."""
        super().__setstate__(state)
        splits = np.flatnonzero(self.columns != LEAF)
        n_nodes = 2 * len(splits) + len(self.roots)
        if not (
            {n_nodes}
            == {len(self.columns), len(self.thresholds), len(self.right_steps), self.values.shape[0]}
            and np.all(splits + np.maximum(self.right_steps[splits], 1) < n_nodes)
            and np.all(self.columns < len(self.used))
        ):
            raise DataError("the nodes of its trees do not fit together")

    def sums(self, points: Matrix) -> np.ndarray:
        """For each row, the sum of the values of the leaves that it reaches."""
        values = self._precise_values()

        def add_up(piece: slice) -> np.ndarray:
            leaves = self._leaves(dense(points[piece][:, self.used]).astype(np.float32))
            return leaf_sums(leaves.reshape(-1, len(self.roots)), values)

        rows_at_once = min(2**16 / len(self.roots), 2**22 / max(len(self.used), 1))
        return np.vstack(run_pieces(add_up, chunks(points.shape[0], rows_at_once), None))

    def _leaves(self, cells: np.ndarray) -> np.ndarray:
        """Row by row, the leaf in each tree. All go down together, a level at a time."""
        leaves = np.tile(self.roots, len(cells))
        walking = np.arange(len(cells) * len(self.roots))
        nodes = leaves.copy()
        starts = walking // len(self.roots) * cells.shape[1]
        flat = cells.ravel()
        while len(walking):
            columns = self.columns[nodes]
            arrived = columns == LEAF
            if arrived.any():
                leaves[walking[arrived]] = nodes[arrived]
                walking, nodes, starts, columns = (a[~arrived] for a in (walking, nodes, starts, columns))
            goes_right = flat[starts + columns] > self.thresholds[nodes]
            nodes += np.maximum(np.where(goes_right, self.right_steps[nodes], 1), 1)
        return leaves


def leaf_sums(leaves: np.ndarray, values: Matrix, counted: np.ndarray | None = None) -> np.ndarray:
    """`leaves` and the mask `counted` are rows x trees."""
    if counted is None:
        ones = np.ones(leaves.size, values.dtype)
    else:
        ones = counted.ravel().astype(values.dtype)
    cells = ones, leaves.ravel(), np.arange(0, leaves.size + 1, leaves.shape[1])
    return dense(sparse.csr_matrix(cells, shape=(len(leaves), values.shape[0])) @ values)


def _rounded_down(thresholds: np.ndarray, splits: np.ndarray) -> np.ndarray:
    """To single precision, such that every single-precision value stays on its side."""
    rounded = thresholds.astype(np.float32)
    result = np.zeros(len(splits), dtype=np.float32)
    result[splits] = np.where(rounded > thresholds, np.nextafter(rounded, np.float32(-np.inf)), rounded)
    return result
