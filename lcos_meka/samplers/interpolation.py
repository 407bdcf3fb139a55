"""The one interpolation between a seed row and a reference row."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from lcos_meka.data.matrices import Matrix, cells, chunks, stack_rows, tidy, values_per_row
from lcos_meka.samplers.whole import WholeColumns

_CHUNK_VALUES = 2**19


def interpolate(
    X: Matrix,
    nominal: Sequence[int],
    seeds: np.ndarray,
    references: np.ndarray,
    rng: np.random.Generator,
    shares: np.ndarray | None = None,
    whole: WholeColumns | None = None,
    fixed: Sequence[int] = (),
) -> Matrix:
    """New rows between pairs of rows. Where either value is missing, the seed's is kept.

    With `shares`, a row's numbers all move by its share, which is also the chance that a nominal
    value is the reference's. Without, each number moves by a fresh share and nominals toss a coin.
    With `whole`, whole numbers are rounded, and a flag or a one-hot group moves as a nominal value does.
    The `fixed` columns keep the seed's values.
    """
    is_nominal = np.isin(np.arange(X.shape[1]), nominal)
    if whole is not None:
        is_nominal |= whole.is_flag
    is_fixed = np.isin(np.arange(X.shape[1]), fixed)
    if whole is not None:
        is_fixed = np.isin(whole.group, whole.group[is_fixed])

    def between(part: slice) -> Matrix:
        start = X[seeds[part]]
        end = X[references[part]]
        # Drawing only for cells that differ, in row order, gives sparse and dense input the same rows.
        with np.errstate(over="ignore"):
            differs = abs(end - start) > 0
        if sparse.issparse(X):
            rows, columns = differs.sorted_indices().nonzero()
            old = cells(start, rows, columns)
            target = cells(end, rows, columns)
        else:
            rows, columns, old, target = (
                np.broadcast_to(of_cells, differs.shape)[differs]
                for of_cells in (*np.indices(differs.shape, sparse=True), start, end)
            )
        draws = rng.random(len(rows))
        share, chance = (draws, 0.5) if shares is None else (shares[part][rows],) * 2
        # Halving changes no digit, and keeps the difference of two numbers near 1e308 finite.
        moved = 2 * (old / 2 + share * (target / 2 - old / 2))
        if whole is not None:
            moved = np.where(whole.is_whole[columns], np.rint(moved) + 0.0, moved)  # Adding 0 mends -0.
            flags = whole.is_flag[columns]
            draws[flags] = draws[flags][_first_of_each_group(rows[flags], whole.group[columns[flags]])]
        new = np.where(is_nominal[columns], np.where(draws < chance, target, old), moved)
        return replace_known(start, rows, columns, old, np.where(is_fixed[columns], old, new))

    parts = chunks(len(seeds), _CHUNK_VALUES / values_per_row(X))
    if sparse.issparse(X):
        return stack_rows([X[:0], *map(between, parts)])
    new_X = np.empty((len(seeds), X.shape[1]), X.dtype)  # Stacking would hold every row twice.
    for part in parts:
        new_X[part] = between(part)
    return new_X


def _first_of_each_group(rows: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """For each cell, the place of the first cell that has its row and its group."""
    keys = rows.astype(np.int64) * (groups.max(initial=0) + 1) + groups
    _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
    return firsts[places]


def replace_known(
    X: Matrix, rows: np.ndarray, columns: np.ndarray, old: np.ndarray, new: np.ndarray
) -> Matrix:
    """Put `new` in cells that hold the known values `old`. A dense X is changed in place."""
    if not sparse.issparse(X):
        X[rows, columns] = new
        return X
    removed, added = (sparse.csr_matrix((values, (rows, columns)), shape=X.shape) for values in (old, new))
    return tidy((X - removed) + added)
