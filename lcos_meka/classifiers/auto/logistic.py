"""A logistic regression for each label."""

from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from lcos_meka._utils.state import named_alike
from lcos_meka._utils.threads import run_pieces
from lcos_meka.classifiers.auto.part import Examples, Part, column_spreads, has_both_values, label_shares
from lcos_meka.data.matrices import Matrix, dense

_C = 3.0
_PRIOR_ROWS = 10
# With this many columns for each row, the dual problem is solved twice as fast, to the same quality.
_WIDE = 5
_PRIMAL = {"dual": False, "tol": 0.01}
_DUAL = {"dual": True, "tol": 0.1}


class Logistic(Part):
    """A word is penalised less the more it changes a label's odds (after Wang and Manning's NBSVM, 2012)."""

    _kind = "logistic-part"
    _state = named_alike("coefficients", "intercepts")

    def fit(self, examples: Examples, rng: np.random.Generator) -> Self:
        points, Y, weights = examples
        shares = label_shares(Y, weights)
        self.coefficients = np.zeros((Y.shape[1], points.shape[1]), dtype=np.float32)
        self.intercepts = logit(shares)
        solver = _DUAL if points.shape[1] > _WIDE * len(Y) else _PRIMAL
        present = (points > 0).astype(float) if sparse.issparse(points) else None

        def fit_label(j: int) -> None:
            has, known_weights = Y[:, j] == 1, np.where(np.isnan(Y[:, j]), 0, weights)
            scaled, scales = points, np.ones(points.shape[1])
            if present is not None:
                scaled, scales = points.copy(), _odds_scales(present, has, known_weights, shares[j])
                scaled.data *= scales[scaled.indices]
            model = LogisticRegression(
                C=_C, solver="liblinear", intercept_scaling=3, random_state=0, **solver
            )
            model.fit(scaled, has, known_weights)
            self.coefficients[j], self.intercepts[j] = model.coef_[0] * scales, model.intercept_[0]

        run_pieces(fit_label, np.flatnonzero(has_both_values(Y)).tolist(), None)
        return self

    def logits(self, points: Matrix) -> np.ndarray:
        return dense(points @ self.coefficients.T) + self.intercepts

    def importances(self, points: Matrix) -> np.ndarray:
        """A word or category counts only where it speaks for the label, and a number either way."""
        is_number = dense(points.min(axis=0)).ravel() < 0
        effects = np.where(is_number, np.abs(self.coefficients), np.maximum(self.coefficients, 0))
        return effects * column_spreads(points)


def _odds_scales(present: Matrix, has: np.ndarray, weights: np.ndarray, share: float) -> np.ndarray:
    """For each column, with a mean square of 1 over the cells that are present."""
    rows, hits = weights @ present, (weights * has) @ present
    changes = np.abs(logit((hits + _PRIOR_ROWS * share) / (rows + _PRIOR_ROWS)) - logit(share)) + 1e-9
    return np.sqrt(changes / np.average(changes, weights=rows + 1e-9))
