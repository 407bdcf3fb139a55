"""What `RareLabelClassifier` shares with its parts, where those are learners of their own."""

from abc import abstractmethod

import numpy as np

from lcos_meka._utils.errors import DataError
from lcos_meka._utils.records import Record
from lcos_meka._utils.state import named_alike
from lcos_meka.classifiers.auto.encoding import PointEncoder
from lcos_meka.classifiers.base import MultiLabelClassifier, Prediction
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix
from lcos_meka.features.step import FULL, FeatureStep


class PointClassifier(MultiLabelClassifier):
    """Answers from rows that its `encoder_` has put on common scales."""

    _state = named_alike("encoder_")
    _vocabulary = FULL
    encoder_: PointEncoder

    def answer(self, X: Matrix) -> Prediction:
        if not X.shape[0]:
            empty = np.empty((0, len(self.label_names_)))
            return Prediction(empty.astype(int), empty)
        return self._answer_points(self.encoder_.encode(X))

    @abstractmethod
    def _answer_points(self, points: Matrix) -> Prediction: ...

    def __setstate__(self, state: Record) -> None:
        """In release 0.1 these classifiers counted words themselves."""
        state = dict(state)
        sources = state.pop("text_columns_", ())
        words = state.pop("vocabularies_", ())
        if sources:
            state["feature_step_"] = FeatureStep.of_old_words(state["features_"], sources, words)
        super().__setstate__(state)


def row_weights(data: Dataset) -> np.ndarray:
    """With a mean of 1 over the rows that count; 0 for a row with no known label."""
    weights = np.where(np.isnan(data.Y).all(axis=1), 0, data.weights)
    if not np.isfinite(weights).all() or (weights < 0).any():
        raise DataError("A row's weight is negative or not a number. Give every row a weight of 0 or more.")
    if not weights.any():
        raise DataError("No row has both a known label and a weight above 0. Give labelled rows.")
    return weights / weights[weights > 0].mean()
