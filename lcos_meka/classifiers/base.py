"""The base class of the multi-label classifiers: the public methods validate, two private ones compute."""

import warnings
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
import pandas as pd
from sklearn.base import ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from lcos_meka._utils.errors import DataError, LcosMekaWarning
from lcos_meka._utils.parameters import Configurable
from lcos_meka._utils.state import named_alike
from lcos_meka.data.conform import conform
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.inputs import as_dataset, as_labels
from lcos_meka.data.labels import find_columns
from lcos_meka.data.matrices import Matrix, column_ranges


class Prediction(NamedTuple):
    """A classifier's answer.

    Attributes
    ----------
    labels : ndarray of shape (rows, labels)
        0 or 1.
    confidences : ndarray of shape (rows, labels)
        From 0 to 1.

    Examples
    --------
    >>> from lcos_meka import MLkNN, make_imbalanced
    >>> data = make_imbalanced(100, random_state=0)
    >>> labels, confidences = MLkNN().fit(data).predict_with_confidences(data)
    """

    labels: np.ndarray
    confidences: np.ndarray


class Classifier(ClassifierMixin, Configurable):
    """Remembers the training columns, and brings new rows into them."""

    _state = named_alike("features_", "n_features_in_", "matches_by_name_", "feature_ranges_")
    _added: ClassVar[Mapping[str, Any]] = {"feature_ranges_": None}
    _reads_text: ClassVar[bool] = False
    """Whether it learns from a `Dataset`'s text columns."""

    @property
    def feature_names_in_(self) -> np.ndarray:
        """The names of the features, if it was fitted on a `Dataset` or a frame."""
        if not self.matches_by_name_:
            raise AttributeError("A model that was fitted on an array has no feature names.")
        return np.array([feature.name for feature in self.features_], dtype=object)

    def _training_data(self, X: Any, Y: Any, sample_weight: Any = None) -> Dataset:
        self.check_parameters()
        data = as_dataset(X, Y, _nominal_columns(self))
        for note in () if isinstance(X, Dataset) else data.notes:
            warnings.warn(note, LcosMekaWarning, stacklevel=3)
        if sample_weight is not None:
            data = replace(data, weights=data.weights * _checked_weights(sample_weight, len(data)))
        if not data.features and not (self._reads_text and data.text_columns):
            raise DataError(
                "There is no numeric or nominal feature to learn from. Check --labels and --ignore."
            )
        self.features_, self.n_features_in_ = data.features, len(data.features)
        self.matches_by_name_ = isinstance(X, Dataset | pd.DataFrame)
        self.feature_ranges_ = column_ranges(data.X)
        return data

    def _new_rows(self, X: Any) -> Matrix:
        check_is_fitted(self)
        return conform(X, self.features_, by_name=self.matches_by_name_, owner=type(self).__name__)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.allow_nan = True
        return tags


