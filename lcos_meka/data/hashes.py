"""A number by which a row is known again."""

import numpy as np
import pandas as pd

from lcos_meka.data.matrices import Matrix, chunks, tidy, values_per_row

_CELLS_AT_ONCE = 2**22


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
