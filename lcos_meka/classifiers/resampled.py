"""A classifier that resamples its training rows first, and the wrappers that can put one inside."""

from collections.abc import Mapping
from typing import ClassVar, Self

import numpy as np

from lcos_meka._utils.docstrings import documented
from lcos_meka._utils.parameters import Rule, draw_seed
from lcos_meka._utils.state import named_alike
from lcos_meka._utils.types import Columns, Estimator, Method, Seed
from lcos_meka.classifiers.base import Prediction
from lcos_meka.classifiers.tuned import TunedClassifier
from lcos_meka.classifiers.wrapping import Wrapper, ask, fresh, train
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix
from lcos_meka.samplers.base import Sampler
from lcos_meka.samplers.registry import make_sampler

SAMPLER = Rule(
    lambda v: isinstance(v, str) or hasattr(v, "fit_resample"), "a sampler, such as LCOS(), or its name"
)


class TunedWrapper(TunedClassifier, Wrapper):
    def with_sampler_inside(self, sampler: Method) -> Self:
        """Resample the rows that each inner learner trains on, and never those that set thresholds."""
        return self.set_params(estimator=ResampledClassifier(self.estimator, sampler))


def seeded_sampler(sampler: Method, rng: np.random.Generator) -> Sampler:
    return fresh(make_sampler(sampler), draw_seed(rng))


@documented
class ResampledClassifier(Wrapper):
    """One resampling, then any multi-label classifier. Rows to predict are never resampled.

    Parameters
    ----------
    {estimator}
    sampler : sampler or str, default="lcos"
        Any object with `fit_resample`, or text as `make_sampler` takes it.
    {categorical_features}
    {random_state}

    Examples
    --------
    >>> from lcos_meka import LinearSVM, ResampledClassifier, make_imbalanced
    >>> data = make_imbalanced(200, random_state=0)
    >>> ResampledClassifier(LinearSVM(), "lcos(k_neighbors=3)", random_state=0).fit(data).predict(data).shape
    (200, 6)
    """

    _kind = "resampled"
    _state = named_alike("model_")
    _rules: ClassVar[Mapping[str, Rule]] = {"sampler": SAMPLER}

    def __init__(
        self,
        estimator: Estimator | None = None,
        sampler: Method = "lcos",
        *,
        categorical_features: Columns = None,
        random_state: Seed = None,
    ) -> None:
        self.estimator = estimator
        self.sampler = sampler
        self.categorical_features = categorical_features
        self.random_state = random_state

    def learn(self, data: Dataset) -> None:
        rng = np.random.default_rng(self.random_state)
        rows, _ = seeded_sampler(self.sampler, rng).resample_quietly(data)
        self.model_ = train(self._setting("estimator"), rows, draw_seed(rng))

    def answer(self, X: Matrix) -> Prediction:
        return ask(self.model_, X)
