"""Rows that are copies of each other: equal in all that a learner sees, and not by chance."""

import numpy as np
import pandas as pd
from scipy import sparse

from lcos_meka.data.matrices import Matrix, beside, chunks, tidy, values_per_row

_CELLS_AT_ONCE = 2**22
# More equal rows than this share, and than this number, are a common case and no repeated entry.
_LARGEST_SHARE, _FEW_ROWS = 0.05, 10
_NEAR_MISSES_OF_CHANCE = 2  # One may be the same entry with a slip in it.
_BITS_PER_CHARACTER = 1.0  # Shannon's estimate for English prose.


def copy_numbers(X: Matrix, carried: np.ndarray, text_lengths: np.ndarray) -> np.ndarray:
    """For each row, the number of the first row that it is a copy of, or else its own.

    `carried` has the cells of the columns that features are made of, and `text_lengths` each row's
    characters of free text. Among n rows, equal ones are copies if a row like them has a chance below
    1 in n squared: not even one such pair would then be expected in a table full of rows so rare.
    Columns that go together make rows less rare than they seem, and that shows in near misses.
    """
    cells = beside(X, carried) if carried.size else X
    n_rows = cells.shape[0]
    hashes = row_hashes(cells)
    kinds = pd.factorize(hashes)[0]
    _, firsts, sizes = np.unique(kinds, return_index=True, return_counts=True)
    are_copies = (sizes > 1) & (sizes <= max(_LARGEST_SHARE * n_rows, _FEW_ROWS))
    if are_copies.any():
        distinct = tidy(cells[firsts])
        bits = _surprise(distinct) + _BITS_PER_CHARACTER * text_lengths[firsts]
        are_copies &= bits > 2 * np.log2(n_rows)
        are_copies &= _near_misses(distinct, hashes[firsts]) < _NEAR_MISSES_OF_CHANCE
    return np.where(are_copies[kinds], firsts[kinds], np.arange(n_rows))


def row_hashes(matrix: Matrix) -> np.ndarray:
    """64 bits for each row, the same for its dense and its sparse form."""
    hashes = np.zeros(matrix.shape[0], dtype=np.uint64)
    for part in chunks(matrix.shape[0], _CELLS_AT_ONCE / values_per_row(matrix)):
        rows = tidy(matrix[part])
        sums = np.concatenate([np.zeros(1, dtype=np.uint64), np.cumsum(_cell_hashes(rows))])
        hashes[part] = np.diff(sums[rows.indptr])
    return hashes


def _cell_hashes(rows: Matrix) -> np.ndarray:
    """Of each stored cell's value and column."""
    values = pd.util.hash_array(np.where(np.isnan(rows.data), np.nan, rows.data))
    return pd.util.hash_array(values + rows.indices.astype(np.uint64))


def _near_misses(distinct: Matrix, hashes: np.ndarray) -> np.ndarray:
    """For each row, the number of columns in which another row differs from it, and in no other."""
    rows = np.repeat(np.arange(len(hashes)), np.diff(distinct.indptr))
    columns = distinct.indices
    without_cell = hashes[rows] - _cell_hashes(distinct)
    with_zero = pd.Index(hashes).get_indexer(without_cell)
    has_zero = with_zero >= 0
    has_other = pd.Index(without_cell + columns.astype(np.uint64)).duplicated(keep=False)
    own = has_zero | has_other
    misses = np.hstack([[rows[own], columns[own]], [with_zero[has_zero], columns[has_zero]]])
    return np.bincount(np.unique(misses, axis=1)[0], minlength=len(hashes))


def _surprise(distinct: Matrix) -> np.ndarray:
    """Each row's bits, if every column drew its value as often as the other rows hold it."""
    n_rows, n_columns = distinct.shape

    def bits(holders: np.ndarray) -> np.ndarray:
        return -np.log2((np.maximum(holders, 1) - 0.5) / (n_rows - 0.5))  # The row itself counts half.

    values = pd.factorize(_cell_hashes(distinct))[0]
    of_zero = bits(n_rows - np.bincount(distinct.indices, minlength=n_columns))
    beyond_zero = bits(np.bincount(values)[values]) - of_zero[distinct.indices]
    by_cell = sparse.csr_matrix((beyond_zero, distinct.indices, distinct.indptr), distinct.shape)
    return of_zero.sum() + by_cell @ np.ones(n_columns)
