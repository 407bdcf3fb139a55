"""scikit-learn's linear SVM, on features scaled and coded as Weka's SMO does it."""

import warnings
from collections.abc import Mapping
from typing import ClassVar

import numpy as np
from scipy.special import expit, softmax
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from lcos_meka._utils.docstrings import documented
from lcos_meka._utils.parameters import Rule, number
from lcos_meka._utils.state import named_alike
from lcos_meka._utils.types import Columns
from lcos_meka.classifiers.base import MultiLabelClassifier, Prediction
from lcos_meka.classifiers.single_label import SingleLabelClassifier
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix
from lcos_meka.neighbors.encoder import Encoder

_RULES = {"C": number(0, strict=True)}
_CERTAIN = 30.0  # The margin of a label that has only one value in training.


@documented
class LinearSVM(MultiLabelClassifier):
    """One linear SVM a label: a quick learner that needs no Java.

    A confidence is the logistic function of the margin. Each label learns from the rows where it is known.

    Parameters
    ----------
    C : float, default=1.0
        The cost of a row on the wrong side of the margin. A row's weight multiplies it.
    {categorical_features}

    References
    ----------
    R.-E. Fan, K.-W. Chang, C.-J. Hsieh, X.-R. Wang and C.-J. Lin, "LIBLINEAR: a library for large linear
    classification", Journal of Machine Learning Research 9, 2008.

    Examples
    --------
    >>> from lcos_meka import LinearSVM, make_imbalanced
    >>> data = make_imbalanced(300, random_state=0)
    >>> LinearSVM().fit(data).predict(data).shape
    (300, 6)
    """

    _kind = "linear-svm"
    _state = named_alike("encoder_", "coef_", "intercept_")
    _rules: ClassVar[Mapping[str, Rule]] = _RULES

    def __init__(self, C: float = 1.0, *, categorical_features: Columns = None) -> None:
        self.C = C
        self.categorical_features = categorical_features

    def learn(self, data: Dataset) -> None:
        self.encoder_ = Encoder(data.X, data.categorical_features)
        points = self.encoder_.encode(data.X)
        self.coef_ = np.zeros((data.Y.shape[1], points.shape[1]))
        self.intercept_ = np.where((data.Y == 1).any(axis=0), _CERTAIN, -_CERTAIN)
        for j, label in enumerate(data.Y.T):
            if (label == 0).any() and (label == 1).any():
                known = ~np.isnan(label)
                svm = _trained_svm(
                    points if known.all() else points[known], label[known], data.weights[known], self.C
                )
                self.coef_[j] = svm.coef_[0]
                self.intercept_[j] = svm.intercept_[0]

    def answer(self, X: Matrix) -> Prediction:
        margins = self.encoder_.encode(X) @ self.coef_.T + self.intercept_
        return Prediction((margins > 0).astype(int), expit(margins))


class MulticlassSVM(SingleLabelClassifier):
    """The default learner of `COCOA` and `LDAMLIMB`. Its probabilities are the softmax of the margins."""

    _kind = "multiclass-svm"
    _state = named_alike("encoder_", "coef_", "intercept_")
    _rules: ClassVar[Mapping[str, Rule]] = _RULES

    def __init__(self, C: float = 1.0, *, categorical_features: Columns = None) -> None:
        self.C = C
        self.categorical_features = categorical_features

    def _fit(self, X: Matrix, classes: np.ndarray, weights: np.ndarray) -> None:
        self.encoder_ = Encoder(
            X, [j for j, feature in enumerate(self._learned_columns) if feature.kind == "nominal"]
        )
        svm = _trained_svm(self.encoder_.encode(X), classes, weights, self.C)
        self.coef_ = svm.coef_
        self.intercept_ = svm.intercept_

    def _probabilities(self, X: Matrix) -> np.ndarray:
        return margins_to_probabilities(self.encoder_.encode(X) @ self.coef_.T + self.intercept_)


def margins_to_probabilities(margins: np.ndarray) -> np.ndarray:
    margins = margins.reshape(len(margins), -1)
    return softmax(np.hstack([-margins, margins]) if margins.shape[1] == 1 else margins, axis=1)


def _trained_svm(points: Matrix, classes: np.ndarray, weights: np.ndarray, C: float) -> LinearSVC:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # The user has no setting that would answer it.
        warnings.filterwarnings("ignore", "The number of unique classes")
        return LinearSVC(C=C, random_state=0).fit(points, classes, weights)
