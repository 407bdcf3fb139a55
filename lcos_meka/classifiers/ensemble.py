"""Several light resamplings of any learner, averaged, with a threshold for each label."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle, islice
from typing import ClassVar

import numpy as np

from lcos_meka._utils.docstrings import documented
from lcos_meka._utils.parameters import NONE, Rule, draw_seed, whole
from lcos_meka._utils.state import named_alike
from lcos_meka._utils.types import Columns, Estimator, Seed
from lcos_meka.classifiers.base import MultiLabelClassifier, Prediction
from lcos_meka.classifiers.held_out import Fold, learned_rows, out_of_fold, scored_rows, times_held_out
from lcos_meka.classifiers.requirements import Demand
from lcos_meka.classifiers.resampled import SAMPLER, TunedWrapper, seeded_sampler
from lcos_meka.classifiers.wrapping import Member, ask
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix
from lcos_meka.folds.splitting import Split, folds_of
from lcos_meka.samplers.base import Sampler
from lcos_meka.samplers.lcos.sampler import LCOS
from lcos_meka.samplers.mlsol import MLSOL

_SAMPLERS = Rule(
    lambda v: isinstance(v, list | tuple) and bool(v) and all(map(SAMPLER.accepts, v)), "a list of them"
)


def _default_samplers() -> list[Sampler]:
    # Without the network: it would train once a member, and its guidance changes little.
    return [LCOS.extended(sampling_ratio=0.5, correlation=None), MLSOL()]


@documented
class ResamplingEnsemble(TunedWrapper):
    """Any multi-label classifier, trained on several resamplings, with tuned thresholds.

    The rows are split into folds again and again. Each member trains on a resampling of all folds but
    one, and scores the original rows of that one. Those scores set each label's threshold, and a new
    row gets the mean confidence of all members. docs/reference/algorithms.md has the measurements.

    Parameters
    ----------
    {estimator}
    samplers : sampler, name, or list of them, optional
        The members use them in turn. The default is `LCOS.extended(sampling_ratio=0.5, correlation=None)`
        and `MLSOL()`.
    n_estimators : int, default=15
        The members, and so the classifiers to train.
    {objective}
    n_folds : int, default=3
        The folds of each split. A member learns from all but one.
    {demands}
    {categorical_features}
    {random_state}

    Attributes
    ----------
    estimators_ : list
        The trained members.
    {decisions}

    References
    ----------
    Liu and Tsoumakas (2019). Synthetic oversampling of multi-label data based on local label
    distribution. ECML PKDD.

    Examples
    --------
    >>> from lcos_meka import MLkNN, ResamplingEnsemble, make_imbalanced
    >>> data = make_imbalanced(300, random_state=0)
    >>> ResamplingEnsemble(MLkNN(), random_state=0).fit(data).thresholds_.shape
    (6,)
    """

    _kind = "ensemble"
    _revision = 3
    _state = named_alike("estimators_")
    _implied: ClassVar[Mapping[str, Callable[[], object]]] = {"samplers": _default_samplers}
    _rules: ClassVar[Mapping[str, Rule]] = {"samplers": SAMPLER | _SAMPLERS | NONE, "n_estimators": whole(1)}

    def __init__(
        self,
        estimator: Estimator | None = None,
        samplers: Sampler | str | Sequence[Sampler | str] | None = None,
        *,
        n_estimators: int = 15,
        objective: str = "macro_f1",
        n_folds: int = 3,
        min_precision: Demand = None,
        min_recall: Demand = None,
        categorical_features: Columns = None,
        random_state: Seed = None,
    ) -> None:
        self.estimator = estimator
        self.samplers = samplers
        self.n_estimators = n_estimators
        self.objective = objective
        self.n_folds = n_folds
        self.min_precision = min_precision
        self.min_recall = min_recall
        self.categorical_features = categorical_features
        self.random_state = random_state

    def plan(self, data: Dataset) -> list[Member]:
        """Each member's rows and sampler. They do not depend on the learner."""
        rng = np.random.default_rng(self.random_state)
        splits: list[Split] = []
        while len(splits) < self.n_estimators:
            # Members need late rows too.
            splits += folds_of(data, self.n_folds, draw_seed(rng), forward=False)
        learned_rows(splits, data)  # It warns of, or refuses, added rows that no member can use.
        given = self._setting("samplers")
        in_turn = islice(cycle([given] if SAMPLER.accepts(given) else given), self.n_estimators)
        samplers = [seeded_sampler(sampler, rng) for sampler in in_turn]
        return [
            Member(*split, sampler, draw_seed(rng)) for split, sampler in zip(splits, samplers, strict=False)
        ]

    def learn(self, data: Dataset) -> None:
        rule = self.decision_rule(data)
        members = self.plan(data)
        self.estimators_: list[MultiLabelClassifier] = []

        def score(member: Member) -> np.ndarray:
            self.estimators_.append(member.trained(self._setting("estimator"), data))
            return self.estimators_[-1].predict_proba(data.take(member.held_out))

        self._decide(rule, data, scored_rows(members), as_mean_of_all(members, score))

    def answer(self, X: Matrix) -> Prediction:
        return self._decided(np.mean([ask(member, X).confidences for member in self.estimators_], axis=0))


def as_mean_of_all(members: Sequence[Fold], score: Callable[[Fold], np.ndarray]) -> np.ndarray:
    """`out_of_fold`, drawn in to the spread that a mean of all members has.

    Only a few members held a row out, so their mean keeps more of their disagreement than a new row's does.
    """

    def with_squares(member: Fold) -> np.ndarray:
        scores = score(member)
        return np.array([scores, scores**2])

    means, mean_squares = out_of_fold(members, with_squares, "Training members")
    times = times_held_out(members)
    disagreement = times @ (mean_squares - means**2) / max((times - 1).sum(), 1)
    noise_kept = np.mean(1 / times)
    spread = np.maximum(means.var(axis=0), 1e-18)
    centre = means.mean(axis=0)
    shrunk = 1 - disagreement * (noise_kept - 1 / len(members)) / spread
    return centre + np.sqrt(np.clip(shrunk, 1 / (len(members) * noise_kept), 1)) * (means - centre)
