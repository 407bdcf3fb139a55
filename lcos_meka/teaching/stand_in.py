"""The teacher's part in a fold. The teacher itself has seen the rows that the fold holds out."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
from scipy.special import expit

from lcos_meka._utils.types import Estimator, Seed
from lcos_meka.classifiers.auto.base import PointClassifier, row_weights
from lcos_meka.classifiers.auto.boosting import Boosting
from lcos_meka.classifiers.auto.classifier import RareLabelClassifier
from lcos_meka.classifiers.auto.encoding import PointEncoder
from lcos_meka.classifiers.auto.forest import Forest
from lcos_meka.classifiers.auto.kernel import Kernel
from lcos_meka.classifiers.auto.logistic import Logistic
from lcos_meka.classifiers.auto.part import Examples, Part
from lcos_meka.classifiers.base import Prediction
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix


class _SmallForest(Forest):
    n_trees = 24


_SMALL_PARTS: dict[str, Callable[[], Part]] = {
    "logistic": Logistic,
    "kernel": partial(Kernel, most_rows=1500),
    "forest": _SmallForest,
    "boosting": partial(Boosting, 25),
}


class SmallBlend(PointClassifier):
    """Small copies of `auto`'s parts, with given weights. It draws no folds, and so is far quicker."""

    def __init__(self, part_weights: Mapping[str, float], random_state: Seed = None) -> None:
        self.part_weights = part_weights
        self.random_state = random_state

    def learn(self, data: Dataset) -> None:
        rng = np.random.default_rng(self.random_state)
        self.encoder_ = PointEncoder(data.X, data.features)
        examples = Examples(self.encoder_.encode(data.X), data.Y, row_weights(data))
        self.parts_ = {name: _SMALL_PARTS[name]().fit(examples, rng) for name in self.part_weights}

    def _answer_points(self, points: Matrix) -> Prediction:
        logits = sum(self.part_weights[name] * part.logits(points) for name, part in self.parts_.items())
        return Prediction(np.greater(logits, 0).astype(int), expit(logits))


def stand_in(teacher: Estimator) -> Estimator:
    """An untrained learner that ranks rows much as this trained teacher does."""
    if not isinstance(teacher, RareLabelClassifier):
        return teacher._setting("estimator")
    weights = {name: part["weight"] for name, part in teacher.choices_["parts"].items()}
    used = {name: weights[name] for name in _SMALL_PARTS if weights.get(name)}
    return SmallBlend(used or {"logistic": 1.0})


def cuts_for(scores: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """For each label, the threshold above which are as nearly as many rows as ties allow."""
    cuts = np.empty(len(counts))
    for j, count in enumerate(counts):
        negated, ties = np.unique(-scores[:, j], return_counts=True)
        falling = -negated
        between = np.concatenate([falling[:1] + 1, (falling[1:] + falling[:-1]) / 2, falling[-1:] - 1])
        above = np.append(0, np.cumsum(ties))
        cuts[j] = between[np.abs(above - count).argmin()]
    return cuts
