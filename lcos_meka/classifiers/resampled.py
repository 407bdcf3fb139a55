"""A classifier that resamples its training rows first."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

import numpy as np

from lcos_meka._utils.docstrings import documented
from lcos_meka._utils.parameters import NONE, Rule
from lcos_meka._utils.state import named_alike
from lcos_meka.classifiers.base import MultiLabelClassifier, Prediction
from lcos_meka.classifiers.mlknn import MLkNN
from lcos_meka.classifiers.wrapping import ESTIMATOR, ask, fresh, train
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix
from lcos_meka.samplers.registry import make_sampler

SAMPLER = Rule(
    lambda v: isinstance(v, str) or hasattr(v, "fit_resample"), "a sampler, such as LCOS(), or its name"
)


def resample(sampler: Any, data: Dataset, rng: np.random.Generator) -> Dataset:
    return fresh(make_sampler(sampler), rng).resample_quietly(data)[0]


@documented
class ResampledClassifier(MultiLabelClassifier):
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
    _implied: ClassVar[Mapping[str, Callable[[], Any]]] = {"estimator": MLkNN}
    _rules: ClassVar[Mapping[str, Rule]] = {"estimator": ESTIMATOR | NONE, "sampler": SAMPLER}

    def __init__(
        self,
        estimator: Any = None,
        sampler: Any = "lcos",
        *,
        categorical_features: Any = None,
        random_state: Any = None,
    ) -> None:
        self.estimator = estimator
        self.sampler = sampler
        self.categorical_features = categorical_features
        self.random_state = random_state

    def learn(self, data: Dataset) -> None:
        rng = np.random.default_rng(self.random_state)
        self.model_ = train(self._setting("estimator"), resample(self.sampler, data, rng), rng)

    def answer(self, X: Matrix) -> Prediction:
        return ask(self.model_, X)
