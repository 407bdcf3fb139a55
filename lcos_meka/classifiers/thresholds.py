"""Thresholds for each label, set on rows that the classifier has not seen."""

import numpy as np

from lcos_meka._utils.docstrings import documented
from lcos_meka._utils.parameters import draw_seed
from lcos_meka._utils.state import named_alike
from lcos_meka._utils.types import Columns, Estimator, Seed
from lcos_meka.classifiers.base import Prediction
from lcos_meka.classifiers.held_out import learned_rows, out_of_fold, scored_rows
from lcos_meka.classifiers.requirements import Demand
from lcos_meka.classifiers.resampled import TunedWrapper
from lcos_meka.classifiers.wrapping import Member, ask
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix
from lcos_meka.folds.splitting import folds_of


@documented
class TunedThresholds(TunedWrapper):
    """Any multi-label classifier, with each label's threshold set from out-of-fold scores.

    It resamples nothing, which makes it the control for any claim about a sampler.

    Parameters
    ----------
    {estimator}
    {objective}
    n_folds : int, default=3
        The folds that give the scores. The learner is trained once for each, and once on all rows.
    {demands}
    {categorical_features}
    {random_state}

    Attributes
    ----------
    {decisions}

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
    _revision = 2
    _state = named_alike("model_")

    def __init__(
        self,
        estimator: Estimator | None = None,
        *,
        objective: str = "macro_f1",
        n_folds: int = 3,
        min_precision: Demand = None,
        min_recall: Demand = None,
        categorical_features: Columns = None,
        random_state: Seed = None,
    ) -> None:
        self.estimator = estimator
        self.objective = objective
        self.n_folds = n_folds
        self.min_precision = min_precision
        self.min_recall = min_recall
        self.categorical_features = categorical_features
        self.random_state = random_state

    def plan(self, data: Dataset) -> list[Member]:
        """One member for each fold, and last the one that learns from all rows."""
        rng = np.random.default_rng(self.random_state)
        folds = folds_of(data, self.n_folds, draw_seed(rng))
        whole = learned_rows(folds, data), np.empty(0, dtype=int)
        return [Member(*split, None, draw_seed(rng)) for split in (*folds, whole)]

    def learn(self, data: Dataset) -> None:
        rule = self.decision_rule(data)
        estimator = self._setting("estimator")
        *members, final = self.plan(data)

        def score(member: Member) -> np.ndarray:
            return member.trained(estimator, data).predict_proba(data.take(member.held_out))

        self._decide(rule, data, scored_rows(members), out_of_fold(members, score, "Setting thresholds"))
        self.model_ = final.trained(estimator, data)

    def answer(self, X: Matrix) -> Prediction:
        return self._decided(ask(self.model_, X).confidences)