class MultiLabelClassifier(Classifier):
    """The base class of the multi-label classifiers: a scikit-learn estimator for a `Dataset` or arrays.

    It checks the input, and finds the columns of new rows by name. To write a classifier, derive from
    it and give it `learn` and `answer`.

    Attributes
    ----------
    label_names_ : list of str
    classes_ : ndarray of shape (labels, 2)
        `[0, 1]` for each label.
    n_features_in_ : int
    feature_names_in_ : ndarray of str
        Only after fitting on a `Dataset` or a frame.

    Examples
    --------
    >>> import numpy as np
    >>> from lcos_meka import MultiLabelClassifier, Prediction, make_imbalanced
    >>> class Shares(MultiLabelClassifier):
    ...     def learn(self, data):
    ...         self.shares_ = np.nanmean(data.Y, axis=0)
    ...
    ...     def answer(self, X):
    ...         confidences = np.tile(self.shares_, (X.shape[0], 1))
    ...         return Prediction((confidences > 0.5).astype(int), confidences)
    >>> data = make_imbalanced(100, random_state=0)
    >>> Shares().fit(data).predict(data).shape
    (100, 6)
    """

    _state = named_alike("label_names_")

    @property
    def classes_(self) -> np.ndarray:
        return np.tile([0, 1], (len(self.label_names_), 1))

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """Train the classifier.

        Parameters
        ----------
        X : Dataset, array, sparse matrix or frame
        y : array or frame of shape (rows, labels), optional
            0, 1, or NaN where unknown. A `Dataset` brings its own.
        sample_weight : array of shape (rows,), optional
            Multiplies a `Dataset`'s own weights. A row of weight 0 is left out.

        Returns
        -------
        self
        """
        data = self._training_data(X, y, sample_weight)
        self.label_names_ = data.label_names
        self._fit(data if data.weights.all() else data.take(data.weights > 0))
        return self

    def predict(self, X: Any) -> np.ndarray:
        """0 or 1 for each row and label."""
        return self.predict_with_confidences(X).labels

    def predict_proba(self, X: Any) -> np.ndarray:
        """The confidence of each row and label, as one array."""
        return self.predict_with_confidences(X).confidences

    def predict_with_confidences(self, X: Any) -> Prediction:
        """The labels and the confidences, at the cost of one."""
        return self._predict(self._new_rows(X))

    def score(self, X: Any, y: Any = None, sample_weight: Any = None) -> float:
        """The share of rows whose known labels are all right. A `Dataset` brings its own labels.

        This is scikit-learn's default. For rare labels give a search `scoring="f1_macro"` instead.
        """
        predicted, given = self.predict(X), y
        if given is None and isinstance(X, Dataset):
            given = X.Y[:, find_columns(X.label_names, self.label_names_)] if self.matches_by_name_ else X.Y
        truth = as_labels(given, *predicted.shape)
        return float(np.average(((truth == predicted) | np.isnan(truth)).all(axis=1), weights=sample_weight))

    def learn(self, data: Dataset) -> None:
        """The hook that trains, on checked rows. Keep what is learned in attributes that end in `_`."""
        raise NotImplementedError(f"{type(self).__name__} needs a method learn(data).")

    def answer(self, X: Matrix) -> Prediction:
        """The hook that predicts. X is laid out as the training data's was."""
        raise NotImplementedError(f"{type(self).__name__} needs a method answer(X).")

    def for_few_labels(self) -> "MultiLabelClassifier":
        """What learns in this one's place where there are as few as two labels."""
        return self

    def _fit(self, data: Dataset) -> None:
        self.learn(data)

    def _predict(self, X: Matrix) -> Prediction:
        return Prediction(*self.answer(X))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output, tags.target_tags.single_output = True, False
        tags.classifier_tags.multi_label, tags.classifier_tags.multi_class = True, False
        return tags


def fully_labelled(data: Dataset, learner: str) -> Dataset:
    """The rows whose labels are all known, for a learner that would take an unknown one for 0."""
    complete = ~np.isnan(data.Y).any(axis=1)
    if complete.all():
        return data
    if not complete.any():
        raise DataError(f"{learner} needs rows whose labels are all known, and there is none. Use BR.")
    message = f"{learner} cannot use unknown labels, so the rows that have one were left out."
    warnings.warn(message, LcosMekaWarning, stacklevel=4)
    return data.take(complete)


def _checked_weights(sample_weight: Any, n_rows: int) -> np.ndarray:
    weights = np.asarray(sample_weight, dtype=float)
    if weights.shape != (n_rows,) or not np.isfinite(weights).all() or weights.min() < 0:
        raise DataError(f"sample_weight must be {n_rows} numbers of at least 0, one for each row.")
    if not weights.any():
        raise DataError("Every sample_weight is zero. Give some row a weight above zero.")
    return weights


def _nominal_columns(classifier: Classifier) -> Any:
    """A wrapper that was not told takes them from what it wraps, but not a word such as "from_dtype"."""
    parameters = classifier.get_params()
    for name in sorted(parameters, key=lambda name: name.count("__")):
        path, _, own_name = name.rpartition("__")
        value, is_ours = parameters[name], isinstance(parameters.get(path, classifier), Configurable)
        if (
            own_name == "categorical_features"
            and value is not None
            and (is_ours or not isinstance(value, str))
        ):
            return value
    return None
