"""Several light resamplings of any learner, averaged, with a threshold for each label."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from lcos_meka._utils.docstrings import documented
from lcos_meka._utils.parameters import NONE, Rule, draw_seed, whole
from lcos_meka._utils.progress import track
from lcos_meka._utils.state import named_alike
from lcos_meka.classifiers.base import MultiLabelClassifier, Prediction
from lcos_meka.classifiers.cutoffs import OBJECTIVE, cut, tuned_thresholds
from lcos_meka.classifiers.held_out import learned_rows
from lcos_meka.classifiers.mlknn import MLkNN
from lcos_meka.classifiers.resampled import SAMPLER, ResampledClassifier
from lcos_meka.classifiers.wrapping import ESTIMATOR, ask, fresh, train
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix
from lcos_meka.folds.related import related
from lcos_meka.folds.splitting import Split, folds_of
from lcos_meka.samplers.base import Sampler
from lcos_meka.samplers.lcos.sampler import LCOS
from lcos_meka.samplers.mlsol import MLSOL
from lcos_meka.samplers.registry import make_sampler

_SAMPLERS = Rule(
    lambda v: isinstance(v, list | tuple) and bool(v) and all(map(SAMPLER.accepts, v)), "a list of them"
)


def _default_samplers() -> list[Sampler]:
    # Without the network: it would train once a member, and its guidance changes little.
    return [LCOS.extended(sampling_ratio=0.5, correlation=None), MLSOL()]


class Member(NamedTuple):
    """The rows that a member resamples and learns from, those that it scores, and its seeded sampler."""

    training: np.ndarray
    held_out: np.ndarray
    sampler: Sampler


@documented
class ResamplingEnsemble(MultiLabelClassifier):
    """Any multi-label classifier, trained on several resamplings, with tuned thresholds.

    The rows are split into folds again and again. Each member trains on a resampling of all folds but
    one, and scores the original rows of that one. Those scores set each label's threshold, and a new
    row gets the mean confidence of all members. docs/methods.md has the measurements.

    Parameters
    ----------
    {estimator}
    samplers : sampler, name, or list of them, optional
        The members use them in turn. The default is `LCOS.extended(sampling_ratio=0.5, correlation=None)`
        and `MLSOL()`.
    n_estimators : int, default=15
        The members, and so the classifiers to train.
    objective : {"macro_f1", "micro_f1", "hamming_loss"}, default="macro_f1"
        What the thresholds optimise.
    n_folds : int, default=3
        The folds of each split. A member learns from all but one.
    {categorical_features}
    {random_state}

    Attributes
    ----------
    estimators_ : list
        The trained members.
    thresholds_ : ndarray
        A label is predicted where its confidence is above this.
    predicted_shares_ : ndarray
        The share of the held-out rows for which each label was predicted.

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
    _draws_folds = True
    _revision = 3
    _state = named_alike("estimators_", "thresholds_", "predicted_shares_")
    _added: ClassVar[Mapping[str, Any]] = {"predicted_shares_": None}
    _implied: ClassVar[Mapping[str, Callable[[], Any]]] = {"estimator": MLkNN, "samplers": _default_samplers}
    _rules: ClassVar[Mapping[str, Rule]] = {
        "estimator": ESTIMATOR | NONE,
        "samplers": SAMPLER | _SAMPLERS | NONE,
        "n_estimators": whole(1),
        "objective": OBJECTIVE,
        "n_folds": whole(2),
    }

    def __init__(
        self,
        estimator: Any = None,
        samplers: Sampler | str | Sequence[Sampler | str] | None = None,
        *,
        n_estimators: int = 15,
        objective: str = "macro_f1",
        n_folds: int = 3,
        categorical_features: Any = None,
        random_state: Any = None,
    ) -> None:
        self.estimator = estimator
        self.samplers = samplers
        self.n_estimators = n_estimators
        self.objective = objective
        self.n_folds = n_folds
        self.categorical_features = categorical_features
        self.random_state = random_state

    def with_sampler_inside(self, sampler: Any) -> Self:
        """Resample the rows that each inner learner trains on, and never those that set thresholds."""
        return self.set_params(estimator=ResampledClassifier(self.estimator, sampler))

    def plan(self, data: Dataset, rng: np.random.Generator) -> list[Member]:
        """Each member's rows and sampler. They do not depend on the learner."""
        data = related(data)
        splits: list[Split] = []
        while len(splits) < self.n_estimators:
            # Members need late rows too.
            splits += folds_of(data, self.n_folds, draw_seed(rng), forward=False)
        learned_rows(splits, data)  # It warns of, or refuses, added rows that no member can use.
        return [
            Member(*split, fresh(sampler, rng))
            for split, sampler in zip(splits[: self.n_estimators], cycle(self._samplers()))
        ]

    def learn(self, data: Dataset) -> None:
        rng = np.random.default_rng(self.random_state)
        estimator, members = self._setting("estimator"), self.plan(data, rng)
        self.estimators_, scores = [], []
        for training, held_out, sampler in track(members, "Training members"):
            self.estimators_.append(train(estimator, sampler.resample_quietly(data.take(training))[0], rng))
            scores.append(ask(self.estimators_[-1], data.X[held_out]).confidences)
        self.thresholds_, self.predicted_shares_ = ensemble_thresholds(
            [member.held_out for member in members], scores, data.Y, self.objective, data.weights
        )

    def _samplers(self) -> list[Sampler]:
        given = self._setting("samplers")
        return list(map(make_sampler, [given] if SAMPLER.accepts(given) else given))

    def answer(self, X: Matrix) -> Prediction:
        confidences = np.mean([ask(member, X).confidences for member in self.estimators_], axis=0)
        return cut(confidences, self.thresholds_)


def ensemble_thresholds(
    held_out: Sequence[np.ndarray],
    scores: Sequence[np.ndarray],
    Y: np.ndarray,
    objective: str,
    weights: np.ndarray | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """Thresholds for the mean of all members, and the share of rows that they give each label.

    `scores` holds each member's confidences for its `held_out` rows.
    """
    weights = np.ones(len(Y)) if weights is None else weights
    total, squares, times = np.zeros(Y.shape), np.zeros(Y.shape), np.zeros((len(Y), 1))
    for rows, confidences in zip(held_out, scores, strict=True):
        total[rows] += confidences
        squares[rows] += confidences**2
        times[rows] += 1
    total, squares, times, Y, weights = (
        part[times[:, 0] > 0] for part in (total, squares, times, Y, weights)
    )
    means = total / times
    disagreement = (squares - total * means).sum(axis=0) / max((times - 1).sum(), 1)
    means = _narrowed(means, disagreement, len(scores), float(np.mean(1 / times)))
    thresholds = tuned_thresholds(means, Y, objective, weights)
    return thresholds, np.average(cut(means, thresholds).labels, axis=0, weights=weights)


def _narrowed(means: np.ndarray, disagreement: np.ndarray, members: int, noise_kept: float) -> np.ndarray:
    """Means of the few members that held a row out, drawn in to the spread of a mean of all members.

    `disagreement` is the variance between members on one row, of which such a mean keeps `noise_kept`.
    """
    spread, centre = np.maximum(means.var(axis=0), 1e-18), means.mean(axis=0)
    shrunk = 1 - disagreement * (noise_kept - 1 / members) / spread
    return centre + np.sqrt(np.clip(shrunk, 1 / (members * noise_kept), 1)) * (means - centre)
