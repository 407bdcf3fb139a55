"""The Gaussian kernel, from one matrix product in the precision of the points."""

import numpy as np
from scipy import sparse

from lcos_meka.data.matrices import Matrix, dense, squared_norms

_MOST_DENSE_COLUMNS = 1000


def gaussian_kernel(points: Matrix, centres: Matrix, gamma: float) -> np.ndarray:
    """exp(-gamma |point - centre|^2), as points x centres."""
    result = _products(points, centres)
    result *= 2 * gamma
    result -= (gamma * squared_norms(points)).astype(result.dtype)[:, None]
    result -= (gamma * squared_norms(centres)).astype(result.dtype)
    return np.exp(result, out=result)


def _products(points: Matrix, centres: Matrix) -> np.ndarray:
    """The fullest columns of sparse points go through the much faster dense product."""
    if not sparse.issparse(points):
        return points @ centres.T
    order = np.argsort(-centres.getnnz(axis=0), kind="stable")
    full = order[:_MOST_DENSE_COLUMNS]
    rest = order[_MOST_DENSE_COLUMNS:]
    left = dense(points[:, full])
    result = left @ (left if points is centres else dense(centres[:, full])).T  # Its own takes half the time.
    if len(rest):
        result += dense(points[:, rest] @ centres[:, rest].T)
    return result
