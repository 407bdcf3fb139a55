"""Training and asking a wrapped estimator, which may be ours or anyone else's."""

from collections.abc import Callable, Mapping
from typing import ClassVar, NamedTuple

import numpy as np
from sklearn.base import clone

from lcos_meka._utils.estimators import last_part, parameters_of, set_up
from lcos_meka._utils.parameters import NONE, Configurable, Rule
from lcos_meka._utils.types import Estimator
from lcos_meka.classifiers.base import MultiLabelClassifier, Prediction
from lcos_meka.classifiers.foreign import as_classifier, foreign_prediction
from lcos_meka.classifiers.mlknn import MLkNN
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix
from lcos_meka.samplers.base import Sampler

ESTIMATOR = Rule(lambda v: hasattr(v, "fit") and not isinstance(v, type), "a classifier, such as MLkNN()")


class Member(NamedTuple):
    """One step of a wrapper's plan, which Python and Java both follow."""

    training: np.ndarray
    held_out: np.ndarray
    sampler: Sampler | None
    """With its seed."""
    seed: int
    """The learner's."""

    def trained(self, estimator: Estimator, data: Dataset) -> MultiLabelClassifier:
        rows = data.take(self.training)
        if self.sampler is not None:
            rows, _ = self.sampler.resample_quietly(rows)
        return train(estimator, rows, self.seed)


class Wrapper(MultiLabelClassifier):
    """It hands its rows to copies of an `estimator`, in the form in which that takes them."""

    _implied: ClassVar[Mapping[str, Callable[[], object]]] = {"estimator": MLkNN}
    _rules: ClassVar[Mapping[str, Rule]] = {"estimator": ESTIMATOR | NONE}

    def _picks_columns(self) -> bool:
        return as_classifier(self._setting("estimator"))._picks_columns()


def fresh(estimator: Estimator, seed: int) -> Estimator:
    """A copy with a seed wherever it has none. Ours forget their nominal columns, which a Dataset brings."""
    if not isinstance(estimator, Configurable):
        return set_up(estimator, seed=seed)
    copy = clone(estimator)
    parameters = parameters_of(copy, deep=True)
    seeds_its_parts = parameters.get("random_state") is not None
    for name, value in parameters.items():
        owner = parameters.get(name.rpartition("__")[0], copy)
        if last_part(name) == "random_state" and value is None and not seeds_its_parts:
            copy.set_params(**{name: seed})
        elif last_part(name) == "categorical_features" and isinstance(owner, Configurable):
            copy.set_params(**{name: None})
    return copy


def train(estimator: Estimator, data: Dataset, seed: int) -> MultiLabelClassifier:
    return as_classifier(fresh(estimator, seed)).fit(data)


def ask(model: Estimator, X: Matrix) -> Prediction:
    if isinstance(model, MultiLabelClassifier):
        return Prediction(*model.answer(X))
    labels, confidences = foreign_prediction(model, X)  # The first release's pickles hold them bare.
    return Prediction(labels.astype(int), confidences)
