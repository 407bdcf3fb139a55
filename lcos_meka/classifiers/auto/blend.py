"""From the parts' logits to calibrated probabilities, learned from held-out logits in two stages."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from scipy import sparse
from scipy.special import expit, logit
from scipy.stats import rankdata

from lcos_meka._utils.state import Stored, named_alike
from lcos_meka._utils.threads import run_pieces
from lcos_meka.classifiers.auto.newton import narrow_regression, sigmoid
from lcos_meka.classifiers.auto.part import label_shares
from lcos_meka.classifiers.held_out import out_of_fold
from lcos_meka.data.matrices import in_blocks
from lcos_meka.data.measures import has_both_values
from lcos_meka.folds.splitting import Split

_RELATED_LABELS = 10  # Hearing all labels would give a rare one more weights to fit than it has rows.
# Standard deviations of the second stage's priors.
_SLOPE_PRIOR = 3.0
_PART_PRIOR = 0.15
_RELATED_PRIOR = 0.12
_ANCHOR_POSITIVES = 1.0  # The pull toward the first stage weighs as much as this many positive rows.
_LEAST_SLOPE = 0.1  # Above 0, so that calibration never turns a label's ranking round.
_LEAST_PART_WEIGHT = 0.01
_LEAST_INTEREST = 0.02  # So that even an easy negative has some chance to stay when rows are thinned.
# These regressions have only a few weights, so a weighted sample fits them as well as all rows.
_MOST_CELLS = 100_000
_MOST_NEGATIVES_LOOKED_AT = 2_000_000
_MOST_ROWS = 3000
_CERTAIN = 16.0  # A larger logit would round to a probability of exactly 1 in single precision.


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
            slope, intercept = _calibration(logits[part, known, j], Y[known, j], weights[known], priors[j])
            self.slopes[part, 0, j] = slope
            self.offsets[part, 0, j] = intercept - priors[j]
        self.part_weights = np.full(len(logits), 1 / len(logits))
        self.intercepts = priors
        if learnable.any():
            self._weigh_parts(logits, Y, weights)

    def _weigh_parts(self, logits: np.ndarray, Y: np.ndarray, weights: np.ndarray) -> None:
        """By one regression over the known cells. Parts that would weigh less than nothing are dropped."""
        shares = label_shares(Y, weights)
        priors = logit(shares)
        learnable = has_both_values(Y)
        negatives = (Y == 0) & learnable
        looked_at = min(_MOST_NEGATIVES_LOOKED_AT / np.count_nonzero(negatives), 1)
        negatives &= np.random.default_rng(1).random(Y.shape, np.float32) < looked_at
        rows, labels = np.nonzero(negatives | ((Y == 1) & learnable))
        truth = Y[rows, labels]
        evidence = (self.slopes[:, 0, labels] * logits[:, rows, labels] + self.offsets[:, 0, labels]).T
        anchor = priors[labels] + evidence.mean(axis=1)
        cell_weights = weights[rows] * np.sqrt(shares.mean() / shares[labels])
        cell_weights[truth == 0] /= looked_at
        kept = list(range(len(logits)))
        while True:
            columns = np.column_stack([evidence[:, kept], priors[labels] * _SLOPE_PRIOR])
            found, constant = _anchored_fit(columns, truth, cell_weights, anchor, _MOST_CELLS)
            part_weights = found[:-1]
            if part_weights.min() >= 0 or len(kept) == 1:
                break
            del kept[part_weights.argmin()]
        self.part_weights[:] = 0
        self.part_weights[kept] = np.maximum(part_weights, _LEAST_PART_WEIGHT)
        self.intercepts = np.where(learnable, priors * _SLOPE_PRIOR * found[-1] + constant, priors)

    def added_by(self, part: int, logits: np.ndarray) -> np.ndarray:
        """What one part adds to the blend."""
        return self.part_weights[part] * self.evidence(part, logits)

    def without(self, part: int, blended: np.ndarray, logits: np.ndarray) -> np.ndarray:
        return in_blocks(
            lambda rows: blended[rows] - self.added_by(part, logits[:, rows]), blended.shape, np.float32
        )

    def evidence(self, part: int, logits: np.ndarray) -> np.ndarray:
        """How far a part's calibrated logits are from the labels' priors."""
        return self.slopes[part] * logits[part] + self.offsets[part]

    def blended(self, logits: np.ndarray) -> np.ndarray:
        def of_rows(rows: slice) -> np.ndarray:
            return sum((self.added_by(part, logits[:, rows]) for part in range(len(logits))), self.intercepts)

        return in_blocks(of_rows, logits.shape[1:], logits.dtype.type)

    def dissent(self, logits: np.ndarray, blended: np.ndarray, labels: slice = slice(None)) -> np.ndarray:
        """How far each part is from the blend. Both arguments are of these labels alone."""
        evidence = self.slopes[..., labels] * logits + self.offsets[..., labels]
        return evidence + self.intercepts[labels] - blended


class LabelBlend(Stored):
    """The second stage: each label's own calibration and part weights, and what related labels say of it.

    It is penalised strongly, so a label leaves the first stage only as far as its own rows justify.
    Rows of weight 0 take no part.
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
        rows = np.flatnonzero(weights)
        closest = _most_correlated(Y, rows)
        signals = in_blocks(lambda labels: _signals(first[rows, labels]).T, (count, len(rows)), np.float32)
        signal_scales = _RELATED_PRIOR / np.maximum([signal.std() for signal in signals], 0.01)

        def fit_label(j: int) -> None:
            truth = Y[rows, j]
            if not has_both_values(truth):
                return
            is_known = ~np.isnan(truth)
            label = slice(j, j + 1)
            others = closest[j]
            known = rows[is_known]
            own = first[known, j]
            dissent = shared.dissent(logits[:, known, label], own[:, None], label)[..., 0]
            columns = np.vstack([own, dissent, signals[others][:, is_known]]).T
            scales = np.array([_SLOPE_PRIOR, *[_PART_PRIOR] * len(logits), *signal_scales[others]])
            found, self.intercepts[j] = _anchored_fit(
                columns * scales, truth[is_known], weights[known], own, _MOST_ROWS
            )
            slope, *rest = found * scales
            if slope < _LEAST_SLOPE:  # Scores that seem wrong way round have only met noise.
                self.slopes[j] = _LEAST_SLOPE
                self.intercepts[j] = priors[j] - _LEAST_SLOPE * own.mean()
                return
            self.slopes[j] = slope
            self.part_weights[:, j] = rest[: len(logits)]
            related[others, j] = rest[len(logits) :]

        run_pieces(fit_label, range(count), None)
        self.related = sparse.csr_matrix(related)

    def probabilities(self, logits: np.ndarray) -> np.ndarray:
        return in_blocks(lambda rows: self._probabilities(logits[:, rows]), logits.shape[1:])

    def _probabilities(self, logits: np.ndarray) -> np.ndarray:
        first = self.shared.blended(logits)
        dissent = self.shared.dissent(logits, first)
        own = self.slopes * first + np.sum(self.part_weights[:, None] * dissent, axis=0)
        return expit(np.clip(own + _signals(first) @ self.related + self.intercepts, -_CERTAIN, _CERTAIN))


