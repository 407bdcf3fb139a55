"""A logistic regression for each label."""

from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import logit

from lcos_meka._utils.state import named_alike
from lcos_meka._utils.threads import even_chunks, run_pieces
from lcos_meka.classifiers.auto.newton import Design, wide_regressions
from lcos_meka.classifiers.auto.part import Examples, Part, column_spreads, label_shares
from lcos_meka.data.matrices import Matrix, dense
from lcos_meka.data.measures import has_both_values

_C = 3.0  # The inverse of the penalty, as in liblinear.
# A word's odds are drawn toward the label's as if by this many rows, so that a rare word says little.
_PRIOR_ROWS = 10
_LABELS_AT_ONCE = 32  # They share each pass over the rows.


class Logistic(Part):
    """A word is penalised less the more it changes a label's odds (after Wang and Manning's NBSVM, 2012)."""

    _kind = "logistic-part"
    _state = named_alike("coefficients", "intercepts")

    def fit(self, examples: Examples, rng: np.random.Generator) -> Self:
        points, Y, weights = examples
        shares = label_shares(Y, weights)
        self.coefficients = np.zeros((Y.shape[1], points.shape[1]), dtype=np.float32)
        self.intercepts = logit(shares)
        design = Design.of(points)
        labels = np.flatnonzero(has_both_values(Y))
        present = (points > 0).astype(float) if sparse.issparse(points) else None

        def fit_labels(piece: slice) -> None:
            own = labels[piece]
            truth = Y.take(own, axis=1)
            has = truth == 1
            known_weights = np.where(np.isnan(truth), 0, weights[:, None])
            scales = np.ones((points.shape[1], len(own)))
            if present is not None:
                scales = _odds_scales(present, has, known_weights, shares[own])
            coefficients, self.intercepts[own] = wide_regressions(design, has, _C * known_weights, scales)
            self.coefficients[own] = coefficients.T

        run_pieces(fit_labels, even_chunks(len(labels), _LABELS_AT_ONCE), None)
        return self

    def logits(self, points: Matrix) -> np.ndarray:
        return dense(points @ self.coefficients.T) + self.intercepts

    def importances(self, points: Matrix) -> np.ndarray:
        """A word or category counts only where it speaks for the label, and a number either way."""
        is_number = dense(points.min(axis=0)).ravel() < 0
        effects = np.where(is_number, np.abs(self.coefficients), np.maximum(self.coefficients, 0))
        return effects * column_spreads(points).astype(np.float32)


def _odds_scales(present: Matrix, has: np.ndarray, weights: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """For each column and label, with a mean square of 1 over the cells that are present."""
    rows = present.T @ weights
    hits = present.T @ (weights * has)
    changes = np.abs(logit((hits + _PRIOR_ROWS * shares) / (rows + _PRIOR_ROWS)) - logit(shares)) + 1e-9
    return np.sqrt(changes / np.average(changes, axis=0, weights=rows + 1e-9))
