"""From the parts' logits to calibrated probabilities, learned from held-out logits in two stages."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from scipy import sparse
from scipy.special import expit, logit
from scipy.stats import rankdata
from sklearn.linear_model import LogisticRegression

from lcos_meka._utils.state import Stored, named_alike
from lcos_meka._utils.threads import run_pieces
from lcos_meka.classifiers.auto.part import has_both_values, label_shares
from lcos_meka.data.folds import Split

_RELATED_LABELS = 10
# Standard deviations of the second stage's priors.
_SLOPE_PRIOR = 3.0
_PART_PRIOR = 0.15
_RELATED_PRIOR = 0.12
_ANCHOR_POSITIVES = 1.0
_LEAST_SLOPE = 0.1
_LEAST_PART_WEIGHT = 0.01
_LEAST_INTEREST = 0.02
_MOST_CELLS = 100_000
_MOST_ROWS = 3000
_CERTAIN = 16.0


class SharedBlend(Stored):
    """The first stage: one weight for each part, learned over all labels, so that rare ones borrow it.

    `logits` is always an array of parts x rows x labels. Those of the `rough` parts are calibrated first.
    """

    _kind = "shared-blend"
    _state = named_alike("slopes", "offsets", "part_weights", "intercepts")

    def __init__(self, logits: np.ndarray, Y: np.ndarray, weights: np.ndarray, rough: Sequence[bool]) -> None:
        priors = logit(label_shares(Y, weights))
        learnable = has_both_values(Y)
        self.slopes = np.ones((len(logits), 1, Y.shape[1])) * learnable
        self.offsets = -priors * self.slopes
        for part, j in product(np.flatnonzero(rough), np.flatnonzero(learnable)):
            known = ~np.isnan(Y[:, j])
            slope, intercept = _sigmoid(logits[part, known, j], Y[known, j], weights[known], priors[j])
            self.slopes[part, 0, j] = slope
            self.offsets[part, 0, j] = intercept - priors[j]
        self.part_weights = np.full(len(logits), 1 / len(logits))
        self.intercepts = priors
        if learnable.any():
            self._weigh_parts(logits, Y, weights)

    def _weigh_parts(self, logits: np.ndarray, Y: np.ndarray, weights: np.ndarray) -> None:
        """By one regression over all known cells. Parts that would weigh less than nothing are dropped."""
        shares = label_shares(Y, weights)
        priors = logit(shares)
        learnable = has_both_values(Y)
        rows, labels = np.nonzero(~np.isnan(Y) & learnable)
        evidence = self.evidence(logits)[:, rows, labels].T
        anchor = priors[labels] + evidence.mean(axis=1)
        cell_weights = weights[rows] * np.sqrt(shares.mean() / shares[labels])
        kept = list(range(len(logits)))
        while True:
            columns = np.column_stack([evidence[:, kept], priors[labels] * _SLOPE_PRIOR])
            found, constant = _anchored_fit(columns, Y[rows, labels], cell_weights, anchor, _MOST_CELLS)
            part_weights = found[:-1]
            if part_weights.min() >= 0 or len(kept) == 1:
                break
            del kept[part_weights.argmin()]
        self.part_weights[:] = 0
        self.part_weights[kept] = np.maximum(part_weights, _LEAST_PART_WEIGHT)
        self.intercepts = np.where(learnable, priors * _SLOPE_PRIOR * found[-1] + constant, priors)

    def evidence(self, logits: np.ndarray) -> np.ndarray:
        """How far each part's calibrated logit is from the label's prior."""
        return self.slopes * logits + self.offsets

    def blended(self, logits: np.ndarray) -> np.ndarray:
        return np.tensordot(self.part_weights, self.evidence(logits), axes=1) + self.intercepts

    def dissent(self, logits: np.ndarray) -> np.ndarray:
        """How far each part is from the blend."""
        return self.evidence(logits) + self.intercepts - self.blended(logits)


class LabelBlend(Stored):
    """The second stage: each label's own calibration and part weights, and what related labels say of it.

    It is penalised strongly, so a label leaves the first stage only as far as its own rows justify.
    """

    _kind = "label-blend"
    _state = named_alike("shared", "slopes", "part_weights", "related", "intercepts")

    def __init__(self, shared: SharedBlend, logits: np.ndarray, Y: np.ndarray, weights: np.ndarray) -> None:
        count = Y.shape[1]
        self.shared = shared
        self.slopes = np.ones(count)
        self.intercepts = np.zeros(count)
        self.part_weights = np.zeros((len(logits), count))
        related = np.zeros((count, count))
        priors = logit(label_shares(Y, weights))
        first = shared.blended(logits)
        dissent = shared.dissent(logits)
        closest = _most_correlated(Y)
        signals = _signals(first)
        signal_scales = _RELATED_PRIOR / np.maximum(signals.std(axis=0), 0.01)

        def fit_label(j: int) -> None:
            known = ~np.isnan(Y[:, j])
            others = closest[j]
            own = first[known, j]
            columns = np.column_stack([own, dissent[:, known, j].T, signals[:, others][known]])
            scales = np.concatenate(
                [[_SLOPE_PRIOR], np.full(len(logits), _PART_PRIOR), signal_scales[others]]
            )
            found, self.intercepts[j] = _anchored_fit(
                columns * scales, Y[known, j], weights[known], own, _MOST_ROWS
            )
            slope, *rest = found * scales
            if slope < _LEAST_SLOPE:  # Scores that seem wrong way round have only met noise.
                self.slopes[j] = _LEAST_SLOPE
                self.intercepts[j] = priors[j] - _LEAST_SLOPE * own.mean()
                return
            self.slopes[j] = slope
            self.part_weights[:, j] = rest[: len(logits)]
            related[others, j] = rest[len(logits) :]

        run_pieces(fit_label, np.flatnonzero(has_both_values(Y)).tolist(), None)
        self.related = sparse.csr_matrix(related)

    def probabilities(self, logits: np.ndarray) -> np.ndarray:
        first = self.shared.blended(logits)
        own = self.slopes * first + np.sum(self.part_weights[:, None] * self.shared.dissent(logits), axis=0)
        return expit(np.clip(own + _signals(first) @ self.related + self.intercepts, -_CERTAIN, _CERTAIN))


def held_out_probabilities(
    final: LabelBlend, logits: np.ndarray, Y: np.ndarray, weights: np.ndarray, folds: Sequence[Split]
) -> np.ndarray:
    """Ranked by second stages that did not see the rows either, on the scale of the `final` one.

    Each second stage has a scale of its own, and a threshold must cut off the same share of rows in both.
    """
    ranked = np.empty(Y.shape)
    for training, held_out in folds:
        blend = LabelBlend(final.shared, logits[:, training], Y[training], weights[training])
        ranked[held_out] = blend.probabilities(logits[:, held_out])
    scale = np.sort(final.probabilities(logits), axis=0)
    return np.take_along_axis(scale, rankdata(ranked, axis=0).astype(int) - 1, axis=0)


def _sigmoid(logits: np.ndarray, truth: np.ndarray, weights: np.ndarray, prior: float) -> tuple[float, float]:
    """A slope that is never negative, since a part that seems wrong way round has only met noise."""
    (slope,), intercept = _anchored_fit(logits[:, None] * _SLOPE_PRIOR, truth, weights, logits, _MOST_ROWS)
    if slope * _SLOPE_PRIOR < _LEAST_SLOPE:
        return _LEAST_SLOPE, prior - _LEAST_SLOPE * logits.mean()
    return slope * _SLOPE_PRIOR, intercept


def _signals(first: np.ndarray) -> np.ndarray:
    return np.sqrt(expit(first))


def _most_correlated(Y: np.ndarray) -> np.ndarray:
    """For each label, the others whose true values correlate most with its own, in either direction."""
    centred = np.nan_to_num(Y - label_shares(Y, np.ones(len(Y))))
    centred /= np.maximum(np.linalg.norm(centred, axis=0), 1e-9)
    strength = np.abs(centred.T @ centred)
    np.fill_diagonal(strength, -1)
    return np.argsort(-strength, axis=1, kind="stable")[:, : min(_RELATED_LABELS, Y.shape[1] - 1)]


def _anchored_fit(
    columns: np.ndarray, truth: np.ndarray, weights: np.ndarray, anchor: np.ndarray, most: int
) -> tuple[np.ndarray, float]:
    """A logistic regression that, where the rows say little, reproduces the `anchor` logits.

    The anchor's own probabilities are mixed into the truth with the weight of a few positive rows.
    Beyond `most` rows, the negatives that the anchor finds easy are thinned, and the rest weigh more.
    """
    pull = _ANCHOR_POSITIVES / min(truth.sum(), len(truth) - truth.sum())
    expected = expit(anchor)
    chance = _chance_to_stay(truth, expected, most)
    kept = np.random.default_rng(0).random(len(truth)) < chance
    positive = weights * (truth + pull * expected) / chance
    negative = weights * (1 - truth + pull * (1 - expected)) / chance
    centre = columns.mean(axis=0)
    centred = columns[kept] - centre
    # Each row stands twice, as a positive and as a negative.
    model = LogisticRegression(solver="newton-cholesky").fit(
        np.vstack([centred, centred]),
        np.repeat([1, 0], len(centred)),
        np.concatenate([positive[kept], negative[kept]]),
    )
    return model.coef_[0], model.intercept_[0] - centre @ model.coef_[0]


def _chance_to_stay(truth: np.ndarray, expected: np.ndarray, most: int) -> np.ndarray:
    if len(truth) <= most:
        return np.ones(len(truth))
    interest = np.abs(truth - expected) + expected * (1 - expected) + _LEAST_INTEREST
    return np.minimum(interest * most / interest.sum(), 1)
