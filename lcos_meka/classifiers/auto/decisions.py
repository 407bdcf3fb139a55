"""From out-of-fold probabilities to thresholds that meet the demands once the label rules have applied."""

from typing import NamedTuple

import numpy as np

from lcos_meka.classifiers.auto.requirements import allowed_thresholds, demands_met
from lcos_meka.classifiers.cutoffs import (
    MOST_FALSE_ALARMS_A_NEGATIVE,
    MOST_GUESSES_A_POSITIVE,
    PLAIN_THRESHOLD,
    steady_thresholds,
)
from lcos_meka.classifiers.label_rules import LabelRules

_MOST_ROUNDS = 4


class OutOfFold(NamedTuple):
    """The scored rows."""

    probabilities: np.ndarray
    Y: np.ndarray
    weights: np.ndarray
    predictable: np.ndarray
    """For each label."""


def thresholds_under(
    rules: LabelRules, rows: OutOfFold, objective: str, precision: np.ndarray, recall: np.ndarray
) -> np.ndarray:
    """Where the rules make a label miss a demand, it tries again with the overruled cells fixed."""
    probabilities, Y, weights, predictable = rows
    scores = probabilities
    for _ in range(_MOST_ROUNDS):
        allowed = allowed_thresholds(scores, Y, weights, precision, recall, predictable)
        thresholds = steady_thresholds(scores, probabilities, Y, weights, objective, allowed)
        labels = rules.decided(probabilities, thresholds)
        unmet = ~demands_met(labels, Y, weights, precision, recall)
        overruled = (labels != (scores > thresholds)) & unmet
        if not overruled.any():
            break
        scores = np.where(overruled, labels, scores)
    return thresholds


def guess_limits(probabilities: np.ndarray, weights: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """For each label, the lowest threshold that gives it to few enough rows for a mere guess.

    The scores of a label that cannot be learned lie so close together that the step from the folds' models
    to the final one can lift them all over a threshold. So these are the final model's own probabilities.
    """
    guesses = np.minimum(
        MOST_GUESSES_A_POSITIVE * shares, shares + MOST_FALSE_ALARMS_A_NEGATIVE * (1 - shares)
    )
    falling = np.argsort(-probabilities, axis=0)
    within = np.sum(np.cumsum(weights[falling], axis=0) <= guesses * weights.sum(), axis=0)
    labels = np.arange(len(shares))
    rows = falling[np.minimum(within, len(weights) - 1), labels]
    return np.minimum(probabilities[rows, labels] + 1e-9, PLAIN_THRESHOLD)
