"""MLkNN on the project's neighbour search."""

from collections.abc import Mapping
from typing import ClassVar

import numpy as np

from lcos_meka._utils.docstrings import documented
from lcos_meka._utils.parameters import Rule, number
from lcos_meka._utils.state import named_alike
from lcos_meka._utils.types import Columns
from lcos_meka.classifiers.base import MultiLabelClassifier, Prediction
from lcos_meka.data.dataset import Dataset
from lcos_meka.data.matrices import Matrix
from lcos_meka.neighbors.device import check_device
from lcos_meka.neighbors.encoder import Encoder
from lcos_meka.neighbors.search import nearest, nearest_others
from lcos_meka.neighbors.space import Space


@documented
class MLkNN(MultiLabelClassifier):
    """Multi-label k nearest neighbours (Zhang and Zhou, 2007): the fast twin of Mulan's.

    An unknown label is left out of that label's prior and likelihoods. As a neighbour it is not positive.
    Row weights count in the priors and likelihoods.

    Parameters
    ----------
    k_neighbors : int, default=10
    smoothing : float, default=1.0
        What is added to each count.
    {categorical_features}
    {device}

    References
    ----------
    M.-L. Zhang and Z.-H. Zhou, "ML-KNN: a lazy learning approach to multi-label learning", Pattern
    Recognition 40(7), 2007.

    Examples
    --------
    >>> from lcos_meka import MLkNN, make_imbalanced
    >>> data = make_imbalanced(300, random_state=0)
    >>> MLkNN().fit(data).predict(data).shape == data.Y.shape
    True
    """

    _kind = "mlknn"
    _state = named_alike("encoder_", "points_", "has_", "posterior_")
    _rules: ClassVar[Mapping[str, Rule]] = {"smoothing": number(0, strict=True)}

    def __init__(
        self,
        k_neighbors: int = 10,
        smoothing: float = 1.0,
        *,
        categorical_features: Columns = None,
        device: str | None = None,
    ) -> None:
        self.k_neighbors = k_neighbors
        self.smoothing = smoothing
        self.categorical_features = categorical_features
        self.device = device

    def learn(self, data: Dataset) -> None:
        check_device(self.device)
        self.encoder_ = Encoder(data.X, data.categorical_features)
        self.points_ = self.encoder_.encode(data.X)
        self.has_ = data.Y == 1
        neighbors = nearest_others(Space(self.points_, self.device), self.k_neighbors)
        votes = self._votes(neighbors)
        k = neighbors.shape[1]
        s = self.smoothing
        cells = votes + (k + 1) * np.arange(votes.shape[1])
        weights = data.weights[:, None] / data.weights.mean()
        counts = np.array(
            [
                np.bincount(cells.ravel(), (weights * (value == data.Y)).ravel(), cells.shape[1] * (k + 1))
                for value in (0, 1)
            ]
        )
        counts = counts.reshape(2, -1, k + 1)  # The label's value, the label, its positive neighbours.
        totals = counts.sum(axis=2, keepdims=True)
        prior = (s + totals) / (2 * s + totals.sum(axis=0))
        joint = prior * ((s + counts) / (s * (k + 1) + totals))
        self.posterior_ = joint[1] / joint.sum(axis=0)

    def _votes(self, neighbors: np.ndarray) -> np.ndarray:
        votes = np.zeros((len(neighbors), self.has_.shape[1]), dtype=np.int32)
        for other in neighbors.T:
            votes += self.has_[other]
        return votes

    def answer(self, X: Matrix) -> Prediction:
        space = Space(self.points_, self.device)
        queries = Space(self.encoder_.encode(X), self.device, like=space)
        votes = self._votes(nearest(space, self.posterior_.shape[1] - 1, queries).rows)
        confidences = self.posterior_[np.arange(votes.shape[1]), votes]
        return Prediction((confidences > 0.5).astype(int), confidences)
