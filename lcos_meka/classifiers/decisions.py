"""The one way from scores to labels: thresholds that meet the demands once the label rules have applied."""

from typing import NamedTuple

import numpy as np

from lcos_meka.classifiers.base import Prediction
from lcos_meka.classifiers.cutoffs import better_than_chance, sigmoid_probabilities, steady_thresholds
from lcos_meka.classifiers.held_out import HeldOut
from lcos_meka.classifiers.label_rules import LabelRules
from lcos_meka.classifiers.requirements import allowed_thresholds, demands_met

_MOST_ROUNDS = 4


class DecisionRule(NamedTuple):
    objective: str
    precision: np.ndarray
    """The least that each label must have, or 0."""
    recall: np.ndarray
    label_rules: LabelRules | None

    @property
    def has_demands(self) -> np.ndarray:
        return (self.precision > 0) | (self.recall > 0)

    def thresholds(self, held_out: HeldOut) -> np.ndarray:
        """For any learner's scores."""
        held_out = held_out._replace(weights=held_out.weights / held_out.weights.mean())
        predictable = better_than_chance(held_out.scores, held_out.Y)
        return self.thresholds_given(held_out, sigmoid_probabilities(*held_out), predictable)

    def thresholds_given(
        self, held_out: HeldOut, probabilities: np.ndarray, predictable: np.ndarray
    ) -> np.ndarray:
        """Where the rules make a label miss a demand, it tries again with the overruled cells fixed."""
        scores, Y, weights = held_out
        for _ in range(_MOST_ROUNDS):
            allowed = allowed_thresholds(scores, Y, weights, self.precision, self.recall, predictable)
            thresholds = steady_thresholds(scores, probabilities, Y, weights, self.objective, allowed)
            labels = decided(held_out.scores, thresholds, self.label_rules).labels
            overruled = (labels != (scores > thresholds)) & ~self.is_met_by(labels, held_out)
            if not overruled.any():
                break
            scores = np.where(overruled, labels, scores)
        return thresholds

    def is_met_by(self, labels: np.ndarray, held_out: HeldOut) -> np.ndarray:
        """For each label."""
        return demands_met(labels, held_out.Y, held_out.weights, self.precision, self.recall)


def decided(scores: np.ndarray, thresholds: np.ndarray, rules: LabelRules | None = None) -> Prediction:
    if rules is None:
        labels = (scores > thresholds).astype(int)
    else:
        labels = rules.decided(scores, thresholds)
    return Prediction(labels, scores)
