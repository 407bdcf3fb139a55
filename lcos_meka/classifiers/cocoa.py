"""COCOA: each label is learned together with random other labels, on balanced classes."""

from collections.abc import Callable, Mapping
from typing import ClassVar

import numpy as np

from lcos_meka._utils.docstrings import documented
from lcos_meka._utils.parameters import FLAG, NONE, Rule, whole
from lcos_meka._utils.state import named_alike
from lcos_meka._utils.types import Columns, Estimator, Seed
from lcos_meka.classifiers.base import MultiLabelClassifier, Prediction
from lcos_meka.classifiers.coupling import coupling, summed_chances, train_coupled
from lcos_meka.classifiers.cutoffs import best_f1_thresholds
from lcos_meka.classifiers.decisions import decided
from lcos_meka.classifiers.held_out import original_weights
from lcos_meka.classifiers.linear import MulticlassSVM
from lcos_meka.classifiers.wrapping import ESTIMATOR
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix


@documented
class COCOA(MultiLabelClassifier):
    """Cross-coupling aggregation (Zhang, Li and Liu, 2015).

    Parameters
    ----------
    {coupling}
    n_couplings : int, default=10
        The partners of each label, or all other labels where there are fewer.
    {categorical_features}
    {random_state}

    Attributes
    ----------
    thresholds_ : ndarray
        For each label, the threshold with the best F1 on the training rows.

    References
    ----------
    M.-L. Zhang, Y.-K. Li and X.-Y. Liu, "Towards class-imbalance aware multi-label learning", IJCAI, 2015.

    Examples
    --------
    >>> from lcos_meka import COCOA, make_imbalanced
    >>> data = make_imbalanced(200, random_state=0)
    >>> COCOA(n_couplings=2, random_state=0).fit(data).predict(data).shape
    (200, 6)
    """

    _kind = "cocoa"
    _revision = 2
    _state = named_alike("models_", "thresholds_")
    _implied: ClassVar[Mapping[str, Callable[[], object]]] = {"learner": MulticlassSVM}
    _rules: ClassVar[Mapping[str, Rule]] = {
        "learner": ESTIMATOR | NONE,
        "n_couplings": whole(1),
        "merge_positive": FLAG,
    }

    def __init__(
        self,
        learner: Estimator | None = None,
        *,
        n_couplings: int = 10,
        merge_positive: bool = True,
        categorical_features: Columns = None,
        random_state: Seed = None,
    ) -> None:
        self.learner = learner
        self.n_couplings = n_couplings
        self.merge_positive = merge_positive
        self.categorical_features = categorical_features
        self.random_state = random_state

    def learn(self, data: Dataset) -> None:
        rng = np.random.default_rng(self.random_state)
        labels = data.Y.T
        learner = self._setting("learner")
        self.models_ = []
        for j, label in enumerate(labels):
            others = rng.permutation(np.delete(np.arange(len(labels)), j))[: self.n_couplings]
            partners = [np.zeros(len(data)), *labels[others]]  # The first makes the plain binary learner.
            planned = [coupling(label, partner, self.merge_positive, rng) for partner in partners]
            self.models_.append([train_coupled(learner, data, each) for each in planned])
        self.thresholds_ = best_f1_thresholds(self._scores(data.X), data.Y, original_weights(data))

    def _scores(self, X: Matrix) -> np.ndarray:
        return summed_chances(self.models_, X) / len(self.models_[0])

    def answer(self, X: Matrix) -> Prediction:
        return decided(self._scores(X), self.thresholds_)
