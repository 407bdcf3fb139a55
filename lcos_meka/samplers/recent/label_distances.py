"""A distance for each label, from a sparse linear model of all labels."""

import numpy as np
from scipy.special import softmax

from lcos_meka._utils.errors import TooLargeError
from lcos_meka._utils.resources import free_memory
from lcos_meka.data.matrices import Matrix, dense

_RIDGE = 0.001
_MOST_STEPS = 100
_SETTLED = 0.01
_SQUARE_ARRAYS = 3  # How many it holds at once, for the check that they fit in memory.


def label_cosines(Y: np.ndarray) -> np.ndarray:
    """Of each pair of label columns; 0 for a label that no row has."""
    unit = Y / np.maximum(np.linalg.norm(Y, axis=0), 1)
    return unit.T @ unit


def column_weights(X: Matrix, Y: np.ndarray, alpha: float, beta: float) -> np.ndarray:
    """Columns x labels: what each squared difference weighs in each label's distance."""
    return softmax(np.abs(coefficients(X, Y, alpha, beta)), axis=0)


def coefficients(X: Matrix, Y: np.ndarray, alpha: float, beta: float) -> np.ndarray:
    """By accelerated proximal gradient. `alpha` ties related labels' outputs, and `beta` zeroes columns."""
    _check_room(min(X.shape))
    is_wide = X.shape[1] > X.shape[0]
    cosines = label_cosines(Y)
    laplacian = np.diag(cosines.sum(axis=1)) - cosines
    gram = dense(X @ X.T if is_wide else X.T @ X)  # Both have one norm, and the smaller serves.
    targets = X.T @ Y
    lipschitz = 2 * np.linalg.norm(gram) * np.sqrt(1 + (alpha * np.linalg.norm(laplacian)) ** 2)
    ridged = gram + _RIDGE * np.eye(len(gram))
    W = X.T @ np.linalg.solve(ridged, Y) if is_wide else np.linalg.solve(ridged, targets)
    if not lipschitz:
        return W

    previous = W
    t = t_before = 1.0
    loss_before = 0.0
    for _ in range(_MOST_STEPS):
        ahead = W + (W - previous) * (t_before - 1) / t
        products = X.T @ (X @ ahead) if is_wide else gram @ ahead
        moved = ahead - (products - targets + alpha * products @ laplacian) / lipschitz
        previous = W
        W = np.sign(moved) * np.maximum(np.abs(moved) - beta / lipschitz, 0)
        t_before = t
        t = (1 + np.sqrt(4 * t**2 + 1)) / 2
        outputs = X @ W
        unlike = np.sum((outputs @ laplacian) * outputs)
        loss = np.sum((outputs - Y) ** 2) + alpha * unlike + beta * np.count_nonzero(W)
        if abs(loss - loss_before) <= _SETTLED:
            break
        loss_before = loss
    return W


def _check_room(size: int) -> None:
    needed = _SQUARE_ARRAYS * 8 * size**2
    if needed > free_memory():
        raise TooLargeError(
            f"LSDMLO needs about {needed / 1e9:,.1f} GB of memory for {size:,} rows and features. "
            "Select fewer, or use another sampler."
        )
