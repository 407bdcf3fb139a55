"""Each label's threshold for given scores."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata
from sklearn.linear_model import LogisticRegression

from lcos_meka._utils.parameters import one_of
from lcos_meka.data.matrices import in_blocks

OBJECTIVE = one_of("macro_f1", "micro_f1", "hamming_loss")
NEVER = 2.0**20  # A threshold above every score. Unlike infinity, it can be stored as JSON.
# A rare label's F1 jumps about as its threshold moves. Counting probabilities beside the truth smooths it.
_TRUST_IN_PROBABILITIES = 0.75
# Without it, a rare label that the features hardly predict has its best F1 when it is given to every row.
_FALSE_ALARM_COST = 0.15
# A common label that is hard to learn also has its best F1 on every row, which tells its user nothing.
_MOST_FALSE_ALARMS_A_NEGATIVE = 0.8
PLAIN_THRESHOLD = 0.5
# 99%, since many labels are tested at once. In cross-validation each of two rows helps to score the other,
# so what they share by chance counts twice, which doubles the test's variance.
_Z_BETTER_THAN_CHANCE = 2.33 * np.sqrt(2)
# The best F1 of a label that cannot be learned is on every row, which helps nobody.
_MOST_GUESSES_A_POSITIVE = 3


class Curve(NamedTuple):
    """Falling thresholds. Of the rows above each: the lowest score, the positives' weight, and all weight."""

    thresholds: np.ndarray
    lowest_scores: np.ndarray
    hits: np.ndarray
    chosen: np.ndarray
    positives: float
    rows: float

    def only(self, mask: np.ndarray) -> "Curve":
        *by_threshold, positives, rows = self
        return Curve._make([*(np.compress(mask, part) for part in by_threshold), positives, rows])


