"""Thresholds for each label, set on rows that the classifier has not seen."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Self

import numpy as np

from lcos_meka._utils.docstrings import documented
from lcos_meka._utils.parameters import NONE, Rule, draw_seed, whole
from lcos_meka._utils.progress import track
from lcos_meka._utils.state import named_alike
from lcos_meka.classifiers.base import MultiLabelClassifier, Prediction
from lcos_meka.classifiers.cutoffs import OBJECTIVE, cut, tuned_thresholds
from lcos_meka.classifiers.held_out import learned_rows, scored_rows
from lcos_meka.classifiers.mlknn import MLkNN
from lcos_meka.classifiers.resampled import ResampledClassifier
from lcos_meka.classifiers.wrapping import ESTIMATOR, ask, train
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix
from lcos_meka.folds.splitting import Split, folds_of


@documented
class TunedThresholds(MultiLabelClassifier):
    """Any multi-label classifier, with each label's threshold set from out-of-fold scores.

    It resamples nothing, which makes it the control for any claim about a sampler.

    Parameters
    ----------
    {estimator}
    objective : {"macro_f1", "micro_f1", "hamming_loss"}, default="macro_f1"
        What the thresholds optimise.
    n_folds : int, default=3
        The folds that give the scores. The learner is trained once for each, and once on all rows.
    {categorical_features}
    {random_state}

    Attributes
    ----------
    thresholds_ : ndarray
        A label is predicted where its confidence is above this.
    predicted_shares_ : ndarray
        The share of the held-out rows for which each label was predicted.

    References
    ----------
    Yang (2001). A study of thresholding strategies for text categorization. SIGIR.

    Examples
    --------
    >>> from lcos_meka import MLkNN, TunedThresholds, make_imbalanced
    >>> data = make_imbalanced(300, random_state=0)
    >>> TunedThresholds(MLkNN(), random_state=0).fit(data).thresholds_.shape
    (6,)
    """

    _kind = "thresholds"
    _draws_folds = True
    _revision = 2
    _state = named_alike("model_", "thresholds_", "predicted_shares_")
    _added: ClassVar[Mapping[str, Any]] = {"predicted_shares_": None}
    _implied: ClassVar[Mapping[str, Callable[[], Any]]] = {"estimator": MLkNN}
    _rules: ClassVar[Mapping[str, Rule]] = {
        "estimator": ESTIMATOR | NONE,
        "objective": OBJECTIVE,
        "n_folds": whole(2),
    }

    def __init__(
        self,
        estimator: Any = None,
        *,
        objective: str = "macro_f1",
        n_folds: int = 3,
        categorical_features: Any = None,
        random_state: Any = None,
    ) -> None:
        self.estimator = estimator
        self.objective = objective
        self.n_folds = n_folds
        self.categorical_features = categorical_features
        self.random_state = random_state

    def with_sampler_inside(self, sampler: Any) -> Self:
        """Resample the rows that each inner learner trains on, and never those that set thresholds."""
        return self.set_params(estimator=ResampledClassifier(self.estimator, sampler))

    def plan(self, data: Dataset, rng: np.random.Generator) -> list[Split]:
        """The folds. They do not depend on the learner."""
        return folds_of(data, self.n_folds, draw_seed(rng))

    def learn(self, data: Dataset) -> None:
        rng = np.random.default_rng(self.random_state)
        estimator = self._setting("estimator")
        folds = self.plan(data, rng)
        scores = np.empty(data.Y.shape)
        for training, held_out in track(folds, "Setting thresholds"):
            scores[held_out] = ask(train(estimator, data.take(training), rng), data.X[held_out]).confidences
        scored = scored_rows(folds)
        scores, weights = scores[scored], data.weights[scored]
        self.thresholds_ = tuned_thresholds(scores, data.Y[scored], self.objective, weights)
        self.predicted_shares_ = np.average(cut(scores, self.thresholds_).labels, axis=0, weights=weights)
        self.model_ = train(estimator, data.take(learned_rows(folds, data)), rng)

    def answer(self, X: Matrix) -> Prediction:
        return cut(ask(self.model_, X).confidences, self.thresholds_)
