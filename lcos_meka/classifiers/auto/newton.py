"""Logistic regressions by Newton's method, for where a library would be called thousands of times."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from lcos_meka.data.matrices import Matrix

# These three only guard against a loop without end.
_MOST_STEPS = 50
_MOST_HALVINGS = 30
_MOST_CONJUGATE_STEPS = 50
_SHARE_LEFT_UNSOLVED = 0.2  # A Newton step need not be exact, since the next one corrects it.
# A step is too long if it ends uphill by more than this share of the slope with which it began downhill.
_OVERSHOOT = 0.1
# The intercept is a constant column, as in liblinear. A larger one is penalised less.
_INTERCEPT_SCALE = 3.0
_TOLERANCE = 0.003


def narrow_regression(columns: np.ndarray, truth: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The coefficients of a few columns, each with a standard normal prior, and then a free intercept.

    The truth may lie between 0 and 1.
    """
    columns = np.column_stack([columns, np.ones(len(columns))])
    penalties = np.append(np.ones(columns.shape[1] - 1), 1e-9)
    share = np.average(truth, weights=weights).clip(1e-9, 1 - 1e-9)
    found = np.append(np.zeros(columns.shape[1] - 1), np.log(share / (1 - share)))

    def slopes_at(point: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        expected = sigmoid(columns @ point)
        return (weights * (expected - truth)) @ columns + penalties * point, expected

    gradient, expected = slopes_at(found)
    for _ in range(_MOST_STEPS):
        curvature = (columns.T * (weights * expected * (1 - expected))) @ columns + np.diag(penalties)
        step = -np.linalg.solve(curvature, gradient)
        descent = -gradient @ step
        if descent < 1e-5:
            return found + step
        for _ in range(_MOST_HALVINGS):
            gradient, expected = slopes_at(found + step)
            if gradient @ step <= _OVERSHOOT * descent:
                break
            step = step / 2
            descent = descent / 2
        found += step
    return found


class Design(NamedTuple):
    """Points in single precision, with a last column for the intercept."""

    rows: Matrix
    columns: Matrix
    """The same, transposed."""

    @classmethod
    def of(cls, points: Matrix) -> "Design":
        constant = np.full((points.shape[0], 1), _INTERCEPT_SCALE)
        if sparse.issparse(points):
            rows = sparse.hstack([points, constant], format="csr", dtype=np.float32)
        else:
            rows = np.hstack([points, constant], dtype=np.float32)
        return cls(rows, rows.T)


def wide_regressions(
    design: Design, has: np.ndarray, weights: np.ndarray, priors: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The coefficients and intercepts of several labels, which share each pass over the points.

    `has` and `weights` are rows x labels, and `priors` the standard deviations of columns x labels. The
    problem is liblinear's (Fan and others, 2008), and as there a rarer label is solved more finely.
    """
    priors = np.vstack([priors, np.ones(has.shape[1])], dtype=np.float32)
    weights = weights.astype(np.float32)
    truth = has.astype(np.float32)
    shares = _dots(weights, truth) / weights.sum(axis=0)
    at_zero = priors * (design.columns @ (weights * (0.5 - truth)))
    enough = (_TOLERANCE * np.minimum(shares, 1 - shares)) ** 2 * _dots(at_zero, at_zero)

    found = np.zeros_like(priors)
    found[-1] = np.log(shares.clip(1e-6) / (1 - shares).clip(1e-6)) / _INTERCEPT_SCALE
    logits = design.rows @ (priors * found)
    expected = sigmoid(logits)
    for _ in range(_MOST_STEPS):
        gradient = found + priors * (design.columns @ (weights * (expected - truth)))
        gradient *= _dots(gradient, gradient) > enough
        if not gradient.any():
            break
        step, change = _newton_step(design, priors, weights * expected * (1 - expected), gradient)
        descent = -_dots(gradient, step)
        lengths = np.ones_like(shares)
        for _ in range(_MOST_HALVINGS):
            expected = sigmoid(logits + lengths * change)
            slopes = _dots(found + lengths * step, step) + _dots(weights * (expected - truth), change)
            too_long = slopes > _OVERSHOOT * descent
            if not too_long.any():
                break
            lengths[too_long] /= 2
        found += lengths * step
        logits += lengths * change
    found *= priors
    return found[:-1], found[-1] * _INTERCEPT_SCALE


def _newton_step(
    design: Design, priors: np.ndarray, curvatures: np.ndarray, gradient: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """By conjugate gradients: the step, and what it adds to the logits. A label that is done stands still."""
    step = np.zeros_like(gradient)
    change = np.zeros_like(curvatures)
    residual = -gradient
    direction = -gradient
    left = _dots(residual, residual)
    enough = _SHARE_LEFT_UNSOLVED**2 * left
    for _ in range(_MOST_CONJUGATE_STEPS):
        is_open = left > enough
        if not is_open.any():
            break
        moved = design.rows @ (priors * direction)
        bent = direction + priors * (design.columns @ (curvatures * moved))
        lengths = _ratio(left, _dots(direction, bent), is_open)
        step += lengths * direction
        change += lengths * moved
        residual -= lengths * bent
        before = left
        left = _dots(residual, residual)
        direction *= _ratio(left, before, is_open)
        direction += residual
    return step, change


def sigmoid(logits: np.ndarray) -> np.ndarray:
    """Written out, it is several times as fast as scipy.special.expit."""
    return 1 / (1 + np.exp(-logits.clip(-60)))


def _dots(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->j", left, right)


def _ratio(above: np.ndarray, below: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    return np.divide(above, below, out=np.zeros_like(above), where=wanted)
