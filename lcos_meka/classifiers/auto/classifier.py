"""The recommended classifier: a blend of different learners, calibrated, with a threshold for each label."""

import warnings
from collections.abc import Mapping
from typing import Any, ClassVar, Self

import numpy as np
from sklearn.utils.validation import check_is_fitted

from lcos_meka._utils.docstrings import documented
from lcos_meka._utils.errors import DataError, LcosMekaWarning
from lcos_meka._utils.parameters import NONE, Rule
from lcos_meka._utils.state import named_alike
from lcos_meka.classifiers.auto import summary
from lcos_meka.classifiers.auto.base import PointClassifier, row_weights
from lcos_meka.classifiers.auto.blend import LabelBlend, SharedBlend, held_out_probabilities
from lcos_meka.classifiers.auto.encoding import PointEncoder
from lcos_meka.classifiers.auto.part import Examples
from lcos_meka.classifiers.auto.requirements import (
    REQUIREMENT,
    allowed_thresholds,
    better_than_chance,
    by_label,
)
from lcos_meka.classifiers.auto.selection import PARTS, select_parts
from lcos_meka.classifiers.auto.trials import Trials
from lcos_meka.classifiers.base import Prediction
from lcos_meka.classifiers.cutoffs import OBJECTIVE, cut, steady_thresholds
from lcos_meka.classifiers.resampled import SAMPLER
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix

_PARTS = Rule(
    lambda v: isinstance(v, list | tuple) and bool(v) and all(isinstance(n, str) and n in PARTS for n in v),
    f"a list of some of {', '.join(PARTS)}",
)


