"""The label correlations of the paper's Table 5 that need no network, and their common scale."""

import numpy as np
from scipy.special import rel_entr

from lcos_meka._utils.errors import ParameterError
from lcos_meka._utils.types import TableLike


def _joint_counts(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return a.T.astype(np.float64) @ b.astype(np.float64)


def cooccurrence(Y: np.ndarray) -> np.ndarray:
    """P(q | p) in row p, over the rows where q is known."""
    return _joint_counts(Y == 1, Y == 1) / np.maximum(_joint_counts(Y == 1, ~np.isnan(Y)), 1)


def mutual_information(Y: np.ndarray) -> np.ndarray:
    """Of each pair of labels, over the rows where both are known."""
    values = Y == 0, Y == 1
    joint = np.array([[_joint_counts(a, b) for b in values] for a in values])
    joint /= np.maximum(joint.sum(axis=(0, 1)), 1)
    return rel_entr(joint, joint.sum(axis=1, keepdims=True) * joint.sum(axis=0, keepdims=True)).sum(
        axis=(0, 1)
    )


def scaled_off_diagonal(matrix: np.ndarray) -> np.ndarray:
    """The off-diagonal entries scaled to [0, 1]; all 0 if they are equal."""
    off = ~np.eye(len(matrix), dtype=bool)
    if not off.any() or np.ptp(matrix[off]) <= 1e-12 * np.abs(matrix[off]).max():
        return np.zeros_like(matrix)
    return np.where(off, (matrix - matrix[off].min()) / np.ptp(matrix[off]), 0.0)


def as_given(given: TableLike, n_labels: int) -> np.ndarray:
    expected = f"LCOS's correlation must be a {n_labels} x {n_labels} array of finite numbers"
    try:
        matrix = np.array(given, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise ParameterError(f"{expected}: {error}.") from None
    if matrix.shape != (n_labels, n_labels) or not np.isfinite(matrix).all():
        raise ParameterError(f"{expected}, one row a label; got shape {matrix.shape}.")
    return matrix
