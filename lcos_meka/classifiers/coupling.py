"""A label learned together with a partner on balanced classes, as in COCOA and LDAML-IMB."""

from typing import NamedTuple

import numpy as np

from lcos_meka._utils.parameters import draw_seed
from lcos_meka._utils.types import Estimator
from lcos_meka.classifiers.foreign import ForeignSingleLabel, class_probabilities
from lcos_meka.classifiers.single_label import SingleLabelClassifier
from lcos_meka.classifiers.wrapping import fresh
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix

ON = 2  # The classes are 2 x label + partner.


class Coupling(NamedTuple):
    """As many rows of each class, their classes, and the learner's seed."""

    rows: np.ndarray
    classes: np.ndarray
    seed: int


def coupling(
    label: np.ndarray, partner: np.ndarray, merge: bool, rng: np.random.Generator
) -> Coupling | float:
    """Or the chance that the label is on, where that is certain."""
    classes = ON * label + (np.where(label == 1, 0, partner) if merge else partner)
    groups = [rows for value in range(4) if len(rows := np.flatnonzero(classes == value))]
    on = [classes[rows[0]] >= ON for rows in groups]
    if all(on) or not any(on):
        return float(any(on))
    smallest = min(map(len, groups))
    rows = np.sort(np.concatenate([rng.choice(group, smallest, replace=False) for group in groups]))
    return Coupling(rows, classes[rows].astype(int), draw_seed(rng))


def train_coupled(learner: Estimator, data: Dataset, planned: Coupling | float) -> Estimator:
    if isinstance(planned, float):
        return planned
    model = fresh(learner, planned.seed)
    if not (isinstance(model, SingleLabelClassifier)):
        model = ForeignSingleLabel(model)
    return model.fit(data.take(planned.rows), planned.classes)


def chance_on(model: Estimator, X: Matrix) -> np.ndarray:
    if isinstance(model, float):
        return np.full(X.shape[0], model)
    is_ours = isinstance(model, SingleLabelClassifier)  # The first release's pickles hold others' bare.
    probabilities = model._probabilities(X) if is_ours else class_probabilities(model, X)
    return probabilities[:, model.classes_ >= ON].sum(axis=1)


def summed_chances(models: list[list[Estimator]], X: Matrix) -> np.ndarray:
    """For each row and label, the sum over that label's models."""
    return np.column_stack([sum(chance_on(model, X) for model in of_label) for of_label in models])