@documented
class RareLabelClassifier(PointClassifier):
    """The recommended classifier, `auto` by name. It needs no Java and no settings.

    It cross-validates a logistic regression, a kernel model and a forest, and boosted trees where a trial
    shows that they pay. It blends them by their out-of-fold scores, lets each label hear the labels that
    correlate with it, and sets each label's threshold. It takes numbers, categories and free text, learns
    each label from the rows where that is known, and uses row weights. docs/auto.md has the measurements.

    Parameters
    ----------
    objective : {"macro_f1", "micro_f1", "hamming_loss"}, default="macro_f1"
        What the thresholds optimise.
    min_precision : float or dict, optional
        The least precision of every label, or of the labels that a dict names. A label meets it if its
        out-of-fold precision does with 90% confidence. A warning names the labels that cannot.
    min_recall : float or dict, optional
        The least recall, likewise. Where a label cannot have both, precision comes first.
    parts : list of str, optional
        Blend exactly these of "logistic", "kernel", "forest" and "boosting".
    resampling : "trial", sampler, name or None, default="trial"
        "trial" tries extended LCOS on up to 3,000 rows, and keeps it for a part that it clearly improves.
        A sampler resamples every part's training rows.
    {categorical_features}
    random_state : int or numpy.random.Generator, optional, default=0
        The same seed gives the same result.

    Attributes
    ----------
    thresholds_ : ndarray
        A label is predicted where its probability is above this.
    oof_probabilities_ : ndarray of shape (rows, labels)
        The probabilities of each training row whose weight is above 0, from learners that did not see it.
        A saved model leaves them out.
    predicted_shares_ : ndarray
        The share of those rows for which each label was predicted.
    unmet_labels_ : list of str
        The labels that cannot be shown to meet `min_precision` and `min_recall`.
    unpredictable_labels_ : list of str
        The labels whose out-of-fold scores are not clearly better than chance.
    top_features_ : dict
        For each label, the features or words that matter most, the greatest first.
    choices_ : dict
        The figures that `summary` puts into words.

    References
    ----------
    Wolpert (1992). Stacked generalization. Neural Networks 5(2).

    Examples
    --------
    >>> from lcos_meka import RareLabelClassifier, make_imbalanced
    >>> data = make_imbalanced(300, random_state=0)
    >>> model = RareLabelClassifier(min_recall={"rare": 0.7}).fit(data)
    >>> model.predict(data).shape, model.unmet_labels_
    ((300, 6), [])
    """

    _kind = "auto"
    _state = named_alike(
        *("parts_", "blend_", "thresholds_", "predicted_shares_"),
        *("unmet_labels_", "unpredictable_labels_", "top_features_", "choices_"),
    )
    _rules: ClassVar[Mapping[str, Rule]] = {
        "objective": OBJECTIVE,
        "min_precision": REQUIREMENT,
        "min_recall": REQUIREMENT,
        "parts": _PARTS | NONE,
        "resampling": SAMPLER | NONE,
    }

    def __init__(
        self,
        objective: str = "macro_f1",
        min_precision: float | Mapping[str, float] | None = None,
        min_recall: float | Mapping[str, float] | None = None,
        random_state: Any = 0,
        *,
        parts: list[str] | None = None,
        resampling: Any = "trial",
        categorical_features: Any = None,
    ) -> None:
        self.objective = objective
        self.min_precision = min_precision
        self.min_recall = min_recall
        self.random_state = random_state
        self.parts = parts
        self.resampling = resampling
        self.categorical_features = categorical_features

    def with_sampler_inside(self, sampler: Any) -> Self:
        """Resample the rows that the parts train on, and never those that set the blend and thresholds."""
        return self.set_params(resampling=sampler)

    def summary(self) -> str:
        """What was chosen, what each part added, and which labels need care."""
        check_is_fitted(self)
        choices = summary.choices(self.choices_, self.parts is None, self.resampling is not None)
        remarks = summary.unpredictable(self.unpredictable_labels_), self._unmet()
        return "\n".join([*choices, *filter(None, remarks)])

    def learn(self, data: Dataset) -> None:
        precision = by_label(self.min_precision, data.label_names, "min_precision")
        recall = by_label(self.min_recall, data.label_names, "min_recall")
        weights = row_weights(data)
        used = weights > 0
        if used.sum() < 2:
            raise DataError("1 sample is too few to learn from. Give at least two labelled rows.")
        Y, weights = data.Y[used], weights[used]
        probabilities, points = self._learn_blend(data.take(used), weights)

        predictable = better_than_chance(probabilities, Y)
        allowed, met = allowed_thresholds(probabilities, Y, weights, precision, recall, predictable)
        self.thresholds_ = steady_thresholds(
            probabilities, probabilities, Y, weights, self.objective, allowed
        )
        self.predicted_shares_ = cut(probabilities, self.thresholds_).labels.mean(axis=0)
        self.unmet_labels_ = self._labels_without(met)
        self.unpredictable_labels_ = self._labels_without(predictable)

        self.oof_probabilities_ = np.empty(data.Y.shape)
        self.oof_probabilities_[used] = probabilities
        self.oof_probabilities_[~used] = self.answer(data.X[~used]).confidences
        weight_of = {name: part["weight"] for name, part in self.choices_["parts"].items()}
        tops = summary.top_features(self.parts_, weight_of, points, self.encoder_.columns(data.features))
        self.top_features_ = {
            label: top if is_predictable else []
            for label, top, is_predictable in zip(self.label_names_, tops, predictable, strict=True)
        }
        if self.unmet_labels_:
            warnings.warn(self._unmet(), LcosMekaWarning, stacklevel=3)

    def _learn_blend(self, data: Dataset, weights: np.ndarray) -> tuple[np.ndarray, Matrix]:
        """Train the parts and their blend. Returns the out-of-fold probabilities and the encoded rows."""
        rng, Y = np.random.default_rng(self.random_state), data.Y
        self.encoder_, trials = PointEncoder(data.X, data.features), Trials(data, weights, rng)
        points = self.encoder_.encode(data.X)
        selection = select_parts(Examples(points, Y, weights), trials, self.parts, self.resampling, rng)
        logits = np.array(list(selection.held_out.values()))
        shared = SharedBlend(logits, Y, weights, [part.is_rough for part in selection.parts.values()])
        self.parts_, self.blend_ = selection.parts, LabelBlend(shared, logits, Y, weights)
        probabilities = held_out_probabilities(shared, logits, Y, weights, trials.folds)
        self.choices_ = summary.figures(selection, shared, probabilities, Y, trials.folds)
        return probabilities, points

    def _unmet(self) -> str:
        demands = [name for name in ("min_precision", "min_recall") if getattr(self, name)]
        return summary.unmet(self.unmet_labels_, demands)

    def _labels_without(self, mask: np.ndarray) -> list[str]:
        return [self.label_names_[j] for j in np.flatnonzero(~mask)]

    def _answer_points(self, points: Matrix) -> Prediction:
        logits = np.array([part.logits(points) for part in self.parts_.values()])
        return cut(self.blend_.probabilities(logits), self.thresholds_)
