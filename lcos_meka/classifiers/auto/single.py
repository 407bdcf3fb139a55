"""Each part of `RareLabelClassifier` as a learner of its own, with a fixed threshold."""

from collections.abc import Callable
from typing import ClassVar

import numpy as np
from scipy.special import expit

from lcos_meka._utils.docstrings import Documented, documented_with
from lcos_meka._utils.state import named_alike
from lcos_meka._utils.types import Columns, Seed
from lcos_meka.classifiers.auto.base import PointClassifier, row_weights
from lcos_meka.classifiers.auto.boosting import Boosting
from lcos_meka.classifiers.auto.encoding import PointEncoder
from lcos_meka.classifiers.auto.forest import Forest
from lcos_meka.classifiers.auto.fourier import FourierKernel
from lcos_meka.classifiers.auto.logistic import Logistic
from lcos_meka.classifiers.auto.part import Examples, Part
from lcos_meka.classifiers.base import Prediction
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix

_USAGE = """\
It is `NAME` by name, and a part of `RareLabelClassifier`. It takes numbers, categories and free text,
learns each label from the rows where that is known, and predicts it above a confidence of 0.5.

Parameters
----------
{categorical_features}
{random_state}"""
_EXAMPLE = """\
Examples
--------
>>> from lcos_meka import NAMEClassifier, make_imbalanced
>>> data = make_imbalanced(200, random_state=0)
>>> NAMEClassifier(random_state=0).fit(data).predict(data).shape
(200, 6)"""


def _documented_as(name: str) -> Callable[[Documented], Documented]:
    return documented_with(usage=_USAGE.replace("NAME", name), example=_EXAMPLE.replace("NAME", name))


class _SinglePart(PointClassifier):
    _state = named_alike("part_")
    _part: ClassVar[type[Part]]

    def __init__(self, *, categorical_features: Columns = None, random_state: Seed = None) -> None:
        self.categorical_features = categorical_features
        self.random_state = random_state

    def learn(self, data: Dataset) -> None:
        weights = row_weights(data)
        data = data.take(weights > 0)
        weights = weights[weights > 0]
        self.encoder_ = PointEncoder(data.X, data.features)
        examples = Examples(self.encoder_.encode(data.X), data.Y, weights)
        self.part_ = self._part().fit(examples, np.random.default_rng(self.random_state))

    def _answer_points(self, points: Matrix) -> Prediction:
        logits = self.part_.logits(points)
        return Prediction((logits > 0).astype(int), expit(logits))


@_documented_as("Logistic")
class LogisticClassifier(_SinglePart):
    """A logistic regression for each label.

    {usage}

    References
    ----------
    Wang and Manning (2012). Baselines and bigrams. ACL. (How words are scaled for each label.)

    {example}
    """

    _kind = "logistic"
    _part = Logistic
    _revision = 3


@_documented_as("Kernel")
class KernelClassifier(_SinglePart):
    """Ridge regression on random features of a Gaussian kernel, from at most 6,000 rows.

    {usage}

    References
    ----------
    Saunders, Gammerman and Vovk (1998). Ridge regression learning algorithm in dual variables. ICML.

    Rahimi and Recht (2007). Random features for large-scale kernel machines. NeurIPS.

    {example}
    """

    _kind = "kernel"
    _part = FourierKernel
    _revision = 4


@_documented_as("Forest")
class ForestClassifier(_SinglePart):
    """80 of scikit-learn's extremely randomised trees, each of which serves all labels.

    {usage}

    References
    ----------
    Joly, Geurts and Wehenkel (2014). Random forests with random projections of the output space for
    high dimensional multi-label classification. ECML PKDD.

    {example}
    """

    _kind = "forest"
    _part = Forest
    _revision = 4


@_documented_as("Boosting")
class BoostingClassifier(_SinglePart):
    """100 boosted trees for each label, by LightGBM.

    {usage}

    References
    ----------
    Ke and others (2017). LightGBM: a highly efficient gradient boosting decision tree. NeurIPS.

    {example}
    """

    _kind = "boosting"
    _part = Boosting
