"""Kernel ridge regression, in which one solve serves all labels."""

from typing import Self

import numpy as np
from scipy import linalg, sparse
from scipy.special import logit

from lcos_meka._utils.state import named_alike
from lcos_meka.classifiers.auto.part import Examples, Part, column_spreads, label_shares
from lcos_meka.data.matrices import Matrix, chunks
from lcos_meka.neighbors.kernel import gaussian_kernel

MOST_ROWS = 6000  # The solve is cubic in the rows. With half as many, the larger text sets lose macro-F1.
GAMMA = 0.7  # For points whose total variance is 1.
_ALPHA = 1.0  # The ridge penalty, as in scikit-learn's KernelRidge.
_HEAVIEST = 1000  # Two equal rows that weigh more could make the kernel singular in single precision.
# Well below 1, so that a column that matters only together with others keeps some weight.
_RELEVANCE_POWER = 0.3
_LABELS_AT_ONCE = 64


class Kernel(Part):
    """A Gaussian kernel, in which a column counts more the more it correlates with the labels.

    The cost is cubic, so it learns from at most `most_rows` rows, and prefers those with rare labels.
    It predicts from those rows, so it serves in the folds, and a `FourierKernel` in the model.
    """

    _kind = "kernel-part"
    _state = named_alike("scales", "centres", "coefficients", "shares")

    def __init__(self, most_rows: int = MOST_ROWS) -> None:
        self.most_rows = most_rows

    def fit(self, examples: Examples, rng: np.random.Generator) -> Self:
        self.scales = _column_scales(examples)
        patterns, pattern_of = _known_patterns(examples.Y)
        rows = _chosen_rows(examples, max(int(self.most_rows / len(patterns) ** (1 / 3)), 1), rng)
        points, Y, weights = (part[rows] for part in examples)
        self.centres = self._scaled(points).astype(np.float32)
        self.shares = label_shares(Y, weights)
        kernel = gaussian_kernel(self.centres, self.centres, GAMMA)
        residuals = (Y - self.shares).astype(np.float32)
        self.coefficients = np.zeros(Y.shape, dtype=np.float32)
        for number, pattern in enumerate(patterns):
            known = pattern[rows]
            if known.any():
                cells = np.ix_(known, pattern_of == number)
                among = kernel if len(patterns) == 1 and known.all() else kernel[np.ix_(known, known)]
                self.coefficients[cells] = _ridge(among, residuals[cells], weights[known])
        return self

    def logits(self, points: Matrix) -> np.ndarray:
        # In double precision, so that a row's result does not depend on the rows beside it.
        scaled = self._scaled(points)
        centres = self.centres.astype(np.float64)
        pieces = chunks(points.shape[0], 2**23 / centres.shape[0])
        sums = np.vstack(
            [gaussian_kernel(scaled[piece], centres, GAMMA) @ self.coefficients for piece in pieces]
        )
        return as_logits(sums + self.shares, self.shares)

    def _scaled(self, points: Matrix) -> Matrix:
        if sparse.issparse(points):
            return (points @ sparse.diags(self.scales)).tocsr()
        return points * self.scales


def as_logits(estimates: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """By the line that is exact at each label's share and at one half."""
    gaps = np.where(np.abs(shares - 0.5) < 1e-6, 1e-6, shares - 0.5)
    return (estimates - 0.5) * logit(0.5 + gaps) / gaps


def _ridge(kernel: np.ndarray, residuals: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The dual coefficients. The kernel is used up."""
    kernel[np.diag_indices_from(kernel)] += _ALPHA / weights.clip(1e-9, _HEAVIEST)
    factor = linalg.cho_factor(kernel.T, lower=True, overwrite_a=True, check_finite=False)
    return linalg.cho_solve(factor, residuals, check_finite=False)


def _column_scales(examples: Examples) -> np.ndarray:
    """They give the points a total variance of 1."""
    points, Y, weights = examples
    shares = label_shares(Y, weights)
    spreads = column_spreads(points)
    relevance = np.zeros(points.shape[1])
    for labels in chunks(Y.shape[1], _LABELS_AT_ONCE):
        centred = np.nan_to_num(Y[:, labels] - shares[labels]) * weights[:, None]
        centred -= centred.mean(axis=0)
        covariances = points.T @ (centred / np.maximum(centred.std(axis=0), 1e-9)) / len(Y)
        relevance += np.sum(covariances**2, axis=1) / Y.shape[1]
    relevance /= np.maximum(spreads, 1e-9) ** 2
    scales = np.where(spreads > 1e-9, (relevance + 1e-9) ** _RELEVANCE_POWER, 0)
    return scales / max(float(np.linalg.norm(scales * spreads)), 1e-9)


def _known_patterns(Y: np.ndarray) -> tuple[list[np.ndarray], np.ndarray]:
    """The distinct masks of known rows, and each label's number among them."""
    numbers: dict[bytes, int] = {}
    pattern_of = np.array([numbers.setdefault(known.tobytes(), len(numbers)) for known in ~np.isnan(Y.T)])
    return [np.frombuffer(known, dtype=bool) for known in numbers], pattern_of


def _chosen_rows(examples: Examples, most: int, rng: np.random.Generator) -> np.ndarray:
    has = examples.Y == 1
    if len(has) <= most:
        return np.arange(len(has))
    merit = sparse.csr_matrix(has) @ (1 / np.maximum(has.sum(axis=0), 1)) + has.shape[1] / len(has)
    return np.sort(rng.choice(len(has), most, replace=False, p=merit / merit.sum()))
