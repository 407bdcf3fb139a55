"""Other people's classifiers, given what they expect."""

import warnings
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.base import clone
from sklearn.utils.validation import has_fit_parameter

from lcos_meka._utils.errors import LcosMekaWarning, ParameterError
from lcos_meka._utils.estimators import set_up, tags_of
from lcos_meka._utils.parameters import draw_seed
from lcos_meka._utils.state import named_alike
from lcos_meka._utils.types import Estimator, Seed
from lcos_meka.classifiers.base import MultiLabelClassifier, Prediction
from lcos_meka.classifiers.linear import margins_to_probabilities
from lcos_meka.classifiers.single_label import SingleLabelClassifier
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix, dense
from lcos_meka.data.measures import has_both_values, label_set_ids
from lcos_meka.data.plain import PlainFeatures
from lcos_meka.schema.user_table import as_input_of, picks_columns, user_table


def as_classifier(method: Estimator) -> MultiLabelClassifier:
    if not hasattr(method, "fit") or not hasattr(method, "predict") or isinstance(method, type):
        raise ParameterError(
            f"A learner is an object with fit and predict, such as MLkNN(), or a name; got {method!r}."
        )
    if isinstance(method, MultiLabelClassifier):
        return method
    return ForeignClassifier(method)


class ForeignClassifier(MultiLabelClassifier):
    """Any scikit-learn classifier. Each label is learned from the rows where it is known.

    A multi-label one learns together the labels that are known in the same rows, and a binary one each
    label alone. A label with one value needs no model.
    """

    _state = named_alike("plain_", "constants_", "models_")

    def __init__(self, estimator: Estimator, random_state: Seed = None) -> None:
        self.estimator = estimator
        self.random_state = random_state

    def _picks_columns(self) -> bool:
        return picks_columns(self.estimator)

    def learn(self, data: Dataset) -> None:
        estimator = set_up(self.estimator, seed=draw_seed(np.random.default_rng(self.random_state)))
        if self._takes_table:
            self.plain_ = None
        else:
            self.plain_ = PlainFeatures(data.X, data.features, estimator)
        self.constants_ = (data.Y == 1).any(axis=0).astype(int)
        varied = np.flatnonzero(has_both_values(data.Y))
        X = self._as_expected(user_table(data) if self._takes_table else data.X)
        weights = usable_weights(estimator, data.weights)
        tags = tags_of(estimator)

        def fitted(labels: int | np.ndarray) -> tuple[int | np.ndarray, Estimator]:
            """`labels` is one label's number, which gives a flat target, or an array of them."""
            known = ~np.isnan(data.Y[:, np.min(labels)])
            rows = slice(None) if known.all() else known
            options = {} if weights is None else {"sample_weight": weights[rows]}
            model = clone(estimator, safe=False)
            model.fit(X[rows], data.Y[rows][:, labels].astype(int), **options)
            _answers(model, X[:2], labels)
            return labels, model

        known_alike = label_set_ids(np.isnan(data.Y).T)[varied]
        together = [varied[known_alike == rows] for rows in np.unique(known_alike)]
        ways: list[Estimator] = [together, varied]
        is_multi = tags.target_tags.multi_output or getattr(tags.classifier_tags, "multi_label", False)
        if not is_multi or (len(together) == len(varied) and tags.target_tags.single_output):
            ways.reverse()
        try:
            self.models_ = list(map(fitted, ways[0]))
        except Exception as error:  # Many estimators' tags do not say which target they take.
            try:
                self.models_ = list(map(fitted, ways[1]))
            except Exception:
                raise error from None

    def answer(self, X: Matrix) -> Prediction:
        plain = self._as_expected(X)
        labels = np.tile(self.constants_, (X.shape[0], 1))
        confidences = labels.astype(float)
        for columns, model in self.models_:
            places = np.atleast_1d(columns)
            labels[:, places], confidences[:, places] = _answers(model, plain, columns)
        return Prediction(labels, confidences)

    def _as_expected(self, X: Matrix) -> Matrix:
        if self.plain_ is None:
            return as_input_of(self.estimator, X, self.features_)
        return self.plain_.encode(X)


class ForeignSingleLabel(SingleLabelClassifier):
    """Any multi-class scikit-learn classifier, as the learner of `COCOA` and `LDAMLIMB`."""

    _state = named_alike("plain_", "model_")

    def __init__(self, estimator: Estimator) -> None:
        self.estimator = estimator

    def _fit(self, X: Matrix, classes: np.ndarray, weights: np.ndarray) -> None:
        self.plain_ = PlainFeatures(X, self._learned_columns, self.estimator)
        self.model_ = set_up(self.estimator)
        if usable_weights(self.model_, weights) is None:
            options = {}
        else:
            options = {"sample_weight": weights}
        self.model_.fit(self.plain_.encode(X), classes, **options)

    def _probabilities(self, X: Matrix) -> np.ndarray:
        return class_probabilities(self.model_, self.plain_.encode(X))


def class_probabilities(model: Estimator, X: Matrix) -> np.ndarray:
    if hasattr(model, "predict_proba"):
        return model.predict_proba(X)
    return margins_to_probabilities(model.decision_function(X))


def usable_weights(estimator: Estimator, weights: np.ndarray) -> np.ndarray | None:
    if has_fit_parameter(estimator, "sample_weight"):
        if np.all(weights == 1):
            return None
        return weights
    if np.ptp(weights):
        message = f"{type(estimator).__name__}.fit has no sample_weight, so the rows' weights were not used."
        warnings.warn(message, LcosMekaWarning, stacklevel=2)
    return None


def foreign_prediction(model: Estimator, X: Matrix) -> Prediction:
    """The answers of a model that was fitted to a flat 0/1 target or to rows x labels."""
    labels = np.asarray(dense(model.predict(X)))
    labels = labels.reshape(len(labels), -1)
    if hasattr(model, "predict_proba"):
        confidences = model.predict_proba(X)
        if isinstance(confidences, list):  # One array a label, with a column for each value that it had.
            confidences = np.column_stack([p @ c for p, c in zip(confidences, model.classes_, strict=True)])
    else:
        if hasattr(model, "decision_function"):
            confidences = expit(model.decision_function(X))
        else:
            confidences = labels
    confidences = np.asarray(dense(confidences), dtype=float).reshape(len(labels), -1)
    is_binary = labels.shape[1] == 1 and confidences.shape[1] == 2
    return Prediction(labels, (confidences[:, 1:] if is_binary else confidences).reshape(labels.shape))


def _answers(model: Estimator, X: Matrix, labels: Any) -> Prediction:
    prediction = foreign_prediction(model, X)
    if prediction.labels.shape[1] != np.size(labels) or not np.isin(prediction.labels, (0, 1)).all():
        raise ParameterError(
            f"{type(model).__name__} does not predict 0 or 1 for each label. Use a classifier."
        )
    return prediction