def held_out_probabilities(
    final: LabelBlend, logits: np.ndarray, Y: np.ndarray, weights: np.ndarray, folds: Sequence[Split]
) -> np.ndarray:
    """Ranked by second stages that did not see the rows either, on the scale of the `final` one.

    Each second stage has a scale of its own, and a threshold must cut off the same share of rows in both.
    """

    def score(fold: Split) -> np.ndarray:
        blend = LabelBlend(final.shared, logits, Y, weights * ~np.isin(np.arange(len(Y)), fold[1]))
        return blend.probabilities(logits[:, fold[1]])

    ranked = out_of_fold(folds, score, "Cross-validating the blend")
    for of_label, scale in zip(ranked.T, final.probabilities(logits).T, strict=True):
        of_label[:] = np.sort(scale)[rankdata(of_label).astype(int) - 1]
    return ranked


def _calibration(
    logits: np.ndarray, truth: np.ndarray, weights: np.ndarray, prior: float
) -> tuple[float, float]:
    """A slope that is never negative, since a part that seems wrong way round has only met noise."""
    (slope,), intercept = _anchored_fit(logits[:, None] * _SLOPE_PRIOR, truth, weights, logits, _MOST_ROWS)
    if slope * _SLOPE_PRIOR < _LEAST_SLOPE:
        return _LEAST_SLOPE, prior - _LEAST_SLOPE * logits.mean()
    return slope * _SLOPE_PRIOR, intercept


def _signals(first: np.ndarray) -> np.ndarray:
    return np.sqrt(sigmoid(first))


def _most_correlated(Y: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """For each label, the others whose true values correlate most with its own, in either direction."""
    shares = label_shares(Y, np.isin(np.arange(len(Y)), rows))
    centred = in_blocks(
        lambda some: np.nan_to_num(Y[rows[some]] - shares), (len(rows), len(shares)), np.float32
    )
    centred /= np.maximum(np.sqrt(np.einsum("ij,ij->j", centred, centred)), 1e-9)
    strength = np.abs(centred.T @ centred)
    np.fill_diagonal(strength, -1)
    return np.argsort(-strength, axis=1, kind="stable")[:, : min(_RELATED_LABELS, Y.shape[1] - 1)].copy()


def _anchored_fit(
    columns: np.ndarray, truth: np.ndarray, weights: np.ndarray, anchor: np.ndarray, most: int
) -> tuple[np.ndarray, float]:
    """A logistic regression that, where the rows say little, reproduces the `anchor` logits.

    The anchor's own probabilities are mixed into the truth with the weight of a few positive rows.
    Beyond `most` rows, the negatives that the anchor finds easy are thinned, and the rest weigh more.
    """
    pull = _ANCHOR_POSITIVES / min(truth.sum(), len(truth) - truth.sum())
    expected = sigmoid(anchor)
    chance = _chance_to_stay(truth, expected, most)
    kept = np.random.default_rng(0).random(len(truth)) < chance
    softened = (truth + pull * expected) / (1 + pull)
    centre = columns.mean(axis=0)
    found = narrow_regression(columns[kept] - centre, softened[kept], (weights * (1 + pull) / chance)[kept])
    return found[:-1], found[-1] - centre @ found[:-1]


def _chance_to_stay(truth: np.ndarray, expected: np.ndarray, most: int) -> np.ndarray:
    if len(truth) <= most:
        return np.ones(len(truth))
    interest = np.abs(truth - expected) + expected * (1 - expected) + _LEAST_INTEREST
    return np.minimum(interest * most / interest.sum(), 1)
