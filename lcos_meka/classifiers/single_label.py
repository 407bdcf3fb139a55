"""The base class of the single-label learners that COCOA and LDAML-IMB are made of."""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import column_or_1d

from lcos_meka._utils.state import named_alike
from lcos_meka._utils.types import TableLike
from lcos_meka.classifiers.base import Classifier
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix


class SingleLabelClassifier(Classifier, ABC):
    """A multi-class scikit-learn estimator that knows nominal and missing features."""

    _state = named_alike("classes_")

    def fit(self, X: TableLike, y: TableLike, sample_weight: ArrayLike | None = None) -> Self:
        check_classification_targets(y := column_or_1d(y, warn=True))
        no_labels = None if isinstance(X, Dataset) else np.zeros((len(y), 1))
        data = self._encoded(self._training_data(X, no_labels, sample_weight))
        self.classes_, classes = np.unique(y, return_inverse=True)
        if len(self.classes_) > 1:
            self._fit(data.X, classes, data.weights)
        else:
            self._have_nothing_to_learn()
        return self

    def predict_proba(self, X: TableLike) -> np.ndarray:
        X = self._new_rows(X)
        if len(self.classes_) > 1:
            return self._probabilities(X)
        return np.ones((X.shape[0], 1))

    def predict(self, X: TableLike) -> np.ndarray:
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def _have_nothing_to_learn(self) -> None:
        """One class needs no model, so the rest of the declared state is empty."""
        for attribute in self._state.keys() - SingleLabelClassifier._state.keys():
            setattr(self, self._state[attribute], None)

    @abstractmethod
    def _fit(self, X: Matrix, classes: np.ndarray, weights: np.ndarray) -> None: ...

    @abstractmethod
    def _probabilities(self, X: Matrix) -> np.ndarray: ...
