"""The base class of the classifiers that decide by held-out scores. They differ in their members alone."""

import warnings
from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from lcos_meka._utils.errors import LcosMekaWarning, listing
from lcos_meka._utils.parameters import Rule, whole
from lcos_meka._utils.state import named_alike
from lcos_meka.classifiers.base import MultiLabelClassifier, Prediction
from lcos_meka.classifiers.cutoffs import OBJECTIVE
from lcos_meka.classifiers.decisions import DecisionRule, decided
from lcos_meka.classifiers.held_out import HeldOut
from lcos_meka.classifiers.label_rules import LabelRules
from lcos_meka.classifiers.requirements import REQUIREMENT, by_label
from lcos_meka.data.dataset import Dataset

_ADDED = "predicted_shares_", "unmet_labels_", "min_precision", "min_recall"


class TunedClassifier(MultiLabelClassifier):
    _draws_folds = True
    _state = named_alike("thresholds_", "predicted_shares_", "unmet_labels_")
    _added: ClassVar[Mapping[str, object]] = dict.fromkeys(_ADDED)
    _rules: ClassVar[Mapping[str, Rule]] = {
        "objective": OBJECTIVE,
        "min_precision": REQUIREMENT,
        "min_recall": REQUIREMENT,
        "n_folds": whole(2),
    }

    def decision_rule(self, data: Dataset) -> DecisionRule:
        """What its parameters ask of these labels."""
        precision = by_label(self.min_precision, data.label_names, "min_precision")
        recall = by_label(self.min_recall, data.label_names, "min_recall")
        return DecisionRule(self.objective, precision, recall, LabelRules.declared(data))

    def _decide(self, rule: DecisionRule, data: Dataset, scored: np.ndarray, scores: np.ndarray) -> None:
        held_out = HeldOut(scores, data.Y[scored], data.weights[scored])
        self.thresholds_ = rule.thresholds(held_out)
        self._record(rule, held_out, self._decided(scores).labels, scored, len(data))

    def _record(
        self, rule: DecisionRule, held_out: HeldOut, labels: np.ndarray, scored: np.ndarray, n_rows: int
    ) -> None:
        """Keep what the decisions do on the held-out rows, which are the `scored` ones of all."""
        self.predicted_shares_ = np.average(labels, axis=0, weights=held_out.weights)
        self.oof_labels_, self.oof_probabilities_ = np.full((2, n_rows, labels.shape[1]), np.nan)
        self.oof_labels_[scored] = labels
        self.oof_probabilities_[scored] = held_out.scores
        self.unmet_labels_ = self._labels_without(rule.is_met_by(labels, held_out))
        if self.unmet_labels_:
            warnings.warn(self._unmet(), LcosMekaWarning, stacklevel=4)

    def _unmet(self) -> str:
        demands = " and ".join(name for name in ("min_precision", "min_recall") if getattr(self, name))
        return (
            f"{listing(self.unmet_labels_, 50)} cannot be shown to meet {demands} on out-of-fold rows. "
            "Their thresholds come as near as they can. Ask for less, or add rows that have them."
        )

    def _labels_without(self, mask: np.ndarray) -> list[str]:
        return [self.label_names_[j] for j in np.flatnonzero(~mask)]

    def _decided(self, scores: np.ndarray) -> Prediction:
        return decided(scores, self.thresholds_, self.label_rules_)