def best_f1_thresholds(scores: np.ndarray, Y: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Those with the best F1 on these very rows, as COCOA and LDAML-IMB define theirs."""
    return _choose(curves(scores, Y, weights), "macro_f1", false_alarm_cost=0.0)


def informative(curve: Curve, is_predictable: bool) -> np.ndarray:
    """A mask of the thresholds that turn rows away, or that give no more than the learner itself would."""
    most_false_alarms = _MOST_FALSE_ALARMS_A_NEGATIVE * (curve.rows - curve.positives)
    allowed = curve.chosen - curve.hits <= most_false_alarms
    allowed |= curve.lowest_scores > PLAIN_THRESHOLD
    if not is_predictable:
        allowed &= curve.chosen <= _MOST_GUESSES_A_POSITIVE * curve.positives
    return allowed


def better_than_chance(scores: np.ndarray, Y: np.ndarray) -> np.ndarray:
    """For each label, whether its rows score higher than the others, by the Mann-Whitney test."""
    result = np.zeros(Y.shape[1], dtype=bool)
    for j, known in enumerate(~np.isnan(Y.T)):
        has = Y[known, j] == 1
        positives = int(has.sum())
        pairs = positives * (len(has) - positives)
        if pairs:
            excess = rankdata(scores[known, j])[has].sum() - positives * (len(has) + 1) / 2
            result[j] = excess > _Z_BETTER_THAN_CHANCE * np.sqrt(pairs * (len(has) + 1) / 12)
    return result


def guess_limits(probabilities: np.ndarray, weights: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """For each label, the lowest threshold that gives it to few enough rows for a mere guess.

    The scores of a label that cannot be learned lie so close together that the step from the folds' models
    to the final one can lift them all over a threshold. So these are the final model's own probabilities.
    """
    still_informative = shares + _MOST_FALSE_ALARMS_A_NEGATIVE * (1 - shares)
    guesses = np.minimum(_MOST_GUESSES_A_POSITIVE * shares, still_informative)
    falling = np.argsort(-probabilities, axis=0)
    within = np.sum(np.cumsum(weights[falling], axis=0) <= guesses * weights.sum(), axis=0)
    labels = np.arange(len(shares))
    rows = falling[np.minimum(within, len(weights) - 1), labels]
    return np.minimum(probabilities[rows, labels] + 1e-9, PLAIN_THRESHOLD)


def steady_thresholds(
    scores: np.ndarray,
    probabilities: np.ndarray,
    Y: np.ndarray,
    weights: np.ndarray,
    objective: str,
    allowed: Sequence[np.ndarray],
) -> np.ndarray:
    """Thresholds that hold for new rows even where a label has few.

    Ten positive rows give an F1 curve that is mostly noise, so a row counts mainly as its probability.
    `allowed` has a mask over each label's `curves`, of the thresholds to choose among.
    """
    trust = _TRUST_IN_PROBABILITIES
    truth = in_blocks(lambda rows: trust * probabilities[rows] + (1 - trust) * Y[rows], Y.shape)
    smooth = map(Curve.only, curves(scores, truth, weights), allowed)
    return _choose(smooth, objective, _FALSE_ALARM_COST)


def sigmoid_probabilities(scores: np.ndarray, Y: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The scores of these rows as probabilities, by a sigmoid fitted to each label (Platt scaling)."""
    probabilities = Y.astype(float)
    for score, label, result in zip(scores.T, Y.T, probabilities.T, strict=True):
        known = ~np.isnan(label)
        if len(np.unique(label[known])) == 2:
            standard = ((score[known] - score[known].mean()) / max(score[known].std(), 1e-9))[:, None]
            sigmoid = LogisticRegression(C=100, solver="newton-cholesky")
            result[known] = sigmoid.fit(standard, label[known], weights[known]).predict_proba(standard)[:, 1]
    return probabilities


def curves(scores: np.ndarray, Y: np.ndarray, weights: np.ndarray) -> Iterator[Curve]:
    """One for each label, over the rows where it is known."""
    known = ~np.isnan(Y) & (weights > 0)[:, None]
    return (_curve(s[k], y[k], weights[k]) for s, y, k in zip(scores.T, Y.T, known.T, strict=True))


def _curve(scores: np.ndarray, truth: np.ndarray, weights: np.ndarray) -> Curve:
    distinct, place = np.unique(-scores.round(12), return_inverse=True)
    # At the two ends, scores beyond those seen are taken as a plain classifier would take them.
    highest = max(PLAIN_THRESHOLD, -distinct[0] + 1e-9) if len(distinct) else NEVER
    lowest = [-distinct[-1] - 1e-9] if len(distinct) else []
    thresholds = np.concatenate([[highest], -(distinct[1:] + distinct[:-1]) / 2, lowest])
    sums = (np.bincount(place, counted, len(distinct)) for counted in (truth * weights, weights))
    hits, chosen = (np.append(0, np.cumsum(part)) for part in sums)
    return Curve(thresholds, np.append(np.inf, -distinct), hits, chosen, hits[-1], chosen[-1])


def _choose(all_curves: Iterable[Curve], objective: str, false_alarm_cost: float) -> np.ndarray:
    if objective == "macro_f1":
        return np.array([curve.thresholds[_best_for_f1(curve, false_alarm_cost)] for curve in all_curves])
    if objective == "hamming_loss":
        return np.array([curve.thresholds[np.argmax(2 * curve.hits - curve.chosen)] for curve in all_curves])
    held = list(all_curves)
    return np.array([curve.thresholds[at] for curve, at in zip(held, _best_for_micro_f1(held), strict=True)])


def _best_for_f1(curve: Curve, false_alarm_cost: float) -> np.intp:
    f1 = 2 * curve.hits / np.maximum(curve.chosen + curve.positives, 1e-12)
    false_alarms = (curve.chosen - curve.hits) / max(curve.rows, 1e-12)
    return np.argmax(f1 - false_alarm_cost * false_alarms)


def _best_for_micro_f1(all_curves: list[Curve]) -> list[np.intp]:
    """Dinkelbach's iteration: given the F1 so far, each label can be solved alone, and the end is optimal."""
    positives = sum(curve.positives for curve in all_curves)
    f1 = 0.0
    while True:
        best = [np.argmax(2 * curve.hits - f1 * curve.chosen) for curve in all_curves]
        points = [(curve.hits[at], curve.chosen[at]) for curve, at in zip(all_curves, best, strict=True)]
        hits, chosen = np.sum(points, axis=0)
        reached = 2 * hits / max(chosen + positives, 1e-12)
        if reached <= f1:
            return best
        f1 = reached
